"""Which columns each analysis can use, and which it opens with: never a label, a constant or a near-empty one."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import sample_rows
from .kinds import kind_of
from .summaries import correlations

MANY_VALUES = 10
_OUTCOME_NAME = re.compile(
    r"^(y|target|class|label|outcome|response|result|grade|price|diagnosis|survived)$", re.IGNORECASE
)
# These mark an outcome even as the last word of a longer name.
_OUTCOME_WORD = re.compile(
    r"(^|[\W_]|(?<=[a-z])(?=[A-Z]))(?i:target|outcome|price|sales|salary|wage|revenue|yield|mpg)$"
)
_SAMPLE_ROWS = 5_000


@dataclass(frozen=True)
class Profile:
    """What the pages need to know of a prepared table's columns."""

    numeric: list[str]
    categorical: list[str]
    row_names: str | None  # the label column that names rows best
    usable: list[str]  # numeric or categorical, in table order
    sensible: list[str]  # usable, varying, and mostly filled
    distinct: dict[str, int]  # in a sample of rows
    sample: pd.DataFrame

    def sensible_numeric(self) -> list[str]:
        numeric = set(self.numeric)
        return [name for name in self.sensible if name in numeric]

    def response(self) -> str | None:
        """One named like an outcome, or else the last numeric column with many values."""
        numeric = self.sensible_numeric()
        rich = [name for name in numeric if self.distinct[name] > min(MANY_VALUES, len(self.sample) / 2)]
        return _outcome(rich or numeric or self.numeric)

    def plane_predictors(self, response: str) -> list[str]:
        """The two numeric columns most correlated with the response, so that the page opens on a plane."""
        others = [name for name in self.sensible_numeric() if name != response][:200]
        if not others:
            return [name for name in self.sensible if name != response][:1]
        strength = correlations(self.sample[[response, *others]]).abs().fillna(0).to_numpy()
        # A copy of the response or of the first pick, in whatever units, would add nothing.
        ranked = [j for j in np.argsort(-strength[0, 1:], kind="stable") + 1 if strength[0, j] < 1 - 1e-9] or [1]
        chosen = [ranked[0], *[j for j in ranked[1:] if strength[ranked[0], j] < 0.99][:1]]
        return [others[j - 1] for j in sorted(chosen[: max(1, len(self.sample) - 2)])]

    def target(self) -> str | None:
        """One named like an outcome, or else the last ordered, nominal or few-valued column."""
        few = [name for name in self.sensible if self.distinct[name] <= MANY_VALUES]
        ordered = [name for name in few if kind_of(self.sample[name]) == "ordered"]
        categorical = set(self.categorical)
        named = [
            name for name in self.sensible if (name in categorical or name in few) and _OUTCOME_NAME.match(str(name))
        ]
        nominal = [name for name in few if name in categorical]
        return _outcome(named or ordered or nominal or few or self.sensible or self.usable)


def profile_table(frame: pd.DataFrame) -> Profile:
    sample = frame.iloc[sample_rows(len(frame), _SAMPLE_ROWS)]
    kinds, distinct, filled = {}, {}, set()
    for key, column in sample.items():
        name = str(key)
        kinds[name] = kind_of(column)
        codes, found = pd.factorize(column.to_numpy() if kinds[name] == "numeric" else column)
        distinct[name] = len(found)
        if 2 * np.count_nonzero(codes >= 0) >= len(codes):
            filled.add(name)
    usable = [name for name, kind in kinds.items() if kind != "label"]
    labels: list[str] = [name for name, kind in kinds.items() if kind == "label" and name in filled]
    naming_power = {name: (distinct[name] > 0.9 * len(sample), -_text_length(sample[name])) for name in labels}
    return Profile(
        numeric=[name for name in usable if kinds[name] == "numeric"],
        categorical=[name for name in usable if kinds[name] != "numeric"],
        row_names=max(labels, key=naming_power.__getitem__, default=None),
        usable=usable,
        sensible=[name for name in usable if distinct[name] > 1 and name in filled],
        distinct=distinct,
        sample=sample,
    )


def _text_length(column: pd.Series) -> float:
    return float(column.astype("str").str.len().mean())


def _outcome(names: list[str]) -> str | None:
    named = [name for name in names if _OUTCOME_NAME.match(str(name))]
    worded = [name for name in names if _OUTCOME_WORD.search(str(name))]
    return next(iter([*named, *worded[-1:], *names[-1:]]), None)
