"""Columns -> the numbers that are decomposed. Ordered answers count as 1…K."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..models.memory import reading_bytes
from ..numerics.arrays import Mask
from ..problems import InputError, Notice, listed, quoted
from ..progress import reserve
from ..tables.columns import Columns, Variable, level_name, read_columns

Answers = dict[str, tuple[str, ...]]  # for each ordered column, what 1…K stand for


@dataclass(frozen=True)
class Numbers:
    data: Columns
    answers: Answers
    gaps: dict[str, Mask]
    notices: list[Notice]


def read_numbers(frame: pd.DataFrame, names: Sequence[str]) -> Numbers:
    reserve(reading_bytes(frame, names))
    data, gaps, notices = read_columns(frame, names)
    worded = [j for j, variable in enumerate(data.variables) if variable.levels is not None]
    if unordered := [data.variables[j].name for j in worded if not data.variables[j].ordered]:
        raise InputError(f"{listed(unordered)} is not numeric. Give its answers an order, or leave it out.")
    variables, values, answers = list(data.variables), list(data.values), {}
    for j in worded:
        name = variables[j].name
        # An answer that nobody gave keeps its place, so that "Agree" is the same number in every item.
        answers[name] = tuple(map(level_name, frame[name].cat.categories))
        codes = frame[name].cat.codes.to_numpy()
        variables[j], values[j] = Variable(name), np.where(codes < 0, np.nan, codes + 1.0)
    if answers:
        notices.append(Notice("answers", _describe_answers(answers)))
    data = replace(data, variables=tuple(variables), values=tuple(values))
    return Numbers(data=data, answers=answers, gaps=gaps, notices=notices)


def _describe_answers(answers: Answers) -> str:
    first, *others = dict.fromkeys(answers.values())
    if others or not first:
        return f"The ordered answers of {listed(answers, 3)} count as 1, 2, 3 and so on."
    return f"Ordered answers count as numbers, from 1 for {quoted(first[0])} to {len(first)} for {quoted(first[-1])}."
