"""The paired difference of two series, and the gate's decision on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from weave.analysis.effects import by_target, effects, pass_counts, with_holm
from weave.analysis.frames import arranged, joined
from weave.analysis.outcomes import SCHEMA, pair_up
from weave.analysis.statistics import NEGLIGIBLE, SIGNIFICANCE, Estimate, Sample
from weave.comparing.baseline import Series

OUTCOMES = ("pass", "inconclusive", "regression", "memory_error")
"""From the best to the worst."""
# If one target in seven tends to fall, a run of this many shows a fall in 95% of cases.
_ENOUGH_TO_SHOW_A_FALL = 20
_OF_ROW = ("model", "metric", "baseline", "arm")
_NAMES = {
    **{"baseline": "arm_a", "without": "a", "only_without": "only_a"},
    **{"arm": "arm_b", "with": "b", "only_with": "only_b"},
}


@dataclass(frozen=True)
class Changes:
    """B minus A at each target, with every missing score against B, and then in its favour."""

    participants: Sequence[str]
    at_worst: NDArray[np.float64]
    at_best: NDArray[np.float64]
    level: float = SIGNIFICANCE
    closed_loop: bool = False

    def estimate(self, values: NDArray[np.float64], rows: int = 1) -> Estimate:
        sample = Sample(self.participants, values, level=self.level / rows)
        found = sample.for_new_users()
        return found if found.low is not None or self.closed_loop else sample.for_these_users()


def differences(matches: Sequence[tuple[Series, Series]], max_drop: float | None) -> pl.DataFrame:
    """Compare the two series of each match, and with `max_drop` give the gate's outcome."""
    pairs = pl.concat(
        pair_up(
            _outcomes(a).rename({"arm": "baseline"}),
            _outcomes(b).with_columns(baseline=pl.lit(a.arm)),
        )
        for a, b in matches
    )
    rows = joined(with_holm(effects(pairs, _OF_ROW), ()), pass_counts(pairs, _OF_ROW), _OF_ROW)
    errors = [a.memory_errors + b.memory_errors for a, b in matches]
    decided: list[str | None] = [None] * len(matches)
    if max_drop is not None:
        changes = list(map(_changes, by_target(pairs, _OF_ROW).partition_by(_OF_ROW)))
        found = zip(errors, gate(changes, max_drop), strict=True)
        decided = ["memory_error" if count else outcome for count, outcome in found]
    rows = rows.rename(_NAMES).with_columns(
        pl.Series("rubric", [_scored_by(b) for _, b in matches], pl.String),
        pl.Series("memory_errors", errors, pl.Int64),
        pl.Series("outcome", decided, pl.String),
    )
    return arranged(
        rows, ("model", "metric", "arm_a", "arm_b"), ("delta", "ci_low", "ci_high", "outcome")
    )


def _scored_by(series: Series) -> str | None:
    rubric = series.conditions.get("rubric")
    return rubric.label if rubric else None


def _outcomes(series: Series) -> pl.DataFrame:
    alike = series.model_dump(include={"model", "arm", "metric", "level", "closed_loop"})
    rows = [
        {
            **alike,
            **{"participant": participant, "task": task, "repeat": 0, "value": score},
            "snapshot": series.snapshots.get(participant, {}).get(task),
            "judge_snapshot": series.judge_snapshots.get(participant, {}).get(task),
        }
        for (participant, task), score in series.by_target.items()
    ]
    return pl.DataFrame(rows, SCHEMA)


def _changes(targets: pl.DataFrame) -> Changes:
    bounds = (targets[name].to_numpy() for name in ("bound_low", "bound_high"))
    design = targets["level", "closed_loop"].row(0, named=True)
    return Changes(targets["participant"].to_list(), next(bounds), next(bounds), **design)


def gate(rows: Sequence[Changes], max_drop: float) -> list[str]:
    """Decide each row. A missing score counts against whichever outcome is being claimed.

    Any one row can raise the alarm, so a regression must also show at a level that is divided
    among the rows. A pass needs every row, so it needs no such division.
    """
    outcomes, allowed = [], -max_drop - NEGLIGIBLE
    for row in rows:
        # Unchanged scores are the commonest case in CI. With no spread, the one change decides.
        alike = len(row.at_worst) > 1 and np.ptp([row.at_worst, row.at_best]) <= NEGLIGIBLE
        low = row.at_worst[0] if alike else row.estimate(row.at_worst).low
        highs = [row.estimate(row.at_best, count).high for count in {1, len(rows)}]
        # A few rises among ties widen the interval, but must not fail where ties alone pass.
        none_fell = len(row.at_worst) >= _ENOUGH_TO_SHOW_A_FALL and row.at_worst.min() >= allowed
        if none_fell or (low is not None and low >= allowed):
            outcomes.append("pass")
        elif alike or all(high is not None and high < allowed for high in highs):
            outcomes.append("regression")
        else:
            outcomes.append("inconclusive")
    return outcomes
