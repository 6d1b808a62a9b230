"""A small picture of each column. Plain HTML draws dozens of them sooner than Plotly draws one."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd

from core.problems import counted
from core.tables import kind_of
from core.tables.distributions import histogram, level_counts
from core.tables.summaries import value_range

from .formats import plain_number, told_apart

_BARS, _MAX_LEVELS, _LONGEST_NAME = 20, 5, 22
_TALLEST_BAR, _LOWEST_BAR = 3.6, 0.12  # in rem; a bar of one row among thousands must still show


def column_cards(frame: pd.DataFrame, names: Sequence[str], descriptions: Mapping[str, str] | None = None) -> str:
    titles, descriptions = told_apart(names, _LONGEST_NAME), descriptions or {}
    cards = (_card(frame[name], title, descriptions.get(name)) for name, title in zip(names, titles, strict=True))
    return f'<div class="chalk-cards">{"".join(cards)}</div>'


def _card(column: pd.Series, title: str, description: str | None) -> str:
    kind, gaps = kind_of(column), int(column.isna().sum())
    picture = {"numeric": _bars, "label": _examples}.get(kind, _levels)(column) if gaps < len(column) else ""
    about = _ends(kind, counted(gaps, "gap") if gaps else "", "kind")
    tooltip = escape(f"{column.name}: {description}" if description else str(column.name))
    return f'<div class="chalk-card" title="{tooltip}"><strong>{escape(title)}</strong>{about}{picture}</div>'


def _bars(column: pd.Series) -> str:
    counts = histogram(column, _BARS).counts
    heights = [max(_TALLEST_BAR * count / counts.max(), _LOWEST_BAR) if count else 0 for count in counts]
    bars = "".join(f'<div style="height:{height:.2f}rem"></div>' for height in heights)
    low, high = map(plain_number, value_range(column))
    return f'<div class="bars">{bars}</div>{_ends(low, high, "faint")}'


def _levels(column: pd.Series) -> str:
    counts = level_counts(column)
    shown = counts
    if len(counts) > _MAX_LEVELS:
        shown = counts[: _MAX_LEVELS - 1] if kind_of(column) == "ordered" else counts.nlargest(_MAX_LEVELS - 1)
    rows = [
        _ends(level, f"{count:,}", "level", f"background-size:{count / counts.max():.0%}")
        for level, count in zip(told_apart(shown.index.tolist(), _LONGEST_NAME), shown, strict=True)
    ]
    if len(shown) < len(counts):
        rows.append(_ends(f"and {len(counts) - len(shown):,} more", "", "faint"))
    return "".join(rows)


def _examples(column: pd.Series) -> str:
    different = column.dropna().unique()
    examples = "".join(f"<span>{escape(str(cell)[:100])}</span>" for cell in different[:3])
    return examples + _ends(f"{len(different):,} different", "", "faint")


def _ends(left: str, right: str, kind: str, style: str = "") -> str:
    return f'<div class="ends {kind}" style="{style}"><span>{escape(left)}</span><span>{escape(right)}</span></div>'
