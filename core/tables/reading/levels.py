"""Levels: spellings of one that should be merged, and one that is spelt like a gap."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.threads import map_on_threads, threads_for
from ...problems import counted, listed, quoted
from .cells import RawColumn
from .messages import AmbiguityError, ReadingNotice
from .notation import values_for
from .options import MAX_KNOWN_LEVELS, ReadingOptions

# How many times as common a spelling must be, for another to be a slip: of a word, and of a short code.
WORD_MAJORITY, CODE_MAJORITY = 2, 5
# Alleles differ by case alone: AA, Aa, aaBb, R/r.
_GENOTYPE = re.compile(r"(?:([a-z])[/|]?\1[ ;/]?)+")
# Greek capitals drop their accents, and Turkish pairs I with ı and İ with i.
_LOST_IN_CAPITALS = str.maketrans("άέήίόύώςı", "αεηιουωσi", "\N{COMBINING DOT ABOVE}")
_ABBREVIATION = re.compile(r"(?!(YES|NO|TRUE|FALSE|[ACGT]+)$)[A-Z]{2,5}")


def merge_spellings(
    columns: Mapping[str, pa.ChunkedArray], options: ReadingOptions
) -> tuple[dict[str, pa.ChunkedArray], list[ReadingNotice]]:
    """The columns in which a spelling changed."""
    merged, changes, doubts, n_cells = {}, {}, {}, 0
    n_rows = max(map(len, columns.values()), default=0)
    tallies = map_on_threads(_level_counts, columns.values(), threads_for(n_rows))
    for (name, cells), counts in zip(columns.items(), tallies, strict=True):
        if name in options.keep_spellings or not counts:
            continue
        known = values_for(options.known_levels, name)
        sure, unsure = (_to_known(counts, known), {}) if known else _to_commonest(counts)
        if unsure:
            doubts[name] = unsure | sure
        if sure:
            right = pa.array(sure.values(), pa.string()).take(pc.index_in(cells, pa.array(sure.keys(), pa.string())))
            merged[name], changes[name] = pc.coalesce(right, cells), sure
            n_cells += sum(counts[spelling] for spelling in sure)
    notices = []
    if changes:
        text = f"Respelt {counted(n_cells, 'cell')} of {listed(changes)} like the rest: {_pairs(changes, 'as')}."
        notices.append(
            ReadingNotice("spellings", text, {"Keep them apart": options.adding("keep_spellings", list(changes))})
        )
    if doubts:
        text = f"Levels of {listed(doubts)} that are spelt nearly alike were kept apart: {_pairs(doubts, 'and')}."
        levels = {name: list(pairs.values()) for name, pairs in doubts.items()}
        notices.append(ReadingNotice("similar_levels", text, {"Merge them": options.adding("known_levels", levels)}))
    return merged, notices


def check_level_called_na(columns: Mapping[str, RawColumn], options: ReadingOptions) -> list[ReadingNotice]:
    """NA is a gap, but also North America and Namibia. A file that has it among numbers settles that."""
    settled = {*dict(options.known_levels), *dict(options.kept_values)}
    text = {name: column for name, column in columns.items() if column.spelling is None and column.cells.null_count}
    having = [
        name for name, column in text.items() if name not in settled and "NA" not in column.coded and _has_na(column)
    ]
    if not having or any(_has_na(column) for column in columns.values() if column.spelling):
        return []
    keep = options.adding("kept_values", {name: ["NA"] for name in having})
    levels = [_level_counts(text[name].cells) for name in having]
    if all(len(own) > 1 and all(map(_ABBREVIATION.fullmatch, own)) for own in levels):
        raise AmbiguityError(
            f"In {listed(having)}, is “NA” a level like {listed(list(levels[0])[:2])}, or a missing value?",
            {"A level": keep, "A missing value": options.adding("column_codes", {name: ["NA"] for name in having})},
        )
    return [ReadingNotice("na_level", f"“NA” in {listed(having)} was read as missing.", {"Keep it as a level": keep})]


def _has_na(column: RawColumn) -> bool:
    """It was read as a gap, so no other cell need be looked at."""
    gaps = column.spelling.gaps_and_words if column.spelling else column.cells.is_null()
    return bool(pc.any(pc.equal(pc.utf8_trim_whitespace(column.typed.filter(gaps)), "NA")).as_py())


def _level_counts(cells: pa.ChunkedArray) -> dict[str, int]:
    """Nothing for names, remarks and other text that is not levels."""
    if len(cells) > 5 * MAX_KNOWN_LEVELS and len(cells[: 5 * MAX_KNOWN_LEVELS].unique()) > MAX_KNOWN_LEVELS:
        return {}
    levels, counts = pc.value_counts(cells).flatten()
    if len(levels) > MAX_KNOWN_LEVELS:
        return {}
    return {level: count for level, count in zip(levels.to_pylist(), counts.to_pylist(), strict=True) if level}


def _tidy(level: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", level).split()).rstrip(".,;。 ") or level


def _key(level: str) -> str:
    """What the spellings of one level share."""
    tidy = _tidy(level)
    return tidy if _GENOTYPE.fullmatch(tidy.lower()) else tidy.lower().translate(_LOST_IN_CAPITALS)


def _grouped(levels: Sequence[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for level in levels:
        groups.setdefault(_key(level), []).append(level)
    return groups


def _to_known(counts: Mapping[str, int], known: Sequence[str]) -> dict[str, str]:
    groups = _grouped(known)
    return {level: own[0] for level in counts if len(own := groups.get(_key(level), [])) == 1 and level != own[0]}


def _to_commonest(counts: Mapping[str, int]) -> tuple[dict[str, str], dict[str, str]]:
    """The spellings that are slips, and those that may be, each with the commonest of its kind."""
    sure: dict[str, str] = {}
    unsure: dict[str, str] = {}
    groups, n_cells = _grouped(sorted(counts, key=lambda level: -counts[level])), sum(counts.values())
    for key, (usual, *others) in groups.items():
        for other in others:
            # Case can tell short codes apart, as in b and B, or Co and CO.
            is_code = _tidy(other) != _tidy(usual) and key != "no" and (len(key) < 3 or bool(re.search(r"\d", key)))
            if is_code:
                slip = counts[usual] >= CODE_MAJORITY * counts[other] and counts[other] <= 2 and len(groups) > 1
            else:
                slip = counts[usual] >= max(3, WORD_MAJORITY * counts[other])
            if slip:
                sure[other] = usual
            elif len(groups) <= n_cells / 2:
                unsure[other] = usual
    return sure, unsure


def _pairs(by_column: Mapping[str, Mapping[str, str]], joined_by: str) -> str:
    pairs = [f"{quoted(a, 30)} {joined_by} {quoted(b, 30)}" for own in by_column.values() for a, b in own.items()]
    return ", ".join(pairs if len(pairs) <= 4 else [*pairs[:3], f"and {len(pairs) - 3:,} more"])
