"""Turns what a user names, a run or a baseline file with perhaps an arm, into a baseline."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import polars as pl

from weave.analysis.comparability import agent_settings, plain_label
from weave.analysis.frames import TARGET
from weave.analysis.outcomes import outcomes
from weave.analysis.results import Results, open_results
from weave.comparing.baseline import Baseline, Condition, Series, read_baseline
from weave.errors import InputError
from weave.report.run import Run
from weave.store.folder import Store
from weave.store.manifest import Scoring

SideSource = Run | str | os.PathLike[str] | tuple[Run | str | os.PathLike[str], str]
Role = Literal["compared", "baseline", "candidate"]
"""How a folder is read. One that is compared gives all its current results.

A gate's candidate gives its latest command alone, so it cannot pass on earlier results when that
one failed. A baseline gives the models and memories of its latest command, which CI will repeat.
"""
VERSION = "Weave's version"
NO_AGENT = "no agent"
"""Stands for the model of a run that only recalled."""


@dataclass(frozen=True)
class Side:
    """The named arm, or else every memory, of a run or a file."""

    name: str
    baseline: Baseline


def open_side(
    source: SideSource, model: str | None, metric: str | None, *, role: Role = "compared"
) -> Side:
    """`source` is a run, a path, `path:arm`, or a run or path paired with an arm."""
    place, arm = source if isinstance(source, tuple) else _split(source)
    if isinstance(place, Run):
        name, whole = str(place.folder), _summarise(place._results)
    elif (path := Path(place).expanduser()).is_file():
        name, whole = str(place), read_baseline(path)
    else:
        name, whole = str(place), _summarise_folder(path, role, {"arm": arm, "model": model})
    plain = map(_plainly_labelled, whole.series)
    series = list({(each.model, each.arm, each.metric): each for each in plain}.values())
    model = model and plain_label(model)
    for field, wanted in (("arm", arm), ("model", model), ("metric", metric)):
        known = dict.fromkeys(getattr(each, field) for each in series)
        if wanted is not None and wanted not in known:
            raise InputError(f"{name} has no {field} {wanted}. Choose from {', '.join(known)}.")
        series = [each for each in series if wanted in (None, getattr(each, field))]
    if arm is None:
        series = [each for each in series if each.is_memory] or series
    return Side(name, whole.model_copy(update={"series": tuple(series)}))


def _plainly_labelled(series: Series) -> Series:
    models = {
        name: each.model_copy(update={"label": plain_label(each.label)})
        for name, each in series.conditions.items()
        if name in ("model", "judge")
    }
    changes = {"model": plain_label(series.model), "conditions": series.conditions | models}
    return series.model_copy(update=changes)


def _summarise_folder(folder: Path, role: Role, named: dict[str, str | None]) -> Baseline:
    numbers = Store(folder).manifest_numbers() if role == "candidate" else []
    results = open_results(folder, max(numbers, default=None))
    whole = _summarise(results)
    if role != "baseline":
        return whole
    latest = Results(results.store, results.number)
    asked = {"arm": {*latest.arms}, "model": {*latest.models, NO_AGENT}}
    series = whole.series
    for field, names in asked.items():
        if named[field] is None:
            series = tuple(each for each in series if getattr(each, field) in names) or series
    return whole.model_copy(update={"series": series})


def _split(source: Run | str | os.PathLike[str]) -> tuple[Run | str, str | None]:
    """Both a path and an arm may hold colons, so the longest path that exists wins."""
    if isinstance(source, Run):
        return source, None
    text = os.fspath(source)
    ends = [len(text), *(at for at in reversed(range(1, len(text))) if text[at] == ":")]
    for end in ends:
        if os.path.exists(os.path.expanduser(text[:end])):  # noqa: PTH110, PTH111
            return text[:end], text[end + 1 :] or None
    raise InputError(
        f"{text} is neither a run nor a baseline file. "
        "Name a memory with its run, such as runs/first:bm25."
    )


def _summarise(results: Results) -> Baseline:
    # A rescoring replaces the metrics that it gives, and leaves the others in the comparison.
    newest = {
        (each.model, each.arm, each.metric): each
        for scoring in results.manifest.scorings or (None,)
        for each in _series(results, scoring)
    }
    series = tuple(newest.values())
    if not series:
        raise InputError(
            f"{results.store.folder} has no scores. "
            "Use `weave run`, or `weave rescore` if the episodes are there."
        )
    boxes = {f"{each.kind} {each.image_id[:19]}" for each in results.manifest.sandboxes}
    context = {
        "The sandbox": ", ".join(sorted(boxes)) or "none",
        VERSION: results.manifest.weave_version,
    }
    for name, setting in (("The memory model", "memory_model"), ("The embedder", "embedder")):
        if label := results.manifest.settings.get(setting):
            context[name] = plain_label(label)
    return Baseline(context=context, series=series)


def _series(results: Results, scoring: Scoring | None) -> Iterator[Series]:
    value, served = pl.col("value"), pl.col("snapshot", "judge_snapshot")
    targets = (
        outcomes(results)
        .filter(pl.col("scoring").eq_missing(scoring.id if scoring else None), measure="score")
        .group_by("model", "arm", "metric", *TARGET, maintain_order=True)
        .agg(
            value.mean(),
            served.drop_nulls().unique().sort().str.join(", "),
            pl.col("level", "closed_loop").first(),
            short=value.count().is_between(1, pl.len() - 1),
        )
    )
    every_row = results.manifest.episodes or results.manifest.recalls
    failed = {
        (row.model or "", row.arm, row.address)
        for row in every_row
        if row.failure and row.failure.kind == "memory"
    }
    for own in targets.partition_by("model", "arm", "metric"):
        model, arm, metric = own["model", "arm", "metric"].row(0)
        yield Series(
            model=model or NO_AGENT,
            arm=arm,
            metric=metric,
            is_memory=results.arms[arm].kind == "memory",
            conditions=_conditions(results, scoring, model, arm),
            scores=_nested(own, "value"),
            memory_errors=sum(each[:2] == (model, arm) for each in failed),
            short_of_repeats=int(own["short"].sum()),
            snapshots=_nested(own.remove(snapshot=""), "snapshot"),
            judge_snapshots=_nested(own.remove(judge_snapshot=""), "judge_snapshot"),
            **own["level", "closed_loop"].row(0, named=True),
        )


def _nested(targets: pl.DataFrame, column: str) -> dict[str, dict[str, Any]]:
    streams: dict[str, dict[str, Any]] = {}
    for participant, task, value in targets.select(*TARGET, column).rows():
        streams.setdefault(participant, {})[task] = value
    return streams


def _conditions(
    results: Results, scoring: Scoring | None, model: str, arm: str
) -> dict[str, Condition]:
    manifest = results.manifest
    content = results.suite.scored_digest if scoring else manifest.suite
    conditions = {"suite": Condition(label=manifest.suite_name, identity=content)}
    if scoring:
        identity = next((each.identity for each in manifest.models if each.label == model), "")
        judge = scoring.judge
        conditions["model"] = Condition(label=model, identity=identity)
        conditions["rubric"] = Condition(label=scoring.rubric, identity=scoring.version)
        conditions["judge"] = Condition(
            label=judge.label if judge else "none", identity=judge.identity if judge else ""
        )
    for name, value in agent_settings(manifest).items() if scoring else ():
        text = format(value, "g") if isinstance(value, float) else str(value or "default")
        conditions[name.replace("_", " ")] = Condition(label=text)
    # With no recall there is nothing to budget, so that arm compares with any other.
    if results.arms[arm].kind != "none":
        budget = results.arms[arm].budget
        conditions["budget"] = Condition(label=str(budget or "the context window"))
    return conditions
