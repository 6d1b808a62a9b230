"""Changing a table's steps. A change is tried first, as a job, and one that does not fit is refused whole."""

from collections.abc import Callable

from core.problems import InputError
from core.progress import Cancelled
from core.tables.steps.revising import upsets
from pages.server.visitor import Proposal
from pages.workspace.dataset import Dataset
from pages.workspace.state import TableWork

from .computing import load_dataset
from .session import change_table, current_visitor, give_up, refuse


def propose(
    label: str, data: Dataset, update: Callable[[TableWork], TableWork], changed_position: int | None = None
) -> None:
    """`update` may raise `InputError`. A second change made while the first is being tried joins it."""
    visitor = current_visitor()
    earlier = visitor.proposal

    def both(work: TableWork) -> TableWork:
        return update(earlier.change(work) if earlier and earlier.table.id == work.id else work)

    visitor.proposal = Proposal(label, data.work, both, data.prepared, changed_position)


def settle_proposal() -> None:
    visitor = current_visitor()
    if (proposal := visitor.proposal) is None:
        return
    before = visitor.workspace.table(proposal.table.id) or proposal.table
    try:
        after = proposal.change(before)
        prepared = load_dataset(after).prepared
        # An older step that a new one upsets is listed on the page, and is no reason to refuse.
        for position, problem in prepared.problems.items():
            if after.steps[position] not in before.steps and problem not in proposal.prepared.problems.values():
                raise InputError(problem)
        changes_earlier = proposal.changed_position is not None and proposal.changed_position + 1 < len(before.steps)
        if changes_earlier and (faults := upsets(proposal.prepared, prepared)):
            why = faults[min(faults)]
            raise InputError(f"Nothing was changed, as it would upset a later step. {why} Switch that step off first.")
        change_table(proposal.label, before, lambda _: after)
    except InputError as error:
        refuse(error)
    except Cancelled as stopped:
        give_up(stopped, "The steps were not changed.")
    visitor.proposal = None
