"""The agent's own memory, such as Claude Code's memory folder. In other arms it is off."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from weave.arms.contract import BASELINE, Aid, Arm, Request, Trial
from weave.arms.learning import MemoryArm
from weave.experience import Experience
from weave.hashing import key_of
from weave.memory.context import MemoryFailure
from weave.memory.walk import FolderWalk
from weave.sandbox import NOTES_FOLDER, READ_ONLY_FOLDER
from weave.store.manifest import ArmRow
from weave.store.records import RecallRecord
from weave.store.session import Kept
from weave.suite.suite import Target
from weave.templates import Prompt
from weave.tree import Entry, store_tree

_READ_THIS = Prompt(Path(__file__).parent / "prompts" / "native.jinja")
_RECORD = "session.md"


class Native(MemoryArm):
    """To ingest a task, the agent reads its record in an episode, and saves what it chooses."""

    option = "native"
    rank = 11
    needs_agent = needs_native_memory = True

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        if cls.option not in request.controls:
            return arms
        config, selected = request.config, frozenset(each.address for each in request.targets)
        for source in config.learn_from:
            row = ArmRow(
                name="native/own" if source == "own" else "native",
                kind="memory",
                memory="native",
                baseline=BASELINE,
                delivery="tool",
                learn_from=source,
                feedback=config.feedback if source == "own" else None,
            )
            arms = [*arms, cls(row, selected)]
        return arms

    def aid(self, trial: Trial) -> Aid:
        memories, target = self.resources.memories, trial.target
        rollout = replace(trial, repeat=trial.repeat if self.is_closed_loop else 0)
        start = partial(FolderWalk, memories.session, partial(self._ingest, rollout))
        name = self.label, target.participant, trial.model, self.walk_name(trial)
        last, tree = memories.shared(name, start).state(self.question(trial))
        recall = self.origin(trial, last.key if last else None)
        return Aid(recall, notes=tree, native_memory=True, folder=NOTES_FOLDER)

    def _ingest(
        self, rollout: Trial, last: Kept[RecallRecord] | None, tree: str, experience: Experience
    ) -> Kept[RecallRecord]:
        session = self.resources.memories.session
        blobs, before = session.store.blobs, last.record if last else RecallRecord(items=())
        files = store_tree({_RECORD: Entry("file", blobs.put(experience.text.encode()))}, blobs)
        reading = replace(rollout, target=_reading(rollout.target, experience))
        aid = Aid(files=files, notes=tree, native_memory=True, is_ingestion=True)
        episode = self.resources.attempt(reading, aid)
        if episode.record.ending == "agent_failed":
            raise MemoryFailure(f"the agent failed while it read {experience.id}")
        record = RecallRecord(
            items=(),
            ingest_usage=before.ingest_usage + episode.record.usage,
            ingest_seconds=before.ingest_seconds + episode.record.seconds,
            tree=episode.record.notes,
        )
        return session.kept(RecallRecord, key_of(record), lambda: record, free=True)


def _reading(like: Target, experience: Experience) -> Target:
    """A task of its own, which holds nothing of any target."""
    instruction = _READ_THIS.render(path=f"{READ_ONLY_FOLDER}/{_RECORD}")
    task = type(like.task)(
        id=experience.id, at=experience.time, instruction=instruction, core=False
    )
    return Target(like.suite, like.stream.model_copy(update={"tasks": (task,)}), 0)
