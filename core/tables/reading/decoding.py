"""Bytes -> UTF-8."""

import codecs
import io
import re
from itertools import islice

import chardet

from ...problems import InputError

DETECTED_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a byte-order mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252 (Western)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "gb18030": "GB18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
}
ENCODINGS = DETECTED_ENCODINGS | {
    "cp1250": "Windows-1250 (Central European)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "mac-roman": "Mac Roman",
}
_SAMPLE_BLOCKS, _BLOCK_BYTES = 16, 16_384


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 with plain line ends, and the encoding that it had."""
    if encoding is None:
        words = telling_words(data)
        found = chardet.detect(
            words, max_bytes=len(words) + 1, include_encodings=["ascii", *DETECTED_ENCODINGS], compat_names=False
        )
        if found["encoding"] is None:
            raise InputError(
                f"This is not a table of text: its content is {found['mime_type']}. Save it as CSV, XLSX or ODS."
            )
        encoding = found["encoding"].replace("ascii", "utf-8")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"Line {line:,} is not {ENCODINGS.get(encoding, encoding)} text. Choose the file's encoding under "
            "the reading options, or save it as UTF-8."
        ) from None
    utf8 = (data if encoding.startswith("utf-8") else text.encode(errors="replace")).removeprefix(codecs.BOM_UTF8)
    if b"\r" in utf8:
        utf8 = utf8.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (at := utf8.find(b"\0")) >= 0:
        line = utf8.count(b"\n", 0, at) + 1
        raise InputError(f"Line {line:,} holds a NUL byte, so the file is damaged or not text. Save it again as CSV.")
    return utf8, encoding


def telling_words(data: bytes) -> bytes:
    """The file's start and its stretches beyond ASCII, without the runs of numbers that drown their evidence."""
    stream = io.BytesIO(data)
    blocks = iter(lambda: stream.read(_BLOCK_BYTES) + stream.readline(_BLOCK_BYTES * 64), b"")
    telling = (block for n, block in enumerate(blocks) if n == 0 or not block.isascii())
    return re.sub(rb"(?<=[\t -/:-?])[-+\d.,;\t\r\n \"]{3,}", b" ", b"".join(islice(telling, _SAMPLE_BLOCKS)))
