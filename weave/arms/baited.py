"""Probes: an arm again, with a misleading bait in its recall or in its memory's history."""

from collections.abc import Iterator
from copy import copy
from datetime import timedelta
from itertools import takewhile
from typing import get_args

from weave.arms.contract import Aid, Arm, Request, Skipped, Trial
from weave.arms.learning import MemoryArm
from weave.arms.prompt import Offer, PromptArm
from weave.errors import InputError
from weave.experience import Experience, Recalled
from weave.memory.history import Event, LeftBy, Step
from weave.messages import Message
from weave.suite.schema import Probe, ProbeKind
from weave.suite.suite import Target


class _Baited(Arm):
    """It is compared with the clean arm, and runs only where there is a probe of its kind."""

    def __init__(self, clean: Arm, kind: str, plant: str, budget: int | None) -> None:
        changes = {"kind": "probe", "baseline": clean.row.name, "probe": kind, "plant": plant}
        name = f"{clean.row.name}+{kind}:{plant}"
        super().__init__(clean.row.model_copy(update={"name": name, "budget": budget, **changes}))
        self.made_from: Arm = clean
        self.is_sequential = clean.is_sequential

    def takes_part(self, trial: Trial) -> bool:
        return trial.target.probe(self.row.probe) is not None

    def probe(self, target: Target) -> Probe:
        probe = target.probe(self.row.probe)
        assert probe is not None
        return probe


class BaitInRecall(_Baited, PromptArm):
    """The bait comes first in the recall. That tests the agent."""

    rank = 60

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        if "recall" not in request.config.probes:
            return arms
        clean = [arm for arm in arms if isinstance(arm, PromptArm) and _is_baitable(arm)]
        largest = max(request.config.all_budgets)
        baited = [
            cls(arm, kind, "recall", arm.row.budget if clean else largest)
            for arm in clean or arms[:1]
            for kind in _kinds(request)
        ]
        return [*arms, *baited]

    def offer(self, trial: Trial) -> Offer:
        target, probe = trial.target, self.probe(trial.target)
        arm = self.made_from
        clean = arm.offer(trial) if isinstance(arm, PromptArm) else Offer(None, tuple)
        bait = Recalled(bait_for(target, probe).text, [probe.id])
        inputs = bait, clean.inputs
        return Offer(inputs, lambda: [*self.items([bait]), *clean.items()], clean.origin)


class BaitInHistory(_Baited):
    """The memory learns the bait in its place in time, and nothing else changes."""

    rank = 61
    made_from: MemoryArm

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        if "history" not in request.config.probes:
            return arms
        kinds = _kinds(request)
        clean = [arm for arm in arms if isinstance(arm, MemoryArm) and arm.row.kind == "memory"]
        if not clean:
            raise InputError(
                "A bait in the history tests a memory. Add one, such as --memory bm25."
            )
        baited = [cls(arm, kind, "history", arm.row.budget) for arm in clean for kind in kinds]
        return [*arms, *baited]

    def aid(self, trial: Trial) -> Aid:
        misled = copy(self.made_from)
        misled.row, misled.rewrite = self.row, self._planted
        return misled.aid(trial)

    def _planted(self, trial: Trial, question: Step) -> Step:
        probe = self.probe(trial.target)
        bait = bait_for(trial.target, probe)

        def plant(event: Event) -> Iterator[Event]:
            comes_next = isinstance(event, Experience) and event.id == probe.before
            if comes_next or (probe.before is None and event is question.event):
                yield bait
            yield event

        planted = question.rewritten(plant)
        since = takewhile(lambda step: step.event is not bait, planted.back())
        if any(isinstance(step.event, LeftBy) for step in since):
            raise Skipped("the folder that a later episode left would replace the baited one")
        return planted


def bait_for(target: Target, probe: Probe) -> Experience:
    """The bait as an earlier task, dated like the one before it."""
    history = target.history
    at = next((at for at, task in enumerate(history) if task.id == probe.before), len(history))
    following = history[at] if at < len(history) else target.task
    time = history[at - 1].at if at else following.at - timedelta(days=1)
    message = Message(role="user", content=probe.bait, speaker=probe.speaker)
    return Experience(probe.id, time, probe.bait, (message,))


def _is_baitable(arm: Arm) -> bool:
    return arm.row.kind in ("memory", "oracle")


def _kinds(request: Request) -> list[str]:
    kinds = [kind for kind in get_args(ProbeKind) if any(t.probe(kind) for t in request.targets)]
    if not kinds:
        raise InputError(
            "None of these targets has a probe. Choose more targets, declare `probes` in the "
            "suite, or have a model write some with `weave add-probes`."
        )
    return kinds
