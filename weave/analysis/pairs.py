"""Two arms' scores on the same targets, and all that follows from them alone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from weave.analysis import statistics
from weave.analysis.results import Results
from weave.store.manifest import Address, EpisodeRow, Scoring
from weave.store.records import ScoreRecord


@dataclass(frozen=True)
class Pair:
    """One repeat of one target. A score is None where it is missing."""

    address: Address
    without: float | None
    with_: float | None


@dataclass
class Effect:
    """The columns of any table of gains. `docs/results.md` describes them."""

    pairs: int
    planned_pairs: int
    participants: int
    complete: bool
    without: float | None = None
    with_: float | None = None
    delta: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    ci_reason: str | None = None
    p_value: float | None = None
    within_low: float | None = None
    within_high: float | None = None
    within_reason: str | None = None
    wins: int = 0
    ties: int = 0
    losses: int = 0


class Comparison:
    """An arm against its baseline. The pairs come stream by stream, in time order."""

    def __init__(self, planned: Sequence[Pair]) -> None:
        self.planned = planned

    @cached_property
    def scores(self) -> dict[Address, tuple[float, float]]:
        """Without and with, for each target: the means over its repeats that have both."""
        return _by_target(
            (pair.address, pair.without, pair.with_)
            for pair in self.planned
            if pair.without is not None and pair.with_ is not None
        )

    @cached_property
    def differences(self) -> dict[Address, float]:
        """A tie is exactly 0, even where its two means were rounded differently."""
        return {
            address: with_ - without if abs(with_ - without) > statistics.NEGLIGIBLE else 0.0
            for address, (without, with_) in self.scores.items()
        }

    @property
    def streams(self) -> list[list[float]]:
        """Each participant's differences."""
        return statistics.by_participant(self.differences)

    @property
    def complete(self) -> bool:
        return all(pair.without is not None and pair.with_ is not None for pair in self.planned)

    def effect(self) -> Effect:
        """The means, both intervals, and the wins, ties and losses."""
        streams, planned = self.streams, {pair.address for pair in self.planned}
        found = Effect(len(self.scores), len(planned), len(streams), self.complete)
        if not streams:
            found.ci_reason = found.within_reason = "no pair is complete"
            return found
        found.without, found.with_ = map(fmean, zip(*self.scores.values(), strict=True))
        found.delta = statistics.mean_of(streams)
        across, within = statistics.across_participants(streams), statistics.within_streams(streams)
        found.ci_low, found.ci_high, found.ci_reason = across.low, across.high, across.reason
        found.p_value = across.p_value
        found.within_low, found.within_high = within.low, within.high
        found.within_reason = within.reason
        found.wins = sum(each > 0 for each in self.differences.values())
        found.losses = sum(each < 0 for each in self.differences.values())
        found.ties = found.pairs - found.wins - found.losses
        return found

    def pass_counts(self) -> tuple[int, int, int, int] | None:
        """Both, only with, only without, neither; if every score is a pass or a fail."""
        scores = list(self.scores.values())
        both, only_with, only_without, neither = (
            scores.count(outcome) for outcome in ((100, 100), (0, 100), (100, 0), (0, 0))
        )
        if not scores or both + only_with + only_without + neither < len(scores):
            return None
        return both, only_with, only_without, neither

    def bound(self, missing_with: float, missing_without: float) -> float:
        """The gain over every planned target, had the missing scores been these."""
        filled = _by_target(
            (
                pair.address,
                missing_without if pair.without is None else pair.without,
                missing_with if pair.with_ is None else pair.with_,
            )
            for pair in self.planned
        )
        return fmean(with_ - without for without, with_ in filled.values())


def compare(
    results: Results,
    model: str,
    arms: tuple[str, str],
    scoring: Scoring,
    metric: str,
    read: Callable[[ScoreRecord, str], float | None] = lambda record, name: record.scores.get(name),
) -> Comparison:
    """The second arm against the first, wherever the metric applies and both were planned."""

    def score(row: EpisodeRow) -> float | None:
        record = results.score(row, scoring)
        return read(record, metric) if record else None

    baseline = {(row.address, row.repeat): row for row in results.cells[model, arms[0]]}
    pairs = [
        Pair(row.address, score(baseline[row.address, row.repeat]), score(row))
        for row in results.cells[model, arms[1]]
        if (row.address, row.repeat) in baseline
        and metric in results.targets[row.address].metrics.get(scoring.id, ())
    ]
    pairs.sort(key=lambda pair: (pair.address[0], results.targets[pair.address].position))
    return Comparison(pairs)


def _by_target(
    repeats: Iterable[tuple[Address, float, float]],
) -> dict[Address, tuple[float, float]]:
    grouped: dict[Address, list[tuple[float, float]]] = {}
    for address, without, with_ in repeats:
        grouped.setdefault(address, []).append((without, with_))
    return {
        address: (fmean(each[0] for each in scores), fmean(each[1] for each in scores))
        for address, scores in grouped.items()
    }
