"""Seeded properties of the reader. Set FUZZ_EXAMPLES for a longer run."""

import csv
import io
import os
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from core.problems import InputError
from core.tables import read_table
from tests.typed_files import readings

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "200"))
SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parents[3] / "inputs").glob("*.?[sl][vs]*"))]
WORDS = {
    "cp1252": ["Température", "Durée totale", "élève", "très bien", "Größe"],
    "cp1251": ["Рост, см", "Группа", "хорошо", "вечерняя смена", "Оценка"],
    "cp1253": ["Βαθμός", "Ώρες μελέτης", "Πρωινό", "πολύ καλά", "Τμήμα"],
    "gb18030": ["学习时间", "成绩", "上午班", "非常满意", "出勤次数"],
    "big5": ["學習時間", "成績", "上午班", "非常滿意", "出勤次數"],
}
TRICKY = ["None", "a;b", "x, y", 'say "hi"', "two\nlines"]


def random_file(seed):
    """A table, and one way of saving it."""
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    legacy, n = pick(*WORDS), pick(4, 12, 130)
    words, decimal = WORDS[legacy], pick(".", ",")
    thousands = pick("", "", " ", "," if decimal == "." else ".")
    columns = {
        words[0]: (random.integers(1, 10**7, n) * 10 + 1) / 100 * pick(1, -1),
        words[1]: random.choice(words + TRICKY * pick(0, 1), n),
        words[4]: np.where(np.arange(n) % 3 == 2, np.nan, random.integers(0, 5_000, n)),
    }
    names = list(random.permutation(list(columns)))
    frame, gap = pd.DataFrame(columns)[names], pick("", "NA", ".", "#N/A")

    def spelt(cell):
        if isinstance(cell, str) or np.isnan(cell):
            return cell if isinstance(cell, str) else gap
        return f"{cell:,.12g}".translate(str.maketrans({",": thousands, ".": decimal}))

    rows = [[spelt(cell) for cell in row] for row in frame.to_numpy()]
    rows = [*pick([], [["Spring term"], []], [["Results, 2024", "", ""]]), names, *rows]
    if pick(False, True):
        rows.insert(-2, pick([], ["", "", ""]))
    ending, text = pick([], [], [""]), io.StringIO(newline="")
    dialect = {"delimiter": pick(",", ";", "\t", "|"), "quoting": pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)}
    csv.writer(text, lineterminator=pick("\n", "\r\n"), **dialect).writerows(row + ending for row in rows)
    return frame, text.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16", legacy))


@settings(max_examples=EXAMPLES)
@given(st.integers(0, 2**32))
def test_random_tables_in_random_dialects_read_back_equal(seed):
    frame, content = random_file(seed)
    tables = readings(content)
    assert len(tables) == 1 or len({table.reading.encoding for table in tables}) == len(tables)
    assert any(table.frame.equals(frame) for table in tables)


@st.composite
def damaged_samples(draw):
    content = bytearray(draw(st.sampled_from(SAMPLES)))
    for at, length, new in draw(
        st.lists(st.tuples(st.integers(0, len(content)), st.integers(0, 9), st.binary(max_size=4)))
    ):
        content[at : at + length] = new
    return bytes(content)


PIECES = [*',;\t|"\n\n\r .-%e(\\', "1", "234", "0", "a", "NA", "Total", "cm", "é", "1e999", "inf", "sep=", "# "]


@settings(max_examples=3 * EXAMPLES)
@given(st.binary() | damaged_samples() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join).map(str.encode))
def test_arbitrary_bytes_give_a_table_or_an_input_error(content):
    with suppress(InputError):
        frame = read_table(io.BytesIO(content)).frame
        assert frame.size
        assert frame.columns.is_unique
