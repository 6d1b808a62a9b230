"""Correlations of chosen columns."""

from dataclasses import dataclass

import pandas as pd

from core.problems import InputError, quoted
from core.tables.associations import Correlations, Method, correlate
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, Table, Text, note
from pages.document.charts.common import heatmap
from pages.document.formats import fixed, told_apart
from pages.workspace.dataset import Dataset
from pages.workspace.options import MultiSelect, Option, Select, option

_MAX_CORRELATED = 40
_MAX_WITH_GAPS = 16  # on a phone, more cells are no wider than the lines between them
_NOTES = {
    "pearson": "Each pair has the rows with both values. Intervals are Fisher's, at 95%.",
    "spearman": "Each pair has the rows with both values. Intervals are Bonett and Wright's, at 95%.",
}


def _candidates(data: Dataset, method: Method) -> list[str]:
    numeric = set(data.profile.numeric)
    return [n for n in data.profile.usable if n in numeric or (method == "spearman" and n in data.profile.ordered)]


def _columns(data: Dataset, chosen: "CorrelationOptions") -> Option:
    return MultiSelect("Columns", _candidates(data, chosen.method), placeholder="All measurements")


def _method(data: Dataset, _: object) -> Option:
    default = "spearman" if len(data.profile.numeric) < 2 and data.profile.ordered else "pearson"
    return Select("Method", {"pearson": "Pearson", "spearman": "Spearman, by ranks"}, default, style="row")


@dataclass(frozen=True)
class CorrelationOptions:
    method: Method = option(_method)
    correlated: list[str] = option(_columns)


def _blocks(data: Dataset, chosen: CorrelationOptions) -> list[Block]:
    wanted = chosen.correlated or [n for n in _candidates(data, chosen.method) if n not in data.profile.set_aside]
    if len(wanted) < 2:
        raise InputError("Correlations need at least two numeric or ordered columns.")
    names = wanted[:_MAX_CORRELATED]
    found = correlate(data.frame[names], chosen.method)
    short = dict(zip(names, told_apart(names, 40), strict=True))
    pairs = found.pairs.rename(columns={"n": "rows", "r": "pair_r", "p_adjusted": "pair_p_adjusted"})
    pairs.index = pd.Index(pairs.pop("first").map(short) + " · " + pairs.pop("second").map(short), name="pair")
    gap = 2 if len(names) <= _MAX_WITH_GAPS else 0
    figure = heatmap(found.matrix, 180 + 25 * len(names), ".2f", zmin=-1, zmax=1, xgap=gap, ygap=gap)
    blocks: list[Block] = [Text(_strongest(found)), Chart("correlations", figure)]
    if len(names) < len(wanted):
        blocks.append(note(f"Showing the first {len(names)} of {len(wanted):,} columns."))
    return [*blocks, Table("Pairs, strongest first", pairs, _NOTES[chosen.method])]


def _strongest(found: Correlations) -> str:
    if found.clear.empty:
        return "No pair is more strongly correlated than chance would explain."
    pair = found.clear.iloc[0]
    first, second, size = quoted(pair["first"]), quoted(pair["second"]), f"r = {fixed(pair['r'], 2)}"
    if pair["r"] > 0:
        return f"The strongest clear link: {second} rises with {first} ({size})."
    return f"The strongest clear link: {second} falls as {first} rises ({size})."


CORRELATIONS = Tab("correlations", "Correlations", CorrelationOptions, build=_blocks)
