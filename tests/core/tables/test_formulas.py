import math
import operator

import numpy as np
import pandas as pd
import pytest

from core.problems import InputError
from core.tables import evaluate
from core.tables.formulas import FormulaError, operators, written_name

GAP = np.nan


@pytest.fixture
def frame():
    columns = {
        "x": [1, 4, GAP, 9],
        "floor area": [10, 20, 30, 0],
        "g": pd.Categorical(["a", "b", "a", None]),
        "grade": pd.Categorical(["low", "high", "mid", None], ["low", "mid", "high"], ordered=True),
        "rating": pd.Categorical(["1", "5", "2", "2"]),
        "sold": ["2024-02-28 10:30", "1 March 2024", None, "never"],
        "built": ["01/02/2023", "25/12/2023", "03.03.2020", None],
        "us": ["12/25/2023", "01/02/2023", None, None],
        "either": ["01/02/2023", "03/04/2021", None, None],
        "flat": 0.1,
    }
    return pd.DataFrame(columns, index=[7, 5, 3, 1])


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("2 + x * 3^2", [11, 38, GAP, 83]),
        ("-x^2", [-1, -16, GAP, -81]),
        ("2^3^2 - 2**-1 + +1", [512.5] * 4),
        ("10 - x - 1", [8, 5, GAP, 0]),
        ("x / `floor area`", [0.1, 0.2, GAP, GAP]),
        ("1 / (1 / `floor area`)", [10, 20, 30, GAP]),
        ("exp(log(`floor area`))", [10, 20, 30, GAP]),
        ("x^0 + 1^x", [2, 2, GAP, 2]),
        ("SQRT(x - 4) + log10(100) + abs(-1)", [GAP, 3, GAP, 3 + 5**0.5]),
        ("round(x / 3, 1) + round(2.5) + round(26, -1)", [32.3, 33.3, GAP, 35]),
        ("1 / `floor area` > 0", [1, 1, 1, GAP]),
        ("x > 3 or `floor area` > 25", [0, 1, GAP, 1]),
        ("not x > 3 and `floor area` = 10", [1, 0, GAP, 0]),
        ("missing(x) or x > 3", [0, 1, 1, 1]),
        ("not missing(x) and x > 3", [0, 1, 0, 1]),
        ("missing(g) + missing(x > 1)", [0, 0, 1, 1]),
        ("x > 1 / 0", [GAP] * 4),
        ("ifelse(g == 'a', x, -x)", [1, -4, GAP, GAP]),
        ("ifelse(missing(x), 0, x)", [1, 4, 0, 9]),
        ("ifelse((x > 1) * 1, 5, 6)", [6, 5, GAP, 5]),
        ("g <> “b”", [1, 0, 1, GAP]),
        ('grade >= "mid"', [0, 1, 1, GAP]),
        ("mean(x, `floor area`, rating)", [4, 29 / 3, GAP, 11 / 3]),
        ("sum(1, 2, x) + min(x; 2) + max(x, 2, 3)", [8, 13, GAP, 23]),
        ("min(x, 1 / `floor area`)", [0.1, 0.05, GAP, GAP]),
        ("centre(x)", [-11 / 3, -2 / 3, GAP, 13 / 3]),
        ("z(x)", np.array([-11, -2, GAP, 13]) / 3 / math.sqrt(49 / 3)),
        ("z(flat)", [GAP] * 4),
        ("year(sold) + month(sold) / 100", [2024.02, 2024.03, GAP, GAP]),
        ("days(built, sold)", [392, 67, GAP, GAP]),
        ("month(us)", [12, 1, GAP, GAP]),
        ('month(either, "dmy") + year(either)', [2025, 2025, GAP, GAP]),
        ('built >= "2023-02-01"', [1, 1, 0, GAP]),
    ],
)
def test_values(frame, formula, values):
    before = frame.copy()
    result = evaluate(frame, formula)
    np.testing.assert_allclose(result, values, rtol=1e-12)
    assert result.index.equals(frame.index)
    result.iloc[0] = 0
    pd.testing.assert_frame_equal(frame, before)


def test_text_gives_levels_in_the_order_written(frame):
    result = evaluate(frame, 'ifelse(x < 2, "small", ifelse(x < 5, g, "say ""big"""))')
    assert result.astype(object).fillna("gap").tolist() == ["small", "b", "gap", 'say "big"']
    assert result.cat.categories[0] == "small"


@pytest.mark.parametrize(
    ("formula", "position", "words"),
    [
        ("x + floor_area", 4, "Did you mean `floor area`"),
        ("x.real", 0, "no column “x.real”"),
        ("floor area", 6, "backticks"),
        ("__import__('os')", 0, "no function"),
        ("1 + center(x)", 4, "Did you mean centre"),
        ("log(x", 3, "never closed"),
        ("log(x x)", 6, "operator"),
        ('g == "a', 5, "never closed"),
        ("x * 1,5", 5, "with a point"),
        ("x[0]", 1, "does not belong"),
        ("x +", 3, "stops"),
        ("", 0, "stops"),
        ("1 < x < 3", 6, "chained"),
        ("mean(x)", 0, "across a row"),
        ("x + g", 4, "text, such as “a”"),
        ("ifelse(x, 1, 0)", 7, "condition"),
        ('g < "b"', 0, "no order"),
        ('grade < "top"', 8, "no place"),
        ("round(x, x)", 9, "whole number"),
        ("z(3)", 2, "a column"),
        ("year(x)", 5, "dates"),
        ("month(either)", 6, "either the day or the month"),
        ("month(either, 3)", 14, "dmy"),
        ("(" * 500 + "x" + ")" * 500, 100, "deep"),
        ("x" + "+x" * 500, 199, "deep"),
        ("x" * 5_000, 4_000, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_where_it_is(frame, formula, position, words):
    with pytest.raises(FormulaError, match=words) as caught:
        evaluate(frame, formula)
    assert caught.value.position == position


@pytest.mark.parametrize("name", ["and", "a`b", "2nd", "рост", "Sepal.Length", "a + b", "log"])
def test_any_column_can_be_named(name):
    assert evaluate(pd.DataFrame({name: [2.0]}), f"{written_name(name)} * 2").tolist() == [4]


def test_random_arithmetic_agrees_with_a_cell_at_a_time():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.choice([0, 1, -2, 0.5, 3, GAP], (12, 2)), columns=["a", "b"])
    signs = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": math.pow}
    signs |= {">": operator.gt}
    functions = {"log": math.log, "sqrt": math.sqrt, "exp": math.exp, "abs": abs}

    def safely(function, *values):
        try:
            result = float(function(*values)) if all(map(math.isfinite, values)) else GAP
        except (ValueError, ArithmeticError):
            return GAP
        return result if math.isfinite(result) else GAP

    def grow(depth):
        if depth == 0:
            leaf = random.choice(["a", "b", "2", "0"])
            return leaf, frame[leaf].tolist() if leaf in frame else [float(leaf)] * 12
        (left, a), (right, b) = grow(depth - 1), grow(random.integers(depth))
        pick = random.choice([*signs, *functions])
        if pick in functions:
            return f"{pick}({left})", [safely(functions[pick], x) for x in a]
        return f"({left}) {pick} ({right})", [safely(signs[pick], x, y) for x, y in zip(a, b, strict=True)]

    with_values = 0
    for _ in range(300):
        formula, values = grow(3)
        np.testing.assert_allclose(evaluate(frame, formula), values, rtol=1e-9, err_msg=formula)
        with_values += np.isfinite(values).any()
    assert with_values > 200


def test_any_jumble_is_worked_out_or_refused(frame):
    random, worked = np.random.default_rng(1), 0
    atoms = ["x", "g", "grade", "sold", "2", '"a"', '""', "x > 1", "1 > 0", "rating", '"2024-01-01"']
    shapes = ["{} + {}", "{} ^ {}", "({}) == ({})", "({}) < ({})", "{} and {}", "not {}", "-{}", "round({}, {})"]
    shapes += ["ifelse({}, {}, {})", "max({}, {}, {})", "z({})", "missing({})", "days({}, {})", "missing({}) or {}"]
    for _ in range(1_000):
        inner = random.choice(shapes).format(*random.choice(atoms, 3))
        try:
            assert (
                len(
                    evaluate(
                        frame, random.choice(shapes).format(*random.permutation([inner, *random.choice(atoms, 2)]))
                    )
                )
                == 4
            )
            worked += 1
        except InputError:
            continue
    assert worked > 150


def test_division_finds_every_infinity_in_a_long_table():
    a, b = np.random.default_rng(0).normal(size=(2, 200_000))
    a[5], b[40_000], b[70_000], a[100_000], b[-1] = np.inf, 0, -np.inf, GAP, np.inf
    a[140_000], b[140_000] = 1e300, 1e-300
    expected = [x / y if y else GAP for x, y in zip(a.tolist(), b.tolist(), strict=True)]
    for row in (5, 70_000, 140_000, -1):
        expected[row] = GAP
    np.testing.assert_array_equal(evaluate(pd.DataFrame({"a": a, "b": b}), "a / b"), expected)


@pytest.mark.parametrize("sign", "+-*/")
def test_long_columns_have_the_same_results_and_gaps(sign, monkeypatch):
    values = [0.0, -2.5, 3.0, 1e308, 1e-308, np.nan, np.inf, -np.inf]
    frame = pd.DataFrame([(a, b) for a in values for b in values] * 40, columns=["a", "b"])
    formulas = [f"a {sign} b", f"a {sign} 0", f"3 {sign} b", f"(a > 0) {sign} b"]
    short = [evaluate(frame, formula) for formula in formulas]
    monkeypatch.setattr(operators, "ROWS_WORTH_COMPILING", 2)
    for formula, expected in zip(formulas, short, strict=True):
        assert evaluate(frame, formula).equals(expected)
    assert 0 < short[0].count() <= 25 * 40
