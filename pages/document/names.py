"""Cutting long names so that they keep the part that differs, as a questionnaire's questions need."""

from collections import defaultdict
from collections.abc import Sequence
from contextvars import ContextVar
from weakref import WeakKeyDictionary

import pandas as pd

from core.numerics.lazy import lazy
from core.problems import item_code, shared_start
from pages.workspace.dataset import Dataset, Stage

# All in letters.
_SHORTEST_TOLD_APART = 5  # in no more room than this, names are simply cut
_ROOM_FOR_AN_END = 50  # from here on, a name loses its middle and not its end
_SHORTEST_CUT = 10  # a name inside other text always has this much room
_ALIKE_START = 14  # names that share this many start alike

_MAX_LEVELS = 1_000
_WORD_BREAKS = " _.-([/"


def item_number(name: str) -> str:
    """The same without its stop or bracket, as a label."""
    return item_code(name).rstrip(".): ")


def own_numbers(names: Sequence[str]) -> list[str]:
    """The questions' numbers, if they are enough to tell them apart. Otherwise this is empty."""
    numbers = [item_number(name) for name in names]
    return numbers if all(numbers) and len(set(numbers)) == len(numbers) else []


def cut(text: str, longest: int) -> str:
    """With no regard to other names. Where there is room, the end stays too."""
    if len(text) <= longest:
        return text
    end_room = longest // 2 if longest >= _ROOM_FOR_AN_END else 0
    return f"{_start_of(text, longest - end_room - 1)}…{_end_of(text, end_room)}"


def _start_of(text: str, room: int) -> str:
    """In whole words, unless that would waste a third of the room."""
    last_space = text.rfind(" ", 0, room + 1)
    return text[:last_space] if last_space > 2 * room / 3 else text[:room]


def _end_of(text: str, room: int) -> str:
    return _start_of(text[::-1], room)[::-1]


def cut_together(names: Sequence[str], longest: int) -> list[str]:
    """Long ones that start alike lose that start. A question keeps its number, and loses what follows that."""
    numbered = [name for name in names if len(name) > longest and item_code(name)]
    codes = [item_code(name) for name in numbered]
    room = longest - max(map(len, codes), default=0)
    if room < _SHORTEST_CUT:
        return _cut_alike(names, longest)
    questions = [name.removeprefix(code) for name, code in zip(numbered, codes, strict=True)]
    questions = _from_where_they_part(questions, room) if own_numbers(numbered) else _cut_alike(questions, room)
    short = {name: code + question for name, code, question in zip(numbered, codes, questions, strict=True)}
    others = [name for name in names if name not in short]
    short.update(zip(others, _cut_alike(others, longest), strict=True))
    return [short[name] for name in names]


def _from_where_they_part(questions: Sequence[str], longest: int) -> list[str]:
    """In one piece each. They may still end up alike, so this is for those that their numbers tell apart."""
    parts: dict[str, str] = {}
    for group in _starting_alike(questions, longest):
        parts.update(zip(group, _without_shared_ends(group, longest - 1), strict=True))
    return [f"…{cut(parts[each], longest - 1)}" if each in parts else cut(each, longest) for each in questions]


def _cut_alike(names: Sequence[str], longest: int, *, keep_start: bool = False) -> list[str]:
    groups = _starting_alike(names, longest)
    if not keep_start:
        parts = _differing_parts_by_name(groups, longest - 1)
        if len(set(parts.values())) == len(parts):
            return [f"…{parts[name]}" if name in parts else cut(name, longest) for name in names]
    # Two sets of questions may end alike too, and then a little of the start must stay.
    start_room = longest // 3
    parts = _differing_parts_by_name(groups, longest - start_room - 1)
    starts = {name: _start_of(name, start_room) for name in parts}
    if len(set(starts.values())) < len({name[:start_room] for name in parts}):
        starts = {name: name[:start_room] for name in parts}
    return [f"{starts[name]}…{parts[name]}" if name in parts else cut(name, longest) for name in names]


def _starting_alike(names: Sequence[str], longest: int) -> list[list[str]]:
    """Groups of names that share a start, and of which some are too long."""
    if longest <= _SHORTEST_TOLD_APART:
        return []
    by_start = defaultdict(list)
    for name in dict.fromkeys(names):
        by_start[name[: min(longest // 2, _ALIKE_START)]].append(name)
    return [group for group in by_start.values() if len(group) > 1 and max(map(len, group)) > longest]


def _differing_parts_by_name(groups: list[list[str]], longest: int) -> dict[str, str]:
    parts: dict[str, str] = {}
    for group in groups:
        differing = _cut_alike(_without_shared_ends(group, longest), longest, keep_start=True)
        parts.update(zip(group, differing, strict=True))
    return parts


def _without_shared_ends(names: list[str], longest: int) -> list[str]:
    """Without their shared start, and without the words that they all end in if there is no room for those."""
    shared = shared_start(names)
    word_start = max(map(shared.rfind, _WORD_BREAKS)) + 1
    # The shared part of the word in which they differ may take a third of the room. Every name keeps a letter.
    start = max(word_start, len(shared) - longest // 3)
    start = min(start, min(map(len, names)) - 1)
    parts = [name[start:] for name in names]
    backwards = [part[1:][::-1] for part in parts]
    shared_end_length = shared_start(backwards).rfind(" ") + 1
    if shared_end_length and max(map(len, parts)) > longest:
        parts = [f"{part[:-shared_end_length]}…" for part in parts]
    return parts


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
        # The shortest name goes first, and leaves the room that it does not need to the others.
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
        family_of: dict[str, int] = {}
        for family, names in enumerate(self._families):
            family_of |= {name: family for name in names if len(name) > _SHORTEST_CUT}
        return family_of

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
