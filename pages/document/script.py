"""The Python that reproduces a page. Users' text enters it only through `repr`."""

from collections.abc import Iterator, Mapping, Sequence
from inspect import signature
from typing import Any

import msgspec

from core.tables.steps import ModelColumns, changes_from_steps
from pages.workspace.dataset import Dataset

from .analysis import Analysis, Result


def reproducing_script(analysis: Analysis[Result], printed: Sequence[str]) -> str:
    """`printed` holds expressions in `result`."""
    function = analysis.call.function
    package = ".".join(function.__module__.split(".")[:2])
    imports, loading = _loading(analysis.data)
    defaults: dict[str, Any] = {
        name: [] if p.default == () else p.default for name, p in signature(function).parameters.items()
    }
    arguments = {name: value for name, value in analysis.call.arguments.items() if value != defaults[name]}
    return "\n".join(
        [
            *sorted([*imports, f"from chalkstat.{package} import {function.__name__}"]),
            "",
            *loading,
            f"result = {_call(function.__name__, 'frame', arguments)}",
            "",
            *(f"print({expression})" for expression in printed),
            "",
        ]
    )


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
