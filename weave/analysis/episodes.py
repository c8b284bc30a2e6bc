"""The tables of episodes: their verdicts, their calls to a memory, and why some have no score."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from weave.analysis.frames import frame, framed, joined
from weave.analysis.outcomes import Outcomes
from weave.analysis.results import Results
from weave.store.manifest import EpisodeRow, Scoring

_ANOTHER_SNAPSHOT = "another snapshot of the model served or judged the baseline's episode"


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
    memory_calls: int | None = None
    snapshots: list[str] | None = None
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


@dataclass
class CallLine:
    """One call to a memory, with what it returned."""

    model: str
    arm: str
    participant: str
    task: str
    repeat: int
    tool: str
    query: str
    tokens: int
    sources: list[str] | None
    text: str


@dataclass
class UseLine:
    """How much the agent used one arm's memory."""

    model: str
    arm: str
    episodes: int
    episodes_with_calls: int
    calls: int
    empty_calls: int
    returned_tokens: float
    """The mean for one episode."""


def _place(row: EpisodeRow, scoring: Scoring | None) -> dict[str, Any]:
    return {
        **{name: getattr(row, name) for name in ("model", "arm", "participant", "task", "repeat")},
        "rubric": scoring and scoring.rubric,
        "judge": scoring and scoring.judge_label,
        "scoring": scoring and scoring.id,
    }


def episodes(outcomes: Outcomes) -> pl.DataFrame:
    """Every planned episode, once for each scoring. A benchmark's own metric is `score_NAME`."""
    results = outcomes.results
    lines = (
        _episode_line(results, row, scoring)
        for scoring in results.manifest.scorings or (None,)
        for row in results.rows_of(scoring)
    )
    rows, place = frame(EpisodeLine, lines), ["model", "arm", "participant", "task", "repeat"]
    scores = outcomes.table.filter(measure="score").drop_nulls("scoring")
    for metric in sorted(set(scores["metric"]) - {"workspace", "preference"}):
        own = scores.filter(metric=metric).rename({"value": f"score_{metric}"})
        rows = joined(rows, own.select(*place, "scoring", f"score_{metric}"), [*place, "scoring"])
    return framed(rows, place[:4], ("status", "steps", "workspace", "preference"))


def exclusions(outcomes: Outcomes, episodes: pl.DataFrame) -> pl.DataFrame:
    """For each arm and scoring, the episodes that count in no gain, by their cause."""
    of_arm = ["model", "arm", "scoring"]
    unscored = episodes.filter(pl.col("status").is_in(["errored", "skipped", "pending"])).select(
        *of_arm,
        kind=pl.col("error_kind").fill_null("pending"),
        message=pl.col("error").fill_null("not done yet"),
    )
    mismatched = (
        outcomes.scores.filter("mismatched")
        .unique([*of_arm, "participant", "task", "repeat"], maintain_order=True)
        .select(*of_arm, kind=pl.lit("snapshot"), message=pl.lit(_ANOTHER_SNAPSHOT))
    )
    rows = (
        pl.concat([unscored, mismatched])
        .group_by(*of_arm, "kind", maintain_order=True)
        .agg(episodes=pl.len(), commonest_message=pl.col("message").mode().min())
    )
    planned = episodes.group_by(of_arm).agg(planned=pl.len())
    return joined(rows, planned, of_arm).cast({pl.UInt32: pl.Int64})


def call_lines(results: Results) -> Iterator[CallLine]:
    """Every call that an agent made to a memory in mid-task."""
    for row in results.rows_of(None):
        for call in results.episode(row.record).memory_calls if row.record else ():
            sources = None if call.sources is None else list(call.sources)
            said = call.tool, call.query, call.tokens, sources, results.text(call.text)
            yield CallLine(row.model, row.arm, row.participant, row.task, row.repeat, *said)


def use_lines(results: Results) -> Iterator[UseLine]:
    """One line for each model and arm whose agent had to fetch for itself."""
    for (model, name), rows in results.cells.items():
        arm = results.arms[name]
        done = [results.episode(row.record) for row in rows if row.record]
        if arm.delivery != "tool" or arm.probe or not done:
            continue
        tokens = [call.tokens for episode in done for call in episode.memory_calls]
        calling = sum(bool(episode.memory_calls) for episode in done)
        counts = len(done), calling, len(tokens), tokens.count(0)
        yield UseLine(model, name, *counts, sum(tokens) / len(done))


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
        episode = results.episode(row.record)
        line.ending, line.steps, line.seconds = episode.ending, episode.steps, episode.seconds
        line.input_tokens = episode.usage.input_tokens
        line.output_tokens = episode.usage.output_tokens
        line.cost = results.agent_usage(row).cost
        line.recall_tokens = results.recalled_tokens(row) or 0
        line.memory_calls, line.snapshots = len(episode.memory_calls), list(episode.usage.snapshots)
        line.sandbox = episode.sandbox.kind if episode.sandbox else None
        line.reply = episode.reply
    return line


def verdict_lines(results: Results) -> Iterator[VerdictLine]:
    """Every verdict of every scoring."""
    for scoring in results.manifest.scorings:
        for row in results.rows_of(scoring):
            score = results.score(row, scoring)
            for verdict in score.verdicts if score else ():
                yield VerdictLine(**_place(row, scoring), **verdict.model_dump(mode="json"))
