"""Small charts in rows."""

from collections.abc import Sequence

from pages.document.blocks import Beside, Block


def in_rows(panels: Sequence[Sequence[Block]], per_row: int) -> list[Block]:
    """A last row that is not full keeps the width of those above it."""
    width = min(per_row, len(panels))
    padded = [*panels, *([] for _ in range(width))]
    return [Beside(padded[start : start + width]) for start in range(0, len(panels), per_row)]
