"""Memories against each other."""

from itertools import combinations

import polars as pl

from weave.analysis.effects import by_target, effects, with_holm
from weave.analysis.frames import OF_GAIN, OF_SCORE, TARGET, arranged, joined
from weave.analysis.outcomes import scores_between
from weave.analysis.results import Results, once
from weave.analysis.statistics import SIGNIFICANCE

PRINTED_LAST = ("with", "delta", "ci_low", "ci_high")
_OF_RANKING = ("model", *OF_SCORE)


@once
def rankings(results: Results) -> pl.DataFrame:
    """The difference between every two memories, and whether one beats the other."""
    stopping, by = results.manifest.stopping, (*OF_GAIN, "baseline")
    asked = stopping.between if stopping else None
    every = (two for two in combinations(results.arms_as("memory"), 2) if _is_fair(results, two))
    others = [two for two in every if set(two) != set(asked or ())]
    pairs = scores_between(results, [asked, *others] if asked else others)
    pairs = _without_crashed(results, pairs, "arm", "baseline")
    # The memory that is ahead becomes the `arm`.
    behind = by_target(pairs, by).group_by(by).agg(behind=pl.col("delta").mean() < 0)
    turned = {"arm": "baseline", "baseline": "arm", "with": "without", "without": "with"}
    pairs = joined(pairs, behind, by).with_columns(
        pl.when("behind").then(-pl.col("delta")).otherwise("delta"),
        **{own: pl.when("behind").then(other).otherwise(own) for own, other in turned.items()},
    )
    rows = effects(pairs, by, margin=results.margin)
    # A question that was asked before the run needs no correction for the others.
    named = pl.col("arm", "baseline").is_in(asked or ())
    rows = with_holm(rows.with_columns(asked=pl.all_horizontal(named)), (*_OF_RANKING, "asked"))
    beats = (pl.col("verdict") == "gain") & (pl.col("p_holm") <= SIGNIFICANCE)
    rows = rows.with_columns(beats=beats).rename({"baseline": "other"})
    return arranged(rows, ("arm", "other", "metric", "beats"), PRINTED_LAST)


def standings(results: Results, targets: pl.DataFrame) -> pl.DataFrame:
    """Each memory's rank, whom it beats, and its gain on the targets that all memories have."""
    are_memories = pl.col("arm", "other").is_in(memories := results.arms_as("memory"))
    ranked = _without_crashed(results, targets.filter(pl.col("arm").is_in(memories)), "arm")
    shared = pl.len().over(*_OF_RANKING, *TARGET) == pl.col("arm").n_unique().over(_OF_RANKING)
    rows = (
        ranked.with_columns(delta=pl.when(shared).then("delta"))
        .group_by(OF_GAIN)
        .agg(shared_pairs=pl.col("delta").count(), shared_delta=pl.col("delta").mean())
    )
    shown = rankings(results).filter("beats", pl.all_horizontal(are_memories))
    beaten = shown.group_by(*_OF_RANKING, arm="other").agg(rank=1 + pl.len())
    rows = joined(rows, shown.group_by(OF_GAIN).agg(beats="other"), OF_GAIN)
    return (
        joined(rows, beaten, OF_GAIN)
        .with_columns(pl.col("beats").fill_null([]), pl.col("rank").fill_null(1))
        .cast({pl.UInt32: pl.Int64})
    )


def _is_fair(results: Results, two: tuple[str, str]) -> bool:
    """A larger budget must not pass for a better memory."""
    return len({results.unequal_budgets.get(name) for name in two} - {None}) < 2


def _without_crashed(results: Results, rows: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """If it were ranked, a memory could gain by crashing on the targets where it does worst."""
    failed = (row for row in results.rows if row.failure and row.failure.kind == "memory")
    for model, arm in {(row.model, row.arm) for row in failed}:
        rows = rows.remove(pl.any_horizontal(pl.col(*columns) == arm), model=model)
    return rows
