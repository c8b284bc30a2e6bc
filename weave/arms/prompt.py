"""The base of the arms that put a text before the task. It cuts that text to the budget."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from weave.arms.contract import Aid, Arm, Recall, Trial
from weave.blobs import MemoryBlobs
from weave.code.own import own_code
from weave.experience import Recalled
from weave.hashing import key_of
from weave.memory.injection import Items, inject
from weave.store.manifest import Injection
from weave.store.records import RecalledItem, Record
from weave.suite.suite import Target

# The rest is room for the task, the agent's steps, and a tokenizer that counts more than ours.
WINDOW_SHARE = 0.7


class CutRecord(Record):
    """What one arm lets through at one target. Counting its tokens again would slow a resume."""

    folder = "cuts"
    outcome: Injection

    def blobs(self) -> Iterable[str]:
        return [self.outcome.text]


@dataclass(frozen=True)
class Offer:
    """A recall before any budget."""

    inputs: object
    """All that its items depend on."""
    items: Callable[[], Sequence[RecalledItem]]
    origin: Recall = Recall()  # noqa: RUF009


class PromptArm(Arm):
    """A subclass says what it offers, best first."""

    @abstractmethod
    def offer(self, trial: Trial) -> Offer:
        """The recall before it is cut."""

    def budget(self, trial: Trial) -> int | None:
        """Its own, or else a share of the model's context window."""
        window = self.resources.windows.get(trial.model)
        return self.row.budget or (window and int(window * WINDOW_SHARE))

    def aid(self, trial: Trial) -> Aid:
        offer, budget = self.offer(trial), self.budget(trial)
        session = self.resources.memories.session

        def cut() -> CutRecord:
            injection = self.cut(trial, offer.items(), budget)
            session.store.blobs.put(self.blobs.get(injection.text))
            return CutRecord(outcome=injection)

        key = key_of(own_code(), offer.inputs, budget)
        injection = session.kept(CutRecord, key, cut, free=True).record.outcome
        model, repeat = offer.origin.scope
        scope = model if self.row.budget else trial.model, repeat
        return Aid(recall=replace(offer.origin, injection=injection, scope=scope))

    def cut(self, trial: Trial, items: Sequence[RecalledItem], budget: int | None) -> Injection:
        """What the budget lets through."""
        return inject(items, budget, self.blobs)

    @cached_property
    def blobs(self) -> MemoryBlobs:
        """The controls' items need no files. Only the text that is let through is stored."""
        memories = self.resources.memories
        return memories.shared(("blobs",), lambda: MemoryBlobs(memories.session.store.blobs))

    def items(self, recalled: Sequence[Recalled]) -> tuple[RecalledItem, ...]:
        """Some texts as items that can be offered."""
        return Items(self.blobs).store(recalled)

    def chunks(self, target: Target, task: str) -> tuple[RecalledItem, ...]:
        """An earlier task of the target's participant, in pieces."""
        memories = self.resources.memories
        experience = memories.history(target).experiences[task]
        name = "chunks", target.participant, task
        return memories.shared(name, lambda: self.items(experience.chunks()))

    def place(self, target: Target) -> object:
        """The inputs of an offer that is drawn from the suite itself."""
        memories = self.resources.memories
        history = memories.history(target)
        kind = type(self).__name__
        return kind, target.suite.digest, history.digest, memories.seed, target.address
