"""Each gain read against its controls."""

import polars as pl

from weave.analysis.effects import HIGH, LOW, by_target, effects, means
from weave.analysis.frames import OF_GAIN, OF_SCORE, TARGET, arranged, joined
from weave.analysis.gains import gains
from weave.analysis.outcomes import scores, scores_between
from weave.analysis.results import Results


def controls(results: Results) -> pl.DataFrame:
    """Each memory's gain beyond its placebo, and its share of the oracle's gain."""
    arms = results.arms.values()
    placebos = [(arm.name, arm.matches) for arm in arms if arm.matches]
    beyond = effects(scores_between(results, placebos), OF_GAIN).select(
        *OF_GAIN, placebo_pairs="pairs", beyond_placebo="delta", beyond_low=LOW, beyond_high=HIGH
    )
    oracles = sorted((arm for arm in arms if arm.kind == "oracle"), key=lambda a: a.budget or 0)
    ceilings = {
        arm.name: oracle.name
        for arm in arms
        for oracle in oracles
        if arm.kind == "memory" and arm.budget in (None, oracle.budget)
    }
    targets = by_target(scores(results), OF_GAIN).drop_nulls("delta")
    same = ["model", *OF_SCORE, *TARGET]
    both = targets.with_columns(
        oracle=pl.col("arm").replace_strict(ceilings, default=None, return_dtype=pl.String)
    ).join(
        targets.select(*same, oracle="arm", oracle_delta="delta"),
        on=[*same, "oracle"],
        nulls_equal=True,
        maintain_order="left",
    )
    gain, ceiling = 100 * pl.col("delta"), pl.col("oracle_delta")
    shares = means(both, OF_GAIN, gain, "oracle_share", "share", weight=ceiling)
    controlled = [*ceilings, *(name for _, name in placebos)]
    rows = gains(results).filter(pl.col("arm").is_in(controlled)).select(*OF_GAIN, "delta")
    for more in (beyond, both.group_by(OF_GAIN).agg(ceiling.mean()), shares):
        rows = joined(rows, more, OF_GAIN)
    rows = rows.drop("unknown").rename({"known": "oracle_pairs"})
    rows = rows.with_columns(pl.col("placebo_pairs", "oracle_pairs").fill_null(0))
    last = ("beyond_placebo", "beyond_low", "beyond_high", "oracle_share")
    return arranged(rows, ("model", "arm", "metric", "delta"), last)
