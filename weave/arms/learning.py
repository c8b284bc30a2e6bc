"""What a memory learns from: the reference trajectories, or the agent's own episodes."""

import json
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from weave.arms.contract import Arm, Recall, Skipped, Trial
from weave.errors import Pending
from weave.experience import Experience
from weave.memory.history import Event, LeftBy, Question, Step
from weave.messages import Message, ToolCall
from weave.store.manifest import Address, ArmRow
from weave.store.records import EpisodeRecord, ScoreRecord, agent_steps
from weave.suite.suite import Target
from weave.templates import Prompt

_FEEDBACK = Prompt(Path(__file__).parent / "prompts" / "feedback.jinja")


class MemoryArm(Arm):
    """The base of the arms that have a memory. In a closed loop, each repeat is one rollout."""

    def __init__(self, row: ArmRow, selected: frozenset[Address]) -> None:
        super().__init__(row)
        self.label = row.memory
        self.selected = selected
        self.is_closed_loop = row.learn_from == "own"
        self.is_sequential |= self.is_closed_loop
        self.needs_agent |= self.is_closed_loop
        self.rewrite: Callable[[Trial, Step], Step] | None = None
        """Set on a copy of the arm whose memory learns something else, such as a bait."""
        self._lessons: dict[tuple[str | None, int, Address], list[Event]] = {}

    def notes(self, targets: Sequence[Target], models: Sequence[str]) -> Iterator[str]:
        if self.is_closed_loop and not self.rewrite:
            earlier = {(t.participant, task.id) for t in targets for task in t.history if task.core}
            if passed := len(earlier - self.selected):
                yield (
                    f"{self.row.name} has no episode to learn from at {passed} of the earlier "
                    "targets, which the sample leaves out. Choose whole participants."
                )

    def question(self, trial: Trial) -> Step:
        """The step at which the memory meets the trial's target, after all that it has learnt."""
        step = self.resources.memories.history(trial.target).question(trial.target)
        if self.is_closed_loop:
            targets = {task.id for task in trial.target.history if task.core}
            step = step.rewritten(lambda event: self._as_lived(trial, event, targets))
        return self.rewrite(trial, step) if self.rewrite else step

    def walk_name(self, trial: Trial) -> Hashable:
        """Arms that give the same name share one living memory."""
        number = self.resources.memories.history(trial.target).walk(trial.target)
        rollout = (self.row.name, trial.model, trial.repeat) if self.is_closed_loop else None
        return number, rollout, self.rewrite and self.row.name

    def origin(self, trial: Trial, record: str | None) -> Recall:
        """Where the memory's aid in a trial came from. In a closed loop, it is that trial's own."""
        number = self.resources.memories.history(trial.target).walk(trial.target)
        scope = (trial.model, trial.repeat) if self.is_closed_loop else (None, None)
        return Recall(record=record, walk=number, scope=scope)

    def observe(self, trial: Trial, episode: EpisodeRecord, score: ScoreRecord | None) -> None:
        if not self.is_closed_loop or self.rewrite:
            return
        if self.row.feedback != "none" and (score is None or None in score.scores.values()):
            return
        memories, target = self.resources.memories, trial.target
        recorded = memories.history(target).experiences[target.task.id]
        own = _without_recall(agent_steps(episode, memories.session.store.blobs), episode)
        # Later rules depend on what the user said, so only the assistant's side is replaced.
        opening, *said = (each for each in recorded.messages if each.role == "user")
        told = _FEEDBACK.render(kind=self.row.feedback, score=score)
        feedback = [Message(role="user", content=told)] if told else []
        messages = (opening, *own, *said, *feedback)
        lesson = Experience(recorded.id, recorded.time, recorded.instruction, messages)
        left = [LeftBy(episode.notes)] if episode.notes else []
        self._lessons[trial.model, trial.repeat, target.address] = [*left, lesson]

    def _as_lived(self, trial: Trial, event: Event, targets: set[str]) -> list[Event]:
        if isinstance(event, Question | LeftBy) or event.id not in targets:
            return [event]
        address = trial.target.participant, event.id
        if address not in self.selected:
            # Its reference would teach the right answer, whatever feedback is declared.
            return [replace(event, messages=tuple(m for m in event.messages if m.role == "user"))]
        if lessons := self._lessons.get((trial.model, trial.repeat, address)):
            return lessons
        session = self.resources.memories.session
        if session.looking or session.ledger.limit_reached:
            raise Pending
        raise Skipped(f"the rollout has no result at its earlier target {event.id}")


def as_query(call: ToolCall) -> str:
    """A command, or another tool's arguments, as a call to a memory that is a folder."""
    return str(call.arguments.get("command") or json.dumps(call.arguments))


def _without_recall(steps: tuple[Message, ...], episode: EpisodeRecord) -> Iterator[Message]:
    """The steps less what the memory itself said, which it would otherwise learn again."""
    tools = {call.tool for call in episode.memory_calls} - {"bash"}
    commands = {call.query for call in episode.memory_calls if call.tool == "bash"}
    dropped, looks = set[str | None](), set[str | None]()
    for message in steps:
        if message.tool_calls:
            looks = {call.id for call in message.tool_calls if as_query(call) in commands}
        elif message.role == "tool" and message.tool_call_id in looks:
            message = message.model_copy(update={"content": "[what the memory held]"})
        dropped.update(call.id for call in message.tool_calls if call.name in tools)
        if message.role != "tool" or message.tool_call_id not in dropped:
            kept = tuple(call for call in message.tool_calls if call.name not in tools)
            yield message.model_copy(update={"tool_calls": kept})
