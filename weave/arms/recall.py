"""A memory's recall, before the task."""

from collections.abc import Iterator, Sequence

from weave.arms.contract import Trial
from weave.arms.learning import MemoryArm
from weave.arms.prompt import Offer, PromptArm
from weave.suite.suite import Target


class RecallArm(MemoryArm, PromptArm):
    """The memory is asked once, with the task's instruction."""

    def notes(self, targets: Sequence[Target], models: Sequence[str]) -> Iterator[str]:
        yield from super().notes(targets, models)
        for model in models:
            if self.row.budget is None and self.resources.windows[model] is None:
                yield (
                    f"{self.row.name} was not cut for {model}, whose context window is unknown. "
                    "Give it as ?context_window=TOKENS after the model's name."
                )

    def offer(self, trial: Trial) -> Offer:
        memories, target = self.resources.memories, trial.target
        walk = memories.walk(self.label, target.participant, self.walk_name(trial))
        is_last = memories.is_last(target) and not self.rewrite
        recalled = walk.recall(self.question(trial), is_last=is_last)
        items = recalled.record.items
        origin = self.origin(trial, recalled.key)
        return Offer([(each.blob, each.sources) for each in items], lambda: items, origin)
