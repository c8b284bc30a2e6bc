"""A task as its benchmark runs it: its setup in a whole container, the agent, and its verifier."""

import shlex
from contextlib import ExitStack
from functools import cached_property

from weave.agents.contract import Agent
from weave.agents.proving import NoopAgent, ReferenceAgent
from weave.blobs import MemoryBlobs
from weave.episode.sandboxes import Sandboxes
from weave.episode.verifier import verifier_code, verify
from weave.episode.workspace import Contents, Result, Workspace
from weave.errors import InfrastructureError
from weave.sandbox import (
    CommandResult,
    Native,
    NativeSandbox,
    SandboxWrecked,
    Script,
    WorkspaceOversized,
)
from weave.sandbox.native import HANDOVER_FOLDER
from weave.sandbox.program_names import words_of
from weave.store.records import Verification
from weave.suite.suite import Target
from weave.tree import Tree

_SHOWN_CHARACTERS = 500
_MOST_NAMES = 2000
_LOCATE = 'for name in {}; do type -P "$name" || command -v "$name"; done 2>/dev/null | grep ^/'
_AND_TARGETS = ' | while read -r path; do echo "$path"; readlink -f "$path"; done'


class SetupFailed(InfrastructureError):
    """A task's start state could not be made, which is never the agent's doing."""


class ContainerWorkspace(Workspace):
    """The task's image as it stands. The verifier runs at the finish, in the same container."""

    slow_commands = True
    _sandbox: NativeSandbox

    @cached_property
    def _native(self) -> Native:
        assert self._target.environment.native is not None
        return self._target.environment.native

    def start(self, agent: Agent) -> NativeSandbox:
        native, blobs = self._native, self._contents.blobs
        self._sandbox = sandbox = self._open()
        for number, script in enumerate(native.setup, 1):
            ended = sandbox.run_script(script, blobs)
            if ended.exit_code:
                place = f"Setup script {number} of {len(native.setup)}, {script.command[:80]!r},"
                raise SetupFailed(f"{place} {_failure(ended)}")
        if not native.verifier.handover:
            self._start = self._workspace()
            self._relied_on = self._verifiers_programs()
            self._before = sandbox.changed_programs(self._relied_on)
        if isinstance(agent, ReferenceAgent) and native.solution:
            sandbox.run_script(native.solution, blobs)
        return sandbox

    def finish(self) -> Result:
        self._sandbox.restart()
        if self._native.verifier.handover:
            return self._verify_apart(self._native.verifier.handover)
        final = None if self._start is None else self._workspace()
        after = self._sandbox.changed_programs(self._relied_on)
        differing = {path for path, _ in after.items() ^ self._before.items()}
        replaced = tuple(sorted({path.rpartition("/")[2] for path in differing}))
        verification = verify(self._sandbox, self._native.verifier, self._contents.blobs)
        verification = verification.model_copy(update={"replaced": replaced})
        if self._start is None or final is None:
            return Result({}, {}, _without_workspace(verification))
        return Result(self._start, final, verification)

    def lost(self) -> Result:
        return Result({}, None)

    def _open(self) -> NativeSandbox:
        sandbox = super()._open()
        assert isinstance(sandbox, NativeSandbox)
        return sandbox

    def _verify_apart(self, handover: Script) -> Result:
        """Run the verifier in a new container, which gets only what the script hands over."""
        sandbox, blobs = self._sandbox, self._contents.blobs
        sandbox.replace_folder(HANDOVER_FOLDER, {}, blobs)
        ended = sandbox.run_script(handover, blobs)
        if ended.exit_code:
            raise SandboxWrecked(f"Handing over the work {_failure(ended)}")
        work = sandbox.read_folder(HANDOVER_FOLDER, blobs)
        sandbox.close()
        untouched = self._open()
        untouched.replace_folder(HANDOVER_FOLDER, work, blobs)
        return Result({}, work, _without_workspace(verify(untouched, self._native.verifier, blobs)))

    def _workspace(self) -> Tree | None:
        """A copy of the working folder, unless it is too large. The verifier needs no copy."""
        try:
            return self._sandbox.snapshot(self._contents.blobs)
        except WorkspaceOversized:
            return None

    def _verifiers_programs(self) -> set[str]:
        """The programs that the verifier's shell scripts name, and that are there at the start."""
        code = verifier_code(self._native.verifier, self._contents.blobs, shell_only=True)
        names = ["sh", "bash", *sorted(words_of(code))[:_MOST_NAMES]]
        command = _LOCATE.format(shlex.join(names)) + _AND_TARGETS
        paths = self._sandbox.run_script(Script(command=command), self._contents.blobs).output
        return {path.rpartition("/")[2] for path in paths.split()}


def run_solution(target: Target, sandboxes: Sandboxes) -> CommandResult:
    """What a benchmark's solution prints in the task's start state. May raise SetupFailed."""
    native, blobs = target.environment.native, target.suite.blobs
    assert native is not None and native.solution is not None
    contents = Contents({}, MemoryBlobs(blobs), native.solution.seconds)
    with ExitStack() as resources:
        sandbox = ContainerWorkspace(target, sandboxes, contents, resources).start(NoopAgent())
        return sandbox.run_script(native.solution, blobs)


def _without_workspace(verification: Verification) -> Verification:
    return verification.model_copy(update={"workspace_kept": False})


def _failure(ended: CommandResult) -> str:
    how = "ran out of time" if ended.timed_out else f"exited with {ended.exit_code}"
    return f"{how}. {ended.output.strip()[-_SHOWN_CHARACTERS:]}".strip()
