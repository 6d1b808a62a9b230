"""This session's visitor: finding them by their tab's secret, and changing their workspace."""

import secrets
import time
from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from core.problems import InputError
from core.progress import Cancelled
from pages.document.escaping import markdown
from pages.render.browser_tab import Hello, Move, Undos, mount_browser_tab
from pages.render.styles import STYLES
from pages.server.keeping import the_keeper
from pages.server.private import current_session
from pages.server.visitor import Message, Visitor
from pages.workspace.history import MAX_UNDOS, History
from pages.workspace.link import follow_link, link_to
from pages.workspace.project import backup, from_backup
from pages.workspace.state import TEACHING_EXAMPLES, TableWork, Workspace

# All that the session itself holds, beside its widgets' values.
_VISITOR, _LINK, _FETCHED, _MOVE, _PAGE, _UNDOS = "visitor", "link", "fetched", "move", "page", "undos"


def current_visitor() -> Visitor:
    visitor: Visitor = st.session_state[_VISITOR]
    return visitor


def change(label: str, update: Callable[[Workspace], Workspace]) -> None:
    """`update` is given the latest workspace, as more than one click can reach a single rerun."""
    visitor = current_visitor()
    visitor.change(label, update(visitor.workspace))


def change_table(label: str, table: TableWork, update: Callable[[TableWork], TableWork]) -> None:
    change(label, lambda workspace: workspace.with_table(update(workspace.table(table.id) or table)))


def undo(count: int) -> None:
    """A negative count redoes."""
    visitor, back, label = current_visitor(), count > 0, None
    for _ in range(min(abs(count), MAX_UNDOS)):
        history = visitor.history
        if changes := history.past if back else history.future:
            label = changes[-1].label
            visitor.move_to(history.undone() if back else history.redone())
    if label is not None:
        st.toast(markdown(f"{'Undone' if back else 'Redone'}: {label}"), duration=2)


def refuse(reason: InputError | str) -> None:
    current_visitor().message = Message(str(reason), refusal=True)


def give_up(stopped: Cancelled, outcome: str) -> None:
    """Forget work that was stopped, and say why if the server stopped it."""
    current_visitor().jobs.drop_unfinished()
    if str(stopped):
        refuse(f"{outcome} {stopped}")


def arrive(page: str) -> bool:
    """Whether the visitor is known yet. Nothing may be drawn before, as it would not be their own work."""
    if _VISITOR not in st.session_state and st.context.url is None:
        # A program that speaks Streamlit's protocol has no tab to ask.
        link = urlencode({name: st.query_params.get_all(name) for name in st.query_params}, doseq=True)
        st.session_state.update({_VISITOR: Visitor(), _LINK: link})
    if _VISITOR not in st.session_state:
        mount_browser_tab({"question": secrets.token_hex(8), "styles": STYLES}, _greet, _move, _undo_by_keys)
        return False
    if st.session_state.get(_PAGE, page) != page:
        change("", lambda workspace: workspace)  # a message belongs to the page that it was given on
    st.session_state[_PAGE] = page
    visitor = current_visitor()
    if visitor.workspace.view.last_example != (example := TEACHING_EXAMPLES.get(page)) and example:
        visitor.history = visitor.history.changed("", visitor.workspace.looking(last_example=example))
    return True


def unfollowed_link() -> str:
    """The link that the visitor came by, until `follow_own_link`."""
    return str(st.session_state.get(_LINK, ""))


def claim_linked_file() -> bool:
    """True once a session, so that a file that is slow or refused is not fetched again on each rerun."""
    first = _FETCHED not in st.session_state
    st.session_state[_FETCHED] = True
    return first


def follow_own_link(page: str) -> None:
    """What opening its table had to say is still to be seen."""
    visitor = current_visitor()
    if link := st.session_state.pop(_LINK, ""):
        visitor.history = visitor.history.changed("Opening the link", follow_link(visitor.workspace, page, link))


def tell_browser(page: str) -> None:
    visitor = current_visitor()
    workspace = visitor.workspace
    data = {
        "secret": visitor.secret,
        "backup": backup(workspace),
        "unsaved": visitor.has_unsaved_work,
        "link": link_to(workspace, page),
        "place": {"page": page, "tab": workspace.view.tabs.get(page), "step": workspace.view.lessons.get(page)},
        "move": st.session_state.get(_MOVE),
    }
    mount_browser_tab(data, _greet, _move, _undo_by_keys)


def _greet(hello: Hello) -> None:
    if _VISITOR in st.session_state:
        return
    visitor = the_keeper().claim(hello.secret) or _from_backup(hello.backup)
    the_keeper().admit(visitor, current_session(), time.monotonic())
    st.session_state.update({_VISITOR: visitor, _LINK: hello.link})


def _from_backup(text: str | None) -> Visitor:
    """The server does not know this tab, or no longer does. It has all but the files."""
    try:
        return Visitor(history=History(from_backup(text))) if text else Visitor()
    except InputError:
        return Visitor(message=Message("The work of this tab could not be restored. Open a saved project.", True))


def _undo_by_keys(undos: Undos) -> None:
    before, st.session_state[_UNDOS] = st.session_state.get(_UNDOS, 0), undos.total
    if _VISITOR in st.session_state:
        undo(undos.total - before)


def _move(move: Move) -> None:
    st.session_state[_MOVE] = move.move
    if _VISITOR in st.session_state:
        change("", lambda workspace: workspace.at_tab(move.page, move.tab).at_step(move.page, move.step))
