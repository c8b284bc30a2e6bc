"""A weighted mean over targets with its interval, for any measure."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from weave.analysis import statistics
from weave.store.records import Measure

Unit = tuple[str, ...]
"""What repeats are averaged within: a participant, and then whatever names one of their targets."""


@dataclass(frozen=True)
class Estimate:
    """A value, how many targets it rests on, and for how many it is unknown."""

    known: int = 0
    unknown: int = 0
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def with_interval(self) -> tuple[float | None, float | None, float | None]:
        return self.value, self.low, self.high


def estimate(observations: Iterable[tuple[Unit, Measure]]) -> Estimate:
    """Rates get a Wilson interval and the rest a jackknife, both clustered by participant."""
    repeats: dict[Unit, list[tuple[float, float]]] = {}
    is_rate = False
    for unit, measure in observations:
        is_rate = measure.is_rate
        repeats.setdefault(unit, [])
        if measure.value is not None:
            repeats[unit].append((measure.value * measure.weight, measure.weight))
    sums: dict[str, tuple[float, float]] = {}
    for unit, seen in repeats.items():
        if seen:
            above, below = sums.get(unit[0], (0, 0))
            sums[unit[0]] = above + fmean(a for a, _ in seen), below + fmean(b for _, b in seen)
    known = sum(map(bool, repeats.values()))
    parts = [part for part in sums.values() if part[1] > 0]
    if not parts:
        return Estimate(known, len(repeats) - known)
    if is_rate:
        interval = statistics.clustered_wilson([(above / 100, below) for above, below in parts])
    else:
        interval = statistics.jackknife_ratio(parts)
    value = sum(above for above, _ in parts) / sum(below for _, below in parts)
    return Estimate(known, len(repeats) - known, value, interval.low, interval.high)
