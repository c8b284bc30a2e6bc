"""One manifest with the records that it names."""

import os
from collections import Counter
from functools import cache, cached_property, lru_cache
from pathlib import Path

from weave.errors import InputError
from weave.models.usage import Usage
from weave.store.folder import Store
from weave.store.manifest import (
    Address,
    Arm,
    Diagnosis,
    EpisodeRow,
    Failure,
    Manifest,
    RecallRow,
    Scoring,
    TargetRow,
)
from weave.store.records import EpisodeRecord, FindingRecord, Measure, RecallRecord, ScoreRecord
from weave.suite.suite import Target, core_targets

STATUSES = ("completed", "errored", "skipped", "pending")
_GRAVITY = ("completed", "pending", "skipped", "errored")


class Results:
    """What every table is made from. Each record is read once, when it is first needed."""

    def __init__(self, store: Store, number: int, manifest: Manifest | None = None) -> None:
        self.store = store
        self.number = number
        self.manifest = manifest or store.get_manifest(number)
        self.episode = cache(lambda key: store.get(EpisodeRecord, key))
        self.recall = cache(lambda key: store.get(RecallRecord, key))
        self.recall_row = self.manifest.recall_finder()
        self.text = lru_cache(4096)(lambda name: store.blobs.get(name).decode())
        self._finding = cache(lambda key: store.get(FindingRecord, key))
        self._score = cache(lambda key: store.get(ScoreRecord, key))

    @cached_property
    def arms(self) -> dict[str, Arm]:
        return {arm.name: arm for arm in self.manifest.arms}

    @cached_property
    def targets(self) -> dict[Address, TargetRow]:
        """Stream by stream, in time order."""
        rows = sorted(self.manifest.targets, key=lambda row: (row.participant, row.position))
        return {row.address: row for row in rows}

    @cached_property
    def cells(self) -> dict[tuple[str, str], list[EpisodeRow]]:
        """The episode rows of each model and arm."""
        cells: dict[tuple[str, str], list[EpisodeRow]] = {}
        for row in self.manifest.episodes:
            cells.setdefault((row.model, row.arm), []).append(row)
        return cells

    @cached_property
    def selected(self) -> dict[Address, Target]:
        """The targets themselves, from the stored suite."""
        every = core_targets(self.store.get_suite(self.manifest.suite))
        return {target.address: target for target in every if target.address in self.targets}

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(model for model, _ in self.cells))

    @property
    def scorings(self) -> dict[str, Scoring]:
        return {scoring.id: scoring for scoring in self.manifest.scorings}

    @property
    def newest_scoring(self) -> Scoring | None:
        return self.manifest.scorings[-1] if self.manifest.scorings else None

    def metrics(self, scoring: Scoring) -> list[str]:
        """Those that apply to any target, with the Workspace Score first."""
        applying = {
            name for row in self.targets.values() for name in row.metrics.get(scoring.id, ())
        }
        return sorted(applying, key=lambda name: (name != "workspace", name))

    def newest_diagnosis(self, diagnostic: str) -> Diagnosis | None:
        newest_first = reversed(self.manifest.diagnoses)
        return next((each for each in newest_first if each.diagnostic == diagnostic), None)

    def finding(self, row: EpisodeRow, diagnosis: Diagnosis) -> FindingRecord | None:
        key = row.findings.get(diagnosis.id)
        return self._finding(key) if isinstance(key, str) else None

    def measure(self, row: EpisodeRow, name: str) -> Measure | None:
        """The newest measure of that name that any diagnostic took of an episode."""
        findings = (self.finding(row, each) for each in reversed(self.manifest.diagnoses))
        return next((f.measures[name] for f in findings if f and name in f.measures), None)

    def recalls_of(self, arm: str) -> tuple[list[RecallRecord], list[RecallRecord]]:
        """A memory's recalls, and of those the last of each walk, which sums its ingestion."""
        rows = [row for row in self.manifest.recalls if row.arm == arm]
        recalls: dict[str, RecallRecord] = {}
        last: dict[tuple[str, int | str], RecallRecord] = {}
        for row in sorted(rows, key=lambda row: self.targets[row.address].position):
            if row.record:
                walk = row.task if self.arms[arm].plant == "history" else row.walk
                recalls[row.record] = last[row.participant, walk] = self.recall(row.record)
        return list(recalls.values()), list(last.values())

    def agent_usage(self, row: EpisodeRow) -> Usage:
        """At this invocation's prices, which may have been given after the episode ran."""
        usage = self.episode(row.record).usage if row.record else Usage()
        facts = next((each for each in self.manifest.models if each.label == row.model), None)
        return facts.priced(usage) if facts else usage

    def lost_calls(self, arm: str) -> bool:
        """Whether a memory failed, so that no record holds what it had spent by then."""
        return any(
            row.failure and not row.record for row in self.manifest.recalls if row.arm == arm
        )

    def score(self, row: EpisodeRow, scoring: Scoring) -> ScoreRecord | None:
        key = row.scores.get(scoring.id)
        return self._score(key) if isinstance(key, str) else None

    def problem(self, row: EpisodeRow, scoring: Scoring | None) -> tuple[str, str] | None:
        """The kind and the message of whatever kept an episode from a full score."""
        failure = row.failure or (row.scores.get(scoring.id) if scoring else None)
        if isinstance(failure, Failure):
            return failure.kind, failure.message
        record = self.score(row, scoring) if scoring else None
        missing = [verdict for verdict in record.verdicts if verdict.met is None] if record else []
        return ("verdict", missing[0].reason) if missing else None

    def status(self, row: EpisodeRow, scoring: Scoring | None) -> str:
        if problem := self.problem(row, scoring):
            return "skipped" if problem[0] == "skipped" else "errored"
        done = row.record and (scoring is None or scoring.id in row.scores)
        return "completed" if done else "pending"

    def counts(self) -> dict[str, int]:
        """Episodes by status under the latest scorings, or recalls if there are no episodes."""
        manifest = self.manifest
        if manifest.command == "recall":
            planned = sum(
                arm.kind != "none" and arm.probe in (None, *target.probes)
                for arm in manifest.arms
                for target in manifest.targets
            )
            found = Counter(map(_recall_status, manifest.recalls))
            found["pending"] = planned - len(manifest.recalls)
        else:
            planned = len(manifest.episodes)
            latest = manifest.scorings[-manifest.new_scorings :] or (None,)
            found = Counter(
                max((self.status(row, scoring) for scoring in latest), key=_GRAVITY.index)
                for row in manifest.episodes
            )
        return {"planned": planned, **{status: found[status] for status in STATUSES}}


def _recall_status(row: RecallRow) -> str:
    if row.failure is None:
        return "completed"
    return "skipped" if row.failure.kind == "skipped" else "errored"


def open_results(folder: str | os.PathLike[str], manifest: int | None = None) -> Results:
    """A run folder's latest manifest, or the one of that number."""
    store = Store(Path(folder).expanduser().absolute())
    store.require_run()
    numbers = store.manifest_numbers()
    if not numbers:
        raise InputError(f"{folder} has no results yet. Repeat the command that made it.")
    if manifest is not None and manifest not in numbers:
        raise InputError(f"{folder} has no manifest {manifest}. Choose from 1 to {numbers[-1]}.")
    return Results(store, manifest or numbers[-1])
