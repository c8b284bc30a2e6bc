"""The chain in sum: each memory's misses by stage, and how much of the history it covers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import polars as pl

from weave.analysis.chain import chain, has_snippets
from weave.analysis.frames import arranged, frame, joined
from weave.analysis.results import Results
from weave.store.manifest import RecallRow

_OUTCOMES = (
    *("not_ingested", "not_recalled", "not_injected", "not_used", "not_benefited"),
    *("harmed", "benefited", "no_room", "injected", "unknown"),
)


@dataclass
class _Coverage:
    model: str | None
    arm: str
    rubric: str | None
    judge: str | None
    capture_coverage: float | None
    groundedness: float | None
    probe_coverage: float | None
    non_empty_recalls: int


def chain_summary(results: Results) -> pl.DataFrame:
    """For each memory: its misses by stage, and its coverages."""
    counts = {name: (pl.col("outcome") == name).sum() for name in _OUTCOMES}
    counted = chain(results).group_by("model", "arm").agg(cases=pl.len(), **counts)
    rows = joined(frame(_Coverage, _coverages(results)), counted, ["model", "arm"])
    rows = rows.with_columns(pl.col("cases", *_OUTCOMES).fill_null(0).cast(pl.Int64))
    last = ("not_injected", "not_used", "harmed", "benefited")
    return arranged(rows, ("arm", "cases", "not_ingested", "not_recalled"), last)


def _coverages(results: Results) -> Iterator[_Coverage]:
    scoring = results.newest_scoring
    answered = [row for row in results.manifest.recalls if row.injection and row.record]
    for model, arm in results.cells or [(None, name) for name in results.arms]:
        if results.arms[arm].kind == "memory":
            rows = [row for row in answered if row.arm == arm and row.model in (None, model)]
            yield _Coverage(
                model,
                arm,
                rubric=scoring.rubric if scoring else None,
                judge=scoring.judge_label if scoring else None,
                capture_coverage=_capture_coverage(results, rows),
                groundedness=_groundedness(results, rows),
                probe_coverage=_probe_coverage(results, rows),
                non_empty_recalls=sum(r.injection.injected_items > 0 for r in rows if r.injection),
            )


def _capture_coverage(results: Results, rows: Sequence[RecallRow]) -> float | None:
    """The share of ingested tasks of which the memory holds anything at the end of each walk."""
    in_order = sorted(rows, key=lambda row: results.targets[row.address].position)
    held = ingested = 0
    for row in {(row.participant, row.walk): row for row in in_order}.values():
        stored = results.recall(row.record or "").state.stored_sources
        if stored is None:
            return None
        held += len(results.history(row).intersection(stored))
        ingested += len(results.history(row))
    return 100 * held / ingested if ingested else None


def _groundedness(results: Results, rows: Sequence[RecallRow]) -> float | None:
    """The share of distinct recalled items that always cite, and cite only what was ingested."""
    grounded: dict[tuple[str, str], bool] = {}
    for row in rows:
        history = results.history(row)
        for item in results.recall(row.record or "").items:
            key = row.participant, item.blob
            sound = bool(item.sources) and history.issuperset(item.sources)
            grounded[key] = grounded.get(key, True) and sound
    return 100 * sum(grounded.values()) / len(grounded) if grounded else None


def _probe_coverage(results: Results, rows: Sequence[RecallRow]) -> float | None:
    """The share of injected recalls that hold every snippet, among targets that have any."""
    held = [
        has_snippets(task, results.text(row.injection.text))
        for row in rows
        if row.injection and (task := results.selected[row.address].task).snippets
    ]
    return 100 * fmean(held) if held else None
