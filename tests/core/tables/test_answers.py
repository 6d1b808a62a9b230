import numpy as np
import pandas as pd
import pytest

from core.tables import prepare_table
from core.tables.answers import known_order, unordered_items
from core.tables.profile import profile_table

AGREEMENT = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly Agree"]


def items_of(**answers):
    frame = prepare_table(pd.DataFrame({name: np.resize(given, 60) for name, given in answers.items()}))
    return unordered_items(frame, profile_table(frame))


@pytest.mark.parametrize(
    "order",
    [
        AGREEMENT,
        ["never", "Rarely", "SOMETIMES", "Often"],
        ["2 - meh", "9 fine", "10 (best)"],
        ["No", "Yes"],
        ["0-499", "500-999", "1,000-1,999", "2,000 or more"],
        ["1 = once a year", "2 = once a month", "3 = every day"],
    ],
)
def test_well_known_answers_have_their_order(order):
    assert known_order(sorted(order)) == order


@pytest.mark.parametrize(
    "answers",
    [["Agree", "Blue"], ["Rarely", "Seldom", "Often"], ["nie", "oft"], [], ["30 minutes", "1 hour", "2 hours"]],
)
def test_other_answers_have_none(answers):
    assert known_order(answers) is None


def test_items_need_not_draw_every_answer():
    found = items_of(
        sex=["f", "m"], a=AGREEMENT[:4], b=AGREEMENT[1:], c=[*AGREEMENT[1:], "Don't know"], d=AGREEMENT[3:]
    )
    assert (found.columns, found.answers, found.non_answers) == (tuple("abcd"), tuple(AGREEMENT), ("Don't know",))
    assert found.order_known


def test_three_columns_make_items_even_in_an_unknown_order():
    answers = ["nie", "manchmal", "oft"]
    assert not items_of(a=answers, b=answers, c=answers).order_known
    assert items_of(a=answers, b=answers, c=AGREEMENT) is None
