"""What each arm is charged, and apart from that, what was really spent."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from weave.analysis.frames import column, frame
from weave.analysis.results import Results, once
from weave.models.usage import Usage, total
from weave.store.folder import Spending
from weave.store.manifest import RecallRow
from weave.store.records import RecallRecord

_TOKENS = ("input_tokens", "cached_input_tokens", "cache_write_tokens", "output_tokens")
_AMOUNTS = ("calls", *_TOKENS, "seconds", "cost")


@dataclass
class Charge:
    """One stage of one arm. Ingestion and recall have no model, since all models share them."""

    model: str | None
    arm: str
    stage: str
    scoring: str | None
    usage: Usage


@dataclass
class Share:
    """One target's part of a memory's ingestion and recall."""

    memory_cost: float | None
    memory_tokens: float | None


def costs(results: Results) -> pl.DataFrame:
    """What each arm is charged at each stage, as if no record had been reused."""
    charged = list(charges(results))
    amounts = usage_frame((each.usage for each in charged), *_AMOUNTS)
    return frame(Charge, charged, "model", "arm", "stage", "scoring").hstack(amounts)


def charges(results: Results) -> Iterator[Charge]:
    """The rows of that table."""
    for arm in results.arms:
        for stage, usage in memory_usage(results, arm).items():
            yield Charge(None, arm, stage, None, usage)
    for (model, arm), rows in results.cells.items():
        seconds = sum(episode.seconds for episode in map(results.episode, rows) if episode)
        usage = total(map(results.agent_usage, rows)).model_copy(update={"seconds": seconds})
        yield Charge(model, arm, "agent", None, usage)
        for scoring in results.manifest.scorings:
            if scoring.judge:
                usages = [score.usage for row in rows if (score := results.score(row, scoring))]
                yield Charge(model, arm, "judge", scoring.id, total(usages))
        for diagnosis in results.manifest.diagnoses:
            if usages := [each.usage for row in rows if (each := results.finding(row, diagnosis))]:
                yield Charge(model, arm, "diagnostic", diagnosis.id, total(usages))


def spend(results: Results) -> pl.DataFrame:
    """What each invocation in the folder really spent, with work that failed or was cut short."""
    calls, keys = list(results.store.spendings()), ("stage", "model", "memory")
    return (
        frame(Spending, (call for _, call in calls), *keys)
        .hstack(usage_frame((call.usage for _, call in calls), *_AMOUNTS))
        .with_columns(manifest=column(int, (number for number, _ in calls)))
        .group_by("manifest", *keys, maintain_order=True)
        .agg(
            pl.col("tokens_estimated").any(),
            *(pl.when(~pl.col(name).has_nulls()).then(pl.col(name).sum()) for name in _AMOUNTS),
        )
    )


def usage_frame(usages: Iterable[Usage | None], *names: str) -> pl.DataFrame:
    """Some fields of each usage, and whether its tokens are Weave's own count."""
    return frame(Usage, usages, "estimated", *names).rename({"estimated": "tokens_estimated"})


def recalls_of(
    results: Results, arm: str, model: str | None = None
) -> tuple[list[RecallRecord], list[RecallRecord]]:
    """A memory's recalls, and of those the last of each walk, which sums its ingestion."""
    recalls: dict[str, RecallRecord] = {}
    last: dict[tuple[object, ...], RecallRecord] = {}
    rows = _rows(results, arm, model)
    for row in sorted(rows, key=lambda row: results.targets[row.address].position):
        if row.record:
            walk = row.task if results.arms[arm].plant == "history" else row.walk
            rollout = (row.model, row.repeat) if results.arms[arm].learn_from == "own" else ()
            recalls[row.record] = last[row.participant, walk, rollout] = results.recall(row.record)
    return list(recalls.values()), list(last.values())


def memory_usage(results: Results, arm: str, model: str | None = None) -> dict[str, Usage]:
    """What an arm's memory took to `ingest` and to `recall`. It is empty if the arm has none."""
    if results.arms[arm].kind != "memory" and results.arms[arm].plant != "history":
        return {}
    recalls, last = recalls_of(results, arm, model)
    unknown = {"cost": None} if _lost_calls(results, arm) else {}
    return {
        "ingest": total(each.ingest_usage for each in last).model_copy(
            update={"seconds": sum(each.ingest_seconds for each in last), **unknown}
        ),
        "recall": total(each.recall_usage for each in recalls).model_copy(
            update={"seconds": sum(each.recall_seconds for each in recalls), **unknown}
        ),
    }


@once
def memory_share(results: Results, model: str, arm: str) -> Share:
    """Ingestion is shared by all the targets that it could serve, so a sample shows it fairly."""
    usages, rows = memory_usage(results, arm, model).values(), _rows(results, arm, model)
    if not usages:
        return Share(0.0, 0.0)
    if not rows or _lost_calls(results, arm):
        return Share(None, None)
    served = len(rows) if results.arms[arm].learn_from == "own" else _served(results, rows)

    def shared(ingest: float | None, recall: float | None) -> float | None:
        return None if ingest is None or recall is None else ingest / served + recall / len(rows)

    return Share(shared(*(each.cost for each in usages)), shared(*map(tokens_of, usages)))


def tokens_of(usage: Usage) -> float | None:
    """The tokens in and out. They are unknown if a provider or a service reported none."""
    tokens = usage.input_tokens + usage.output_tokens
    unreported = not tokens and (usage.calls or usage.cost is None)
    return None if usage.estimated or unreported else tokens


def _rows(results: Results, arm: str, model: str | None) -> list[RecallRow]:
    own = (row for row in results.manifest.recalls if row.arm == arm)
    return [row for row in own if model is None or row.model in (None, model)]


def _lost_calls(results: Results, arm: str) -> bool:
    """Whether a memory failed, so that no record holds what it had spent by then."""
    failures = (row.failure for row in _rows(results, arm, None) if not row.record)
    return any(each and each.kind != "skipped" for each in failures)


def _served(results: Results, rows: Sequence[RecallRow]) -> int:
    """Count the suite's targets whose history these walks passed, selected or not."""
    in_order = sorted(rows, key=lambda row: results.targets[row.address].position)
    ends = {(row.participant, row.walk): results.selected[row.address] for row in in_order}
    passed = {
        (last.participant, task.id)
        for last in ends.values()
        for task in last.stream.tasks[: last.position]
        if task.core and task.history == last.task.history
    }
    return len(passed | {row.address for row in rows})
