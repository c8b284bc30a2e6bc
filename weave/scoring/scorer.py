"""Scores a stored episode with one rubric and one judge."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, SupportsFloat

from weave.code.reads import call_plugin
from weave.episode import Sandboxes
from weave.errors import InputError
from weave.hashing import digest, key_of
from weave.models.contract import Chat, ModelFacts
from weave.models.usage import Usage
from weave.scoring.checks import CheckResult
from weave.scoring.choice import Chosen
from weave.scoring.evidence import named_files
from weave.scoring.prover import Prover, support_digest, support_programs
from weave.scoring.rubric import Rubric, Submission
from weave.scoring.work import Work
from weave.store.manifest import Address, Scoring
from weave.store.records import EpisodeRecord, ScoreRecord, Verdict
from weave.store.session import Session
from weave.suite.suite import Target

NOT_KEPT = "The container's working folder was not kept. Score it with --rubric native."
_NOT_SCORED: dict[str, Any] = {"probes": True, "snippets": True, "criteria": {"__all__": {"needs"}}}


class Scorer:
    """Gives an episode's score and its key. The caller stores it. Threads may share this."""

    def __init__(
        self,
        rubric: Chosen[Rubric],
        session: Session,
        sandboxes: Sandboxes,
        judge: ModelFacts | None,
        repeat: int = 0,
    ) -> None:
        self.rubric = rubric.plugin
        self.scoring = Scoring(
            id=digest(rubric.name, rubric.version, judge and judge.identity, repeat)[:12],
            rubric=rubric.name,
            version=rubric.version,
            judge=judge,
            repeat=repeat,
        )
        self._blobs = session.store.blobs
        self._sandboxes = sandboxes
        self._prover = Prover(sandboxes, session)
        self._own_code = "\n".join(rubric.code.texts) if rubric.code.is_users else ""
        self._standards: dict[Address, str] = {}

    def key(self, target: Target, episode: EpisodeRecord) -> str:
        """The score's key. It holds only the outcome, so equal work gets the very same score."""
        if target.address not in self._standards:
            self._standards[target.address] = self._standard(target)
        return key_of(
            (self.scoring.id, self.scoring.judge and self.scoring.judge.prices),
            self._standards[target.address],
            (episode.start, episode.changes, episode.reply, episode.workspace_lost),
            episode.verification,
        )

    def prove(self, target: Target) -> None:
        """Raise Unproved before an episode is paid for, if the target's verifier does not work.

        Checks need no such care, since they can be mended and run afterwards.
        """
        if self._uses_reward(target):
            self._prover.prove_verifier(target)

    def score(self, target: Target, episode: EpisodeRecord, judge: Chat | None) -> ScoreRecord:
        """The score, with the judge's usage. Raises Unproved."""
        work, verification = Work.of(episode, self._blobs), episode.verification
        metrics = self.rubric.metrics(target)
        if verification and self._uses_reward(target):
            verification = self._prover.trusted(target, verification, episode.sandbox)
        elif not work.kept:
            return _without_workspace(metrics)
        results: list[CheckResult] = []

        def run_checks(checks: Sequence[str]) -> list[CheckResult]:
            latest = self._prover.run_checks(target, work, checks)
            results.extend(latest)
            return latest

        submission = Submission(
            target=target,
            work=work,
            run_checks=run_checks,
            judge=judge,
            inspect=lambda files, blobs: self._sandboxes.open(target, work.files, blobs, files),
            verification=verification,
        )
        given = call_plugin(self.rubric.score, submission)
        self._require_scores(target, given.scores if isinstance(given, ScoreRecord) else given)
        record = given if isinstance(given, ScoreRecord) else ScoreRecord(scores=dict(given))
        wrecked, usage = any(each.wrecked for each in results), getattr(judge, "usage", Usage())
        return record.model_copy(update={"check_wrecked": wrecked, "usage": usage})

    def _require_scores(self, target: Target, scores: object) -> None:
        """Intervals and bounds count on the scale. Only a benchmark's own reward has none."""
        metrics, native = self.rubric.metrics(target), target.environment.native
        reward = native.verifier.metric if native else None
        if not (
            isinstance(scores, Mapping)
            and scores.keys() == set(metrics)
            and all(name == reward or _is_score(value) for name, value in scores.items())
        ):
            raise InputError(
                f"The rubric {self.scoring.rubric} gave {scores!r:.99}. It must give a score from "
                f"0 to 100, or None, for each of its `metrics`, which are {list(metrics)}."
            )

    def _standard(self, target: Target) -> str:
        """A hash of all that the target's work is held to, and of where its checks run."""
        requirements = target.requirements
        sandbox, programs = self._sandboxes.identity(target), {}
        if sandbox:
            code = "\n".join([self._own_code, *(each.check or "" for each in requirements)])
            of_suite = support_programs(target.suite, self._sandboxes)
            programs = self._sandboxes.programs(code) | of_suite
        return key_of(
            target.task.model_dump(mode="json", exclude=_NOT_SCORED),
            [each.model_dump(mode="json", exclude={"needs"}) for each in target.preferences],
            (target.deliverable, support_digest(target.suite)),
            named_files(target, None, requirements),
            (sandbox, programs),
        )

    def _uses_reward(self, target: Target) -> bool:
        native = target.environment.native
        return native is not None and native.verifier.metric in self.rubric.metrics(target)


def _is_score(value: object) -> bool:
    return value is None or (
        isinstance(value, SupportsFloat) and 0 <= round(float(value), 6) <= 100
    )


def _without_workspace(metrics: tuple[str, ...]) -> ScoreRecord:
    unknown = partial(
        Verdict, text="The work can be examined.", weight=1, decided_by="rule", met=None
    )
    verdicts = tuple(unknown(metric=metric, reason=NOT_KEPT) for metric in metrics)
    return ScoreRecord(scores=dict.fromkeys(metrics), verdicts=verdicts)
