"""The text of files that are not plain UTF-8, for a judge that has no shell."""

import html
import io
import re
import zipfile
import zlib

from weave.reading import decode

_LARGEST_BYTES = 8 * 2**20
_PARTS = re.compile(
    r"word/(document|header\d*|footer\d*|footnotes)\.xml|content\.xml"
    r"|xl/worksheets/[^/]+\.xml|ppt/slides/[^/]+\.xml"
)
_SHARED = "xl/sharedStrings.xml"
_SHARED_CELL = re.compile(r'(<c [^<>]*t="s"[^<>]*>)\s*<v>(\d+)</v>')
_MARKS = (
    (re.compile(r'<c [^<>]*?\br="(\w+)"[^<>]*>'), r" \1: "),
    (re.compile(r"<f\b[^<>]*>([^<]*)</f>"), r"(=\1) "),
    (re.compile(r"</(?:w:p|a:p|text:p|text:h|row)>|<w:br/>"), "\n"),
    (re.compile(r"<w:tab/>"), "\t"),
    (re.compile(r"<[^<>]*>"), ""),
)


def document_text(content: bytes) -> str | None:
    """The words and cells of an office document, or a text in another encoding. Else None."""
    if not content.startswith(b"PK\3\4"):
        decoded = decode(content) if len(content) <= _LARGEST_BYTES else None
        return decoded and f"(in the encoding {decoded[1]})\n{decoded[0]}"
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            wanted = [
                each
                for each in archive.infolist()
                if _PARTS.fullmatch(each.filename) or each.filename == _SHARED
            ]
            if sum(each.file_size for each in wanted) > _LARGEST_BYTES:
                return None
            parts = {each.filename: archive.read(each).decode() for each in wanted}
    except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError):
        return None
    shared = dict(enumerate(parts.pop(_SHARED, "").split("</si>")))
    texts = [f"[{name}]\n{_words(xml, shared)}" for name, xml in parts.items()]
    return "\n".join(["(a document's text, without its layout)", *texts]) if texts else None


def _words(xml: str, shared: dict[int, str]) -> str:
    xml = _SHARED_CELL.sub(lambda cell: cell[1] + shared.get(int(cell[2][:9]), "")[:2000], xml)
    for pattern, mark in _MARKS:
        xml = pattern.sub(mark, xml)
    return html.unescape(xml).strip()
