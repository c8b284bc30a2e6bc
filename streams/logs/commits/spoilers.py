"""Finds the commits whose work an earlier task's trajectory already shows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from streams.logs.values import texts_in
from streams.reconstruction import Piece
from streams.reconstruction.reasons import Reason
from streams.reconstruction.text.edits import lines_only_in
from weave.blobs import Blobs
from weave.tree import load_tree, text_of

_MIN_SPOILED_LINES = 3
_MIN_LINE_CHARACTERS = 20
_LINE_PREFIX = re.compile(r"(?m)^(?: *\d+[→\t:]|[+-])")


def without_spoilers(pieces: Sequence[Piece], blobs: Blobs) -> Iterator[Piece]:
    """Sessions run side by side, so one's `git diff` may print work that another commits later."""
    news = [_new_lines(piece, blobs) for piece in pieces]
    wanted = set().union(*news)
    shown: defaultdict[str, set[str]] = defaultdict(set)
    for piece, new in zip(pieces, news, strict=True):
        known = shown[piece.participant]
        is_spoiled = len(new & known) >= max(_MIN_SPOILED_LINES, len(new) // 2 + 1)
        yield replace(piece, history_only=Reason.GIVEN_AWAY) if is_spoiled else piece
        for message in piece.messages:
            texts = texts_in([message.content, *(call.arguments for call in message.tool_calls)])
            lines = _LINE_PREFIX.sub("", "\n".join(texts)).split("\n")
            known |= wanted.intersection(map(str.strip, lines))


def _new_lines(piece: Piece, blobs: Blobs) -> set[str]:
    """The added lines that neither the instruction nor the changed files had at the start."""
    if piece.history_only or not piece.instruction:
        return set()
    start = load_tree(piece.start, blobs)
    before = "\n".join(text_of(start.get(path), blobs) or "" for path in piece.changes)
    asked = (entry for path, entry in piece.changes.items() if path not in piece.unasked)
    after = "\n".join(text_of(entry, blobs) or "" for entry in asked)
    return {
        line
        for line in lines_only_in(after, before)
        if len(line) >= _MIN_LINE_CHARACTERS and line not in (piece.instruction or "")
    }
