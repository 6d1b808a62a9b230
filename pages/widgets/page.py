"""The frame of a page: its data picker, title bar, errors and link."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.examples import EXAMPLES
from core.problems import InputError

from .choices import Choices
from .dataset import UPLOAD, Dataset, load_dataset, main_upload, stored_changes
from .display import show_error, show_notices
from .escaping import markdown
from .links import open_link, write_link
from .preferences import chosen_look, picture_format_picker, presenting_switch

_EACH_PAGE = "teaching"
_STYLES = {name: Path(__file__).with_name(f"{name}.css").read_text("utf-8") for name in ("blocks", "app", "presenting")}
BLOCK_STYLES = _STYLES["blocks"]


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    example: str  # the page's own teaching example
    data: Dataset
    choices: Choices
    actions: DeltaGenerator  # room for buttons in the title bar

    def tabs(self, sections: Mapping[str, Callable[[], None]], default: str | None = None) -> None:
        """Only the open tab is computed, and a click inside it reruns nothing else, unless it changed the data."""

        @st.fragment
        def open_tab() -> None:
            if stored_changes().get(self.data.scope, {}) != self.data.changes or "refusal" in st.session_state:
                st.rerun()
            write_link(self.data, self.choices)
            try:
                self.choices.tabs(sections, default)
            except InputError as error:
                show_error(error)

        open_tab()


@contextmanager
def open_page(name: str, title: str, example: str | None = None) -> Iterator[Page]:
    """Without an `example` of its own, a page shows the one that was last in view."""
    own = st.session_state["last_example"] = example or st.session_state.get("last_example", "evaluations")
    open_link(name, own)
    st.html(f"<style>{_STYLES['blocks']}{_STYLES['app']}{_STYLES['presenting'] * chosen_look().presenting}</style>")
    with st.sidebar:
        data = _pick_data(own)
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.title(title, anchor=False, width="stretch")
    page = Page(
        name, title, own, data, Choices(f"{name}.{data.scope}"), bar.container(horizontal=True, width="content")
    )
    with bar:
        presenting_switch()
    write_link(data, page.choices)
    # The container is always there, so that what follows keeps its place, and charts are not remounted.
    with st.container(key="messages"):
        if refusal := st.session_state.pop("refusal", None) or st.session_state.get("refusal_in_view"):
            # Long work reruns the page, and the message must last until that ends.
            st.session_state["refusal_in_view"] = refusal
            show_error(refusal)
        show_notices([" ".join(said)] if (said := data.describe_changes()) else [])
    try:
        yield page
    except InputError as error:
        show_error(error)
    st.session_state.pop("refusal_in_view", None)
    with st.sidebar:
        picture_format_picker()


def use_teaching_examples() -> None:
    st.session_state["source"] = _EACH_PAGE


def link_to(name: str, label: str, place: DeltaGenerator) -> None:
    place.page_link(st.session_state["pages"][name], label=label, width="stretch")


def _pick_data(own_example: str) -> Dataset:
    file = main_upload().file
    titles = {UPLOAD: file.name} if file else {}
    titles |= {_EACH_PAGE: "Each page's teaching example"} | {name: example.title for name, example in EXAMPLES.items()}
    source = st.session_state["picker"] = st.session_state.get("source", _EACH_PAGE)
    st.selectbox(
        "Data",
        list(titles),
        format_func=titles.__getitem__,
        key="picker",
        on_change=lambda: st.session_state.update(source=st.session_state["picker"]),
    )
    data = load_dataset(own_example if source == _EACH_PAGE else source)
    st.caption(
        markdown(
            f"{len(data.frame):,} rows, {data.frame.shape[1]:,} columns." if data.file else EXAMPLES[data.scope].about
        )
    )
    return data
