"""Real tables with an ordered outcome, from statsmodels, scikit-learn and R packages. R must be on the path.

Each R table is credited on its help page, such as `?carData::WVS`. None is stored here.
"""

import io
import subprocess
from dataclasses import dataclass

import pandas as pd
import statsmodels.api as sm

from core.examples import load_example


@dataclass(frozen=True)
class Outcome:
    table: str
    frame: pd.DataFrame
    target: str
    grades: int | None = None  # how many to cut a numeric target into
    groups: str | None = None

    @property
    def predictors(self) -> list[str]:
        return [name for name in self.frame if name not in (self.target, self.groups)]


_EXPORT = """
data({table}, package = "{package}")
d <- as.data.frame({table})
if ("Freq" %in% names(d)) d <- d[rep(seq_len(nrow(d)), d$Freq), names(d) != "Freq"]
d <- d[!is.na(d${target}), setdiff(names(d), strsplit("{without}", " ")[[1]])]
set.seed(0)
if (nrow(d) > {max_rows}) d <- d[sort(sample(nrow(d), {max_rows})), ]
d${target} <- as.integer(factor(d${target}))
for (name in names(d)) {{
  if (is.ordered(d[[name]])) d[[name]] <- as.integer(d[[name]])
  if (is.factor(d[[name]])) d[[name]] <- ifelse(is.na(d[[name]]), NA, paste0("level", as.integer(d[[name]])))
}}
write.csv(d, row.names = FALSE)
"""


def _from_r(
    source: str, target: str, *, without: str = "", groups: str | None = None, max_rows: int = 5_000
) -> Outcome:
    """`source` is package::table, and `without` names the columns to leave out."""
    package, table = source.split("::")
    script = _EXPORT.format(package=package, table=table, target=target, without=without, max_rows=max_rows)
    exported = subprocess.run(["Rscript", "--vanilla", "-"], input=script.encode(), stdout=subprocess.PIPE, check=True)
    return Outcome(source, pd.read_csv(io.BytesIO(exported.stdout)), target, groups=groups)


def tuned_on() -> list[Outcome]:
    """The outcomes that chose Ordinal LogitBoost's settings."""
    anes, fair, rand, star = (
        getattr(sm.datasets, name).load_pandas().data for name in ("anes96", "fair", "randhie", "star98")
    )
    health = ["hlthg", "hlthf", "hlthp"]
    passed = star["NABOVE"] / (star["NABOVE"] + star["NBELOW"])
    return [
        *(Outcome("anes96", anes, target) for target in ("PID", "selfLR", "ClinLR", "educ")),
        *(Outcome("fair", fair, target) for target in ("rate_marriage", "religious")),
        Outcome("randhie", rand.drop(columns=health).assign(health=rand[health] @ [1, 2, 3]), "health"),
        Outcome("randhie", rand, "mdvis", grades=4),
        Outcome("star98", star.drop(columns=["NABOVE", "NBELOW"]).assign(passed=passed), "passed", grades=4),
        Outcome("diabetes", load_example("diabetes"), "progression", grades=4),
        _from_r("modeldata::attrition", "JobSatisfaction"),
        _from_r("AER::BankWages", "job"),
        _from_r("psych::bfi", "education"),
        _from_r("mlmRev::Chem97", "score", without="lea school student gcsecnt", max_rows=3_000),
        _from_r("ggplot2::diamonds", "cut", max_rows=3_000),
        _from_r("modeldata::hpc_data", "class", max_rows=3_000),
        _from_r("survival::pbc", "stage", without="id time status"),
    ]


def unseen() -> list[Outcome]:
    """The outcomes that chose nothing. Do not tune on them. A rule picked them before any was fitted:

    Every other data frame of 200 rows or more in AER, carData, geepack, ggplot2, lme4, MASS, mlmRev, modeldata,
    ordinal, pscl, psych, psychTools, survival, vcd and VGAM that has two predictors and an ordered outcome of 3 to
    10 levels. That is the column which a help page models as ordered, or else the last ordered factor.
    Identifiers, factors of over 50 levels and recodings of the outcome are left out.
    """
    return [
        _from_r("AER::GSOEP9402", "school"),
        _from_r("carData::WVS", "poverty"),
        _from_r("geepack::koch", "y", groups="id"),
        _from_r("lme4::cake", "temperature", without="temp", groups="replicate"),
        _from_r("lme4::InstEval", "lectage", without="d", groups="s"),
        _from_r("lme4::VerbAgg", "resp", without="r2", groups="id"),
        _from_r("MASS::housing", "Sat"),
        _from_r("mlmRev::guPrenat", "birthOrd", without="kid cluster", groups="mom"),
        _from_r("mlmRev::Socatt", "numpos", without="district", groups="respond"),
        _from_r("mlmRev::star", "birthy", without="sch tch birthq", groups="id"),
        _from_r("ordinal::soup", "SURENESS", groups="RESP"),
        _from_r("pscl::politicalInformation", "y", without="id"),
    ]
