"""Finds figures that failed: a NaN is shown as a dash, so a search for "nan" alone would miss it."""

import re

from pages.document.formats import ABSENT

_TABLE = re.compile(r'<table aria-label="(.*?)">(.*?)</table>', re.DOTALL)
_NAN = re.compile(r".{0,40}\bnan\b.{0,20}")
_DASH = re.compile(rf".{{0,40}}(?<![^\s(=]){ABSENT}(?![^\s).,%·]).{{0,20}}")
# A table may lack figures on a page that has these words, which say why.
_REASONS = {
    "Coefficients": "are left blank",
    "Proportional odds": "does not exist here|too thin|cannot be tested while",
}


def blanks(page):
    """In some HTML: each "nan", each dash in a sentence, and each table that has dashes for all of its figures."""
    found = _NAN.findall(_words(page)) + _DASH.findall(_words(_TABLE.sub(" ", page)))
    for title, rows in _unexplained_tables(page):
        figures = set(re.findall(r"<td(?! class=\"words\")[^>]*>(.*?)</td>", rows))
        if figures == {ABSENT}:
            found.append(f"all of {title}")
    return found


def blank_columns(page):
    """The table and the heading of each column that has nothing but dashes."""
    found = []
    for title, rows in _unexplained_tables(page):
        headings, *cells = (re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row) for row in rows.split("</tr>")[:-1])
        found += [
            (title, heading) for heading, *column in zip(headings, *cells, strict=True) if set(column) == {ABSENT}
        ]
    return found


def _unexplained_tables(page):
    explained = [title for title, reason in _REASONS.items() if re.search(reason, page)]
    return [(title, rows) for title, rows in _TABLE.findall(page) if title not in explained]


def _words(page):
    return re.sub(r"<[^>]*>", " ", re.sub(r"(?s)<(script|style|pre|math)\b.*?</\1>", " ", page))
