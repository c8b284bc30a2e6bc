"""What each memory held at the end of its walk through a history."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from weave.analysis.results import Results
from weave.store.manifest import RecallRow


@dataclass
class StoredLine:
    """One item that a memory held when it was asked for a target."""

    arm: str
    model: str | None
    participant: str
    task: str
    """The target. It is the last one that the memory was built for."""
    sources: list[str]
    text: str


def stored_lines(
    results: Results, arms: Collection[str] = (), participants: Collection[str] = ()
) -> Iterator[StoredLine]:
    """Of all arms and participants, unless some are named. Budgets of one memory count once."""
    latest: dict[object, tuple[RecallRow, str]] = {}
    rows = reversed(results.manifest.recalls)
    for row in sorted(rows, key=lambda row: results.targets[row.address].position):
        arm = results.arms[row.arm]
        wanted = row.arm in arms if arms else not arm.probe
        if not (wanted and row.record and row.participant in (participants or [row.participant])):
            continue
        if contents := results.recall(row.record).state.contents:
            rollout = (row.model, row.repeat) if arm.learn_from == "own" else None
            latest[arm.memory, arm.probe, row.participant, row.walk, rollout] = row, contents
    for row, contents in sorted(latest.values(), key=lambda each: (each[0].arm, each[0].address)):
        for line in results.store.blobs.get(contents).splitlines():
            item = json.loads(line)
            yield StoredLine(row.arm, row.model, *row.address, item["sources"], item["text"])
