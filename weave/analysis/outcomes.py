"""The long table of outcomes, and its rows in pairs. Every gain is computed from these."""

from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from weave.analysis.costs import memory_share, tokens_of
from weave.analysis.frames import OF_GAIN, OF_SCORE, TARGET, frame, joined
from weave.analysis.recalls import recall_scores
from weave.analysis.results import WITH_A_GAIN, Results, once
from weave.analysis.statistics import NEGLIGIBLE, SIGNIFICANCE
from weave.store.manifest import EpisodeRow, Scoring, TargetRow
from weave.store.records import ScoreRecord, Verdict

EVIDENCE = ("instruction", "workspace", "history", "unstated")

SCHEMA = pl.Schema(
    {
        **dict.fromkeys((*OF_GAIN, *TARGET), pl.String()),
        "repeat": pl.Int64(),
        "measure": pl.String(),
        "value": pl.Float64(),
        "snapshot": pl.String(),
        "judge_snapshot": pl.String(),
        "level": pl.Float64(),
        "closed_loop": pl.Boolean(),
    }
)
"""A `value` is null where it is missing. What it is depends on `measure`:

score           The metric's score.
one of EVIDENCE The share of weight met, among the requirements with that evidence.
from_history    The points of the score that requirements with their evidence in history earned.
reminded        100 if a wish that the person had to repeat is unmet, and otherwise 0.
work            The steps, tokens or cost that `metric` names. It has no scoring.
"""


@once
def outcomes(results: Results) -> pl.DataFrame:
    """One row for each episode, scoring, metric and measure. With no episodes, for each recall."""
    table = pl.DataFrame([*_scored(results), *_work(results)], SCHEMA, orient="row")
    if results.manifest.episodes:
        return table
    recalled = recall_scores(results).with_columns(
        pl.col("model").fill_null(""),
        measure=pl.lit("score"),
        level=SIGNIFICANCE,
        closed_loop=False,
    )
    return pl.concat([table, recalled], how="diagonal")


@once
def pairs(results: Results) -> pl.DataFrame:
    """Every measure of each arm that has a gain, beside its baseline's."""
    names = results.arms_as(*WITH_A_GAIN)
    return _paired(outcomes(results), ((results.arms[name].baseline, name) for name in names))


@once
def scores(results: Results) -> pl.DataFrame:
    """The pairs whose measure is the score."""
    return pairs(results).filter(measure="score")


def scores_between(results: Results, arms: Iterable[tuple[str | None, str]]) -> pl.DataFrame:
    """For each two arms, the second's scores beside those of the first, the `baseline`."""
    return _paired(outcomes(results).filter(measure="score"), arms)


def _paired(table: pl.DataFrame, arms: Iterable[tuple[str | None, str]]) -> pl.DataFrame:
    named = pl.DataFrame(list(arms), {"baseline": pl.String, "arm": pl.String}, orient="row")
    with_ = table.join(named, on="arm", maintain_order="left_right")
    return pair_up(table.rename({"arm": "baseline"}), with_)


def pair_up(without: pl.DataFrame, with_: pl.DataFrame) -> pl.DataFrame:
    """Put outcomes side by side. If different snapshots served or judged them, both are null."""
    same = ["model", "baseline", *OF_SCORE, *TARGET, "repeat", "measure"]
    both = with_.join(without, on=same, nulls_equal=True, maintain_order="left", suffix="_other")
    # Where the alias moved within both episodes, the two name the same several snapshots.
    differs = (
        (pl.col(name) != pl.col(f"{name}_other")) | pl.col(name).str.contains(", ")
        for name in ("snapshot", "judge_snapshot")
    )
    mismatched = pl.any_horizontal(differs).fill_null(False)
    return both.select(
        "arm",
        *same,
        pl.when(~mismatched).then("value_other").alias("without"),
        pl.when(~mismatched).then("value").alias("with"),
        mismatched=mismatched,
        level=pl.min_horizontal("level", "level_other"),
        closed_loop=pl.col("closed_loop") | pl.col("closed_loop_other"),
    ).with_columns(delta=pl.col("with") - pl.col("without"))


def with_groups(results: Results, rows: pl.DataFrame, by: str) -> pl.DataFrame:
    """Add the `tag`, `quarter` or `step` of each row's target. A row is repeated for each tag."""
    if by in rows.columns:
        return rows
    targets = frame(TargetRow, results.targets.values(), *TARGET, "tags").with_columns(
        tag=pl.col("tags").list.unique(maintain_order=True),
        step=pl.int_range(1, pl.len() + 1).over("participant"),
    )
    # A target's midpoint decides its quarter, so that a short stream spreads evenly.
    quarter = 1 + 2 * (2 * pl.col("step") - 1) // pl.len().over("participant")
    groups = targets.with_columns(quarter=quarter.cast(pl.String)).select(*TARGET, by)
    return joined(rows, groups.explode(by) if by == "tag" else groups, TARGET).drop_nulls(by)


def _scored(results: Results) -> Iterator[tuple[Any, ...]]:
    for scoring in results.manifest.scorings:
        applying = {at: row.metrics.get(scoring.id, ()) for at, row in results.targets.items()}
        needed = [row for row in results.rows_of(scoring) if not row.not_needed]
        metrics = {name for names in applying.values() for name in names}
        for metric in sorted(metrics, key=lambda name: (name != "workspace", name)):
            for row in needed:
                if metric in applying[row.address]:
                    yield from _measures(results, row, scoring, metric)


def _measures(
    results: Results, row: EpisodeRow, scoring: Scoring, metric: str
) -> Iterator[tuple[Any, ...]]:
    record = results.score(row, scoring)
    score = record.scores.get(metric) if record else None
    verdicts = [each for each in record.verdicts if each.metric == metric] if record else []
    values = {"score": score, **({} if score is None else _parts(score, verdicts))}
    wishes = results.selected[row.address].preferences if metric == "preference" else ()
    if repeated := {each.text for each in wishes if each.repeated}:
        met = [each.met for each in verdicts if each.text in repeated]
        if met or score is None:
            values["reminded"] = None if score is None else 100 * (not all(met))
    place = row.model, row.arm, scoring.rubric, scoring.judge_label, scoring.id, metric
    conditions = _conditions(results, row, record)
    return ((*place, *row.address, row.repeat, *each, *conditions) for each in values.items())


def _work(results: Results) -> Iterator[tuple[Any, ...]]:
    for row in results.rows:
        if episode := results.episode(row):
            usage, share = results.agent_usage(row), memory_share(results, row.model, row.arm)
            conditions = _conditions(results, row, None)
            for metric, value in (
                ("steps", episode.steps),
                ("tokens", _plus(tokens_of(usage), share.memory_tokens)),
                ("cost", _plus(usage.cost, share.memory_cost)),
            ):
                place = row.model, row.arm, None, None, None, metric
                yield *place, *row.address, row.repeat, "work", value, *conditions


def _conditions(results: Results, row: EpisodeRow, score: ScoreRecord | None) -> tuple[Any, ...]:
    """The last four columns, which say whether an outcome may be paired and how it is tested."""
    records = results.episode(row), score
    served = (", ".join(each.usage.snapshots) or None if each else None for each in records)
    return *served, _level(results, row.model, row.arm), results.arms[row.arm].learn_from == "own"


@once
def _level(results: Results, model: str, arm: str) -> float:
    """The error rate of the look at which an arm stopped."""
    if (stopping := results.plans.get((model, arm))) is None:
        return SIGNIFICANCE
    place = {address: at for at, address in enumerate(stopping.order)}
    needed = (row.address for row in results.cells[model, arm] if not row.not_needed)
    furthest = max((place[at] for at in needed if at in place), default=len(place) - 1)
    return next(look.level for look in stopping.looks if furthest < look.targets)


def _parts(score: float, verdicts: list[Verdict]) -> dict[str, float]:
    """Split a score by where its evidence was. Guards earn nothing, so they are in no share."""
    weights: dict[str, float] = {}
    earned: dict[str, float] = {}
    points = dict.fromkeys(EVIDENCE, 0.0)
    for verdict in verdicts:
        evidence = verdict.evidence or "unstated"
        points[evidence] += verdict.weight * (bool(verdict.met) - verdict.guard)
        if not verdict.guard:
            weights[evidence] = weights.get(evidence, 0) + verdict.weight
            earned[evidence] = earned.get(evidence, 0) + verdict.weight * bool(verdict.met)
    parts = {each: 100 * earned[each] / weights[each] for each in EVIDENCE if each in weights}
    whole = sum(weights.values())
    if whole and abs(100 * max(sum(points.values()), 0) / whole - score) <= NEGLIGIBLE:
        parts["from_history"] = 100 * points["history"] / whole if score else 0
    return parts


def _plus(own: float | None, share: float | None) -> float | None:
    return None if own is None or share is None else own + share
