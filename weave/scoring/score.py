"""Scores a stored episode, unless the same work has been scored in the same way before."""

from collections.abc import Callable
from functools import partial

from weave.blobs import Blobs
from weave.engine.session import Session
from weave.episode.sandboxes import Sandboxes
from weave.hashing import digest
from weave.models.contract import Chat
from weave.models.spec import ModelSpec
from weave.models.usage import Usage, known_or_estimated
from weave.scoring.checks import Work
from weave.scoring.rubric import Rubric, Submission, without_workspace
from weave.store.ledger import Recorded
from weave.store.manifest import Failure, Scoring
from weave.store.records import EpisodeRecord, ScoreRecord
from weave.suite.suite import Target
from weave.tree import load_tree

Grader = Callable[[Rubric, Target, EpisodeRecord, Chat | None], ScoreRecord]


def grade(
    rubric: Rubric,
    target: Target,
    episode: EpisodeRecord,
    judge: Chat | None,
    *,
    sandboxes: Sandboxes,
    blobs: Blobs,
) -> ScoreRecord:
    """The part of scoring that needs a sandbox. It writes nothing, so any machine can do it."""
    native, verification = target.environment.native, episode.verification
    if native and verification and not verification.workspace_kept:
        metrics = rubric.metrics(target)
        if native.verifier.metric not in metrics:
            return without_workspace(metrics)
    work = Work(load_tree(episode.start, blobs), episode.changes, episode.reply, blobs)
    return rubric.score(
        Submission(
            target=target,
            work=work,
            workspace_lost=episode.workspace_lost,
            run_checks=partial(sandboxes.run_checks, target, work),
            judge=judge,
            inspect=partial(sandboxes.inspect, target, work),
            verification=verification,
        )
    )


class Scorer:
    """One rubric with one judge, shared by threads."""

    def __init__(
        self,
        session: Session,
        sandboxes: Sandboxes,
        name: str,
        rubric: Rubric,
        judge: ModelSpec | None,
        repeat: int = 0,
        grader: Grader | None = None,
    ) -> None:
        self.rubric = rubric
        self._session = session
        self._sandboxes = sandboxes
        self._grader = grader or partial(grade, sandboxes=sandboxes, blobs=session.store.blobs)
        self._judge = session.model(judge) if judge else None
        facts = self._judge.facts if self._judge else None
        self.scoring = Scoring(
            id=digest(name, rubric.version, facts and facts.identity, repeat)[:12],
            rubric=name,
            version=rubric.version,
            judge=facts,
            repeat=repeat,
        )

    def score(self, target: Target, episode: EpisodeRecord) -> str | Failure:
        """The key of the episode's score, or the failure to try again on resume."""
        make = partial(self._grade, target, episode)
        return self._session.find_or_make(ScoreRecord, self.key(target, episode), make)

    def cost(self, score: str | Failure) -> float | None:
        """What a score counts against a cost limit, or None if there is no score."""
        if isinstance(score, Failure):
            return None
        usage = self._session.store.get(ScoreRecord, score).usage
        return known_or_estimated(usage, self._judge.prices if self._judge else None)

    def key(self, target: Target, episode: EpisodeRecord) -> str:
        """Made of the outcome alone, so equal work ties exactly, whatever the judge's noise."""
        task = target.task.model_copy(update={"probes": (), "snippets": ()})
        return digest(
            (self.scoring.id, self.scoring.judge and self.scoring.judge.prices),
            (task, target.preferences, target.deliverable, target.suite.check_files),
            (episode.start, episode.changes, episode.reply, episode.workspace_lost),
            self._sandboxes.identity(target),
            *filter(None, [episode.verification]),
        )

    def _grade(self, target: Target, episode: EpisodeRecord) -> ScoreRecord:
        ledger, repeat = self._session.ledger, self.scoring.repeat
        judge = Recorded(self._judge, ledger, "judge", repeat) if self._judge else None
        record = self._grader(self.rubric, target, episode, judge)
        return record.model_copy(update={"usage": judge.usage if judge else Usage()})
