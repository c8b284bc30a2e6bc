"""What each line of a file says, without its markup."""

import csv
import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from streams.reconstruction.text.folding import Style

_MARKDOWN = frozenset({".md", ".markdown", ".mdx", ".mdown", ".qmd", ".rmd"})
_TEXT = frozenset({".txt", ".text", ".rst", ".adoc", ".asciidoc", ".org"})
_TEXT_NAMES = re.compile("readme|changelog|changes|news|notes|todo|authors|licen[cs]e|minutes")
_CODE_NAMES = re.compile(r"(cmakelists|robots|.*requirements.*|.*constraints.*)\.txt")

_TAG = re.compile(
    r"</?(a|b|i|u|p|br|hr|em|strong|code|kbd|pre|su[bp]|span|div|img|font|center|h[1-6]|[uo]l|li"
    r"|table|thead|tbody|t[rdh]|details|summary|blockquote)(\s[^<>]*)?/?>|<!--|-->",
    re.IGNORECASE,
)
_TAG_TARGET = re.compile(r"""\b(?:href|src)\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
# An alert's label or an empty checkbox. A ticked box says something, so it stays.
_MARK = re.compile(r"^\[(!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)| )\]")
_LINE_MARKER = re.compile(r"^\s*((#{1,6}|={1,6}|\*+|[-+•>]|#\.|\d{1,3}[.)])\s+)+")
_RULE = re.compile(r"[\s=~^*#+|`_-]*")
_RST_LINK = re.compile(r"`([^`<>]+)<([^`<>]+)>`__?")
_EMPHASIS = re.compile(r"(?<![\w*`])(?::[a-z]+:)?(\*{1,2}|`{1,2})(?=\S)([^*`]+)(?<=\S)\1(?!\w)")


@dataclass(frozen=True)
class PlainLine:
    """A line's words. It `continues` the line before if one paragraph holds both."""

    text: str = ""
    continues: bool = False
    defines_link: bool = False


def style_of(path: str) -> Style:
    """Whatever is not known to be prose or a table is code, in which punctuation has meaning."""
    return "code" if _reader(path) is _code_lines else "prose"


def plain_lines(path: str, text: str) -> list[PlainLine]:
    """Give the words of each line of the text. Only a line feed ends a line."""
    lines = text.removeprefix("\ufeff").split("\n")
    return _reader(path)([line.rstrip("\r").replace("\r", " ") for line in lines])


def _reader(path: str) -> Callable[[list[str]], list[PlainLine]]:
    file = PurePosixPath(path.lower())
    if file.suffix in _MARKDOWN:
        return _markdown_lines
    if file.suffix in (".csv", ".tsv"):
        return _table_lines
    is_text = file.suffix in _TEXT or _TEXT_NAMES.fullmatch(file.name)
    return _text_lines if is_text and not _CODE_NAMES.fullmatch(file.name) else _code_lines


def _code_lines(lines: list[str]) -> list[PlainLine]:
    return [PlainLine(line.rstrip()) for line in lines]


def _text_lines(lines: list[str]) -> list[PlainLine]:
    def strip(line: str) -> str:
        line = _RST_LINK.sub(r"\1 (\2)", _LINE_MARKER.sub("", line))
        return _tidy(_EMPHASIS.sub(r"\2", line))

    return [PlainLine("" if _RULE.fullmatch(line) else strip(line)) for line in lines]


def _table_lines(lines: list[str]) -> list[PlainLine]:
    delimiter = max(",\t;|", key=lines[0].count)

    def cells(line: str) -> list[str]:
        try:
            return next(csv.reader([line], delimiter=delimiter), [])
        except csv.Error:
            return [line]

    return [PlainLine(_tidy("; ".join(cells(line)))) for line in lines]


class _Parser(MarkdownIt):
    """Leaves link targets as they were written, since checks look for them in the file."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


_PARSER = _Parser("commonmark").enable("table")


def _markdown_lines(lines: list[str]) -> list[PlainLine]:
    plain = [PlainLine()] * len(lines)
    definitions: dict[str, Any] = {}
    cells: list[str] | None = None
    for token in _PARSER.parse("\n".join(lines), definitions):
        first = token.map[0] if token.map else 0
        if token.type in ("tr_open", "tr_close"):
            cells = [] if token.type == "tr_open" else None
        elif token.type == "inline" and cells is not None:
            cells.append(_inline_text(token.children or []))
            plain[first] = PlainLine(_tidy("; ".join(cells)))
        elif token.type == "inline":
            for offset, text in enumerate(_paragraph_lines(token, definitions)):
                plain[first + offset] = PlainLine(_tidy(_MARK.sub("", text)), offset > 0)
        elif token.type in ("fence", "code_block", "html_block") and token.content:
            texts = token.content.removesuffix("\n").split("\n")
            for number, text in enumerate(texts, first + (token.type == "fence")):
                plain[number] = PlainLine(_block_line(token.type, text))
    for link in (
        *definitions.get("references", {}).values(),
        *definitions.get("duplicate_refs", []),
    ):
        plain[link["map"][0]] = PlainLine(_tidy(link["href"]), defines_link=True)
    return plain


def _block_line(kind: str, text: str) -> str:
    if kind == "fence":
        return text.rstrip()
    if kind == "html_block":
        return _tidy(html.unescape(_without_tags(text)))
    # Indented text is more often a list that was pushed too far than it is code.
    return _text_lines([text])[0].text


def _paragraph_lines(token: Token, definitions: dict[str, Any]) -> list[str]:
    sources = token.content.split("\n")
    texts = _inline_text(token.children or []).split("\n")
    if len(texts) == len(sources):
        return texts
    # A line break inside a code span or a tag is swallowed, so the lines no longer pair up.
    parsed = (_PARSER.parseInline(source, definitions)[0] for source in sources)
    return [_inline_text(line.children or []) for line in parsed]


def _inline_text(tokens: Sequence[Token]) -> str:
    text = ""
    links: list[tuple[int, str]] = []
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            text += "\n"
        elif token.type == "link_open":
            links.append((len(text), str(token.attrs["href"])))
        elif token.type == "link_close":
            start, target = links.pop()
            if target and target.removeprefix("mailto:") != text[start:]:
                text += f" ({target})"
        elif token.type == "image":
            text += f"{_inline_text(token.children or [])} (image: {token.attrs['src']})"
        elif token.type == "html_inline":
            text += _without_tags(token.content)
        else:
            text += token.content.replace("\n", " ")
    return text


def _without_tags(text: str) -> str:
    """Only HTML's own tags go, since `<version>` in a sentence is content."""

    def target(tag: re.Match[str]) -> str:
        found = _TAG_TARGET.search(tag[0])
        return f" ({found[1]}) " if found else " "

    return _TAG.sub(target, text)


def _tidy(text: str) -> str:
    return " ".join(text.split())
