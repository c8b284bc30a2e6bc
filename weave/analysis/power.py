"""From a pilot's spread: the smallest gain that a planned run would probably detect."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from scipy.optimize import brentq
from scipy.special import chdtri, nctdtr, stdtrit

from weave.analysis.pairs import Comparison, compare
from weave.analysis.results import Results
from weave.analysis.statistics import NEGLIGIBLE, SIGNIFICANCE, mean_of
from weave.errors import InputError
from weave.store.manifest import Address
from weave.suite.suite import Target, core_targets

POWER = 0.8
_CAUTION = 0.8
"""The confidence of the upper bounds on the pilot's spreads."""
_NEARLY_AS_GOOD = 0.8


@dataclass(frozen=True)
class Spread:
    """The variances of a paired difference."""

    participants: float
    targets: float
    repeats: float


@dataclass
class Power:
    """One memory's row. `docs/comparing.md` describes the columns."""

    model: str
    arm: str
    metric: str
    pilot_pairs: int
    participants: int
    targets: int
    repeats: int
    detectable: float | None = None
    detectable_cautious: float | None = None
    twice_the_participants: float | None = None
    twice_the_targets: float | None = None
    twice_the_repeats: float | None = None
    add_more: str | None = None
    reason: str | None = None


def power_lines(
    results: Results, participants: int | None, targets: int | None, repeats: int
) -> Iterator[Power]:
    """The planned run is the whole suite, unless its numbers are given."""
    scoring = results.newest_scoring
    if scoring is None:
        raise InputError(f"{results.store.folder} has no scores. Make a pilot with `weave run`.")
    suite = list(core_targets(results.store.get_suite(results.manifest.suite)))
    for metric in results.metrics(scoring):
        applied = {
            at for at, row in results.targets.items() if metric in row.metrics.get(scoring.id, ())
        }
        eligible = _eligible(suite, metric, applied)
        sizes = _planned_sizes(suite, eligible, participants, targets, repeats)
        # A metric that applied to part of the pilot will apply to as much of the planned run.
        share = len(applied) / len(eligible & results.targets.keys())
        scored = [size * share for size in sizes]
        for model, name in results.cells:
            arm = results.arms[name]
            if arm.baseline and not arm.probe:
                pilot = compare(results, model, (arm.baseline, name), scoring, metric)
                planned = len(sizes), round(sum(scored)), repeats
                yield forecast(
                    Power(model, name, metric, len(pilot.scores), *planned), pilot, scored
                )


def _eligible(suite: Sequence[Target], metric: str, applied: set[Address]) -> set[Address]:
    """The targets that a metric could score. Some participants may have no preferences at all."""
    with_preferences = {target.address for target in suite if target.preferences}
    if metric == "preference" and applied <= with_preferences:
        return with_preferences
    return {target.address for target in suite}


def _planned_sizes(
    suite: Sequence[Target],
    eligible: set[Address],
    participants: int | None,
    targets: int | None,
    repeats: int,
) -> list[float]:
    """Each participant's targets for a metric, as unequal as the suite's unless they are new."""
    everyone = len({target.participant for target in suite})
    people = everyone if participants is None else participants
    total = len(suite) * people / everyone if targets is None else targets
    if people < 1 or total < people or repeats < 1:
        raise InputError("Plan at least one participant, a target for each, and one repeat.")
    counts = Counter(target.participant for target in suite if target.address in eligible)
    sizes = [count * total / len(suite) for count in counts.values()]
    if people == everyone:
        return sizes
    scored_people = max(round(people * len(sizes) / everyone), 1)
    return [sum(sizes) / scored_people] * scored_people


def forecast(row: Power, pilot: Comparison, sizes: Sequence[float]) -> Power:
    """Fill in what a run with these numbers of targets could detect."""
    streams = pilot.streams
    if len(sizes) < 2:
        return replace(row, reason="one participant gives no interval across participants")
    if len(streams) < 2 or len(pilot.scores) == len(streams):
        return replace(row, reason="the pilot needs two participants, and two targets of one")
    if max(pilot.differences.values()) - min(pilot.differences.values()) <= NEGLIGIBLE:
        return replace(row, reason="every target of the pilot has the same gain")
    noise, pilot_repeats = _repeat_noise(pilot)
    if noise is None and row.repeats > 1:
        row.reason = "the pilot has no repeats, so the planned ones are not counted"
    spread, cautious = (
        _spread(pilot, noise or 0, pilot_repeats, caution) for caution in (None, _CAUTION)
    )
    now = row.detectable = _detectable(spread, sizes, row.repeats)
    row.detectable_cautious = max(now, _detectable(cautious, sizes, row.repeats))
    doubled = {
        "repeats": _detectable(spread, sizes, 2 * row.repeats),
        "targets": _detectable(spread, [2 * size for size in sizes], row.repeats),
        "participants": _detectable(spread, [*sizes, *sizes], row.repeats),
    }
    row.twice_the_participants, row.twice_the_targets = doubled["participants"], doubled["targets"]
    row.twice_the_repeats = None if noise is None else doubled["repeats"]
    # New participants always help at least as much, but are the hardest to come by.
    enough = _NEARLY_AS_GOOD * (now - doubled["participants"])
    row.add_more = next(name for name, then in doubled.items() if now - then >= enough)
    return row


def _repeat_noise(pilot: Comparison) -> tuple[float | None, float]:
    """The variance between repeats of a target, and their usual number."""
    repeats: dict[Address, list[float]] = {}
    for pair in pilot.planned:
        if pair.without is not None and pair.with_ is not None:
            repeats.setdefault(pair.address, []).append(pair.with_ - pair.without)
    freedom = sum(len(each) - 1 for each in repeats.values())
    usual = 1 / fmean(1 / len(each) for each in repeats.values())
    return (sum(map(_squares, repeats.values())) / freedom if freedom else None), usual


def _spread(pilot: Comparison, noise: float, repeats: float, caution: float | None) -> Spread:
    """By analysis of variance with unequal groups."""
    streams, count = pilot.streams, len(pilot.scores)
    mean = mean_of(streams)
    between_squares = sum(len(stream) * (fmean(stream) - mean) ** 2 for stream in streams)
    between, within = (
        squares / (float(chdtri(freedom, caution)) if caution else freedom)
        for squares, freedom in (
            (between_squares, len(streams) - 1),
            (sum(map(_squares, streams)), count - len(streams)),
        )
    )
    usual_size = (count - sum(len(stream) ** 2 for stream in streams) / count) / (len(streams) - 1)
    return Spread(max(between - within, 0) / usual_size, max(within - noise / repeats, 0), noise)


def _squares(values: Sequence[float]) -> float:
    mean = fmean(values)
    return math.fsum((value - mean) ** 2 for value in values)


def _detectable(spread: Spread, sizes: Sequence[float], repeats: int) -> float:
    total, freedom = sum(sizes), len(sizes) - 1
    variance = spread.participants * sum(size**2 for size in sizes) / total**2
    variance += (spread.targets + spread.repeats / repeats) / total
    critical = float(stdtrit(freedom, 1 - SIGNIFICANCE / 2))
    errors = brentq(
        lambda shift: float(nctdtr(freedom, shift, critical)) - (1 - POWER), 0, 2 * critical + 2
    )
    return errors * math.sqrt(variance)
