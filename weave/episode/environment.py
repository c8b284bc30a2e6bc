"""Where an agent works. Each kind of environment has a start and a finish."""

from abc import ABC, abstractmethod
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from weave.agents.contract import Agent
from weave.blobs import Blobs
from weave.episode.sandboxes import WAITING_ALLOWANCE_SECONDS, Sandboxes
from weave.sandbox import Sandbox
from weave.store.records import Verification
from weave.suite.suite import Target
from weave.tree import Tree


@dataclass(frozen=True)
class Contents:
    """What goes into an environment, and for how long."""

    files: Tree
    blobs: Blobs
    seconds: float
    read_only: Tree | None = None
    programs: Path | None = None


@dataclass(frozen=True)
class Left:
    """The workspace before and after the work. `final` is None if it was lost."""

    start: Tree
    final: Tree | None
    verification: Verification | None = None


class Environment(ABC):
    """One episode's place of work. It lasts until `resources` are closed."""

    slow_commands = False
    """Whether one command may take all the time that is left."""

    def __init__(
        self, target: Target, sandboxes: Sandboxes, contents: Contents, resources: ExitStack
    ) -> None:
        self.spec = sandboxes.agent_spec(target)
        self._target = target
        self._sandboxes = sandboxes
        self._contents = contents
        self._resources = resources

    @abstractmethod
    def start(self, agent: Agent) -> Sandbox | None:
        """Make the task's start state, and return the sandbox that the agent is to use."""

    @abstractmethod
    def finish(self) -> Left:
        """What the agent left. May raise SandboxWrecked or WorkspaceOversized."""

    def lost(self) -> Left:
        """What is left when the work cannot be read."""
        return Left(self._contents.files, None)

    def _open(self) -> Sandbox:
        contents = self._contents
        sandbox = self._sandboxes.backend.start(
            self.spec,
            contents.files,
            contents.blobs,
            lifetime=contents.seconds + WAITING_ALLOWANCE_SECONDS,
            read_only=contents.read_only,
            programs=contents.programs,
        )
        self._resources.callback(sandbox.close)
        return sandbox


class NoSandbox(Environment):
    """For a task that is answered by the reply."""

    def start(self, agent: Agent) -> None:
        return None

    def finish(self) -> Left:
        return Left(self._contents.files, self._contents.files)


class Workspace(Environment):
    """A sandbox in which only the working folder counts."""

    def start(self, agent: Agent) -> Sandbox:
        self._sandbox = self._open()
        return self._sandbox

    def finish(self) -> Left:
        return Left(self._contents.files, self._sandbox.snapshot(self._contents.blobs))
