"""The control arms. They need a target's links, so they are the engine's and not memories."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, cycle

from weave.blobs import Blobs
from weave.experience import Experience
from weave.fragments import holds_fragment
from weave.hashing import digest
from weave.memory.injection import Items, inject
from weave.store.manifest import Injection
from weave.store.records import RecalledItem
from weave.suite.schema import Task
from weave.suite.suite import Target


class Controls:
    """Recalls from one participant's experiences."""

    def __init__(self, experiences: Mapping[str, Experience], blobs: Blobs, seed: int) -> None:
        self._experiences = experiences
        self._blobs = blobs
        self._seed = seed
        self._items = Items(blobs)
        self._chunks: dict[str, tuple[RecalledItem, ...]] = {}

    def oracle(self, target: Target, budget: int | None) -> list[RecalledItem]:
        """Exactly the linked tasks, newest first.

        If they do not all fit, the chunks that hold a gold snippet come first, or this would be
        no ceiling. Then the tasks take turns, so that a long one cannot crowd out the rest.
        """
        linked = [task for task in reversed(target.history) if task.id in target.task.depends_on]
        parts = [part for task in linked for part in enumerate(self._chunks_of(task))]
        if budget is not None and sum(item.tokens + 1 for _, item in parts) > budget:
            gold = self._holding(target.task.snippets, [item for _, item in parts])
            parts.sort(key=lambda part: (part[1].blob not in gold, part[0]))
        return [item for _, item in parts]

    def with_sources(
        self, target: Target, items: Sequence[RecalledItem], budget: int | None
    ) -> list[RecalledItem] | None:
        """A memory's items with the tasks that they cite, or None if they cite no earlier task.

        The best items come first, up to half the budget. The tasks follow whole, in the order
        in which those items cite them, and then the other items and the tasks that they cite.
        """
        # A memory may cite anything, so only what it was given is looked up.
        history = {task.id: task for task in target.history}
        if items and not any(name in history for item in items for name in item.sources):
            return None
        totals = accumulate(item.tokens + 1 for item in items)
        leading = max(sum(budget is None or total <= budget // 2 for total in totals), 1)
        added: dict[str, RecalledItem] = {}
        for group in (items[:leading], items[leading:]):
            cited = dict.fromkeys(n for item in group for n in item.sources if n in history)
            for item in (*group, *(part for n in cited for part in self._chunks_of(history[n]))):
                added.setdefault(item.blob, item)
        return list(added.values())

    def placebo(self, target: Target, tokens: int) -> Injection | None:
        """That many tokens of unrelated history, or None if there is no such history."""
        unrelated = sorted(
            unrelated_history(target), key=lambda task: digest(self._seed, target.address, task.id)
        )
        if tokens and not unrelated:
            return None
        items: list[RecalledItem] = []
        missing = tokens
        repeats_history = False
        for turn, task in enumerate(cycle(unrelated)):
            if missing <= 0:
                break
            repeats_history = turn >= len(unrelated)
            items += self._chunks_of(task)
            missing -= sum(item.tokens for item in self._chunks_of(task))
        injection = inject(items, tokens, self._blobs)
        return injection.model_copy(update={"repeats_history": repeats_history})

    def _holding(self, snippets: Sequence[str], items: Sequence[RecalledItem]) -> set[str]:
        """For each snippet, the blob of the first item that holds it."""
        texts = {item.blob: self._blobs.get(item.blob).decode() for item in items if snippets}
        return {
            next((blob for blob, text in texts.items() if holds_fragment(text, snippet)), "")
            for snippet in snippets
        }

    def _chunks_of(self, task: Task) -> tuple[RecalledItem, ...]:
        if task.id not in self._chunks:
            self._chunks[task.id] = self._items.store(self._experiences[task.id].chunks())
        return self._chunks[task.id]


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
