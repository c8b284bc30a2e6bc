"""Turns an inspection into the Workspace Score, and scores preferences as `checklist` does."""

from functools import partial

from rubrics.checklist import Checklist, decide_all, verdict_on, weighted_score
from rubrics.graded import inspection
from rubrics.graded.dossier import MAX_LISTED_CHANGES, REPLY_CHARACTERS, Dossier, open_dossier
from rubrics.graded.inspection import Inspection, Outcome
from weave.hashing import digest
from weave.sandbox.contract import SandboxWrecked
from weave.scoring.rubric import Submission
from weave.store.records import ScoreRecord, Verdict
from weave.suite.suite import Target

# Raise this when the rules or the judge's loop change, so that stored scores are not reused.
RULES_VERSION = 1
PASS_MARK = 60

# A guard of no weight, so that tables which add up criteria pass over it.
_overall = partial(
    Verdict,
    metric="workspace",
    text="The work meets the task's minimum requirements.",
    weight=0,
    guard=True,
)


class Graded:
    """60 meets the minimum requirements, and 80 is as good as the reference."""

    version = digest(
        RULES_VERSION, Checklist.version, inspection.VERSION, MAX_LISTED_CHANGES, REPLY_CHARACTERS
    )[:12]

    def metrics(self, target: Target) -> tuple[str, ...]:
        return ("workspace", "preference") if target.preferences else ("workspace",)

    def needs_judge(self, target: Target) -> bool:
        return True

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
    if submission.workspace_lost:
        reason = "The workspace was wrecked or oversized."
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
    dossier = open_dossier(submission.target, submission.work, checked)
    outcome = _inspect(submission, dossier)
    grade = outcome.grade
    remarks = grade.reason if grade else outcome.fault
    if outcome.hurried:
        remarks += " The judge ran out of steps or time."
    overall = _overall(
        decided_by="judge",
        met=grade.score >= PASS_MARK if grade else None,
        reason=remarks,
        replies=outcome.replies,
        evidence_cut=dossier.was_cut or outcome.hurried,
    )
    return ScoreRecord(
        scores={"workspace": grade.score if grade else None},
        verdicts=(overall, *_findings(dossier, outcome)),
        remarks=remarks,
    )


def _inspect(submission: Submission, dossier: Dossier) -> Outcome:
    judge, target = submission.judge, submission.target
    assert judge is not None
    if not target.environment.sandbox:
        return Inspection(judge, dossier, None).run()
    must_look = target.deliverable != "reply" and submission.work.delivers("files")
    try:
        with submission.inspect(dossier.files, dossier.blobs) as sandbox:
            return Inspection(judge, dossier, sandbox, must_look).run()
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
