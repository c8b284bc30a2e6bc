"""The habits that a rule can see in the lines that someone adds.

`checks/habit.sh` and `checks/place.sh` decide the same in a sandbox, so each pattern here must
mean the same to Python and to every awk: no classes, counts or escapes for letters.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from streams.reconstruction.criteria import call_script
from streams.reconstruction.text.clauses import topic_of
from streams.reconstruction.text.edits import Edit
from weave.hashing import digest

_MARKDOWN = "[.](md|markdown|mdx)$"
_TEXT = "[.](md|markdown|mdx|txt|rst|adoc|org)$"
_PYTHON = "[.]py$"
_SCRIPTS = "[.](py|js|jsx|ts|tsx)$"
_CODE = "[.](py|js|jsx|ts|tsx|c|h|cc|cpp|java|rs|rb|sh|php|cs|kt)$"
_HEADING = re.compile("#+ ")
_FENCE = re.compile("[ \t]*(```|~~~)")
_COMMENT = re.compile("[ \t]*(//|/[*]|<!--)")
_CODE_COMMENT = re.compile("[ \t]*(//|/[*]|#)")
_MAX_LINES_ABOVE_THE_TOP = 3


@dataclass(frozen=True)
class Habit:
    """Something that a piece of work shows, or does not."""

    id: str
    text: str
    paths: str
    shows: str
    """A pattern for a line that shows it."""
    breaks: str = ""
    conditional: bool = False
    """Work that gave it no occasion, such as notes with no link, does not count against it."""
    name: str = ""
    """What a person who asks for it calls it."""
    heading: str | None = None
    """For a habit of where new text goes, the heading above it. It is empty for the file's top."""

    @property
    def check(self) -> str:
        """The command that decides it."""
        if self.heading is None:
            return call_script("habit.sh", self.paths, self.shows, self.breaks)
        return call_script("place.sh", self.paths, *filter(None, [self.heading]))

    @property
    def is_layout(self) -> bool:
        """Whether a formatter decides it."""
        return self.id.endswith(("quotes", "tabs", "bullets"))


def _code(key: str, text: str, paths: str, shows: str, breaks: str) -> Habit:
    return Habit(key, text, paths, shows, breaks, conditional=True, name=key.replace("-", " "))


_SINGLE, _DOUBLE = "^[^\"#]*[(=,] ?'[^'\"]*'", '^[^\'#]*[(=,] ?"[^\'"]+"'
_FORMS = (
    Habit("dash-bullets", "Items are listed with `-`.", _TEXT, "^[ \t]*- ", "^[ \t]*[*+] "),
    Habit("star-bullets", "Items are listed with `*`.", _TEXT, "^[ \t]*[*] ", "^[ \t]*[-+] "),
    Habit("plus-bullets", "Items are listed with `+`.", _TEXT, "^[ \t]*[+] ", "^[ \t]*[-*] "),
    Habit("numbered-list", "Items are in a numbered list.", _TEXT, "^[ \t]*[0-9]+[.)] "),
    Habit("checkboxes", "Things to do have a checkbox.", _TEXT, r"^ *[-*+] \[[ xX]\] "),
    Habit("nest-2", "Sub-items are indented by 2 spaces.", _TEXT, "^  [-*+] "),
    Habit("nest-4", "Sub-items are indented by 4 spaces.", _TEXT, "^    [-*+] ", "^   ?[-*+] "),
    Habit("inline-links", "Links are written [text](target).", _MARKDOWN, r"\]\(http", "", True),
    Habit("link-definitions", "Links are defined as [name]: target.", _MARKDOWN, r"^\[.+\]: "),
    Habit("bold", "Key words are in bold.", _MARKDOWN, "[*][*][^*]+[*][*]"),
    Habit("code-spans", "Names of programs or code are in backticks.", _MARKDOWN, "`[^`]+`"),
    Habit("table", "Rows of facts are in a table.", _MARKDOWN, "^[ \t]*[|].*[|]"),
    Habit("quotation", "Remarks are in a block quotation.", _MARKDOWN, "^[ \t]*> "),
    Habit("title", "There is a title, marked `#`.", _MARKDOWN, "^# "),
    Habit("headings-2", "Parts have headings marked `##`.", _MARKDOWN, "^## "),
    Habit("headings-3", "Parts have headings marked `###`.", _MARKDOWN, "^### "),
    Habit("underlines", "Headings are underlined.", "[.](txt|rst)$", "^(===+|---+|~~~+)$"),
    Habit("commas", "Cells are separated by commas.", "[.]csv$", ",", "^[^,]*;[^,]*$"),
    _code("single-quotes", "Strings are in single quotes.", _SCRIPTS, _SINGLE, _DOUBLE),
    _code("double-quotes", "Strings are in double quotes.", _SCRIPTS, _DOUBLE, _SINGLE),
    _code("tabs", "Code is indented with tabs.", _CODE, "^\t", "^  +[^ *]"),
    _code("return-types", "Functions state their type.", _PYTHON, "def .*->", "^ *def .*[)]:$"),
    Habit("docstrings", "New code has docstrings.", _PYTHON, '^[ \t]*"""', name="docstrings"),
)


@dataclass(frozen=True)
class HabitsShown:
    """What one piece of work says about habits."""

    shown: dict[Habit, str]
    """Each habit that it keeps to, with a line that shows so."""
    broken: frozenset[str]
    """The ids of those that it goes against."""
    paths: tuple[str, ...]


@dataclass(frozen=True)
class _Line:
    path: str
    text: str
    section: str
    """The nearest heading above it that the file already had."""
    old_above: int
    old_total: int
    next_old: str


def find_habits(edits: Sequence[Edit]) -> HabitsShown:
    """The habits in the lines that the edits add."""
    lines = [line for edit in edits if edit.path for line in _added_lines(edit)]
    shown: dict[Habit, str] = {}
    broken = set()
    for form in _FORMS:
        texts = [line.text for line in lines if re.search(form.paths, line.path)]
        if form.breaks and any(re.search(form.breaks, text) for text in texts):
            broken.add(form.id)
        elif showing := [text for text in texts if re.search(form.shows, text)]:
            shown[form] = max(showing[:5], key=len)
    shown |= _places([line for line in lines if re.search(_TEXT, line.path)])
    return HabitsShown(shown, frozenset(broken), tuple(dict.fromkeys(line.path for line in lines)))


def habit_named(wish: str) -> Habit | None:
    """The habit that a wish such as "always add docstrings" asks for, and for nothing more."""
    topic = topic_of(wish) - {"use", "on", "new", "function", "every", "indent", "string"}
    return next((form for form in _FORMS if form.name and topic == topic_of(form.name)), None)


def _places(lines: list[_Line]) -> Iterator[tuple[Habit, str]]:
    if not lines:
        return
    ((section, count),) = Counter(line.section for line in lines).most_common(1)
    if section and 2 * count > len(lines):
        name, shows = f"section-{digest(section)[:8]}", "^#+ " + re.escape(section)
        text = f"New text goes under the heading “{section}”."
        yield Habit(name, text, _TEXT, shows, heading=section), f"# {section}"
    on_top = [
        line
        for line in lines
        if line.old_above <= _MAX_LINES_ABOVE_THE_TOP and 2 * line.old_above < line.old_total
    ]
    # Filling in the first section of a form is not putting an entry above another.
    is_entry = on_top and _opening(on_top[0].text) == _opening(on_top[0].next_old)
    if 2 * len(on_top) > len(lines) and is_entry:
        text = "New entries go above the earlier ones."
        yield Habit("newest-first", text, _TEXT, ".", heading=""), on_top[0].text


def _opening(line: str) -> str:
    return re.sub(r"\d+", "0", line.partition(" ")[0])


def _added_lines(edit: Edit) -> Iterator[_Line]:
    # A check sees a renamed file as a new one.
    old = set(_lines(edit.before)) if edit.old_path == edit.path else set()
    lines = _lines(edit.after)
    kept = [line for line in lines if line in old]
    comment = _CODE_COMMENT if re.search(_CODE, edit.name) else _COMMENT
    section, above, fenced = "", 0, False
    for line in lines:
        is_fence = bool(re.search(_MARKDOWN, edit.name) and _FENCE.match(line))
        fenced ^= is_fence
        above += line in old
        if fenced or is_fence:
            continue
        if line not in old and not comment.match(line):
            next_old = kept[above] if above < len(kept) else ""
            yield _Line(edit.name, line, section, above, len(kept), next_old)
        elif line in old and _HEADING.match(line):
            section = line.lstrip("#").lstrip(" ")


def _lines(text: str) -> list[str]:
    return list(filter(None, (line.rstrip(" \t\r") for line in text.split("\n"))))
