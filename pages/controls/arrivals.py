"""Files on their way into the workspace. Each is read as a job, and one that cannot be read replaces nothing."""

from dataclasses import replace

import msgspec

from core.problems import InputError, counted, listed, quoted
from core.progress import Cancelled
from core.tables import ReadingOptions, opening_choices
from pages.server.visitor import Arrival, Message, Role, Visitor
from pages.workspace.course import read_course_file
from pages.workspace.dataset import Dataset, digest, source_key, title_of
from pages.workspace.history import History
from pages.workspace.project import MAX_FILES_BYTES, file_digest, is_project, open_project
from pages.workspace.revision import likely_original, read_again, taking_over, what_no_longer_fits, work_replaced_by
from pages.workspace.state import Choices, File, SecondRole, TableWork, Workspace, merged

from .computing import load_dataset, load_second_file, remember
from .session import change_table, current_visitor, give_up, refuse

update = msgspec.structs.replace
_AUTOMATIC = ReadingOptions()


def receive(
    role: Role,
    name: str,
    content: bytes,
    table_id: str | None = None,
    *,
    reading: ReadingOptions = _AUTOMATIC,
    course: str | None = None,
) -> str:
    """Take in an upload, or pasted cells. Returns its digest. `table_id` is the table that new cases are for."""
    visitor = current_visitor()
    file = File(name, file_digest(content), reading)
    visitor.files = {**visitor.files, file.digest: content}
    arrival, before = Arrival(file, table_id, course=course), visitor.arrivals.get(role)
    if before is None or before.problem is not None:
        visitor.arrivals[role] = arrival
    else:
        visitor.queued.append((role, arrival))
    visitor.drop_unused_files()
    return file.digest


def receive_from_course(name: str, reading: ReadingOptions) -> None:
    try:
        receive("table", name, read_course_file(name), reading=reading, course=name)
    except InputError as error:
        refuse(error)


def reread(role: Role, file: File, table_id: str | None, reading: ReadingOptions) -> None:
    arrivals = current_visitor().arrivals
    refused = arrivals.get(role)
    course = refused.course if refused and refused.file.digest == file.digest else None
    arrivals[role] = Arrival(update(file, reading=reading), table_id, again=True, course=course)


def take_over(new: TableWork, old: TableWork) -> None:
    heir = taking_over(new, old)
    assert heir.file is not None
    current_visitor().arrivals["table"] = Arrival(heir.file, new.id, taking_over=old)


def dismiss(role: Role) -> None:
    visitor = current_visitor()
    visitor.arrivals.pop(role, None)
    if following := next((entry for entry in visitor.queued if entry[0] == role), None):
        visitor.queued.remove(following)
        visitor.arrivals[role] = following[1]
    visitor.drop_unused_files()


def settle_arrivals() -> None:
    visitor = current_visitor()
    while unread := [(role, arrival) for role, arrival in visitor.arrivals.items() if arrival.problem is None]:
        role, arrival = unread[0]
        try:
            if role == "table":
                _accept_table(visitor, arrival)
            else:
                _accept_second_file(visitor, role, arrival)
        except InputError as error:
            visitor.arrivals[role] = replace(arrival, problem=error.with_traceback(None))
            continue
        except Cancelled as stopped:
            give_up(stopped, f"{quoted(arrival.file.name)} was not read.")
        dismiss(role)


def _accept_table(visitor: Visitor, arrival: Arrival) -> None:
    workspace, file = visitor.workspace, arrival.file
    if is_project(file.name, visitor.files[file.digest]):
        _accept_project(visitor, file, arrival.course)
        return
    _make_room(visitor, workspace.digests | {file.digest})
    same_file = [table for table in workspace.uploads if table.file and table.file.digest == file.digest]
    if same_file and arrival.table_id is None and not arrival.again:
        # It is here already, or was lost with the server: either way it keeps its work.
        known = [table.id for table in same_file]
        visitor.change(
            "Choosing a table", workspace.using(workspace.current if workspace.current in known else known[0])
        )
        return

    # Each sheet, and each of several tables in one, has work of its own.
    old = next((table for table in same_file if table.file and _part(table.file) == _part(file)), None)
    if old is not None and old.id != arrival.table_id:
        visitor.change("Choosing a table", workspace.using(old.id))
    elif old is None:
        _add_table(visitor, file, arrival.course)
    elif arrival.taking_over is not None:
        _take_over(visitor, old, arrival.taking_over)
    else:
        _read_again(visitor, old, file)


def _add_table(visitor: Visitor, file: File, course: str | None) -> None:
    data = load_dataset(TableWork(digest(file.digest, _part(file))[:12], file, course=course))
    how, workspace = data.loaded.reading, visitor.workspace
    if len(how.sheets) > 1:
        file = update(file, reading=file.reading.changed(sheet=how.sheet))
    others = [table for table in workspace.uploads if table.file and table.file.digest != file.digest]
    original = likely_original(file.name, data.raw.columns, others)
    table = update(
        data.work,
        file=file,
        opening=_opening(data),
        revises=original.id if original else None,
        codes_read=dict(data.loaded.notation.column_codes),
    )
    visitor.jobs.change_key(f"read.{table.id}", source_key(table))
    visitor.change(f"Adding {quoted(title_of(table))}", workspace.with_table(table).using(table.id).looking(tabs={}))


def _read_again(visitor: Visitor, old: TableWork, file: File) -> None:
    table = read_again(old, file)
    data = load_dataset(update(table, steps=()))
    opening, usable = _opening(data), set(data.raw.columns)
    # A page keeps the columns that it opened with, unless they have gone or it was never touched.
    for page, chosen in old.opening.items():
        aim = chosen.get("response") or chosen.get("target") or next(iter(chosen.get("columns", [])), None)
        if page in old.choices and aim in usable:
            opening[page] = chosen
    table = update(table, opening=opening, codes_read=dict(data.loaded.notation.column_codes))
    visitor.change("Reading options", visitor.workspace.with_table(table))


def _take_over(visitor: Visitor, new: TableWork, old: TableWork) -> None:
    data = load_dataset(taking_over(new, old))
    visitor.change("Taking over the work", visitor.workspace.with_table(data.work))
    lost = what_no_longer_fits(data, old)
    if not lost and not data.prepared.problems:
        lost = ["Everything fits."]
    visitor.message = Message(" ".join([f"Took over the steps and models of {quoted(title_of(old))}.", *lost]))


def _accept_project(visitor: Visitor, file: File, course: str | None) -> None:
    content = visitor.files[file.digest]
    saved, files = remember("project", file.digest, lambda: open_project(content), shared=False, page="table")
    visitor.jobs.by_slot.pop("project")
    # The project's tables join the visitor's others, and replace only those of the same file or example.
    workspace = visitor.workspace
    replaced = work_replaced_by(saved, workspace)
    for table in saved.tables:
        workspace = workspace.with_table(update(table, course=course if table.id == saved.current else None))
    view = update(saved.view, preferences=workspace.view.preferences)
    visitor.files = {**visitor.files, **files}
    _make_room(visitor, workspace.digests)
    visitor.change("Opening the project", Workspace(workspace.tables, saved.current, view))
    visitor.saved = visitor.workspace
    tables = f", with {counted(len(saved.uploads), 'table')}" if saved.uploads else ""
    said = f"Opened the project {quoted(file.name)}{tables}."
    if replaced:
        said += f" It replaced other work on {listed(replaced)}, which Undo brings back."
    visitor.message = Message(said)


def _accept_second_file(visitor: Visitor, role: SecondRole, arrival: Arrival) -> None:
    table, file = visitor.workspace.table(arrival.table_id), arrival.file
    if table is None:
        return
    _make_room(visitor, visitor.workspace.digests | {file.digest})
    known = table.second_file(role)
    if known is not None and known.digest == file.digest and not arrival.again:
        file = known
    load_second_file(load_dataset(table), role, file)
    label = "The test file" if role == "test" else "The file of new cases"
    change_table(label, table, lambda work: work.with_second_file(role, file))


def _make_room(visitor: Visitor, wanted: set[str]) -> None:
    """A project must be able to hold them all. Files that only Undo needs give way first."""

    def size(digests: set[str]) -> int:
        return sum(len(content) for key, content in visitor.files.items() if key in digests)

    if size(wanted) > MAX_FILES_BYTES:
        raise InputError(f"Your files would come to over {MAX_FILES_BYTES // 2**20} MB. Remove a table first.")
    if size(wanted | visitor.history.digests) > 2 * MAX_FILES_BYTES:
        visitor.history = History(visitor.workspace)


def _opening(data: Dataset) -> dict[str, Choices]:
    frame = data.as_read.prepared.frame
    return dict(remember("opening", data.key, lambda: merged({}, opening_choices(frame)), shared=False, page="table"))


def _part(file: File) -> tuple[str | None, int]:
    return file.reading.sheet, file.reading.table_number or 1
