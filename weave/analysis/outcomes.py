"""The long table of outcomes, and its rows in pairs. Every gain is computed from these."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import polars as pl

from weave.analysis.costs import memory_share, tokens_of
from weave.analysis.frames import joined
from weave.analysis.recalls import RECALL_METRICS, recall_scores
from weave.analysis.results import Results
from weave.analysis.statistics import NEGLIGIBLE, SIGNIFICANCE
from weave.store.manifest import Arm, EpisodeRow, Scoring
from weave.store.records import ScoreRecord, Verdict

OF_SCORE = ("rubric", "judge", "scoring", "metric")
OF_GAIN = ("model", "arm", *OF_SCORE)
"""The columns that say which gain a row is about."""
TARGET = ("participant", "task")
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


def role(arm: Arm) -> str:
    """What an arm is to a reader: the `baseline`, a `memory`, `switch`, `control` or `bait`."""
    if arm.baseline is None:
        return "baseline"
    if arm.probe:
        return "bait"
    if arm.switches:
        return "switch"
    return "memory" if arm.kind == "memory" else "control"


class Outcomes:
    """One row for each episode, scoring, metric and measure. With no episodes, for each recall."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self.roles = {name: role(arm) for name, arm in results.arms.items()}

    @cached_property
    def table(self) -> pl.DataFrame:
        rows = self._of_episodes() if self.results.manifest.episodes else self._of_recalls()
        return pl.DataFrame(list(rows), SCHEMA, orient="row")

    def arms(self, *roles: str) -> list[Arm]:
        return [arm for name, arm in self.results.arms.items() if self.roles[name] in roles]

    @cached_property
    def pairs(self) -> pl.DataFrame:
        """Every measure of each arm that has a gain, beside its baseline's."""
        arms = self.arms("memory", "switch", "control")
        return self.between((arm.baseline or "", arm.name) for arm in arms)

    @cached_property
    def scores(self) -> pl.DataFrame:
        """Of those pairs, the scores."""
        return self.pairs.filter(measure="score")

    def between(self, arms: Iterable[tuple[str, str]], measure: str | None = None) -> pl.DataFrame:
        """For each two arms, the second's outcomes beside those of the first, the `baseline`."""
        table = self.table.filter(measure=measure) if measure else self.table
        named = pl.DataFrame(list(arms), {"baseline": pl.String, "arm": pl.String}, orient="row")
        with_ = table.join(named, on="arm", maintain_order="left_right")
        return pair_up(table.rename({"arm": "baseline"}), with_)

    def _of_episodes(self) -> Iterator[tuple[Any, ...]]:
        results = self.results
        for scoring in results.manifest.scorings:
            needed = [row for row in results.rows_of(scoring) if not row.not_needed]
            for metric in results.metrics(scoring):
                for row in needed:
                    if metric in results.targets[row.address].metrics.get(scoring.id, ()):
                        yield from self._scored(row, scoring, metric)
        shares = {cell: memory_share(results, *cell) for cell in results.cells}
        for row in results.rows_of(None):
            if row.record:
                usage, share = results.agent_usage(row), shares[row.model, row.arm]
                work = {
                    "steps": results.episode(row.record).steps,
                    "tokens": _plus(tokens_of(usage), share.tokens),
                    "cost": _plus(usage.cost, share.cost),
                }
                for metric, value in work.items():
                    yield from self._rows(row, (None, None, None, metric), {"work": value}, None)

    def _scored(self, row: EpisodeRow, scoring: Scoring, metric: str) -> Iterator[tuple[Any, ...]]:
        record = self.results.score(row, scoring)
        score = record.scores.get(metric) if record else None
        verdicts = [each for each in record.verdicts if each.metric == metric] if record else []
        values = {"score": score, **({} if score is None else _parts(score, verdicts))}
        if metric == "preference" and (wishes := self._repeated_wishes.get(row.address)):
            met = [each.met for each in verdicts if each.text in wishes]
            if met or score is None:
                values["reminded"] = None if score is None else 100 * (not all(met))
        named = scoring.rubric, scoring.judge_label, scoring.id, metric
        return self._rows(row, named, values, record)

    def _rows(
        self,
        row: EpisodeRow,
        named: tuple[str | None, ...],
        values: dict[str, float | None],
        score: ScoreRecord | None,
    ) -> Iterator[tuple[Any, ...]]:
        episode = self.results.episode(row.record) if row.record else None
        served = [", ".join(r.usage.snapshots) or None if r else None for r in (episode, score)]
        design = self._levels[row.model, row.arm], self.results.arms[row.arm].learn_from == "own"
        place = row.model, row.arm, *named, *row.address, row.repeat
        return ((*place, *each, *served, *design) for each in values.items())

    def _of_recalls(self) -> Iterator[tuple[Any, ...]]:
        results = self.results
        scores: list[tuple[str, str | None, str, str, str, float | None]]
        scores = list(recall_scores(results))
        applying = {(each[2:4], each[4]) for each in scores}
        answered = {address for address, _ in applying}
        for metric in dict.fromkeys(each[4] for each in scores):
            scores += [
                (row.arm, row.model, *row.address, metric, None)
                for row in results.manifest.recalls
                if row.failure
                and ((row.address, metric) in applying or row.address not in answered)
            ]
        order = {address: at for at, address in enumerate(results.targets)}
        scores.sort(key=lambda each: (RECALL_METRICS.index(each[4]), order[each[2:4]]))
        for arm, model, participant, task, metric, value in scores:
            place = model or "", arm, None, None, None, metric, participant, task, 0
            yield *place, "score", value, None, None, SIGNIFICANCE, False

    @cached_property
    def _repeated_wishes(self) -> dict[tuple[str, str], set[str]]:
        return {
            address: {each.text for each in target.preferences if each.repeated}
            for address, target in self.results.selected.items()
        }

    @cached_property
    def _levels(self) -> dict[tuple[str, str], float]:
        """The error rate of the look at which each arm stopped."""
        stopping, cells = self.results.manifest.stopping, self.results.cells
        if stopping is None:
            return dict.fromkeys(cells, SIGNIFICANCE)
        place = {address: at for at, address in enumerate(stopping.order)}
        levels = {}
        for cell, rows in cells.items():
            needed = (place.get(row.address, len(place) - 1) for row in rows if not row.not_needed)
            furthest = max(needed, default=0)
            levels[cell] = next(look.level for look in stopping.looks if furthest < look.targets)
        return levels


def pair_up(without: pl.DataFrame, with_: pl.DataFrame) -> pl.DataFrame:
    """Outcomes side by side. Two that different snapshots served or judged are both missing."""
    same = ["model", "baseline", *OF_SCORE, *TARGET, "repeat", "measure"]
    both = with_.join(without, on=same, nulls_equal=True, maintain_order="left", suffix="_other")
    differs = (pl.col(name) != pl.col(f"{name}_other") for name in ("snapshot", "judge_snapshot"))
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
    """Rows under each `tag`, `quarter` or `step` that their target has, or as they are."""
    if by in rows.columns:
        return rows
    targets = pl.DataFrame(
        [(*address, list(dict.fromkeys(each.tags))) for address, each in results.targets.items()],
        {"participant": pl.String, "task": pl.String, "tag": pl.List(pl.String)},
        orient="row",
    ).with_columns(step=pl.int_range(1, pl.len() + 1).over("participant"))
    # By a target's midpoint, so that a short stream spreads evenly.
    quarter = 1 + 2 * (2 * pl.col("step") - 1) // pl.len().over("participant")
    groups = targets.with_columns(quarter=quarter.cast(pl.String)).select(*TARGET, by)
    return joined(rows, groups.explode(by) if by == "tag" else groups, TARGET).drop_nulls(by)


def _parts(score: float, verdicts: list[Verdict]) -> dict[str, float]:
    """Guards earn nothing, so they are in no share."""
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
