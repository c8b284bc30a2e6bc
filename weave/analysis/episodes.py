"""The tables of episodes and of their verdicts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from weave.analysis.results import Results
from weave.store.manifest import EpisodeRow, Scoring


@dataclass
class _Place:
    model: str
    arm: str
    participant: str
    task: str
    repeat: int
    rubric: str | None
    judge: str | None
    scoring: str | None


@dataclass
class EpisodeLine(_Place):
    """One planned episode under one scoring."""

    status: str
    tags: list[str]
    workspace: float | None = None
    preference: float | None = None
    error_kind: str | None = None
    error: str | None = None
    ending: str | None = None
    steps: int | None = None
    seconds: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    recall_tokens: int | None = None
    sandbox: str | None = None
    reply: str | None = None
    record: str | None = None


@dataclass
class VerdictLine(_Place):
    """The decision on one criterion or preference in one episode."""

    metric: str
    text: str
    weight: float
    guard: bool
    evidence: str | None
    decided_by: str
    met: bool | None
    reason: str
    replies: list[str]
    evidence_cut: bool


def _place(row: EpisodeRow, scoring: Scoring | None) -> dict[str, Any]:
    return {
        **row.model_dump(include={"model", "arm", "participant", "task", "repeat"}),
        "rubric": scoring and scoring.rubric,
        "judge": scoring and scoring.judge_label,
        "scoring": scoring and scoring.id,
    }


def episode_lines(results: Results) -> Iterator[EpisodeLine]:
    """Every planned episode, once for each scoring."""
    for scoring in results.manifest.scorings or (None,):
        for row in results.manifest.episodes:
            yield _episode_line(results, row, scoring)


def own_scores(results: Results) -> dict[str, list[float | None]]:
    """For each metric that is a benchmark's own, a score for each of `episode_lines`."""
    scorings, rows = results.manifest.scorings, results.manifest.episodes
    records = [results.score(row, scoring) for scoring in scorings for row in rows]
    listed = (each for target in results.manifest.targets for each in target.metrics.values())
    metrics = {metric for each in listed for metric in each} - {"workspace", "preference"}
    return {
        metric: [record.scores.get(metric) if record else None for record in records]
        for metric in sorted(metrics)
    }


def _episode_line(results: Results, row: EpisodeRow, scoring: Scoring | None) -> EpisodeLine:
    line = EpisodeLine(
        **_place(row, scoring),
        status=results.status(row, scoring),
        tags=list(results.targets[row.address].tags),
        record=row.record,
    )
    line.error_kind, line.error = results.problem(row, scoring) or (None, None)
    if scoring and (score := results.score(row, scoring)):
        line.workspace = score.scores.get("workspace")
        line.preference = score.scores.get("preference")
    if row.record:
        episode, recall = results.episode(row.record), results.recall_row(row)
        line.ending, line.steps, line.seconds = episode.ending, episode.steps, episode.seconds
        line.input_tokens = episode.usage.input_tokens
        line.output_tokens = episode.usage.output_tokens
        line.cost = results.agent_usage(row).cost
        line.recall_tokens = recall.injection.injected_tokens if recall and recall.injection else 0
        line.sandbox = episode.sandbox.kind if episode.sandbox else None
        line.reply = episode.reply
    return line


def verdict_lines(results: Results) -> Iterator[VerdictLine]:
    """Every verdict of every scoring."""
    for scoring in results.manifest.scorings:
        for row in results.manifest.episodes:
            score = results.score(row, scoring)
            for verdict in score.verdicts if score else ():
                yield VerdictLine(**_place(row, scoring), **verdict.model_dump(mode="json"))
