"""A lecturer's folder of tables and projects, offered to every visitor. It is only ever read."""

import os
from functools import lru_cache
from pathlib import Path

from core.problems import InputError, quoted

from .project import MAX_FILES_BYTES, SUFFIX, file_digest, is_project, open_project

FOLDER_VARIABLE = "CHALKSTAT_COURSE"
_SUFFIXES = {SUFFIX, ".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods", ".sav", ".zsav", ".dta"}


def course_files() -> dict[str, Path]:
    """By name. A link picks from this list, and is never made into a path."""
    folder = Path(os.environ.get(FOLDER_VARIABLE) or os.devnull).resolve()
    if not folder.is_dir():
        return {}
    return {
        path.name: path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in _SUFFIXES
        and not path.name.startswith((".", "~$"))  # hidden files, and Excel's locks
        and path.is_file()
        and path.resolve().parent == folder
    }


def read_course_file(name: str) -> bytes:
    try:
        path = course_files()[name]
        found = path.stat()
        if found.st_size > MAX_FILES_BYTES:
            raise InputError(f"The course's {quoted(name)} is over the limit of {MAX_FILES_BYTES // 2**20} MB.")
        return _content(path, found.st_mtime_ns, found.st_size)
    except (KeyError, OSError):
        raise InputError(f"The course has no file {quoted(name)} that can be read. Check the link.") from None


def course_contents(name: str) -> dict[str, bytes]:
    """The table files that it holds, by digest."""
    content = read_course_file(name)
    return open_project(content)[1] if is_project(name, content) else {file_digest(content): content}


@lru_cache(maxsize=4)
def _content(path: Path, *_version: int) -> bytes:
    """A whole class shares one copy."""
    return path.read_bytes()
