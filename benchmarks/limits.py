"""Each stated limit, from just inside and from beyond, under a cap on memory and time."""

import io
import multiprocessing
import resource
from collections.abc import Callable
from functools import partial
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import openpyxl
import pandas as pd
from openpyxl.utils import get_column_letter

from core.classification import compare_classifiers
from core.pca import fit_pca
from core.pca.rotation import varimax
from core.problems import InputError
from core.regression import fit_regression
from core.tables import prepare_table, read_table
from core.tables.profile import profile_table

from .measuring import duration, heading, row, simulated, timed, with_peak

MAX_BYTES, MAX_SECONDS = 8 * 2**30, 180
SHEET = "xl/worksheets/sheet1.xml"


def file_of(n_rows: int, n_columns: int, cell: str) -> Callable[[], Any]:
    header = ",".join(f"c{j}" for j in range(n_columns))
    content = f"{header}\n".encode() + f"{','.join([cell] * n_columns)}\n".encode() * n_rows
    return lambda: profile_table(prepare_table(read_table(io.BytesIO(content)).frame))


def cell_of(length: int) -> Callable[[], Any]:
    return partial(read_table, io.BytesIO(f"a,b\n1,{'x' * length}\n2,y\n".encode()))


def workbook_of(n_rows: int) -> Callable[[], Any]:
    """Fifty columns of short numbers, written as XML because openpyxl would take many minutes."""
    empty, filled = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    cells = "".join(f'<c r="{get_column_letter(j)}#"><v>{j}.5</v></c>' for j in range(1, 51))
    with ZipFile(empty) as source, ZipFile(filled, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name in set(source.namelist()) - {SHEET}:
            book.writestr(name, source.read(name))
        with book.open(SHEET, "w", force_zip64=True) as sheet:
            sheet.write(f'<worksheet><dimension ref="A1:AX{n_rows}"/><sheetData>'.encode())
            for r in range(1, n_rows + 1):
                sheet.write(f'<row r="#">{cells}</row>'.replace("#", str(r)).encode())
            sheet.write(b"</sheetData></worksheet>")
    return partial(read_table, io.BytesIO(filled.getvalue()))


def model_of(
    function: Callable[..., Any], n_rows: int, n_columns: int, n_classes: int = 2, **options: Any
) -> Callable[[], Any]:
    frame = simulated(n_rows, n_columns, n_classes)
    target = {fit_pca: [], fit_regression: ["y"], compare_classifiers: ["grade"]}[function]
    return partial(function, frame, *target, list(frame)[:-2], **options)


def levels_of(count: int) -> Callable[[], Any]:
    frame = simulated(5_000, 5).assign(town=pd.Categorical(np.arange(5_000) % count))
    return partial(compare_classifiers, frame, "grade", ["x0", "town"])


def terms_of(function: Callable[..., Any], n_rows: int, n_towns: int, **options: Any) -> Callable[[], Any]:
    """Each town column has 250 levels."""
    towns = pd.DataFrame(np.random.default_rng(1).integers(0, 250, (n_rows, n_towns))).add_prefix("town")
    frame = simulated(n_rows, 5).join(towns.astype("category"))
    return partial(function, frame, "y" if function is fit_regression else "grade", ["x0", "x1", *towns], **options)


def rotation_of(count: int) -> Callable[[], Any]:
    return partial(varimax, model_of(fit_pca, 5_000, 200)(), count)


LIMITS = {
    "200 MB": [partial(file_of, n, 20, "0.123456789") for n in (870_000, 880_000)],
    "25,000 columns": [partial(file_of, 200, p, "1.5") for p in (25_000, 25_001)],
    "50 million cells": [partial(file_of, n, 50, "7") for n in (1_000_000, 1_000_001)],
    "A workbook of 50 million cells": [partial(workbook_of, n) for n in (1_000_000, 1_000_100)],
    "A cell of 131,072 characters": [partial(cell_of, n) for n in (131_072, 131_073)],
    "Regression, 200 million rows × terms": [partial(terms_of, fit_regression, n, 4) for n in (200_000, 201_000)],
    "Regression, 1,000 terms": [partial(model_of, fit_regression, 5_000, p) for p in (999, 1_000)],
    "PCA, 2,000 components": [partial(model_of, fit_pca, 5_000, p) for p in (2_000, 2_001)],
    "Varimax, 30 components": [partial(rotation_of, count) for count in (30, 31)],
    "Rivals, 500 terms and 100 million rows × terms": [
        partial(terms_of, compare_classifiers, n, 2, rounds=10) for n in (200_000, 200_001)
    ],
    "20 folds": [partial(model_of, compare_classifiers, 2_000, 10, folds=k) for k in (20, 21)],
    "2,000 predictors": [partial(model_of, compare_classifiers, 500, p) for p in (2_000, 2_001)],
    "50 classes": [partial(model_of, compare_classifiers, 2_000, 10, k) for k in (50, 51)],
    "255 levels": [partial(levels_of, count) for count in (255, 256)],
    "2,000 rounds": [partial(model_of, compare_classifiers, 2_000, 10, rounds=r) for r in (2_000, 2_001)],
}


def attempt(limit: str, side: int) -> str:
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    work, refusals = LIMITS[limit][side](), []

    def guarded() -> None:
        try:
            work()
        except InputError as error:
            refusals.append(error)

    seconds, peak = with_peak(partial(timed, guarded))
    return f"{'refused' if refusals else 'done'} in {duration(seconds)}, {peak:,.0f} MB"


def main() -> None:
    heading("Limit", "At it", "Past it")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for limit in LIMITS:
            row(limit, *(pool.apply_async(attempt, (limit, side)).get(MAX_SECONDS) for side in (0, 1)))
