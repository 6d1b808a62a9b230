"""The Python that reproduces a page. Users' text enters it only through `repr`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from inspect import signature
from typing import Any

import msgspec

from core.tables.steps import ModelColumns, changes_from_steps
from pages.workspace.dataset import Dataset

from .analysis import Analysis, Call, Result

_WHOLE_TABLES = [
    'pd.set_option("display.max_rows", None, "display.max_columns", None)',
    'pd.set_option("display.max_colwidth", None, "display.expand_frame_repr", False)',
]


def reproducing_script(analysis: Analysis[Result], printed: Sequence[str], uses: Sequence[Callable[..., Any]]) -> str:
    """`printed` and `uses` are those of the page's outline."""
    function = analysis.call.function
    package = ".".join(function.__module__.split(".")[:2])
    imports, loading = _loading(analysis.data)
    imports.append(f"from chalkstat.{package} import {function.__name__}")
    imports += [
        f"from chalkstat.{used.__module__} import {used.__name__}"
        for used in uses
        if any(re.search(rf"\b{used.__name__}\b", line) for line in printed)
    ]
    return "\n".join(
        [
            "import pandas as pd",
            *sorted(set(imports)),
            "",
            *loading,
            f"result = {_call(function.__name__, 'frame', changed_arguments(analysis.call))}",
            "",
            *_WHOLE_TABLES,
            *map(_statement, printed),
            "",
        ]
    )


def changed_arguments(call: Call[Any]) -> dict[str, Any]:
    """Those that differ from the function's defaults. An empty list is the same as none."""
    parameters = signature(call.function).parameters

    def is_default(value: object, default: object) -> bool:
        if isinstance(value, list | tuple | dict):
            return not value and default in (None, ())
        return isinstance(value, str | int | float | None) and value == default

    return {name: value for name, value in call.arguments.items() if not is_default(value, parameters[name].default)}


def _statement(line: str) -> str:
    if line.startswith("# "):
        heading = "\n" + line.removeprefix("# ")
        return f"print({heading!r})"
    return line if re.match(r"\w+(, \w+)* = ", line) else f"print({line})"


def _loading(data: Dataset) -> tuple[list[str], list[str]]:
    """The imports, and the lines that make `frame`."""
    file, steps = data.work.file, data.work.steps
    working = tuple(step for at, step in enumerate(steps) if step.enabled and at not in data.prepared.problems)
    if file is None:
        imports = ["from chalkstat.core.examples import load_example"]
        lines, source = [f"frame = load_example({data.work.example!r})"], "frame"
    else:
        imports = ["from chalkstat.core.tables import read_table"]
        lines, source = [f"table = {_call('read_table', repr(file.name), file.reading.arguments())}"], "table.frame"
    arguments = changes_from_steps(working)
    fits_models = any(isinstance(step, ModelColumns) for step in working)
    imports.append(f"from chalkstat.core.{'model_columns' if fits_models else 'tables'} import prepare_table")
    if arguments is None:
        arguments = {"steps": list(working)}
        imports.append(f"from chalkstat.core.tables.steps import {', '.join(sorted(set(_type_names(working))))}")
    if file is not None and working:
        arguments = {**arguments, "notation": _Code("table.notation")}
    return imports, [*lines, f"frame = {_call('prepare_table', source, arguments)}"]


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
    if len(line := f"{function}({', '.join(parts)})") <= 76:
        return line
    return f"{function}(\n" + "".join(f"    {part},\n" for part in parts) + ")"
