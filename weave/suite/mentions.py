"""A text as a reader takes it in: where a value stands, in which sentence, and of which date."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

NEAR_LINES = 8
NEAR_CHARACTERS = 600
_LONGEST_TITLE = 80

# Han, kana and hangul, in which spaces do not mark the words.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_PIECE = re.compile(rf"(\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(\.\d+)?|{_LETTER}+|\S")
_DATE = r"\d{4}-\d\d-\d\d"
# A task, or an item that a memory has dated: "[2026-03-02] ..." or "[Summary of 2026-03-02]".
_HEADING = re.compile(
    rf"(?:(?m:^)\[task ([^\n]+?), |(?:^|(?<=\n\n))\[[^\]\n]*?)({_DATE})[^\]\n]*\]"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_TIME = r"(?:[ t](?P<time>\d\d:\d\d))?"
_MOMENTS = (
    re.compile(rf"(?P<year>\d{{4}})[-/年](?P<month>\d\d?)[-/月]{_DAY}日?{_TIME}"),
    re.compile(rf"\b{_MONTH} {_DAY},? (?P<year>\d{{4}}){_TIME}"),
    re.compile(rf"\b{_DAY} {_MONTH},? (?P<year>\d{{4}}){_TIME}"),
)
_FULL_STOP = rf"(?:[.!?](?=[ {_UNSPACED}])|。)"
# A sentence that opens like this only goes on from the one before.
_SENTENCE_END = re.compile(rf"{_FULL_STOP}(?! ?(?:they\b|their\b|it is now\b|他们|目前|现在))")
_CLAUSE_END = re.compile(rf"{_FULL_STOP}|, |;| (?:and|but|while) ")
_TITLE = re.compile(r"(#+) |\*\*[^*]+\*\*:?$|(?i:date): ")
_BULLET = re.compile(r"(?:[-*•]|\d+[.)]) ")
_IN_A_WORD = re.compile(rf"{_LETTER}|\d")
_IN_A_NUMBER = re.compile(r"\d[-.:/]\d")
_THOUSANDS = re.compile(r"\d,(?=\d{3}(?!\d))")


class Span(NamedTuple):
    """A stretch of a folded text."""

    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class Section(NamedTuple):
    """What stands under one heading such as `[Task t7, 2026-03-02]`, or before the first."""

    span: Span
    task: str | None = None
    date: str | None = None


def fold(text: str) -> str:
    """The same lines, with case, width, spacing and the shape of quotation marks taken out."""
    # A Chinese comma brings its own space, which tells it from that of a CSV file.
    text = (
        unicodedata.normalize("NFKC", text.replace("\uff0c", ", ")).casefold().replace("\\n", " ")
    )
    for curly, straight in zip("‘’“”", "''\"\"", strict=True):
        text = text.replace(curly, straight)
    return "\n".join(" ".join(line.split()) for line in text.split("\n"))


@lru_cache(4096)
def _pattern(form: str) -> re.Pattern[str]:
    """1200 is also 1,200, 7.5 is also 7.50, and a line may break between any two words."""
    form, pattern, end = fold(form), "", 0
    for piece in _PIECE.finditer(form):
        if pattern:
            between_words = _IN_A_WORD.match(form, end - 1) and _IN_A_WORD.match(piece[0])
            both_alike = form[end - 1].isdigit() == piece[0][0].isdigit()
            pattern += r"[\s_-]+" if between_words and both_alike else r"[\s_-]?"
        if piece[1]:
            groups = re.split(r"(?<=\d)(?=(?:\d{3})+$)", piece[1].replace(",", ""))
            decimals = (piece[2] or "").rstrip("0").rstrip(".")
            pattern += ",?".join(groups) + (rf"\{decimals}0*" if decimals else r"(?:\.0+)?")
        else:
            pattern += re.escape(piece[0])
        end = piece.end()
    return re.compile(pattern + ("s?" if re.search("[a-z]{3}$", form) else ""))


def _depth(line: str) -> tuple[int, int, bool]:
    """Orders the lines of an outline: titles by their level, and then the rest by their indent."""
    if title := _TITLE.match(line.strip()):
        return len(title[1] or "#" * 7), 0, False
    return 8, len(line) - len(line.lstrip()), bool(_BULLET.match(line.lstrip()))


def _moment(stated: re.Match[str]) -> str:
    """In the form 2026-03-02 09:30, which sorts by time."""
    month = stated["month"]
    number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
    return f"{stated['year']}-{number:02}-{int(stated['day']):02} {stated['time'] or ''}".strip()


class Reading:
    """One text, folded and divided by its headings."""

    def __init__(self, text: str) -> None:
        self._raw, self.text = text, fold(text)
        headings = list(_HEADING.finditer(self.text))
        ends = [*(heading.start() for heading in headings), len(self.text)]
        self._sections = [Section(Span(0, ends[0]))] + [
            Section(Span(heading.end(), end), heading[1], heading[2])
            for heading, end in zip(headings, ends[1:], strict=True)
        ]
        self._starts = [section.span.start for section in self._sections]

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def find(self, forms: Iterable[str], within: Span | None = None) -> list[Span]:
        """Where any of some forms stands whole, in order. "14 days" is not in "114 days"."""
        bounds = within or Span(0, len(self.text))
        matches = (match for form in forms for match in _pattern(form).finditer(self.text, *bounds))
        spans = {Span(*match.span()) for match in matches if match[0]}
        return sorted(span for span in spans if self._is_whole(span))

    def _is_whole(self, span: Span) -> bool:
        text, (start, end) = self.text, span
        if start and _IN_A_WORD.match(text, start) and _IN_A_WORD.match(text, start - 1):
            return False
        # A unit may follow a number, as in 14kg.
        goes_on = _IN_A_WORD.match(text, end - 1) and _IN_A_WORD.match(text, end)
        if goes_on and (text[end].isdigit() or not text[end - 1].isdigit()):
            return False
        if _IN_A_NUMBER.match(text, end - 1) or (start > 1 and _IN_A_NUMBER.match(text, start - 2)):
            return False
        return self.section(span).span.holds(span)

    def section(self, span: Span) -> Section:
        return self._sections[bisect_right(self._starts, span.start) - 1]

    def around(self, span: Span, lines: int = NEAR_LINES) -> Span:
        """Its own line and that many on each side, within its section and a short distance."""
        section = self.section(span).span
        least = max(section.start, span.start - NEAR_CHARACTERS)
        most = min(section.end, span.end + NEAR_CHARACTERS)
        before = self.text[least : span.start].split("\n")[-lines - 1 :]
        after = self.text[span.end : most].split("\n")[: lines + 1]
        return Span(span.start - len("\n".join(before)), span.end + len("\n".join(after)))

    def line(self, span: Span) -> Span:
        return self.around(span, 0)

    def sentence(self, span: Span) -> Span:
        return self._between(span, _SENTENCE_END)

    def clause(self, span: Span) -> Span:
        return self._between(span, _CLAUSE_END)

    def _between(self, span: Span, ends: re.Pattern[str]) -> Span:
        start, end = self.line(span)
        for match in ends.finditer(self.text, start, end):
            if match.end() <= span.start:
                start = match.end()
            elif match.start() >= span.end:
                return Span(start, match.start())
        return Span(start, end)

    def is_in_a_table(self, span: Span) -> bool:
        line = self[self.line(span)]
        commas = re.findall(r",(?! )", line)
        return line.count("|") > 1 or len(commas) > max(1, len(_THOUSANDS.findall(line)))

    def titles(self, span: Span) -> Iterator[Span]:
        """What it stands under, nearest first: its line's label, and its parents in an outline."""
        starts, parents = self._outline
        start = starts[bisect_right(starts, span.start) - 1]
        if (colon := self.text.find(":", start, min(span.start, start + _LONGEST_TITLE))) > 0:
            yield Span(start, colon)
        yield from parents[start]

    @cached_property
    def _outline(self) -> tuple[list[int], dict[int, list[Span]]]:
        """The start of each line, and the short lines that it is nested under."""
        parents: dict[int, list[Span]] = {}
        above: list[tuple[tuple[int, int, bool], Span]] = []
        start = 0
        for raw, line in zip(self._raw.split("\n"), self.text.split("\n"), strict=True):
            if line.startswith("[task ") and _HEADING.fullmatch(line):
                above = []
            elif line:
                above = [each for each in above if each[0] < _depth(raw)]
            parents[start] = [title for _, title in reversed(above)]
            if 0 < len(line) <= _LONGEST_TITLE:
                above.append((_depth(raw), Span(start, start + len(line))))
            start += len(line) + 1
        return list(parents), parents

    def date(self, span: Span) -> str | None:
        """Its heading's date, or else the nearest stated one. A message's own time is added."""
        date = self.section(span).date
        for passage in (self.sentence(span), self.line(span), *self.titles(span)):
            for stated in filter(None, (each.search(self.text, *passage) for each in _MOMENTS)):
                if (moment := _moment(stated)).startswith(date or ""):
                    return moment
        return date

    def undated(self, passage: Span) -> str:
        """Its words, without any date."""
        words = self[passage]
        for moment in _MOMENTS:
            words = moment.sub("", words)
        return words
