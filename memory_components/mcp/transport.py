"""MCP over a program's pipes.

The SDK's own stdio transport has no bound on what a server writes, and leaves it running if Weave
is killed.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from anyio.abc import ObjectReceiveStream, ObjectSendStream
from mcp.shared.message import SessionMessage
from mcp_types import jsonrpc_message_adapter

from memory_components.process.program import Program, exit_described

MAX_BYTES_A_REQUEST = 32 * 2**20
MAX_LINES_A_REQUEST = 10_000

_POLL_SECONDS = 0.1


class Transport:
    """Ends the connection when the program exits or floods, and then says why."""

    def __init__(self, program: Program) -> None:
        self.fault = ""
        self._program = program
        self._bytes = self._lines = 0

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        """The transport that the SDK's client takes."""
        deliver, incoming = anyio.create_memory_object_stream[Any]()
        outgoing, to_send = anyio.create_memory_object_stream[Any]()
        with incoming, outgoing:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._read, deliver)
                tasks.start_soon(self._write, to_send)
                try:
                    yield incoming, outgoing
                finally:
                    tasks.cancel_scope.cancel()

    async def _read(self, deliver: ObjectSendStream[Any]) -> None:
        unread = bytearray()
        async with deliver:
            while (chunk := await self._next_chunk()) is not None:
                unread += chunk
                *lines, unread = unread.split(b"\n") if b"\n" in chunk else [unread]
                for line in lines:
                    # Many servers also print a banner or a log there.
                    with suppress(ValueError, anyio.BrokenResourceError):
                        message = jsonrpc_message_adapter.validate_json(
                            line.decode(errors="replace"), by_name=False
                        )
                        await deliver.send(SessionMessage(message))

    async def _next_chunk(self) -> bytes | None:
        # A helper of the program's may hold the pipes open after the program has exited.
        with anyio.move_on_after(_POLL_SECONDS):
            await anyio.wait_readable(self._program.pipes.selector)
        if (chunk := self._program.receive(0)) is None:
            self.fault = exit_described(self._program.process.returncode)
            return None
        self._bytes += len(chunk)
        self._lines += chunk.count(b"\n")
        if self._bytes > MAX_BYTES_A_REQUEST or self._lines > MAX_LINES_A_REQUEST:
            self.fault = (
                f"flooded its output, with over {MAX_BYTES_A_REQUEST >> 20} MiB "
                f"or {MAX_LINES_A_REQUEST:,} lines for one request"
            )
            return None
        return chunk

    async def _write(self, to_send: ObjectReceiveStream[Any]) -> None:
        async with to_send:
            async for each in to_send:
                # Answers to the server's own requests must not excuse a flood of those.
                if hasattr(each.message, "method"):
                    self._bytes = self._lines = 0
                line = each.message.model_dump_json(by_alias=True, exclude_unset=True)
                self._program.pipes.send(line.encode())
