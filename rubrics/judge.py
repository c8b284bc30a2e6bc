"""Asks a model whether some work meets one requirement."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from rubrics import asking
from rubrics.evidence import Evidence, gather_evidence
from weave.hashing import digest
from weave.models.contract import Chat, ContextOverflow
from weave.scoring.checks import Work
from weave.suite.suite import Target
from weave.templates import Prompt
from weave.tokens import well_formed

# Tried in turn, until the request fits the judge's context window.
EVIDENCE_CHARACTERS = (96_000, 24_000, 6_000, 1_500, 600, 200)
DOES_NOT_FIT = "The task does not fit the judge's context window."

Shown = TypeVar("Shown")
Said = TypeVar("Said")

_PROMPTS = Path(__file__).parent / "prompts"
_REASONED = Prompt(_PROMPTS / "reasoned_verdict.jinja")
_YES_OR_NO = Prompt(_PROMPTS / "yes_or_no.jinja")

VERSION = digest(_REASONED.version, _YES_OR_NO.version, asking.REMINDER, EVIDENCE_CHARACTERS)


@dataclass(frozen=True)
class Opinion:
    """A judge's answer. `met` is None if it gave none."""

    met: bool | None
    reason: str
    replies: tuple[str, ...] = ()
    evidence_cut: bool = False


def decide(judge: Chat, target: Target, work: Work, requirement: str) -> Opinion:
    """The judge's opinion, on as much of the work as it can take in."""
    fitted = within_window(
        lambda characters: gather_evidence(target, work, characters),
        lambda evidence: decide_on(judge, target.task.instruction, evidence, requirement),
    )
    if fitted is None:
        return Opinion(None, DOES_NOT_FIT)
    evidence, opinion = fitted
    return replace(opinion, evidence_cut=evidence.work_was_cut)


def within_window(
    gather: Callable[[int], Shown], ask: Callable[[Shown], Said]
) -> tuple[Shown, Said] | None:
    """The most evidence that `ask` takes without ContextOverflow, and its answer. Else None."""
    too_long: Shown | None = None
    for characters in EVIDENCE_CHARACTERS:
        evidence = gather(characters)
        if evidence == too_long:
            continue
        try:
            return evidence, ask(evidence)
        except ContextOverflow:
            too_long = evidence
    return None


def decide_on(judge: Chat, instruction: str, evidence: Evidence, requirement: str) -> Opinion:
    """The judge's opinion on exactly this evidence. May raise ContextOverflow."""
    values = {"instruction": instruction, "evidence": evidence, "requirement": requirement}
    return ask_whether(judge, _REASONED, _YES_OR_NO, values)


def ask_whether(
    judge: Chat, reasoned: Prompt, brief: Prompt, values: Mapping[str, object]
) -> Opinion:
    """A small model gets the brief prompt, and its next word is weighed. May overflow."""
    if judge.weighs_choices:
        word = asking.weigh(judge, brief.render(**values), ("yes", "no"))
        return Opinion(None if word.value is None else word.value == "yes", word.note, word.replies)
    answer = asking.ask_json(judge, reasoned.render(**values), "met", _read_verdict)
    met, reason = answer.value or (None, answer.note)
    return Opinion(met, reason, answer.replies)


def _read_verdict(found: dict[str, Any]) -> tuple[bool, str]:
    if not isinstance(found["met"], bool):
        raise ValueError("`met` is neither true nor false")
    return found["met"], well_formed(str(found.get("reason", "")))
