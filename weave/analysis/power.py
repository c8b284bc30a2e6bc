"""From a pilot's spread and cost: what a planned run would detect, and which run to plan."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv, chdtri, nctdtrinc, stdtrit

from weave.analysis.costs import memory_usage, recalls_of
from weave.analysis.frames import TARGET
from weave.analysis.outcomes import scores, scores_between
from weave.analysis.results import Results
from weave.analysis.statistics import FEWEST_GROUPS, GAINS, NEGLIGIBLE, SIGNIFICANCE
from weave.errors import InputError
from weave.models.usage import Usage
from weave.store.manifest import Address, Scoring
from weave.suite.suite import Target, core_targets

POWER = 0.8
_CAUTION = 0.8
"""The confidence of the upper bounds on the pilot's spreads."""
_NEARLY_AS_GOOD = 0.8
_STEPS = 200
"""How many numbers of participants, and of targets, a search tries at most."""

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Question:
    """What is asked of a plan. With `gain` or `max_cost`, the three sizes are upper limits."""

    participants: int | None = None
    targets: int | None = None
    repeats: int = 1
    gain: float | None = None
    max_cost: float | None = None
    between: Sequence[str] | None = None


@dataclass
class Power:
    """One row of the table: a planned run for one arm, and what it could detect."""

    model: str
    arm: str
    baseline: str
    metric: str
    pilot_pairs: int
    run_participants: int = 0
    run_targets: int = 0
    participants: int = 0
    targets: int = 0
    repeats: int = 1
    twice_the_participants: float | None = None
    twice_the_targets: float | None = None
    twice_the_repeats: float | None = None
    add_more: str | None = None
    reason: str | None = None
    cost: float | None = None
    detectable: float | None = None
    detectable_cautious: float | None = None


@dataclass(frozen=True)
class Spread:
    """The variances of a paired difference."""

    participants: float
    targets: float
    repeats: float | None
    step: float = 0.0
    """The usual size of a change, if some targets tie. A small gain then comes from few targets."""


@dataclass(frozen=True)
class Scored:
    """The suite, as one metric sees it."""

    participants: int
    targets: int
    sizes: Sequence[float]
    """How many targets the metric scores for each participant to whom it applies."""

    def scaled(self, people: ArrayLike, targets: ArrayLike) -> tuple[Array, Array, Array]:
        """A run's scored participants and targets, and the sum of the former's squared shares."""
        sizes, people = np.asarray(self.sizes), np.asarray(people)
        scored = np.maximum(np.round(people * len(sizes) / self.participants), 1)
        # The suite's own participants are as unequal as they are. Others are taken to be equal.
        own = np.square(sizes / sizes.sum()).sum()
        unequal = np.where(people == self.participants, own, 1 / scored)
        return scored, np.asarray(targets) * sizes.sum() / self.targets, unequal


@dataclass(frozen=True)
class Prices:
    """Dollars for both arms: to ingest one participant's history, and to do one target once."""

    participant: float
    target: float


def power_lines(results: Results, asked: Question) -> Iterator[Power]:
    """The planned run is the whole suite, unless its numbers are given."""
    scoring = results.newest_scoring
    if scoring is None:
        raise InputError(f"{results.store.folder} has no scores. Make a pilot with `weave run`.")
    _check(asked, results)
    pairs = scores_between(results, pairwise(asked.between)) if asked.between else scores(results)
    every = list(core_targets(results.suite))
    pilots = pairs.filter(scoring=scoring.id).partition_by("model", "arm", "baseline", "metric")
    if asked.between and not pilots:
        raise InputError(f"{' and '.join(asked.between)} share no target. Run a pilot with both.")
    for pilot in pilots:
        model, arm, baseline, metric = pilot["model", "arm", "baseline", "metric"].row(0)
        applied = {
            at for at, row in results.targets.items() if metric in row.metrics.get(scoring.id, ())
        }
        pilot = pilot.drop_nulls("delta")
        row = Power(model, arm, baseline, metric, pilot.n_unique(TARGET))
        suite = _as_scored(every, results, metric, applied)
        yield forecast(row, pilot, suite, _prices(results, every, row, scoring), asked)


def _check(asked: Question, results: Results) -> None:
    if asked.gain is not None and asked.max_cost is not None:
        raise InputError("Give --gain to find the cost, or --max-cost to find the gain, not both.")
    for flag, value in (("--gain", asked.gain), ("--max-cost", asked.max_cost)):
        if value is not None and not 0 < value < float("inf"):
            raise InputError(f"{flag} must be a number above 0, not {value}.")
    if asked.between and not len(results.arms.keys() & {*asked.between}) == len(asked.between) == 2:
        raise InputError(f"Give --between twice, each time one of {', '.join(results.arms)}.")


def _as_scored(
    every: Sequence[Target], results: Results, metric: str, applied: set[Address]
) -> Scored:
    """The part of the suite that a metric scores. Some participants have no preferences at all."""
    eligible = {target.address for target in every if target.preferences}
    if metric != "preference" or not applied <= eligible:
        eligible = {target.address for target in every}
    # A metric that applied to part of the pilot will apply to as much of the planned run.
    share = len(applied) / len(eligible & results.targets.keys())
    sizes = Counter(participant for participant, _ in eligible).values()
    everyone = len({target.participant for target in every})
    return Scored(everyone, len(every), [share * size for size in sizes])


def _prices(
    results: Results, every: Sequence[Target], row: Power, scoring: Scoring
) -> Prices | None:
    """Each arm goes by its own part of the pilot, which may be smaller than the folder's."""
    participant = target = 0.0
    for arm in (row.arm, row.baseline):
        done = [each for each in results.cells[row.model, arm] if each.record]
        scored = filter(None, (results.score(each, scoring) for each in done))
        costs = [_mean_cost(map(results.agent_usage, done)), _mean_cost(s.usage for s in scored)]
        ingestion: float | None = 0.0
        if usage := memory_usage(results, arm, row.model):
            recalls, _ = recalls_of(results, arm, row.model)
            costs.append(_mean_cost(each.recall_usage for each in recalls))
            ingestion = usage["ingest"].cost
        if ingestion is None or None in costs:
            return None
        recalled = {each.address for each in results.manifest.recalls if each.arm == arm}
        ingested = sum(_histories(each for each in every if each.address in recalled))
        participant += ingestion / max(ingested, 1) * fmean(_histories(every))
        target += sum(filter(None, costs))
    return Prices(participant, target)


def _mean_cost(usages: Iterable[Usage]) -> float | None:
    """One call that timed out must not leave a whole pilot with no price."""
    known = [each.cost for each in usages if each.cost is not None]
    return fmean(known) if known else None


def _histories(targets: Iterable[Target]) -> list[int]:
    """How many tasks come before each participant's last target."""
    return list({each.participant: len(each.history) for each in targets}.values())


def forecast(
    row: Power, pilot: pl.DataFrame, suite: Scored, prices: Prices | None, asked: Question
) -> Power:
    """Choose the run, and fill in its cost and what it could detect."""
    people = suite.participants if asked.participants is None else asked.participants
    total = asked.targets
    total = round(suite.targets * people / suite.participants) if total is None else total
    if people < 1 or total < people or asked.repeats < 1:
        raise InputError("Plan at least one participant, a target for each, and one repeat.")
    row = _planned(row, suite, prices, (people, total, asked.repeats))
    if row.participants < FEWEST_GROUPS:
        return replace(row, reason=f"a gain for new users needs {FEWEST_GROUPS} participants")
    seen = pilot["participant"].n_unique()
    if seen < 2:
        return replace(row, reason="the pilot needs two participants")
    if seen == pilot.n_unique(TARGET):
        row.reason = "the pilot has one target of each person, so more of them are not counted"
    spread, cautious = _spread(pilot, None), _spread(pilot, _CAUTION)
    if spread.participants + spread.targets + (spread.repeats or 0) <= NEGLIGIBLE:
        same = f"every target in the pilot changed by {pilot['delta'][0]:z.1f} points"
        return replace(row, reason=f"{same}. A plan needs gains that vary, so run a larger pilot")
    if spread.repeats is None and asked.repeats > 1:
        row.reason = "the pilot has no repeats, so the planned ones are not counted"
    if asked.gain or asked.max_cost:
        row = _searched(row, suite, spread, prices, asked)
    scored, targets, unequal = suite.scaled(row.run_participants, row.run_targets)

    def detectable(of: Spread, people: int = 1, each: int = 1, repeats: int = 1) -> float:
        sizes = scored * people, targets * people * each, unequal / people
        return float(_detectable(of, *sizes, row.repeats * repeats))

    now = row.detectable = detectable(spread)
    row.detectable_cautious = max(now, detectable(cautious))
    doubled = {
        "repeats": detectable(spread, repeats=2),
        "targets": detectable(spread, each=2),
        "participants": detectable(spread, people=2),
    }
    row.twice_the_participants, row.twice_the_targets = doubled["participants"], doubled["targets"]
    row.twice_the_repeats = None if spread.repeats is None else doubled["repeats"]
    # New participants always help at least as much, but are the hardest to come by.
    enough = _NEARLY_AS_GOOD * (now - doubled["participants"])
    row.add_more = next(name for name, then in doubled.items() if now - then >= enough)
    return _possible(row)


def _possible(row: Power) -> Power:
    """No gain in these two scores is above 100, so a run that needs one detects nothing."""
    beyond = [
        name
        for name, value in vars(row).items()
        if name.startswith(("detectable", "twice")) and (value or 0) > GAINS[1]
    ]
    if row.metric not in ("workspace", "preference") or not beyond:
        return row
    row.reason = row.reason or "where a figure is missing, the run is too small to detect any gain"
    vars(row).update(dict.fromkeys(beyond))
    return row


def _planned(row: Power, suite: Scored, prices: Prices | None, sizes: Sequence[int]) -> Power:
    people, total, repeats = map(int, sizes)
    scored, targets, _ = suite.scaled(people, total)
    return replace(
        row,
        run_participants=people,
        run_targets=total,
        participants=int(scored),
        targets=round(float(targets)),
        repeats=repeats,
        cost=people * prices.participant + total * repeats * prices.target if prices else None,
    )


def _searched(
    most: Power, suite: Scored, spread: Spread, prices: Prices | None, asked: Question
) -> Power:
    """The cheapest run that detects the gain, or the most sensitive that the money buys."""
    if prices is None and asked.max_cost:
        return replace(
            most,
            reason="the cost is unknown, so this is the largest run. Give each model the options "
            "input_price and output_price, and repeat the pilot's command, which calls no model",
        )
    grid = np.meshgrid(
        np.unique(np.geomspace(1, most.run_participants, _STEPS).round()),
        np.unique(np.geomspace(1, most.run_targets / most.run_participants, _STEPS)),
        np.arange(1, 2 if spread.repeats is None else min(most.repeats, _STEPS) + 1),
    )
    people, each, repeats = (axis.ravel() for axis in grid)
    total = (people * each).round()
    gains = _detectable(spread, *suite.scaled(people, total), repeats)
    # With no price, or a price of nothing, the cheapest run is the one with the fewest episodes.
    costs = people * prices.participant + total * repeats * prices.target if prices else 0 * total
    if asked.gain:
        allowed, order = gains <= asked.gain, np.lexsort((total * repeats, costs))
        failure = (
            f"no run up to this size detects {asked.gain:g} points. "
            "Raise --participants to plan for a larger suite"
        )
    else:
        allowed, order = (costs <= (asked.max_cost or 0)) & (gains < np.inf), np.argsort(gains)
        failure = f"${asked.max_cost:,.2f} buys no run with an interval. This is the smallest"
    if allowed.any():
        best = order[allowed[order]][0]
    elif asked.gain:
        return replace(most, reason=failure)
    else:
        best, most = np.where(gains < np.inf, costs, np.inf).argmin(), replace(most, reason=failure)
    return _planned(most, suite, prices, (people[best], total[best], repeats[best]))


def _spread(pilot: pl.DataFrame, caution: float | None) -> Spread:
    """Split the pilot's variance by an analysis of variance with unequal groups."""
    delta = pl.col("delta")
    squares = (delta - delta.mean()).pow(2).sum().alias("squares")
    targets = pilot.group_by(TARGET, maintain_order=True).agg(delta.mean(), squares, pl.len())
    streams = targets.group_by("participant", maintain_order=True).agg(
        delta.mean(), squares, pl.len()
    )
    means, sizes = streams["delta"].to_numpy(), streams["len"].to_numpy().astype(float)
    repeats, count = targets["len"].to_numpy().astype(float), len(targets)

    def variance(summed: float, freedom: int) -> float:
        return float(summed / (chdtri(freedom, caution) if caution else freedom)) if freedom else 0

    between = variance(sizes @ (means - np.average(means, weights=sizes)) ** 2, len(sizes) - 1)
    within = variance(streams["squares"].to_numpy().sum(), count - len(sizes))
    extra = len(pilot) - count
    noise = float(targets["squares"].sum()) / extra if extra else None
    usual_size = float(count - sizes @ sizes / count) / (len(sizes) - 1)
    of_repeats = (noise or 0) * float(np.mean(1 / repeats))
    changes = targets.select(delta.abs()).filter(delta > NEGLIGIBLE)["delta"].to_numpy()
    step = float(changes.mean()) if 0 < len(changes) < count else 0.0
    return Spread(max(between - within, 0) / usual_size, max(within - of_repeats, 0), noise, step)


def _detectable(
    spread: Spread, people: Array, targets: Array, unequal: Array, repeats: ArrayLike
) -> Array:
    """The smallest gain that a t-test finds, at the level that so many sign flips really have."""
    within = spread.targets + (spread.repeats or 0) / np.asarray(repeats)
    counts, places = np.unique(np.maximum(people, FEWEST_GROUPS), return_inverse=True)
    flips = 2.0 ** np.minimum(counts - 1, 30)
    critical = stdtrit(counts - 1, 1 - np.floor(SIGNIFICANCE * flips) / flips / 2)
    errors = nctdtrinc(counts - 1, 1 - POWER, critical)[places]
    gains = errors * np.sqrt(spread.participants * unequal + within / targets)
    # A gain made of rare steps has their variance, and shows only if enough people have a step.
    noisy = spread.step * errors**2 / (targets + errors**2)
    reached = betaincinv(FEWEST_GROUPS, counts - FEWEST_GROUPS + 1, POWER)[places]
    rare = spread.step * (1 - (1 - reached) ** np.minimum(people / targets, 1))
    return np.where(people < FEWEST_GROUPS, np.inf, np.maximum.reduce([gains, noisy, rare]))
