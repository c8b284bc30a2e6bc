"""The table of memories: what each one is, what it stored and recalled, and what that took."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from weave.analysis.results import Results
from weave.models.usage import total
from weave.store.manifest import Arm


@dataclass
class MemoryLine:
    """One memory, summed over participants. Each is counted up to their last selected target."""

    memory: str
    libraries: list[str]
    settings: str
    """As JSON."""
    fingerprint: str | None
    items_stored: int | None
    recalls: int
    empty_recalls: int
    recalled_tokens: float | None
    """The mean, before the budget's cut."""
    ingest_seconds: float
    recall_seconds: float
    model_calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    warnings: list[str]


def memory_lines(results: Results) -> Iterator[MemoryLine]:
    """One line for each memory."""
    one_arm_each = {
        arm.memory: arm
        for arm in results.arms.values()
        if arm.kind == "memory" and not arm.with_sources
    }
    for arm in one_arm_each.values():
        yield _memory_line(results, arm)


def _memory_line(results: Results, arm: Arm) -> MemoryLine:
    recalls, last = results.recalls_of(arm.name)
    usage = total([*(each.ingest_usage for each in last), *(each.recall_usage for each in recalls)])
    stored = [each.state.stored for each in last]
    tokens = [sum(item.tokens for item in each.items) for each in recalls]
    warnings = sum((Counter(each.state.warnings) for each in last), Counter[str]())
    return MemoryLine(
        memory=arm.memory,
        libraries=[f"{name} {version}" for name, version in sorted(arm.libraries.items())],
        settings=json.dumps(last[0].state.settings if last else {}, ensure_ascii=False),
        fingerprint=arm.fingerprint,
        items_stored=None if None in stored or not stored else sum(filter(None, stored)),
        recalls=len(recalls),
        empty_recalls=tokens.count(0),
        recalled_tokens=fmean(tokens) if tokens else None,
        ingest_seconds=sum(each.ingest_seconds for each in last),
        recall_seconds=sum(each.recall_seconds for each in recalls),
        model_calls=usage.calls,
        input_tokens=usage.input_tokens,
        output_tokens=usage.output_tokens,
        cost=None if results.lost_calls(arm.name) else usage.cost,
        warnings=[f"{text} ({count}x)" for text, count in warnings.most_common()],
    )
