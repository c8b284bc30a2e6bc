"""The pieces of an edit's text that a check can look for."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from streams.reconstruction.text.edits import Edit
from streams.reconstruction.text.folding import Folding, fold, states
from streams.reconstruction.text.markup import PlainLine

MIN_FACT_LETTERS = 2

# A link can be written before, after or far from its words, so no fact reaches across one.
_URL = re.compile(r"(https?://[!#-'*-;=?-Z^-z~]+)")
_BREAK = re.compile(r"\(image: |[()（）。！？]|[.!?]\s")
_ITEM_NUMBER = re.compile(r"^\W*\d{1,3}[.)、](?!\d)")


@dataclass(frozen=True)
class Facts:
    """What a file must come to hold, and what it must no longer hold."""

    edit: Edit
    new: tuple[str, ...]
    """Each is in the reference, and in none of the files that the piece started from."""
    outdated: tuple[str, ...]
    """Each is in the start state, and neither in the reference nor in the notes."""


def find_facts(edits: list[Edit]) -> list[Facts]:
    """The facts of each file that the piece leaves."""
    # Text taken from another file is no more new than text moved within one.
    taken = "\n".join(line.text for edit in edits for hunk in edit.hunks for line in hunk.removed)
    return [_facts(edit, taken) for edit in edits if edit.path]


def _facts(edit: Edit, taken: str) -> Facts:
    style = edit.folding
    added = [line for hunk in edit.hunks for line in hunk.added]
    removed = [line for hunk in edit.hunks for line in hunk.removed]
    before = fold(edit.before, style)
    after = fold(edit.after, style)
    notes = fold("\n".join(line.text for line in added), style)
    return Facts(
        edit,
        new=_telling(added, style, within=after, beyond=f"{before} {fold(taken, style)}"),
        outdated=_telling(removed, style, within=before, beyond=f"{after} {notes}"),
    )


def _telling(lines: list[PlainLine], style: Folding, within: str, beyond: str) -> tuple[str, ...]:
    facts: dict[str, str] = {}
    for piece in _pieces((line.text for line in lines), style):
        folded = fold(piece, style)
        letters = sum(letter.isalnum() for letter in folded)
        if letters >= MIN_FACT_LETTERS and states(within, folded) and not states(beyond, folded):
            facts.setdefault(folded, piece)
    return tuple(facts.values())


def _pieces(texts: Iterable[str], style: Folding) -> Iterator[str]:
    for text in texts:
        if style == "code":
            yield text.strip()
            continue
        for index, part in enumerate(_URL.split(_ITEM_NUMBER.sub("", text))):
            pieces = [part] if index % 2 else _BREAK.split("".join(map(_undecorated, part)))
            yield from (piece.strip(" ,;:，、；：") for piece in pieces)


def _undecorated(letter: str) -> str:
    """Emoji and arrows are a matter of taste, so a fact ends at one."""
    is_symbol = unicodedata.category(letter) in ("So", "Sm") or letter == "\ufe0f"
    return "。" if is_symbol and not letter.isascii() and letter not in "−±≤≥≠" else letter
