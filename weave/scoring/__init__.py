"""The contracts of rubrics and diagnostics, and the evidence that their judges are shown."""

from weave.scoring.checks import CheckResult
from weave.scoring.diagnostic import Case, Diagnostic, Side
from weave.scoring.evidence import (
    Evidence,
    Exhibit,
    fit_exhibits,
    gather_evidence,
    named_exhibits,
    named_files,
)
from weave.scoring.rubric import JudgeCalls, Rubric, Submission
from weave.scoring.work import Work
from weave.store.records import FindingRecord, Measure, ScoreRecord, Verdict, Verification

__all__ = [
    "Case",
    "CheckResult",
    "Diagnostic",
    "Evidence",
    "Exhibit",
    "FindingRecord",
    "JudgeCalls",
    "Measure",
    "Rubric",
    "ScoreRecord",
    "Side",
    "Submission",
    "Verdict",
    "Verification",
    "Work",
    "fit_exhibits",
    "gather_evidence",
    "named_exhibits",
    "named_files",
]
