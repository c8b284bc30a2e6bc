"""Walks each history once for each memory: recall for a target, then ingest it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from weave.errors import InfrastructureError
from weave.hashing import digest
from weave.memory.context import MemoryFailure, MemoryModels
from weave.memory.hosting import MemoryHost
from weave.memory.injection import Items
from weave.memory.spec import MemorySpec
from weave.memory.walks import Step, Walk
from weave.retries import ModelFailure
from weave.store.ledger import LIMIT_REACHED
from weave.store.manifest import Address, Failure
from weave.store.records import RecallRecord
from weave.store.session import Session

Keep = Callable[[Step, RecallRecord, bool], None]
"""Stores a step's recall, given whether the memory had used a model by then."""


@dataclass(frozen=True)
class WalkJob:
    """One memory on one walk, for the selected targets."""

    memory: str
    spec: MemorySpec
    fingerprint: str
    participant: str
    walk: Walk
    selected: frozenset[Address]
    bait: str | None = None
    """The kind of probe that is planted in the walk."""


@dataclass(frozen=True)
class Recaller:
    """Computes the recalls that the store lacks."""

    session: Session
    models: MemoryModels
    seed: int
    timeout: float
    notes: list[str] = field(default_factory=list)

    def walk(self, job: WalkJob, advance: Callable[[], object]) -> dict[Address, str | Failure]:
        """Each selected target's record, or the failure that came before it."""
        seed = int(digest(self.seed, job.participant)[:8], 16) >> 1
        keys = self._keys(job, seed)
        found: dict[Address, str | Failure] = {}
        for address in keys.keys() & job.selected:
            stored = (key for key in keys[address] if self.session.store.find(RecallRecord, key))
            if key := next(stored, None):
                found[address] = key
                advance()
        missing = (keys.keys() & job.selected) - found.keys()
        if not missing:
            return found

        def keep(step: Step, record: RecallRecord, used_models: bool) -> None:
            address = step.target.address
            self.session.store.put(keys[address][used_models], record)
            found[address] = keys[address][used_models]
            advance()

        try:
            self._live(job, seed, missing, keep)
        except (MemoryFailure, InfrastructureError) as error:
            failure = Failure(
                kind="memory" if isinstance(error, MemoryFailure) else "infrastructure",
                message=str(error),
            )
            for address in missing - found.keys():
                found[address] = failure
                advance()
        return found

    def _keys(self, job: WalkJob, seed: int) -> dict[Address, tuple[str, str]]:
        """Two keys a target, so that a memory which used no model outlives a change of models."""
        keys = {}
        earlier_queries = ""
        for step in job.walk.steps:
            address = step.target.address
            key = digest(job.fingerprint, seed, step.history, address, step.query, earlier_queries)
            keys[address] = key, digest(key, self.models.identity)
            if job.spec.declares("recall_changes_state"):
                earlier_queries = key
        return keys

    def _live(self, job: WalkJob, seed: int, missing: set[Address], keep: Keep) -> None:
        """Build the memory in a clean folder, and take it as far as the last missing target."""
        items = Items(self.session.store.blobs)
        last = max(at for at, step in enumerate(job.walk.steps) if step.target.address in missing)
        host = MemoryHost(job.spec, self.models, self.session, seed=seed, timeout=self.timeout)
        with host:
            ingesting = host.build()
            for step in job.walk.steps[: last + 1]:
                ingesting = sum(map(host.ingest, step.ingest), ingesting)
                wanted = step.target.address in missing
                if not wanted and not job.spec.declares("recall_changes_state"):
                    continue
                recalled, recalling = host.recall(step.query, step.target.task.id)
                if wanted:
                    record = RecallRecord(
                        items=items.store(recalled),
                        recall_usage=recalling.usage,
                        recall_seconds=recalling.seconds,
                        ingest_usage=ingesting.usage,
                        ingest_seconds=ingesting.seconds,
                        state=host.state(),
                    )
                    keep(step, record, host.used_models)
        if host.close_failure:
            self.notes.append(f"{job.memory} did not close cleanly: {host.close_failure}")


class StoredRecaller(Recaller):
    """Builds no memory. A missing recall is put off, as it is once a cost limit is reached."""

    def _live(self, job: WalkJob, seed: int, missing: set[Address], keep: Keep) -> None:
        raise ModelFailure(LIMIT_REACHED)
