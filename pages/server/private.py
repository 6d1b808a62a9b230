"""Every use of an interface that Streamlit or Starlette does not promise to keep.

Each fails with `PrivateInterfaceError` if what it needs has moved. `render/app.css` and `render/browser_tab.js` also
rely on the `data-test` attributes of Streamlit's page, which the browser tests would find moved.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import streamlit as st


class PrivateInterfaceError(RuntimeError):
    def __init__(self, what: str) -> None:
        super().__init__(f"Streamlit {st.__version__} has no {what}. Install the version that requirements.txt names.")


@dataclass(frozen=True)
class Session:
    """One connection of a browser tab. Both functions may be called from any thread."""

    id: str
    is_connected: Callable[[], bool]
    close: Callable[[], None]


def keep_uploads_in_memory() -> None:
    """The web server would pass any upload of over 1 MB through a temporary file. With no threshold, it never does."""
    parser = _reach(import_module("starlette.formparsers"), "MultiPartParser")
    _reach(parser, "spool_max_size")
    parser.spool_max_size = 0


def keep_downloads_until_fetched(seconds: float) -> None:
    """Streamlit drops a file that was built on a click once any two runs have ended, and in a class that is at once."""
    manager = import_module("streamlit.runtime.media_file_manager")
    metadata = _reach(manager, "MediaFileMetadata")
    create, mark = metadata.__init__, _reach(metadata, "mark_for_delete")

    def create_with_time(file: Any, *arguments: Any, **keywords: Any) -> None:
        create(file, *arguments, **keywords)
        file.kept_until = time.monotonic() + seconds

    def mark_in_time(file: Any) -> None:
        if time.monotonic() > file.kept_until:
            mark(file)

    metadata.__init__, metadata.mark_for_delete = create_with_time, mark_in_time


@cache
def plotly_address() -> str:
    """Streamlit's own copy of Plotly: unlike a component's files, the browser may keep it between visits."""
    scripts = list((Path(st.__file__).parent / "static" / "static" / "js").glob("PlotlyChart.*.js"))
    if len(scripts) != 1:
        raise PrivateInterfaceError("single copy of Plotly")
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/static/js/{scripts[0].name}".lstrip("/")


def current_session() -> Session:
    package = import_module("streamlit.runtime")
    runtime, context = _reach(package, "get_instance")(), _reach(package, "scriptrunner.get_script_run_ctx")()
    session_id, loop = _reach(context, "session_id"), _reach(_reach(runtime, "_get_async_objs")(), "eventloop")
    is_active, close_session = _reach(runtime, "is_active_session"), _reach(runtime, "close_session")
    # An idle Streamlit holds on to its last session, so that must be emptied as well as closed.
    clearers = [
        _reach(context, "session_state._state.clear"),
        _reach(context, "session_state._state._new_widget_state.widget_metadata.clear"),
    ]

    def close() -> None:
        if not is_active(session_id):
            close_session(session_id)
            for clear in clearers:
                clear()

    return Session(session_id, lambda: bool(is_active(session_id)), lambda: loop.call_soon_threadsafe(close))


def rerun_from_afar() -> Callable[[], None]:
    """A function with which any thread can have this session's page drawn again. It repeats no click."""
    package = import_module("streamlit.runtime")
    session_id = _reach(_reach(package, "scriptrunner.get_script_run_ctx")(), "session_id")

    def rerun() -> None:
        runtime = _reach(package, "get_instance")()
        if (active := _reach(runtime, "_session_mgr.get_active_session_info")(session_id)) is not None:
            loop = _reach(_reach(runtime, "_get_async_objs")(), "eventloop")
            loop.call_soon_threadsafe(active.session.request_rerun, _reach(active.session, "_client_state"))

    return rerun


def forget_upload(file_id: str) -> None:
    """Streamlit would keep an upload until its session ends, even once its box has gone."""
    context = _reach(import_module("streamlit.runtime"), "scriptrunner.get_script_run_ctx")()
    _reach(context, "uploaded_file_mgr.remove_file")(_reach(context, "session_id"), file_id)


def _reach(owner: object, path: str) -> Any:
    for name in path.split("."):
        if not hasattr(owner, name):
            raise PrivateInterfaceError(f"`{path}`")
        owner = getattr(owner, name)
    return owner
