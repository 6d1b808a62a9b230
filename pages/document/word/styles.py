"""An empty document, with the styles of a journal's manuscript. Changing a style in Word changes all that has it."""

import re

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle

LINE_WIDTH = Mm(166)  # it fits both A4 and US Letter

_SERIF = "Times New Roman"
# A name -> the size of its type, and the space before and after it, in points.
_STYLES = {
    "Normal": (11, 0, 7),
    "Title": (20, 0, 4),
    "Subtitle": (11, 0, 12),
    "Heading 1": (14, 16, 6),
    "Heading 2": (12, 12, 4),
    "Caption": (10, 10, 4),
    "Table Text": (9.5, 1.5, 1.5),
    "Table Text Small": (8, 1.5, 1.5),
    "Note": (9, 3, 9),
    "Picture": (11, 0, 6),
    "Equation": (11, 3, 8),
    "Code": (8, 0, 0),
}
# XML cannot hold these, and a cell of the user's table might.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def blank_document() -> Document:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(22)
    for name, (size, before, after) in _STYLES.items():
        style = _plain_style(document, name)
        style.font.name, style.font.size = "Courier New" if name == "Code" else _SERIF, Pt(size)
        style.font.bold = name.startswith(("Title", "Heading"))
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing = 1.1 if name == "Normal" else 1.0
    document.styles["Caption"].paragraph_format.keep_with_next = True
    for name in ("Picture", "Equation"):
        document.styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    # Otherwise Word opens the file in its mode for old documents.
    for setting in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")
    return document


def _plain_style(document: Document, name: str) -> ParagraphStyle:
    """Without the colours, rules and theme fonts of the library's template."""
    if name not in document.styles:
        document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
    style: ParagraphStyle = document.styles[name]
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
        inherited.getparent().remove(inherited)
    style.font.color.rgb = RGBColor(0, 0, 0)
    return style
