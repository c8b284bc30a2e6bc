"""Keeps a request from a sandbox from reaching anything but the model."""

from typing import Any

from weave.gateway.wire import BadRequest
from weave.models.contract import ChatRequest, WireMessage


def screen(request: ChatRequest) -> None:
    """Refuse links and hosted tools, through which a sandbox could reach the network."""
    for tool in request.tools:
        if tool.get("type") != "function" or tool.keys() - {"type", "function", "cache_control"}:
            raise BadRequest("only function tools are served to a sandbox")
        if not isinstance(tool["function"], dict) or "name" not in tool["function"]:
            raise BadRequest("each function tool must have a name")
    for message in request.messages:
        if not _is_well_formed(message):
            raise BadRequest("a message is not in the chat format")
        content = message.get("content")
        if isinstance(content, list) and not all(map(_is_inline, content)):
            raise BadRequest("a message may hold text, and pictures as data: URLs, but no link")


def _is_well_formed(message: WireMessage) -> bool:
    calls = message.get("tool_calls") or []
    return (
        message["role"] in ("system", "developer", "user", "assistant", "tool")
        and isinstance(message.get("content"), str | list | None)
        and isinstance(message.get("tool_call_id"), str | None)
        and isinstance(calls, list)
        and all(isinstance(call, dict) and isinstance(call.get("function"), dict) for call in calls)
    )


def _is_inline(part: Any) -> bool:
    if not isinstance(part, dict):
        return False
    if part.get("type") == "text":
        return isinstance(part.get("text"), str) and "image_url" not in part
    picture = part.get("image_url")
    url = picture.get("url") if isinstance(picture, dict) else picture
    # litellm takes any text with a scheme in it, anywhere, for a link.
    is_data = isinstance(url, str) and url.startswith("data:image/") and "://" not in url
    return part.get("type") == "image_url" and is_data
