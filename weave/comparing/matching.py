"""Decides which series of two sides face each other, and refuses an unfair comparison."""

from weave.comparing.baseline import Series
from weave.comparing.sides import VERSION, Side
from weave.errors import InputError

_HIDDEN_DIFFERENCE = {
    "suite": "its content",
    "model": "its endpoint, revision or parameters",
    "judge": "its endpoint, revision or parameters",
    "rubric": "its version",
}


def match(a: Side, b: Side) -> list[tuple[Series, Series]]:
    """Every series of the first side must have its match, or a gate could pass by leaving out."""
    arms = _match_arms(a, b)
    _require_same_models(a, b)
    others = {(each.model, each.arm, each.metric): each for each in b.baseline.series}
    matches = []
    upgraded = a.baseline.context.get(VERSION) != b.baseline.context.get(VERSION)
    for first in a.baseline.series:
        cell = first.model, arms[first.arm]
        second = others.get((*cell, first.metric))
        # Conditions come first, since another rubric or suite would also explain a missing metric.
        if other := second or next((e for key, e in others.items() if key[:2] == cell), None):
            _require_same_conditions(a.name, first, b.name, other, upgraded)
        if second is None or not first.by_target.keys() & second.by_target.keys():
            raise InputError(
                f"{a.name} and {b.name} share no target with a {first.metric} score for "
                f"{arms[first.arm]} on {first.model}. Run both on the same targets, or choose "
                "with --model and --metric."
            )
        matches.append((first, second))
    return matches


def _match_arms(a: Side, b: Side) -> dict[str, str]:
    first, second = a.baseline.arms, b.baseline.arms
    if len(first) == len(second) == 1:
        return {first[0]: second[0]}
    if missing := [arm for arm in first if arm not in second]:
        raise InputError(
            f"{b.name} has no {', '.join(missing)}. Name one arm on each side, "
            f"such as {a.name}:{missing[0]} {b.name}:{second[0]}."
        )
    return {arm: arm for arm in first}


def _require_same_models(a: Side, b: Side) -> None:
    first, second = ({each.model for each in side.baseline.series} for side in (a, b))
    if first - second:
        fix = "Choose a shared one with --model." if first & second else "Run both with one model."
        raise InputError(
            f"The model differs: {', '.join(sorted(first))} in {a.name}, "
            f"and {', '.join(sorted(second))} in {b.name}. {fix}"
        )


def _require_same_conditions(a: str, first: Series, b: str, second: Series, upgraded: bool) -> None:
    """A rubric's version may differ after Weave was upgraded, since a warning then says so."""
    differences = []
    for name, own in first.conditions.items():
        other = second.conditions.get(name, own)
        if own.label != other.label:
            differences.append(f"The {name} differs: {own.label} in {a}, and {other.label} in {b}.")
        elif own.identity != other.identity and not (upgraded and name == "rubric"):
            hidden = _HIDDEN_DIFFERENCE.get(name, "its content")
            differences.append(f"The {name} is {own.label} in both, but differs in {hidden}.")
    if differences:
        raise InputError(
            f"{' '.join(differences)} The difference would not be the memory's alone. Run both "
            "alike; for another judge or rubric, `weave rescore` is enough."
        )
