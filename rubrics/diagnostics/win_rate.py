"""The diagnostic `win-rate`: a blind verdict between two pieces of work, asked in both orders."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from rubrics.diagnostics.exhibits import is_unseen
from rubrics.judge import NOT_KEPT, Picked, weigh, why_unanswered, within_window
from weave.hashing import digest
from weave.models import Chat, ContextOverflow, ask_json, json_objects
from weave.scoring import (
    Case,
    Diagnostic,
    Evidence,
    Exhibit,
    FindingRecord,
    Measure,
    Side,
    gather_evidence,
)
from weave.suite import Target
from weave.templates import Prompt
from weave.tokens import well_formed

Choice = Literal["first", "second", "tie"]

_PROMPTS = Path(__file__).parents[1] / "prompts"
_REASONED = Prompt(_PROMPTS / "pairwise_verdict.jinja")
_A_OR_B = Prompt(_PROMPTS / "a_or_b.jinja")
_AS_GIVEN: dict[str, Choice] = {"A": "first", "B": "second", "TIE": "tie"}
_SWAPPED: dict[str, Choice] = {"A": "second", "B": "first", "TIE": "tie"}
_NOTHING = Evidence([], [Exhibit("Outcome", "(nothing was delivered)")], work_was_cut=False)


@dataclass(frozen=True)
class Comparison:
    """Which of two is better. `winner` is None if either order got no answer."""

    winner: Choice | None
    choices: tuple[Choice | None, ...] = ()
    """The judge's choice with the first shown as A, then as B. Empty if it was not asked."""
    reasons: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    fault: str | None = None

    @property
    def orders_disagree(self) -> bool | None:
        """None unless the judge answered in both orders."""
        return len(set(self.choices)) > 1 if self.choices and self.winner else None


@dataclass(frozen=True)
class _Brief:
    """What the two pieces of work are held to."""

    instruction: str
    criteria: tuple[str, ...] = ()
    preferences: tuple[str, ...] = ()
    given: tuple[Exhibit, ...] = ()


_IDENTICAL = Comparison("tie", reasons=("The two are the same, so no judge was asked.",))
_TOO_LONG = Comparison(None, fault="The pair does not fit the judge's context window.")
_UNSEEN = Comparison(None, fault="The two differ only in what the judge cannot be shown.")


class WinRate(Diagnostic):
    """How often work done with recall is preferred to the baseline's.

    The judge is asked in both orders. A pair is a tie if the orders disagree or the work is
    identical. `win_rate` is the wins plus half the ties, so 50 means no difference.

    `order_disagreement` is the percentage of pairs whose answer changed with the order.
    """

    needs_judge = True

    def examine(self, case: Case) -> FindingRecord:
        assert case.judge is not None
        target, sides = case.target, (case.with_recall, case.baseline)
        if any(map(is_unseen, sides)):
            return _finding(Comparison(None, fault=NOT_KEPT))
        if _outcome(target, sides[0]) == _outcome(target, sides[1]):
            return _finding(_IDENTICAL)
        fitted = within_window(
            lambda characters: [_evidence(target, side, characters // 2) for side in sides],
            partial(_compare_shown, case.judge, target),
        )
        if fitted is None:
            return _finding(_TOO_LONG)
        shown, comparison = fitted
        was_cut = comparison is not _UNSEEN and any(each.work_was_cut for each in shown)
        return _finding(comparison, cut=was_cut)


def compare(judge: Chat, instruction: str, first_text: str, second_text: str) -> Comparison:
    """Which of two whole replies is better, by the prompts and rules of `win-rate`."""
    if first_text == second_text:
        return _IDENTICAL
    first, second = [Exhibit("Reply", first_text)], [Exhibit("Reply", second_text)]
    try:
        return _ask_twice(judge, _Brief(instruction), first, second)
    except ContextOverflow:
        return _TOO_LONG


def _outcome(target: Target, side: Side) -> object:
    """All that is compared, or None where nothing was delivered."""
    if side.work.lost or not side.work.delivers(target.deliverable):
        return None
    return side.work.changes, side.work.reply if target.deliverable != "files" else None


def _evidence(target: Target, side: Side, characters: int) -> Evidence:
    if _outcome(target, side) is None:
        return _NOTHING
    requirements = [*target.task.criteria, *target.preferences]
    return gather_evidence(target, side.work, characters, requirements)


def _compare_shown(judge: Chat, target: Target, shown: Sequence[Evidence]) -> Comparison:
    first, second = (evidence.work for evidence in shown)
    return _UNSEEN if first == second else _ask_twice(judge, _brief(target, shown), first, second)


def _brief(target: Target, shown: Sequence[Evidence]) -> _Brief:
    # Sorted, so that the material does not depend on which side is the one with recall.
    material = [exhibit for evidence in shown for exhibit in evidence.given]
    material.sort(key=lambda exhibit: (exhibit.title, len(exhibit.text)))
    return _Brief(
        target.task.instruction,
        tuple(criterion.text for criterion in target.task.criteria),
        tuple(preference.text for preference in target.preferences),
        tuple({exhibit.title: exhibit for exhibit in material}.values()),
    )


def _ask_twice(
    judge: Chat, brief: _Brief, first: list[Exhibit], second: list[Exhibit]
) -> Comparison:
    answers = _ask(judge, brief, first, second), _ask(judge, brief, second, first)
    one, other = choices = tuple(
        meaning[answer.choice] if answer.choice else None
        for answer, meaning in zip(answers, (_AS_GIVEN, _SWAPPED), strict=True)
    )
    faults = [answer.reason for answer in answers if answer.choice is None]
    return Comparison(
        winner=None if faults else one if one == other else "tie",
        choices=choices,
        reasons=tuple(answer.reason for answer in answers),
        replies=tuple(reply for answer in answers for reply in answer.replies),
        fault=faults[0] if faults else None,
    )


def _ask(judge: Chat, brief: _Brief, a: list[Exhibit], b: list[Exhibit]) -> Picked:
    # The boundary is made from the text that it delimits, so that text cannot hold it.
    values = {"brief": brief, "a": a, "b": b, "boundary": digest(brief, a, b)[:12]}
    if judge.weighs_choices:
        return weigh(judge, _A_OR_B.render(**values), ("A", "B"))
    read = partial(_read_choice, exhibits=[*a, *b])
    asked = ask_json(judge, _REASONED.render(**values), read, key="better")
    letter, reason = asked.value or (None, why_unanswered(asked))
    return Picked(letter, reason, asked.replies)


def _read_choice(found: dict[str, Any], exhibits: list[Exhibit]) -> tuple[str, str]:
    letter = str(found["better"]).strip().upper()
    if letter not in _AS_GIVEN:
        raise ValueError('`better` is not "A", "B" or "tie"')
    if any(found in json_objects(exhibit.text) for exhibit in exhibits):
        raise ValueError("it is copied from the evidence")
    return letter, well_formed(str(found.get("reason", "")))


def _finding(comparison: Comparison, cut: bool = False) -> FindingRecord:
    winner = comparison.winner
    measures = {
        name: Measure.rate(winner == choice if winner else None)
        for name, choice in (("win", "first"), ("tie", "tie"), ("loss", "second"))
    }
    points = {"first": 100.0, "tie": 50.0, "second": 0.0}
    measures["win_rate"] = Measure(value=points[winner] if winner else None)
    if comparison is not _IDENTICAL:
        measures["order_disagreement"] = Measure.rate(comparison.orders_disagree)
    orders = ("With recall as A: ", "With recall as B: ") if comparison.choices else ("",)
    return FindingRecord(
        measures=measures,
        details=tuple(map(str.__add__, orders, comparison.reasons)),
        fault=comparison.fault,
        replies=comparison.replies,
        evidence_cut=cut,
    )
