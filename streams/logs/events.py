"""What every kind of log is read into, and tolerant ways to look into logged data."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from weave.messages import Message, ToolCall
from weave.reading import load_json, read_moment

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
    """What it says of the turn that it is in."""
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
    """A subagent's, which is part of a task in the session of the same id."""
    diff: str | None = None
    """All that the session changed, as git printed it."""
    history_only: str | None = None
    counts: Counter[str] = field(default_factory=Counter)
    """What was read and is no message."""

    @property
    def start(self) -> datetime | None:
        return next((e.message.time for e in self.events if e.message.time), self.started)

    def count_unknown(self, kind: object) -> None:
        self.counts[f"Unknown events of the type {kind!r:.60}, left out"] += 1


def mapping(value: Any, *path: str) -> dict[str, Any]:
    """The object at a path of keys, or an empty one."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    """A list, or an empty one."""
    return value if isinstance(value, list) else []


def string(value: Any) -> str | None:
    """Text that is not empty, or None."""
    return value if isinstance(value, str) and value else None


def texts_in(value: Any) -> Iterator[str]:
    """Every text in some JSON, apart from its keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def damage(key: str) -> Event:
    """Stands in for a line that could not be read."""
    note = Message(role="system", content="(A damaged line of the log is left out here.)")
    return Event(note, (key,), mark="damaged")


def moment(value: Any) -> datetime | None:
    """A time that is spelled out or in seconds since 1970, or None."""
    try:
        if isinstance(value, int | float) and value > 0:
            return datetime.fromtimestamp(value, UTC)
        return read_moment(value) if value else None
    except (ValueError, OverflowError, OSError):
        return None


def content_text(content: Any) -> str:
    """Text, or a list of parts, as text. A part such as an image leaves its name."""
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, list):
        return "\n".join(filter(None, map(content_text, content)))
    part = mapping(content)
    if isinstance(part.get("text"), str):
        return str(part["text"])
    if any(medium in str(part.get("type")) for medium in ("image", "audio", "document", "file")):
        return f"[{part['type']}]"
    return json.dumps(content, ensure_ascii=False)


def tool_call(name: Any, arguments: Any, call_id: Any) -> ToolCall:
    """Arguments are an object, JSON in a string, or free text, which becomes `input`."""
    if isinstance(arguments, str) and (spelled := json_object(arguments)) is not None:
        arguments = spelled
    if not isinstance(arguments, dict):
        arguments = {} if arguments is None else {"input": arguments}
    return ToolCall(name=string(name) or "unknown", arguments=arguments, id=string(call_id))


def json_object(text: str) -> dict[str, Any] | None:
    """The object that a text spells, if it spells one."""
    try:
        found = load_json(text) if text.lstrip().startswith("{") else None
    except ValueError:
        return None
    return found if isinstance(found, dict) else None
