"""Reads the items of OpenAI's Responses API, which Codex and mini-swe-agent both log."""

import json
from datetime import datetime
from typing import Any, Literal

from streams.logs.values import content_text, json_object, mapping, string, tool_call
from weave.messages import Message

_ROLES: dict[str, Literal["system", "user", "assistant"]] = {
    "user": "user",
    "assistant": "assistant",
    "system": "system",
    "developer": "system",
}


def read_item(item: dict[str, Any], time: datetime | None) -> Message | None:
    """The message that an item is, or None if it is of another kind."""
    kind = str(item.get("type"))
    call_id = string(item.get("call_id"))
    if kind == "message" and (role := _ROLES.get(str(item.get("role")))):
        return Message(role=role, content=content_text(item.get("content")), time=time)
    if kind.endswith("_output"):
        output = _output(item.get("output", item.get("tools")))
        return Message(role="tool", content=output, time=time, tool_call_id=call_id)
    if kind.endswith("_call"):
        arguments = item.get("arguments", item.get("input", item.get("action")))
        call = tool_call(item.get("name", kind.removesuffix("_call")), arguments, call_id)
        return Message(role="assistant", time=time, tool_calls=(call,))
    return None


def _output(output: Any) -> str:
    """A tool's output may be text, JSON in a string, a list of parts or an object."""
    wrapped = json_object(output) if isinstance(output, str) else None
    if wrapped and wrapped.keys() == {"output", "metadata"}:
        output = wrapped
    if not isinstance(output, dict):
        return content_text(output)
    if "output" not in output and "content" not in output:
        return json.dumps(output, ensure_ascii=False)
    text = content_text(output.get("output", output.get("content")))
    status = mapping(output, "metadata").get("exit_code") or int(output.get("success") is False)
    return f"{text}\n[exit status {status}]" if status else text
