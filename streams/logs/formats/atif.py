"""Reads trajectories in the Agent Trajectory Interchange Format, of any version 1."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from streams.logs.events import REASONING, SUBAGENT, UNKNOWN_FOLDER, Event, Session
from streams.logs.values import (
    content_text,
    json_object,
    listed,
    mapping,
    moment,
    string,
    tool_call,
)
from streams.reconstruction.reasons import Reason
from weave.errors import InputError
from weave.hashing import digest
from weave.messages import Message
from weave.reading import parse

_VERSION = re.compile(r"(ATIF-)?v?1(\.\d+)?", re.IGNORECASE)
_FRAMED_TASK = re.compile(r"\nTask Description:\n(.+)\n\s*Current terminal state:", re.DOTALL)
_SHELL_PROMPT = re.compile(r"^\w+@[\w.-]+:(/\S*)[#$] ", re.MULTILINE)
_CHANGES_FOLDER = re.compile(r"\b(cd|pushd)\s")


class _Observation(BaseModel):
    results: list[dict[str, Any]] | None = None


class _Step(BaseModel):
    source: Literal["system", "user", "agent"]
    message: Any = None
    timestamp: Any = None
    reasoning_content: Any = None
    tool_calls: list[dict[str, Any]] | None = None
    observation: _Observation | None = None
    is_copied_context: bool | None = None


class _Trajectory(BaseModel):
    steps: list[_Step]
    subagent_trajectories: "list[_Trajectory] | None" = None


def is_atif(data: Any) -> bool:
    """Whether some JSON says that it is a trajectory."""
    keys = mapping(data).keys()
    labelled = str(mapping(data).get("schema_version")).upper().startswith("ATIF")
    return labelled or {"schema_version", "steps"} <= keys or {"agent", "steps"} <= keys


def read_atif(path: Path, data: dict[str, Any]) -> Session:
    """One trajectory, with those of its subagents that it embeds."""
    version = data.get("schema_version", "1")
    if not _VERSION.fullmatch(str(version)):
        raise InputError(
            f"{path}: schema_version: {version!r:.40} is not one that this Weave reads. "
            "Upgrade Weave, or give a trajectory of ATIF-v1."
        )
    trajectory = parse(_Trajectory, data, str(path))
    own = mapping(data, "extra", "weave")
    session = Session(path, participant=string(own.get("participant")))
    session.started = moment(own.get("at"))
    # Arms that were given the same recall share one episode, which is exported for each.
    name = digest(data.get("session_id"), data["steps"]) if own else digest(data)
    events = session.events = list(_events(trajectory, name, session, None))
    for event in events:
        if event.message.role == "user" and not event.message.speaker:
            event.prompt = _prompt(event.message.content)
    if instruction := string(own.get("instruction")):
        # One episode is one task, whatever else the harness said to the agent.
        for number, event in enumerate([each for each in events if each.prompt]):
            event.prompt = None if number else instruction
    else:
        _lose_track_of_folder(events)
    if data.get("continued_trajectory_ref") or any(event.copied for event in events):
        session.history_only = Reason.SPLIT
    session.folder = string(own.get("workdir")) or _folder(mapping(data, "agent", "extra"), events)
    return session


def _events(
    trajectory: _Trajectory, name: str, session: Session, speaker: str | None
) -> Iterator[Event]:
    """Sessions' ids are often placeholders, so a step is known by its file's content."""
    for number, step in enumerate(trajectory.steps):
        session.counts[REASONING] += bool(step.reasoning_content)
        for part, message in enumerate(_messages(step, number)):
            named = speaker if message.role != "tool" else None
            yield Event(
                message.model_copy(update={"speaker": named}),
                (f"{name} {number} {part}",),
                commands=_keystrokes(message),
                copied=bool(step.is_copied_context),
            )
    for number, embedded in enumerate(trajectory.subagent_trajectories or ()):
        yield from _events(embedded, f"{name} subagent {number}", session, SUBAGENT)


def _messages(step: _Step, number: int) -> Iterator[Message]:
    calls = tuple(
        tool_call(
            call.get("function_name"),
            call.get("arguments"),
            call.get("tool_call_id") or f"call_{number}_{position}",
        )
        for position, call in enumerate(step.tool_calls or ())
    )
    yield Message(
        role="assistant" if step.source == "agent" else step.source,
        content=content_text(step.message),
        time=moment(step.timestamp),
        tool_calls=calls,
    )
    results = (step.observation.results or []) if step.observation else []
    for position, result in enumerate(results):
        if result.get("content") is not None or not result.get("subagent_trajectory_ref"):
            in_turn = calls[position].id if len(results) == len(calls) else None
            call_id = string(result.get("source_call_id")) or in_turn
            content = content_text(result.get("content"))
            yield Message(role="tool", content=content, tool_call_id=call_id)


def _prompt(text: str) -> str | None:
    """Terminus puts the task among its rules for replying."""
    framed = _FRAMED_TASK.search(text)
    return (framed[1] if framed else text).strip() or None


def _keystrokes(message: Message) -> tuple[str, ...]:
    """Terminus may log its commands only in the reply."""
    if message.role != "assistant" or message.tool_calls:
        return ()
    commands = listed(mapping(json_object(message.content)).get("commands"))
    typed = [string(mapping(command).get("keystrokes")) for command in commands]
    tagged = re.findall(r"<keystrokes[^>]*>(.*?)</keystrokes>", message.content, re.DOTALL)
    return tuple(filter(None, typed or tagged))


def _lose_track_of_folder(events: list[Event]) -> None:
    """The format does not say whether a `cd` lasts beyond its command."""
    moved = False
    for event in events:
        calls = event.message.tool_calls
        typed = [str(c.arguments.get(key)) for c in calls for key in ("command", "keystrokes")]
        moves = [bool(_CHANGES_FOLDER.search(each)) for each in (*event.commands, *typed)]
        if moved or (any(moves) and len(calls) + len(event.commands) > 1):
            event.folder = UNKNOWN_FOLDER
        moved = moved or any(moves)


def _folder(agent: dict[str, Any], events: list[Event]) -> str | None:
    """The format has no field for it, so it is read from a shell's prompt or a file's path."""
    named = [agent.get("cwd"), *listed(agent.get("cwds"))]
    prompts = (_SHELL_PROMPT.search(e.message.content) for e in events if e.message.role == "tool")
    paths = (
        re.match(r"(?!/tmp/)(/(?:(?:home|Users)/[^/]+/)?[^/]+)/", str(call.arguments.get(key)))
        for event in events
        for call in event.message.tool_calls
        for key in ("path", "file_path")
    )
    found = [*map(string, named), *(match[1] for match in (*prompts, *paths) if match)]
    return next(filter(None, found), None)
