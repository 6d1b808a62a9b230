"""Bytes -> UTF-8."""

import codecs
import io
import re
import unicodedata
from collections import Counter
from itertools import chain, islice

import chardet
import numpy as np

from ...problems import InputError
from ...progress import reserve
from .messages import AmbiguityError

DETECTED_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a byte-order mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "iso8859-2": "ISO 8859-2 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
}
ENCODINGS = DETECTED_ENCODINGS | {
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850 (Western)",
    "koi8-r": "KOI8-R (Cyrillic)",
    "euc-jp": "EUC-JP (Japanese)",
}
# A reading that scores this share of the best one's score may be the right one. Scores near zero say nothing.
CLOSE_SCORE, SCORE_NOISE = 0.6, 0.002
MAX_READINGS_OFFERED = 4
# Memory for each byte of the file. One wide character makes a Python string take up to four bytes for every other.
_GROWTH_OF_ASCII, _GROWTH_OF_OTHER_TEXT = 2, 6
_SAMPLE_BLOCKS, _BLOCK_BYTES = 16, 16_384
# Text with bytes beyond ASCII, of which no two are neighbours.
_LONE_BYTES = re.compile(rb"[\x01-\x7f]*+(?:[\x80-\xff](?![\x80-\xff])[\x01-\x7f]*+)++")
_WORD_END = re.compile(rb'[,;\s"]')
_NO_LETTER = re.compile(r"[\x80-\x9f\ufffd]")


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 with plain line ends, and the encoding that it had.

    A byte-order mark is left where it is, as taking it off would copy the file. `text_stream` starts after it.
    """
    # Of a file that is all ASCII, the start says as much as the whole.
    is_ascii = np.frombuffer(data, np.uint8, offset=text_stream(data).tell()).max(initial=0) < 128
    encoding = encoding or _detect(data[:_BLOCK_BYTES] if is_ascii else data)
    reserve(len(data) * (_GROWTH_OF_ASCII if is_ascii else _GROWTH_OF_OTHER_TEXT))
    try:
        text = "" if is_ascii and encoding in ("utf-8", "utf-8-sig") else data.decode(encoding)
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"Line {line:,} is not {ENCODINGS.get(encoding, encoding)} text. Choose the file's encoding under "
            "the reading options, or save it as UTF-8."
        ) from None
    # macOS writes an accent apart from its letter, and then a name that looks the same is another.
    is_ready = encoding.startswith("utf-8") and unicodedata.is_normalized("NFC", text)
    utf8 = data if is_ready else unicodedata.normalize("NFC", text).encode(errors="replace")
    if b"\r" in utf8:
        utf8 = _with_plain_line_ends(utf8)
    if (at := utf8.find(b"\0")) >= 0:
        line = utf8.count(b"\n", 0, at) + 1
        raise InputError(f"Line {line:,} holds a NUL byte, so the file is damaged or not text. Save it again as CSV.")
    return utf8, encoding


def text_stream(text: bytes) -> io.BytesIO:
    stream = io.BytesIO(text)
    if text.startswith(codecs.BOM_UTF8):
        stream.seek(len(codecs.BOM_UTF8))
    return stream


def _with_plain_line_ends(text: bytes) -> bytes:
    """Where each CR has an LF after it, as from Windows, dropping it is several times as fast as replacing both."""
    codes = np.frombuffer(text, np.uint8)
    following = codes[1:][np.flatnonzero(codes[:-1] == ord("\r"))]
    if (following == ord("\n")).all() and not text.endswith(b"\r"):
        return text.replace(b"\r", b"")
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _detect(data: bytes) -> str:
    words = _telling_words(data)
    ranking = chardet.detect_all(
        words,
        ignore_threshold=True,
        max_bytes=len(words) + 1,
        include_encodings=["ascii", *DETECTED_ENCODINGS],
        compat_names=False,
    )
    if (best := ranking[0])["encoding"] is None:
        raise InputError(
            f"This is not a table of text: its content is {best['mime_type']}. Save it as CSV, XLSX or ODS."
        )
    least = CLOSE_SCORE * best["confidence"] - SCORE_NOISE
    close = [one["encoding"] for one in ranking if one["confidence"] >= least]
    if _LONE_BYTES.fullmatch(words):
        close.insert(1, "cp1252")  # signs such as ° and µ are in no language, so their right reading has no score
    readings = _distinct_readings(words, [name for name in close if name])
    if len(readings) > 1:
        raise _which_reading(dict(islice(readings.items(), MAX_READINGS_OFFERED)))
    return next(iter(readings.values()))


def _distinct_readings(words: bytes, encodings: list[str]) -> dict[str, str]:
    """Each text that they give, with its encoding. One with control codes goes, if there is a better."""
    alike: dict[str, list[str]] = {}
    for name in encodings:
        alike.setdefault(words.decode(name, "replace"), []).append(name.replace("ascii", "utf-8"))
    # Of the encodings that give the same words, the one listed first is the commonest.
    commonest_first = [*DETECTED_ENCODINGS, *encodings]
    readings = {text: min(names, key=commonest_first.index) for text, names in alike.items()}
    return {text: name for text, name in readings.items() if not _NO_LETTER.search(text)} or readings


def _which_reading(readings: dict[str, str]) -> AmbiguityError:
    """Each reading is shown by its words, first those that the fewest other readings share."""
    words = {name: dict.fromkeys(re.findall(r'[^\s,;|"]+', text, re.ASCII)) for text, name in readings.items()}
    shared = Counter(chain.from_iterable(words.values()))
    answers = {}
    for name, own in words.items():
        sample = sorted((word for word in own if not word.isascii()), key=shared.__getitem__)[:3]
        answers[f"{', '.join(word[:20] for word in sample)} · {ENCODINGS.get(name, name)}"] = {"encoding": name}
    return AmbiguityError("The file does not say what its encoding is. Which of these words read right?", answers)


def _telling_words(data: bytes) -> bytes:
    """Once each, the words beyond ASCII. A table's numbers, repeats and English words would drown them."""
    stream = io.BytesIO(data)
    blocks = iter(lambda: stream.read(_BLOCK_BYTES) + stream.readline(_BLOCK_BYTES * 64), b"")
    telling = (block for n, block in enumerate(blocks) if n == 0 or not block.isascii())
    sample = b"".join(islice(telling, _SAMPLE_BLOCKS))
    if b"\0" in sample or sample.startswith(b"%PDF"):  # UTF-16, or no text at all: it has no such words
        return sample
    if sample.isascii():
        return b" ".join(_WORD_END.split(sample, maxsplit=4)[:4])
    return b" ".join(dict.fromkeys(word for word in _WORD_END.split(sample) if not word.isascii()))
