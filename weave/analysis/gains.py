"""The tables of gains: each arm against its baseline, as a whole and in parts."""

from collections.abc import Iterable

import polars as pl

from weave.analysis.costs import Share, memory_share
from weave.analysis.effects import by_target, effects, means, pass_counts, with_holm
from weave.analysis.frames import OF_GAIN, TARGET, arranged, column, frame, gathered, joined
from weave.analysis.outcomes import EVIDENCE, outcomes, pairs, scores, with_groups
from weave.analysis.rankings import PRINTED_LAST, standings
from weave.analysis.results import WITH_A_GAIN, Results, once, role
from weave.analysis.statistics import GAINS, SCORES, UNLIMITED
from weave.errors import InputError
from weave.store.manifest import ArmRow, EpisodeRow

SPLITS = ("participant", "tag", "quarter", "target")
_OF_ARM = ("name", "memory", "baseline", "budget", "delivery", "learn_from", "feedback")


@once
def gains(results: Results) -> pl.DataFrame:
    """One row for each model, arm, scoring and metric."""
    targets, arms = by_target(scores(results), OF_GAIN).drop_nulls("delta"), results.manifest.arms
    described = frame(ArmRow, arms, *_OF_ARM).with_columns(role=column(str, map(role, arms)))
    rows = effects(scores(results), OF_GAIN, margin=results.margin)
    rows = joined(rows, described.rename({"name": "arm"}), ["arm"])
    rows = with_holm(rows, ["scoring", "metric", "role"])
    for more in (
        _sizes(results, targets),
        _from_history(results),
        _share_of_room(targets, OF_GAIN),
        pass_counts(scores(results), OF_GAIN),
        standings(results, targets),
    ):
        rows = joined(rows, more, OF_GAIN)
    return arranged(rows, ("model", "arm", "metric", "without"), PRINTED_LAST)


def _sizes(results: Results, targets: pl.DataFrame) -> pl.DataFrame:
    same, tokens = ("model", "arm", *TARGET), map(results.recalled_tokens, results.rows)
    recalled = frame(EpisodeRow, results.rows, *same).with_columns(
        recall_tokens=column(int, tokens)
    )
    return (
        joined(targets, recalled.group_by(same).mean(), same)
        .group_by(OF_GAIN)
        .agg(
            pl.col("recall_tokens").mean(),
            largest_share=pl.col("participant").unique_counts().max() / pl.len(),
        )
    )


def _from_history(results: Results) -> pl.DataFrame:
    """History's part is unknown if a score is no sum of verdicts, or if the suite does not say."""

    def count(measure: str) -> pl.Expr:
        return (pl.col("measure") == measure).sum()

    stated = (count("history") > 0) | (count("unstated") == 0)
    points = pl.col("delta").filter(measure="from_history").mean()
    return (
        by_target(pairs(results), (*OF_GAIN, "measure"))
        .drop_nulls("delta")
        .group_by(OF_GAIN)
        .agg(history_delta=pl.when(stated, count("from_history") == count("score")).then(points))
    )


def _share_of_room(targets: pl.DataFrame, by: tuple[str, ...]) -> pl.DataFrame:
    gain, room = 100 * pl.col("delta"), 100 - pl.col("without")
    return means(targets, by, gain, "room_share", "room", weight=room).drop("known", "unknown")


def require_splits(names: Iterable[str]) -> None:
    """Refuse what gains cannot be split by."""
    if unknown := [name for name in names if name not in SPLITS]:
        known = f"{', '.join(SPLITS[:-1])} or {SPLITS[-1]}"
        raise InputError(f"Results cannot be split by {unknown[0]!r}. Use {known}.")


@once
def split_gains(results: Results, by: str) -> pl.DataFrame:
    """Each gain by participant, tag, quarter or target. With no episodes, each recall score."""
    require_splits([by])
    rows, limits = (scores(results), GAINS) if results.rows else (_recalled(results), SCORES)
    if by == "target":
        return by_target(rows, OF_GAIN).select(*OF_GAIN, *TARGET, "without", "with", "delta")
    rows = effects(with_groups(results, rows, by), (*OF_GAIN, by), limits)
    rows = gathered(rows, OF_GAIN, pl.col(by))
    return arranged(rows, (by, "arm", "metric", "without"), PRINTED_LAST)


def _recalled(results: Results) -> pl.DataFrame:
    """The baseline recalls nothing, so its side of each pair is 0."""
    rows = outcomes(results).filter(pl.col("arm").is_in(results.arms_as(*WITH_A_GAIN)))
    with_ = pl.col("value").alias("with")
    return rows.with_columns(with_, without=0.0, delta="value", mismatched=False)


def gains_by_evidence(results: Results) -> pl.DataFrame:
    """Each gain, split by whether the evidence was in the instruction, workspace or history."""
    parts = pairs(results).filter(pl.col("measure").is_in(EVIDENCE)).rename({"measure": "evidence"})
    rows = effects(parts, (*OF_GAIN, "evidence")).filter(pl.col("pairs") > 0)
    rows = gathered(rows, OF_GAIN, pl.col("evidence").cast(pl.Enum(EVIDENCE)))
    return arranged(rows, ("arm", "metric", "evidence", "without"), PRINTED_LAST)


@once
def work(results: Results) -> pl.DataFrame:
    """The steps, tokens and dollars that each arm adds to a target or saves, with intervals."""
    rows = effects(pairs(results).filter(measure="work"), ("model", "arm", "metric"), UNLIMITED)
    rows = rows.drop("verdict", "bound_low", "bound_high", "wins", "ties", "losses")
    return arranged(rows, ("model", "arm", "metric", "without"), PRINTED_LAST)


def overhead(results: Results) -> pl.DataFrame:
    """The dollars and tokens that each arm adds to one target."""
    names = {"without": "{}_without", "with": "{}_with", "delta": "extra_{}"}
    # A mean with an unknown part is unknown.
    amounts = (
        pl.col(side).filter("complete", metric=metric).first().alias(name.format(metric))
        for metric in ("cost", "tokens")
        for side, name in names.items()
    )
    arms = work(results).group_by("model", "arm", maintain_order=True)
    rows = arms.agg(pl.col("pairs").max(), *amounts)
    shares = (memory_share(results, *cell) for cell in rows["model", "arm"].rows())
    return rows.hstack(frame(Share, shares))


def reminders(results: Results) -> pl.DataFrame:
    """How often the person would have had to repeat a wish, without and with each arm."""
    rows = effects(pairs(results).filter(measure="reminded"), OF_GAIN).drop("verdict")
    return arranged(rows, ("model", "arm", "pairs", "without"), PRINTED_LAST)


def learning_curve(results: Results) -> pl.DataFrame:
    """For each arm that learns from its own episodes, the gain at each stream's nth target."""
    by = (*OF_GAIN, "step")
    steps = with_groups(results, scores(results).filter("closed_loop"), "step")
    rows = joined(effects(steps, by), _share_of_room(by_target(steps, by), by), by)
    return arranged(rows, ("arm", "metric", "step", "without"), PRINTED_LAST)
