"""What every step is. Project files and links store steps, so a tag or a field is never renamed."""

import msgspec

from .working import WorkingTable


class BaseStep(
    msgspec.Struct, frozen=True, kw_only=True, tag_field="step", omit_defaults=True, repr_omit_defaults=True
):
    enabled: bool = True

    def describe(self) -> str:
        """What the step does, in plain words."""
        raise NotImplementedError

    def uses(self) -> tuple[str, ...]:
        """The columns that the step reads, changes or makes."""
        raise NotImplementedError

    def apply(self, table: WorkingTable) -> None:
        """Raises `InputError`, before it changes anything, if the step does not fit the table."""
        raise NotImplementedError


class ColumnsStep(BaseStep, frozen=True):
    """A step that does the same to several columns. One that does not fit leaves the others done."""

    columns: tuple[str, ...]

    def uses(self) -> tuple[str, ...]:
        return self.columns

    def apply(self, table: WorkingTable) -> None:
        done = []
        for name in dict.fromkeys(self.columns):
            with table.noting_faults():
                self.apply_to(table, name)
                done.append(name)
        if done:
            table.done_as = msgspec.structs.replace(self, columns=tuple(done))

    def apply_to(self, table: WorkingTable, name: str) -> None:
        raise NotImplementedError
