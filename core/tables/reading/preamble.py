"""Lines at the top of a file that cannot be its header: comments, and prose that is wider than the table."""

from collections import Counter

from .grid import VIEW_COLUMNS, Grid, Row
from .numbers import looks_numeric
from .row_shapes import COMMENT, is_data, names_numbers, numeric_columns
from .subheaders import is_units_or_types

MAX_COMMENT_LINES = 2_000
MAX_PROSE_LINES = 60
NEARBY_LINES = 8  # a header lies fewer lines than this below the remark that introduces it


def count_preamble(grid: Grid) -> int:
    n_comments = _count_comments(grid)
    return n_comments + _count_overlong_prose(grid, n_comments)


def _count_comments(grid: Grid) -> int:
    """The leading lines that start with a comment's mark. The last of them may be the header all the same."""
    if not COMMENT.match(grid.columns[0][0].as_py().strip()):
        return 0
    firsts = [cell.strip() for cell in grid.columns[0][:MAX_COMMENT_LINES].to_pylist()]
    count = next((i for i, cell in enumerate(firsts) if grid.filled[i] and not COMMENT.match(cell)), 0)
    if not count or not _ends_in_header(grid, firsts[:count]):
        return count
    # A bare "%" is then a column's name, and the lines above it are no comments either.
    return 0 if firsts[count - 1] == "%" else count - 1


def _ends_in_header(grid: Grid, marked: list[str]) -> bool:
    """`marked` has the first cell of each line that looks like a comment."""
    count = len(marked)
    last, following, *below = grid.view(count - 1)
    # Where spaces separate, the mark in "# x y" is a cell of its own.
    has_table_width = len(last) == len(following) or (last[0] == "#" and len(last) == len(following) + 1)
    if not has_table_width or grid.filled[count - 1] < min(2, len(following)):
        return False
    if not numeric_columns(below):
        are_sentences = count > 1 and all(COMMENT.match(cell) and " " in cell for cell in marked)
        return not are_sentences
    if count == 1 and len(last[0]) <= 1:  # a first column that is called "#"
        return True
    cases_follow = grid.filled[count] > 1 and not names_numbers(following, below)
    return cases_follow or is_units_or_types(following, below)


def _count_overlong_prose(grid: Grid, start: int) -> int:
    """Prose splits into more cells than the table has. This counts the lines up to the last that does."""
    widths = grid.widths[start : start + 2 * MAX_PROSE_LINES].tolist()
    table_width = Counter(widths[len(widths) // 2 :]).most_common(1)[0][0]
    if max(widths) == table_width or table_width >= VIEW_COLUMNS:
        return 0
    rows = grid.view(start)
    for i in reversed(range(min(len(rows) - 2, MAX_PROSE_LINES))):
        is_prose = any(rows[i][table_width:]) and sum(map(looks_numeric, rows[i])) < len(rows[i]) / 2
        nearby = range(i + 1, min(i + NEARBY_LINES, len(rows) - 1))
        if is_prose and _names_come_first(rows, [later for later in nearby if widths[later] == table_width]):
            return i + 1
    return 0


def _names_come_first(rows: list[Row], positions: list[int]) -> bool:
    """Whether, of these rows, one of names comes before any case or units."""
    for position in positions:
        row, below = rows[position], rows[position + 1 :]
        if is_data(row, below):
            return False
        if names_numbers(row, below):
            return not is_units_or_types(row, below)
    return False
