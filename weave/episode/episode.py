"""An episode's inputs, and how it is found in a store or run."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

from weave.agents.contract import Agent, Assignment, Attempt, Tool
from weave.blobs import Blobs, MemoryBlobs
from weave.episode.host_programs import sandbox_used
from weave.episode.sandboxes import Sandboxes
from weave.episode.whole_container import ContainerWorkspace
from weave.episode.workspace import Contents, Result, Workspace
from weave.hashing import digest
from weave.sandbox import NOTES_FOLDER, SandboxWrecked, WorkspaceOversized
from weave.store.folder import Store
from weave.store.manifest import Address
from weave.store.records import EpisodeRecord, Trajectory
from weave.suite.suite import Target, with_starts
from weave.tree import changes_between, load_tree, store_tree, tree_blobs


@dataclass(frozen=True)
class Episode:
    """One agent on one target, with one recalled text."""

    agent: Agent
    target: Target
    start: str
    """The stored tree of the files that it starts from."""
    recall: str
    """The blob of the recalled text."""
    repeat: int
    max_seconds: float
    read_only: str | None = None
    """A tree that the agent finds under READ_ONLY_FOLDER."""
    notes: str | None = None
    """A tree that it finds at NOTES_FOLDER, and may edit. The record names what it becomes."""
    tools: tuple[Tool, ...] = ()
    guidance: str = ""
    native_memory: bool = False
    """This field, `tools` and `guidance` are passed on in the agent's Assignment."""

    def inputs(self, sandboxes: Sandboxes) -> dict[str, object]:
        """Everything that decides how the episode goes, each under a name for users.

        The arm, the criteria and the judge are left out, so arms with equal recalls share an
        episode. A benchmark's own verifier counts, since it runs in the episode's container.
        """
        target, task, environment = self.target, self.target.task, self.target.environment
        sandbox = sandboxes.identity(target, runs_checks=False) if environment.sandbox else None
        declared = [tool.declaration for tool in self.tools]
        return {
            "the agent, its model or its limits": self.agent.identity,
            "the task": (target.address, task.instruction, task.at, task.speaker),
            "its start files": self.start,
            "its setup or verifier": environment.native,
            "the recall": self.recall,
            "the memory's files": (self.read_only, self.notes, self.native_memory),
            "the memory's tools": (declared, self.guidance),
            "the sandbox": sandbox,
            "the repeat": self.repeat,
        }


@dataclass(frozen=True)
class Lookup:
    """Where an episode's record is, or is to be put."""

    key: str
    record: EpisodeRecord | None
    changed: tuple[str, ...] = ()
    """In words, why a stored record of the same episode no longer holds."""


def find_episode(sandboxes: Sandboxes, store: Store, key: str) -> Lookup:
    """The stored record that still holds, if there is one.

    Which of the host's programs an episode uses is known only afterwards, so no key can hold them.
    A record whose programs have changed leads on to another key, and is never overwritten.
    """
    changed: list[str] = []
    while record := store.find(EpisodeRecord, key):
        if not (record.sandbox and (now := sandboxes.changed_programs(record.sandbox))):
            return Lookup(key, record)
        key, changed = digest(key, now), sandboxes.differences(record.sandbox)
    return Lookup(key, None, tuple(changed))


def run_episode(episode: Episode, sandboxes: Sandboxes, blobs: Blobs) -> EpisodeRecord:
    """Have the agent work in a fresh sandbox. The blobs that the record names are kept."""
    target, seen = episode.target, MemoryBlobs(blobs)
    facts = sandboxes.facts(target) if target.environment.sandbox else None
    contents = _contents(episode, seen)
    with ExitStack() as resources:
        kind = ContainerWorkspace if target.environment.native else Workspace
        attempt, left, notes = _work(episode, kind(target, sandboxes, contents, resources), seen)
    trajectory = Trajectory(messages=attempt.messages).model_dump_json(exclude_defaults=True)
    record = EpisodeRecord(
        start=episode.start if left.start is contents.files else store_tree(left.start, seen),
        changes={} if left.final is None else changes_between(left.start, left.final),
        workspace_lost=left.final is None,
        reply=attempt.reply,
        trajectory=blobs.put(trajectory.encode()),
        ending=attempt.ending,
        steps=attempt.steps,
        seconds=attempt.seconds,
        usage=attempt.usage,
        sandbox=facts and sandbox_used(facts, sandboxes, attempt.messages, contents),
        verification=left.verification,
        notes=notes,
    )
    names = {entry.blob for entry in record.changes.values() if entry}
    for tree in {record.start, notes} - {episode.start, episode.notes}:
        names |= tree_blobs(tree or "", seen, set())
    for name in names & seen.added.keys():
        blobs.put(seen.added[name])
    return record


def _contents(episode: Episode, blobs: Blobs) -> Contents:
    equipment = episode.agent.equipment
    given = load_tree(episode.read_only, blobs) if episode.read_only else {}
    return Contents(
        files=load_tree(episode.start, blobs),
        blobs=blobs,
        seconds=episode.max_seconds,
        read_only=given | equipment.tree(blobs) or None,
        programs=equipment.programs,
    )


def _work(
    episode: Episode, workspace: Workspace, blobs: Blobs
) -> tuple[Attempt, Result, str | None]:
    """The attempt, what it left, and its notes. Notes that are too large stay as they were."""
    task, notes = episode.target.task, episode.notes
    assignment = Assignment(
        task.instruction,
        task.at,
        task.speaker,
        blobs.get(episode.recall).decode(),
        network=workspace.spec.network == "open",
        slow_commands=workspace.slow_commands,
        tools=episode.tools,
        guidance=episode.guidance,
        native_memory=episode.native_memory,
    )
    sandbox = workspace.start(episode.agent)
    if sandbox and notes:
        sandbox.replace_folder(NOTES_FOLDER, load_tree(notes, blobs), blobs)
    attempt = Attempt()
    try:
        attempt = episode.agent.attempt(assignment, sandbox)
        if sandbox and notes:
            with suppress(WorkspaceOversized):
                notes = store_tree(sandbox.read_folder(NOTES_FOLDER, blobs), blobs)
        return attempt, workspace.finish(), notes
    except SandboxWrecked:
        return replace(attempt, ending="sandbox_wrecked"), workspace.lost(), notes
    except WorkspaceOversized:
        return replace(attempt, ending="workspace_oversized"), workspace.lost(), notes


def store_starts(targets: Sequence[Target], blobs: Blobs) -> dict[Address, str]:
    """Keep the files that each target starts from as a tree."""
    return {target.address: store_tree(start, blobs) for target, start in with_starts(targets)}
