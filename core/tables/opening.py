"""What each page opens with. No predictor is chosen for how well it predicts, so the tests that follow are fair."""

from typing import Any

import numpy as np
import pandas as pd

from .answers import MIN_ITEMS
from .column_names import names_background, outcome_strength
from .identifiers import MANY_VALUES
from .lineage import made_from, sources_of
from .opening_copies import is_copy, is_cut_of, is_redundant
from .opening_items import numbered_items, ordered_items
from .opening_selection import Reason, Selection, describe_selection
from .profile import Profile, profile_table

__all__ = [
    "Selection",
    "classification_predictors",
    "describe_selection",
    "opening_choices",
    "opening_grades",
    "opening_response",
    "opening_target",
    "pca_columns",
    "regression_predictors",
]

MAX_REGRESSION_PREDICTORS = 10
# What a classifier takes, and a PCA of as many rows.
MAX_COLUMNS = 2_000
ROWS_PER_TERM = 10
GROUPS_PER_TERM = 3
# Of the rows that have a response.
MIN_ROWS_KEPT = 0.8
GRADES = 3


def opening_choices(frame: pd.DataFrame) -> dict[str, dict[str, Any]]:
    """The keyword arguments that each page opens with on a prepared table. Empty for a page that cannot open."""
    profile = profile_table(frame)
    choices: dict[str, dict[str, Any]] = {"regression": {}, "pca": {}, "classification": {}}
    response, target = opening_response(profile), opening_target(profile)
    if response is not None and (predictors := regression_predictors(profile, response).chosen):
        choices["regression"] = {"response": response, "predictors": predictors, "groups": profile.groups}
    if len(columns := pca_columns(profile).chosen) >= 2:
        choices["pca"] = {"columns": columns}
    if target is not None and (predictors := classification_predictors(profile, target).chosen):
        choices["classification"] = {"target": target, "predictors": predictors, "groups": profile.groups}
        if grades := opening_grades(profile, target):
            choices["classification"]["grades"] = grades
    return choices


def opening_response(profile: Profile) -> str | None:
    """A number named like an outcome, or else the last with many values. Without numbers, the target."""
    numeric = _as_given(profile, profile.sensible_numeric())
    many = min(MANY_VALUES, profile.n_rows / 2)
    named = _named_outcome([name for name in numeric if profile.distinct[name] > 2])
    measured = _without_background(numeric)
    preferred = named or [name for name in measured if profile.distinct[name] > many] or measured or numeric
    return preferred[-1] if preferred else opening_target(profile)


def opening_target(profile: Profile) -> str | None:
    """Classes named like an outcome, or else the last column if it holds classes, or else the last that does."""
    sensible = _as_given(profile, profile.sensible)
    categorical = set(profile.categorical)
    numeric = [name for name in sensible if name not in categorical]
    limit = min(MANY_VALUES, max(2, profile.n_rows / 2))
    classes = [name for name in sensible if name in categorical or profile.distinct[name] <= limit]
    few = _without_background([name for name in classes if profile.distinct[name] <= limit])
    if named := _named_outcome(classes):
        return named[-1]
    if few and few[-1] == sensible[-1]:
        return few[-1]
    preferred = (
        [name for name in few if name in profile.ordered]
        or [name for name in few if name in categorical]
        or _named_outcome(numeric)
        or [name for name in few if profile.distinct[name] == 2]
        or few
        or _without_background(sensible)
        or sensible
    )
    return preferred[-1] if preferred else None


def opening_grades(profile: Profile, target: str) -> int | None:
    """Into how many grades a target is cut, if it is a number with too many values to be classes."""
    limit = min(MANY_VALUES, max(GRADES, profile.n_rows / 2))
    return GRADES if target in profile.numeric and profile.distinct[target] > limit else None


def regression_predictors(profile: Profile, response: str) -> Selection:
    """Columns in table order while the rows can bear them, starting with two numbers so that a plane can be drawn."""
    candidates, reasons = _candidates(profile, response)
    numeric = set(profile.numeric)
    answered = ~np.isnan(profile.sample[response])
    rows = profile.n_rows * answered.mean() if len(answered) else 0
    max_terms = min(rows // ROWS_PER_TERM, (profile.n_groups or np.inf) / GROUPS_PER_TERM)
    chosen: list[str] = []
    complete, terms = answered, 0

    def separates(name: str) -> bool:
        """A logit has no estimate for the number that its response was cut from."""
        may_be_cut = name in numeric and profile.distinct[response] == 2
        return may_be_cut and is_cut_of(profile.sample[response], profile.sample[name])

    def take(names: list[str], *, until: int, term_limit: float, rows_kept: float) -> None:
        nonlocal complete, terms
        for name in names:
            if len(chosen) >= until:
                return
            if name in chosen:
                continue
            cost = 1 if name in numeric else profile.distinct[name] - 1
            if terms + cost > term_limit:
                reasons.setdefault(name, "few_rows")
            elif (left := complete & ~np.isnan(profile.sample[name])).sum() < rows_kept * answered.sum():
                reasons[name] = "gaps"
            elif len(candidates) > 1 and (_copies(profile, numeric, name, response) or separates(name)):
                reasons[name] = "copy"
            elif any(_repeats(profile, numeric, name, other) for other in chosen):
                reasons[name] = "repeat"
            else:
                chosen.append(name)
                complete, terms = left, terms + cost

    spare = max(1, rows - 2)  # the most terms that leave the errors a degree of freedom
    take([name for name in candidates if name in numeric], until=2, term_limit=spare, rows_kept=MIN_ROWS_KEPT)
    take(candidates, until=MAX_REGRESSION_PREDICTORS, term_limit=min(max_terms, spare), rows_kept=MIN_ROWS_KEPT)
    # To have two predictors at all, allow more terms than the rule does. To have one, give up more rows to gaps.
    take(candidates, until=2, term_limit=min(rows / 2, (profile.n_groups or np.inf) - 1), rows_kept=MIN_ROWS_KEPT)
    take(candidates, until=1, term_limit=spare, rows_kept=0.25)
    if len(chosen) == MAX_REGRESSION_PREDICTORS:
        reasons = {name: reason for name, reason in reasons.items() if reason != "few_rows"}
    return _selection(profile, chosen, reasons, response)


def classification_predictors(profile: Profile, target: str) -> Selection:
    """Every sensible column: the held-out rows judge the models, so many predictors flatter none."""
    candidates, reasons = _candidates(profile, target)
    numeric = set(profile.numeric)
    chosen: list[str] = []
    for name in candidates:
        if len(chosen) == MAX_COLUMNS:
            break
        if len(candidates) > 1 and _copies(profile, numeric, name, target):
            reasons[name] = "copy"
        else:
            chosen.append(name)
    return _selection(profile, chosen, reasons, target)


def pca_columns(profile: Profile) -> Selection:
    """The numbers and a questionnaire's items. If items prevail, only they."""
    combined = _combined(profile)
    numeric = set(profile.sensible_numeric()) - combined
    items = ordered_items(profile) | numbered_items(profile, numeric)
    numeric -= items
    wanted = items if len(items) > len(numeric) else items | numeric
    chosen = [name for name in profile.sensible if name in wanted]
    reasons: dict[str, Reason] = {
        name: "not_an_item" if name in numeric else "category" for name in profile.sensible if name not in wanted
    }
    reasons.update(dict.fromkeys(combined, "combined"))
    if profile.groups:
        reasons[profile.groups] = "identifier"
    return _selection(profile, chosen[:MAX_COLUMNS] if profile.n_rows > MAX_COLUMNS else chosen, reasons)


def _candidates(profile: Profile, aim: str) -> tuple[list[str], dict[str, Reason]]:
    """The sensible columns but for those that steps tie to `aim`, and why those are out."""
    sources = sources_of(profile.lineage)
    circular = made_from(profile.lineage, aim) | sources.get(aim, set())
    # One scale is predicted from the other scales, and not from their items.
    scales = {name for name, parts in sources.items() if len(parts) >= MIN_ITEMS and name not in circular}
    items = {item for scale in scales for item in sources[scale]} if aim in scales else set()
    reasons: dict[str, Reason] = {**dict.fromkeys(items, "summarised"), **dict.fromkeys(circular, "circular")}
    return [name for name in profile.sensible if name != aim and name not in reasons], reasons


def _combined(profile: Profile) -> set[str]:
    """Columns that a step made from several others, such as scores and fitted values."""
    return {name for name, sources in sources_of(profile.lineage).items() if len(sources) > 1}


def _as_given(profile: Profile, names: list[str]) -> list[str]:
    """Without the combined columns, unless there are no others."""
    combined = _combined(profile)
    return [name for name in names if name not in combined] or names


def _selection(profile: Profile, chosen: list[str], reasons: dict[str, Reason], aim: str | None = None) -> Selection:
    used, known = set(chosen), profile.set_aside | reasons
    return Selection(
        chosen=[name for name in profile.names if name in used],
        left_out={name: known.get(name, "limit") for name in profile.names if name not in used and name != aim},
    )


def _copies(profile: Profile, numeric: set[str], name: str, aim: str) -> bool:
    x, y = profile.sample[name], profile.sample[aim]
    copy = is_copy(x, y, numbers=name in numeric and aim in numeric)
    if aim in numeric and profile.distinct[name] == 2:
        copy = copy or is_cut_of(x, y)
    # What grows steadily with the year or the dose is explained by it.
    return copy and (names_background(aim) or not names_background(name))


def _repeats(profile: Profile, numeric: set[str], name: str, other: str) -> bool:
    return is_redundant(profile.sample[name], profile.sample[other], numbers=name in numeric and other in numeric)


def _named_outcome(names: list[str]) -> list[str]:
    """Those most surely named like an outcome."""
    strengths = [outcome_strength(name) for name in names]
    best = max(strengths, default=0)
    return [name for name, strength in zip(names, strengths, strict=True) if best and strength == best]


def _without_background(names: list[str]) -> list[str]:
    return [name for name in names if not names_background(name)]
