"""Changing a table's steps. A change is tried first, as a job, and one that does not fit is refused whole."""

from collections.abc import Callable

from core.problems import InputError
from core.progress import Cancelled
from pages.server.visitor import Proposal
from pages.workspace.dataset import Dataset
from pages.workspace.state import TableWork

from .computing import load_dataset
from .session import change_table, current_visitor, give_up, refuse


def propose(label: str, data: Dataset, update: Callable[[TableWork], TableWork]) -> None:
    """`update` may raise `InputError`. A second change made while the first is being tried joins it."""
    visitor = current_visitor()
    earlier = visitor.proposal

    def both(work: TableWork) -> TableWork:
        return update(earlier.change(work) if earlier and earlier.table.id == work.id else work)

    visitor.proposal = Proposal(label, data.work, both, known_problems=tuple(data.prepared.problems.values()))


def settle_proposal() -> None:
    visitor = current_visitor()
    if (proposal := visitor.proposal) is None:
        return
    before = visitor.workspace.table(proposal.table.id) or proposal.table
    try:
        after = proposal.change(before)
        problems = load_dataset(after).prepared.problems
        # An older step that the change upsets is listed on the page, and is no reason to refuse.
        for position, problem in problems.items():
            if after.steps[position] not in before.steps and problem not in proposal.known_problems:
                raise InputError(problem)
        change_table(proposal.label, before, lambda _: after)
    except InputError as error:
        refuse(error)
    except Cancelled as stopped:
        give_up(stopped)
    visitor.proposal = None
