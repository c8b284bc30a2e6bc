"""Keeps an invocation's manifest up to date as outcomes come in."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from weave.arms.contract import Trial
from weave.engine.aided import fetched
from weave.engine.trial import Outcome
from weave.hashing import key_of
from weave.models.usage import total
from weave.store.manifest import Address, EpisodeRow, Failure, Manifest, RecallRow
from weave.store.records import RecallRecord
from weave.store.session import Kept, Session

Place = tuple[Address, str | None, int | None, str]
"""A target, a model, a repeat and an arm."""

_SAVE_SECONDS = 10.0


def place(trial: Trial, arm: str) -> Place:
    """Where one arm of a trial stands among the outcomes."""
    return trial.target.address, trial.model, trial.repeat, arm


def place_of(row: EpisodeRow | RecallRow) -> Place:
    """The same for a manifest's row."""
    return row.address, row.model, row.repeat, row.arm


class Outcomes:
    """The manifest so far. It is saved now and then, so a running or killed run has a report."""

    def __init__(self, session: Session, manifest: Manifest) -> None:
        self.latest: dict[Place, Outcome] = {}
        self._session = session
        self._manifest = manifest
        self._arms = {arm.name: arm for arm in manifest.arms}
        self._episodes = {place_of(row): row for row in manifest.episodes}
        self._recalls = {place_of(row): row for row in manifest.recalls}
        self._next_save = 0.0

    @property
    def manifest(self) -> Manifest:
        """Its rows are in the plan's order, whichever finished first."""
        targets = {row.address: at for at, row in enumerate(self._manifest.targets)}
        arms = {name: at for at, name in enumerate(self._arms)}
        models = {facts.label: at for at, facts in enumerate(self._manifest.models)}
        needed = {(row.address, row.arm) for row in self._episodes.values() if not row.not_needed}

        def rank(row: RecallRow) -> tuple[int, ...]:
            model = models.get(row.model or "", 0)
            return targets[row.address], arms[row.arm], model, row.repeat or 0

        recalls = sorted(self._recalls.values(), key=rank)
        if needed:
            recalls = [row for row in recalls if (row.address, row.arm) in needed]
        rows = {"episodes": tuple(self._episodes.values()), "recalls": tuple(recalls)}
        return self._manifest.model_copy(update=rows)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Save at the start, and at the end with how it ended."""
        self.update()
        try:
            yield
        except BaseException:
            self.update(state="stopped")
            raise
        ledger = self._session.ledger
        notes = tuple(ledger.notes())
        self.update(
            state="stopped" if ledger.limit_reached else "finished",
            stopped_by_cost=ledger.limit_reached,
            notes=(*notes, *self._manifest.notes),
            own_notes=len(notes),
        )

    def update(self, **fields: object) -> None:
        """Change some fields, and save."""
        started = time.monotonic()
        self._manifest = self._manifest.model_copy(update=fields)
        self._session.store.put_manifest(self._session.number, self.manifest)
        now = time.monotonic()
        self._next_save = now + max(_SAVE_SECONDS, 50 * (now - started))

    def is_done(self, trial: Trial, arm: str) -> bool:
        """Whether it has a result or a failure, or is not needed."""
        outcome, row = self.latest.get(place(trial, arm)), self._episodes.get(place(trial, arm))
        return bool(outcome and not outcome.pending) or bool(row and row.not_needed)

    def leave_out(self, trial: Trial, arm: str) -> None:
        """Mark an episode that stopping early has made needless."""
        at = place(trial, arm)
        changes: dict[str, object] = {"record": None, "scores": {}, "findings": {}}
        self._episodes[at] = self._episodes[at].model_copy(update=changes | {"not_needed": True})
        self.latest.pop(at, None)

    def keep(self, trial: Trial, outcome: Outcome) -> None:
        """Enter one arm's outcome. Only one thread may call this."""
        at = place(trial, outcome.arm)
        self.latest[at] = outcome
        if self._arms[outcome.arm].recalls:
            self._keep_recall(trial, outcome)
        if row := self._episodes.get(at):
            self._episodes[at] = _with_outcome(row, outcome)
        if time.monotonic() > self._next_save and not self._session.looking:
            self.update()

    def _keep_recall(self, trial: Trial, outcome: Outcome) -> None:
        arm, recall = self._arms[outcome.arm], outcome.recall
        injection, record = (recall.injection, recall.record) if recall else (None, None)
        is_episodes_own = arm.feedback or arm.delivery == "tool"
        model, repeat = (trial.model, trial.repeat) if is_episodes_own else (None, None)
        if recall and injection:
            model, repeat = recall.scope
        elif recall and outcome.episode:
            injection = fetched(outcome.episode.record, self._session.store.blobs)
            record = record and self._with_queries(record, outcome)
        elif not (outcome.failure and (recall is None or outcome.failure.kind == "memory")):
            return
        self._recalls[trial.target.address, model, repeat, arm.name] = RecallRow(
            participant=trial.target.participant,
            task=trial.target.task.id,
            arm=arm.name,
            model=model,
            repeat=repeat,
            record=record if injection else None,
            walk=recall.walk if recall else 0,
            injection=injection,
            failure=None if injection else outcome.failure,
        )

    def _with_queries(self, state: str, outcome: Outcome) -> str:
        """A record of the memory's state that is charged with this episode's own queries."""
        assert outcome.episode is not None
        usage = total(call.usage for call in outcome.episode.record.memory_calls)
        changes = {"items": (), "recall_usage": usage, "recall_seconds": usage.seconds}

        def make() -> RecallRecord:
            return self._session.store.get(RecallRecord, state).model_copy(update=changes)

        key = key_of(state, outcome.episode.key)
        return self._session.kept(RecallRecord, key, make, free=True).key


def _with_outcome(row: EpisodeRow, outcome: Outcome) -> EpisodeRow:
    scores: dict[str, str | Failure] = {
        name: each.key if isinstance(each, Kept) else each for name, each in outcome.scores.items()
    }
    return row.model_copy(
        update={
            "record": outcome.episode.key if outcome.episode else None,
            "failure": outcome.failure,
            "scores": row.scores | scores,
            "findings": row.findings | outcome.findings,
        }
    )
