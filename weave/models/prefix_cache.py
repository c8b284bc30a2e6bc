"""Marks a prompt's reusable start, for the providers that cache nothing unless they are told to."""

from copy import deepcopy

from weave.models.contract import ChatRequest, WireMessage

_MARKER = {"type": "ephemeral"}


def needs_markers(name: str) -> bool:
    """Whether it is Claude, but not on an OpenAI-compatible server, which may refuse markers."""
    return "claude" in name.lower() and not name.startswith("openai/")


def with_markers(request: ChatRequest) -> list[WireMessage]:
    """The messages, marked at the end of a conversation that is likely to go on.

    Writing to the cache costs extra, so a single question has only its system prompt marked.
    """
    messages = deepcopy(list(request.messages))
    if any(map(_is_marked, messages)):
        return messages
    may_use_tools = request.tools and request.parameters.get("tool_choice") in (None, "auto")
    goes_on = may_use_tools or any(message["role"] == "assistant" for message in messages)
    system = [message for message in messages if message["role"] == "system"]
    for message in (*system[-1:], *(messages[-1:] if goes_on else ())):
        content = message.get("content")
        if content:
            last = content[-1] if isinstance(content, list) else message
            last["cache_control"] = dict(_MARKER)
    return messages


def _is_marked(message: WireMessage) -> bool:
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    return any("cache_control" in part for part in (message, *parts))
