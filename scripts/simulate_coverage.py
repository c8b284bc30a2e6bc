"""How often the 95% intervals hold the true gain, on simulated scores. No model is involved.

python scripts/simulate_coverage.py [TRIALS]
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from weave.analysis.statistics import GAINS, SCORES, Estimate, Limits, Sample

UNEQUAL = (8, 11, 15, 19, 24, 28, 33, 39, 45, 52, 58, 66, 75, 95)

Array = NDArray[np.float64]
Noise = Callable[[np.random.Generator, tuple[int, ...]], Array]
"""Values whose true mean is 0. The last axis is time."""


def normal(chance: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Independent targets, with a standard deviation of 20."""
    return chance.normal(0, 20, shape)


def drifting(chance: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """The same spread, with a correlation of 0.6 between neighbouring targets."""
    values = normal(chance, shape)
    for at in range(1, shape[-1]):
        values[..., at] = 0.6 * values[..., at - 1] + 0.8 * values[..., at]
    return values


def rare(chance: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """One target in twenty has 100 points, and the rest nothing."""
    return 100.0 * (chance.random(shape) < 0.05) - 5


def mostly_small(chance: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """One target in twenty has 100 points, one in ten has 10, and the rest nothing."""
    return np.asarray(chance.choice([0.0, 10, 100], shape, p=[0.85, 0.1, 0.05]) - 6)


def learning(chance: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """A closed loop: what a rollout learns, rightly or wrongly, stays for its later targets."""
    return np.asarray(normal(chance, shape) + chance.normal(0, 3, shape).cumsum(axis=-1))


@dataclass(frozen=True)
class Scenario:
    """Participants' numbers of targets, how their gains differ, and how targets' gains do."""

    sizes: Sequence[int]
    between: float = 8
    noise: Noise = normal
    mean: float = 0
    limits: Limits = GAINS
    rollouts: int = 0
    """Above 0, it is a closed loop with so many repeats."""


SCENARIOS = {
    "14 participants of 8-95 targets": Scenario(UNEQUAL),
    "The same, neighbouring targets correlated": Scenario(UNEQUAL, noise=drifting),
    "14 participants, one with 60% of the targets": Scenario((*[10] * 13, 195)),
    "6 participants of 6 targets": Scenario([6] * 6),
    "6 participants of 2 targets": Scenario([2] * 6),
    "3 participants of 5, 10 and 60 targets": Scenario((5, 10, 60)),
    "1 participant of 60 targets, neighbours correlated": Scenario([60], noise=drifting),
    "6 participants of 6 targets, 1 in 20 gains": Scenario([6] * 6, 0, rare, 5),
    "14 participants of 2 targets, a few gains, mostly small": Scenario(
        [2] * 14, 0, mostly_small, 6
    ),
    "14 participants of 10 targets, a rate of 5%": Scenario([10] * 14, 0, rare, 5, SCORES),
    "Closed loop, 14 participants of 8-95 targets": Scenario(UNEQUAL, noise=learning, rollouts=1),
    "Closed loop, 3 of 40 targets, 3 repeats": Scenario([40] * 3, noise=learning, rollouts=3),
}


def coverage(scenario: Scenario, trials: int) -> tuple[float | None, float | None]:
    """The percentages for new users and for these users. None is a design with no interval."""
    chance, sizes = np.random.default_rng(0), scenario.sizes
    repeats = scenario.rollouts or 1
    people = np.repeat(range(len(sizes)), sizes)
    own = chance.normal(scenario.mean, scenario.between, (trials, 1, len(sizes)))[..., people]
    noise = [scenario.noise(chance, (trials, repeats, size)) for size in sizes]
    gains = own + np.concatenate(noise, axis=-1)
    names = people.tolist()
    rollouts = [(repeat, name) for repeat in range(repeats) for name in names]
    new, these = [], []
    for values, theirs in zip(gains, own.mean(axis=(1, 2)), strict=True):
        sample = Sample(names, values.mean(axis=0), scenario.limits)
        new.append(_holds(sample.for_new_users(), scenario.mean))
        if scenario.rollouts:
            found = Sample(names * repeats, values.ravel()).for_groups(rollouts, "rollouts")
        else:
            found = sample.for_these_users()
        these.append(_holds(found, theirs))
    return _share(new), _share(these)


def _holds(found: Estimate, truth: float) -> bool | None:
    return None if found.low is None or found.high is None else found.low <= truth <= found.high


def _share(held: Sequence[bool | None]) -> float | None:
    """Unless a design never has an interval, a trial without one counts as a miss."""
    return None if set(held) == {None} else 100 * held.count(True) / len(held)


if __name__ == "__main__":
    for name, each in SCENARIOS.items():
        shares = coverage(each, int(sys.argv[1]) if sys.argv[1:] else 4000)
        print("|", name, *("| none" if s is None else f"| {s:.1f}%" for s in shares), "|")
