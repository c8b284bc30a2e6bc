"""Words a piece as a request: what was said of it, and its new text as raw notes."""

import re
import textwrap
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from streams.reconstruction.drafts import Tests
from streams.reconstruction.text.edits import Edit, Hunk
from streams.reconstruction.text.folding import Folding, fold
from streams.reconstruction.text.markup import PlainLine
from streams.wording import some_of
from weave.templates import Prompt
from weave.tree import Changes

MAX_MESSAGE_CHARACTERS = 4000
MAX_LISTED_PATHS = 10
MAX_LISTED_TESTS = 20
MAX_QUOTED_CHARACTERS = 200

_TEMPLATE = Prompt(Path(__file__).with_name("templates") / "instruction.jinja")
_CHINESE_PAIR = re.compile("[\u3000-\u9fff\uff00-\uffef]{2}")
_ENDS_A_THOUGHT = re.compile(r"([.!?:;。！？：；)）]|://\S+)$")
_STARTS_A_FIELD = re.compile(r"[^\W\d_][\w ]{0,20}(: |：)")


@dataclass(frozen=True)
class _Passage:
    old: str
    new: str
    follows: str = ""
    """The line above it, where nothing else tells its place."""


def instruction_with_notes(
    request: str, noted: list[Edit], paths: list[str], tests: Tests | None, *, closed: bool = True
) -> str:
    """All that is needed to make the change, and nothing about how the participant lays it out.

    `paths` are the files to change for which there are no notes. Unless the task is `closed`,
    the agent may change others too, as a wish that the instruction leaves out may ask.
    """
    return _TEMPLATE.render(
        request=request,
        edits=[(edit, _passages(edit)) for edit in noted],
        has_prose=any(edit.style == "prose" and edit.hunks for edit in noted),
        paths=paths,
        tests=tests,
        closed=closed,
        listed_tests=MAX_LISTED_TESTS,
    )


def added_notes(edit: Edit) -> str:
    """The notes that replace nothing, and so have no given place."""
    return "\n".join(passage.new for passage in _passages(edit) if not passage.old)


def instruction_without_notes(message: str, changes: Changes) -> str:
    """The instruction of a task that is history only, if its notes would be empty or too long."""
    listed = some_of(list(changes), MAX_LISTED_PATHS)
    parts = (shortened(message), listed and f"Files: {listed}")
    return "\n\n".join(filter(None, parts)) or "(Nothing was asked.)"


def shortened(message: str) -> str:
    """The start of a very long message."""
    if len(message) <= MAX_MESSAGE_CHARACTERS:
        return message
    return f"{message[:MAX_MESSAGE_CHARACTERS]} [cut]"


def _passages(edit: Edit) -> list[_Passage]:
    if edit.path is None:
        return []
    before = fold(edit.before, edit.folding) if any(hunk.removed for hunk in edit.hunks) else ""
    passages = [_passage(hunk, edit.folding, before) for hunk in edit.hunks]
    if edit.style == "prose":
        passages = _additions_together(passages)
    return [passage for passage in passages if passage.old or passage.new]


def _passage(hunk: Hunk, style: Folding, folded_before: str) -> _Passage:
    text = _code if style == "code" else _prose
    old = text(hunk.removed)
    is_placed = old and folded_before.count(fold(old, style)) < 2
    follows = "" if is_placed else hunk.follows.strip()[:MAX_QUOTED_CHARACTERS]
    return _Passage(old, text(hunk.added), follows)


def _code(lines: list[PlainLine]) -> str:
    return textwrap.dedent("\n".join(line.text for line in lines))


def _additions_together(passages: list[_Passage]) -> list[_Passage]:
    """Where each belongs in a document is the participant's habit, so it is not told."""
    additions = "\n\n".join(passage.new for passage in passages if passage.new and not passage.old)
    return [*(passage for passage in passages if passage.old), _Passage("", additions)]


def _prose(lines: list[PlainLine]) -> str:
    used = " ".join(line.text for line in lines if not line.defines_link)
    notes: list[str] = []
    for above, line in pairwise([PlainLine(), *lines]):
        if not line.text or (line.defines_link and f"({line.text})" in used):
            continue
        is_apart = _ENDS_A_THOUGHT.search(above.text) or _STARTS_A_FIELD.match(line.text)
        if line.continues and above.text and notes and not is_apart:
            space = "" if _CHINESE_PAIR.match(notes[-1][-1] + line.text[0]) else " "
            notes[-1] += space + line.text
        else:
            notes.append(line.text)
    return "\n".join(notes)
