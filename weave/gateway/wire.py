"""The OpenAI request and response formats, to and from ours."""

import base64
import json
import struct
from typing import Any

from weave.models.contract import ChatRequest, Completion, Embedding
from weave.models.usage import Usage
from weave.tokens import well_formed

Body = dict[str, Any]

# Any other parameter could redirect litellm, or differ between two calls that ask the same.
_FORWARDED = (
    *("temperature", "top_p", "seed", "stop", "frequency_penalty", "presence_penalty"),
    *("max_tokens", "max_completion_tokens", "response_format"),
    *("tool_choice", "parallel_tool_calls"),
)
_FINISHES = {"stop": "stop", "length": "length", "refused": "content_filter"}


class BadRequest(Exception):
    """A request that is not in the format."""


def read_body(content: bytes) -> Body:
    """A request's JSON object."""
    try:
        body = json.loads(well_formed(json.dumps(json.loads(content), ensure_ascii=False)))
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise BadRequest("the body must be a JSON object")
    return body


def read_chat(body: Body) -> ChatRequest:
    """Read a chat request. The model that it names is ignored, since the run's model answers."""
    messages, tools = body.get("messages"), body.get("tools") or []
    if not messages or not _are_objects(messages, "role"):
        raise BadRequest("`messages` must be a list of messages, each with a role")
    if not _are_objects(tools, "function"):
        raise BadRequest("`tools` must be a list of function tools")
    if body.get("n") not in (None, 1):
        raise BadRequest("only one choice is served, so `n` must be 1")
    parameters = {key: body[key] for key in _FORWARDED if body.get(key) is not None}
    return ChatRequest(messages=tuple(messages), tools=tuple(tools), parameters=parameters)


def read_texts(body: Body) -> list[str]:
    """The texts to embed."""
    texts = [body["input"]] if isinstance(body.get("input"), str) else body.get("input")
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise BadRequest("`input` must be text or a list of texts, not token ids")
    return texts


def write_chat(completion: Completion, body: Body) -> Body:
    """A chat completion."""
    message: Body = {"role": "assistant", "content": completion.text}
    finish = _FINISHES[completion.finish]
    if calls := completion.message.get("tool_calls"):
        message |= {"content": completion.text or None, "tool_calls": calls}
        finish = "tool_calls" if finish == "stop" else finish
    return {
        "id": "chatcmpl-weave",
        "object": "chat.completion",
        "created": 0,
        "model": body.get("model"),
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": _usage(completion.usage),
    }


def write_chunks(completion: Completion, body: Body) -> list[Body]:
    """The completion as a stream of chunks. It is sent only when whole, so it can be stored."""
    whole = write_chat(completion, body)
    (choice,) = whole["choices"]
    delta = dict(choice["message"])
    if "tool_calls" in delta:
        delta["tool_calls"] = [{**call, "index": at} for at, call in enumerate(delta["tool_calls"])]
    chunk = whole | {"object": "chat.completion.chunk"}
    last = {"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}
    return [
        chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}], "usage": None},
        chunk | {"choices": [last]},
    ]


def write_embedding(embedding: Embedding, body: Body) -> Body:
    """An embedding response, in floats or in base64."""

    def spell(vector: list[float]) -> object:
        if body.get("encoding_format") != "base64":
            return vector
        return base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()

    return {
        "object": "list",
        "model": body.get("model"),
        "data": [
            {"object": "embedding", "index": index, "embedding": spell(vector)}
            for index, vector in enumerate(embedding.vectors)
        ],
        "usage": _usage(embedding.usage),
    }


def _are_objects(items: object, key: str) -> bool:
    return isinstance(items, list) and all(isinstance(each, dict) and key in each for each in items)


def _usage(usage: Usage) -> Body:
    return {
        "prompt_tokens": usage.input_tokens,
        "prompt_tokens_details": {"cached_tokens": usage.cached_input_tokens},
        "completion_tokens": usage.output_tokens,
        "total_tokens": usage.input_tokens + usage.output_tokens,
    }
