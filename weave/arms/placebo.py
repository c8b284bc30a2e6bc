"""The control for the mere presence of a memory: the same treatment, from unrelated tasks."""

from collections.abc import Sequence
from copy import copy
from itertools import cycle

from weave.arms.contract import Arm, Recall, Request, Skipped, Trial, after_each, renamed
from weave.arms.learning import MemoryArm
from weave.arms.prompt import Offer, PromptArm
from weave.arms.recall import RecallArm
from weave.errors import InfrastructureError, InputError
from weave.hashing import digest
from weave.memory.context import MemoryFailure
from weave.memory.history import START, Step
from weave.models.usage import CHARACTERS_A_TOKEN
from weave.retries import LimitReached
from weave.settings import DEFAULT_RECALL_BUDGET
from weave.store.manifest import ArmRow, Injection
from weave.store.records import RecalledItem
from weave.suite.schema import Task
from weave.suite.suite import Target

_NO_HISTORY = "the participant has no unrelated history yet"
# Enough for any search to fill the budget. More would only make the memory's model read more.
_BUDGETS_LEARNT = 10


class Placebo(PromptArm):
    """It gives the agent as many tokens as a memory did, taken from unrelated tasks."""

    option = "placebo"
    rank = 30
    made_from: RecallArm

    def __init__(self, arm: RecallArm) -> None:
        super().__init__(_row(arm))
        self.made_from, self.is_sequential = arm, arm.is_sequential

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        if cls.option not in request.controls:
            return arms
        if not any(isinstance(arm, MemoryArm) for arm in arms):
            raise InputError("A placebo matches a memory's length. Add one, such as --memory bm25.")
        return after_each(arms, _placebo_of)

    def budget(self, trial: Trial) -> int:
        return self._matched(trial)[0]

    def offer(self, trial: Trial) -> Offer:
        target, (tokens, scope) = trial.target, self._matched(trial)
        seed = self.resources.memories.seed
        tasks = sorted(unrelated_history(target), key=lambda t: digest(seed, target.address, t.id))
        if tokens and not tasks:
            raise Skipped(_NO_HISTORY)
        return Offer(
            self.place(target), lambda: self._fill(target, tasks, tokens), Recall(scope=scope)
        )

    def cut(self, trial: Trial, items: Sequence[RecalledItem], budget: int | None) -> Injection:
        repeats = len(set(items)) < len(items)
        return super().cut(trial, items, budget).model_copy(update={"repeats_history": repeats})

    def _matched(self, trial: Trial) -> tuple[int, tuple[str | None, int | None]]:
        try:
            recall = self.made_from.aid(trial).recall
        except LimitReached:
            raise
        except (MemoryFailure, InfrastructureError):
            raise Skipped("its memory has no recall to match") from None
        assert recall is not None
        assert recall.injection is not None
        return recall.injection.injected_tokens, recall.scope

    def _fill(self, target: Target, tasks: Sequence[Task], tokens: int) -> list[RecalledItem]:
        items: list[RecalledItem] = []
        for task in cycle(tasks):
            if tokens <= 0:
                break
            items += self.chunks(target, task.id)
            tokens -= sum(item.tokens for item in self.chunks(target, task.id))
        return items


def unrelated_history(target: Target) -> list[Task]:
    """Earlier tasks that neither a chain of links nor a preference ties to the target.

    Those that share no tag with it are used alone, if there are any.
    """
    related = set(target.task.depends_on)
    for task in reversed(target.stream.tasks[: target.position]):
        if task.id in related:
            related.update(task.depends_on)
    related.update(each.since for each in target.preferences if each.since)
    preferred_tags = {tag for each in target.preferences for tag in each.applies_to}
    unlinked = [
        task
        for task in target.history
        if task.id not in related and preferred_tags.isdisjoint(task.tags)
    ]
    return [task for task in unlinked if set(task.tags).isdisjoint(target.task.tags)] or unlinked


def _row(arm: Arm) -> ArmRow:
    name = arm.row.name
    return renamed(arm.row, f"placebo:{name}", kind="placebo", memory="placebo", matches=name)


def _placebo_of(arm: Arm) -> Arm | None:
    """Where the agent fetches for itself, it gets the same memory with another history."""
    if isinstance(arm, RecallArm):
        return Placebo(arm)
    if not isinstance(arm, MemoryArm):
        return None

    def unrelated(trial: Trial, question: Step) -> Step:
        """The earliest tasks, so that most targets share what the memory has learnt."""
        experiences = placebo.resources.memories.history(trial.target).experiences
        step, room = START, _BUDGETS_LEARNT * (arm.row.budget or DEFAULT_RECALL_BUDGET)
        for task in unrelated_history(trial.target):
            if room > 0:
                step = step.then(experiences[task.id])
                room -= len(experiences[task.id].text) // CHARACTERS_A_TOKEN
        if step is START:
            raise Skipped(_NO_HISTORY)
        assert question.event is not None
        return step.then(question.event)

    placebo = copy(arm)
    placebo.row, placebo.rewrite, placebo.made_from = _row(arm), unrelated, arm
    return placebo
