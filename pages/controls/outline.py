"""All that an analysis page is made of, declared once for its screen, its report and its script."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from pages.document.analysis import Analysis, Call, Result
from pages.document.script import reproducing_script
from pages.workspace.dataset import Dataset
from pages.workspace.options import Values, stored_names

from .tabs import Tab

# Options of tabs that change the results themselves, so that R and the drafted methods must follow them.
_RESULT_OPTIONS = ("keep", "rotation", "names", "left_out")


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

    def script(self, analysis: Analysis[Result]) -> str:
        return reproducing_script(analysis, self.printed(analysis), self.uses)

    def view(self, analysis: Analysis[Result]) -> dict[str, Any]:
        """Each of those options that the page has, from the first tab that has it."""
        found: dict[str, Any] = {}
        for tab in self.tabs:
            wanted = [name for name in _RESULT_OPTIONS if name in stored_names(tab.options) and name not in found]
            if wanted and tab.applies(analysis):
                values = analysis.options(tab.options)
                found |= {name: getattr(values, name) for name in wanted}
        return found
