"""Near twins: how often both are right, how often a question is asked again, and how fast."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from weave.analysis.effects import means
from weave.analysis.frames import frame, joined
from weave.analysis.results import Results
from weave.store.manifest import EpisodeRow, Scoring
from weave.suite.schema import ASKS_AGAIN

EVERY_SCENARIO = "all"
_OF_LINE = ("model", "arm", "rubric", "judge", "scoring", "scenario")


@dataclass
class _Twin:
    model: str
    arm: str
    rubric: str
    judge: str | None
    scoring: str
    scenario: str | None
    """The first tag."""
    participant: str
    task: str
    repeat: int
    pair: str
    right: bool | None
    asked_again: bool | None
    seconds: float | None
    """Recall and agent together."""


def scenarios(results: Results) -> pl.DataFrame:
    """Shares are on 0-100. Half a pair is unknown, even if that half is wrong."""
    twins = frame(_Twin, _twins(results))
    twins = pl.concat(
        [
            twins.drop_nulls("scenario").sort("scenario", maintain_order=True),
            twins.with_columns(scenario=pl.lit(EVERY_SCENARIO)),
        ]
    )
    right, seconds = pl.col("right"), pl.col("seconds").drop_nulls()
    pairs = (
        twins.group_by(*_OF_LINE, "participant", "repeat", "pair", maintain_order=True)
        .agg(right=pl.when(pl.len() == 2, right.count() == 2).then(right.all()))
        .rename({"pair": "task"})
    )
    rows = _rate(pairs, "right", "both_right").rename(
        {"known": "pairs", "unknown": "unknown_pairs"}
    )
    for more in (
        _rate(twins, "right", "tasks_right").select(*_OF_LINE, "tasks_right"),
        _rate(twins, "asked_again", "asked_again").drop("unknown"),
        twins.group_by(_OF_LINE).agg(
            median_seconds=seconds.median(), p95_seconds=seconds.quantile(0.95, "equiprobable")
        ),
    ):
        rows = joined(rows, more, _OF_LINE)
    return rows.rename({"known": "settled_questions"})


def _rate(rows: pl.DataFrame, column: str, name: str) -> pl.DataFrame:
    names = name, f"{name}_low", f"{name}_high"
    return means(rows, _OF_LINE, 100 * pl.col(column).cast(pl.Float64), names, is_rate=True)


def _twins(results: Results) -> Iterator[_Twin]:
    for scoring in results.manifest.scorings:
        for row in results.rows_of(scoring):
            counts = not (row.not_needed or results.arms[row.arm].probe)
            if counts and results.selected[row.address].task.pair:
                yield _twin(results, row, scoring)


def _twin(results: Results, row: EpisodeRow, scoring: Scoring) -> _Twin:
    task, record = results.selected[row.address].task, results.score(row, scoring)
    verdicts = [each for each in record.verdicts if each.metric == "workspace"] if record else []
    met = [each.met for each in verdicts]
    questions = {each.text for each in task.criteria if each.id == ASKS_AGAIN}
    kept = next((v.met for v in verdicts if v.text in questions and v.decided_by != "rule"), None)
    recall = results.recall_row(row)
    waited = results.recall(recall.record).recall_seconds if recall and recall.record else 0
    return _Twin(
        *(row.model, row.arm, scoring.rubric, scoring.judge_label, scoring.id),
        *(next(iter(task.tags), None), *row.address, row.repeat, task.pair or ""),
        right=all(met) if met and None not in met else None,
        asked_again=None if kept is None else not kept,
        seconds=results.episode(row.record).seconds + waited if row.record else None,
    )
