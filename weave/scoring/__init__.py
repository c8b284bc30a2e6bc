"""The contracts of rubrics and diagnostics, and what applies them to stored episodes."""

from weave.scoring.checks import CheckResult
from weave.scoring.choice import (
    NO_RUBRIC,
    Chosen,
    bait_diagnostic,
    choose_diagnostic,
    choose_rubric,
)
from weave.scoring.diagnostic import Case, Diagnostic, Side
from weave.scoring.evidence import (
    Evidence,
    Exhibit,
    fair_shares,
    fit_exhibits,
    gather_evidence,
    named_exhibits,
    named_files,
)
from weave.scoring.examiner import Examiner, Pair
from weave.scoring.rubric import JudgeCalls, Rubric, Submission
from weave.scoring.scorer import Scorer
from weave.scoring.work import Work
from weave.store.records import FindingRecord, Measure, ScoreRecord, Verdict, Verification

__all__ = [
    "NO_RUBRIC",
    "Case",
    "CheckResult",
    "Chosen",
    "Diagnostic",
    "Evidence",
    "Examiner",
    "Exhibit",
    "FindingRecord",
    "JudgeCalls",
    "Measure",
    "Pair",
    "Rubric",
    "ScoreRecord",
    "Scorer",
    "Side",
    "Submission",
    "Verdict",
    "Verification",
    "Work",
    "bait_diagnostic",
    "choose_diagnostic",
    "choose_rubric",
    "fair_shares",
    "fit_exhibits",
    "gather_evidence",
    "named_exhibits",
    "named_files",
]
