"""Orders memories only as far as their paired differences show an order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from weave.analysis import statistics
from weave.store.manifest import Address


@dataclass(frozen=True)
class Standing:
    """One memory among the others, on the targets that all of them have."""

    pairs: int
    delta: float
    beats: list[str]
    rank: int
    """One more than the number of memories that are shown to beat it."""


def standings(gains: Mapping[str, Mapping[Address, float]]) -> dict[str, Standing]:
    """From each arm's gain on each target. Holm's adjustment covers every two arms."""
    first: Iterable[Address] = next(iter(gains.values()), ())
    shared = [address for address in first if all(address in own for own in gains.values())]
    if not shared:
        return {}
    deltas = {arm: fmean(own[address] for address in shared) for arm, own in gains.items()}
    duels = list(combinations(sorted(gains, key=lambda arm: -deltas[arm]), 2))
    p_values = [
        _p_value({at: gains[ahead][at] - gains[behind][at] for at in shared})
        for ahead, behind in duels
    ]
    shown = [
        duel
        for duel, p_value in zip(duels, statistics.holm(p_values), strict=True)
        if p_value is not None and p_value < statistics.SIGNIFICANCE
    ]
    return {
        arm: Standing(
            pairs=len(shared),
            delta=delta,
            beats=[behind for ahead, behind in shown if ahead == arm],
            rank=1 + sum(behind == arm for _, behind in shown),
        )
        for arm, delta in deltas.items()
    }


def _p_value(differences: Mapping[Address, float]) -> float:
    """Where every participant differs alike there is no t, so their signs are tested."""
    streams = statistics.by_participant(differences)
    p_value = statistics.across_participants(streams).p_value
    if p_value is not None:
        return p_value
    ahead = abs(statistics.mean_of(streams)) > statistics.NEGLIGIBLE
    return statistics.exact_mcnemar(len(streams) if ahead else 0, 0)
