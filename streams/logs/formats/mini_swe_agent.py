"""Reads mini-swe-agent's trajectories."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from streams.logs.events import REASONING, Event, Session
from streams.logs.formats.responses import read_item
from streams.logs.values import content_text, listed, mapping, moment, string, tool_call
from weave.errors import InputError
from weave.hashing import digest
from weave.messages import Message, ToolCall

_BLOCK = re.compile(r"```(?:bash|mswea_bash_command)[ \t]*\n(.*?)\n```", re.DOTALL)
_TASK = re.compile(r"\{\{-?\s*task\s*-?\}\}")
_TEMPLATE_TAG = re.compile(r"\{[{%#]|[}%#]\}")
_NEW_TASK = "The user added a new task:"


def is_mini_swe_agent(data: Any) -> bool:
    """Whether some JSON is such a trajectory, or a bare list of chat messages."""
    messages = _logged_messages(data)
    declared = str(mapping(data).get("trajectory_format")).startswith("mini-swe-agent")
    return declared or any({"role", "content"} <= mapping(each).keys() for each in messages[:2])


def read_mini_swe_agent(path: Path, data: Any) -> Session:
    """Read one run. It logs commands' output as the user's words, which become a tool's."""
    info = mapping(data, "info")
    folder = string(mapping(info, "config", "environment").get("cwd"))
    session = Session(path, folder=folder)
    submission = string(info.get("submission")) or ""
    if submission.lstrip().startswith("diff --git"):
        session.diff = submission
    name = digest(_logged_messages(data))
    for number, logged in enumerate(_logged_messages(data)):
        if not isinstance(logged, dict):
            raise InputError(
                f"{path}: messages[{number}]: expected a message with `role` and `content`, "
                f"but found {logged!r:.60}. Remove it."
            )
        for message in _messages(logged, session):
            keys = (f"{name} {len(session.events)}",)
            session.events.append(_event(message, keys, session.events, info))
    return session


def _logged_messages(data: Any) -> list[Any]:
    return listed(data.get("messages") if isinstance(data, dict) else data)


def _messages(logged: dict[str, Any], session: Session) -> Iterator[Message]:
    role, time = logged.get("role"), _time(logged)
    text = content_text(logged.get("content"))
    if role == "assistant":
        yield _reply(logged, text, time, len(session.events))
    elif role == "tool":
        call_id = string(logged.get("tool_call_id"))
        yield Message(role="tool", content=text, time=time, tool_call_id=call_id)
    elif role in ("system", "user", "exit"):
        yield Message(role="user" if role == "user" else "system", content=text, time=time)
    else:
        for item in map(mapping, listed(logged.get("output")) if "object" in logged else [logged]):
            if message := read_item(item, time):
                yield message
            elif item.get("type") == "reasoning":
                session.counts[REASONING] += 1
            else:
                session.count_unknown(role or item.get("type"))


def _time(logged: dict[str, Any]) -> datetime | None:
    extra = mapping(logged, "extra")
    created = mapping(extra, "response").get("created")
    return moment(logged.get("timestamp") or extra.get("timestamp") or created)


def _reply(logged: dict[str, Any], text: str, time: datetime | None, number: int) -> Message:
    calls = [
        tool_call(function.get("name"), function.get("arguments"), mapping(each).get("id"))
        for each in listed(logged.get("tool_calls"))
        for function in [mapping(each, "function")]
    ]
    # With more than one block, the agent runs none and complains.
    if not calls and len(blocks := _BLOCK.findall(text)) == 1:
        calls = [ToolCall(arguments={"command": blocks[0]}, id=f"call_{number}")]
        text = _BLOCK.sub("", text).strip()
    return Message(role="assistant", content=text, time=time, tool_calls=tuple(calls))


def _event(
    message: Message, keys: tuple[str, ...], earlier: list[Event], info: dict[str, Any]
) -> Event:
    text = message.content
    if message.role != "user":
        return Event(message, keys)
    if text.startswith(_NEW_TASK):
        return Event(message, keys, prompt=text.removeprefix(_NEW_TASK).strip() or None)
    if not any(event.prompt for event in earlier):
        template = string(mapping(info, "config", "agent").get("instance_template")) or ""
        return Event(message, keys, prompt=_task(text, template) or None)
    if calls := earlier[-1].message.tool_calls:
        observed = {"role": "tool", "tool_call_id": calls[0].id}
        return Event(message.model_copy(update=observed), keys)
    return Event(message, keys)


def _task(prompt: str, template: str) -> str:
    """The task without the rules around it, which are about another agent's way to reply."""
    parts = _TASK.split(template)
    if len(parts) == 2:
        before = _TEMPLATE_TAG.split(parts[0])[-1].strip()
        after = _TEMPLATE_TAG.split(parts[1])[0].strip()
        start, end = prompt.find(before), prompt.rfind(after)
        if 0 <= start <= end and (task := prompt[start + len(before) : end].strip()):
            return task
    return prompt.strip()
