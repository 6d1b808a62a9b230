"""A header of several rows -> one name and one description for each column."""

from collections import Counter
from itertools import pairwise

from .grid import Row
from .row_shapes import is_year
from .subheaders import Subheader, has_spans


def name_columns(
    header: Row, subheaders: list[tuple[Subheader, Row]], *, always_join: bool
) -> tuple[list[str], list[str]]:
    """Each column's name and description. Rows that complete the names are joined to them; other text describes."""
    width = max([len(header), *(len(row) for _, row in subheaders)])
    names, descriptions = _padded(header, width), [""] * width
    for i, (kind, row) in enumerate(subheaders):
        # Units that spaces separate lose their places where a column has none.
        if kind == "types" or (kind == "units" and len(row) < len(header)):
            continue
        cells = _padded(row, width)
        text_follows = i + 1 < len(subheaders) and subheaders[i + 1][0] == "text"
        if text_follows and has_spans(names):
            cells = _spread(cells, _padded(subheaders[i + 1][1], width), stops=names)
        filled_width = max((j + 1 for j, cell in enumerate(cells) if cell), default=0)
        has_questions = any(cell.endswith("?") for cell in cells)
        if has_spans(names[:filled_width]) or (kind == "text" and always_join and not has_questions):
            names = _joined(names, cells)
            continue
        repeats = Counter(cells)
        for j, cell in enumerate(cells):
            if not names[j] and kind == "text":
                names[j] = cell
            elif cell not in ("", "-", names[j]) and (kind == "units" or repeats[cell] == 1):
                descriptions[j] = f"{descriptions[j]} {cell}".strip()
    return names, descriptions


def _padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))


def _spread(upper: Row, lower: Row, stops: Row) -> Row:
    """Each heading also over the blanks after it, as far as there are names below, or up to a higher heading."""
    headings, first, repeats = list(upper), 0, Counter(lower)
    if any(name and name == after for name, after in pairwise(upper)):
        return headings
    for j, cell in enumerate(lower):
        if upper[j] or stops[j]:
            first = j
        # Where the groups repeat their names, a name that does not repeat is in none of them.
        elif j and cell and lower[j - 1] and (repeats[cell] > 1 or repeats[lower[first]] == 1):
            headings[j] = headings[j - 1]
    return headings


def _joined(upper: Row, lower: Row) -> Row:
    headings = _spread(upper, lower, stops=upper)
    spans, pairs = Counter(headings), list(zip(headings, lower, strict=True))
    under_single_headings = Counter(cell for heading, cell in pairs if heading and spans[heading] == 1)
    names = []
    for heading, cell in pairs:
        # A word such as "Response", under many questions that need no more, tells no columns apart.
        needs_no_more = spans[heading] == 1 and " " in heading
        says_nothing = under_single_headings[cell] > 1 and not is_year(cell)
        if cell == heading or (needs_no_more and says_nothing):
            names.append(heading)
        else:
            names.append(f"{heading} {cell}".strip())
    return names
