"""The tables of memories: what each one is, what it held and recalled, and what that took."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import fmean

import polars as pl

from weave.analysis.costs import memory_usage, recalls_of
from weave.analysis.frames import arranged, frame
from weave.analysis.results import Results, once
from weave.store.manifest import ArmRow, RecallRow
from weave.store.records import MemoryState


@dataclass
class _Memory:
    memory: str
    libraries: list[str]
    settings: str
    fingerprint: str | None
    items_stored: int | None
    recalls: int
    empty_recalls: int
    recalled_tokens: float | None
    ingest_seconds: float
    recall_seconds: float
    model_calls: int
    input_tokens: int
    output_tokens: int
    tokens_estimated: bool
    cost: float | None
    warnings: list[str]


@dataclass
class StoredItem:
    """One item that a memory held at the last target that it was built for."""

    arm: str
    model: str | None
    participant: str
    task: str
    sources: list[str]
    text: str


@once
def memories(results: Results) -> pl.DataFrame:
    """For each memory: its versions and settings, what it stored and recalled, and the cost."""
    one_each: dict[tuple[str, str, str], ArmRow] = {}
    for arm in results.arms.values():
        if arm.kind == "memory" and not arm.with_sources:
            one_each.setdefault((arm.memory, arm.delivery, arm.learn_from), arm)
    uses = Counter(arm.memory for arm in one_each.values())
    named = {
        arm.name.replace(f"@{arm.budget}", "") if uses[arm.memory] > 1 else arm.memory: arm
        for arm in one_each.values()
    }
    rows = frame(_Memory, (_memory(results, *each) for each in named.items()))
    last = ("ingest_seconds", "model_calls", "cost", "warnings")
    return arranged(rows, ("memory", "items_stored", "recalls", "recalled_tokens"), last)


def _memory(results: Results, name: str, arm: ArmRow) -> _Memory:
    recalls, last = recalls_of(results, arm.name)
    ingest, recall = memory_usage(results, arm.name).values()
    usage, counts = ingest + recall, [_count(results, each.state) for each in last]
    # What a tool returned is in its row alone.
    rows = (row for row in results.manifest.recalls if row.arm == arm.name and row.record)
    tokens = list({r.record: r.injection.offered_tokens for r in rows if r.injection}.values())
    warnings = sum((Counter(each.state.warnings) for each in last), Counter[str]())
    return _Memory(
        memory=name,
        libraries=[f"{each} {version}" for each, version in sorted(arm.libraries.items())],
        settings=json.dumps(last[0].state.settings if last else {}, ensure_ascii=False),
        fingerprint=arm.fingerprint,
        items_stored=None if None in counts or not counts else sum(filter(None, counts)),
        recalls=len(recalls),
        empty_recalls=tokens.count(0),
        recalled_tokens=fmean(tokens) if tokens else None,
        ingest_seconds=ingest.seconds,
        recall_seconds=recall.seconds,
        model_calls=usage.calls,
        input_tokens=usage.input_tokens,
        output_tokens=usage.output_tokens,
        tokens_estimated=usage.estimated,
        cost=usage.cost,
        warnings=[f"{text} ({count}x)" for text, count in warnings.most_common()],
    )


def _count(results: Results, state: MemoryState) -> int | None:
    """The memory's own count, or else that of the items which it listed."""
    if state.stored is None and state.contents:
        return len(results.store.blobs.get(state.contents).splitlines())
    return state.stored


def stored(results: Results) -> pl.DataFrame:
    """What each memory held at each participant's last target, if it can list that."""
    return frame(StoredItem, stored_items(results))


def stored_items(
    results: Results, arms: Collection[str] = (), participants: Collection[str] = ()
) -> Iterator[StoredItem]:
    """The items of all arms and participants, or of those named. A memory's budgets count once."""
    latest: dict[object, tuple[RecallRow, str]] = {}
    rows = reversed(results.manifest.recalls)
    for row in sorted(rows, key=lambda row: results.targets[row.address].position):
        arm = results.arms[row.arm]
        wanted = row.arm in arms if arms else not arm.probe
        if not (wanted and row.record and row.participant in (participants or [row.participant])):
            continue
        if contents := results.recall(row.record).state.contents:
            rollout = (row.arm, row.model, row.repeat) if arm.learn_from == "own" else None
            latest[arm.memory, arm.probe, row.participant, row.walk, rollout] = row, contents
    for row, contents in sorted(latest.values(), key=lambda each: (each[0].arm, each[0].address)):
        for item in map(json.loads, results.store.blobs.get(contents).splitlines()):
            yield StoredItem(row.arm, row.model, *row.address, item["sources"], item["text"])
