"""The control that shows the most that retrieval could give."""

from weave.arms.contract import BASELINE, Arm, Request, Trial
from weave.arms.prompt import Offer, PromptArm
from weave.fragments import holds_fragment
from weave.store.manifest import ArmRow
from weave.store.records import RecalledItem
from weave.suite.needs import needs_of
from weave.suite.passages import evidence_passages
from weave.suite.suite import Target
from weave.tokens import cut_to_tokens


class Oracle(PromptArm):
    """Exactly the tasks that the target is linked to, newest first."""

    option = "oracle"
    rank = 40

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        name = "oracle"
        rows = (
            ArmRow(name=name + end, kind=name, memory=name, budget=budget, baseline=BASELINE)
            for end, budget in request.budgets.items()
        )
        return [*arms, *map(cls, rows)] if name in request.controls else arms

    def offer(self, trial: Trial) -> Offer:
        return Offer((self.place(trial.target), self.row.budget), lambda: self._best(trial.target))

    def _best(self, target: Target) -> list[RecalledItem]:
        """If the tasks do not fit, their evidence comes first, or this would be no ceiling."""
        budget, experiences = self.row.budget or 0, target.suite.experiences(target.stream)
        linked = [task.id for task in reversed(target.history) if task.id in target.task.depends_on]
        whole = "\n\n".join(experiences[name].text for name in linked)
        sources = {fact.source for need in needs_of(target) for fact in need.facts}
        falls_short = cut_to_tokens(whole, budget) != whole or not sources <= {*linked, None}
        if falls_short and (found := evidence_passages(target, budget)):
            return list(self.items(found))
        parts = [part for name in linked for part in enumerate(self.chunks(target, name))]
        if sum(item.tokens + 1 for _, item in parts) > budget:
            gold = self._holding_snippets(target, [item for _, item in parts])
            # Then the tasks take turns, so that a long one cannot crowd out the rest.
            parts.sort(key=lambda part: (part[1].blob not in gold, part[0]))
        return [item for _, item in parts]

    def _holding_snippets(self, target: Target, items: list[RecalledItem]) -> set[str]:
        """For each snippet, the blob of the first item that holds it."""
        texts = {item.blob: self.blobs.get(item.blob).decode() for item in items}
        return {
            next((blob for blob, text in texts.items() if holds_fragment(text, snippet)), "")
            for snippet in target.task.snippets
        }
