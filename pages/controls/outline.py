"""All that an analysis page is made of, declared once for its screen, its report and its script."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from pages.document.analysis import Analysis, Call, Result
from pages.workspace.dataset import Dataset
from pages.workspace.options import Values

from .tabs import Tab


@dataclass(frozen=True, kw_only=True)
class Outline(Generic[Values, Result]):
    name: str
    title: str
    model: type[Values]  # the options that make the fit
    call: Callable[[Dataset, Values], Call[Result]]
    tabs: Sequence[Tab[Analysis[Result], Any]]
    # The script's lines after the fit: "# A heading", "name = expression", or an expression in `result` to print.
    printed: Callable[[Analysis[Result]], Sequence[str]]
    uses: Sequence[Callable[..., Any]] = ()  # the functions of `core` that those lines may call
    remark: str = ""  # why a fit may be slow to start
