"""The one test behind every interval and p-value: flipping the signs of whole groups of targets."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import bdtr, betaincinv

SIGNIFICANCE = 0.05
FEWEST_GROUPS = 6
"""With fewer groups, even a gain in every one of them has a p-value above 5%."""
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
        """Estimate for people like these participants. Each participant is one group."""
        return self._test(self._participants, "participants")

    def for_these_users(self) -> Estimate:
        """Estimate for these very participants. A group is a block of consecutive targets."""
        sizes = np.bincount(self._participants)
        blocks = np.maximum(np.ceil(self._needed * sizes / max(sizes.sum(), 1)), _BLOCKS_A_STREAM)
        own = np.argsort(self._participants, kind="stable")
        place = np.empty_like(own)
        place[own] = np.arange(len(own)) - np.repeat(sizes.cumsum() - sizes, sizes)
        block = place * blocks[self._participants] // sizes[self._participants]
        groups = np.unique(self._participants * self._needed + block, return_inverse=True)[1]
        return self._test(groups, "targets with this score")

    def for_groups(self, groups: Sequence[Hashable], noun: str) -> Estimate:
        """Estimate with the given groups, which must be independent of each other."""
        return self._test(_numbered(groups), noun)

    def best(self) -> Estimate:
        """Estimate for new users if there are enough participants, and otherwise for these."""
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
            return Estimate(mean, reason=f"it needs at least {self._needed} {noun}")
        lows, highs = _flipped_means(*sums)
        rejected = int(self._level * len(lows))
        low = float(np.partition(lows, rejected)[rejected])
        high = float(-np.partition(-highs, rejected)[rejected])
        if math.isinf(low) or math.isinf(high):
            return Estimate(mean, reason="its denominator could be zero")
        low, high = self._widened(mean, *(0.0 if abs(e) <= NEGLIGIBLE else e for e in (low, high)))
        if high - low <= NEGLIGIBLE:
            return Estimate(mean, reason="every target has the same value")
        chance = float(np.mean((lows <= NEGLIGIBLE) & (highs >= -NEGLIGIBLE)))
        return Estimate(mean, low, high, min(1.0, chance * SIGNIFICANCE / self._level))

    def _widened(self, mean: float, low: float, high: float) -> Limits:
        """Flips miss targets that are too rare to have been seen often. A binomial bound does not.

        It never moves an end across zero, so the interval still agrees with the p-value.
        """
        counted = self._weights > NEGLIGIBLE
        ratios = self._values[counted] / self._weights[counted]
        least, most = self._limits
        # Where no limit is known, as for a benchmark's own reward, the seen values give it.
        if math.isinf(least) or ratios.min() < least - NEGLIGIBLE:
            least = min(float(ratios.min()), low, 0)
        if math.isinf(most) or ratios.max() > most + NEGLIGIBLE:
            most = max(float(ratios.max()), high, 0)
        seen = mean + (self._values - mean * self._weights) / self._weights.mean()
        reach = float(np.abs(seen).max())
        # The more targets are alike, the less the others say of how far a target can lie.
        alike = int(np.unique(ratios.round(6), return_counts=True)[1].max()) / len(ratios)
        below = 0 if low > 0 else alike * least + (1 - alike) * max(least, -reach)
        above = 0 if high < 0 else alike * most + (1 - alike) * min(most, reach)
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


def groups_needed(level: float) -> int:
    """The fewest groups that can give a p-value of at most `level`."""
    return math.ceil(math.log2(2 / level))


def smallest_p_value(groups: int) -> float:
    """The p-value that so many groups give when all of them agree."""
    return math.ldexp(2, -min(groups, _EXACT_UP_TO))


def exact_mcnemar(only_one: int, only_other: int) -> float:
    """The two-sided p-value from the discordant pairs, which it takes to be independent."""
    return min(1.0, 2 * float(bdtr(min(only_one, only_other), only_one + only_other, 0.5)))


def _numbered(names: Sequence[Hashable]) -> NDArray[np.intp]:
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return np.fromiter(map(numbers.__getitem__, names), np.intp, len(names))


def _flipped_means(values: ArrayLike, weights: ArrayLike) -> tuple[NDArray[np.float64], ...]:
    """For each flip, the lower and the higher of the means of its two sides."""
    sums = np.array([values, weights], dtype=float)
    # The operator `@` would start threads that spin for longer than so small a product takes.
    one = np.einsum("ij,jk->ik", sums, _flips(sums.shape[1]))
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
    """A column for each way to flip groups, or for a fixed draw of them. The first flips none."""
    count = 2 ** (min(groups, _EXACT_UP_TO) - 1)
    if groups <= _EXACT_UP_TO:
        return (np.arange(count) >> np.arange(groups)[:, None] & 1).astype(float)
    # The legacy generator is the one whose stream numpy promises never to change.
    drawn = np.random.RandomState(0).randint(2, size=(groups, count)).astype(float)
    drawn[:, 0] = 0
    return drawn
