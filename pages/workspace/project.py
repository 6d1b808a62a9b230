"""The project file: a zip of the original files, and the workspace as versioned JSON."""

import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from typing import Annotated

import msgspec

from core.problems import InputError
from core.progress import reserve

from .state import Workspace

FORMAT_VERSION = 1
SUFFIX = ".chalkstat"
MAX_FILES_BYTES = 400 * 2**20
MAX_MANIFEST_BYTES = 20 * 2**20

_MANIFEST = "chalkstat.json"
# The zip module has an error for each way in which an archive can be broken.
_DAMAGE = (zipfile.BadZipFile, zlib.error, LookupError, EOFError, OSError, ValueError, RuntimeError, OverflowError)

Files = Mapping[str, bytes]  # by digest


class _Version(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Manifest(_Version):
    files: dict[str, str]  # a file's digest -> its path in the zip
    workspace: Workspace


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def is_project(name: str, content: bytes) -> bool:
    """By its name, or by the first entry of its zip."""
    return name.lower().endswith(SUFFIX) or (content.startswith(b"PK") and content.startswith(_MANIFEST.encode(), 30))


def save_project(workspace: Workspace, files: Files) -> bytes:
    """A file that the server has lost is left out, and is asked for when the project is opened."""
    paths = {
        file.digest: f"files/{file.digest[:12]}/{_plain_name(file.name)}"
        for table in workspace.tables
        for file in table.files
        if file.digest in files
    }
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, msgspec.json.format(_encoded(workspace, paths)))
        for digest, path in paths.items():
            archive.writestr(path, files[digest])
    return stream.getvalue()


def open_project(content: bytes) -> tuple[Workspace, dict[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            manifest = _decoded(_read(archive, _MANIFEST, MAX_MANIFEST_BYTES))
            size = sum(archive.getinfo(path).file_size for path in manifest.files.values())
            _check_size(size, MAX_FILES_BYTES)
            reserve(size)
            files = {digest: _read(archive, path, MAX_FILES_BYTES) for digest, path in manifest.files.items()}
    except InputError:
        raise
    except _DAMAGE:
        raise _damaged("its zip is broken or incomplete") from None
    if any(file_digest(data) != digest for digest, data in files.items()):
        raise _damaged("a file in it has been changed")
    return manifest.workspace, files


def backup(workspace: Workspace) -> str:
    """The project without its files, for the browser tab to keep."""
    return _encoded(workspace, {}).decode()


def from_backup(text: str) -> Workspace:
    return _decoded(text.encode(errors="replace")).workspace


def _encoded(workspace: Workspace, paths: dict[str, str]) -> bytes:
    return msgspec.json.encode(_Manifest(version=FORMAT_VERSION, files=paths, workspace=workspace))


def _decoded(text: bytes) -> _Manifest:
    try:
        if (version := msgspec.json.decode(text, type=_Version).version) <= FORMAT_VERSION:
            return msgspec.json.decode(text, type=_Manifest)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise _damaged(f"its list of work cannot be understood ({error})") from None
    raise InputError(
        f"This project was saved by a newer Chalkstat, in format {version}; this one reads up to format "
        f"{FORMAT_VERSION}. Upgrade Chalkstat to open it."
    )


def _read(archive: zipfile.ZipFile, path: str, limit: int) -> bytes:
    entry = archive.getinfo(path)
    _check_size(entry.file_size, limit)
    # Only these are unpacked a piece at a time, so that an entry cannot outgrow the size that it states.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _damaged("it was packed again by another program")
    with archive.open(entry) as part:
        return part.read(entry.file_size)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"This project unpacks to over the limit of {limit // 2**20} MB. Save it with fewer tables.")


def _damaged(cause: str) -> InputError:
    return InputError(f"This project is damaged: {cause}. Save it again, or use an earlier copy.")


def _plain_name(name: str) -> str:
    """A name that is safe to unpack on any system."""
    return re.sub(r"[^\w. ()-]", "_", name)[-100:].strip(". ") or "table"
