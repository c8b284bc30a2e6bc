"""Tool calls and JSON replies by prompting, for a model that has neither."""

import json
from pathlib import Path
from typing import Any

from weave.models.contract import Chat, ChatRequest, Completion, WireMessage
from weave.models.replies import json_objects
from weave.templates import Prompt

_FORMAT = Prompt(Path(__file__).parent / "prompts" / "reply_format.jinja")
_FIRST_VERSION = "68f7b6cf11e93a3ad28fc091fde0ddceb3b23cfe90f5aa4683c9a3e09e52e6e1"
EMULATION_VERSION = [] if _FORMAT.version == _FIRST_VERSION else [_FORMAT.version]
"""This is part of the identity of each model whose tools are emulated.

Stored runs name a model without the prompt's first version, so only an edit adds anything.
"""
_NATIVE = ("tool_choice", "parallel_tool_calls", "response_format")


def demands_tool(request: ChatRequest) -> bool:
    """Whether a reply without a tool call is a wrong one."""
    return bool(request.tools) and request.parameters.get("tool_choice") not in (
        None,
        "auto",
        "none",
    )


def demands_json(request: ChatRequest) -> bool:
    """Whether the reply's text has to be JSON."""
    wanted = request.parameters.get("response_format")
    return isinstance(wanted, dict) and str(wanted.get("type")).startswith("json")


def complete_any(model: Chat, request: ChatRequest) -> Completion:
    """Answer any OpenAI-style request, with whatever the model can do."""
    if model.calls_tools:
        return model.complete(request)
    tools = _offered(request)
    messages = list(map(_plain, request.messages))
    if tools or demands_json(request):
        messages[-1]["content"] += f"\n\n{_guide(request, tools)}"
    completion = model.complete(
        ChatRequest(
            messages=tuple(messages),
            parameters={k: v for k, v in request.parameters.items() if k not in _NATIVE},
            reply_start="{"
            if demands_tool(request) or (demands_json(request) and not tools)
            else "",
        )
    )
    names = [tool.get("name") for tool in tools]
    calls = [found for found in json_objects(completion.text) if found.get("tool") in names]
    if not tools or not calls:
        return completion
    wire_calls = [_wire_call(call, f"call_{len(messages)}_{at}") for at, call in enumerate(calls)]
    message = {"role": "assistant", "content": None, "tool_calls": wire_calls}
    return completion.model_copy(update={"message": message})


def with_json_asked_in_words(request: ChatRequest) -> ChatRequest:
    """Ask for the JSON schema in the prompt, for a provider that refused `response_format`."""
    if not demands_json(request):
        return request
    asking = {"role": "user", "content": _guide(request, [])}
    return request.model_copy(update={"messages": (*request.messages, asking)})


def _guide(request: ChatRequest, tools: list[dict[str, Any]]) -> str:
    schema = request.parameters.get("response_format", {}).get("json_schema", {}).get("schema")
    return _FORMAT.render(
        tools=[json.dumps(tool, ensure_ascii=False) for tool in tools],
        required=demands_tool(request),
        schema=schema and json.dumps(schema, ensure_ascii=False),
    )


def _offered(request: ChatRequest) -> list[dict[str, Any]]:
    choice = request.parameters.get("tool_choice")
    functions = [] if choice == "none" else [tool["function"] for tool in request.tools]
    named = choice.get("function", {}).get("name") if isinstance(choice, dict) else None
    return [function for function in functions if named in (None, function.get("name"))]


def _wire_call(call: dict[str, Any], call_id: str) -> dict[str, Any]:
    function = {"name": call["tool"], "arguments": json.dumps(call.get("arguments", {}))}
    return {"id": call_id, "type": "function", "function": function}


def _plain(message: WireMessage) -> WireMessage:
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "\n".join(part.get("text", "") for part in content)
    for call in message.get("tool_calls") or ():
        function = call["function"]
        content += f'\n{{"tool": "{function["name"]}", "arguments": {function["arguments"]}}}'
    if message["role"] == "tool":
        return {"role": "user", "content": f"The tool's result:\n{content}"}
    return {"role": message["role"].replace("developer", "system"), "content": content}
