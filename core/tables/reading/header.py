"""Telling the header from the comments, titles and prose above it, and from data."""

from collections import Counter

from .grid import VIEW_COLUMNS, Grid, Row
from .numbers import is_figure, looks_numeric
from .row_shapes import COMMENT, cells_over, is_data, names_numbers, numeric_columns
from .subheaders import has_spans, is_units_or_types

MAX_COMMENT_LINES = 2_000
MAX_PROSE_LINES = 60


def find_header(grid: Grid) -> tuple[int, bool]:
    """The position at which the table starts, and whether that row is a header."""
    skipped = _comment_lines(grid)
    skipped += _overlong_prose(grid, skipped)
    rows, lines = grid.view(skipped), grid.lines[skipped:]
    counts = [sum(map(bool, row)) for row in rows]
    width = max(counts)
    # A ragged line must not pass for the table's width.
    if counts.count(width) == 1 and len(rows) > 2:
        width = max(sorted(counts)[-2], counts[0] * (counts[0] == width), 1)
    candidates = [i for i, row in enumerate(rows) if counts[i] and _spans_table(row, counts[i], width)]
    if not candidates:
        return skipped + counts.index(max(counts)), True
    header = candidates[0]
    numeric = numeric_columns(rows[header + 1 :])
    for later in candidates[1:MAX_PROSE_LINES]:
        set_apart = bool(lines[later] - lines[header] > later - header) or 0 in counts[header:later]
        if _outdoes(rows, header, later, set_apart=set_apart, spaced=grid.separator == " "):
            header = later
        elif (over := cells_over(rows[later], numeric)) and all(map(is_figure, over)) and counts[later] > 2:
            break
    if is_data(rows[header], rows[header + 1 :]):
        return skipped + header, False
    while header and lines[header] - lines[header - 1] == 1 and _heads_groups(rows[header - 1], rows[header]):
        header -= 1
    return skipped + header, True


def _comment_lines(grid: Grid) -> int:
    """The leading lines that start with a comment's mark. The last of them may be the header all the same."""
    if not COMMENT.match(grid.columns[0][0].as_py().strip()):
        return 0
    firsts = [cell.strip() for cell in grid.columns[0][:MAX_COMMENT_LINES].to_pylist()]
    count = next((i for i, cell in enumerate(firsts) if grid.filled[i] and not COMMENT.match(cell)), 0)
    if not count:
        return 0
    last, first, *below = grid.view(count - 1)
    if grid.filled[count - 1] < min(2, len(first)) or len(last) - len(first) not in (0, last[0] == "#"):
        return count
    if numeric_columns(below):
        is_header = grid.filled[count] < 2 or names_numbers(first, below)
        if is_header and not is_units_or_types(first, below) and (count > 1 or len(last[0]) > 1):
            return count
    elif count > 1 and all(COMMENT.match(cell) and " " in cell for cell in firsts[:count]):
        return count
    return 0 if count > 1 and last[0] == "%" else count - 1


def _overlong_prose(grid: Grid, start: int) -> int:
    """Prose splits into more cells than the table has. This counts the lines up to the last that does."""
    widths = grid.widths[start : start + 2 * MAX_PROSE_LINES].tolist()
    usual = Counter(widths[len(widths) // 2 :]).most_common(1)[0][0]
    if max(widths) == usual or usual >= VIEW_COLUMNS:
        return 0
    rows = grid.view(start)
    for i in reversed(range(min(len(rows) - 2, MAX_PROSE_LINES))):
        overlong = any(rows[i][usual:]) and sum(map(looks_numeric, rows[i])) < len(rows[i]) / 2
        for later in range(i + 1, min(i + 8, len(rows) - 1) if overlong else 0):
            below = rows[later + 1 :]
            if is_data(rows[later], below) and widths[later] == usual:
                break
            if widths[later] == usual and names_numbers(rows[later], below):
                if is_units_or_types(rows[later], below):
                    break
                return i + 1
    return 0


def _spans_table(row: Row, count: int, width: int) -> bool:
    # In a table of two columns, a lone cell is a title on the left, and a header beside row names on the right.
    return count > width / 2 or (width == 2 and not row[0] and len(row) == 2)


def _outdoes(rows: list[Row], header: int, later: int, *, set_apart: bool, spaced: bool) -> bool:
    """Whether a later row is the header, and what was taken for it is a sentence or a line such as "Date, 1 May"."""
    first, row, below = rows[header], rows[later], rows[later + 1 :]
    names = list(filter(None, row))
    if row == first or sum(map(looks_numeric, names)) > len(names) - 1:
        return False
    n_first, fullest = sum(map(bool, first)), max(sum(map(bool, other)) for other in rows[header:later])
    if len(names) > fullest and set_apart and later - header < 8 and n_first <= 2:
        return not any(map(looks_numeric, names)) or names_numbers(row, below)
    if len(names) < n_first or not names_numbers(row, below) or (not set_apart and is_units_or_types(row, below)):
        return False
    if len(names) > fullest:
        return True
    numeric = numeric_columns(below)
    between = [cells_over(other, numeric) for other in rows[header + 1 : later] if sum(map(bool, other)) > 1]
    if len(set(names)) < len(names) or row in below or (set_apart and len(between) > 8):
        return False
    if any(all(map(is_figure, cells)) for cells in between):
        return False
    # Names are fewer words than prose, and nothing but a preamble mixes words and numbers above them.
    mixed = any(is_figure(cell) for cells in between for cell in cells)
    wordy = _words(first) > max(2 * len(first), 1.5 * _words(row)) and "?" not in "".join(first)
    apart = set_apart and len(numeric) > 1 and not any("?" in cell or "{" in cell for cell in row)
    if later > 1 and all(COMMENT.match(other[0]) for other in rows[header:later] if any(other)):
        return not COMMENT.match(row[0])
    # Spaces cannot separate rows of question text, so there the last row of words is the header.
    return (
        (spaced and not any(map(is_figure, row)))
        or (mixed and len(numeric) > 1)
        or ((apart or wordy) and not has_spans(first))
    )


def _words(row: Row) -> int:
    return sum(len(cell.split()) for cell in row)


def _heads_groups(above: Row, names: Row) -> bool:
    """Whether a row has headings that each stand over several of the names."""
    headings = [j for j, cell in enumerate(above) if cell]
    if not headings or headings == [0] or headings[-1] >= len(names) or COMMENT.match(above[0]):
        return False
    given = list(filter(None, names))
    repeated = len(set(given)) < len(given)
    # A name that is merged downwards stands in both rows.
    completes = len(headings) > 1 and any(names[j] in ("", above[j]) for j in headings)
    spanning = (
        len(headings) > 1
        and not above[0]
        and all(above[j + 1 : j + 2] in ([], [""], [above[j]]) or above[j - 1] == above[j] for j in headings)
    )
    return repeated or completes or spanning
