"""A running MCP server, behind ordinary blocking calls."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError

from memory_components.mcp.transport import Transport
from memory_components.process.program import Program, exit_described
from weave.agents import ToolError

# A server may still be writing its state. One that ignores the end of its input is then signalled.
EXIT_SECONDS = 5.0
PATIENT_SECONDS = 30.0

# This is for a server that is known to exit by itself.
_LONGEST_SECONDS = 300.0
_MAX_TOOLS = 1000
_ERROR_CHARACTERS = 10_000


class Server:
    """One thread may use it, and any thread may `close` it. The engine times its calls."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.about: dict[str, str] = {}
        self.instructions = ""
        self.tools: list[Any] = []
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

    def close(self, idle_status: Callable[[], int | None]) -> None:
        """End its input and let it exit. If it is in the middle of an answer, end it now.

        Some servers always fail when their input ends, and some never exit. `idle_status` tells
        those from one that fails to save or is slow to, by the `status` of one that had no work.
        """
        self.program.close(partial(self._finish, idle_status))

    def discard(self) -> None:
        """End it with no time to save."""
        self.program.close(self._connection.close)

    def status(self, seconds: float) -> int | None:
        """End its input. Its exit status, or None if it is still running after that long."""
        self._connection.close()
        return self.program.let_exit(seconds)

    def _finish(self, idle_status: Callable[[], int | None]) -> None:
        self._connection.close()
        if self.program.ended:
            return
        if self._transport.fault:
            raise self.program.failure(self._transport.fault)
        status = self.status(EXIT_SECONDS)
        if status != 0:
            usual = idle_status()
            status = self.status(0 if usual is None else _LONGEST_SECONDS)
            if status not in (0, usual):
                ending = exit_described(status) if status else "did not exit"
                raise self.program.failure(f"{ending} when its input ended")
        self.program.end(PATIENT_SECONDS)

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
    """Its text and its structured result, or the fuller of them if it repeats most of the other."""
    text = "\n".join(filter(None, map(_text_of_part, result.content)))
    said, held = _words(text), _words(result.structured_content)
    structured = json.dumps(result.structured_content, ensure_ascii=False)
    if 2 * len(said & held) < min(len(said), len(held)):
        return f"{text}\n{structured}"
    return structured if len(held) > len(said) else text


def _text_of_part(part: Any) -> str:
    """Other content is named, or the memory would seem to have found nothing."""
    content = getattr(part, "resource", part)
    if hasattr(content, "text"):
        return str(content.text)
    facts = (getattr(content, name, None) for name in ("uri", "name", "description"))
    return " ".join([f"[{part.type}, not shown]", *map(str, filter(None, facts))])


def _words(value: object) -> set[str]:
    """Those of a JSON value, less its keys."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return set().union(*map(_words, value))
    return set() if value is None else set(re.findall(r"\w+", str(value)))
