"""A running MCP server, behind ordinary blocking calls."""

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError

from memory_components.mcp.transport import Transport
from memory_components.process.program import Program, exit_described
from weave.agents import ToolError

# A server may still be writing its state. One that ignores the end of its input is then signalled.
EXIT_SECONDS = 5.0

_MAX_TOOLS = 1000
_ERROR_CHARACTERS = 10_000


class Server:
    """One thread may use it, and any thread may `close` it. The engine times its calls."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.about: dict[str, str] = {}
        self.instructions = ""
        self.tools: list[Any] = []
        self.has_exited_by_itself = False
        self._transport = Transport(program)
        self._connection = ExitStack()

    def connect(self) -> None:
        """Shake hands, and list the tools."""
        with self._asking():
            self._portal = self._connection.enter_context(start_blocking_portal())
            # Some servers exit if their first request is not the older handshake.
            client = Client(
                self._transport.streams(), mode="legacy", cache=None, validate_tool_results=False
            )
            self._client = self._connection.enter_context(
                self._portal.wrap_async_context_manager(client)
            )
            self.tools = self._portal.call(self._list_tools)
        if info := client.server_info:
            self.about = {"server": info.name, "server_version": info.version}
        self.instructions = client.instructions or ""

    def call(self, name: str, arguments: dict[str, Any]) -> str:
        """The tool's answer. Raises ToolError if the server finds fault with the call."""
        with self._asking():
            try:
                result = self._portal.call(self._client.call_tool, name, arguments)
            except MCPError as error:
                if self._transport.fault:
                    raise
                # Many servers answer so to any exception in a tool, such as an unknown name.
                raise ToolError(
                    self.program.without_secrets(str(error)[:_ERROR_CHARACTERS])
                ) from None
        text = _text_of(result)
        if result.is_error:
            raise ToolError(self.program.without_secrets(text[:_ERROR_CHARACTERS]))
        return text

    def close(self) -> None:
        """End its input and let it exit. If it is in the middle of an answer, end it now."""
        self.program.close(self._finish)

    def _finish(self) -> None:
        self._connection.close()
        if self.program.ended:
            return
        if self._transport.fault:
            raise self.program.failure(self._transport.fault)
        status = self.program.let_exit(EXIT_SECONDS)
        if status:
            raise self.program.failure(f"{exit_described(status)} when its input ended")
        self.has_exited_by_itself = status == 0
        self.program.end(EXIT_SECONDS)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        with self.program.in_use():
            try:
                yield
            except ToolError:
                raise
            except Exception as error:
                fault = self._transport.fault or f"gave a wrong answer: {_innermost(error)}"
                self._connection.close()
                failure = self.program.failure(self.program.without_secrets(fault[:200]))
                self.program.release()
                raise failure from None

    async def _list_tools(self) -> list[Any]:
        page = await self._client.list_tools()
        tools = list(page.tools)
        while page.next_cursor and page.tools and len(tools) < _MAX_TOOLS:
            page = await self._client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        return tools


def _innermost(error: BaseException) -> BaseException:
    return _innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _text_of(result: Any) -> str:
    """The text, or the structured result if it says more. Usually the one repeats the other."""
    parts = [getattr(each, "resource", each) for each in result.content]
    texts = [getattr(each, "text", None) or str(getattr(each, "uri", "")) for each in parts]
    text = "\n".join(filter(None, texts))
    if len(_words(result.structured_content)) > len(_words(text)):
        return json.dumps(result.structured_content, ensure_ascii=False)
    return text


def _words(value: object) -> set[str]:
    """Those of a JSON value, less its keys."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return set().union(*map(_words, value))
    return set() if value is None else set(re.findall(r"\w+", str(value)))
