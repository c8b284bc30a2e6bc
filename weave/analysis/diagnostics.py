"""The tables of diagnostics: each pair's findings, and their means."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from weave.analysis.effects import means
from weave.analysis.frames import joined
from weave.analysis.outcomes import Outcomes
from weave.analysis.results import Results
from weave.store.manifest import Failure

_EXAMINED = ("model", "arm", "diagnostic", "judge", "embedder", "diagnosis")


@dataclass
class FindingLine:
    """One measure of one pair, or the failure to take any."""

    model: str
    arm: str
    diagnostic: str
    judge: str | None
    embedder: str | None
    diagnosis: str
    participant: str
    task: str
    repeat: int
    measure: str | None
    value: float | None
    weight: float | None
    is_rate: bool
    details: list[str]
    error: str | None
    replies: list[str]


def finding_lines(results: Results) -> Iterator[FindingLine]:
    """Every measure of every pair, and every failure."""
    for diagnosis in results.manifest.diagnoses:
        judge, embedder = (m.label if m else None for m in (diagnosis.judge, diagnosis.embedder))
        named = diagnosis.diagnostic, judge, embedder, diagnosis.id
        for row in results.rows_of(None):
            place = (row.model, row.arm, *named, *row.address, row.repeat)
            if isinstance(failure := row.findings.get(diagnosis.id), Failure):
                yield FindingLine(*place, None, None, None, False, [], failure.message, [])
            if finding := results.finding(row, diagnosis):
                said = list(finding.details), finding.fault, list(finding.replies)
                for name, each in finding.measures.items():
                    yield FindingLine(*place, name, each.value, each.weight, each.is_rate, *said)


def diagnostics(outcomes: Outcomes, findings: pl.DataFrame) -> pl.DataFrame:
    """The mean of each measure. A target that was not examined is unknown."""
    results = outcomes.results
    rows = findings.drop_nulls("measure").remove(
        pl.col("arm").is_in([arm.name for arm in outcomes.arms("bait")])
    )
    unexamined = pl.DataFrame(
        [
            (row.model, row.arm, diagnosis.id, *row.address)
            for diagnosis in results.manifest.diagnoses
            for row in results.manifest.episodes
            if not row.not_needed and results.finding(row, diagnosis) is None
        ],
        dict.fromkeys(("model", "arm", "diagnosis", "participant", "task"), pl.String),
        orient="row",
    )
    measures = rows.select(*_EXAMINED, "measure").unique(maintain_order=True)
    unknown = joined(measures, unexamined, ["model", "arm", "diagnosis"]).drop_nulls("task")
    return means(
        pl.concat([rows, unknown], how="diagonal"),
        (*_EXAMINED, "measure"),
        pl.col("value") * pl.col("weight"),
        ("value", "ci_low", "ci_high"),
        weight=pl.col("weight"),
        is_rate=pl.col("is_rate"),
    ).rename({"known": "pairs"})


def diagnostic_faults(results: Results) -> Iterator[tuple[str, str]]:
    """The diagnostic and the cause, for each pair that a judge or a sandbox left unexamined."""
    for diagnosis in results.manifest.diagnoses:
        for row in results.manifest.episodes:
            outcome, finding = row.findings.get(diagnosis.id), results.finding(row, diagnosis)
            if isinstance(outcome, Failure):
                yield diagnosis.diagnostic, outcome.message
            elif finding and finding.fault:
                yield diagnosis.diagnostic, finding.fault
