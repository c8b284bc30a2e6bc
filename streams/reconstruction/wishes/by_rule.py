"""Finds the plainly repeated requests, with no model."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from streams.reconstruction.pieces import Piece
from streams.reconstruction.text.clauses import (
    GENERAL_VERBS,
    clauses,
    is_imperative,
    sets_a_task,
    topic_of,
    words_of,
)
from streams.reconstruction.wishes.wish import Wish, typed_by_the_person

MIN_TASKS = 3
MAX_WORDS = 16

_STANDING = re.compile(
    r"(?i)\b(always|never|remember|forg[eo]t|every time|from now on|I (told|said))\b"
)
_DETAIL = re.compile(r"(?i) (?:with|for|when|about|before|after|if) (?!.*\band\b)")
# No file shows whether these were done.
_UNSEEN = re.compile(r"(?i)\b(run|commit|push|merge|branch|worktree|ask|skill|spawn|pr)\b")
# These mean something else in each task: "make it red", "no rows are shown", "log output:".
_OF_THE_MOMENT = re.compile(
    r"(?i)\b(make|do|remove|delete) (it|this|that|them|the same)\b|never mind"
    r"|^no .* (is|are|was|were)\b|:$"
)
_CHANGELOG = "changelog"

_Quotes = defaultdict[str, list[str]]
_Said = list[tuple[Piece, str]]


def repeated_requests(pieces: Sequence[Piece]) -> list[Wish]:
    """Find the orders given in three tasks, or in two if the person said that they always hold."""
    typed = {p.id: [c for text in typed_by_the_person(p) for c in clauses(text)] for p in pieces}
    said = [(piece, clause) for piece in pieces for clause in typed[piece.id] if _may_recur(clause)]
    meant = _for_the_changelog(said)
    groups: defaultdict[frozenset[str], _Quotes] = defaultdict(lambda: defaultdict(list))
    for piece, clause in said:
        if is_imperative(order := meant.get(clause, clause)):
            groups[topic_of(order)][piece.id].append(clause)
    recurring = ((topic, quotes) for topic, quotes in groups.items() if len(quotes) > 1)
    wishes = (_wish(topic, quotes, said, meant) for topic, quotes in recurring)
    return [wish for wish in wishes if _stands(wish, typed)]


def _may_recur(clause: str) -> bool:
    is_short = len(words_of(clause)) <= MAX_WORDS and bool(topic_of(clause))
    return is_short and not (_UNSEEN.search(clause) or _OF_THE_MOMENT.search(clause))


def _for_the_changelog(said: _Said) -> dict[str, str]:
    """That file has one name in every language, so words that keep leading to it ask for it."""
    naming = [(piece, clause) for piece, clause in said if _CHANGELOG in topic_of(clause)]
    score = Counter[frozenset[str]]()
    for piece, clause in naming:
        is_changed = any(_CHANGELOG in path.lower() for path in piece.changes)
        score[topic_of(clause)] += 1 if is_changed else -1
    return {clause: f"update {_CHANGELOG}" for _, clause in naming if score[topic_of(clause)] > 1}


def _wish(topic: frozenset[str], quotes: _Quotes, said: _Said, meant: dict[str, str]) -> Wish:
    wordings = Counter(quote for each in quotes.values() for quote in each)
    text = min(wordings, key=lambda wording: (-wordings[wording], len(wording)))
    wish = Wish(text, {}, file=min(topic))
    changed = (path.lower() for piece, _ in said if piece.id in quotes for path in piece.changes)
    is_file = (
        len(topic) == 1
        and any(GENERAL_VERBS.intersection(words_of(meant.get(each, each))) for each in wordings)
        and any(re.search(wish.paths, path) for path in changed)
    )
    found: dict[str, tuple[str, ...]] = {}
    for piece, clause in said:
        # "Update the changelog with a short line" is the same wish.
        words = _DETAIL.split(meant.get(clause, clause))[0] if is_file else clause
        if is_imperative(words) and topic_of(words) == topic:
            found[piece.id] = (*found.get(piece.id, ()), clause)
    return replace(wish, quotes=found, file=wish.file if is_file else None)


def _stands(wish: Wish, typed: dict[str, list[str]]) -> bool:
    """An order that is the only one of its task is that task, however often it was given."""
    if len(wish.quotes) > 1 and any(map(_STANDING.search, chain(*wish.quotes.values()))):
        return True
    beside_another = [
        task
        for task, quotes in wish.quotes.items()
        if wish.file or any(sets_a_task(each) and each not in quotes for each in typed[task])
    ]
    return len(wish.quotes) >= MIN_TASKS and 2 * len(beside_another) > len(wish.quotes)
