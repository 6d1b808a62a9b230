"""Telling the header from the titles and remarks above it, and from data."""

from .grid import Grid, Row
from .numbers import is_figure, looks_numeric
from .preamble import MAX_PROSE_LINES, NEARBY_LINES, count_preamble
from .row_shapes import COMMENT, cells_over, count_filled, is_data, names_numbers, numeric_columns
from .subheaders import has_spans, is_units_or_types


def find_header(grid: Grid) -> tuple[int, bool]:
    """The position at which the table starts, and whether that row is a header."""
    skipped = count_preamble(grid)
    rows, lines = grid.view(skipped), grid.lines[skipped:]
    counts = list(map(count_filled, rows))
    width = _table_width(counts)
    candidates = [i for i, row in enumerate(rows) if counts[i] and _spans_table(row, width)]
    if not candidates:
        return skipped + counts.index(max(counts)), True

    header = candidates[0]
    numeric = numeric_columns(rows[header + 1 :])
    for later in candidates[1:MAX_PROSE_LINES]:
        # An empty line is missing from the grid, and a line of bare separators has no filled cell.
        set_apart = bool(lines[later] - lines[header] > later - header) or 0 in counts[header:later]
        if _is_better_header(rows, header, later, set_apart=set_apart, spaced=grid.separator == " "):
            header = later
        elif _is_plainly_a_case(rows[later], numeric):
            break
    if is_data(rows[header], rows[header + 1 :]):
        return skipped + header, False
    while header and lines[header] - lines[header - 1] == 1 and _heads_groups(rows[header - 1], rows[header]):
        header -= 1
    return skipped + header, True


def _table_width(counts: list[int]) -> int:
    """From each row's filled cells. One ragged line must not pass for the width, unless it is the first."""
    widest = max(counts)
    if len(counts) <= 2:
        return widest
    return max(widest if counts[0] == widest else sorted(counts)[-2], 1)


def _spans_table(row: Row, width: int) -> bool:
    # In a table of two columns, a lone cell is a title on the left, and a header beside row names on the right.
    return count_filled(row) > width / 2 or (width == 2 and not row[0] and len(row) == 2)


def _is_plainly_a_case(row: Row, numeric: set[int]) -> bool:
    """Two cells may still be a remark, such as "Run, 5"."""
    cells = cells_over(row, numeric)
    return bool(cells) and all(map(is_figure, cells)) and count_filled(row) > 2


def _is_better_header(rows: list[Row], header: int, later: int, *, set_apart: bool, spaced: bool) -> bool:
    """Whether a later row is the header, and what was taken for it is a sentence or a line such as "Date, 1 May"."""
    first, row, below = rows[header], rows[later], rows[later + 1 :]
    names = list(filter(None, row))
    if row == first or all(map(looks_numeric, names)):
        return False
    is_fullest = len(names) > max(map(count_filled, rows[header:later]))
    follows_a_remark = set_apart and later - header < NEARBY_LINES and count_filled(first) <= 2
    if is_fullest and follows_a_remark:
        return not any(map(looks_numeric, names)) or names_numbers(row, below)
    if len(names) < count_filled(first) or not names_numbers(row, below):
        return False
    if not set_apart and is_units_or_types(row, below):
        return False
    if is_fullest:
        return True
    if len(set(names)) < len(names) or row in below:
        return False
    return _is_preamble(rows, header, later, set_apart=set_apart, spaced=spaced)


def _is_preamble(rows: list[Row], header: int, later: int, *, set_apart: bool, spaced: bool) -> bool:
    """Two rows could each be the names. Is the first part of a preamble, or is the later one question text?"""
    first, row = rows[header], rows[later]
    numeric = numeric_columns(rows[later + 1 :])
    between = [cells_over(other, numeric) for other in rows[header + 1 : later] if count_filled(other) > 1]
    has_cases_between = any(all(map(is_figure, cells)) for cells in between)
    if has_cases_between or (set_apart and len(between) > NEARBY_LINES):
        return False
    if later > 1 and all(COMMENT.match(other[0]) for other in rows[header:later] if any(other)):
        return not COMMENT.match(row[0])
    # Spaces cannot separate rows of question text, so there the last row of words is the header.
    if spaced and not any(map(is_figure, row)):
        return True
    # Nothing but a preamble mixes words and numbers above the names.
    if len(numeric) > 1 and any(is_figure(cell) for cells in between for cell in cells):
        return True
    if has_spans(first):
        return False
    is_from_survey = any("?" in cell or "{" in cell for cell in row)
    if set_apart and len(numeric) > 1 and not is_from_survey:
        return True
    # Prose has more words than names have. So have questions, but they are names.
    return _count_words(first) > max(2 * len(first), 1.5 * _count_words(row)) and "?" not in "".join(first)


def _count_words(row: Row) -> int:
    return sum(len(cell.split()) for cell in row)


def _heads_groups(above: Row, names: Row) -> bool:
    """Whether a row has headings that each stand over several of the names."""
    headings = [j for j, cell in enumerate(above) if cell]
    if not headings or headings == [0] or headings[-1] >= len(names) or COMMENT.match(above[0]):
        return False
    given = list(filter(None, names))
    if len(set(given)) < len(given):  # only the headings tell such names apart
        return True
    if len(headings) == 1:
        return False
    # A name that is merged downwards stands in the upper row, or in both.
    if any(names[j] in ("", above[j]) for j in headings):
        return True
    return not above[0] and all(_is_spread(above, j) for j in headings)


def _is_spread(row: Row, j: int) -> bool:
    """Whether a heading has room beside it, or is repeated there."""
    following = row[j + 1] if j + 1 < len(row) else ""
    return following in ("", row[j]) or row[j - 1] == row[j]
