"""The Classification page's logit and discriminant in R."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.classification import Comparison
from core.classification.names import CUMULATIVE, LINEAR, LOGISTIC, MULTINOMIAL, QUADRATIC
from core.classification.rivals import logit_names
from core.models.design import Design, learn_design
from core.models.fit import ModelKind
from core.models.logit import Logit
from core.models.sample import Sample
from core.models.terms import Terms
from core.problems import InputError

from ..analysis import Analysis
from .models import COMPLETE_ROWS, SEPARATED, logit_lines, right_side
from .syntax import r_call, r_string, r_vector
from .table import RScript, RTable, level_strings, unused_name

_KINDS: dict[str, ModelKind] = {LOGISTIC: "logistic", CUMULATIVE: "cumulative", MULTINOMIAL: "multinomial"}
_NO_EQUIVALENT = [
    "# R has no equivalent of this LogitBoost or of these folds, and so none of",
    "# the held-out scores. The Python script gives them.",
]


def script(analysis: Analysis[Comparison], _: Mapping[str, Any]) -> RScript:
    result = analysis.result
    table, lines = _rows(analysis)
    try:
        sample = result.task.complete_sample(ordered=False)[0]
        for name in logit_names(result.task):
            if name in result.rivals.models:
                lines += ["", f"# {name}", *_logit(result, name, sample, table.names)]
        if LINEAR in result.rivals.models:
            lines += ["", *_discriminants(result, sample, table.names)]
    except InputError:
        lines += ["", "# The rows without a gap are too few for the classical models."]
    return RScript(table, [*lines, "", *_NO_EQUIVALENT])


def _rows(analysis: Analysis[Comparison]) -> tuple[RTable, list[str]]:
    """The table, and the lines that leave `d` with the complete training rows."""
    task, holdout = analysis.result.task, analysis.result.holdout
    columns = {task.target: task.names if task.cuts is None else None}
    columns |= {variable.name: variable.levels for variable in task.inputs.variables}
    groups = task.groups.name if task.groups else None
    training = unused_name("training", [*columns, groups])
    has_test_rows = holdout is not None and not holdout.from_second_table
    added = {training: lambda frame: frame.index.isin(task.inputs.index).astype(int)} if has_test_rows else {}
    table = RTable(page=analysis.page, columns=columns, groups=groups, added=added)
    target, lines = f"d${table.names[task.target]}", []
    if has_test_rows:
        lines.append(f"d <- subset(d, {table.names[training]} == 1)")
    if task.cuts is not None:
        breaks = r_vector(["-Inf", *map(repr, task.cuts.tolist()), "Inf"])
        lines.append(r_call(f"{target} <- cut", target, breaks, f"labels = {r_vector([*map(r_string, task.names)])}"))
    if len(task.names) == 2 and task.positive == 0:
        other = level_strings(task.names)[1] if task.cuts is None else r_string(task.names[1])
        lines.append(f"{target} <- relevel({target}, {other})  # R models the second class")
    return table, [*lines, COMPLETE_ROWS]


def _logit(result: Comparison, name: str, sample: Sample, names: Mapping[str, str]) -> list[str]:
    task = result.task
    kind = "logistic" if len(np.unique(sample.y)) == 2 else _KINDS[name]
    groups = names[task.groups.name] if task.groups else None
    lines = logit_lines(kind, names[task.target], _design(sample, task.terms), names, groups=groups, level=0.95)
    model = result.rivals.models[name].model
    return [SEPARATED, *lines] if isinstance(model, Logit) and model.maximum.separated else lines


def _discriminants(result: Comparison, sample: Sample, names: Mapping[str, str]) -> list[str]:
    target, design = names[result.task.target], _design(sample, Terms())
    count = len(sample.response.levels or ())
    prior = f"prior = rep(1 / {count}, {count})" if result.rivals.priors == "equal" else ""
    lines = [
        r_call("X <- model.matrix", f"~ {right_side(design, names)}", "d") + "[, -1, drop = FALSE]",
        r_call("linear <- MASS::lda", "X", f"d${target}", prior),
        "linear  # an axis's sign is arbitrary",
        f"cancor(X, model.matrix(~ {target}, d)[, -1])$cor  # canonical correlations",
    ]
    if QUADRATIC in result.rivals.models and sample.inputs.index.size == result.n_rows:
        lines.append(r_call("quadratic <- MASS::qda", "X", f"d${target}", prior))
    return lines


def _design(sample: Sample, terms: Terms) -> Design:
    return learn_design(sample.inputs.variables, sample.inputs.values, terms, len(sample.y))[0]
