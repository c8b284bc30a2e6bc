"""Examines a stored pair of episodes with one diagnostic and its models."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from weave.code.reads import call_plugin
from weave.episode import Sandboxes
from weave.hashing import digest, key_of
from weave.memory.injection import injected_items
from weave.models.contract import ModelFacts
from weave.models.usage import total
from weave.scoring.choice import Chosen
from weave.scoring.diagnostic import Case, Diagnostic, Side
from weave.scoring.evidence import named_files
from weave.scoring.prover import Prover, support_digest
from weave.scoring.work import Work
from weave.store.ledger import Recorded
from weave.store.manifest import Diagnosis, Injection
from weave.store.records import EpisodeRecord, FindingRecord, Measure, agent_steps
from weave.store.session import Session
from weave.suite.schema import Probe
from weave.suite.suite import Target


@dataclass(frozen=True)
class Pair:
    """An arm's episode and its baseline's."""

    target: Target
    episodes: tuple[str, str]
    """The keys of the arm's episode and of the baseline's."""
    injection: Injection
    probe: Probe | None


class Examiner:
    """Gives a pair's finding and its key. The caller stores it. Threads may share this."""

    def __init__(
        self,
        diagnostic: Chosen[Diagnostic],
        session: Session,
        sandboxes: Sandboxes,
        judge: ModelFacts | None,
        embedder: ModelFacts | None,
    ) -> None:
        identities = [each and each.identity for each in (judge, embedder)]
        self.diagnostic = diagnostic.plugin
        self.diagnosis = Diagnosis(
            id=digest(diagnostic.name, diagnostic.version, identities)[:12],
            diagnostic=diagnostic.name,
            version=diagnostic.version,
            judge=judge,
            embedder=embedder,
            description=diagnostic.description,
        )
        self._store = session.store
        self._prover = Prover(sandboxes, session)

    def key(self, pair: Pair) -> str:
        """The key of the pair's finding."""
        target, models = pair.target, (self.diagnosis.judge, self.diagnosis.embedder)
        linked = [task for task in target.history if task.id in target.task.depends_on]
        return key_of(
            (self.diagnosis.id, [model and model.prices for model in models]),
            (target.task, linked, target.preferences, target.environment),
            (support_digest(target.suite), named_files(target, None, target.requirements)),
            (pair.episodes, pair.injection, pair.probe),
        )

    def examine(
        self, pair: Pair, judge: Recorded | None, embedder: Recorded | None
    ) -> FindingRecord:
        """The finding, with its models' usage. Raises Unproved."""
        recall = self._store.blobs.get(pair.injection.text).decode()
        with_recall, baseline = map(self._side, pair.episodes)
        if len({*with_recall.record.usage.snapshots, *baseline.record.usage.snapshots}) > 1:
            return FindingRecord(fault="Another snapshot of the model served the baseline.")
        case = Case(
            target=pair.target,
            with_recall=with_recall,
            baseline=baseline,
            recall=recall,
            items=injected_items(recall, pair.injection),
            sources=pair.injection.sources,
            probe=pair.probe,
            judge=judge,
            embed=embedder.embed if embedder else None,
            run_checks=partial(self._prover.run_checks, pair.target),
        )
        found: FindingRecord | Mapping[str, float | None]
        found = call_plugin(self.diagnostic.examine, case)
        if isinstance(found, Mapping):
            found = FindingRecord(measures={name: Measure(value=found[name]) for name in found})
        usage = total(model.usage for model in (judge, embedder) if model)
        return found.model_copy(update={"usage": usage})

    def _side(self, key: str) -> Side:
        record, blobs = self._store.get(EpisodeRecord, key), self._store.blobs
        return Side(record, Work.of(record, blobs), agent_steps(record, blobs))
