"""Tolerant ways to look into logged JSON, which may hold anything anywhere."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from weave.messages import ToolCall
from weave.reading import load_json, read_timestamp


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


def moment(value: Any) -> datetime | None:
    """A logged time, or None if it cannot be read."""
    try:
        return read_timestamp(value)
    except (ValueError, OverflowError):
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
