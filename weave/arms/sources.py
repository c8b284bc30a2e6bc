"""A control that shows how much a memory loses by summarising what it found."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from weave.arms.contract import Arm, Request, Skipped, Trial, after_each, renamed
from weave.arms.prompt import Offer, PromptArm
from weave.arms.recall import RecallArm
from weave.errors import InputError
from weave.experience import Experience
from weave.memory.history import Step
from weave.store.records import RecalledItem


class WithSources(PromptArm):
    """A memory's best items, up to half the budget, and then the whole tasks that they cite."""

    option = "sources"
    rank = 20
    made_from: RecallArm

    def __init__(self, arm: RecallArm) -> None:
        super().__init__(renamed(arm.row, f"{arm.row.name}+sources", with_sources=True))
        self.made_from, self.is_sequential = arm, arm.is_sequential

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        if cls.option not in request.controls:
            return arms
        if not any(isinstance(arm, RecallArm) for arm in arms):
            raise InputError(
                "Sources are added to a memory's recall. Add one, such as --memory bm25."
            )
        return after_each(
            arms, lambda a: cls(a) if isinstance(a, RecallArm) and a.row.budget else None
        )

    def offer(self, trial: Trial) -> Offer:
        target, own = trial.target, self.made_from.offer(trial)
        items = own.items()
        # Only what it learnt is looked up. In a closed loop, that is not the reference.
        question = self.made_from.question(trial)
        known = {s.event.id: s for s in question.back() if isinstance(s.event, Experience)}
        if items and all(known.keys().isdisjoint(item.sources) for item in items):
            raise Skipped("its memory's recall cites no earlier task")
        inputs = self.place(target), question.learnt, own.inputs
        return Offer(inputs, lambda: self._with_tasks(items, known), own.origin)

    def _with_tasks(
        self, items: Sequence[RecalledItem], known: Mapping[str, Step]
    ) -> list[RecalledItem]:
        half = (self.row.budget or 0) // 2
        leading = max(sum(total <= half for total in accumulate(i.tokens + 1 for i in items)), 1)
        added: dict[str, RecalledItem] = {}
        for group in (items[:leading], items[leading:]):
            cited = dict.fromkeys(name for item in group for name in item.sources if name in known)
            for item in (*group, *(part for name in cited for part in self._chunks(known[name]))):
                added.setdefault(item.blob, item)
        return list(added.values())

    def _chunks(self, step: Step) -> tuple[RecalledItem, ...]:
        task = step.event
        assert isinstance(task, Experience)
        name = "chunks", step.mark
        return self.resources.memories.shared(name, lambda: self.items(task.chunks()))
