"""Results kept between reruns, and the table that they start from. Keys are digests of the workspace."""

from collections.abc import Callable
from typing import TypeVar

from core.tables import LoadedTable
from pages.render.progress import await_result
from pages.workspace.dataset import Dataset, after_steps, digest, read_file, read_source, source_key
from pages.workspace.state import File, SecondRole, TableWork

from .session import current_visitor

Value = TypeVar("Value")


def remember(slot: str, key: str, compute: Callable[[], Value], *, shared: bool, page: str, remark: str = "") -> Value:
    """`compute` runs away from the session, so it must not call Streamlit. Raises `Cancelled` if it is stopped."""
    job = current_visitor().jobs.find_or_start(slot, key, page, compute, shared=shared)
    return await_result(job, remark)


def load_dataset(work: TableWork) -> Dataset:
    files, key = current_visitor().files, source_key(work)
    as_read = remember(
        f"read.{work.id}",
        key,
        lambda: read_source(work, files),
        shared=work.file is None,
        page="table",
        remark="Reading the file.",
    )
    if not work.steps:
        return Dataset(work=work, as_read=as_read, stage=as_read, files=files)
    stage = remember(
        f"steps.{work.id}",
        digest(key, work.steps),
        lambda: after_steps(as_read.loaded, work.steps),
        shared=False,
        page="table",
    )
    return Dataset(work=work, as_read=as_read, stage=stage, files=files)


def load_second_file(data: Dataset, role: SecondRole, file: File) -> LoadedTable:
    """It follows the first table's current codes and decimal mark."""
    return remember(
        f"second file.{role}",
        digest(file.digest, file.reading, source_key(data.work)),
        lambda: read_file(data.files[file.digest], file.reading.for_second_file(data.loaded)),
        shared=False,
        page="table",
        remark="Reading the file.",
    )
