"""A fitted model, with the table and the call that it came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakKeyDictionary

import pandas as pd

from core.numerics.lazy import lazy
from core.problems import Notice
from core.tables import LoadedTable
from pages.workspace.dataset import Dataset, digest, read_file
from pages.workspace.options import resolve
from pages.workspace.state import File


class Fit(Protocol):
    @property
    def n_rows(self) -> int: ...

    @property
    def notices(self) -> Sequence[Notice]: ...


Result = TypeVar("Result", bound=Fit)
Value = TypeVar("Value")


@dataclass(frozen=True)
class SecondTable:
    """An argument that stands for these columns of the second file, after the table's steps."""

    file: File
    columns: tuple[str, ...]

    def __str__(self) -> str:
        return self.file.name

    def read(self, data: Dataset) -> pd.DataFrame:
        second = read_file(data.files[self.file.digest], self.file.reading.for_second_file(data.loaded))
        return after_the_steps(data, second, self.columns)


def after_the_steps(data: Dataset, second: LoadedTable, columns: Sequence[str]) -> pd.DataFrame:
    """These columns of a second table, made as the first table's were."""
    return replace(data.prepared, notation=second.notation).replay(second.frame, columns)


@dataclass(frozen=True)
class Call(Generic[Result]):
    """A call of `core` on the page's table. The page runs it, and the report and the script spell it out."""

    function: Callable[..., Result]
    arguments: dict[str, Any]

    def key(self, data: Dataset) -> str:
        return digest(data.key, self.function.__name__, self.arguments)

    def run(self, data: Dataset, **more: Any) -> Result:
        tables = {name: value.read(data) for name, value in self.arguments.items() if isinstance(value, SecondTable)}
        return self.function(data.frame, **(self.arguments | tables | more))


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Generic[Result]):
    page: str
    data: Dataset
    call: Call[Result]
    result: Result

    @lazy
    def key(self) -> str:
        return self.call.key(self.data)

    def options(self, declared: type[Value]) -> Value:
        """A section is handed its options instead, as its blocks are cached under them."""
        return resolve(declared, self.data.choices(self.page), self).values


def once_a_fit(compute: Callable[[Result], Value]) -> Callable[[Result], Value]:
    """For a slow function of a fit that options ask for, as they are resolved after every click."""
    known: WeakKeyDictionary[Result, Value] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(fit: Result) -> Value:
        if fit not in known:
            known[fit] = compute(fit)
        return known[fit]

    return remembered
