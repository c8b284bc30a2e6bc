"""The instances of the memory under test, hosted exactly as in a run."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import psutil

from weave.agents import AgentLimits, Loop, Tool
from weave.blobs import Blobs
from weave.errors import InfrastructureError
from weave.experience import Experience, Query, Recalled
from weave.memory.context import MemoryFailure, MemoryModels
from weave.memory.contract import FolderMemory
from weave.memory.host import MemoryHost
from weave.memory.spec import MemorySpec
from weave.settings import DEFAULT_RECALL_BUDGET
from weave.store.records import MemoryState
from weave.store.session import Session
from weave.tokens import cut_to_tokens
from weave.tree import store_tree

FAULTS = (MemoryFailure, InfrastructureError)

# All instances share it, as do one participant's in two runs, so a store named by it is caught.
_SEED = 7
_SECONDS_TO_END = 3
_LIMITS = AgentLimits(max_steps=8)


class Untried(Exception):
    """A check cannot be made, for the reason given."""


class Subject:
    """One instance, and what it has been told and has cited."""

    def __init__(self, host: MemoryHost) -> None:
        self.host = host
        self.ingested: set[str] = set()
        self.false_citations: set[str] = set()

    def start(self) -> None:
        self.host.build()

    def state(self) -> MemoryState:
        return self.host.state()

    def ingest(self, experience: Experience) -> None:
        self.host.ingest(experience)
        self.ingested.add(experience.id)

    def recall(self, query: Query) -> list[Recalled]:
        """The same question gets the same model replies, so only the memory can vary."""
        recalled, _ = self.host.recall(query, "the kit's question")
        cited = {source for item in recalled for source in item.sources}
        self.false_citations |= cited - self.ingested
        return recalled


class FolderSubject(Subject):
    """A folder memory, built anew on a copy for each step. The memory model plays the agent."""

    def __init__(
        self, new_host: Callable[[], MemoryHost], blobs: Blobs, resources: ExitStack
    ) -> None:
        super().__init__(resources.enter_context(new_host()))
        self._new_host = new_host
        self._blobs = blobs
        self._tree = store_tree({}, blobs)
        self._state = MemoryState()

    def start(self) -> None:
        self.host.build()
        self.host.tools()
        self.host.finish()

    def state(self) -> MemoryState:
        return self._state

    def ingest(self, experience: Experience) -> None:
        self.ingested.add(experience.id)
        with self._new_host() as host:
            host.build_on(self._tree, self._blobs)
            host.ingest(experience)
            state = host.state()
            warnings = Counter(self._state.warnings) + Counter(state.warnings)
            self._state = state.model_copy(update={"warnings": dict(warnings)})
            host.finish()
            self._tree = host.save(self._blobs)

    def recall(self, query: Query) -> list[Recalled]:
        """All that its tools return, or else all its files."""
        found: list[str] = []
        with self._new_host() as host:
            host.build_on(self._tree, self._blobs)
            tools, guidance = host.tools()

            def use(tool: Tool, arguments: dict[str, Any]) -> str:
                found.append(host.use(tool, arguments)[0])
                return cut_to_tokens(found[-1], DEFAULT_RECALL_BUDGET)

            if tools:
                hosted = [replace(tool, call=partial(use, tool)) for tool in tools]
                Loop(host.model, guidance, query.instruction, tools=hosted, limits=_LIMITS).run()
            else:
                files = sorted(path for path in host.folder.rglob("*") if path.is_file())
                found = [file.read_text(encoding="utf-8", errors="replace") for file in files]
            host.finish()
        return list(map(Recalled, found))


class Subjects:
    """Builds each named instance at its first use."""

    def __init__(
        self, spec: MemorySpec, models: MemoryModels, session: Session, timeout: float
    ) -> None:
        self.spec = spec
        self.is_folder = issubclass(spec.value, FolderMemory)
        self._blobs = session.store.blobs
        self.built: list[Subject] = []
        self.warnings = Counter[str]()
        self._host = partial(MemoryHost, spec, models, session, seed=_SEED, timeout=timeout)
        self._alive: dict[str, Subject] = {}
        self._hosts = ExitStack()
        self._broken = False
        self._earlier_processes = set(_child_processes())

    def get(self, name: str) -> Subject:
        if self._broken:
            raise Untried("the memory failed in an earlier check")
        if name not in self._alive:
            subject = (
                FolderSubject(self._host, self._blobs, self._hosts)
                if self.is_folder
                else Subject(self._hosts.enter_context(self._host()))
            )
            self.built.append(subject)
            subject.start()
            self._alive[name] = subject
        return self._alive[name]

    def give_up(self) -> None:
        """As in a run, a memory that raised or hung is asked nothing more."""
        self._broken = True

    def close(self) -> None:
        """Close all that are alive."""
        try:
            if not self._broken:
                for subject in self._alive.values():
                    with suppress(*FAULTS):
                        self.warnings.update(subject.state().warnings)
        finally:
            self._alive.clear()
            self._hosts.close()

    def processes_left(self) -> list[str]:
        """The names of the processes that began during the checks, and have not ended."""
        new = [each for each in _child_processes() if each not in self._earlier_processes]
        names = []
        for process in psutil.wait_procs(new, timeout=_SECONDS_TO_END)[1]:
            with suppress(psutil.Error):
                names.append(f"{process.name()} (pid {process.pid})")
        return names


def _child_processes() -> list[psutil.Process]:
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            # Python's own tracker of semaphores lives as long as the interpreter.
            if "resource_tracker" not in " ".join(process.cmdline()):
                found.append(process)
    return found
