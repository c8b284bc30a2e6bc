"""Words what the user asked over one or more turns as one instruction."""

import re
from collections.abc import Iterator, Sequence

from streams.logs.calls import edits_files
from streams.logs.events import Event
from streams.logs.turns import Turn
from streams.reconstruction.text.clauses import clauses, is_about_git, is_bare, without, words_of
from weave.tokens import cut_middle

MAX_MESSAGE_CHARACTERS = 12_000
MAX_CONTEXT_CHARACTERS = 2500
MAX_CONTEXT_TURNS = 3
SHORT_WORDS = 30

_IMAGE = re.compile(r"\[\w*image[^\]]*\]", re.IGNORECASE)
_POINTS = re.compile(r"(?i)\b(this|these|that|those|here|like|see|screenshot|image)\b|这|图")
_RESPONDS = re.compile(
    r"(?i)\W*(no|yes|ok|okay|so|but|and|also|actually|then|maybe|perhaps|instead|wait|seems|\d)\b"
)
_REFERS = re.compile(
    r"(?i)\b(it|those|them|same|instead|again|too|as well|still|above|option|you said)\b"
    # Not the "that" of "a function that returns".
    r"|(^|[.,!?] |\b(do|fix|use|try|add|remove|change|make|is|of|for|with|to|in|like|about) )that\b"
)
_UNDOES = re.compile(
    r"(?i)\b(undo|revert(ed)?|roll(ed)? ?back|discard) "
    r"(that|this|it|all|everything|(all )?(your|th[eo]se|the( last)?|that) (change|edit|work))"
    r"|^\W*(undo|revert|rollback)\W*$|撤销|回滚"
)


def instruction_of(turns: Sequence[tuple[Turn, list[Event]]]) -> str:
    """Word the given events of some turns as one instruction, without requests to commit."""
    own = [turn for turn, _ in turns]
    told = set(own)
    paragraphs: list[str] = []
    for turn, events in turns:
        context = list(_context(turn, told))
        paragraphs += context
        said = (event.prompt or event.addition or "" for event in events)
        for text in filter(None, map(_tidied, said)):
            if context or not is_bare(text):
                lead = "" if not paragraphs else "Now: " if context else "Then: "
                paragraphs.append(lead + cut_middle(text, MAX_MESSAGE_CHARACTERS))
                context = []
    return "\n\n".join(paragraphs)


def asks_nothing(events: Sequence[Event]) -> bool:
    """Whether the user said no more than "continue" or "2", or sent an image alone."""
    return all(is_bare(event.prompt or event.addition or "") for event in events)


def only_closes(turn: Turn) -> bool:
    """Whether it is a turn such as "commit this", which does no work of its own."""
    events = turn.events
    return asks_nothing(events) and not (edits_files(events) or turn.asks or turn.withdrawn)


def needs_an_image(events: Sequence[Event]) -> bool:
    """Whether a request points at an image, or says little beside one."""
    said = (event.prompt or event.addition or "" for event in events)
    return any(
        _POINTS.search(words := _IMAGE.sub("", text)) or len(words_of(words)) < SHORT_WORDS // 2
        for text in said
        if _IMAGE.search(text)
    )


def undoes(turn: Turn) -> bool:
    """Whether the user has the turn before taken back, or says that they took it back."""
    return bool(_UNDOES.search(turn.prompt[:300]))


def _context(turn: Turn, told: set[Turn], depth: int = 1) -> Iterator[str]:
    """What a request such as "ok, do that" refers to. `told` gains the turns that are quoted."""
    before = turn.previous
    while before and only_closes(before):
        before = before.previous
    if before is None or depth > MAX_CONTEXT_TURNS or not _leans_back(turn, before):
        return
    if before not in told:
        told.add(before)
        yield from _context(before, told, depth + 1)
        if not is_bare(before.prompt):
            limit = MAX_MESSAGE_CHARACTERS if before.interrupted else MAX_CONTEXT_CHARACTERS
            yield f"Earlier I said: {cut_middle(_tidied(before.prompt), limit)}"
    # A report of finished work would only tell the answer.
    if depth == 1 and (reply := before.reply) and (before.asks or not edits_files(before.events)):
        yield f"You replied: {cut_middle(reply, MAX_CONTEXT_CHARACTERS)}"


def _leans_back(turn: Turn, before: Turn) -> bool:
    text = _tidied(turn.prompt)
    if not text:
        return False
    words = len(words_of(text))
    responds = words <= 3 * SHORT_WORDS and (before.asks or _RESPONDS.match(text))
    # After mere talk, a short request may be "carry that out" in any words or language.
    is_talk = not (edits_files(before.events) or undoes(before))
    refers = words <= SHORT_WORDS and (is_talk or _REFERS.search(text))
    return bool(is_bare(text) or undoes(turn) or responds or refers)


def _tidied(text: str) -> str:
    """Remove requests to commit and images, since a task's agent has neither git nor them."""
    if len(text) < MAX_CONTEXT_CHARACTERS:
        text = without(text, filter(is_about_git, clauses(text)))
    return _IMAGE.sub("[an image, not shown]", text).strip()
