"""What, besides its numbers, sets a row apart from the cases."""

import re
from collections.abc import Mapping

import numpy as np
import pyarrow.compute as pc

from ...numerics.arrays import Floats
from .cells import RawColumn

MAX_COLUMNS_CHECKED = 24
_CELLS_CHECKED = 2_000_000
_LEADING_COLUMNS = 6
TOTAL_LABEL = re.compile(
    r"\b((grand |sub-?)?totals?|sums?|totale|totaal|totalt|summ[ae]|gesamt|insgesamt|razem|ogółem|celkem|toplam"
    r"|yhteensä|összesen|mean|average|avg|moyenne|mittelwert|durchschnitt|promedio|média|średnia"
    r"|итого?|всего|сумма|среднее|σ[υύ]νολ[οα]|άθροισμα)\b|[合总總小][计計]|平均|합계|평균",
    re.IGNORECASE,
)


class RowClues:
    """Some of a table's columns of numbers, as columns × rows, and its leading columns, which name the rows."""

    def __init__(self, columns: Mapping[str, RawColumn]) -> None:
        everything = list(columns.values())
        self.leading = everything[:_LEADING_COLUMNS]
        self.n_rows = len(everything[0].cells)
        spellings = [column.spelling for column in everything if column.spelling]
        self.last_numeric = max((j for j, column in enumerate(everything) if column.spelling), default=0)
        wanted = int(np.clip(_CELLS_CHECKED // self.n_rows, 3, MAX_COLUMNS_CHECKED))
        spread = np.unique(np.linspace(len(spellings) - 1, 0, min(wanted, len(spellings))).round().astype(int))
        # Where the mark is in doubt, the file's other columns most often show it.
        commas = any(spelling.marks == [","] and spelling.evidence for spelling in spellings[:1_000])
        mark = "," if commas else "."
        chosen = [spellings[j].values_by(mark) for j in spread]
        self.values: Floats = np.array(chosen).reshape(len(chosen), self.n_rows)
        # Infinities, and numbers whose squares would be, are in no sum.
        if chosen and max(np.fmax.reduce(self.values, axis=None), -np.fmin.reduce(self.values, axis=None)) > 1e100:
            self.values[np.abs(self.values) > 1e100] = np.nan

    @property
    def has_levels(self) -> bool:
        """Whether the first column of text repeats itself, and so does not name the rows."""
        text = next((column.cells[:1_000].drop_null() for column in self.leading if column.spelling is None), None)
        return text is not None and len(text.unique()) < len(text)

    def labels(self, row: int) -> list[str]:
        words = [c for c in self.leading if c.spelling is None or c.spelling.words[row]]
        return [label for column in words if (label := column.cells[row].as_py())]

    def is_called(self, row: int, pattern: re.Pattern[str], *, wholly: bool) -> bool:
        """By its first label, if that comes before numbers and no other row has it: "Average" may be a level."""
        for column in self.leading[: max(self.last_numeric, 1)]:
            if (column.spelling is None or column.spelling.words[row]) and (label := column.cells[row].as_py()):
                bare = label.strip(" :：*.")
                found = pattern.fullmatch(bare) if wholly else pattern.search(bare)
                return bool(found) and _count(column, label) == 1
        return False

    def is_odd(self, row: int) -> bool:
        """Whether it has a word among numbers, a blank where the rest have none, or a level of its own."""
        few = max(1, min(self.n_rows // 10, 6))
        for column in self.leading:
            if column.spelling:
                gaps = column.spelling.gaps_and_words
                if column.spelling.words[row] or (gaps[row] and gaps.sum() <= few and self.n_rows > 4):
                    return True
            elif (label := column.cells[row].as_py()) is None:
                if column.cells.null_count <= few:
                    return True
            elif len(column.cells[:1_000].unique()) <= min(self.n_rows, 1_000) / 4 and _count(column, label) == 1:
                return True
        return False


def _count(column: RawColumn, label: str) -> int:
    return int(pc.sum(pc.equal(column.cells, label)).as_py())
