"""The rubric `native`: a benchmark's own reward, and none of Weave's scores."""

from weave.scoring import Rubric, ScoreRecord, Submission, Verdict
from weave.suite import Target

_SHOWN_CHARACTERS = 500


class Native(Rubric):
    """100 times the reward that the verifier gave when the episode ended.

    The reward is never clamped. When every reward is 0 or 1, the gains also have the four paired
    counts.
    """

    def metrics(self, target: Target) -> tuple[str, ...]:
        native = target.environment.native
        return (native.verifier.metric,) if native else ()

    def score(self, submission: Submission) -> ScoreRecord:
        metrics, verification = self.metrics(submission.target), submission.verification
        if not metrics:
            return ScoreRecord()
        reward: float | None = 0.0
        reason = "The container was wrecked, or the work could not be handed over."
        if verification:
            reward = verification.reward
            reason = f"{verification.reason} {verification.output.strip()[-_SHOWN_CHARACTERS:]}"
        verdict = Verdict(
            metric=metrics[0],
            text="The benchmark's own verifier gives the full reward.",
            weight=1,
            decided_by="check" if verification else "rule",
            met=None if reward is None else reward >= 1,
            reason=reason.strip(),
        )
        score = None if reward is None else 100 * reward
        return ScoreRecord(scores={metrics[0]: score}, verdicts=(verdict,))
