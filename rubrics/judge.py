"""Asks a model whether some work meets one requirement."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from weave.models import Asked, Chat, ChatRequest, ContextOverflow, ask_json
from weave.scoring import Evidence, Work, gather_evidence
from weave.suite import Requirement, Target
from weave.templates import Prompt
from weave.tokens import well_formed

# Tried in turn, until the request fits the judge's context window.
EVIDENCE_CHARACTERS = (96_000, 24_000, 6_000, 1_500, 600, 200)
LOST = "The workspace was wrecked or oversized."
NOT_KEPT = "The container's working folder was not kept."
DOES_NOT_FIT = "The task does not fit the judge's context window."
# Below this, a model was about to say something other than one of the choices.
LEAST_DECISIVE_PROBABILITY = 0.1

Shown = TypeVar("Shown")
Said = TypeVar("Said")

_PROMPTS = Path(__file__).parent / "prompts"
_REASONED = Prompt(_PROMPTS / "reasoned_verdict.jinja")
_YES_OR_NO = Prompt(_PROMPTS / "yes_or_no.jinja")


@dataclass(frozen=True)
class Opinion:
    """A judge's answer. `met` is None if it gave none."""

    met: bool | None
    reason: str
    replies: tuple[str, ...] = ()
    evidence_cut: bool = False


class Picked(NamedTuple):
    """A judge's choice among some words. It is None if the judge made none."""

    choice: str | None
    reason: str
    replies: tuple[str, ...]


def decide(judge: Chat, target: Target, work: Work, requirement: Requirement) -> Opinion:
    """The judge's opinion, on as much of the work as it can take in."""
    fitted = within_window(
        lambda characters: gather_evidence(target, work, characters, [requirement]),
        lambda evidence: decide_on(judge, target.task.instruction, evidence, requirement.text),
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
        word, reason, replies = weigh(judge, brief.render(**values), ("yes", "no"))
        return Opinion(None if word is None else word == "yes", reason, replies)
    asked = ask_json(judge, reasoned.render(**values), _read_verdict, key="met")
    met, reason = asked.value or (None, why_unanswered(asked))
    return Opinion(met, reason, asked.replies)


def why_unanswered(asked: Asked[Any]) -> str:
    """The reason that there is no verdict."""
    return f"No verdict in {len(asked.replies)} replies: {asked.faults[-1]}."


def weigh(judge: Chat, prompt: str, choices: tuple[str, ...]) -> Picked:
    """The likeliest choice as the next word. May raise ContextOverflow."""
    request = ChatRequest(messages=({"role": "user", "content": prompt},), choices=choices)
    completion = judge.complete(request)
    weights = dict(zip(choices, completion.probabilities, strict=True))
    listed = ", ".join(f"{choice} {weight:.2f}" for choice, weight in weights.items())
    decisive = sum(weights.values()) >= LEAST_DECISIVE_PROBABILITY
    likeliest = max(reversed(choices), key=weights.__getitem__) if decisive else None
    return Picked(likeliest, f"The judge's probabilities: {listed}.", (completion.text,))


def _read_verdict(found: dict[str, Any]) -> tuple[bool, str]:
    if not isinstance(found["met"], bool):
        raise ValueError("`met` is neither true nor false")
    return found["met"], well_formed(str(found.get("reason", "")))
