"""The Python that reproduces a page. Users' text enters it only through `repr`."""

from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any

from pages.widgets.analysis import Analysis, Result


def reproducing_script(analysis: Analysis[Result], printed: Sequence[str]) -> str:
    """`printed` holds expressions in `result`."""
    data, function = analysis.data, analysis.call.function
    package = function.__module__.rpartition(".")[0]
    if data.file:
        imports = ["from chalkstat.core.tables import prepare_table, read_table"]
        loading = _call("read_table", repr(data.file.name), data.file.options) + ".frame"
    else:
        imports = [
            "from chalkstat.core.examples import load_example",
            "from chalkstat.core.tables import prepare_table",
        ]
        loading = f"load_example({data.scope!r})"
    defaults: dict[str, Any] = {
        name: [] if p.default == () else p.default for name, p in signature(function).parameters.items()
    }
    arguments = {name: value for name, value in analysis.call.arguments.items() if value != defaults[name]}
    return "\n".join(
        [
            *sorted([*imports, f"from chalkstat.{package} import {function.__name__}"]),
            "",
            f"frame = {loading}",
            f"frame = {_call('prepare_table', 'frame', data.changes)}",
            f"result = {_call(function.__name__, 'frame', arguments)}",
            "",
            *(f"print({expression})" for expression in printed),
            "",
        ]
    )


def _call(function: str, first: str, arguments: Mapping[str, Any]) -> str:
    parts = [first, *(f"{name}={value!r}" for name, value in arguments.items())]
    if len(line := f"{function}({', '.join(parts)})") <= 76:
        return line
    return f"{function}(\n" + "".join(f"    {part},\n" for part in parts) + ")"
