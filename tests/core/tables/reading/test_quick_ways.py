"""The reader's short cuts give what its slow way does, and it asks for memory before it takes it."""

import codecs
import csv
import io

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from core.problems import InputError
from core.progress import Cancelled, Host, listening
from core.tables import AmbiguityError, read_table
from core.tables.reading import labelled
from core.tables.reading.delimited import read_delimited
from core.tables.steps import RepeatRows, apply_steps


def read(content, **options):
    return read_table(io.BytesIO(content), **options)


def numbers(n_rows, n_columns):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(0, 50, (n_rows, n_columns)).round(4)).add_prefix("x")
    return frame.mask(random.random(frame.shape) < 0.1).dropna(how="all").reset_index(drop=True)


@pytest.mark.parametrize("shape", [(30, 300), (3_000, 4)])
@pytest.mark.parametrize("gap", ["", "NA"])
@pytest.mark.parametrize(("start", "end"), [(b"", "\n"), (codecs.BOM_UTF8, "\r\n"), (codecs.BOM_UTF8, "\r")])
def test_decimal_commas_with_gaps_are_read_exactly(shape, gap, start, end):
    frame = numbers(*shape)
    text = frame.to_csv(index=False, sep=";", decimal=",", na_rep=gap, lineterminator=end)
    pd.testing.assert_frame_equal(read(start + text.encode()).frame, frame, check_exact=True)


def test_a_thousands_point_far_below_decimal_commas_is_no_decimal_point():
    table = read(b"a;b\n" + b"".join(b"%d,5;%d\n" % (n, n % 7) for n in range(2_000)) + b"1.234;3\n")
    assert table.frame["a"].iloc[-1] == 1234


@pytest.mark.parametrize("text", ["sep=|\na|b\n1|2\n3|5\n", "a    b\n1    2\n3    5\n", '# note\n"a","b"\n1,2\n3,5\n'])
def test_a_byte_order_mark_is_in_no_name(text):
    assert read(text.encode("utf-8-sig")).frame.to_dict("list") == {"a": [1, 3], "b": [2, 5]}


def test_dollars_have_no_three_decimals():
    content = b'name,pay\nA,"$139,750"\nB,"$93,200"\nC,"$79,750"\n'
    assert read(content).frame["pay"].tolist() == [139_750, 93_200, 79_750]
    with pytest.raises(AmbiguityError):
        read(content.replace(b"$", b""))


class Full(Host):
    """Has room for this many bytes."""

    def __init__(self, room):
        self.room = room

    def reserve(self, n_bytes):
        if n_bytes > self.room:
            raise Cancelled


def saved(frame, kind, folder):
    path = folder / f"table.{kind}"
    if kind == "sav":
        pyreadstat.write_sav(frame, path, compress=True)
    else:
        (frame.to_csv if kind == "csv" else frame.to_excel)(path, index=False)
    return path


@pytest.mark.parametrize("kind", ["csv", "xlsx", "sav"])
def test_a_host_with_no_room_for_the_numbers_stops_the_reader(kind, tmp_path):
    frame = numbers(500, 4).round()
    with listening(lambda _: None, Full(frame.size * 16)), pytest.raises(Cancelled):
        read_table(saved(frame, kind, tmp_path))


def test_a_compressed_file_that_outgrows_its_first_allowance_is_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(labelled, "_FEWEST_CELLS_ALLOWED", 10)
    frame = numbers(500, 4).clip(-2, 2).round()
    pd.testing.assert_frame_equal(read_table(saved(frame, "sav", tmp_path)).frame, frame)


def test_repeating_rows_asks_for_the_memory_of_the_long_table():
    counts = pd.DataFrame({"x": [1.5, 2.5], "n": [60_000, 40_000]})
    with listening(lambda _: None, Full(100_000 * 16)), pytest.raises(Cancelled):
        apply_steps(counts, [RepeatRows("n")])


@pytest.mark.parametrize("odd", ["plain", '"quoted"', '""', '"a,b"', '"a""b"', '5"', '"a" ', '"a\nb"', "", "né"])
@pytest.mark.parametrize("place", [(110, 0), (110, 7), (119, 249)])
def test_a_short_wide_text_is_split_as_the_csv_module_does(odd, place):
    rows = [[f"{i}x{j}" for j in range(250)] for i in range(120)]
    rows[0] = [f'"{name}"' for name in rows[0]]
    rows[place[0]][place[1]] = odd
    text = "\n".join(map(",".join, rows))
    grid = read_delimited(text.encode(), ",")
    assert [column.to_pylist() for column in grid.columns] == [
        list(column) for column in zip(*csv.reader(io.StringIO(text)), strict=True)
    ]


def test_a_cell_that_has_slipped_to_the_next_line_of_a_wide_file_is_refused():
    rows = [["1.5"] * 250 for _ in range(120)]
    rows[111].append(rows[110].pop())
    with pytest.raises(InputError, match="Line 112 has 251 cells"):
        read("\n".join(map(",".join, rows)).encode())
