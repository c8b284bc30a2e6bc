"""Turns an inspection into the Workspace Score, and scores preferences as `checklist` does."""

from collections.abc import Sequence
from functools import partial

from rubrics.checklist import decide_all, verdict_on, weighted_score
from rubrics.graded.dossier import Dossier, open_dossier
from rubrics.graded.inspection import Outcome, inspect
from rubrics.graded.scale import AS_REFERENCE, PASS_MARK, price
from rubrics.judge import LOST
from weave.sandbox import SandboxWrecked
from weave.scoring import JudgeCalls, Rubric, ScoreRecord, Submission, Verdict
from weave.suite import Target

# A guard of no weight, so that tables which add up criteria pass over it.
_overall = partial(
    Verdict,
    metric="workspace",
    text="The work meets the task's minimum requirements.",
    weight=0,
    guard=True,
)


class Graded(Rubric):
    """A judge with a shell grades the work against the reference.

    A score of 60 meets the minimum requirements, and 80 is as good as the reference. Preferences
    are scored as in `checklist`.
    """

    def metrics(self, target: Target) -> tuple[str, ...]:
        return ("workspace", "preference") if target.preferences else ("workspace",)

    def needs_judge(self, target: Target) -> bool:
        return True

    def judge_calls(self, target: Target) -> JudgeCalls:
        return JudgeCalls(sum(each.check is None for each in target.preferences), conversations=1)

    def without_judge(self, targets: Sequence[Target]) -> str:
        return "score the checks alone with --rubric checks"

    def score(self, submission: Submission) -> ScoreRecord:
        target = submission.target
        executable = [criterion for criterion in target.task.criteria if criterion.check]
        decided = decide_all(
            submission, {"workspace": executable, "preference": target.preferences}
        )
        checked, preferences = decided[: len(executable)], decided[len(executable) :]
        workspace = _ruled(submission) or _judged(submission, checked)
        preference = {"preference": weighted_score(preferences)} if preferences else {}
        return ScoreRecord(
            scores=workspace.scores | preference,
            verdicts=(*workspace.verdicts, *decided),
            remarks=workspace.remarks,
        )


def _ruled(submission: Submission) -> ScoreRecord | None:
    """The score that needs no judge, if there is one."""
    target = submission.target
    if submission.work.lost:
        reason = LOST
    elif not submission.work.delivers(target.deliverable):
        reason = "Nothing was delivered."
    else:
        return None
    # Only a judge could tell whether a guard was kept, and that cannot lower a score of 0.
    unmet = [each for each in target.task.criteria if not each.check and not each.guard]
    overall = _overall(decided_by="rule", met=False, reason=reason)
    verdicts = (overall, *decide_all(submission, {"workspace": unmet}))
    return ScoreRecord(scores={"workspace": 0.0}, verdicts=verdicts, remarks=reason)


def _judged(submission: Submission, checked: tuple[Verdict, ...]) -> ScoreRecord:
    dossier = open_dossier(submission.target, submission.work)
    outcome = _inspect(submission, dossier)
    findings = _findings(dossier, outcome)
    score, remarks = None, outcome.fault
    if grade := outcome.grade:
        steps = price([*checked, *findings], grade.faults, grade.merits)
        score = max(AS_REFERENCE + sum(points for points, _ in steps), 0.0)
        lines = [f"{points:+.3g} {reason}" for points, reason in steps]
        remarks = "\n".join([grade.reason or "The judge gave no summary.", *lines])
    if outcome.hurried:
        remarks += " The judge ran out of steps or time."
    overall = _overall(
        decided_by="judge",
        met=None if score is None else score >= PASS_MARK,
        reason=remarks,
        replies=outcome.replies,
        evidence_cut=dossier.was_cut or outcome.hurried,
    )
    return ScoreRecord(scores={"workspace": score}, verdicts=(overall, *findings), remarks=remarks)


def _inspect(submission: Submission, dossier: Dossier) -> Outcome:
    judge, target = submission.judge, submission.target
    assert judge is not None
    if not target.environment.sandbox:
        return inspect(judge, dossier, None)
    must_look = target.deliverable != "reply" and submission.work.delivers("files")
    try:
        with submission.inspect(dossier.files, dossier.blobs) as sandbox:
            return inspect(judge, dossier, sandbox, must_look)
    except SandboxWrecked as error:
        return Outcome(None, f"The workspace could not be laid out for inspection: {error}")


def _findings(dossier: Dossier, outcome: Outcome) -> list[Verdict]:
    verdicts = [verdict_on("workspace", criterion) for criterion in dossier.criteria]
    if outcome.grade is None:
        return [verdict(decided_by="judge", met=None, reason=outcome.fault) for verdict in verdicts]
    return [
        verdict(
            decided_by="judge",
            met=finding.met,
            reason=f'{finding.reason} Evidence: "{finding.quote}"'.strip()
            if finding.quote
            else finding.reason,
        )
        for verdict, finding in zip(verdicts, outcome.grade.findings, strict=True)
    ]
