"""The tables of diagnostics: each pair's findings, and their means."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from weave.analysis.effects import means
from weave.analysis.frames import EPISODE, TARGET, arranged, frame, joined
from weave.analysis.joining import named_parts
from weave.analysis.results import Results
from weave.store.manifest import EpisodeRow, Failure
from weave.store.records import FindingRecord, Measure

_DIAGNOSIS = ("diagnostic", "judge", "embedder", "diagnosis")
_EXAMINED = ("model", "arm", *_DIAGNOSIS, "measure")


@dataclass
class _Finding:
    """One measure of one pair, or the lack of any."""

    row: EpisodeRow
    diagnostic: str
    judge: str | None
    embedder: str | None
    diagnosis: str
    error: str | None
    record: FindingRecord | None = None
    measure: str | None = None
    taken: Measure | None = None


def findings(results: Results) -> pl.DataFrame:
    """Each measure that `diagnose` took of each pair, with the judge's reasons."""
    return _table([each for each in _findings(results) if each.measure or each.error])


def diagnostics(results: Results) -> pl.DataFrame:
    """The mean of each measure that `diagnose` took, for each model and arm."""
    every = [each for each in _findings(results) if not results.arms[each.row.arm].probe]
    rows = _table([each for each in every if each.measure])
    # A target that was not examined counts as unknown for each of its arm's measures.
    unexamined = _table([each for each in every if not (each.record or each.row.not_needed)])
    same = ["model", "arm", "diagnosis"]
    measures = rows.select(_EXAMINED).unique(maintain_order=True)
    unknown = joined(measures, unexamined.select(*same, *TARGET), same).drop_nulls("task")
    every_row, weight = pl.concat([rows, unknown], how="diagonal"), pl.col("weight")
    total, is_rate = pl.col("value") * weight, pl.col("is_rate")
    found = means(every_row, _EXAMINED, total, "value", "ci", weight=weight, is_rate=is_rate)
    rates = rows.group_by(_EXAMINED).agg(is_rate.any())
    found = joined(found.rename({"known": "pairs"}), rates, _EXAMINED)
    return arranged(found, (), ("value", "ci_low", "ci_high"))


def diagnostic_faults(results: Results) -> list[tuple[str, str]]:
    """The diagnostic and the cause, for each pair that a judge or a sandbox left unexamined."""
    faults = {
        (id(e.row), e.diagnosis): (e.diagnostic, e.error) for e in _findings(results) if e.error
    }
    return list(faults.values())


def _findings(results: Results) -> Iterator[_Finding]:
    for diagnosis in results.manifest.diagnoses:
        _, judge, embedder = named_parts(diagnosis)
        for row in results.rows:
            place = row, diagnosis.diagnostic, judge, embedder, diagnosis.id
            if record := results.finding(row, diagnosis):
                for name, taken in record.measures.items() or [(None, None)]:
                    yield _Finding(*place, record.fault, record, name, taken)
            else:
                failure = row.findings.get(diagnosis.id)
                yield _Finding(*place, failure.message if isinstance(failure, Failure) else None)


def _table(found: list[_Finding]) -> pl.DataFrame:
    return (
        frame(EpisodeRow, (each.row for each in found), *EPISODE)
        .hstack(frame(_Finding, found, *_DIAGNOSIS, "error", "measure"))
        .hstack(frame(Measure, (each.taken for each in found)))
        .hstack(frame(FindingRecord, (each.record for each in found), "details", "replies"))
        .with_columns(
            pl.col("is_rate").fill_null(False), pl.col("details", "replies").fill_null([])
        )
    )
