"""Any MCP memory server that speaks over stdio."""

import json
import re
import stat
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from memory_components.mcp.calls import Tally
from memory_components.mcp.home import launchers_linked
from memory_components.mcp.launch import Launch
from memory_components.mcp.note import Note
from memory_components.mcp.schema import portable
from memory_components.mcp.server import EXIT_SECONDS, PATIENT_SECONDS, Server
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
# These files of a state hold what is known of its server, so that each is found out once.
_SAYS_SAVED = "says-saved"
_HAS_SAVED = "has-saved"
_IDLE_STATUS = "idle-status"
_ADVICE = "Check that it is given its folder where it looks for one, and keeps all its state there"
_UNCHANGED = f"the server says that it saved, and its folder has not changed. {_ADVICE}"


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
        server = self._connected()
        before = self._files()
        save(self.context, experience, self._tools(), server.instructions)
        writes, self._tally = self._tally.writes, Tally()
        has_saved = (self.context.folder / _HAS_SAVED).exists()
        if writes.worked is not None and not has_saved:
            self._check_first_save(Note(writes.worked), before)
        self._living.close()
        if writes.all_failed and not has_saved:
            raise ProgramError(f"the server refused all that it was told to save: {writes.error}")
        if writes.all_failed:
            self.context.warn("the server refused all that it was told to save of a task")

    def tools(self) -> Sequence[Tool]:
        folder = self.context.folder
        if (folder / _SAYS_SAVED).exists() and not (folder / _HAS_SAVED).exists():
            raise ProgramError(_UNCHANGED)
        return self._tools()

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

    def _tools(self) -> Sequence[Tool]:
        return [
            Tool(
                name, each.description or "", portable(each.input_schema), partial(self._call, each)
            )
            for name, each in _by_name(self._connected().tools).items()
        ]

    def _check_first_save(self, note: Note, before: set[tuple[Path, int, int]]) -> None:
        is_found = note.is_found_by(self._connected())
        self._living.close()
        if is_found:
            self._require_in_folder(note)
        has_saved = is_found or self._files() != before
        if not has_saved and is_found is None:
            raise ProgramError(_UNCHANGED)
        # A server's own model may have found nothing to keep, so a later task may yet prove it.
        (self.context.folder / (_HAS_SAVED if has_saved else _SAYS_SAVED)).touch()

    def _require_in_folder(self, note: Note) -> None:
        """A log alone changes the folder, so the note must be seen to go where the folder goes."""
        with self._on_empty_folder() as other:
            if note.is_found_by(other):
                raise ProgramError(
                    "the server found a note when it was started on an empty folder, so all "
                    f"participants would share one memory. {_ADVICE}"
                )
        self._server = None
        if not note.is_found_by(self._connected()):
            # It may build its index as it starts.
            time.sleep(EXIT_SECONDS)
            if not note.is_found_by(self._connected()):
                raise ProgramError(f"the server lost a note when it was started again. {_ADVICE}")

    def _idle_status(self) -> int | None:
        known = self.context.folder / _IDLE_STATUS
        if not known.exists():
            with self._on_empty_folder() as other:
                known.write_text(json.dumps(other.status(PATIENT_SECONDS)))
        status: int | None = json.loads(known.read_text())
        return status

    def _files(self) -> set[tuple[Path, int, int]]:
        """Each file of its state, with its size and the time of its last change."""
        found = set()
        for path in self.context.folder.glob("*/**/*"):
            # The server is running, and may remove a file of its own.
            with suppress(FileNotFoundError):
                status = path.lstat()
                if stat.S_ISREG(status.st_mode):
                    found.add((path, status.st_size, status.st_mtime_ns))
        return found

    def _connected(self, *, tracing: bool = False) -> Server:
        """Start the server on first use, since a memory that hangs while built cannot be closed."""
        if self._server is None:
            self._server = Server(self._start(self.context.folder, self._living, tracing=tracing))
            self._living.callback(self._server.close, self._idle_status)
            self._server.connect()
        return self._server

    @contextmanager
    def _on_empty_folder(self) -> Iterator[Server]:
        """Another instance of the server. If it hangs, `close` ends it too."""
        with self._living.enter_context(ExitStack()) as stack:
            scratch = tempfile.TemporaryDirectory(
                dir=self.context.folder.parent, ignore_cleanup_errors=True
            )
            server = Server(self._start(Path(stack.enter_context(scratch)), stack))
            stack.callback(server.discard)
            server.connect()
            yield server

    def _start(self, folder: Path, stack: ExitStack, *, tracing: bool = False) -> Program:
        words, variables = self._launch.filled(self.context, folder)
        if folder in (home := Path(variables["HOME"])).parents:
            stack.enter_context(launchers_linked(home))
        return Program(
            words,
            variables | TRACING if tracing else variables,
            secrets=self._launch.command.variables.values(),
            kept_stderr_bytes=TRACE_BYTES if tracing else 8192,
        )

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
