"""Runs a diagnostic on each stored pair, unless the same pair has been examined in the same way."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from weave.engine.journal import Journal
from weave.episode.sandboxes import Sandboxes
from weave.hashing import digest
from weave.memory.injection import injected_items
from weave.models.spec import ModelSpec
from weave.models.usage import total
from weave.scoring.checks import Work
from weave.scoring.diagnostic import Case, Diagnostic, Side
from weave.store.ledger import Recorded
from weave.store.manifest import Address, Diagnosis, EpisodeRow, Failure, Injection
from weave.store.records import EpisodeRecord, FindingRecord, agent_steps
from weave.store.session import Session
from weave.suite.schema import Probe
from weave.suite.suite import Target
from weave.tree import load_tree

PROBES = "probes"


@dataclass(frozen=True)
class _Pair:
    row: EpisodeRow
    target: Target
    episodes: tuple[str, str]
    """The keys of the arm's episode and of its baseline's."""
    injection: Injection
    probe: Probe | None


class Diagnoser:
    """One diagnostic with its models, shared by threads."""

    def __init__(
        self,
        session: Session,
        sandboxes: Sandboxes,
        name: str,
        diagnostic: Diagnostic,
        judge: ModelSpec | None,
        embedder: ModelSpec | None,
    ) -> None:
        self._session = session
        self._sandboxes = sandboxes
        self._diagnostic = diagnostic
        self._judge = session.model(judge) if judge else None
        self._embedder = session.model(embedder) if embedder else None
        facts = [model.facts if model else None for model in (self._judge, self._embedder)]
        self._diagnosis = Diagnosis(
            id=digest(name, diagnostic.version, [each and each.identity for each in facts])[:12],
            diagnostic=name,
            version=diagnostic.version,
            judge=facts[0],
            embedder=facts[1],
        )

    def run(self, journal: Journal, targets: Mapping[Address, Target], workers: int) -> None:
        """Add its findings to a manifest, beside those that are there."""
        new = self._diagnosis
        kept = (old for old in journal.manifest.diagnoses if old.id != new.id)
        journal.update(diagnoses=(*kept, new))
        journal.work_through(new.diagnostic, self._jobs(journal, targets), self._work, workers)

    def _jobs(
        self, journal: Journal, targets: Mapping[Address, Target]
    ) -> list[tuple[_Pair, list[int]]]:
        arms = {arm.name: arm for arm in journal.manifest.arms}
        recall_of = journal.manifest.recall_finder()
        records = {(r.model, r.arm, r.address, r.repeat): r.record for r in journal.episodes}
        jobs = []
        for index, row in enumerate(journal.episodes):
            arm, recall, target = arms[row.arm], recall_of(row), targets[row.address]
            baseline = records.get((row.model, arm.baseline or "", row.address, row.repeat))
            applies = bool(arm.probe) == (self._diagnosis.diagnostic == PROBES)
            if applies and row.record and baseline and recall and recall.injection:
                episodes = row.record, baseline
                pair = _Pair(row, target, episodes, recall.injection, target.probe(arm.probe))
                jobs.append((pair, [index]))
        return jobs

    def _work(self, pair: _Pair) -> dict[str, object]:
        return {"findings": pair.row.findings | {self._diagnosis.id: self._find(pair)}}

    def _find(self, pair: _Pair) -> str | Failure:
        target = pair.target
        linked = [task for task in target.history if task.id in target.task.depends_on]
        graded_by = (target.task, linked, target.preferences, target.suite.check_files)
        key = digest(
            self._diagnosis.id,
            [model and model.facts.prices for model in (self._judge, self._embedder)],
            (graded_by, target.environment),
            (pair.episodes, pair.injection, pair.probe),
        )
        return self._session.find_or_make(FindingRecord, key, partial(self._examine, pair))

    def _examine(self, pair: _Pair) -> FindingRecord:
        ledger, blobs = self._session.ledger, self._session.store.blobs
        judge, embedder = (
            model and Recorded(model, ledger, "diagnostic")
            for model in (self._judge, self._embedder)
        )
        recall = blobs.get(pair.injection.text).decode()
        record = self._diagnostic.examine(
            Case(
                target=pair.target,
                with_recall=self._side(pair.episodes[0]),
                baseline=self._side(pair.episodes[1]),
                recall=recall,
                items=injected_items(recall, pair.injection),
                sources=pair.injection.sources,
                probe=pair.probe,
                judge=judge,
                embed=embedder.embed if embedder else None,
                run_checks=partial(self._sandboxes.run_checks, pair.target),
            )
        )
        usage = total(model.usage for model in (judge, embedder) if model)
        return record.model_copy(update={"usage": usage})

    def _side(self, key: str) -> Side:
        blobs = self._session.store.blobs
        record = self._session.store.get(EpisodeRecord, key)
        work = Work(load_tree(record.start, blobs), record.changes, record.reply, blobs)
        return Side(record, work, agent_steps(record, blobs))
