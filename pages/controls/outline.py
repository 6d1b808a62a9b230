"""All that an analysis page is made of, declared once for its screen, its report and its script."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from pages.document.analysis import Analysis, Call, Result
from pages.document.script import Further, reproducing_script
from pages.workspace.dataset import Dataset
from pages.workspace.options import Values, stored_names
from pages.workspace.state import NewCases

from .new_cases import CaseOptions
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

    def script(self, analysis: Analysis[Result], ticked: Sequence[str], of_other_pages: Sequence[Further] = ()) -> str:
        """`printed` covers the usual sections, without new cases. The script has the rest made as the report does."""
        work = analysis.data.work

        def is_further(tab: Tab[Analysis[Result], Any]) -> bool:
            scores_cases = issubclass(tab.options, CaseOptions) and work.cases != NewCases()
            return tab.id in ticked and tab.applies(analysis) and (scores_cases or not tab.in_report(analysis))

        own = Further(self.name, [tab.id for tab in self.tabs if is_further(tab)], work)
        return reproducing_script(analysis, self.printed(analysis), self.uses, [own, *of_other_pages])

    def view(self, analysis: Analysis[Result]) -> dict[str, Any]:
        """Each of those options that the page has, from the first tab that has it."""
        found: dict[str, Any] = {}
        for tab in self.tabs:
            wanted = [name for name in _RESULT_OPTIONS if name in stored_names(tab.options) and name not in found]
            if wanted and tab.applies(analysis):
                values = analysis.options(tab.options)
                found |= {name: getattr(values, name) for name in wanted}
        return found
