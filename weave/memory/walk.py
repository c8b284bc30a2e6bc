"""Takes a memory through a history, as far as a missing recall needs."""

import threading
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from weave.errors import InfrastructureError, Pending
from weave.experience import Experience
from weave.hashing import key_of
from weave.memory.context import MODELS, PRICES, MemoryFailure, MemoryModels
from weave.memory.history import START, LeftBy, Question, Step
from weave.memory.host import Effort, MemoryHost
from weave.memory.injection import Items
from weave.memory.spec import MemorySpec
from weave.store.reads import Dependencies
from weave.store.records import RecallRecord
from weave.store.session import Kept, Session
from weave.tree import store_tree


@dataclass(frozen=True)
class Learner:
    """One memory for one participant, with what it needs of the run."""

    spec: MemorySpec
    identity: str
    dependencies: Dependencies
    session: Session
    models: MemoryModels
    seed: int
    timeout: float
    note: Callable[[str], None]
    recalled_before: Callable[[str], bool]
    """Whether an earlier invocation has its recall for a task."""

    def host(self) -> MemoryHost:
        """A place for one instance of the memory, which is not built yet."""
        return MemoryHost(
            self.spec, self.models, self.session, seed=self.seed, timeout=self.timeout
        )

    def kept(
        self, inputs: object, make: Callable[[], tuple[RecallRecord, bool]], *, free: bool = False
    ) -> Kept[RecallRecord]:
        """`make` also says whether a model was used. If not, the record outlives a change of it."""
        key, used = key_of(self.identity, self.seed, inputs), set[str]()

        def versioned() -> RecallRecord:
            record, used_models = make()
            used.update((MODELS, PRICES) if used_models else ())
            state = self.dependencies.state(self.dependencies.names(*used - {PRICES}))
            return record.model_copy(update={"version": key_of(key, state)})

        return self.session.kept(
            RecallRecord,
            key,
            versioned,
            dependencies=self.dependencies,
            names=lambda: [*used],
            free=free,
        )


class Walk:
    """One living memory. It cannot go back, so for an earlier step it is built again.

    That costs no model call, since those are replayed.
    """

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._changed_by_recall = learner.spec.declares("recall_changes_state")
        self._items = Items(learner.session.store.blobs)
        self._one_at_a_time = threading.Lock()
        self._failed: dict[str, Exception] = {}
        self._living = ExitStack()
        self._host: MemoryHost | None = None
        self._at = START
        self._ingesting = Effort()

    def recall(self, step: Step, *, is_last: bool = False) -> Kept[RecallRecord]:
        """The answer to a step's question. With the last, all that the memory holds is kept too."""
        inputs = step.lived if self._changed_by_recall else (step.learnt, step.mark)
        kept = partial(self._learner.kept, inputs, partial(self._answer, step, is_last))
        with self._one_at_a_time:
            try:
                return kept()
            except Pending:
                # Only the recall can tell a dry run whether the finished episodes still hold.
                if self._learner.spec.declares("uses_models", True) or not self._is_repeat(step):
                    raise
                return kept(free=True)

    def close(self) -> None:
        """End the memory. A later recall builds it again."""
        host, self._host, self._at = self._host, None, START
        self._living.close()
        if host and host.close_failure:
            self._learner.note(f"did not close cleanly: {host.close_failure}")

    def _is_repeat(self, step: Step) -> bool:
        return isinstance(step.event, Question) and self._learner.recalled_before(step.event.task)

    def _answer(self, step: Step, is_last: bool) -> tuple[RecallRecord, bool]:
        assert step.before is not None
        assert isinstance(step.event, Question)
        # A memory that has failed is asked nothing further on, where it would only fail again.
        for earlier in step.back() if self._failed else ():
            if earlier.lived in self._failed:
                raise self._failed[earlier.lived]
        try:
            host = self._reach(step.before)
            self._at = step
            recalled, recalling = host.recall(step.event.query, step.event.task)
            state = host.state(self._learner.session.store.blobs.put if is_last else None)
        except (MemoryFailure, InfrastructureError) as error:
            self._failed[self._at.lived] = error
            self.close()
            raise
        record = RecallRecord(
            items=self._items.store(recalled),
            recall_usage=recalling.usage,
            recall_seconds=recalling.seconds,
            ingest_usage=self._ingesting.usage,
            ingest_seconds=self._ingesting.seconds,
            state=state,
        )
        return record, host.used_models

    def _reach(self, goal: Step) -> MemoryHost:
        """The memory as it is after that step. It is built again if it has gone another way."""
        here = self._place(self._at)
        way = list(takewhile(lambda step: self._place(step) != here, goal.back()))
        start = (way[-1].before or START) if way else goal
        if self._place(start) != here:
            self.close()
        if self._host is None:
            way = list(goal.back())
            self._at = way[-1] if way else START
            self._host = self._living.enter_context(self._learner.host())
            self._ingesting = self._host.build()
        for step in reversed(way):
            self._at, event = step, step.event
            if isinstance(event, Experience):
                self._ingesting += self._host.ingest(event)
            elif isinstance(event, Question) and self._changed_by_recall:
                self._host.recall(event.query, event.task)
        return self._host

    def _place(self, step: Step) -> str:
        return step.lived if self._changed_by_recall else step.learnt


Ingest = Callable[[Kept[RecallRecord] | None, str, Experience], Kept[RecallRecord]]
"""Gives the state after an experience, from the record and the tree before it."""


class FolderWalk:
    """A memory whose state is a folder. Each state is stored, so none is built twice."""

    def __init__(self, session: Session, ingest: Ingest) -> None:
        self._ingest = ingest
        self._states: dict[str, tuple[Kept[RecallRecord] | None, str] | Exception] = {
            START.learnt: (None, store_tree({}, session.store.blobs))
        }
        self._one_at_a_time = threading.Lock()

    def state(self, step: Step) -> tuple[Kept[RecallRecord] | None, str]:
        """The record of the last ingestion, if there was one, and the folder's tree."""
        with self._one_at_a_time:
            way = list(takewhile(lambda each: each.learnt not in self._states, step.back()))
            for each in reversed(way):
                assert each.before is not None
                last, tree = self._known(each.before)
                if isinstance(each.event, LeftBy):
                    self._states[each.learnt] = last, each.event.tree
                elif isinstance(each.event, Experience):
                    try:
                        last = self._ingest(last, tree, each.event)
                        self._states[each.learnt] = last, last.record.tree or tree
                    except (MemoryFailure, InfrastructureError) as error:
                        self._states[each.learnt] = error
            return self._known(step)

    def _known(self, step: Step) -> tuple[Kept[RecallRecord] | None, str]:
        state = self._states[step.learnt]
        if isinstance(state, Exception):
            raise state
        return state


def ingest_into_folder(
    learner: Learner, last: Kept[RecallRecord] | None, tree: str, experience: Experience
) -> Kept[RecallRecord]:
    """Build a folder memory on a copy of its state, have it ingest, and keep what it leaves."""
    blobs, before = learner.session.store.blobs, last.record if last else RecallRecord(items=())

    def ingest() -> tuple[RecallRecord, bool]:
        with learner.host() as host:
            effort = host.build_on(tree, blobs) + host.ingest(experience)
            state = host.state()
            host.finish()
            after = host.save(blobs)
        warnings = Counter(before.state.warnings) + Counter(state.warnings)
        record = RecallRecord(
            items=(),
            ingest_usage=before.ingest_usage + effort.usage,
            ingest_seconds=before.ingest_seconds + effort.seconds,
            state=state.model_copy(update={"warnings": dict(warnings)}),
            tree=after,
        )
        return record, host.used_models

    return learner.kept((last and last.key, tree, START.then(experience).mark), ingest)
