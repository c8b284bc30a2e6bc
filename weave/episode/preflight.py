"""Shows, without calling a model, that a verifier or an agent's program works in its sandbox."""

from collections.abc import Sequence
from contextlib import closing

from weave.agents.contract import Agent, AgentLimits
from weave.agents.proving import NoopAgent, ReferenceAgent
from weave.blobs import MemoryBlobs
from weave.episode.episode import Episode, run_episode, store_starts
from weave.episode.sandboxes import Sandboxes
from weave.errors import SetupError
from weave.store.records import Verification
from weave.suite.suite import Target

_SHOWN_CHARACTERS = 500


def try_verifier(
    target: Target, sandboxes: Sandboxes, *, solved: bool
) -> tuple[Verification | None, str]:
    """What a benchmark's verifier gives its solution or else no work, and the same in words."""
    blobs, native = MemoryBlobs(target.suite.blobs), target.environment.native
    assert native is not None
    agent = ReferenceAgent(target.task.reference, blobs) if solved else NoopAgent()
    start = store_starts([target], blobs)[target.address]
    episode = Episode(agent, target, start, blobs.put(b""), 0, AgentLimits().max_seconds)
    found = run_episode(episode, sandboxes, blobs).verification
    account = "The container was wrecked, or the work could not be handed over."
    if found:
        account = f"{found.reason} {found.output.strip()[-_SHOWN_CHARACTERS:]}".strip()
    is_closed = sandboxes.agent_spec(target).network == "none" and not native.offline
    if is_closed and not (found and found.reward):
        account += " If it needs the network, allow that with --network open."
    return found, account


def prove_agent(agent: Agent, targets: Sequence[Target], sandboxes: Sandboxes) -> None:
    """Stop now if an agent that is a program cannot run in some target's sandbox."""
    equipment, blobs = agent.equipment, MemoryBlobs()
    if not equipment.proof:
        return
    files = equipment.tree(blobs)
    for spec in dict.fromkeys(map(sandboxes.agent_spec, targets)):
        started = sandboxes.backend.start(
            spec, {}, blobs, lifetime=300, read_only=files, programs=equipment.programs
        )
        with closing(started) as sandbox:
            ended = sandbox.execute(equipment.proof, timeout=120, shell="sh")
        if ended.exit_code:
            place = sandboxes.backend.prepare(spec).image or "this machine's bubblewrap"
            raise SetupError(
                f"The agent cannot run in {place}. {ended.output.strip()}\n"
                "Choose another --image, or use --agent shell."
            )
