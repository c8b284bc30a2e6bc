"""The one test behind every interval and p-value: flipping the signs of whole groups of targets."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv, ndtri, stdtr, stdtrit

SIGNIFICANCE = 0.05
FEWEST_GROUPS = 6
"""With fewer, even a gain for every one of them has a p-value above 5%."""
# Scores are on 0-100, so anything smaller is rounding.
NEGLIGIBLE = 1e-9

Limits = tuple[float, float]
SCORES: Limits = (0, 100)
GAINS: Limits = (-100, 100)
UNLIMITED: Limits = (-math.inf, math.inf)

_BLOCKS_A_STREAM = 4
_EXACT_UP_TO = 14
_MOST_GROUPS = 256


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval and its two-sided p-value, or the reason that it has none."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    p_value: float | None = None
    reason: str | None = None


class Sample:
    """One value for each target, participant by participant, in time order.

    The mean is the sum of the values over the sum of the weights, so it can also be a ratio.
    `level` is the part of the 5% chance of error that this look at the data may spend.
    """

    def __init__(
        self,
        participants: Sequence[Hashable],
        values: ArrayLike,
        limits: Limits = GAINS,
        weights: ArrayLike | None = None,
        level: float = SIGNIFICANCE,
    ) -> None:
        self._participants = _numbered(participants)
        self._values = np.asarray(values, dtype=float)
        self._weights = np.ones(len(participants)) if weights is None else np.asarray(weights)
        self._limits, self._level = limits, level
        self._needed = groups_needed(level)

    def for_new_users(self) -> Estimate:
        """About people like these participants, each of whom is one group."""
        return self._test(self._participants, "participants")

    def for_these_users(self) -> Estimate:
        """About these very participants. A group is a block of consecutive targets."""
        sizes = np.bincount(self._participants)
        blocks = np.maximum(np.ceil(self._needed * sizes / max(sizes.sum(), 1)), _BLOCKS_A_STREAM)
        own = np.argsort(self._participants, kind="stable")
        place = np.empty_like(own)
        place[own] = np.arange(len(own)) - np.repeat(sizes.cumsum() - sizes, sizes)
        block = place * blocks[self._participants] // sizes[self._participants]
        groups = np.unique(self._participants * self._needed + block, return_inverse=True)[1]
        return self._test(groups, "targets")

    def for_groups(self, groups: Sequence[Hashable], noun: str) -> Estimate:
        """With other groups, which must be independent of each other."""
        return self._test(_numbered(groups), noun)

    def best(self) -> Estimate:
        """For new users where there are enough participants, and otherwise for these users."""
        enough = self._participants.max(initial=0) + 1 >= FEWEST_GROUPS
        return self.for_new_users() if enough else self.for_these_users()

    def _test(self, groups: NDArray[np.intp], noun: str) -> Estimate:
        """A mean is rejected when few flips of the groups' residuals give as large a sum.

        A flip gives as large a sum exactly when that mean lies between the mean of the flipped
        groups and the mean of the others. So the interval's ends are quantiles of those means.
        """
        if self._weights.sum() <= NEGLIGIBLE:
            return Estimate(reason="there is nothing to average")
        mean = math.fsum(self._values) / math.fsum(self._weights)
        sums = [np.bincount(groups % _MOST_GROUPS, each) for each in (self._values, self._weights)]
        if self._needed > _EXACT_UP_TO:
            return Estimate(mean, reason="earlier looks at this run spent all of its error rate")
        if len(sums[0]) < self._needed:
            reason = f"it needs {self._needed} {noun}, and has {len(sums[0])}"
            return Estimate(mean, reason=reason)
        lows, highs = _flipped_means(*sums)
        rejected = int(self._level * len(lows))
        low = float(np.partition(lows, rejected)[rejected])
        high = float(-np.partition(-highs, rejected)[rejected])
        if math.isinf(low) or math.isinf(high):
            return Estimate(mean, reason="its denominator could be zero")
        low, high = self._widened(mean, *(0.0 if abs(e) <= NEGLIGIBLE else e for e in (low, high)))
        if math.isinf(low) or math.isinf(high):
            return Estimate(mean, reason="every target has the same value")
        chance = float(np.mean((lows <= NEGLIGIBLE) & (highs >= -NEGLIGIBLE)))
        return Estimate(mean, low, high, min(1.0, chance * SIGNIFICANCE / self._level))

    def _widened(self, mean: float, low: float, high: float) -> Limits:
        """Flips miss targets that are too rare to have been seen often. A binomial bound does not.

        It never moves an end across zero, so the interval still agrees with the p-value.
        """
        counted = self._weights > NEGLIGIBLE
        seen = self._values[counted] / self._weights[counted]
        least, most = self._limits
        if seen.min() < least - NEGLIGIBLE or seen.max() > most + NEGLIGIBLE:
            least, most = UNLIMITED  # A benchmark's own reward may be any number.
        reach = float(np.abs(seen).max())
        if reach <= NEGLIGIBLE or (np.ptp(seen) <= NEGLIGIBLE and math.isfinite(most - least)):
            reach = math.inf
        below = 0 if low > 0 else max(least, -reach)
        above = 0 if high < 0 else min(most, reach)
        low = min(low, mean + self._shift(seen - mean, below - mean))
        high = max(high, mean + self._shift(seen - mean, above - mean))
        return max(low, least), min(high, most)

    def _shift(self, distances: NDArray[np.float64], span: float) -> float:
        """How far the mean moves if targets at that distance are as common as they could be."""
        if abs(span) <= NEGLIGIBLE:
            return 0.0
        # A nearer target counts by its share of the variance that a far one has.
        far, count = float(np.square(np.clip(distances / span, 0, 1)).sum()), len(distances)
        at_most = betaincinv(far + 1, max(count - far, NEGLIGIBLE), 1 - self._level / 2)
        return span * (float(at_most) - far / count)


def estimate(values: Mapping[tuple[str, str], float], limits: Limits = SCORES) -> Estimate:
    """The mean of values that are keyed by participant and task, and come in time order."""
    return Sample([participant for participant, _ in values], list(values.values()), limits).best()


def groups_needed(level: float) -> int:
    """The fewest groups that can give a p-value of at most `level`."""
    return math.ceil(math.log2(2 / level))


def smallest_p_value(groups: int) -> float:
    """What so many groups give when all of them agree."""
    return math.ldexp(2, -min(groups, _EXACT_UP_TO))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down adjustment, over the values that are known."""
    known = sorted((p, at) for at, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for done, (p, at) in enumerate(known):
        highest = max(highest, min(1.0, p * (len(known) - done)))
        adjusted[at] = highest
    return adjusted


def exact_mcnemar(only_one: int, only_other: int) -> float:
    """The two-sided p-value from the discordant pairs, which it takes to be independent."""
    pairs = only_one + only_other
    tail = sum(math.comb(pairs, count) for count in range(min(only_one, only_other) + 1))
    return min(1.0, 2 * tail / (1 << pairs))


def _numbered(names: Sequence[Hashable]) -> NDArray[np.intp]:
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return np.fromiter(map(numbers.__getitem__, names), np.intp, len(names))


def _flipped_means(values: ArrayLike, weights: ArrayLike) -> tuple[NDArray[np.float64], ...]:
    """For each flip, the lower and the higher of the means of its two sides."""
    sums = np.array([values, weights], dtype=float)
    one = sums @ _flips(sums.shape[1])
    other = sums.sum(axis=1, keepdims=True) - one
    # A side with no weight rejects nothing.
    weighty = np.minimum(one[1], other[1]) > NEGLIGIBLE
    with np.errstate(divide="ignore", invalid="ignore"):
        first, second = one[0] / one[1], other[0] / other[1]
    return (
        np.where(weighty, np.minimum(first, second), -np.inf),
        np.where(weighty, np.maximum(first, second), np.inf),
    )


@lru_cache(8)
def _flips(groups: int) -> NDArray[np.float64]:
    """A column for each way to flip some groups, or for a fixed draw of them. None flips first."""
    count = 2 ** (min(groups, _EXACT_UP_TO) - 1)
    if groups <= _EXACT_UP_TO:
        return (np.arange(count) >> np.arange(groups)[:, None] & 1).astype(float)
    # The legacy generator is the one whose stream numpy promises never to change.
    drawn = np.random.RandomState(0).randint(2, size=(groups, count)).astype(float)
    drawn[:, 0] = 0
    return drawn


CONFIDENCE = 0.95
TIME_BLOCKS = 4
Streams = Sequence[Sequence[float]]
"""Each participant's differences, in time order. None is empty."""


@dataclass(frozen=True)
class Interval:
    """A 95% interval and its two-sided p-value, or the reason that there is none."""

    low: float | None = None
    high: float | None = None
    p_value: float | None = None
    reason: str | None = None


def by_participant(values: Mapping[tuple[str, str], float]) -> list[list[float]]:
    """Values that are keyed by participant and task, as streams."""
    streams: dict[str, list[float]] = {}
    for (participant, _), value in values.items():
        streams.setdefault(participant, []).append(value)
    return list(streams.values())


def mean_of(streams: Streams) -> float:
    """The mean over targets, so a participant counts by their number of targets."""
    return fmean(value for stream in streams for value in stream)


def across_participants(streams: Streams) -> Interval:
    """For people like these: a leave-one-participant-out jackknife."""
    return jackknife_ratio([(math.fsum(stream), len(stream)) for stream in streams])


def within_streams(streams: Streams) -> Interval:
    """For these participants: the spread between blocks of consecutive targets in each stream."""
    if all(len(stream) == 1 for stream in streams):
        return Interval(reason="no participant has two targets")
    mean, count = mean_of(streams), sum(map(len, streams))
    variance = spread_of_variance = 0.0
    for stream in streams:
        blocks = min(TIME_BLOCKS, len(stream))
        # A lone target has no spread of its own. Its distance from the mean overstates it.
        own = _block_variance(stream, blocks) if blocks > 1 else (stream[0] - mean) ** 2
        variance += own * (len(stream) / count) ** 2
        spread_of_variance += len(stream) ** 2 / max(blocks - 1, 1)
    # Satterthwaite's degrees of freedom, taking every target to vary alike.
    freedom = count**2 / spread_of_variance
    return _t_interval(mean, variance, freedom, "every block of a stream has the same gain")


def _block_variance(stream: Sequence[float], blocks: int) -> float:
    """The variance of one stream's mean."""
    mean, size = fmean(stream), len(stream)
    edges = [size * block // blocks for block in range(blocks + 1)]
    residuals = [
        math.fsum(value - mean for value in stream[start:end]) for start, end in pairwise(edges)
    ]
    return blocks / (blocks - 1) * math.fsum(each**2 for each in residuals) / size**2


def _t_interval(mean: float, variance: float, freedom: float, if_constant: str) -> Interval:
    error = math.sqrt(variance)
    if error < NEGLIGIBLE:
        return Interval(reason=if_constant)
    margin = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * error
    return Interval(mean - margin, mean + margin, 2 * float(stdtr(freedom, -abs(mean) / error)))


def jackknife_ratio(parts: Sequence[tuple[float, float]]) -> Interval:
    """For a ratio of two sums, from each participant's numerator and denominator."""
    if len(parts) < 2:
        return Interval(reason="there is only one participant")
    above, below = (math.fsum(side) for side in zip(*parts, strict=True))
    if any(below - own <= NEGLIGIBLE for _, own in parts):
        return Interval(reason="one participant has the whole denominator")
    variance = _jackknife_variance(parts)
    return _t_interval(
        above / below, variance, len(parts) - 1, "every participant has the same gain"
    )


def clustered_wilson(parts: Sequence[tuple[float, float]]) -> Interval:
    """For a percentage, from each participant's events and trials.

    Wilson's interval, on as many trials as would give the jackknife's variance were they
    independent. It stays open where no event, or nothing else, was seen.
    """
    events, trials = (math.fsum(side) for side in zip(*parts, strict=True))
    share = events / trials
    variance = _jackknife_variance(parts) if len(parts) > 1 else 0
    size = min(trials, share * (1 - share) / variance) if variance > NEGLIGIBLE else trials
    z = float(ndtri((1 + CONFIDENCE) / 2))
    centre = (share + z**2 / (2 * size)) / (1 + z**2 / size)
    margin = z * math.sqrt(share * (1 - share) / size + z**2 / (4 * size**2)) / (1 + z**2 / size)
    return Interval(100 * max(centre - margin, 0), 100 * min(centre + margin, 1))


def _jackknife_variance(parts: Sequence[tuple[float, float]]) -> float:
    above, below = (math.fsum(side) for side in zip(*parts, strict=True))
    left_out = [(above - own_above) / (below - own_below) for own_above, own_below in parts]
    centre, groups = fmean(left_out), len(parts)
    return (groups - 1) / groups * math.fsum((each - centre) ** 2 for each in left_out)
