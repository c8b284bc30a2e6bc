"""A run's memories, with the histories that they learn and the walks that are under way."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from weave.code.reads import PROGRAM
from weave.errors import SetupError
from weave.hashing import digest
from weave.memory.context import MemoryModels
from weave.memory.history import History
from weave.memory.spec import MemorySpec
from weave.memory.walk import Learner, Walk
from weave.store.manifest import ArmRow
from weave.store.reads import Dependencies
from weave.store.session import Session
from weave.suite.suite import Target
from weave.threads import KeyedLocks

Shared = TypeVar("Shared")


class Memories:
    """Shared by all arms, so that a memory walks a history once for every model and budget."""

    def __init__(
        self,
        session: Session,
        specs: Mapping[str, MemorySpec],
        models: MemoryModels,
        targets: Sequence[Target],
        *,
        seed: int,
        timeout: float,
    ) -> None:
        self.session = session
        self.models = models
        self.seed = seed
        self.notes: list[str] = []
        self.identities: dict[str, str] = {}
        self.portable_identities: dict[str, str] = {}
        """Those by which two people's runs are known to have the same memory."""
        self._specs = specs
        self._timeout = timeout
        self._dependencies = {label: self._identify(label) for label in specs}
        in_order = sorted(targets, key=lambda target: target.position)
        self._last = {target.participant: target.address for target in in_order}
        self._models_of = {
            participant: models.for_writer_of(" ".join(task.instruction for task in stream.tasks))
            for participant, stream in {each.participant: each.stream for each in targets}.items()
        }
        self._shared: dict[Hashable, Any] = {}
        self._making = KeyedLocks()
        self._walks: dict[tuple[str, str, Hashable], Walk] = {}
        self._changing = threading.Lock()
        session.resources.callback(self.close)

    def described(self, arm: ArmRow) -> ArmRow:
        """An arm's row, with the files that its memory has read by now."""
        known = self._dependencies.get(arm.memory)
        return arm.model_copy(update={"files": known.files_beside() | arm.files}) if known else arm

    def shared(self, name: tuple[object, ...], make: Callable[[], Shared]) -> Shared:
        """One object for the whole invocation."""
        with self._making.holding(repr(name)):
            if name not in self._shared:
                self._shared[name] = make()
            found: Shared = self._shared[name]
            return found

    def history(self, target: Target) -> History:
        """That of the target's participant."""
        name = "history", target.participant
        return self.shared(name, lambda: History(target.suite, target.stream))

    def is_last(self, target: Target) -> bool:
        """Whether no later target of its participant is selected."""
        return self._last[target.participant] == target.address

    def learner(self, label: str, participant: str) -> Learner:
        return Learner(
            spec=self._specs[label],
            identity=self.identities[label],
            dependencies=self._dependencies[label],
            session=self.session,
            models=self._models_of[participant],
            seed=int(digest(self.seed, participant)[:8], 16) >> 1,
            timeout=self._timeout,
            note=lambda text: self.notes.append(f"{label} {text}"),
            recalled_before=lambda task: (label, participant, task) in self._recalled_before,
        )

    def walk(self, label: str, participant: str, name: Hashable) -> Walk:
        """The memory that all share who give the same `name`."""
        with self._changing:
            if (label, participant, name) not in self._walks:
                self._walks[label, participant, name] = Walk(self.learner(label, participant))
            return self._walks[label, participant, name]

    def close(self, participant: str | None = None, label: str | None = None) -> None:
        """End the living memories of one participant and label, or of all."""
        with self._changing:
            walks = dict(self._walks)
        for (memory, whose, _), walk in walks.items():
            if participant in (None, whose) and label in (None, memory):
                walk.close()

    @cached_property
    def _recalled_before(self) -> set[tuple[str, str, str]]:
        return {
            (arm.memory, *row.address)
            for manifest in self.session.store.manifests()
            for arm in manifest.arms
            for row in manifest.recalls
            if row.arm == arm.name and row.record
        }

    def _identify(self, label: str) -> Dependencies:
        spec, outside = self._specs[label], ""
        try:
            outside = spec.outside_version()
        except SetupError as error:
            if not self.session.dry_run:
                raise
            self.notes.append(f"{label} cannot run yet. {error}")
        self.identities[label] = digest(spec.code.fingerprint, outside)
        self.portable_identities[label] = digest(spec.code.portable, outside)
        declared = {PROGRAM: outside} if outside else {}
        return Dependencies(self.session.store, spec.code, self.models.states | declared)
