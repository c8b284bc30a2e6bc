"""One manifest with the records that it names."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property, lru_cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from weave.analysis.current import current_manifest
from weave.analysis.joining import planned_recalls
from weave.analysis.plans import Cell, plans_of
from weave.errors import InputError
from weave.models.usage import Usage
from weave.store.folder import Store
from weave.store.manifest import (
    Address,
    ArmRow,
    Diagnosis,
    EpisodeRow,
    Failure,
    Manifest,
    RecallRow,
    Scoring,
    Stopping,
    TargetRow,
)
from weave.store.records import EpisodeRecord, FindingRecord, Measure, RecallRecord, ScoreRecord
from weave.suite.suite import Suite, Target, core_targets

STATUSES = ("completed", "errored", "skipped", "pending", "not_needed")
WITH_A_GAIN = ("memory", "switch", "control")
"""The roles of the arms that are measured against a baseline."""
_GRAVITY = ("not_needed", "completed", "pending", "skipped", "errored")
_MOST_CHOICES = 20

Function = TypeVar("Function", bound=Callable[..., Any])


def once(compute: Function) -> Function:
    """Keep what a function makes of some results, since many tables build on the same few."""

    @wraps(compute)
    def kept(results: "Results", *arguments: Any, **named: Any) -> Any:
        key = compute, *arguments, *named.values()
        if key not in results.computed:
            results.computed[key] = compute(results, *arguments, **named)
        return results.computed[key]

    return cast(Function, kept)


class Results:
    """What every table is made from. Each record is read once, when it is first needed."""

    def __init__(self, store: Store, number: int, manifest: Manifest | None = None) -> None:
        self.store = store
        self.number = number
        self.is_one_invocation = manifest is None
        self.manifest = manifest or store.get_manifest(number)
        self.computed: dict[object, Any] = {}
        self.recall = cache(lambda key: store.get(RecallRecord, key))
        self.recall_row = self.manifest.recall_finder()
        self.text = lru_cache(4096)(lambda name: store.blobs.get(name).decode())
        self._episode = cache(lambda key: store.get(EpisodeRecord, key))
        self._finding = cache(lambda key: store.get(FindingRecord, key))
        self._score = cache(lambda key: store.get(ScoreRecord, key))

    @cached_property
    def arms(self) -> dict[str, ArmRow]:
        return {arm.name: arm for arm in self.manifest.arms}

    def arms_as(self, *roles: str) -> list[str]:
        """The names of the arms that have one of these roles."""
        return [name for name, arm in self.arms.items() if role(arm) in roles]

    @cached_property
    def unequal_budgets(self) -> dict[str, int]:
        """Each arm's budget, if joined commands had several and not every name shows its own."""
        arms = (self.arms[name] for name in self.arms_as("memory", "control"))
        budgets = {arm.name: arm.budget for arm in arms if arm.budget and not arm.matches}
        named = all(f"@{budget}" in name for name, budget in budgets.items())
        return {} if named or len(set(budgets.values())) < 2 else budgets

    @cached_property
    def targets(self) -> dict[Address, TargetRow]:
        """The selected targets, stream by stream and in time order."""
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

    @cached_property
    def plans(self) -> dict[Cell, Stopping]:
        return plans_of(self.manifest)

    @cached_property
    def rows(self) -> list[EpisodeRow]:
        """Every planned episode, in the order of the cells."""
        return [row for rows in self.cells.values() for row in rows]

    def rows_of(self, scoring: Scoring | None) -> list[EpisodeRow]:
        """The episodes that a scoring was asked about. In a joined run, that may not be all."""
        if scoring is None or self.manifest.state != "finished":
            return self.rows
        return [
            row
            for rows in self.cells.values()
            if any(scoring.id in row.scores for row in rows) or not any(row.scores for row in rows)
            for row in rows
            if scoring.id in row.scores or not row.scores
        ]

    @cached_property
    def cases(self) -> list[tuple[EpisodeRow, Scoring | None]]:
        """Each episode under each of its scorings, or under None if nothing was scored."""
        scorings = self.manifest.scorings or (None,)
        return [(row, scoring) for scoring in scorings for row in self.rows_of(scoring)]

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
    def has_gains(self) -> bool:
        """Whether any arm is measured against a baseline."""
        return bool(self.arms_as(*WITH_A_GAIN))

    @property
    def margin(self) -> float:
        """The largest effect that counts as none. Only a run that may stop early has one."""
        return self.manifest.stopping.margin if self.manifest.stopping else 0

    @property
    def newest_scoring(self) -> Scoring | None:
        return self.manifest.scorings[-1] if self.manifest.scorings else None

    @property
    def latest_scorings(self) -> tuple[Scoring, ...]:
        """The scorings that the last command added."""
        return self.manifest.scorings[-self.manifest.new_scorings :]

    def history(self, row: RecallRow) -> set[str]:
        """The ids of the tasks that a memory was given before a recall."""
        return {task.id for task in self.selected[row.address].history}

    def episode(self, row: EpisodeRow) -> EpisodeRecord | None:
        return self._episode(row.record) if row.record else None

    def finding(self, row: EpisodeRow, diagnosis: Diagnosis) -> FindingRecord | None:
        key = row.findings.get(diagnosis.id)
        return self._finding(key) if isinstance(key, str) else None

    def measure(self, row: EpisodeRow, name: str) -> Measure | None:
        """The newest measure of that name that any diagnostic took of an episode."""
        findings = (self.finding(row, each) for each in reversed(self.manifest.diagnoses))
        return next((f.measures[name] for f in findings if f and name in f.measures), None)

    def agent_usage(self, row: EpisodeRow) -> Usage:
        """An episode's usage at this invocation's prices, which may be newer than the episode."""
        usage = episode.usage if (episode := self.episode(row)) else Usage()
        facts = next((each for each in self.manifest.models if each.label == row.model), None)
        return facts.priced(usage) if facts else usage

    def recalled_tokens(self, row: EpisodeRow) -> int | None:
        """What a memory gave one episode, in its prompt or in answer to its calls."""
        recall = self.recall_row(row)
        return recall.injection.injected_tokens if recall and recall.injection else None

    def score(self, row: EpisodeRow, scoring: Scoring | None) -> ScoreRecord | None:
        key = row.scores.get(scoring.id) if scoring else None
        return self._score(key) if isinstance(key, str) else None

    def problem(self, row: EpisodeRow, scoring: Scoring | None) -> tuple[str, str] | None:
        """The kind and the message of whatever kept an episode from a full score."""
        failure = row.failure or (row.scores.get(scoring.id) if scoring else None)
        if isinstance(failure, Failure):
            return failure.kind, failure.message
        record = self.score(row, scoring)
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
            planned = len(planned_recalls(manifest))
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


def role(arm: ArmRow) -> str:
    """What an arm is to a reader: the `baseline`, a `memory`, `switch`, `control` or `bait`."""
    if arm.baseline is None:
        return "baseline"
    if arm.probe:
        return "bait"
    if arm.switches:
        return "switch"
    return "memory" if arm.kind == "memory" else "control"


def require_known(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    """Refuse the name of an arm, a model or the like that a run does not have."""
    for name in names:
        if name not in known:
            choices = f" Choose from {', '.join(list(known)[:_MOST_CHOICES])}." if known else ""
            raise InputError(f"This run has no {kind} {name!r}.{choices}")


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
