"""What each arm is charged, and apart from that, what was really spent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import polars as pl

from weave.analysis.frames import frame
from weave.analysis.results import Results
from weave.models.usage import Usage, total
from weave.store.manifest import RecallRow


@dataclass
class _Amounts:
    calls: int
    input_tokens: int
    cached_input_tokens: int
    cache_write_tokens: int
    output_tokens: int
    seconds: float
    cost: float | None


@dataclass
class _ArmStage:
    model: str | None
    arm: str
    stage: str
    scoring: str | None


@dataclass
class _InvocationStage:
    manifest: int
    stage: str
    model: str
    memory: str | None


@dataclass
class Charge(_Amounts, _ArmStage):
    """One stage of one arm, as if no record had been shared or reused."""


@dataclass
class Spend(_Amounts, _InvocationStage):
    """The calls that one invocation really made to one model at one stage."""


def charge_lines(results: Results) -> Iterator[Charge]:
    """Ingestion and recall have no model, since every agent model shares them."""
    for arm in results.arms.values():
        yield from _memory_charges(results, arm.name)
    for (model, name), rows in results.cells.items():
        episodes = [results.episode(row.record) for row in rows if row.record]
        amounts = _amounts(total(map(results.agent_usage, rows)))
        amounts["seconds"] = sum(episode.seconds for episode in episodes)
        yield Charge(model, name, "agent", None, **amounts)
        for scoring in results.manifest.scorings:
            if scoring.judge:
                scores = filter(None, (results.score(row, scoring) for row in rows))
                usage = total(score.usage for score in scores)
                yield Charge(model, name, "judge", scoring.id, **_amounts(usage))
        for diagnosis in results.manifest.diagnoses:
            findings = list(filter(None, (results.finding(row, diagnosis) for row in rows)))
            if findings:
                usage = total(finding.usage for finding in findings)
                yield Charge(model, name, "diagnostic", diagnosis.id, **_amounts(usage))


def _amounts(usage: Usage) -> dict[str, Any]:
    return usage.model_dump(include={field.name for field in fields(_Amounts)})


def _memory_charges(results: Results, arm: str, model: str | None = None) -> Iterator[Charge]:
    if results.arms[arm].kind != "memory" and results.arms[arm].plant != "history":
        return
    recalls, last = results.recalls_of(arm, model)
    for stage, efforts in (
        ("ingest", [(each.ingest_usage, each.ingest_seconds) for each in last]),
        ("recall", [(each.recall_usage, each.recall_seconds) for each in recalls]),
    ):
        amounts = _amounts(total(usage for usage, _ in efforts))
        amounts["seconds"] = sum(seconds for _, seconds in efforts)
        if results.lost_calls(arm):
            amounts["cost"] = None
        yield Charge(None, arm, stage, None, **amounts)


def spend_lines(results: Results) -> Iterator[Spend]:
    """Over the folder's whole life, including work that failed or was cut short."""
    sums: dict[tuple[int, str, str, str | None], Usage] = {}
    for number, spending in results.store.spendings():
        key = number, spending.stage, spending.model, spending.memory
        sums[key] = sums.get(key, Usage()) + spending.usage
    for key, usage in sums.items():
        yield Spend(*key, **_amounts(usage))


@dataclass(frozen=True)
class Share:
    """One target's part of a memory's ingestion and recall."""

    cost: float | None
    tokens: float | None


def memory_share(results: Results, model: str, arm: str) -> Share:
    """Ingestion is shared by all the targets that it could serve, so a sample shows it fairly."""
    charges = list(_memory_charges(results, arm, model))
    if not charges:
        return Share(0.0, 0.0)
    rows = [r for r in results.manifest.recalls if r.arm == arm and r.model in (None, model)]
    if not rows or results.lost_calls(arm):
        return Share(None, None)
    is_rollout = results.arms[arm].learn_from == "own"
    served = len(rows) if is_rollout else _served(results, rows)

    def shared(ingest: float | None, recall: float | None) -> float | None:
        if ingest is None or recall is None:
            return None
        return ingest / served + recall / len(rows)

    return Share(shared(*(each.cost for each in charges)), shared(*map(tokens_of, charges)))


def _served(results: Results, rows: Sequence[RecallRow]) -> int:
    """The suite's targets whose history these walks passed, whether or not they were selected."""
    targets = sorted(
        (results.selected[row.address].position, row.address, row.walk) for row in rows
    )
    ends = {(address[0], walk): results.selected[address] for _, address, walk in targets}
    passed = {row.address for row in rows}
    for last in ends.values():
        earlier = last.stream.tasks[: last.position]
        passed.update(
            (last.participant, task.id)
            for task in earlier
            if task.core and task.history == last.task.history
        )
    return len(passed)


def tokens_of(usage: Usage | Charge) -> float | None:
    """A provider that reported no tokens, or a service that is not metered, did not use none."""
    tokens = usage.input_tokens + usage.output_tokens
    return None if not tokens and (usage.calls or usage.cost is None) else tokens


def overhead(results: Results, work: pl.DataFrame) -> pl.DataFrame:
    """The table of work with one row for each arm. A mean with an unknown part is unknown."""

    def mean(metric: str, column: str) -> pl.Expr:
        return pl.col(column).filter("complete", metric=metric).first()

    columns = {"{}_without": "without", "{}_with": "with", "extra_{}": "delta"}
    means = (
        mean(metric, column).alias(name.format(metric))
        for metric in ("cost", "tokens")
        for name, column in columns.items()
    )
    rows = work.group_by("model", "arm", maintain_order=True).agg(pl.col("pairs").max(), *means)
    shares = frame(Share, (memory_share(results, *cell) for cell in rows["model", "arm"].rows()))
    return rows.hstack(shares.rename("memory_{}".format))
