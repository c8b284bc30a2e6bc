"""Turns what a user names, a run or a baseline file with perhaps an arm, into a baseline."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from weave.analysis.results import Results, open_results
from weave.comparing.baseline import Baseline, Condition, Series, read_baseline
from weave.errors import InputError
from weave.report.run import Run
from weave.store.manifest import Address, EpisodeRow, Scoring

SideSource = Run | str | os.PathLike[str] | tuple[Run | str | os.PathLike[str], str]
_AGENT_SETTINGS = (
    *("agent", "agent_version", "max_steps", "max_seconds", "max_tokens"),
    *("image", "network"),
)


@dataclass(frozen=True)
class Side:
    """The named arm, or else every memory, of a run or a file."""

    name: str
    baseline: Baseline


def open_side(source: SideSource, model: str | None, metric: str | None) -> Side:
    """`source` is a run, a path, `path:arm`, or a run or path paired with an arm."""
    place, arm = source if isinstance(source, tuple) else _split(source)
    if isinstance(place, Run):
        name, whole = str(place.folder), _summarise(open_results(place.folder, place.manifest))
    else:
        name, path = str(place), Path(place).expanduser()
        whole = read_baseline(path) if path.is_file() else _summarise(open_results(path))
    series = list(whole.series)
    for field, wanted in (("arm", arm), ("model", model), ("metric", metric)):
        known = dict.fromkeys(getattr(each, field) for each in series)
        if wanted is not None and wanted not in known:
            raise InputError(f"{name} has no {field} {wanted}. Choose from {', '.join(known)}.")
        series = [each for each in series if wanted in (None, getattr(each, field))]
    if arm is None:
        series = [each for each in series if each.is_memory] or series
    return Side(name, whole.model_copy(update={"series": tuple(series)}))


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
    scoring = results.newest_scoring
    series = tuple(_series(results, scoring)) if scoring else ()
    if not series:
        raise InputError(
            f"{results.store.folder} has no scores in its latest invocation. "
            "Use `weave run`, or `weave rescore` if the episodes are there."
        )
    boxes = {f"{each.kind} {each.image_id[:19]}" for each in results.manifest.sandboxes}
    context = {
        "The sandbox": ", ".join(sorted(boxes)) or "none",
        "Weave's version": results.manifest.weave_version,
    }
    for name, setting in (("The memory model", "memory_model"), ("The embedder", "embedder")):
        if label := results.manifest.settings.get(setting):
            context[name] = str(label)
    return Baseline(context=context, series=series)


def _series(results: Results, scoring: Scoring) -> Iterator[Series]:
    for (model, arm), rows in results.cells.items():
        repeats: dict[Address, list[EpisodeRow]] = {}
        for row in rows:
            repeats.setdefault(row.address, []).append(row)
        scores: dict[str, dict[str, dict[str, float | None]]] = {}
        short_of_repeats = Counter[str]()
        for address, target in results.targets.items():
            for metric in target.metrics.get(scoring.id, ()) if address in repeats else ():
                known = _known_scores(results, repeats[address], scoring, metric)
                tasks = scores.setdefault(metric, {}).setdefault(target.participant, {})
                tasks[target.task] = fmean(known) if known else None
                short_of_repeats[metric] += 0 < len(known) < len(repeats[address])
        failed = {row.address for row in rows if row.failure and row.failure.kind == "memory"}
        for metric, by_participant in scores.items():
            yield Series(
                model=model,
                arm=arm,
                metric=metric,
                is_memory=results.arms[arm].kind == "memory",
                conditions=_conditions(results, scoring, model, arm),
                scores=by_participant,
                memory_errors=len(failed),
                short_of_repeats=short_of_repeats[metric],
            )


def _known_scores(
    results: Results, rows: list[EpisodeRow], scoring: Scoring, metric: str
) -> list[float]:
    records = filter(None, (results.score(row, scoring) for row in rows))
    return [score for record in records if (score := record.scores.get(metric)) is not None]


def _conditions(results: Results, scoring: Scoring, model: str, arm: str) -> dict[str, Condition]:
    manifest, judge = results.manifest, scoring.judge
    identity = next((each.identity for each in manifest.models if each.label == model), "")
    conditions = {
        "suite": Condition(label=manifest.suite_name, identity=manifest.suite),
        "model": Condition(label=model, identity=identity),
        "rubric": Condition(label=scoring.rubric, identity=scoring.version),
        "judge": Condition(
            label=judge.label if judge else "none", identity=judge.identity if judge else ""
        ),
    }
    for name in _AGENT_SETTINGS:
        value = manifest.settings.get(name)
        text = format(value, "g") if isinstance(value, float) else str(value or "default")
        conditions[name.replace("_", " ")] = Condition(label=text)
    # With no recall there is nothing to budget, so that arm compares with any other.
    if results.arms[arm].kind != "none":
        budget = results.arms[arm].budget
        conditions["budget"] = Condition(label=str(budget or "the context window"))
    return conditions
