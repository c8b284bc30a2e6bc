"""One manifest with the records that it names."""

import os
from collections import Counter
from functools import cache, cached_property, lru_cache
from pathlib import Path

from weave.analysis.joining import current_manifest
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
from weave.suite.suite import Suite, Target, core_targets

STATUSES = ("completed", "errored", "skipped", "pending", "not_needed")
_GRAVITY = ("not_needed", "completed", "pending", "skipped", "errored")


class Results:
    """What every table is made from. Each record is read once, when it is first needed."""

    def __init__(self, store: Store, number: int, manifest: Manifest | None = None) -> None:
        self.store = store
        self.number = number
        self.is_one_invocation = manifest is None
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
        """The episode rows of each model and arm, stream by stream, in time order."""
        rows, place = self.manifest.episodes, {at: n for n, at in enumerate(self.targets)}
        cells: dict[tuple[str, str], list[EpisodeRow]] = {
            (model, arm): [] for model in dict.fromkeys(r.model for r in rows) for arm in self.arms
        }
        for row in sorted(rows, key=lambda row: (place[row.address], row.repeat)):
            cells[row.model, row.arm].append(row)
        return {cell: own for cell, own in cells.items() if own}

    def rows_of(self, scoring: Scoring | None) -> list[EpisodeRow]:
        """The episodes that a scoring was asked about. In a joined run, that may not be all."""
        if scoring is None or self.manifest.state != "finished":
            return [row for rows in self.cells.values() for row in rows]
        return [
            row
            for rows in self.cells.values()
            if any(scoring.id in row.scores for row in rows) or not any(row.scores for row in rows)
            for row in rows
            if scoring.id in row.scores or not row.scores
        ]

    @cached_property
    def suite(self) -> Suite:
        return self.store.get_suite(self.manifest.suite)

    @cached_property
    def selected(self) -> dict[Address, Target]:
        """The targets themselves, from the stored suite."""
        every = core_targets(self.suite)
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

    @property
    def latest_scorings(self) -> tuple[Scoring, ...]:
        """Those that were added last, together."""
        return self.manifest.scorings[-self.manifest.new_scorings :]

    def metrics(self, scoring: Scoring) -> list[str]:
        """Those that apply to any target, with the Workspace Score first."""
        applying = {
            name for row in self.targets.values() for name in row.metrics.get(scoring.id, ())
        }
        return sorted(applying, key=lambda name: (name != "workspace", name))

    def finding(self, row: EpisodeRow, diagnosis: Diagnosis) -> FindingRecord | None:
        key = row.findings.get(diagnosis.id)
        return self._finding(key) if isinstance(key, str) else None

    def measure(self, row: EpisodeRow, name: str) -> Measure | None:
        """The newest measure of that name that any diagnostic took of an episode."""
        findings = (self.finding(row, each) for each in reversed(self.manifest.diagnoses))
        return next((f.measures[name] for f in findings if f and name in f.measures), None)

    def recalls_of(
        self, arm: str, model: str | None = None
    ) -> tuple[list[RecallRecord], list[RecallRecord]]:
        """A memory's recalls, and of those the last of each walk, which sums its ingestion."""
        rows = [row for row in self.manifest.recalls if row.arm == arm]
        recalls: dict[str, RecallRecord] = {}
        last: dict[tuple[object, ...], RecallRecord] = {}
        for row in sorted(rows, key=lambda row: self.targets[row.address].position):
            if row.record and (model is None or row.model in (None, model)):
                walk = row.task if self.arms[arm].plant == "history" else row.walk
                rollout = (row.model, row.repeat) if self.arms[arm].learn_from == "own" else ()
                recalls[row.record] = last[row.participant, walk, rollout] = self.recall(row.record)
        return list(recalls.values()), list(last.values())

    def agent_usage(self, row: EpisodeRow) -> Usage:
        """At this invocation's prices, which may have been given after the episode ran."""
        usage = self.episode(row.record).usage if row.record else Usage()
        facts = next((each for each in self.manifest.models if each.label == row.model), None)
        return facts.priced(usage) if facts else usage

    def recalled_tokens(self, row: EpisodeRow) -> int | None:
        """What a memory gave one episode, in its prompt or in answer to its calls."""
        recall = self.recall_row(row)
        return recall.injection.injected_tokens if recall and recall.injection else None

    def snapshots(self) -> dict[str, list[str]]:
        """For each agent's model and judge, the snapshots that its provider said had answered."""
        seen: dict[str, set[str]] = {}
        for row in self.manifest.episodes:
            records: list[tuple[str | None, EpisodeRecord | ScoreRecord | None]] = [
                (row.model, self.episode(row.record) if row.record else None),
                *((each.judge_label, self.score(row, each)) for each in self.manifest.scorings),
            ]
            for label, record in records:
                if label and record and record.usage.snapshots:
                    seen.setdefault(label, set()).update(record.usage.snapshots)
        return {label: sorted(names) for label, names in seen.items()}

    def lost_calls(self, arm: str) -> bool:
        """Whether a memory failed, so that no record holds what it had spent by then."""
        failures = (r.failure for r in self.manifest.recalls if r.arm == arm and not r.record)
        return any(each and each.kind != "skipped" for each in failures)

    def score(self, row: EpisodeRow, scoring: Scoring) -> ScoreRecord | None:
        key = row.scores.get(scoring.id)
        return self._score(key) if isinstance(key, str) else None

    def problem(self, row: EpisodeRow, scoring: Scoring | None) -> tuple[str, str] | None:
        """The kind and the message of whatever kept an episode from a full score."""
        failure = row.failure or (row.scores.get(scoring.id) if scoring else None)
        if isinstance(failure, Failure):
            return failure.kind, failure.message
        record = self.score(row, scoring) if scoring else None
        if record is None:
            return None
        for verdict in record.verdicts:
            if verdict.met is None:
                return "check" if verdict.decided_by == "check" else "verdict", verdict.reason
        if lacking := [metric for metric, score in record.scores.items() if score is None]:
            return "verdict", record.remarks or f"the rubric gave no {lacking[0]} score"
        return None

    def status(self, row: EpisodeRow, scoring: Scoring | None) -> str:
        if row.not_needed:
            return "not_needed"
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
            found = Counter(map(self._gravest_status, manifest.episodes))
        return {"planned": planned, **{status: found[status] for status in STATUSES}}

    def _gravest_status(self, row: EpisodeRow) -> str:
        scorings, latest = self.manifest.scorings, self.latest_scorings
        if self.manifest.state == "finished" and row.scores.keys().isdisjoint(s.id for s in latest):
            # It comes from an earlier invocation, which had another scoring.
            latest = tuple(each for each in scorings if each.id in row.scores)[-1:] or latest
        return max((self.status(row, each) for each in latest or (None,)), key=_GRAVITY.index)


def _recall_status(row: RecallRow) -> str:
    if row.failure is None:
        return "completed"
    return "skipped" if row.failure.kind == "skipped" else "errored"


def open_results(folder: str | os.PathLike[str], manifest: int | None = None) -> Results:
    """A run folder's current results, or those of the invocation with that number."""
    store = Store(Path(folder).expanduser().absolute())
    store.require_run()
    numbers = store.manifest_numbers()
    if not numbers:
        raise InputError(f"{folder} has no results yet. Repeat the command that made it.")
    if manifest is not None and manifest not in numbers:
        raise InputError(f"{folder} has no manifest {manifest}. Choose from 1 to {numbers[-1]}.")
    return Results(store, manifest) if manifest else Results(store, *current_manifest(store))
