"""What a gatherer hands over: work as it happened, with real names still in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from weave.blobs import Blobs
from weave.messages import Message
from weave.tree import Changes, path_problem

ID_LENGTH = 12

# Git's own folder, what a suite would take for a Windows or home path, and bytes that are no UTF-8.
_REFUSED_PATH = re.compile(r"(^|/)\.git(/|$)|\\|^[a-z]:/|^~/|[\ud800-\udfff]", re.IGNORECASE)


def is_refused_path(path: str) -> bool:
    """Whether a gatherer must leave a file of this path out of its workspaces."""
    return bool(_REFUSED_PATH.search(path) or path_problem(path))


@dataclass(frozen=True)
class Person:
    """Someone whose name must not reach the suite. All of these get one pseudonym."""

    name: str
    """For a participant, what their pieces have as `participant`."""
    aliases: tuple[str, ...] = ()
    """Other spellings, and account names."""
    addresses: tuple[str, ...] = ()
    hidden: bool = False
    """The user asked to hide the name, so that exact spelling is replaced wherever it stands."""
    participates: bool = False
    """Some of the work is theirs, so their name is replaced even where a package has it."""


@dataclass(frozen=True)
class Piece:
    """One piece of someone's work."""

    id: str
    """Unique among all pieces, the same at every import, and free of anything personal."""
    participant: str
    at: datetime
    start: str
    """The workspace before it, as `weave.tree.store_tree` named it."""
    changes: Changes = field(default_factory=dict)
    instruction: str | None = None
    """What was really asked, if that is known. Otherwise one is written from the changes."""
    summary: str = ""
    """What was said of the work afterwards, such as a commit's message."""
    messages: tuple[Message, ...] = ()
    """The logged trajectory. Without one, the changes are replayed as commands."""
    history_only: str | None = None
    """Why it cannot be a target, such as a start state that is unknown."""
    unasked: frozenset[str] = frozenset()
    """The changed paths that the instruction does not cover, such as one edited by hand."""


@dataclass(frozen=True)
class Gathered:
    """All the work in a source."""

    name: str
    description: str
    pieces: Sequence[Piece]
    """Earliest first."""
    blobs: Blobs
    """Holds every start tree and changed file."""
    people: Sequence[Person] = ()
    """Participants need be listed only to give their aliases and addresses."""
    dropped: Mapping[str, int] = field(default_factory=dict)
    """What became no piece, counted by reason."""
    notes: tuple[str, ...] = ()
    """Lines for the user to read at the end."""
