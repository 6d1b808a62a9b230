"""Applying a model to cases that are typed in, or come from a second file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from core.problems import counted, quoted
from core.tables import LoadedTable
from core.tables.columns import Columns, level_name
from core.tables.export import side_by_side, to_csv
from core.tables.kinds import guess_kind
from core.tables.steps.case_notes import in_raw_columns
from pages.document.analysis import Analysis, after_the_steps
from pages.document.blocks import Block, Table, Text
from pages.document.glossary import GLOSSARY, with_headings
from pages.document.reading import describe_reading
from pages.render.display import download, show
from pages.workspace.dataset import Dataset, read_file
from pages.workspace.options import Fixed, Option, Select, option
from pages.workspace.state import NewCases, SecondRole

from .computing import load_second_file
from .forms import Form
from .page import Page
from .reading_options import reading_options
from .typed_cases import typed_frame, typing_grid
from .uploads import remove_second_file, second_file_uploader, show_refused

_MAX_TYPED_COLUMNS = 60
_WAYS = {"typed": "Type cases", "file": "Upload a second file"}


def _way(analysis: Analysis[Any], _: object) -> Option:
    columns = analysis.call.arguments.get("predictors") or analysis.call.arguments.get("columns", ())
    return Select("New cases", _WAYS, style="bare row") if len(columns) <= _MAX_TYPED_COLUMNS else Fixed("file")


@dataclass(frozen=True)
class CaseOptions:
    """A tab that scores new cases inherits these."""

    way: str = option(_way, name="cases")
    cases: NewCases = option(lambda analysis, _: Fixed(analysis.data.work.cases))


@dataclass(frozen=True)
class Scoring:
    title: str
    inputs: Columns
    apply: Callable[[pd.DataFrame], pd.DataFrame]  # cases -> results, with a `note` for each row
    optional: Sequence[str] = ()  # columns that are used too if a second file has them, such as the response
    summary: Callable[[pd.DataFrame], list[Block]] = lambda _: []  # of a second file's cases, shown above their results


def draw_new_cases(page: Page, analysis: Analysis[Any], form: Form[Any], scoring: Scoring) -> None:
    """The results are cached under all of the form's options."""
    options: CaseOptions = form.values
    form.draw("way")
    second = None
    if options.way == "typed":
        if scoring.inputs.variables:
            typing_grid(page, scoring.inputs)
    else:
        needed = counted(len(page.data.prepared.raw_inputs(scoring.inputs.names)), "column")
        draw_second_file(page, "cases", f"A file with the model's {needed}, under the same names")
        if (second := _loaded_second_file(page.data, "cases")) is None:
            return

    def score() -> tuple[pd.DataFrame, pd.DataFrame, list[Block]]:
        cases, results, summary = _scored(page.data, scoring, second)
        tables = _result_blocks(scoring.title, results, _case_names(page.data, cases)) if len(results) else []
        return cases, results, [*summary, *tables]

    cases, results, blocks = page.remember("new cases", analysis, options, score)
    if len(results):
        show(blocks)
        name = f"{scoring.title}.csv"
        download("Download the cases with these results", lambda: to_csv(side_by_side(cases, results)), name)


def new_case_blocks(data: Dataset, options: CaseOptions, scoring: Scoring) -> list[Block]:
    """For a report: nothing, unless the user gave some cases."""
    file = options.cases.file
    if options.way == "typed" and options.cases.typed != NewCases().typed:
        cases, results, _ = _scored(data, scoring, None)
        given = Table("New cases", cases.set_axis(_case_names(data, cases)), statistics=False)
        return [given, *_result_blocks(scoring.title, results, given.frame.index)] if len(cases) else []
    if options.way == "file" and file is not None and file.digest in data.files:
        second = read_file(data.files[file.digest], file.reading.for_second_file(data.loaded))
        cases, results, summary = _scored(data, scoring, second)
        source = Text(f"The new cases are those of {quoted(file.name)}.")
        return [source, *summary, *_result_blocks(scoring.title, results, _case_names(data, cases))]
    return []


def _scored(
    data: Dataset, scoring: Scoring, second: LoadedTable | None
) -> tuple[pd.DataFrame, pd.DataFrame, list[Block]]:
    """The cases as they were given, their results, and their summary."""
    if second is None:
        cases = typed_frame(data.work.cases.typed, scoring.inputs)
        return cases, _results(scoring, cases) if len(cases) else cases, []
    present = [name for name in scoring.optional if set(data.prepared.raw_inputs([name])) <= set(second.frame.columns)]
    columns = list(dict.fromkeys([*scoring.inputs.names, *present]))
    cases = after_the_steps(data, second, columns)
    results = _results(scoring, cases)
    notes = in_raw_columns(results["note"], replace(data.prepared, notation=second.notation), second.frame, columns)
    return second.frame, results.assign(note=notes), scoring.summary(cases)


def _results(scoring: Scoring, cases: pd.DataFrame) -> pd.DataFrame:
    results = scoring.apply(cases)
    if "extrapolated" not in results:
        return results
    # A case with no prediction is neither within the data nor beyond them.
    is_predicted = results.iloc[:, 0].notna()
    return results.assign(extrapolated=results["extrapolated"].astype(object).where(is_predicted, None))


def _result_blocks(title: str, results: pd.DataFrame, names: pd.Index) -> list[Block]:
    blocks: list[Block] = []
    if noted := int((results["note"] != "").sum()):
        blocks.append(Text(f"{counted(noted, 'case has', 'cases have')} a note: see the last column.", "notice"))
    else:
        results = results.drop(columns=["note", "extrapolated"], errors="ignore")
    statistics = all(name in GLOSSARY for name in results.columns)
    shown = results if statistics else with_headings(results)
    return [*blocks, Table(title, shown.set_axis(names), statistics=statistics, decimals=3, downloads=False)]


def _case_names(data: Dataset, cases: pd.DataFrame) -> pd.Index:
    name = _naming_column(data, cases)
    if name is None:
        return pd.RangeIndex(1, len(cases) + 1, name="case")
    labels: list[str] = ["" if pd.isna(cell) else level_name(cell) for cell in cases[name].to_numpy(object)]
    return pd.Index(labels, name=name)


def _naming_column(data: Dataset, cases: pd.DataFrame) -> str | None:
    """The column that names the table's rows or, if the cases lack it, a first column of labels."""
    for name in (data.profile.row_names, data.profile.groups):
        if name is not None and name in cases:
            return name
    if cases.columns.empty or cases.columns[0] in data.profile.usable:
        return None
    return cases.columns[0] if guess_kind(cases.iloc[:, 0], first=True) == "label" else None


def _loaded_second_file(data: Dataset, role: SecondRole) -> LoadedTable | None:
    file = data.work.second_file(role)
    return load_second_file(data, role, file) if file is not None and file.digest in data.files else None


def draw_second_file(page: Page, role: SecondRole, label: str) -> None:
    data, file = page.data, page.data.work.second_file(role)
    second_file_uploader(data.work, role, label)
    show_refused(role)
    second = _loaded_second_file(data, role)
    if file is not None:
        row = st.container(horizontal=True, vertical_alignment="center")
        if second is not None:
            row.text(f"{quoted(file.name)}. {describe_reading(second)}")
        else:
            row.text(f"The server no longer has {quoted(file.name)}. Upload it again.")
        row.button(
            "Remove this file", f"remove.{role}", on_click=remove_second_file, args=(data.work, role), type="tertiary"
        )
    reading_options(role, data.work.id, file if second else None, second)
