"""What every kind of log is read into."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from weave.messages import Message

REASONING = "Pieces of a model's private reasoning, left out"
UNKNOWN_FOLDER = "?"
DAMAGED = "damaged line"
"""The type of a line that could not be read."""
SUBAGENT = "subagent"
"""The speaker of what a subagent said and did."""


@dataclass
class Event:
    """One logged message, or a part of one."""

    message: Message
    keys: tuple[str, ...]
    """An event with one of the same keys, in any file, is the same event."""
    prompt: str | None = None
    """What the user asked, if a task starts here."""
    addition: str | None = None
    """What the user added to the request while the agent worked."""
    withdrawn: bool = False
    """The user rewound the conversation to before it."""
    mark: Literal["interrupted", "damaged"] | None = None
    """Whether it shows that its turn was interrupted, or that a line of the turn is lost."""
    reply: str | None = None
    """Parts of one reply share this."""
    folder: str | None = None
    """Where its commands ran, if not in the session's folder."""
    commands: tuple[str, ...] = ()
    """Commands that it ran without a tool call."""
    commit: str | None = None
    """A git commit that holds the workspace as the prompt found it."""
    failed: bool = False
    details: dict[str, Any] = field(default_factory=dict)
    """What the log holds of a tool's result, besides what the model saw."""
    copied: bool = False
    """The log says that it repeats a message of another file."""


@dataclass
class Session:
    """One file's events, in order."""

    path: Path
    events: list[Event] = field(default_factory=list)
    id: str | None = None
    folder: str | None = None
    """The folder that the agent worked in."""
    commit: str | None = None
    participant: str | None = None
    started: datetime | None = None
    delegated: bool = False
    """It is a subagent's log, and belongs to a turn in the session of the same id."""
    diff: str | None = None
    """All that the session changed, as git printed it."""
    history_only: str | None = None
    counts: Counter[str] = field(default_factory=Counter)
    """How many things of each kind were read and left out."""

    @property
    def start(self) -> datetime | None:
        """The time of its first message, or else the one in its header."""
        return next((e.message.time for e in self.events if e.message.time), self.started)

    def count_unknown(self, kind: object) -> None:
        """Count an event of a type that Weave does not know."""
        self.counts[f"Unknown events of the type {kind!r:.60}, left out"] += 1


def damage(key: str) -> Event:
    """The event that stands in for a line that could not be read."""
    note = Message(role="system", content="(A damaged line of the log is left out here.)")
    return Event(note, (key,), mark="damaged")
