"""From outcomes to estimates: the effect that pairs show, and the mean of any measure."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from weave.analysis.frames import TARGET, column, frame
from weave.analysis.statistics import (
    GAINS,
    NEGLIGIBLE,
    SCORES,
    SIGNIFICANCE,
    UNLIMITED,
    Estimate,
    Limits,
    Sample,
    exact_mcnemar,
)

LOW, HIGH, P_VALUE = (
    pl.coalesce("ci_low", "within_low"),
    pl.coalesce("ci_high", "within_high"),
    pl.coalesce("p_value", "within_p_value"),
)
"""What a verdict goes by: the test for new users, or where there is none, that for these users."""


def by_target(pairs: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Average each target's repeats that have both scores. A tie is made exactly 0."""
    whole, delta = pl.col("delta").is_not_null(), pl.col("delta")
    return (
        pairs.lazy()
        .with_columns(
            pl.when(whole).then(pl.col("without", "with")),
            complete=whole,
            bound_low=pl.col("with").fill_null(0) - pl.col("without").fill_null(100),
            bound_high=pl.col("with").fill_null(100) - pl.col("without").fill_null(0),
        )
        .group_by(*dict.fromkeys((*by, *TARGET)), maintain_order=True)
        .agg(
            pl.col("without", "with", "delta", "bound_low", "bound_high").mean(),
            pl.col("complete").all(),
            pl.col("mismatched", "closed_loop").any(),
            pl.col("level").min(),
        )
        .with_columns(delta=pl.when(delta.abs() <= NEGLIGIBLE).then(0.0).otherwise(delta))
        .collect()
    )


def effects(
    pairs: pl.DataFrame, by: Sequence[str], limits: Limits = GAINS, margin: float = 0
) -> pl.DataFrame:
    """For each group of pairs: the means, the counts, both intervals and the verdict."""
    delta, known = pl.col("delta"), pl.col("delta").is_not_null()
    groups = (
        by_target(pairs, by)
        .group_by(by, maintain_order=True)
        .agg(
            pl.col("without", "with", "delta", "bound_low", "bound_high").mean(),
            pl.col("complete").all(),
            pl.col("closed_loop").any(),
            pl.col("level").min(),
            pairs=known.sum(),
            planned_pairs=pl.len(),
            mismatched_pairs=pl.col("mismatched").sum(),
            participants=pl.col("participant").filter(known).n_unique(),
            wins=(delta > 0).sum(),
            ties=(delta == 0).sum(),
            losses=(delta < 0).sum(),
            names=pl.col("participant").filter(known),
            deltas=delta.drop_nulls(),
        )
        .cast({pl.UInt32: pl.Int64})
    )
    rollouts = pairs.filter("closed_loop", known).partition_by(by, as_dict=True)
    tested = [
        _test(group, rollouts.get(tuple(group[key] for key in by)), limits, margin)
        for group in groups.iter_rows(named=True)
    ]
    new, these = (
        frame(Estimate, (each[at] for each in tested), "low", "high", "p_value", "reason")
        for at in (0, 1)
    )
    return (
        groups.hstack(new.rename({name: f"ci_{name}" for name in ("low", "high", "reason")}))
        .hstack(these.rename("within_{}".format))
        .with_columns(
            pl.when(~pl.col("complete")).then(pl.col("bound_low", "bound_high")),
            verdict=column(str, (found for *_, found in tested)),
        )
        .drop("closed_loop", "names", "deltas")
    )


def _test(
    group: dict[str, Any], rollouts: pl.DataFrame | None, limits: Limits, margin: float
) -> tuple[Estimate, Estimate, str]:
    """The estimates for new users and for these users, and the verdict."""
    if not group["pairs"]:
        nothing = Estimate(reason="no pair is complete")
        return nothing, nothing, "no_result"
    sample = Sample(group["names"], group["deltas"], limits, level=group["level"])
    new = sample.for_new_users()
    these = sample.for_these_users() if rollouts is None else _by_rollout(rollouts, limits)
    found = verdict(these if new.low is None else new, margin)
    if found == "unclear" and group["ties"] == group["pairs"]:
        found = "tied"
    if not group["complete"] and not _outlasts_the_missing(group, found, margin):
        found = "incomplete"
    return new, these, found


def _by_rollout(pairs: pl.DataFrame, limits: Limits) -> Estimate:
    """In a closed loop a target depends on those before it, so only rollouts are independent."""
    weights = pairs.select(1 / pl.len().over(TARGET)).to_series().to_numpy()
    names, totals = pairs["participant"].to_list(), pairs["delta"].to_numpy() * weights
    sample = Sample(names, totals, limits, weights, pairs["level"][0])
    return sample.for_groups(pairs.select("participant", "repeat").rows(), "rollouts")


def verdict(found: Estimate, margin: float = 0) -> str:
    """What an interval shows: `gain`, `loss`, `within_margin`, `unclear` or `too_few`."""
    if found.low is None or found.high is None:
        return "too_few"
    if found.low > 0 or found.high < 0:
        return "gain" if found.low > 0 else "loss"
    return "within_margin" if -margin < found.low and found.high < margin else "unclear"


def _outlasts_the_missing(group: dict[str, Any], found: str, margin: float) -> bool:
    """Whether the mean stays on its side, whatever the missing scores are."""
    low, high = group["bound_low"], group["bound_high"]
    if found == "within_margin":
        return bool(-margin < low and high < margin)
    return bool(low > 0 if group["delta"] > 0 else high < 0)


def with_holm(rows: pl.DataFrame, family: Sequence[str]) -> pl.DataFrame:
    """Add `p_holm`, Holm's adjustment among the known p-values that agree in some columns."""
    scaled = P_VALUE * (P_VALUE.count() - P_VALUE.rank("ordinal") + 1)
    adjusted = scaled.cum_max().over(family or pl.lit(0), order_by=P_VALUE)
    return rows.with_columns(p_holm=adjusted.clip(upper_bound=1))


def pass_counts(pairs: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """The four paired counts and McNemar's test, for the groups whose every score is 0 or 100."""
    cases = {
        "both_pass": (100, 100),
        "only_with": (0, 100),
        "only_without": (100, 0),
        "both_fail": (0, 0),
    }
    counts = {
        name: ((pl.col("without") == without) & (pl.col("with") == with_)).sum().cast(pl.Int64)
        for name, (without, with_) in cases.items()
    }
    rows = by_target(pairs, by).drop_nulls("delta").group_by(by).agg(pl.len(), **counts)
    rows = rows.filter(pl.sum_horizontal(*cases) == pl.col("len")).drop("len")
    p_values = map(exact_mcnemar, rows["only_with"], rows["only_without"])
    return rows.with_columns(mcnemar_p_unclustered=column(float, p_values))


def means(
    rows: pl.DataFrame,
    by: Sequence[str],
    value: pl.Expr,
    name: str,
    bounds: str | None = None,
    *,
    weight: pl.Expr | None = None,
    is_rate: pl.Expr | bool = False,
) -> pl.DataFrame:
    """For each group: its `known` and `unknown` targets, and their mean under `name`.

    The interval's columns add `_low` and `_high` to `bounds`, or else to `name`. With `weight`, the
    mean is the sum of the values over the sum of the weights.
    """
    design = {"level": pl.lit(SIGNIFICANCE), "closed_loop": pl.lit(False)}
    known = pl.col("total").is_not_null()
    groups = (
        rows.lazy()
        .with_columns(**{key: each for key, each in design.items() if key not in rows.columns})
        .with_columns(
            total=value.cast(pl.Float64),
            weight=pl.when(value.is_not_null()).then(1.0 if weight is None else weight),
            is_rate=is_rate,
        )
        .group_by(*by, *TARGET, maintain_order=True)
        .agg(pl.col("total", "weight").mean(), pl.col("is_rate").any(), pl.col(*design).first())
        .group_by(by, maintain_order=True)
        .agg(
            pl.col("participant", "total", "weight").filter(known),
            pl.col("is_rate", "closed_loop").any(),
            pl.col("level").min(),
            known=known.sum().cast(pl.Int64),
            unknown=(~known).sum().cast(pl.Int64),
        )
        .collect()
    )
    found = frame(Estimate, map(_mean, groups.iter_rows(named=True)), "value", "low", "high")
    found.columns = [name, f"{bounds or name}_low", f"{bounds or name}_high"]
    return groups.select(*by, "known", "unknown").hstack(found)


def _mean(group: dict[str, Any]) -> Estimate:
    limits = SCORES if group["is_rate"] else UNLIMITED
    sample = Sample(group["participant"], group["total"], limits, group["weight"], group["level"])
    return sample.for_new_users() if group["closed_loop"] else sample.best()
