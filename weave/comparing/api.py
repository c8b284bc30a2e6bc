"""The public functions that compare."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from weave.comparing.baseline import Series, write_baseline
from weave.comparing.differences import OUTCOMES, differences
from weave.comparing.matching import match
from weave.comparing.sides import Side, SideSource, open_side
from weave.errors import InputError


@dataclass(frozen=True)
class Compared:
    """What `compare` found."""

    differences: pl.DataFrame
    """B minus A, for each model, arm and metric."""
    outcome: str | None
    """With `max_drop`, the worst outcome: pass, inconclusive, regression or memory_error."""
    warnings: list[str]
    """What differs between the sides, beside the memory."""


def compare(
    a: SideSource,
    b: SideSource,
    *,
    model: str | None = None,
    metric: str | None = None,
    max_drop: float | None = None,
) -> Compared:
    """The paired difference B minus A on their shared targets, if nothing else differs.

    A side is a run, its folder or a baseline file. `"runs/first:bm25"` or `(run, "bm25")` names
    one arm. With `max_drop`, it decides whether B is at most that many points below A.
    """
    if max_drop is not None and not 0 <= max_drop <= 100:
        raise InputError(f"--max-drop is points of score from 0 to 100, not {max_drop}.")
    first = open_side(a, model, metric, role="compared" if max_drop is None else "baseline")
    second = open_side(b, model, metric, role="compared" if max_drop is None else "candidate")
    matches = match(first, second)
    rows = differences(matches, max_drop)
    return Compared(
        rows,
        max(rows["outcome"].drop_nulls(), key=OUTCOMES.index, default=None),
        list(dict.fromkeys(_warnings(first, second, matches, rows))),
    )


def save_baseline(
    run: SideSource,
    out: str | os.PathLike[str],
    *,
    model: str | None = None,
    metric: str | None = None,
) -> None:
    """Write the scores of a run's memories, or of one arm, as a file for `compare`."""
    side = open_side(run, model, metric, role="baseline")
    for series in side.baseline.series:
        missing = sum(score is None for score in series.by_target.values())
        missing += series.short_of_repeats
        if missing:
            raise InputError(
                f"{series.arm} lacks {missing} {series.metric} scores in {side.name}, and a "
                "baseline must be whole. `weave report` says why; run it again to finish it."
            )
    write_baseline(side.baseline, Path(out).expanduser())


def _warnings(
    a: Side, b: Side, matches: list[tuple[Series, Series]], rows: pl.DataFrame
) -> Iterator[str]:
    for name, own in a.baseline.context.items():
        if (other := b.baseline.context.get(name, own)) != own:
            yield f"{name} differs: {own} in A, and {other} in B."
    for (first, second), row in zip(matches, rows.to_dicts(), strict=True):
        metric, arms = first.metric, f"{first.arm} or {second.arm}"
        for side, series in (("A", first), ("B", second)):
            if series.memory_errors:
                yield f"{series.arm} in {side} raised or hung on {series.memory_errors} targets."
            if series.short_of_repeats:
                yield (
                    f"{series.arm} in {side} lacks some repeats of {series.short_of_repeats} "
                    f"targets, so their {metric} scores are means of the others."
                )
            if alone := len(series.by_target) - row["planned_pairs"]:
                yield f"{alone} targets of {metric} are only in {side}, and are left out."
        if mismatched := row["mismatched_pairs"]:
            yield (
                f"{mismatched} targets of {metric} were served or judged by different snapshots "
                "of the model in A and B, and are left out."
            )
        if lost := row["planned_pairs"] - row["pairs"] - mismatched:
            yield f"{lost} shared targets lack a {metric} score for {arms}."
