"""Finds the plainly repeated requests, with no model."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from streams.reconstruction.pieces import Piece
from streams.reconstruction.text.clauses import (
    GENERAL_VERBS,
    clauses,
    is_imperative,
    topic_of,
    words_of,
)
from streams.reconstruction.wishes.wish import Wish, typed_by_the_person

MIN_TASKS = 3
MAX_WORDS = 16

_STANDING = re.compile(
    r"(?i)\b(always|never|again|remember|forg[eo]t|every time|from now on|I (told|said))\b"
)
_DETAIL = re.compile(r"(?i) (?:with|for|when|about|before|after|if) (?!.*\band\b)")
# No file shows whether these were done.
_UNSEEN = re.compile(r"(?i)\b(run|commit|push|merge|branch|worktree|ask|skill|spawn|pr)\b")

_Quotes = defaultdict[str, list[str]]


def repeated_requests(pieces: Sequence[Piece]) -> list[Wish]:
    """Find the orders given in three tasks, or in two if the person said that they always hold."""
    said = [
        (piece, clause)
        for piece in pieces
        for message in typed_by_the_person(piece)
        for clause in clauses(message)
        if len(words_of(clause)) <= MAX_WORDS and topic_of(clause) and not _UNSEEN.search(clause)
    ]
    groups: defaultdict[frozenset[str], _Quotes] = defaultdict(lambda: defaultdict(list))
    for piece, clause in said:
        if is_imperative(clause):
            groups[topic_of(clause)][piece.id].append(clause)
    wishes = (_wish(topic, quotes, said) for topic, quotes in groups.items() if len(quotes) > 1)
    return list(filter(None, wishes))


def _wish(topic: frozenset[str], quotes: _Quotes, said: list[tuple[Piece, str]]) -> Wish | None:
    wordings = Counter(quote for each in quotes.values() for quote in each)
    text = min(wordings, key=lambda wording: (-wordings[wording], len(wording)))
    wish = Wish(text, {}, file=min(topic))
    changed = (path.lower() for piece, _ in said if piece.id in quotes for path in piece.changes)
    is_file = (
        len(topic) == 1
        and any(GENERAL_VERBS.intersection(words_of(wording)) for wording in wordings)
        and any(re.search(wish.paths, path) for path in changed)
    )
    found: dict[str, tuple[str, ...]] = {}
    for piece, clause in said:
        # "Update the changelog with a short line" is the same wish.
        words = _DETAIL.split(clause)[0] if is_file else clause
        if is_imperative(words) and topic_of(words) == topic:
            found[piece.id] = (*found.get(piece.id, ()), clause)
    if len(found) < MIN_TASKS and not any(map(_STANDING.search, wordings)):
        return None
    return replace(wish, quotes=found, file=wish.file if is_file else None)
