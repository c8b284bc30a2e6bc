"""Makes a piece of work of some turns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from streams.logs.events import Event
from streams.logs.paths import posix
from streams.logs.requests import instruction_of
from streams.logs.roots import WORKSPACE
from streams.logs.turns import Turn
from streams.reconstruction.pieces import ID_LENGTH, Piece
from streams.reconstruction.reasons import Reason
from streams.reconstruction.text.clauses import is_bare
from weave.hashing import digest

_UNPROMPTED = "(The log holds no prompt for this work.)"

TurnParts = Sequence[tuple[Turn, list[Event]]]
"""Turns, each with those of its events that count."""


def piece_of(asked: TurnParts, done: TurnParts, roots: Sequence[str], participant: str) -> Piece:
    """Make a piece with no files yet. `asked` gives its instruction, and `done` its trajectory."""
    first = asked[0][0]
    # The task is done in another folder, so each spelling of the user's own is replaced.
    logged = [folder for turn, _ in asked if (folder := turn.session.folder)]
    folders = [*roots, *(folder for folder in logged if posix(folder) in roots)]
    instruction = _moved(instruction_of(asked), folders)
    moved = (replace(turn, events=[_with_moved(e, folders) for e in own]) for turn, own in done)
    messages = [message for turn in moved for message in turn.messages()]
    unasked = Reason.NO_REQUEST if first.prompt else Reason.NO_PROMPT
    return Piece(
        id=digest(first.events[0].keys[0])[:ID_LENGTH],
        participant=participant,
        at=first.at,
        start="",
        instruction=instruction or _moved(first.prompt, folders) or _UNPROMPTED,
        messages=tuple(messages),
        history_only=unasked if is_bare(instruction) else None,
    )


def piece_of_history(turn: Turn, root: str, participant: str) -> Piece:
    """Make a piece whose instruction is the prompt alone, since earlier tasks hold its context."""
    alone = replace(turn, previous=None)
    opening = [(alone, [turn.opening] if turn.opening else [])]
    return piece_of(opening, [(turn, turn.events)], [root], participant)


def _with_moved(event: Event, folders: Sequence[str]) -> Event:
    """A prompt's message changes as its instruction does, or a memory would get both."""
    if not event.prompt:
        return event
    content = event.message.content.replace(event.prompt, _moved(event.prompt, folders))
    return replace(event, message=event.message.model_copy(update={"content": content}))


def _moved(text: str, folders: Sequence[str]) -> str:
    text = text.replace("\0", "\ufffd")
    spellings = sorted(set(folders) - {"/"}, key=len, reverse=True)
    pattern = rf"(?<![\w./-])(?:{'|'.join(map(re.escape, spellings))})(?![\w-]|\.\w)"
    return re.sub(pattern, WORKSPACE, text) if spellings else text
