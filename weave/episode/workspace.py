"""Where an agent works during one episode."""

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
    """What goes into an episode's sandbox, and how long the agent may work there."""

    files: Tree
    blobs: Blobs
    seconds: float
    read_only: Tree | None = None
    programs: Path | None = None


@dataclass(frozen=True)
class Result:
    """The workspace before and after the work. `final` is None if it was lost."""

    start: Tree
    final: Tree | None
    verification: Verification | None = None


class Workspace:
    """A sandbox in which only the working folder counts. It lasts until `resources` are closed."""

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
        self._sandbox: Sandbox | None = None

    def start(self, agent: Agent) -> Sandbox | None:
        """Make the task's start state. A task that is answered by the reply gets no sandbox."""
        self._sandbox = self._open() if self._target.environment.sandbox else None
        return self._sandbox

    def finish(self) -> Result:
        """What the agent left. May raise SandboxWrecked or WorkspaceOversized."""
        files, blobs = self._contents.files, self._contents.blobs
        return Result(files, self._sandbox.snapshot(blobs) if self._sandbox else files)

    def lost(self) -> Result:
        """What is left when the work cannot be read."""
        return Result(self._contents.files, None)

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
