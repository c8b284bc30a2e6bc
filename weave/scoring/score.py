"""The scorer, as the engine's stages still call it."""

from functools import partial
from typing import Any

from weave.models.usage import known_or_estimated
from weave.scoring import scorer
from weave.scoring.proof import Unproved
from weave.store.ledger import Recorded
from weave.store.manifest import Failure
from weave.store.records import ScoreRecord

grade: Any = None


class Scorer:
    def __init__(
        self,
        session: Any,
        sandboxes: Any,
        name: str,
        rubric: Any,
        judge: Any,
        repeat: int = 0,
        grader: Any = None,
    ) -> None:
        self._session, self._judge = session, session.model(judge) if judge else None
        facts = self._judge.facts if self._judge else None
        self._own = scorer.Scorer(rubric.chosen, session.store, sandboxes, facts, repeat)
        self.rubric, self.scoring, self.key = rubric, self._own.scoring, self._own.key

    def score(self, target: Any, episode: Any) -> Any:
        make = partial(self._grade, target, episode)
        try:
            return self._session.find_or_make(ScoreRecord, self.key(target, episode), make)
        except Unproved as fault:
            return Failure(kind="check", message=str(fault))

    def cost(self, score: str | Failure) -> float | None:
        if isinstance(score, Failure):
            return None
        usage = self._session.store.get(ScoreRecord, score).usage
        return known_or_estimated(usage, self._judge.prices if self._judge else None)

    def _grade(self, target: Any, episode: Any) -> ScoreRecord:
        ledger, repeat = self._session.ledger, self.scoring.repeat
        judge = Recorded(self._judge, ledger, "judge", repeat) if self._judge else None
        record = self._own.score(target, episode, judge)
        if isinstance(record, Failure):
            raise Unproved(record.message)
        return record
