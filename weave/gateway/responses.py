"""OpenAI's Responses format, to and from the chat format that all our models speak."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from weave.gateway.wire import BadRequest, Body
from weave.hashing import digest
from weave.models.contract import ChatRequest, Completion, WireMessage
from weave.models.usage import Usage

_INCOMPLETE = {"length": "max_output_tokens", "refused": "content_filter"}
_FREE_TEXT = {"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]}


@dataclass(frozen=True)
class _Tool:
    declared: Body
    namespace: str | None

    @property
    def takes_text(self) -> bool:
        return bool(self.declared["type"] == "custom")


def read_request(body: Body) -> ChatRequest:
    """The same question in the chat format. The model that it names is ignored."""
    if body.get("previous_response_id") or body.get("conversation"):
        raise BadRequest("no conversation is stored here, so send all of it in `input`")
    try:
        tools = tuple(_function(name, tool) for name, tool in _tools(body).items())
        messages = _messages(body)
        parameters = _parameters(body, has_tools=bool(tools))
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise BadRequest(f"the request is not in the Responses format ({error!r})") from None
    if not messages:
        raise BadRequest("`input` must be text or a list of items")
    return ChatRequest(messages=tuple(messages), tools=tools, parameters=parameters)


def write_response(completion: Completion, body: Body) -> Body:
    """A whole response."""
    name = digest(body.get("input"), completion.message)[:24]
    items = _output(completion, _tools(body))
    reason = _INCOMPLETE.get(completion.finish)
    return {
        "id": f"resp_{name}",
        "object": "response",
        "created_at": 0,
        "model": body.get("model"),
        "status": "incomplete" if reason else "completed",
        "incomplete_details": reason and {"reason": reason},
        "output": [{"id": f"item_{name}_{at}", **item} for at, item in enumerate(items)],
        "usage": _usage(completion.usage),
    }


def write_events(completion: Completion, body: Body) -> list[Body]:
    """The response as a stream of events. It is sent only when whole, so a call can be retried."""
    response = write_response(completion, body)
    begun: Body = response | {"status": "in_progress", "output": [], "usage": None}
    events: list[Body] = [{"type": "response.created", "response": begun}]
    for index, item in enumerate(response["output"]):
        events += [event | {"output_index": index} for event in _item_events(item)]
    events.append({"type": f"response.{response['status']}", "response": response})
    return [event | {"sequence_number": number} for number, event in enumerate(events)]


def _items(body: Body) -> list[Body]:
    given = body.get("input") or []
    return [{"role": "user", "content": given}] if isinstance(given, str) else list(given)


def _tools(body: Body) -> dict[str, _Tool]:
    """The tools by their names in the chat format, without those that a provider would run."""
    declared = list(body.get("tools") or ())
    for item in _items(body):
        declared += item["tools"] if item.get("type") == "additional_tools" else ()
    tools = {}
    for entry in declared:
        namespace = entry["name"] if entry["type"] == "namespace" else None
        for tool in entry["tools"] if namespace else [entry]:
            if tool["type"] in ("function", "custom"):
                tools[_flat_name(namespace, tool["name"])] = _Tool(tool, namespace)
    return tools


def _flat_name(namespace: str | None, name: str) -> str:
    return name if namespace in (None, "functions") else f"{namespace}__{name}"


def _function(name: str, tool: _Tool) -> Body:
    description = tool.declared.get("description") or ""
    parameters = tool.declared.get("parameters") or {"type": "object", "properties": {}}
    if tool.takes_text:
        parameters = _FREE_TEXT
        description += "\nHere, give that raw text as the string `input`."
        if grammar := (tool.declared.get("format") or {}).get("definition"):
            description += f" Its grammar:\n{grammar}"
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def _parameters(body: Body, *, has_tools: bool) -> Body:
    parameters = {key: body.get(key) for key in ("temperature", "top_p")}
    parameters["max_tokens"] = body.get("max_output_tokens")
    if has_tools and (choice := body.get("tool_choice")) != "auto":
        if isinstance(choice, dict):
            choice = {"type": "function", "function": {"name": choice["name"]}}
        parameters["tool_choice"] = choice
    if has_tools and body.get("parallel_tool_calls") is False:
        parameters["parallel_tool_calls"] = False
    shape = dict((body.get("text") or {}).get("format") or {})
    if (kind := shape.pop("type", "text")) != "text":
        parameters["response_format"] = {"type": kind, **({"json_schema": shape} if shape else {})}
    return {key: value for key, value in parameters.items() if value is not None}


def _messages(body: Body) -> list[WireMessage]:
    opening = [{"role": "system", "content": text} for text in [body.get("instructions")] if text]
    messages: list[WireMessage] = []
    # The chat format takes no picture from a tool, nor any message among the tools' results.
    pictures: list[Body] = []
    for item in [*opening, *_items(body)]:
        if item.get("type", "").endswith("_call_output"):
            text, shown = _content(item["output"])
            messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": text})
            pictures += shown
        elif message := _message(item):
            messages += [{"role": "user", "content": pictures}] if pictures else []
            pictures = []
            _append(messages, message)
    return [*messages, {"role": "user", "content": pictures}] if pictures else messages


def _message(item: Body) -> WireMessage | None:
    kind = item.get("type", "message")
    if kind == "message":
        text, pictures = _content(item["content"])
        content = [{"type": "text", "text": text}, *pictures] if pictures else text
        return {"role": item["role"].replace("developer", "system"), "content": content}
    if kind in ("function_call", "custom_tool_call"):
        is_text = kind == "custom_tool_call"
        arguments = json.dumps({"input": item["input"]}) if is_text else item["arguments"]
        function = {"name": _flat_name(item.get("namespace"), item["name"]), "arguments": arguments}
        call = {"id": item["call_id"], "type": "function", "function": function}
        return {"role": "assistant", "content": None, "tool_calls": [call]}
    if kind in ("reasoning", "additional_tools"):
        return None
    raise BadRequest(f"an item of the type {kind!r} is not served")


def _append(messages: list[WireMessage], message: WireMessage) -> None:
    """A reply is one message, and many models take one system message only, at the start."""
    last = messages[-1] if messages else {}
    if message["role"] != last.get("role") or message["role"] == "user":
        is_late = message["role"] == "system" and messages
        messages.append(message | {"role": "user"} if is_late else message)
        return
    text = "\n\n".join(filter(None, [last["content"], message["content"]]))
    calls = [*last.get("tool_calls", ()), *message.get("tool_calls", ())]
    last |= message | {"content": text or None} | ({"tool_calls": calls} if calls else {})


def _content(content: str | list[Body]) -> tuple[str, list[Body]]:
    if isinstance(content, str):
        return content, []
    texts, pictures = [], []
    for part in content:
        if part["type"] == "input_image":
            pictures.append({"type": "image_url", "image_url": {"url": part["image_url"]}})
        else:
            texts.append(part["refusal" if part["type"] == "refusal" else "text"])
    return "\n\n".join(texts), pictures


def _output(completion: Completion, tools: dict[str, _Tool]) -> Iterator[Body]:
    calls = completion.message.get("tool_calls") or ()
    if completion.text or not calls:
        text = {"type": "output_text", "text": completion.text, "annotations": []}
        yield {"type": "message", "role": "assistant", "status": "completed", "content": [text]}
    for at, call in enumerate(calls):
        name, arguments = call["function"].get("name") or "", call["function"].get("arguments")
        tool = tools.get(name) or _Tool({"type": "function", "name": name}, None)
        item = {"call_id": call.get("id") or f"call_{at}", "name": tool.declared["name"]}
        item |= {"namespace": tool.namespace} if tool.namespace else {}
        if tool.takes_text:
            yield item | {"type": "custom_tool_call", "input": _free_text(arguments or "")}
        else:
            yield item | {"type": "function_call", "arguments": arguments or "{}"}


def _free_text(arguments: str) -> str:
    """The `input` of a custom tool's call, or all of the arguments if they are not such JSON."""
    try:
        text = json.loads(arguments)["input"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return arguments
    return text if isinstance(text, str) else arguments


def _item_events(item: Body) -> Iterator[Body]:
    is_message = item["type"] == "message"
    begun = item | {"content": []} if is_message else item
    yield {"type": "response.output_item.added", "item": begun}
    if is_message:
        (part,) = item["content"]
        place: dict[str, Any] = {"item_id": item["id"], "content_index": 0}
        yield place | {"type": "response.content_part.added", "part": part | {"text": ""}}
        yield place | {"type": "response.output_text.delta", "delta": part["text"]}
        yield place | {"type": "response.output_text.done", "text": part["text"]}
        yield place | {"type": "response.content_part.done", "part": part}
    yield {"type": "response.output_item.done", "item": item}


def _usage(usage: Usage) -> Body:
    return {
        "input_tokens": usage.input_tokens,
        "input_tokens_details": {"cached_tokens": usage.cached_input_tokens},
        "output_tokens": usage.output_tokens,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": usage.input_tokens + usage.output_tokens,
    }
