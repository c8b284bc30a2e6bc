"""Anthropic's Messages format, to and from the chat format that all our models speak."""

import json
from collections.abc import Iterator
from typing import Any

from weave.gateway import responses
from weave.gateway.wire import BadRequest, Body
from weave.hashing import digest
from weave.models.contract import ChatRequest, Completion
from weave.models.replies import json_objects
from weave.models.usage import Usage

_CHOICES = {"auto": "auto", "any": "required", "none": "none"}
_STOPS = {"stop": "end_turn", "length": "max_tokens", "refused": "refusal"}


def read_request(body: Body) -> ChatRequest:
    """Read a request by way of the Responses format, which has the same structure."""
    try:
        request = responses.read_request(_as_responses(body))
    except (KeyError, TypeError, AttributeError) as error:
        raise BadRequest(f"the request is not in the Messages format ({error!r})") from None
    stops = {"stop": body["stop_sequences"]} if body.get("stop_sequences") else {}
    return request.model_copy(update={"parameters": request.parameters | stops})


def write_message(completion: Completion, body: Body) -> Body:
    """A whole message. Reasoning stays on the host, which gives it back to the model."""
    content = [{"type": "text", "text": completion.text}] if completion.text else []
    name = digest(body.get("messages"), completion.message)[:24]
    calls = completion.message.get("tool_calls") or []
    # This format has no way to pass on half a call.
    whole = calls[:-1] if completion.finish == "length" else calls
    content += [_tool_use(call, f"toolu_{name}_{at}") for at, call in enumerate(whole)]
    uses_tools = calls and completion.finish == "stop"
    return {
        "id": f"msg_{name}",
        "type": "message",
        "role": "assistant",
        "model": body.get("model"),
        "content": content,
        "stop_reason": "tool_use" if uses_tools else _STOPS[completion.finish],
        "stop_sequence": None,
        "usage": _usage(completion.usage),
    }


def write_events(completion: Completion, body: Body) -> list[Body]:
    """The message as a stream of events. It is sent only when whole, so a call can be retried."""
    message = write_message(completion, body)
    begun: Body = message | {"content": [], "stop_reason": None}
    events: list[Body] = [{"type": "message_start", "message": begun}]
    for index, block in enumerate(message["content"]):
        events += [event | {"index": index} for event in _block_events(block)]
    end = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    events.append({"type": "message_delta", "delta": end, "usage": message["usage"]})
    return [*events, {"type": "message_stop"}]


def _as_responses(body: Body) -> Body:
    """Tools that the provider would run have no schema, and are left out."""
    system = [{"role": "system", "content": body["system"]}] if body.get("system") else []
    choice = body.get("tool_choice") or {"type": "auto"}
    shape = (body.get("output_config") or {}).get("format")
    return {
        "input": [item for turn in (*system, *body["messages"]) for item in _items(turn)],
        "tools": [
            tool | {"type": "function", "parameters": tool["input_schema"]}
            for tool in body.get("tools") or ()
            if "input_schema" in tool
        ],
        "tool_choice": _CHOICES.get(choice["type"], choice),
        "parallel_tool_calls": not choice.get("disable_parallel_tool_use"),
        "max_output_tokens": body.get("max_tokens"),
        "text": {"format": shape and {"name": "answer", **shape}},
        **{key: body.get(key) for key in ("temperature", "top_p")},
    }


def _items(turn: Body) -> Iterator[Body]:
    blocks = _blocks(turn["content"])
    for block in blocks:
        if block["type"] == "tool_result":
            output = _parts(_blocks(block.get("content") or ""))
            yield {
                "type": "function_call_output",
                "call_id": block["tool_use_id"],
                "output": output,
            }
    if parts := _parts(blocks):
        yield {"role": turn["role"], "content": parts}
    for block in blocks:
        if block["type"] == "tool_use":
            call = {"type": "function_call", "call_id": block["id"], "name": block["name"]}
            yield call | {"arguments": json.dumps(block["input"], ensure_ascii=False)}


def _blocks(content: str | list[Body]) -> list[Body]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _parts(blocks: list[Body]) -> list[Body]:
    parts = []
    for block in blocks:
        if block["type"] == "text":
            parts.append(block)
        elif block["type"] == "image":
            source = block["source"]
            url = source.get("url") or f"data:{source['media_type']};base64,{source['data']}"
            parts.append({"type": "input_image", "image_url": url})
        elif block["type"] not in ("tool_use", "tool_result", "thinking", "redacted_thinking"):
            raise BadRequest(f"a block of the type {block['type']!r} is not served")
    return parts


def _tool_use(call: Body, spare_id: str) -> Body:
    """Arguments that are no JSON object become an empty one, which the program then refuses."""
    function = call["function"]
    arguments: list[Any] = json_objects(function.get("arguments") or "") or [{}]
    call_id, name = call.get("id") or spare_id, function.get("name") or ""
    return {"type": "tool_use", "id": call_id, "name": name, "input": arguments[0]}


def _block_events(block: Body) -> Iterator[Body]:
    if block["type"] == "text":
        begun, delta = block | {"text": ""}, {"type": "text_delta", "text": block["text"]}
    else:
        begun = block | {"input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    yield {"type": "content_block_start", "content_block": begun}
    yield {"type": "content_block_delta", "delta": delta}
    yield {"type": "content_block_stop"}


def _usage(usage: Usage) -> Body:
    cached = usage.cached_input_tokens + usage.cache_write_tokens
    return {
        "input_tokens": max(usage.input_tokens - cached, 0),
        "cache_read_input_tokens": usage.cached_input_tokens,
        "cache_creation_input_tokens": usage.cache_write_tokens,
        "output_tokens": usage.output_tokens,
    }
