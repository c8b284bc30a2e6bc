"""The tables of gains: each arm against its baseline, as a whole and in parts."""

from dataclasses import dataclass
from itertools import combinations

import polars as pl

from weave.analysis.effects import by_target, effects, means, pass_counts, with_holm
from weave.analysis.frames import frame, framed, joined
from weave.analysis.outcomes import EVIDENCE, OF_GAIN, OF_SCORE, TARGET, Outcomes, with_groups
from weave.analysis.statistics import GAINS, SCORES, SIGNIFICANCE, UNLIMITED

GROUPINGS = ("participant", "tag", "quarter")
PRINTED_LAST = ("with", "delta", "ci_low", "ci_high")
_OF_RANKING = ("model", *OF_SCORE)


@dataclass
class _ArmLine:
    arm: str
    memory: str
    role: str
    baseline: str | None
    budget: int | None
    delivery: str
    learn_from: str
    feedback: str | None


def gains(outcomes: Outcomes, rankings: pl.DataFrame) -> pl.DataFrame:
    """One row for each model, arm, scoring and metric."""
    results, scores = outcomes.results, outcomes.scores
    targets = by_target(scores, OF_GAIN).drop_nulls("delta")
    arms = (
        _ArmLine(
            *(arm.name, arm.memory, outcomes.roles[arm.name], arm.baseline, arm.budget),
            *(arm.delivery, arm.learn_from, arm.feedback),
        )
        for arm in results.arms.values()
    )
    rows = joined(
        effects(scores, OF_GAIN, margin=_margin(outcomes)), frame(_ArmLine, arms), ["arm"]
    )
    rows = with_holm(rows, ["scoring", "metric", "role"])
    for more in (
        _sizes(outcomes, targets),
        _from_history(outcomes),
        _share_of_room(targets, OF_GAIN),
        pass_counts(scores, OF_GAIN),
        _standings(outcomes, targets, rankings),
    ):
        rows = joined(rows, more, OF_GAIN)
    return framed(rows, ("model", "arm", "metric", "without"), PRINTED_LAST)


def _margin(outcomes: Outcomes) -> float:
    stopping = outcomes.results.manifest.stopping
    return stopping.margin if stopping else 0


def _sizes(outcomes: Outcomes, targets: pl.DataFrame) -> pl.DataFrame:
    results = outcomes.results
    recalled = pl.DataFrame(
        [
            (row.model, row.arm, *row.address, results.recalled_tokens(row))
            for row in results.manifest.episodes
        ],
        {**dict.fromkeys(("model", "arm", *TARGET), pl.String), "recall_tokens": pl.Float64},
        orient="row",
    )
    each = recalled.group_by("model", "arm", *TARGET).mean()
    return (
        joined(targets, each, ["model", "arm", *TARGET])
        .group_by(OF_GAIN)
        .agg(
            pl.col("recall_tokens").mean(),
            largest_share=pl.col("participant").unique_counts().max() / pl.len(),
        )
    )


def _from_history(outcomes: Outcomes) -> pl.DataFrame:
    """It is unknown for a score that is no sum of verdicts, and where the suite does not say."""

    def count(measure: str) -> pl.Expr:
        return (pl.col("measure") == measure).sum()

    stated = (count("history") > 0) | (count("unstated") == 0)
    points = pl.col("delta").filter(measure="from_history").mean()
    return (
        by_target(outcomes.pairs, (*OF_GAIN, "measure"))
        .drop_nulls("delta")
        .group_by(OF_GAIN)
        .agg(history_delta=pl.when(stated, count("from_history") == count("score")).then(points))
    )


def _share_of_room(targets: pl.DataFrame, by: tuple[str, ...]) -> pl.DataFrame:
    names, room = ("room_share", "room_low", "room_high"), 100 - pl.col("without")
    return means(targets, by, 100 * pl.col("delta"), names, weight=room).drop("known", "unknown")


def rankings(outcomes: Outcomes) -> pl.DataFrame:
    """Every two memories, on the targets that both have. The one that is ahead is the `arm`."""
    stopping, by = outcomes.results.manifest.stopping, (*OF_GAIN, "baseline")
    asked = stopping.between if stopping else None
    every = combinations((arm.name for arm in outcomes.arms("memory")), 2)
    others = [two for two in every if set(two) != set(asked or ())]
    pairs = outcomes.between([asked, *others] if asked else others, "score")
    for model, arm in _crashed(outcomes):
        pairs = pairs.remove(pl.any_horizontal(pl.col("arm", "baseline") == arm), model=model)
    behind = by_target(pairs, by).group_by(by).agg(behind=pl.col("delta").mean() < 0)
    turned = {"arm": "baseline", "baseline": "arm", "with": "without", "without": "with"}
    pairs = joined(pairs, behind, by).with_columns(
        pl.when("behind").then(-pl.col("delta")).otherwise("delta"),
        **{own: pl.when("behind").then(other).otherwise(own) for own, other in turned.items()},
    )
    rows = effects(pairs, by, margin=_margin(outcomes))
    # A question that was asked before the run needs no correction for the others.
    named = pl.col("arm", "baseline").is_in(asked or ())
    rows = with_holm(rows.with_columns(asked=pl.all_horizontal(named)), (*_OF_RANKING, "asked"))
    beats = (pl.col("verdict") == "gain") & (pl.col("p_holm") <= SIGNIFICANCE)
    rows = rows.with_columns(beats=beats).rename({"baseline": "other"})
    return framed(rows, ("arm", "other", "metric", "beats"), PRINTED_LAST)


def _crashed(outcomes: Outcomes) -> set[tuple[str, str]]:
    """Were it ranked, a memory could gain by crashing on the targets where it does worst."""
    rows = outcomes.results.manifest.episodes
    return {(row.model, row.arm) for row in rows if row.failure and row.failure.kind == "memory"}


def _standings(outcomes: Outcomes, targets: pl.DataFrame, rankings: pl.DataFrame) -> pl.DataFrame:
    memories = [arm.name for arm in outcomes.arms("memory")]
    ranked = targets.filter(pl.col("arm").is_in(memories))
    for model, arm in _crashed(outcomes):
        ranked = ranked.remove(model=model, arm=arm)
    shared = pl.len().over(*_OF_RANKING, *TARGET) == pl.col("arm").n_unique().over(_OF_RANKING)
    rows = (
        ranked.with_columns(delta=pl.when(shared).then("delta"))
        .group_by(OF_GAIN)
        .agg(shared_pairs=pl.col("delta").count(), shared_delta=pl.col("delta").mean())
    )
    shown = rankings.filter("beats", pl.all_horizontal(pl.col("arm", "other").is_in(memories)))
    beaten = shown.group_by(*_OF_RANKING, arm="other").agg(rank=1 + pl.len())
    rows = joined(rows, shown.group_by(OF_GAIN).agg(beats="other"), OF_GAIN)
    return (
        joined(rows, beaten, OF_GAIN)
        .with_columns(pl.col("beats").fill_null([]), pl.col("rank").fill_null(1))
        .cast({pl.UInt32: pl.Int64})
    )


def split_gains(outcomes: Outcomes, by: str) -> pl.DataFrame:
    """Each gain by participant, tag, quarter or target. With no episodes, each recall score."""
    scores = outcomes.scores if outcomes.results.manifest.episodes else _recalled(outcomes)
    if by == "target":
        return by_target(scores, OF_GAIN).select(*OF_GAIN, *TARGET, "without", "with", "delta")
    limits = GAINS if outcomes.results.manifest.episodes else SCORES
    rows = effects(with_groups(outcomes.results, scores, by), (*OF_GAIN, by), limits)
    return framed(_in_order(rows, pl.col(by)), (by, "arm", "metric", "without"), PRINTED_LAST)


def _in_order(rows: pl.DataFrame, part: pl.Expr) -> pl.DataFrame:
    """Gain by gain, and within each by its part."""
    return rows.with_row_index().sort(pl.col("index").min().over(OF_GAIN), part).drop("index")


def _recalled(outcomes: Outcomes) -> pl.DataFrame:
    """With no recall, nothing is recalled, so that side of each pair is 0."""
    shown = [arm.name for arm in outcomes.arms("memory", "switch", "control")]
    return outcomes.table.filter(pl.col("arm").is_in(shown)).with_columns(
        pl.col("value").alias("with"), without=0.0, delta="value", mismatched=False
    )


def gains_by_evidence(outcomes: Outcomes) -> pl.DataFrame:
    """The gain in the share of weight met, among the requirements with one kind of evidence."""
    pairs = outcomes.pairs.filter(pl.col("measure").is_in(EVIDENCE)).rename({"measure": "evidence"})
    rows = effects(pairs, (*OF_GAIN, "evidence")).filter(pl.col("pairs") > 0)
    rows = _in_order(rows, pl.col("evidence").cast(pl.Enum(EVIDENCE)))
    return framed(rows, ("arm", "metric", "evidence", "without"), PRINTED_LAST)


def work(outcomes: Outcomes) -> pl.DataFrame:
    """The steps, tokens and dollars of one target. A negative `delta` is work saved."""
    rows = effects(outcomes.pairs.filter(measure="work"), ("model", "arm", "metric"), UNLIMITED)
    rows = rows.drop("verdict", "bound_low", "bound_high", "wins", "ties", "losses")
    return framed(rows, ("model", "arm", "metric", "without"), PRINTED_LAST)


def reminders(outcomes: Outcomes) -> pl.DataFrame:
    """The percentage of targets at which the person would have had to repeat a wish."""
    rows = effects(outcomes.pairs.filter(measure="reminded"), OF_GAIN).drop("verdict")
    return framed(rows, ("model", "arm", "pairs", "without"), PRINTED_LAST)


def learning_curve(outcomes: Outcomes) -> pl.DataFrame:
    """For each arm that learns from its own episodes, the gain at each stream's nth target."""
    by = (*OF_GAIN, "step")
    pairs = with_groups(outcomes.results, outcomes.scores.filter("closed_loop"), "step")
    rows = joined(effects(pairs, by), _share_of_room(by_target(pairs, by), by), by)
    return framed(rows, ("arm", "metric", "step", "without"), PRINTED_LAST)
