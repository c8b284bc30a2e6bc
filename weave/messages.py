"""The turns of a trajectory, in suites, experiences and episodes alike."""

import json
import re
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, JsonValue

from weave.frozen import Frozen
from weave.reading.moments import Moment
from weave.reading.yaml_file import typed

__all__ = ["Message", "ToolCall", "render_messages"]


class ToolCall(Frozen):
    """One use of a tool, such as `bash` with the argument `command`."""

    name: str = "bash"
    """The tool's name."""
    arguments: Annotated[dict[str, JsonValue], BeforeValidator(typed)] = Field(default_factory=dict)
    """What it was called with."""
    id: str | None = None
    """The id that its result answers to."""


class Message(Frozen):
    """One turn. A tool's result has the role `tool`, and follows the turn that called it."""

    role: Literal["system", "user", "assistant", "tool"]
    """Who or what it comes from."""
    content: str = ""
    """Its text."""
    speaker: str | None = None
    """The name of the person who said it."""
    time: Moment | None = Field(default=None, alias="at")
    """When it was said."""
    tool_calls: tuple[ToolCall, ...] = ()
    """The tools that the assistant called in this turn."""
    tool_call_id: str | None = None
    """For a tool's result, the id of its call."""


def render_messages(messages: Iterable[Message]) -> str:
    """A trajectory as plain text."""
    return "\n".join(filter(None, map(_render_message, messages)))


def _render_message(message: Message) -> str:
    parts = [message.content.rstrip(), *map(_render_call, message.tool_calls)]
    if not any(parts):
        return ""
    who = message.speaker or ("output" if message.role == "tool" else message.role)
    when = f" ({message.time:%Y-%m-%d %H:%M})" if message.time else ""
    return "\n".join(filter(None, [f"{who}{when}: {parts[0]}".rstrip(), *parts[1:]]))


def _render_call(call: ToolCall) -> str:
    command = call.arguments.get("command")
    if call.name == "bash" and isinstance(command, str) and len(call.arguments) == 1:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", command))])
        return f"{fence}bash\n{command.rstrip()}\n{fence}"
    return f"{call.name}({json.dumps(call.arguments, ensure_ascii=False, sort_keys=True)})"
