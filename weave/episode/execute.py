"""Runs one episode in a fresh sandbox. It writes nothing to the store."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from weave.agents.contract import Agent, Assignment, Attempt
from weave.blobs import Blobs, MemoryBlobs
from weave.episode.native import Outcome, attempt_natively, open_native
from weave.episode.sandboxes import WAITING_ALLOWANCE_SECONDS, Sandboxes
from weave.episode.verifier import VERIFICATION_VERSION
from weave.errors import SetupError
from weave.hashing import digest
from weave.sandbox.contract import SandboxWrecked, WorkspaceOversized
from weave.store.manifest import Address
from weave.store.records import EpisodeRecord, Trajectory
from weave.suite.checkpoints import checkpoints
from weave.suite.suite import Target
from weave.tree import Tree, changes_between, load_tree, store_tree, tree_blobs


@dataclass(frozen=True)
class Episode:
    """One agent on one target, with one recalled text."""

    agent: Agent
    target: Target
    start: str
    """The checkpoint's tree."""
    recall: str
    """The injected text's blob."""
    repeat: int
    max_seconds: float

    def key(self, sandboxes: Sandboxes) -> str:
        """It holds no arm, criterion or judge, so two arms with the same text share an episode.

        It does hold a benchmark's own verifier, which can only run while the container stands.
        """
        task, environment = self.target.task, self.target.environment
        native = environment.native
        return digest(
            self.agent.identity,
            self.target.address,
            (task.instruction, task.at, task.speaker),
            self.start,
            self.recall,
            sandboxes.identity(self.target, runs_checks=False) if environment.sandbox else None,
            self.repeat,
            *([native, VERIFICATION_VERSION] if native else []),
        )


def store_starts(targets: Sequence[Target], blobs: Blobs) -> dict[Address, str]:
    """Keep each target's checkpoint as a tree."""
    selected = {target.address for target in targets}
    streams = {target.participant: target.stream for target in targets}
    return {
        (participant, task.id): store_tree(start, blobs)
        for participant, stream in streams.items()
        for task, start in checkpoints(stream, blobs)
        if (participant, task.id) in selected
    }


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


def execute(
    episode: Episode, sandboxes: Sandboxes, stored: Blobs
) -> tuple[EpisodeRecord, list[bytes]]:
    """The episode's record, and the new blobs that it names."""
    target, task = episode.target, episode.target.task
    blobs = MemoryBlobs(stored)
    start = load_tree(episode.start, blobs)
    native = target.environment.native
    assignment = Assignment(
        task.instruction,
        task.at,
        task.speaker,
        blobs.get(episode.recall).decode(),
        network=sandboxes.agent_spec(target).network == "open",
        slow_commands=native is not None,
    )
    if target.environment.sandbox:
        attempt_in = _attempt_in_container if native else _attempt_in_sandbox
        outcome = attempt_in(episode, assignment, start, sandboxes, blobs)
    else:
        outcome = Outcome(episode.agent.attempt(assignment, None), start, start)
    attempt, final = outcome.attempt, outcome.final
    changes = changes_between(outcome.start, final) if final is not None else {}
    trajectory = Trajectory(messages=attempt.messages)
    record = EpisodeRecord(
        start=store_tree(outcome.start, blobs) if native else episode.start,
        changes=changes,
        workspace_lost=final is None,
        reply=attempt.reply,
        trajectory=blobs.put(trajectory.model_dump_json(exclude_defaults=True).encode()),
        ending=attempt.ending,
        steps=attempt.steps,
        seconds=attempt.seconds,
        usage=attempt.usage,
        sandbox=sandboxes.facts(target) if target.environment.sandbox else None,
        verification=outcome.verification,
    )
    names = {record.trajectory, *(entry.blob for entry in changes.values() if entry)} - {""}
    if native:
        names |= tree_blobs(record.start, blobs, set())
    return record, [blobs.get(name) for name in names]


def _attempt_in_container(
    episode: Episode, assignment: Assignment, start: Tree, sandboxes: Sandboxes, blobs: Blobs
) -> Outcome:
    agent, native = episode.agent, episode.target.environment.native
    assert native is not None
    container = partial(open_native, episode.target, sandboxes, start, blobs, episode.max_seconds)
    with container(agent.equipment.tree(blobs) or None, agent.equipment.programs) as sandbox:
        return attempt_natively(agent, assignment, native, sandbox, container, blobs)


def _attempt_in_sandbox(
    episode: Episode, assignment: Assignment, start: Tree, sandboxes: Sandboxes, blobs: Blobs
) -> Outcome:
    sandbox = sandboxes.backend.start(
        sandboxes.agent_spec(episode.target),
        start,
        blobs,
        lifetime=episode.max_seconds + WAITING_ALLOWANCE_SECONDS,
        read_only=episode.agent.equipment.tree(blobs) or None,
        programs=episode.agent.equipment.programs,
    )
    attempt = Attempt()
    try:
        attempt = episode.agent.attempt(assignment, sandbox)
        return Outcome(attempt, start, sandbox.snapshot(blobs))
    except SandboxWrecked:
        return Outcome(replace(attempt, ending="sandbox_wrecked"))
    except WorkspaceOversized:
        return Outcome(replace(attempt, ending="workspace_oversized"))
    finally:
        sandbox.close()
