"""An episode in a whole container: the task's setup, the agent, and then the verifier."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from weave.agents.contract import Agent, Assignment, Attempt
from weave.agents.proving import ReferenceAgent
from weave.blobs import Blobs
from weave.episode.sandboxes import WAITING_ALLOWANCE_SECONDS, Sandboxes
from weave.episode.verifier import verify
from weave.errors import InfrastructureError
from weave.sandbox.contract import CommandResult, NativeSandbox, SandboxWrecked, WorkspaceOversized
from weave.sandbox.native import HANDOVER_FOLDER, Native
from weave.store.records import Verification
from weave.suite.suite import Target
from weave.tree import Tree

_SHOWN_CHARACTERS = 500


class SetupFailed(InfrastructureError):
    """A task's start state could not be made, which is never the agent's doing."""


@dataclass(frozen=True)
class Outcome:
    """What an attempt left. `final` is None if its sandbox was lost."""

    attempt: Attempt
    start: Tree = field(default_factory=dict)
    final: Tree | None = None
    verification: Verification | None = None


@contextmanager
def open_native(
    target: Target,
    sandboxes: Sandboxes,
    files: Tree,
    blobs: Blobs,
    seconds: float,
    read_only: Tree | None = None,
    programs: Path | None = None,
) -> Iterator[NativeSandbox]:
    """A new container of the target's image, in which nothing has run."""
    spec, lifetime = sandboxes.agent_spec(target), seconds + WAITING_ALLOWANCE_SECONDS
    started = sandboxes.backend.start(
        spec, files, blobs, lifetime=lifetime, read_only=read_only, programs=programs
    )
    with closing(started) as sandbox:
        assert isinstance(sandbox, NativeSandbox)
        yield sandbox


def set_up(sandbox: NativeSandbox, native: Native, blobs: Blobs) -> None:
    """Bring a new container into the task's start state."""
    for number, script in enumerate(native.setup, 1):
        ended = sandbox.run_script(script, blobs)
        if ended.exit_code:
            place = f"Setup script {number} of {len(native.setup)}, {script.command[:80]!r},"
            raise SetupFailed(f"{place} {_failure(ended)}")


def attempt_natively(
    agent: Agent,
    assignment: Assignment,
    native: Native,
    sandbox: NativeSandbox,
    pristine: Callable[[], AbstractContextManager[NativeSandbox]],
    blobs: Blobs,
) -> Outcome:
    """Have the agent work, and verify. `pristine` opens a container that it never touched."""
    set_up(sandbox, native, blobs)
    start = None if native.verifier.handover else _workspace(sandbox, blobs)
    attempt = Attempt()
    try:
        if isinstance(agent, ReferenceAgent) and native.solution:
            sandbox.run_script(native.solution, blobs)
        attempt = agent.attempt(assignment, sandbox)
        sandbox.restart()
        if native.verifier.handover:
            return _verify_apart(attempt, native, sandbox, pristine, blobs)
    except SandboxWrecked:
        return Outcome(replace(attempt, ending="sandbox_wrecked"))
    except WorkspaceOversized:
        return Outcome(replace(attempt, ending="workspace_oversized"))
    final = None if start is None else _workspace(sandbox, blobs)
    verification = verify(sandbox, native.verifier, blobs)
    if start is None or final is None:
        return Outcome(attempt, {}, {}, verification.model_copy(update={"workspace_kept": False}))
    return Outcome(attempt, start, final, verification)


def _verify_apart(
    attempt: Attempt,
    native: Native,
    sandbox: NativeSandbox,
    pristine: Callable[[], AbstractContextManager[NativeSandbox]],
    blobs: Blobs,
) -> Outcome:
    assert native.verifier.handover is not None
    sandbox.replace_folder(HANDOVER_FOLDER, {}, blobs)
    ended = sandbox.run_script(native.verifier.handover, blobs)
    if ended.exit_code:
        raise SandboxWrecked(f"Handing over the work {_failure(ended)}")
    work = sandbox.read_folder(HANDOVER_FOLDER, blobs)
    sandbox.close()
    with pristine() as untouched:
        untouched.replace_folder(HANDOVER_FOLDER, work, blobs)
        verification = verify(untouched, native.verifier, blobs)
    return Outcome(attempt, {}, work, verification.model_copy(update={"workspace_kept": False}))


def _workspace(sandbox: NativeSandbox, blobs: Blobs) -> Tree | None:
    """The verifier needs no copy, so a working folder that is too large costs no reward."""
    try:
        return sandbox.snapshot(blobs)
    except WorkspaceOversized:
        return None


def _failure(ended: CommandResult) -> str:
    how = "ran out of time" if ended.timed_out else f"exited with {ended.exit_code}"
    return f"{how}. {ended.output.strip()[-_SHOWN_CHARACTERS:]}".strip()
