"""The tables of diagnostics: each pair's findings, and their means."""

from collections.abc import Iterator
from dataclasses import dataclass

from weave.analysis.estimates import Unit, estimate
from weave.analysis.results import Results
from weave.store.manifest import Diagnosis, Failure
from weave.store.records import Measure


@dataclass
class _Examined:
    model: str
    arm: str
    diagnostic: str
    judge: str | None
    embedder: str | None
    diagnosis: str


@dataclass
class DiagnosticLine(_Examined):
    """One measure of one arm, over its targets."""

    measure: str
    pairs: int
    unknown: int
    value: float | None
    ci_low: float | None
    ci_high: float | None


@dataclass
class FindingLine(_Examined):
    """One measure of one pair."""

    participant: str
    task: str
    repeat: int
    measure: str | None
    value: float | None
    weight: float | None
    details: list[str]
    error: str | None
    replies: list[str]


def _named(
    model: str, arm: str, diagnosis: Diagnosis
) -> tuple[str, str, str, str | None, str | None, str]:
    judge, embedder = (
        each.label if each else None for each in (diagnosis.judge, diagnosis.embedder)
    )
    return model, arm, diagnosis.diagnostic, judge, embedder, diagnosis.id


def diagnostic_lines(results: Results) -> Iterator[DiagnosticLine]:
    """Probes have a table of their own."""
    for diagnosis in results.manifest.diagnoses:
        for (model, arm), rows in results.cells.items():
            if results.arms[arm].probe:
                continue
            measures: dict[str, list[tuple[Unit, Measure]]] = {}
            for row in rows:
                finding = results.finding(row, diagnosis)
                for name, measure in finding.measures.items() if finding else ():
                    measures.setdefault(name, []).append((row.address, measure))
            unexamined = [
                (row.address, Measure(value=None))
                for row in rows
                if results.finding(row, diagnosis) is None
            ]
            for name, observed in measures.items():
                found = estimate([*unexamined, *observed])
                named = _named(model, arm, diagnosis)
                yield DiagnosticLine(*named, name, found.known, found.unknown, *found.with_interval)


def finding_lines(results: Results) -> Iterator[FindingLine]:
    """Every measure of every pair, and every failure."""
    for diagnosis in results.manifest.diagnoses:
        for row in results.manifest.episodes:
            place = (*_named(row.model, row.arm, diagnosis), *row.address, row.repeat)
            if isinstance(failure := row.findings.get(diagnosis.id), Failure):
                yield FindingLine(*place, None, None, None, [], failure.message, [])
            if finding := results.finding(row, diagnosis):
                said = list(finding.details), finding.fault, list(finding.replies)
                for name, measure in finding.measures.items():
                    yield FindingLine(*place, name, measure.value, measure.weight, *said)


def diagnostic_faults(results: Results) -> Iterator[tuple[str, str]]:
    """The diagnostic and the cause, for each pair that a judge or a sandbox left unexamined."""
    for diagnosis in results.manifest.diagnoses:
        for row in results.manifest.episodes:
            outcome, finding = row.findings.get(diagnosis.id), results.finding(row, diagnosis)
            if isinstance(outcome, Failure):
                yield diagnosis.diagnostic, outcome.message
            elif finding and finding.fault:
                yield diagnosis.diagnostic, finding.fault
