"""Proves a benchmark's own verifier: the solution earns 1, and doing nothing earns 0."""

from collections.abc import Iterator

from weave.agents.contract import Agent
from weave.agents.proving import NoopAgent, ReferenceAgent
from weave.episode import Sandboxes, SetupFailed
from weave.scoring.proof import told, verified
from weave.suite.suite import Target


def native_problems(target: Target, sandboxes: Sandboxes) -> Iterator[str]:
    """What is wrong with a native target. The solution is tried first."""
    native = target.environment.native
    assert native is not None
    try:
        if native.solution is None and not target.task.reference.files:
            yield "it has no solution, so nothing proves that its verifier can be passed. Add one."
        else:
            solver = ReferenceAgent(target.task.reference, target.suite.blobs)
            if found := _mismatch(target, sandboxes, solver, 1):
                closed = sandboxes.agent_spec(target).network == "none" and not native.offline
                hint = "\nIf it needs the network, allow that with --network open." * closed
                yield f"the solution does not earn 1. {found}{hint}"
        if found := _mismatch(target, sandboxes, NoopAgent(), 0):
            yield f"doing nothing does not earn 0. {found}"
    except SetupFailed as error:
        yield f"its start state cannot be made. {error}"


def _mismatch(target: Target, sandboxes: Sandboxes, agent: Agent, expected: float) -> str | None:
    verification = verified(target, sandboxes, agent)
    return None if verification and verification.reward == expected else told(verification)
