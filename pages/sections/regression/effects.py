"""Each predictor's effect in a picture and a sentence, and the differences between levels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.models.effects import MAX_AVERAGED_ROWS, Effect, average_predictions
from core.models.fit import Fit
from core.models.verdict import effect_size, strongest_first
from core.numerics.arrays import sample_rows
from core.regression import LogitFit, RegressionFit
from core.regression.partial import partial_residuals
from core.regression.surface import MAX_LINES
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, note
from pages.document.charts.effects import effect_plot
from pages.document.formats import percent
from pages.document.sentences import describe_effect, doubts_by_predictor
from pages.workspace.options import Fixed, Option, Select, Switch, option

from .effect_tables import effect_tables
from .layout import in_rows
from .sidebar import Regression

_MAX_DRAWN = 30
_ALONE, _IN_A_GRID = 400, 270  # heights of a chart
# Shared among the charts, as the browser's time goes by the points that it draws.
_MAX_POINTS, _MIN_POINTS_A_CHART = 1_500, 100


def _which(analysis: Regression, _: object) -> Option:
    names = list(analysis.result.predictor_tests.index)
    choices = {"": "Every predictor, the strongest first", **{name: name for name in names}}
    return Select("Effect of", choices) if len(names) > 1 else Fixed("")


def _residuals(analysis: Regression, _: object) -> Option:
    hint = "Each row's residual, added to the effect. A bend in these points is one that the model misses."
    return Switch("Partial residuals", True, help=hint) if analysis.result.kind == "least squares" else Fixed(False)


@dataclass(frozen=True)
class EffectOptions:
    effect: str = option(_which)
    residuals: bool = option(_residuals)


def _blocks(analysis: Regression, options: EffectOptions) -> list[Block]:
    fit, count = analysis.result, len(analysis.result.predictor_tests)
    names, doubts = drawn_names(fit, options), doubts_by_predictor(fit)
    effects = [average_predictions(fit, name, by=partner(fit, name), max_rows=MAX_AVERAGED_ROWS) for name in names]
    most = max(_MAX_POINTS // len(names), _MIN_POINTS_A_CHART) if options.residuals else 0
    blocks: list[Block]
    if len(effects) == 1 and _by_class(effects[0]):
        charts = [[_chart(analysis, effects[0], most, _IN_A_GRID, outcome)] for outcome in fit.outcomes]
        blocks = [*_grid(charts), _sentence(effects[0], doubts)]
    else:
        height = _ALONE if len(effects) == 1 else _IN_A_GRID
        drawn = [_chart(analysis, effect, most, height, _described_outcome(effect)) for effect in effects]
        blocks = _grid([[chart, _sentence(effect, doubts)] for chart, effect in zip(drawn, effects, strict=True)])
        if any(map(_by_class, effects)):
            blocks.append(note("An interaction is drawn for one class. Choose its predictor above to see them all."))
    blocks.append(note(_method(fit, effects[0], most)))
    if not options.effect and count > _MAX_DRAWN:
        blocks.append(note(f"These are the strongest {_MAX_DRAWN} of {count:,} predictors. Choose any other above."))
    return [*blocks, *effect_tables(effects)]


def drawn_names(fit: Fit, options: EffectOptions) -> list[str]:
    return [options.effect] if options.effect else strongest_first(fit)[:_MAX_DRAWN]


def partner(fit: Fit, name: str) -> str | None:
    """The first predictor that interacts with this one and can be drawn as a few lines."""
    partners = (fit.inputs.variables[j] for j in fit.design.partners(fit.inputs.position(name)))
    return next((variable.name for variable in partners if len(variable.levels or ()) <= MAX_LINES), None)


def _grid(panels: Sequence[Sequence[Block]]) -> list[Block]:
    return in_rows(panels, 2 if len(panels) == 4 else 3)


def _by_class(effect: Effect) -> bool:
    """Whether each class needs a chart of its own, as the lines stand for another predictor."""
    return effect.by is not None and len(effect.fit.outcomes) > 1


def _described_outcome(effect: Effect) -> str:
    """The one that its sentence is about."""
    size = effect_size(effect.fit, effect.name) if _by_class(effect) else None
    return size.outcome if size else effect.fit.outcomes[-1]


def _sentence(effect: Effect, doubts: Mapping[str, str]) -> Block:
    return note(f"{describe_effect(effect.fit, effect.name)} {doubts.get(effect.name, '')}".strip())


def _chart(analysis: Regression, effect: Effect, most: int, height: int, outcome: str) -> Chart:
    fit, residuals, labels = analysis.result, None, []
    if most and isinstance(fit, RegressionFit):
        residuals = partial_residuals(fit, effect, sample_rows(fit.n_rows, most))
        labels = analysis.data.row_labels(residuals.index)
    name = f"effect of {effect.name} on {outcome}" if _by_class(effect) else f"effect of {effect.name}"
    return Chart(name, effect_plot(effect, residuals, labels, height, outcome), small=height == _IN_A_GRID)


def _method(fit: Fit, effect: Effect, most: int) -> str:
    rows = "all rows" if effect.n_rows == fit.n_rows else f"a sample of {effect.n_rows:,} rows"
    said = f"An effect is the mean prediction over {rows} with one predictor changed."
    said += f" Intervals are {percent(fit.level, 0)}."
    if isinstance(fit, LogitFit) and fit.separated:
        said += " A chart has none where separated classes stretch them from 0 to 100%."
    return f"{said} The points are a sample of {most:,} rows." if 0 < most < fit.n_rows else said


EFFECTS = Tab(
    "effects", "Effects", EffectOptions, build=_blocks, applies=lambda analysis: bool(analysis.result.sources)
)
