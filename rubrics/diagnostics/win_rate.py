"""The diagnostic `win-rate`: a blind verdict between two pieces of work, asked in both orders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from rubrics import asking
from rubrics.diagnostics.exhibits import NOT_KEPT, is_unseen
from rubrics.evidence import Evidence, Exhibit, gather_evidence
from rubrics.judge import EVIDENCE_CHARACTERS
from weave.hashing import digest
from weave.models.contract import Chat, ContextOverflow
from weave.models.replies import json_objects
from weave.scoring.diagnostic import Case, Side
from weave.store.records import FindingRecord, Measure
from weave.suite.suite import Target
from weave.templates import Prompt
from weave.tokens import well_formed
from weave.tree import text_of

# Raise this when the rules or the arithmetic change, so that stored findings are not reused.
RULES_VERSION = 2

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


class WinRate:
    """How often work done with recall is preferred to the baseline's."""

    version = digest(
        RULES_VERSION, _REASONED.version, _A_OR_B.version, asking.REMINDER, EVIDENCE_CHARACTERS
    )[:12]
    needs_judge = True
    needs_embedder = False

    def examine(self, case: Case) -> FindingRecord:
        assert case.judge is not None
        target, sides = case.target, (case.with_recall, case.baseline)
        if any(map(is_unseen, sides)):
            return _finding(Comparison(None, fault=NOT_KEPT))
        if _outcome(target, sides[0]) == _outcome(target, sides[1]):
            return _finding(_IDENTICAL)
        too_long = None
        for characters in EVIDENCE_CHARACTERS:
            first, second = shown = [_evidence(target, side, characters // 2) for side in sides]
            if first.work == second.work:
                return _finding(_UNSEEN)
            if shown == too_long:
                continue
            try:
                comparison = _ask_twice(case.judge, _brief(target, shown), first.work, second.work)
            except ContextOverflow:
                too_long = shown
            else:
                return _finding(comparison, cut=first.work_was_cut or second.work_was_cut)
        return _finding(_TOO_LONG)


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
    if side.record.workspace_lost or not side.work.delivers(target.deliverable):
        return None
    return side.work.changes, side.work.reply if target.deliverable != "files" else None


def _evidence(target: Target, side: Side, characters: int) -> Evidence:
    if _outcome(target, side) is None:
        return _NOTHING
    work = side.work
    evidence = gather_evidence(target, work, characters)
    binary = any(
        entry and entry.kind in ("file", "executable") and text_of(entry, work.blobs) is None
        for entry in work.changes.values()
    )
    return replace(evidence, work_was_cut=evidence.work_was_cut or binary)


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
        meaning[answer.value] if answer.value else None
        for answer, meaning in zip(answers, (_AS_GIVEN, _SWAPPED), strict=True)
    )
    faults = [answer.note for answer in answers if answer.value is None]
    return Comparison(
        winner=None if faults else one if one == other else "tie",
        choices=choices,
        reasons=tuple(answer.note for answer in answers),
        replies=tuple(reply for answer in answers for reply in answer.replies),
        fault=faults[0] if faults else None,
    )


def _ask(judge: Chat, brief: _Brief, a: list[Exhibit], b: list[Exhibit]) -> asking.Answer[str]:
    """The letter that the judge chose, with its reason as the note."""
    # The boundary is made from the text that it delimits, so that text cannot hold it.
    values = {"brief": brief, "a": a, "b": b, "boundary": digest(brief, a, b)[:12]}
    if judge.weighs_choices:
        return asking.weigh(judge, _A_OR_B.render(**values), ("A", "B"))
    answer = asking.ask_json(
        judge, _REASONED.render(**values), "better", lambda found: _read_choice(found, [*a, *b])
    )
    letter, reason = answer.value or (None, answer.note)
    return asking.Answer(letter, reason, answer.replies)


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
