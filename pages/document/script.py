"""The Python that reproduces a page. Users' text enters it only through `repr`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any

import msgspec

from core.tables.steps import ModelColumns, Step, changes_from_steps
from pages.workspace.dataset import Dataset
from pages.workspace.project import Files
from pages.workspace.state import File, TableWork

from .analysis import Analysis, Call, Result, SecondTable

_WHOLE_TABLES = [
    'pd.set_option("display.max_rows", None, "display.max_columns", None)',
    'pd.set_option("display.max_colwidth", None, "display.expand_frame_repr", False)',
    'pd.set_option("display.float_format", "{:.10g}".format)',
]
_LINE = 76  # letters

_PRINTING = "from chalkstat.printing import print_sections"


@dataclass(frozen=True)
class Further:
    """Ticked tabs that no lines of `core` print. The script has the report's own code make them."""

    page: str
    tabs: Sequence[str]
    work: TableWork


def reproducing_script(
    analysis: Analysis[Result],
    printed: Sequence[str],
    uses: Sequence[Callable[..., Any]],
    further: Sequence[Further] = (),
) -> str:
    """`printed` and `uses` are those of the page's outline."""
    function = analysis.call.function
    package = ".".join(function.__module__.split(".")[:2])
    imports, loading = _loading(analysis.data)
    arguments = changed_arguments(analysis.call)
    for name, value in arguments.items():
        if isinstance(value, SecondTable):
            more_imports, lines, arguments[name] = _second_table(analysis.data, value)
            imports, loading = [*imports, *more_imports], [*loading, *lines]
    imports.append(f"from chalkstat.{package} import {function.__name__}")
    for used in uses:
        if re.search(rf"\b{used.__name__}\b", "\n".join(printed)):
            imports.append(f"from chalkstat.{used.__module__} import {used.__name__}")
    calls = [_printing(sections, analysis.data.files) for sections in further if sections.tabs]
    if calls:
        imports.append(_PRINTING)
        calls = ["", "# The report's other sections, worked out afresh from the choices that were made.", *calls]
    return "\n".join(
        [
            "import pandas as pd",
            *_merged(imports),
            "",
            *loading,
            f"result = {_call(function.__name__, 'frame', arguments)}",
            "",
            *_WHOLE_TABLES,
            *map(_statement, printed),
            *calls,
            "",
        ]
    )


def script_without_a_model(sections: Further, files: Files) -> str:
    return f"{_PRINTING}\n\n{_printing(sections, files)}\n"


def changed_arguments(call: Call[Any]) -> dict[str, Any]:
    """Those that differ from the function's defaults. An empty list is the same as none."""
    parameters = signature(call.function).parameters

    def is_default(value: object, default: object) -> bool:
        if isinstance(value, list | tuple | dict):
            return not value and default in (None, ())
        return isinstance(value, str | int | float | None) and value == default

    return {name: value for name, value in call.arguments.items() if not is_default(value, parameters[name].default)}


def _printing(sections: Further, files: Files) -> str:
    """Of the work, it names only what this page needs."""

    def by_name(file: File | None) -> File | None:
        return msgspec.structs.replace(file, digest=file.name) if file and file.digest in files else None

    page, work = sections.page, sections.work
    needed = TableWork(
        id="table",
        file=by_name(work.file),
        example=work.example,
        steps=work.steps,
        opening={name: chosen for name, chosen in work.opening.items() if name == page},
        choices={name: chosen for name, chosen in work.choices.items() if name == page},
        cases=msgspec.structs.replace(work.cases, file=by_name(work.cases.file)),
        test_file=by_name(work.second_file("test")) if page == "classification" else msgspec.UNSET,
    )
    fields = msgspec.json.decode(msgspec.json.encode(needed))
    lines = "".join(f"        {name!r}: {value!r},\n" for name, value in fields.items())
    arguments = {"sections": list(sections.tabs), "work": _Code(f"{{\n{lines}    }}")}
    return _call("print_sections", repr(page), arguments)


def _merged(imports: Sequence[str]) -> list[str]:
    """One line for each module."""
    by_start: dict[str, set[str]] = {}
    for line in imports:
        start, _, names = line.partition(" import ")
        by_start.setdefault(start, set()).update(names.split(", "))
    return [f"{start} import {', '.join(sorted(names))}" for start, names in sorted(by_start.items())]


def _statement(line: str) -> str:
    if line.startswith("# "):
        heading = "\n" + line.removeprefix("# ")
        return f"print({heading!r})"
    return line if re.match(r"\w+(, \w+)* = ", line) else f"print({line})"


def _loading(data: Dataset) -> tuple[list[str], list[str]]:
    """The imports, and the lines that make `frame`."""
    file, working = data.work.file, data.prepared.applied
    if file is None:
        imports = ["from chalkstat.core.examples import load_example"]
        lines, source = [f"frame = load_example({data.work.example!r})"], "frame"
    else:
        imports = ["from chalkstat.core.tables import read_table"]
        lines, source = [f"table = {_call('read_table', repr(file.name), file.reading.arguments())}"], "table.frame"
    arguments = changes_from_steps(working)
    module = "model_columns" if _fits_models(working) else "tables"
    imports.append(f"from chalkstat.core.{module} import prepare_table")
    if arguments is None:
        arguments = {"steps": list(working)}
        imports.append(_import_of_steps(working))
    if file is not None and working:
        arguments = {**arguments, "notation": _Code("table.notation")}
    return imports, [*lines, f"frame = {_call('prepare_table', source, arguments)}"]


def _second_table(data: Dataset, second: SecondTable) -> tuple[list[str], list[str], "_Code"]:
    """The imports and lines that read it, and the expression for it after the first table's steps."""
    reading, working = second.file.reading.for_second_file(data.loaded), data.prepared.applied
    imports = ["from chalkstat.core.tables import read_table"]
    lines = [f"second = {_call('read_table', repr(second.file.name), reading.arguments())}"]
    if not working:
        return imports, lines, _Code("second.frame")
    module = "model_columns" if _fits_models(working) else "tables.steps"
    imports += [f"from chalkstat.core.{module} import apply_steps", _import_of_steps(working)]
    first, arguments = f"load_example({data.work.example!r})", dict[str, Any](steps=list(working))
    if data.work.file is not None:
        first, arguments["notation"] = "table.frame", _Code("table.notation")
    lines.append(f"prepared = {_call('apply_steps', first, arguments)}")
    lines.append("prepared = replace(prepared, notation=second.notation)")
    replayed = _Code(f"prepared.replay(second.frame, {list(second.columns)!r})")
    return ["from dataclasses import replace", *imports], lines, replayed


def _fits_models(steps: Sequence[Step]) -> bool:
    return any(isinstance(step, ModelColumns) for step in steps)


def _import_of_steps(steps: tuple[Step, ...]) -> str:
    return f"from chalkstat.core.tables.steps import {', '.join(sorted(set(_type_names(steps))))}"


class _Code(str):
    """Our own text, which is written as it is."""

    def __repr__(self) -> str:
        return str(self)


def _type_names(value: object) -> Iterator[str]:
    if isinstance(value, msgspec.Struct):
        yield type(value).__name__
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple):
        for item in value:
            yield from _type_names(item)


def _call(function: str, first: str, arguments: Mapping[str, Any]) -> str:
    parts = [first, *(f"{name}={value!r}" for name, value in arguments.items())]
    if len(line := f"{function}({', '.join(parts)})") <= _LINE:
        return line
    return f"{function}(\n" + "".join(f"    {part},\n" for part in parts) + ")"
