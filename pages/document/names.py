"""Cutting long names so that they keep the part that differs, as a questionnaire's questions need."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextvars import ContextVar
from weakref import WeakKeyDictionary

import pandas as pd

from core.numerics.lazy import lazy
from core.problems import shared_start
from pages.workspace.dataset import Dataset, Stage

_SHORTEST_TOLD_APART, _ROOM_FOR_AN_END = 5, 50
_SHORTEST_CUT = 10  # a name inside other text always has this much room
_ALIKE_START = 14  # letters
_MAX_LEVELS = 1_000


def cut(text: str, longest: int) -> str:
    """With no regard to other names. Where there is room, the end stays too."""
    end = longest // 2 if longest >= _ROOM_FOR_AN_END else 0
    return text if len(text) <= longest else f"{text[: longest - end - 1]}…{text[len(text) - end :]}"


def cut_together(names: Sequence[str], longest: int, *, keep_start: bool = False) -> list[str]:
    """Long ones that start alike lose that start."""
    alike = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[name[: min(longest // 2, _ALIKE_START)]].append(name)
    groups = [own for own in alike.values() if len(own) > 1 and max(map(len, own)) > longest > _SHORTEST_TOLD_APART]

    def rests(room: int) -> dict[str, str]:
        return {name: rest for own in groups for name, rest in zip(own, _differing_parts(own, room), strict=True)}

    head, found = 0, {} if keep_start else rests(longest - 1)
    # Two sets of questions may end alike too, and then a little of the start must stay.
    if keep_start or max(Counter(found.values()).values(), default=0) > 1:
        head = longest // 3
        found = rests(longest - head - 1)
    return [f"{name[:head]}…{found[name]}" if name in found else cut(name, longest) for name in names]


def _differing_parts(names: list[str], longest: int) -> list[str]:
    """Without their shared start, and without the words that they all end in if there is no room for those."""
    shared = shared_start(names)
    word_start = max(map(shared.rfind, " _.-([/")) + 1
    start = min(max(word_start, len(shared) - longest // 3), min(map(len, names)) - 1)
    parts = [name[start:] for name in names]
    ending = shared_start([part[:0:-1] for part in parts]).rfind(" ") + 1
    if ending and max(map(len, parts)) > longest:
        parts = [f"{part[:-ending]}…" for part in parts]
    return cut_together(parts, longest, keep_start=True)


def _filled(short: str, name: str, room: int) -> str:
    """With as many of the name's first words as fit, if it has lost them."""
    if not short.startswith("…"):
        return short
    lost = name.rfind(short.split("…")[1])
    return name[: min(room - len(short) + 1, lost)].rpartition(" ")[0] + short


class TableNames:
    """A table's columns and levels. A column is cut to differ from the other columns, and a level from its siblings."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self._kinds = frame.dtypes
        self._short: dict[tuple[int, int], dict[str, str]] = {}  # by family and room

    def shorten(self, text: str, longest: int, *, fill: bool = False) -> str | None:
        """The names in `text` give way, so that "log(…food)" keeps its brackets. None if it holds no long name.

        With `fill`, a name that has room to spare gets back some of its start.
        """
        pieces = self._split(text)
        places = sorted(range(1, len(pieces), 2), key=lambda place: len(pieces[place]))
        room = longest - sum(map(len, pieces[::2]))
        for done, place in enumerate(places):
            share = max(room // (len(places) - done), min(_SHORTEST_CUT, longest))
            name = pieces[place]
            short = self._shorten_name(name, share)
            pieces[place] = _filled(short, name, share) if fill else short
            room -= len(pieces[place])
        return cut("".join(pieces), longest) if places else None

    def _shorten_name(self, name: str, room: int) -> str:
        if len(name) <= room:
            return name
        family = self._family_of[name]
        if (family, room) not in self._short:
            names = self._families[family]
            self._short[family, room] = dict(zip(names, cut_together(names, room), strict=True))
        return self._short[family, room][name]

    def _split(self, text: str) -> list[str]:
        """Other text and names by turns."""
        pieces, done, at = [], 0, 0
        while at < len(text) - _SHORTEST_CUT:
            candidates = (text[at : at + length] for length in self._lengths.get(text[at : at + _SHORTEST_CUT], ()))
            if name := max((each for each in candidates if each in self._family_of), key=len, default=""):
                pieces += [text[done:at], name]
                done = at + len(name)
            at = max(at + 1, done)
        return [*pieces, text[done:]]

    @lazy
    def _families(self) -> list[list[str]]:
        kinds = [kind for kind in self._kinds if isinstance(kind, pd.CategoricalDtype)]
        levels = [list(map(str, kind.categories)) for kind in kinds if len(kind.categories) <= _MAX_LEVELS]
        return [*levels, list(map(str, self._kinds.index))]

    @lazy
    def _family_of(self) -> dict[str, int]:
        return {name: n for n, names in enumerate(self._families) for name in names if len(name) > _SHORTEST_CUT}

    @lazy
    def _lengths(self) -> dict[str, set[int]]:
        """Of the long names, by their first letters."""
        lengths = defaultdict(set)
        for name in self._family_of:
            lengths[name[:_SHORTEST_CUT]].add(len(name))
        return lengths


_IN_VIEW: ContextVar[TableNames | None] = ContextVar("names in view", default=None)
_KNOWN: WeakKeyDictionary[Stage, TableNames] = WeakKeyDictionary()


def put_names_in_view(data: Dataset) -> None:
    """What this thread shortens from now on is told apart from these names, so that no chart need be handed them."""
    if data.stage not in _KNOWN:
        _KNOWN[data.stage] = TableNames(data.frame)
    _IN_VIEW.set(_KNOWN[data.stage])


def cut_in_view(text: str, longest: int, *, fill: bool = False) -> str | None:
    """None if `text` holds no long name of the table in view."""
    names = _IN_VIEW.get()
    return None if names is None else names.shorten(text, longest, fill=fill)
