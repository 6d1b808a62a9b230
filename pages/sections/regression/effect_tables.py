"""The numbers behind the effects: each group's slope, each level's mean, and the differences between levels."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from core.models.effects import Effect, pairwise_differences
from core.models.fit import Fit
from core.problems import InputError, listed
from core.regression.slopes import has_one_slope, slopes_by
from pages.document.blocks import Block, Table, notice_blocks
from pages.document.sentences import named

# A predictor with more pairs than this, or with an interaction, has a table to itself.
_MAX_SHARING_PAIRS = 15
_MEDIANS = ["median", "median_low", "median_high"]


def effect_tables(effects: Sequence[Effect]) -> list[Block]:
    """Means are given for one predictor at a time, as the charts have them all."""
    categorical = [effect for effect in effects if isinstance(effect.at[0], str)]
    blocks: list[Block] = [
        _slopes(effect, effect.by) for effect in effects if effect.by and has_one_slope(effect.fit, effect.name)
    ]
    if len(effects) == 1:
        blocks += map(_means, categorical)
    return [*blocks, *_all_differences(categorical)]


def _slopes(effect: Effect, by: str) -> Table:
    fit = effect.fit
    term = fit.design.source_label((fit.inputs.position(effect.name),))
    table = slopes_by(fit, effect.name, by).rename(columns={"estimate": "slope", "statistic": "t"})
    return Table(f"The slope of {named(term)}, by {named(by)}", table)


def _means(effect: Effect) -> Table:
    fit, table = effect.fit, effect.table
    if fit.log_response:
        table = pd.DataFrame(np.exp(table[["fit", "ci_low", "ci_high"]].to_numpy()), table.index, _MEDIANS)
    rows = table.index.to_frame().to_numpy()
    labels = [" · ".join(value if isinstance(value, str) else f"{value:g}" for value in row) for row in rows]
    index = pd.Index(labels, name=" · ".join(map(str, table.index.names)))
    what = "Probabilities" if fit.classes else "Medians" if fit.log_response else "Means"
    return Table(f"{what} by level", table.set_axis(index))


def _all_differences(effects: Sequence[Effect]) -> list[Block]:
    shared: dict[str, pd.DataFrame] = {}
    others: list[Block] = []
    for effect in effects:
        try:
            pairs = pairwise_differences(effect)
        except InputError as error:
            others += notice_blocks([str(error)])
            continue
        if effect.by is None and len(pairs) <= _MAX_SHARING_PAIRS:
            shared[effect.name] = pairs
        else:
            others.append(_differences(effect.fit, {effect.name: pairs}))
    return [_differences(effects[0].fit, shared), *others] if shared else others


def _differences(fit: Fit, by_predictor: Mapping[str, pd.DataFrame]) -> Table:
    if len(by_predictor) > 1:
        by_predictor = {name: pairs.add_prefix(f"{name}: ", axis=0) for name, pairs in by_predictor.items()}
    table = pd.concat(by_predictor.values())
    has_several_pairs = len(table) > len(by_predictor)
    table = table.drop(columns=["statistic", "p_value" if has_several_pairs else "p_adjusted"])
    table = table.rename(columns={"estimate": "difference"}).rename_axis("levels")
    if fit.log_response:
        table = table.assign(percent_change=np.expm1(table["difference"].clip(upper=700)))
    said = f"Differences are in {'probability' if fit.classes else fit.outcomes[0]}."
    if has_several_pairs:
        said += " The p-values allow only for a predictor's own pairs (Holm); the intervals are each pair's own."
    return Table(f"Differences between the levels of {listed(by_predictor, 3)}", table, said)
