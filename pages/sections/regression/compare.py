"""Models that the user kept, side by side, and the columns that would add most to the current one."""

from dataclasses import dataclass
from typing import Any

import msgspec
import pandas as pd
import streamlit as st

from core.models.fit import Fit
from core.models.improvements import candidate_columns, significant_rows
from core.models.nested import ModelComparison, line_up_models
from core.problems import InputError, counted, listed, quoted
from core.tables.lineage import made_from
from core.tables.opening import regression_predictors
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.controls.term_options import powers_argument
from pages.document.blocks import Block, Table, Text, note, notice_blocks, or_notice
from pages.document.escaping import markdown
from pages.document.formats import ABSENT, fixed, number, p_phrase
from pages.render.display import show
from pages.workspace.options import Record, option

from .sidebar import Regression

MAX_KEPT = 8
_MAX_NAMED_TERMS = 12


class KeptModel(msgspec.Struct, frozen=True, omit_defaults=True):
    """Links and projects hold these. The groups, errors and positive class are always the page's own."""

    response: str
    predictors: tuple[str, ...]
    interactions: tuple[tuple[str, str], ...] = ()
    squares: tuple[str, ...] = ()
    powers: tuple[tuple[str, str], ...] = ()
    logs: tuple[str, ...] = ()
    log_response: bool = False
    weights: str | None = None
    intercept: bool = True


@dataclass(frozen=True)
class CompareOptions:
    kept: tuple[KeptModel, ...] = option(Record(tuple[KeptModel, ...], ()))


def compared_models(analysis: Regression, options: CompareOptions) -> list[KeptModel]:
    """Those kept for this response, then the current one unless it is among them."""
    current = _current(analysis)
    kept = [model for model in options.kept if model.response == current.response][:MAX_KEPT]
    return kept if current in kept else [*kept, current]


def model_arguments(analysis: Regression, model: KeptModel) -> dict[str, Any]:
    return analysis.call.arguments | _as_options(model) | {"powers": powers_argument(model.powers)}


def fitted_models(analysis: Regression, options: CompareOptions) -> tuple[dict[int, Fit], list[str]]:
    """By their numbers from 1, and why any other can no longer be fitted."""
    fits: dict[int, Fit] = {}
    problems = []
    for n, model in enumerate(compared_models(analysis, options), 1):
        try:
            is_current = model == _current(analysis)
            fits[n] = (
                analysis.result if is_current else analysis.call.run(analysis.data, **model_arguments(analysis, model))
            )
        except InputError as error:
            problems.append(f"Model {n} can no longer be fitted. {error}")
    return fits, problems


def _current(analysis: Regression) -> KeptModel:
    arguments = analysis.call.arguments
    powers = [(name, str(power)) for name, power in (arguments["powers"] or {}).items()]
    return msgspec.convert(arguments | {"powers": powers}, KeptModel)


def _formula(model: KeptModel) -> str:
    names = {name: f"ln({name})" if name in model.logs else name for name in model.predictors}
    terms = [
        *names.values(),
        *(f"{names.get(name, name)}²" for name in model.squares),
        *(f"powers of {names.get(name, name)} to {power}" for name, power in model.powers),
        *(" × ".join(names.get(name, name) for name in pair) for pair in model.interactions),
    ]
    if len(terms) > _MAX_NAMED_TERMS:
        terms = [*terms[:3], f"{len(terms) - 6:,} more", *terms[-3:]]
    parts = [f"{f'ln({model.response})' if model.log_response else model.response} ~ {' + '.join(terms) or '1'}"]
    if not model.intercept:
        parts.append("no intercept")
    if model.weights:
        parts.append(f"weighted by {model.weights}")
    return ", ".join(parts)


def _comparison(analysis: Regression, options: CompareOptions) -> list[Block]:
    fits, problems = fitted_models(analysis, options)
    if len(fits) < 2:
        return notice_blocks(problems)
    found, names = line_up_models(list(fits.values())), pd.Index([f"Model {n}" for n in fits], name="model")
    return [
        Text(_verdict(found, names)),
        Table("Models", _measures(found).set_axis(names), _method(found), marked=[found.preference.smallest_as_good]),
        *notice_blocks([*problems, *found.notices]),
        Table(
            "Coefficients by model",
            _coefficients(found).set_axis(names, axis=1),
            "Standard errors are in brackets.",
            statistics=False,
            whole=True,
        ),
    ]


def _measures(found: ModelComparison) -> pd.DataFrame:
    first, table = found.fits[0], found.table.drop(columns="n_rows").dropna(axis=1, how="all")
    if first.kind == "least squares":
        return table.rename(columns={"statistic": "f_change", "cv_error": "cv_rmse"})
    statistic = "f" if first.groups else "chi_square"
    return table.rename(columns={"r_squared": "mcfadden", "statistic": statistic, "cv_error": "cv_log_loss"})


def _coefficients(found: ModelComparison) -> pd.DataFrame:
    estimates, errors = found.side_by_side("estimate"), found.side_by_side("std_error")
    cells = [
        [ABSENT if pd.isna(b) else f"{number(b)} ({number(error, 3)})" for b, error in zip(*pair, strict=True)]
        for pair in zip(estimates.to_numpy(), errors.to_numpy(), strict=True)
    ]
    return pd.DataFrame(cells, estimates.index, estimates.columns)


def _verdict(found: ModelComparison, names: pd.Index) -> str:
    preference, tests = found.preference, found.table["p_value"]
    best, smallest = names[preference.best], names[preference.smallest_as_good]
    if preference.beats_all:
        said = f"{best} predicts held-out rows clearly best."
    elif found.fits[preference.smallest_as_good].n_parameters >= found.fits[preference.best].n_parameters:
        said = f"{best} predicts held-out rows best, though not by a clear margin."
    else:
        said = f"{best} predicts held-out rows best, but not clearly better than the smaller {smallest}."
    if pd.isna(p := tests.iloc[-1]):
        aic = found.table["aic"].set_axis(names).dropna().sort_values()
        return (
            f"{said} {aic.index[0]} has the lowest AIC, by {fixed(aic.iloc[1] - aic.iloc[0], 1)}."
            if len(aic) > 1
            else said
        )
    smaller, larger = names[-2:] if found.fits[-1].n_parameters > found.fits[-2].n_parameters else names[:-3:-1]
    if found.tests[-1].significant:
        return f"{said} The terms that {larger} adds to {smaller} fit more than chance would ({p_phrase(p)})."
    return f"{said} The terms that {larger} adds to {smaller} fit no more than chance could ({p_phrase(p)})."


def _method(found: ModelComparison) -> str:
    said = [
        "The marked model is the smallest that predicts about as well as any.",
        "A model is tested against the one above it where one is nested in the other.",
    ]
    if groups := found.fits[0].groups:
        said.append(f"The rows of each {quoted(groups.name)} are held out together.")
    if found.mixed_scales:
        said.append("AIC, BIC and the error are all in the response's own units. R² is not, and cannot be compared.")
    return " ".join(said)


def searched_columns(analysis: Regression) -> list[str]:
    """Those that a page might open with, but for the model's own and any that hold something of the response."""
    fit, data = analysis.result, analysis.data
    left_out = regression_predictors(data.profile, fit.response).left_out
    barred = {name for name, reason in left_out.items() if reason == "copy"} | made_from(data.frame, fit.response)
    barred |= {fit.response, *fit.inputs.names, *(analysis.call.arguments[role] for role in ("groups", "weights"))}
    return [name for name in data.profile.sensible if name not in barred]


def _candidates(analysis: Regression) -> pd.DataFrame:
    return candidate_columns(analysis.result, analysis.data.frame, searched_columns(analysis))


def _candidate_blocks(analysis: Regression, table: pd.DataFrame) -> list[Block]:
    if table.empty:
        return []
    searched, found = counted(len(searched_columns(analysis)), "column"), significant_rows(table)
    said = (
        f"More than chance would give the best of {searched}: {listed(found)}."
        if found
        else f"None adds more than chance would give the best of {searched}."
    )
    remark = "Once a column is picked from this list, quote its adjusted p-value from here."
    return [Table("Columns that would add most", table, f"{said} {remark}")]


def _blocks(analysis: Regression, options: CompareOptions) -> list[Block]:
    blocks: list[Block] = []
    if len(models := compared_models(analysis, options)) > 1:
        blocks += [note(f"Model {n}: {_formula(model)}") for n, model in enumerate(models, 1)]
    return [
        *blocks,
        *or_notice(lambda: _comparison(analysis, options)),
        *_candidate_blocks(analysis, _candidates(analysis)),
    ]


def _draw(page: Page, analysis: Regression, form: Form[CompareOptions]) -> None:
    _draw_models(page, analysis, form)
    page.show(_comparison, analysis, form.values)
    table = page.remember("candidates", analysis, (), lambda: _candidates(analysis))
    show(_candidate_blocks(analysis, table))
    with st.container(horizontal=True):
        for n, name in enumerate(table.index):
            label, predictors = f"Add {quoted(name, 24)}", [*analysis.result.inputs.names, name]
            st.button(
                markdown(label), f"add.{n}", on_click=page.choose, args=(label,), kwargs={"predictors": predictors}
            )


def _draw_models(page: Page, analysis: Regression, form: Form[CompareOptions]) -> None:
    kept, current = form.values.kept, _current(analysis)
    models = compared_models(analysis, form.values)
    with st.container(gap="xxsmall"):
        for n, model in enumerate(models, 1):
            row = st.container(horizontal=True, vertical_alignment="center")
            row.text(f"Model {n}{' (current)' if model == current else ''}: {_formula(model)}", width="stretch")
            if model not in kept:
                label, is_full = "Keep this model", len(models) > MAX_KEPT
                hint = f"Up to {MAX_KEPT} models can be kept. Remove one first." if is_full else None
                row.button(
                    label,
                    on_click=form.choose,
                    args=(label,),
                    kwargs={"kept": (*kept, model)},
                    type="primary",
                    disabled=is_full,
                    help=hint,
                )
                continue
            if model != current:
                row.button(
                    "Use",
                    f"use.{n}",
                    on_click=page.choose,
                    args=(f"Use model {n}",),
                    kwargs=_as_options(model),
                    type="tertiary",
                )
            others = {"kept": tuple(other for other in kept if other != model) or None}
            row.button(
                "Remove",
                f"remove.{n}",
                on_click=form.choose,
                args=(f"Remove model {n}",),
                kwargs=others,
                type="tertiary",
            )
    if len(models) == 1:
        show([note("Keep this model, then change it in the sidebar: the two will stand side by side here.")])


def _as_options(model: KeptModel) -> dict[str, object]:
    fields = msgspec.structs.asdict(model)
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()}


COMPARE = Tab("compare", "Compare", CompareOptions, build=_blocks, draw=_draw)
