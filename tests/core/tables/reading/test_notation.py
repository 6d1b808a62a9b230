import io

import numpy as np
import pandas as pd
import pytest
from numpy import nan

from core.problems import InputError
from core.tables import Notation, ReadingOptions, read_table


def read(text, options=None):
    return read_table(io.BytesIO(text.encode()), **(options or ReadingOptions()).arguments())


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_text_follows_the_decimal_mark_and_the_codes(dtype):
    cells = pd.Series(["1.100", " 1,72", "1.5", "n/a", "-", "-99,0", "refused", "18 h", None, "7"], dtype=dtype)
    notation = Notation(",", ("-99",), (("x", ("refused",)), ("y", ("7",))))
    values, words = notation.to_numbers(cells, "x")
    np.testing.assert_array_equal(values, [1100, 1.72, 1.5, nan, nan, nan, nan, nan, nan, 7])
    assert list(cells[words]) == ["18 h"]


def test_cells_that_are_numbers_keep_their_value():
    notation = Notation(",", ("9",))
    values, words = notation.to_numbers(pd.Series([2.137, "2.137", 9, True, nan]), "x")
    np.testing.assert_array_equal(values, [2.137, 2137, nan, nan, nan])
    assert list(words) == [False, False, False, True, False]
    np.testing.assert_array_equal(notation.to_numbers(pd.Series([1, 9]), "x")[0], [1, nan])
    assert len(notation.to_numbers(pd.Series([], dtype="str"), "x")[0]) == 0


def test_a_column_with_a_word_converts_as_the_file_would_have():
    table = read("a;b\n1,5;1.100\n2,5;2.137\n3,5;oops\n4,5;3.000\n")
    np.testing.assert_array_equal(table.notation.to_numbers(table.frame["b"], "b")[0], [1100, 2137, nan, 3000])


def test_a_second_file_follows_the_first():
    first = read("a;room\n1,5;A1\n2,5;12\n", ReadingOptions(missing_codes=("-99",)))
    options = ReadingOptions().for_second_file(first)
    second = read("a;room\n1.100;12\n-99;12\n", options).frame
    np.testing.assert_array_equal(second["a"], [1100, nan])
    assert list(second["room"]) == ["12", "12"]
    assert list(read("a,room\n1.100,12\n2.5,12\n", options).frame["a"]) == [1.1, 2.5]
    assert read("a;room\n1;x\n2;x\n3;x\n18 h;x\n", options).frame["a"][3] == "18 h"


def test_options_are_hashable_and_stay_with_their_sheet():
    options = ReadingOptions().changed(
        column_codes={"a": [-9.0]}, header_row=np.int64(3), decimal=",", text_columns="a"
    )
    assert options in {ReadingOptions().changed(**options.arguments())}
    assert (options.column_codes, options.text_columns) == ((("a", ("-9",)),), ("a",))
    assert options.for_sheet("B") == ReadingOptions(decimal=",", sheet="B")
    assert options.for_table(2) == ReadingOptions(decimal=",", table_number=2)
    with pytest.raises(TypeError, match="colour"):
        options.changed(colour=1)
    with pytest.raises(InputError, match="header_row"):
        options.changed(header_row="two")
