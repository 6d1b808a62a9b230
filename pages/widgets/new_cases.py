"""Applying a model to cases that are typed in, or come from a second file."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from core.problems import InputError, counted
from core.tables.columns import Columns, is_numeric
from core.tables.export import side_by_side, to_csv

from .analysis import Analysis, Result
from .blocks import Table
from .caching import digest, remember
from .display import download, show, show_error, show_notices
from .editors import grid
from .reading_options import describe_reading, reading_options
from .uploads import upload_named

_MAX_TYPED_COLUMNS = 60
Apply = Callable[[pd.DataFrame], pd.DataFrame]  # cases -> results, with a `note` for each row


def apply_to_new_cases(
    analysis: Analysis[Result], inputs: Columns, apply: Apply, title: str, options: object = None
) -> None:
    """`options` is whatever else the results depend on."""
    ways = {"typed": "Type cases"} if len(inputs.names) <= _MAX_TYPED_COLUMNS else {}
    way = analysis.choices.switch("cases", "New cases", ways | {"file": "Upload a second file"})
    cases, key = _typed_cases(analysis, inputs) if way == "typed" else _second_file(analysis, inputs)
    if cases is None or cases.empty:
        return
    try:
        key = digest(analysis.data.key, analysis.call.key, key, options)
        results = remember("new_cases", key, lambda: apply(cases), shared=False, page=analysis.page)
    except InputError as error:
        show_error(error)
        return
    if noted := int((results["note"] != "").sum()):
        show_notices([f"{counted(noted, 'case has', 'cases have')} a note: see the last column."])
    shown = results.set_axis(pd.RangeIndex(1, len(results) + 1, name="case"))
    headings = {"predicted": "Predicted", "note": "Note"}
    statistics = "fit" in results
    show(
        [
            Table(
                title,
                shown if statistics else shown.rename(columns=headings),
                statistics=statistics,
                decimals=3,
                downloads=False,
            )
        ]
    )
    download("Download the cases with these results", lambda: to_csv(side_by_side(cases, results)), f"{title}.csv")


def _typed_cases(analysis: Analysis[Result], inputs: Columns) -> tuple[pd.DataFrame, object]:
    key = "cases." + digest(analysis.choices.scope, inputs.variables)
    slot = f"typed.{analysis.choices.scope}"
    saved = st.session_state.get(slot)
    if saved is None or saved["key"] != key:
        typical = inputs.typical
        start = pd.DataFrame(
            {
                v.name: pd.Categorical([typical[v.name]], v.levels) if v.levels else [typical[v.name]]
                for v in inputs.variables
            }
        )
        saved = st.session_state[slot] = {"key": key, "start": start, "latest": start}
    elif key not in st.session_state:
        # The grid forgets its edits when its tab closes.
        saved["start"] = saved["latest"]
    edited = st.data_editor(**grid(saved["start"]), key=key, num_rows="dynamic", hide_index=True)
    st.caption("The first case starts at the means and commonest levels. Click the empty row to add another.")
    saved["latest"] = edited.set_axis(inputs.names, axis=1).reset_index(drop=True)
    return saved["latest"], saved["latest"].to_numpy().tolist()


def _second_file(analysis: Analysis[Result], inputs: Columns) -> tuple[pd.DataFrame | None, object]:
    data = analysis.data
    upload = upload_named(f"second.{analysis.choices.scope}")
    # Read it as the training table was: the same columns are text, and the same codes are gaps.
    like_training = {
        "text_columns": [name for name in data.profile.categorical if not is_numeric(data.raw[name])],
        "strays_as_missing": data.profile.numeric,
        "missing_codes": data.file.options.get("missing_codes", []) if data.file else [],
    }
    upload.uploader(
        f"A file with the model's {counted(len(inputs.names), 'column')}, under the same names", like_training
    )
    upload.show_problem()
    if upload.table is not None:
        st.text(describe_reading(upload.table))
        show_notices(upload.table.notices)
    reading_options(upload)
    return (
        (upload.table.frame, (upload.file.digest, upload.file.options))
        if upload.table and upload.file
        else (None, None)
    )
