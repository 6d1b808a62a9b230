"""Undo and redo: the workspaces before this one, and after it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import msgspec

from .state import Workspace

MAX_UNDOS = 200


class Change(NamedTuple):
    label: str
    workspace: Workspace  # on the far side of the change


@dataclass(frozen=True)
class History:
    present: Workspace = Workspace()  # noqa: RUF009 - it is frozen
    past: tuple[Change, ...] = ()
    future: tuple[Change, ...] = ()

    @property
    def digests(self) -> set[str]:
        """The files that undo or redo could need."""
        return self.present.digests.union(*(change.workspace.digests for change in (*self.past, *self.future)))

    def changed(self, label: str, workspace: Workspace) -> "History":
        """A change of the view alone is nothing to undo."""
        if self._seen_from_here(workspace) == self.present:
            return replace(self, present=workspace)
        return History(workspace, past=(*self.past, Change(label, self.present))[-MAX_UNDOS:])

    def undone(self) -> "History":
        if not self.past:
            return self
        label, earlier = self.past[-1]
        future = (*self.future, Change(label, self.present))
        return History(self._seen_from_here(earlier), past=self.past[:-1], future=future)

    def redone(self) -> "History":
        if not self.future:
            return self
        label, later = self.future[-1]
        past = (*self.past, Change(label, self.present))
        return History(self._seen_from_here(later), past=past, future=self.future[:-1])

    def _seen_from_here(self, workspace: Workspace) -> Workspace:
        return msgspec.structs.replace(workspace, view=self.present.view)
