"""Any MCP memory server that speaks over stdio."""

import re
import stat
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from memory_components.mcp.calls import Tally
from memory_components.mcp.home import launchers_linked
from memory_components.mcp.launch import Launch
from memory_components.mcp.server import EXIT_SECONDS, Server
from memory_components.parts.saving import save
from memory_components.process.command import holds_a_key
from memory_components.process.program import Program, ProgramError
from memory_components.process.sources import TRACE_BYTES, TRACING, code_version
from weave import Experience, FolderMemory, MemoryContext
from weave.agents import Tool, ToolError
from weave.hashing import digest
from weave.templates import Prompt

_GUIDANCE = Prompt(Path(__file__).parents[1] / "prompts" / "mcp_guidance.jinja")
_OPTIONS = ("command", "env", "watch", "guidance")
# This file marks a state in which the server has been seen to save.
_HAS_SAVED = "has-saved"


class MCP(FolderMemory):
    """The memory model saves each task with the server's tools, and the agent gets those tools.

    `{folder}`, in `command` or in an option `env.NAME=VALUE`, stands for the folder that holds the
    server's state. The server also gets a home folder of its own, which is part of that state.
    `{base_url}` and `{api_key}` stand for an OpenAI-compatible endpoint, where the run's memory
    model and embedder answer and are counted. A server that is lent another key has an unknown
    cost.

    `env` names variables to pass on, and `watch` more files and folders whose edits make stored
    results stale. Both are separated by commas. `guidance` replaces what the agent is told about
    the memory. The server's own instructions are added to it.

    A server that answers every well-formed search of an episode with an error has failed. Any
    other error is shown to the model that called it.

    The server runs on the host with your rights, outside the sandbox.
    """

    serves_tools = True

    def __init__(
        self,
        context: MemoryContext,
        command: str,
        env: str = "",
        watch: str = "",
        guidance: str = "",
        **variables: str,
    ) -> None:
        super().__init__(context)
        self._launch = Launch.read(command, env, watch, variables)
        self._guidance = guidance
        self._server: Server | None = None
        self._living = ExitStack()
        self._tally = Tally()

    @classmethod
    def outside_version(cls, **options: Any) -> str:
        """A hash of the watched files and the variables. The rest is known once it has started."""
        return _launch_of(options).command.declared_version()

    @classmethod
    def is_unmetered(cls, **options: Any) -> bool:
        return holds_a_key(_launch_of(options).own_variables)

    def version(self) -> str:
        started = time.time()
        # A trace would bury the words of a server that fails, so it is first started without one.
        server = self._connected()
        said = server.about, server.instructions, [each.model_dump() for each in server.tools]
        self.close()
        traced, folder = self._connected(tracing=True).program, self.context.folder
        words = [str(self._launch.command.program), *self._launch.command.words]
        code = code_version(traced, words, started)
        return digest(repr(said).replace(str(folder), ""), code)

    def ingest(self, experience: Experience) -> None:
        server, mark = self._connected(), self.context.folder / _HAS_SAVED
        before = self._files()
        save(self.context, experience, self.tools(), server.instructions)
        self._living.close()
        writes, self._tally = self._tally.writes, Tally()
        if writes.all_failed and not mark.exists():
            raise ProgramError(f"the server refused all that it was told to save: {writes.error}")
        if writes.all_failed:
            self.context.warn("the server refused all that it was told to save of a task")
        # A server that is known to save may also have found nothing new.
        is_trusted = mark.exists() and server.has_exited_by_itself
        if writes.worked and self._files() == before and not is_trusted:
            raise ProgramError(
                "the server saved something, and its folder has not changed. Check that {folder} "
                "is given where the server looks for it, and that it writes there before it exits, "
                f"for which it has {EXIT_SECONDS:g} s"
            )
        if writes.worked:
            mark.touch()

    def tools(self) -> Sequence[Tool]:
        return [
            Tool(name, each.description or "", each.input_schema, partial(self._call, each))
            for name, each in _by_name(self._connected().tools).items()
        ]

    def guidance(self) -> str:
        ours = self._guidance or _GUIDANCE.render(names=[tool.name for tool in self.tools()])
        return f"{ours}\n\n{self._connected().instructions}".strip()

    def describe(self) -> Mapping[str, object]:
        return self._server.about if self._server else {}

    def close(self) -> None:
        try:
            self._living.close()
        finally:
            self._server = None
        if self._tally.searches.all_failed:
            raise ProgramError(f"every search failed: {self._tally.searches.error}")

    def _files(self) -> set[tuple[Path, int, int]]:
        """Each file of its state, with its size and the time of its last change."""
        found = set()
        for path in self.context.folder.rglob("*"):
            # The server is running, and may remove a file of its own.
            with suppress(FileNotFoundError):
                status = path.lstat()
                if stat.S_ISREG(status.st_mode):
                    found.add((path, status.st_size, status.st_mtime_ns))
        return found

    def _connected(self, *, tracing: bool = False) -> Server:
        """Start the server on first use, since a memory that hangs while built cannot be closed."""
        if self._server is None:
            words, variables = self._launch.filled(self.context)
            if self.context.folder in (home := Path(variables["HOME"])).parents:
                self._living.enter_context(launchers_linked(home))
            program = Program(
                words,
                variables | TRACING if tracing else variables,
                secrets=self._launch.command.variables.values(),
                kept_stderr_bytes=TRACE_BYTES if tracing else 8192,
            )
            server = self._server = Server(program)
            self._living.callback(server.close)
            server.connect()
            return server
        return self._server

    def _call(self, tool: Any, arguments: dict[str, Any]) -> str:
        try:
            answer = self._connected().call(tool.name, arguments)
        except ToolError as error:
            self._tally.add(tool, arguments, str(error))
            raise
        self._tally.add(tool, arguments, None)
        return answer


def _launch_of(options: dict[str, Any]) -> Launch:
    command, env, watch, _ = (options.pop(name, "") for name in _OPTIONS)
    return Launch.read(command, env, watch, options)


def _by_name(tools: Sequence[Any]) -> dict[str, Any]:
    """The names are ones that providers accept, and differ from each other and from the shell's."""
    named: dict[str, Any] = {}
    for number, tool in enumerate(tools, 1):
        name = re.sub(r"[^A-Za-z0-9_-]", "_", tool.name)[:50]
        while name in named or name in ("", "bash"):
            name = f"tool{number}_{name}"[:50]
        named[name] = tool
    return named
