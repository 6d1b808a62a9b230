"""Where a table came from and what was done to it, in words."""

from core.problems import counted
from core.tables.steps import EditCells, Filter
from pages.workspace.dataset import Dataset

from .reading import describe_reading


def unseen_changes(data: Dataset) -> list[str]:
    """What would otherwise change every result unseen: filters, edits, and steps that no longer fit."""
    steps, problems, partly_done = data.work.steps, data.prepared.problems, data.prepared.partly_done
    active = [step for position, step in enumerate(steps) if step.enabled and position not in problems]
    said = []
    if filters := [step.describe() for step in active if isinstance(step, Filter)]:
        kept = len(data.prepared.kept_rows)  # a step may repeat each of them
        said.append(f"Filter active, keeping {kept:,} of {len(data.raw):,} rows. {'. '.join(filters)}.")
    if edits := sum(len(step.edits) for step in active if isinstance(step, EditCells)):
        said.append(f"{counted(edits, 'cell')} edited.")
    skipped = [
        f"A step {'fits only in part' if place in partly_done else 'no longer fits'}: {steps[place].describe()}. {why}"
        for place, why in problems.items()
    ]
    return [" ".join(said), *skipped] if said else skipped


def describe_table(data: Dataset) -> list[str]:
    """For a report: how the file was read, and every step."""
    said = []
    if data.work.file is not None:
        said += [describe_reading(data.loaded), *map(str, data.loaded.notices)]
    for position, step in enumerate(data.work.steps):
        if position in data.prepared.problems:
            outcome = "Done in part" if position in data.prepared.partly_done else "Skipped"
            said.append(f"{outcome}: {step.describe()}. {data.prepared.problems[position]}")
        elif step.enabled:
            said.append(f"{step.describe()}.")
    return [*said, *map(str, data.prepared.notices)]


def draft_preparation(data: Dataset) -> str:
    """For a report's methods: the rows that filters kept, and the steps that were skipped. Empty if there are none."""
    prepared, said = data.prepared, []
    if filters := [step.describe() for step in prepared.applied if isinstance(step, Filter)]:
        said.append(f"We kept {len(prepared.kept_rows):,} of the file's {len(data.raw):,} rows ({'; '.join(filters)}).")
    if prepared.problems:
        steps = counted(len(prepared.problems), "step")
        said.append(f"We skipped all or part of {steps} that did not fit the file; “Data and settings” says which.")
    return " ".join(said)
