"""Reading a file that a test has typed out."""

import io

import pandas as pd

from core.tables import AmbiguityError, read_table


def read(content, **options):
    return read_table(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def cells(content, **options):
    frame = read(content, **options).frame
    return {name: [None if pd.isna(cell) else cell for cell in column] for name, column in frame.items()}


def notice(table, code):
    (found,) = [one for one in table.notices if one.code == code]
    return found


def readings(content, **options):
    """The table, or else the one that each answer to a question gives."""
    try:
        return [read(content, **options)]
    except AmbiguityError as question:
        return [table for answer in question.answers.values() for table in readings(content, **options | answer)]
