"""Near twins: how often both are right, how often a question is asked again, and how fast."""

from dataclasses import dataclass

import polars as pl

from weave.analysis.effects import means
from weave.analysis.episodes import places
from weave.analysis.frames import SCORING, frame, joined
from weave.analysis.results import Results
from weave.store.manifest import EpisodeRow, Scoring
from weave.suite.schema import ASKS_AGAIN

EVERY_SCENARIO = "all"
_OF_LINE = ("model", "arm", *SCORING, "scenario")


@dataclass
class _Twin:
    scenario: str | None
    pair: str | None
    right: bool | None
    asked_again: bool | None
    seconds: float | None


def scenarios(results: Results) -> pl.DataFrame:
    """Near twins, by scenario: pairs with both right, questions asked again, response time."""
    cases = [
        (row, scoring)
        for row, scoring in results.cases
        if scoring and results.selected[row.address].task.pair
        if not (row.not_needed or results.arms[row.arm].probe)
    ]
    twins = places(cases).hstack(frame(_Twin, (_twin(results, *case) for case in cases)))
    twins = pl.concat(
        [
            twins.drop_nulls("scenario").sort("scenario", maintain_order=True),
            twins.with_columns(scenario=pl.lit(EVERY_SCENARIO)),
        ]
    )
    right, seconds = pl.col("right"), pl.col("seconds").drop_nulls()
    # Half a pair is unknown, even if that half is wrong.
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
    return means(rows, _OF_LINE, 100 * pl.col(column).cast(pl.Float64), name, is_rate=True)


def _twin(results: Results, row: EpisodeRow, scoring: Scoring) -> _Twin:
    task, record = results.selected[row.address].task, results.score(row, scoring)
    verdicts = [each for each in record.verdicts if each.metric == "workspace"] if record else []
    met = [each.met for each in verdicts]
    questions = {each.text for each in task.criteria if each.id == ASKS_AGAIN}
    kept = next((v.met for v in verdicts if v.text in questions and v.decided_by != "rule"), None)
    recall = results.recall_row(row)
    waited = results.recall(recall.record).recall_seconds if recall and recall.record else 0
    return _Twin(
        scenario=next(iter(task.tags), None),
        pair=task.pair,
        right=all(met) if met and None not in met else None,
        asked_again=None if kept is None else not kept,
        seconds=episode.seconds + waited if (episode := results.episode(row)) else None,
    )
