"""The rubric `native`: a benchmark's own reward, and none of Weave's scores."""

from weave.hashing import digest
from weave.scoring.rubric import Submission
from weave.store.records import ScoreRecord, Verdict
from weave.suite.suite import Target

# Raise this, and the checklist's, when the arithmetic changes, so that no stored score is reused.
RULES_VERSION = 1

_SHOWN_CHARACTERS = 500


class Native:
    """100 times the reward that the verifier gave when the episode ended."""

    version = digest(RULES_VERSION)[:12]

    def metrics(self, target: Target) -> tuple[str, ...]:
        native = target.environment.native
        return (native.verifier.metric,) if native else ()

    def needs_judge(self, target: Target) -> bool:
        return False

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
