"""The parts of a pair, as exhibits for a judge."""

import sys
from collections.abc import Mapping

from rubrics.judge import LOST, NOT_KEPT
from weave.messages import render_messages
from weave.scoring import Case, Exhibit, Side, gather_evidence
from weave.suite import Requirement, Target


def is_unseen(side: Side) -> bool:
    """Whether it is unknown what the agent left. Work that was handed over can still be read."""
    return not side.work.kept and not side.work.changes


def task(target: Target) -> list[Exhibit]:
    """The instruction, with its time and speaker, on which a memory's validity may turn."""
    asked = target.task
    speaker = f" from {asked.speaker}" if asked.speaker else ""
    return [Exhibit("Instruction", f"Task{speaker} ({asked.at:%Y-%m-%d}): {asked.instruction}")]


def recall(case: Case) -> list[Exhibit]:
    """The injected text, whole, since the way that it is split would hint at the memory."""
    return [Exhibit("Recalled text", case.recall)]


def check_outcomes(case: Case, side: Side) -> dict[str, bool]:
    """Whether the final work passes each of the target's checks."""
    checks = list(dict.fromkeys(each.check for each in _requirements(case.target) if each.check))
    if not side.work.kept:
        return {}
    if side.work.lost or not checks:
        return dict.fromkeys(checks, False)
    results = case.run_checks(side.work, checks)
    return {check: result.met for check, result in zip(checks, results, strict=True)}


def requirements(target: Target, outcomes: Mapping[str, bool]) -> list[Exhibit]:
    """The criteria and preferences. A check's output is left out: it may differ between runs."""
    notes = {True: " (its check passed)", False: " (its check failed)", None: ""}
    return [
        Exhibit(f"Requirement {number}{notes[outcomes.get(each.check or '')]}", each.text)
        for number, each in enumerate(_requirements(target), 1)
    ]


def needed_passages(target: Target) -> list[str]:
    """What the target needs of history, word for word: its snippets, and all quotes."""
    quotes = (quote for each in _requirements(target) for quote in each.quotes)
    return list(dict.fromkeys([*target.task.snippets, *quotes]))


def needed(target: Target) -> list[Exhibit]:
    """The passages that the target needs, or else the tasks that it links to."""
    if passages := needed_passages(target):
        return [Exhibit(f"Passage {number}", text) for number, text in enumerate(passages, 1)]
    earlier = target.suite.experiences(target.stream)
    return [
        Exhibit(f"Earlier task {number}", earlier[link].text)
        for number, link in enumerate(target.task.depends_on, 1)
    ]


def steps(side: Side) -> list[Exhibit]:
    """One exhibit a turn, so that a command's output cannot pose as the agent."""
    return [
        Exhibit(f"Turn {number}, {'the agent' if turn.role == 'assistant' else 'output'}", text)
        for number, turn in enumerate(side.steps, 1)
        if (text := render_messages([turn]))
    ]


def work(target: Target, side: Side) -> list[Exhibit]:
    """What the agent left."""
    if side.work.lost:
        return [Exhibit("Note", LOST)]
    left = gather_evidence(target, side.work, sys.maxsize).work
    return left or [Exhibit("Note", NOT_KEPT if is_unseen(side) else "No file was changed.")]


def material(target: Target, side: Side) -> list[Exhibit]:
    """The start files that bear on the task."""
    return gather_evidence(target, side.work, sys.maxsize, _requirements(target)).given


def agents_own(target: Target, side: Side) -> list[str]:
    """What the agent said, ran and left. What a command printed is not its doing."""
    turns = [render_messages([turn]) for turn in side.steps if turn.role == "assistant"]
    left = gather_evidence(target, side.work, sys.maxsize).work
    return [*(turn.removeprefix("assistant:") for turn in turns), *(each.text for each in left)]


def _requirements(target: Target) -> list[Requirement]:
    return [*target.task.criteria, *target.preferences]
