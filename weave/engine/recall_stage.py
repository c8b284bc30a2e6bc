"""Gives every arm its injected text for every target."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from weave.engine.arms import covers
from weave.engine.controls import Controls
from weave.engine.cuts import remembered_cut
from weave.engine.plan import Plan
from weave.engine.planting import bait_for, planted_walk
from weave.engine.recall import Recaller, StoredRecaller, WalkJob
from weave.experience import Recalled
from weave.memory.injection import Items, inject
from weave.memory.walks import lay_out_past
from weave.progress import Progress
from weave.store.ledger import LIMIT_REACHED
from weave.store.manifest import Address, Arm, Failure, Injection, RecallRow
from weave.store.records import RecalledItem, RecallRecord
from weave.suite.suite import Target
from weave.threads import run_jobs

# The rest is room for the task, the agent's steps, and a tokenizer that counts more than ours.
WINDOW_SHARE = 0.7

_NO_PLACEBO = Failure(kind="skipped", message="the participant has no unrelated history yet")
_NO_MATCH = Failure(kind="skipped", message="its memory has no recall to match")
_NO_SOURCES = Failure(kind="skipped", message="its memory's recall cites no earlier task")
_POSTPONED = Failure(kind="infrastructure", message=LIMIT_REACHED)


class RecallStage:
    """Runs each memory once, and then cuts its recalls to each budget and builds the controls."""

    def __init__(self, plan: Plan, arms: list[Arm], recaller: Recaller) -> None:
        self._plan = plan
        self._arms = {arm.name: arm for arm in arms}
        self._recaller = recaller
        self._store = recaller.session.store
        recalls = any(arm.recalls for arm in arms)
        streams = {target.participant: target.stream for target in plan.targets if recalls}
        self._pasts = {name: lay_out_past(plan.suite, stream) for name, stream in streams.items()}
        self._controls = {
            name: Controls(past.experiences, self._store.blobs, plan.config.seed)
            for name, past in self._pasts.items()
        }
        self._recalled: dict[tuple[str, str | None, Address], tuple[int, str | Failure]] = {}

    def run(self, windows: Mapping[str, int | None]) -> list[RecallRow]:
        """`windows` has each agent model's context window, where it is known.

        A recall that the cost limit put off has no row, so it is pending and no error.
        """
        self._walk()
        session, targets = self._recaller.session, self._plan.targets if self._pasts else []
        rows: dict[Target, list[RecallRow]] = {}
        with Progress("budgets", len(targets), shown=session.progress, delay=2) as progress:

            def finished(target: Target, own: list[RecallRow]) -> None:
                rows[target] = own
                progress.advance()

            run_jobs(
                lambda target: list(self._rows(target, windows)),
                targets,
                finished,
                # The tokenizer works outside the interpreter's lock.
                workers=min(self._plan.config.workers, os.cpu_count() or 1),
                stop=session.stop,
            )
        return [row for target in targets for row in rows[target] if row.failure != _POSTPONED]

    def is_stored(self, memory: str) -> bool:
        """Whether the run would not even build that memory."""
        own = self._recaller
        stored = StoredRecaller(own.session, own.models, own.seed, own.timeout)
        walks = (stored.walk(job, lambda: None) for job in self._jobs() if job.memory == memory)
        return all(_POSTPONED not in found.values() for found in walks)

    def _jobs(self) -> Iterator[WalkJob]:
        plan = self._plan
        fingerprints = {
            arm.memory: code for arm in self._arms.values() if (code := arm.fingerprint)
        }
        selected = frozenset(target.address for target in plan.targets)
        for participant, past in self._pasts.items():
            for walk in past.walks:
                for memory, code in fingerprints.items():
                    yield WalkJob(memory, plan.memories[memory], code, participant, walk, selected)
        baited = {arm.memory for arm in self._arms.values() if arm.plant == "history"}
        for target in plan.targets if baited else ():
            participant, only = target.participant, frozenset([target.address])
            for probe in target.task.probes:
                walk = planted_walk(self._pasts[participant], target, probe)
                for memory in filter(baited.__contains__, fingerprints):
                    spec, code = plan.memories[memory], fingerprints[memory]
                    yield WalkJob(memory, spec, code, participant, walk, only, probe.kind)

    def _walk(self) -> None:
        session = self._recaller.session
        jobs = list(self._jobs())
        total = sum(step.target.address in job.selected for job in jobs for step in job.walk.steps)
        with Progress("recall", total, shown=session.progress, ledger=session.ledger) as progress:

            def finished(job: WalkJob, found: dict[Address, str | Failure]) -> None:
                failures = [each for each in found.values() if isinstance(each, Failure)]
                progress.advance(0, errors=len(failures) - failures.count(_POSTPONED))
                for address, outcome in found.items():
                    self._recalled[job.memory, job.bait, address] = job.walk.number, outcome

            # A baited walk replays the clean one's model calls, so it comes after it.
            for baited in (False, True):
                run_jobs(
                    lambda job: self._recaller.walk(job, progress.advance),
                    [job for job in jobs if bool(job.bait) == baited],
                    finished,
                    workers=self._plan.config.workers,
                    stop=session.stop,
                )

    def _rows(self, target: Target, windows: Mapping[str, int | None]) -> Iterator[RecallRow]:
        rows: dict[tuple[str | None, str | None], RecallRow] = {}
        for arm in self._arms.values():
            if not arm.recalls or not covers(arm, target):
                continue
            own = {m: window for m, window in windows.items() if (m, arm.name) in self._plan.cells}
            for model, budget in _budgets(arm, own).items():
                row = RecallRow(
                    participant=target.participant, task=target.task.id, arm=arm.name, model=model
                )
                if arm.kind == "placebo":
                    row = _with(row, self._placebo(target, rows[arm.matches, model]))
                else:
                    row = self._with_recall(row, arm, target, budget)
                rows[arm.name, model] = row
                yield row

    def _with_recall(
        self, row: RecallRow, arm: Arm, target: Target, budget: int | None
    ) -> RecallRow:
        source = self._arms[arm.baseline or ""] if arm.probe else arm
        items: Sequence[RecalledItem] = ()
        if source.kind == "memory":
            bait = arm.probe if arm.plant == "history" else None
            walk, outcome = self._recalled[arm.memory, bait, row.address]
            if isinstance(outcome, Failure):
                return _with(row, outcome)
            row = row.model_copy(update={"record": outcome, "walk": walk})
            items = self._store.get(RecallRecord, outcome).items
        offered = [(item.blob, item.tokens, item.sources) for item in items]
        inputs = source.kind, source.with_sources, arm.plant, arm.probe, budget, offered
        cut = partial(self._cut, arm, source, target, budget, items)
        return _with(row, remembered_cut(self._store, (self._place(target), inputs), cut))

    def _cut(
        self,
        arm: Arm,
        source: Arm,
        target: Target,
        budget: int | None,
        items: Sequence[RecalledItem],
    ) -> Injection | Failure:
        controls = self._controls[target.participant]
        if source.kind == "oracle":
            items = controls.oracle(target, budget)
        elif source.with_sources:
            sourced = controls.with_sources(target, items, budget)
            if sourced is None:
                return _NO_SOURCES
            items = sourced
        if arm.plant == "recall" and (probe := target.probe(arm.probe)):
            planted = Recalled(bait_for(target, probe).text, [probe.id])
            items = [*Items(self._store.blobs).store([planted]), *items]
        return inject(items, budget, self._store.blobs)

    def _placebo(self, target: Target, matched: RecallRow) -> Injection | Failure:
        if matched.injection is None:
            return _POSTPONED if matched.failure == _POSTPONED else _NO_MATCH
        controls, tokens = self._controls[target.participant], matched.injection.injected_tokens
        return remembered_cut(
            self._store,
            (self._place(target), tokens),
            lambda: controls.placebo(target, tokens) or _NO_PLACEBO,
        )

    def _place(self, target: Target) -> object:
        past = self._pasts[target.participant]
        return self._plan.suite.digest, past.digest, self._plan.config.seed, target.address


def _with(row: RecallRow, outcome: Injection | Failure) -> RecallRow:
    field = "failure" if isinstance(outcome, Failure) else "injection"
    return row.model_copy(update={field: outcome})


def _budgets(arm: Arm, windows: Mapping[str, int | None]) -> dict[str | None, int | None]:
    """One budget for all models, or one for each where the context window is the only limit."""
    if arm.budget is not None or not windows:
        return {None: arm.budget}
    return {model: window and int(window * WINDOW_SHARE) for model, window in windows.items()}
