"""A duration too large for Python. calamine gives its number only from a copy of the workbook without that format."""

import io
import re
import shutil
import zipfile

from ...problems import InputError, quoted
from ...progress import checkpoint

_DURATION_FORMAT = re.compile(rb'formatCode="[^"]*\[[hms]+\][^"]*"', re.IGNORECASE)


class OversizedDurationError(InputError):
    """A cell has the format of a duration, and a number that Python's durations cannot hold."""

    def __init__(self, sheet: str, row: int) -> None:
        self.finding = f"Row {row:,} of {quoted(sheet)} has a duration too large to be one."
        super().__init__(f"{self.finding} Give that cell the format of a number, and save the workbook again.")


def without_duration_formats(xlsx: zipfile.ZipFile) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in xlsx.namelist():
            checkpoint()
            with xlsx.open(name) as part, copy.open(name, "w") as copied:
                if name == "xl/styles.xml":
                    styles = part.read().replace(b'numFmtId="46"', b'numFmtId="0"')  # the built-in [h]:mm:ss
                    copied.write(_DURATION_FORMAT.sub(b'formatCode="General"', styles))
                else:
                    shutil.copyfileobj(part, copied)
    return stream.getvalue()
