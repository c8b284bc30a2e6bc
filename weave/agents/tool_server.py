"""An assignment's tools as an MCP server, which a program reaches through the gateway."""

import json
import re
from collections.abc import Sequence

from weave.agents.contract import Tool, ToolError
from weave.gateway import relay
from weave.gateway.routes import HttpResponse
from weave.gateway.wire import Body
from weave.messages import ToolCall
from weave.models.contract import ChatRequest

PATH = "/mcp"
URL = relay.ORIGIN + PATH
NAME = "memory"

# Newest first. A client that asks for a later one falls back to the first of these.
_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26")
_NO_SUCH_METHOD = -32601


class ToolServer:
    """Streamable HTTP with no session, in which each request gets one JSON answer."""

    def __init__(self, tools: Sequence[Tool]) -> None:
        self._tools = {tool.name: tool for tool in tools}
        self._were_listed = False
        self.connected = not tools
        """Whether the model has been offered the tools, or one of them has been called."""

    def answer(self, message: Body) -> HttpResponse:
        if "id" not in message or "method" not in message:
            return HttpResponse("", 202)
        parameters = message.get("params")
        result = self._result(message["method"], parameters if isinstance(parameters, dict) else {})
        error = {"code": _NO_SUCH_METHOD, "message": "Only tools are served."}
        outcome = {"error": error} if result is None else {"result": result}
        return HttpResponse(json.dumps({"jsonrpc": "2.0", "id": message["id"], **outcome}))

    def note_offer(self, request: ChatRequest) -> None:
        """Note whether a request offers the tools, under any prefix or described in its prompt."""
        if self._were_listed and not self.connected:
            self.connected = all(_is_offered(tool, request) for tool in self._tools.values())

    def by_own_name(self, call: ToolCall) -> ToolCall:
        """Remove the server's name, which programs put before a tool's, from a call."""
        for name in self._tools:
            if _spelling(call.name) == _spelling(f"mcp__{NAME}__{name}"):
                return call.model_copy(update={"name": name})
        return call

    def _result(self, method: object, parameters: Body) -> Body | None:
        if method == "initialize":
            asked = parameters.get("protocolVersion")
            return {
                "protocolVersion": asked if asked in _VERSIONS else _VERSIONS[0],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": NAME, "version": "1"},
            }
        if method == "tools/list":
            self._were_listed = True
            return {"tools": list(map(_declaration, self._tools.values()))}
        if method == "tools/call":
            return self._call(str(parameters.get("name")), parameters.get("arguments") or {})
        return {} if method == "ping" else None

    def _call(self, name: str, arguments: object) -> Body:
        try:
            if name not in self._tools or not isinstance(arguments, dict):
                raise ToolError(f"Call one of {', '.join(self._tools)}, with a JSON object.")
            self.connected = True
            text, failed = self._tools[name].call(arguments), False
        except ToolError as error:
            text, failed = str(error), True
        return {"content": [{"type": "text", "text": text or "[no output]"}], "isError": failed}


def _is_offered(tool: Tool, request: ChatRequest) -> bool:
    names = (f"_{_spelling(each['function']['name'])}" for each in request.tools)
    if any(name.endswith(f"_{_spelling(tool.name)}") for name in names):
        return True
    described = tool.description.strip().partition("\n")[0]
    return bool(described) and any(described in str(m.get("content")) for m in request.messages)


def _declaration(tool: Tool) -> Body:
    schema = {"type": "object", **tool.parameters}
    # Without this, Claude Code would put a long result in a file and show only its start.
    whole = {"_meta": {"anthropic/maxResultSizeChars": 500_000}}
    return {"name": tool.name, "description": tool.description, "inputSchema": schema, **whole}


def _spelling(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "_", name)
