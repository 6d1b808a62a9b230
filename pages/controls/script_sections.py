"""What a script runs to print the sections that have no lines of `core` in it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from pages.document.blocks import Heading
from pages.document.plain_text import plain_text
from pages.workspace.dataset import open_dataset
from pages.workspace.state import TableWork, Workspace

from .report_parts import PAGES, Source, build_part


def sections_as_text(page: str, ticked: Sequence[str], plain_work: Mapping[str, Any]) -> str:
    work = msgspec.convert(plain_work, TableWork)
    data = open_dataset(work, {file.digest: Path(file.name).read_bytes() for file in work.files})
    source = Source(page, data, Workspace(tables=(work,), current=work.id), jobs=[])
    sections = build_part(source, page, ticked).sections
    return plain_text(block for one in sections for block in [Heading(f"\n{PAGES[page]}: {one.title}"), *one.blocks])
