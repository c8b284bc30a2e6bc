"""Makes one manifest of two: the invocations of a folder, or the runs of two people."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import TypeVar

from weave.analysis.plans import as_planned, by_model, size, with_needed_baselines
from weave.store.manifest import (
    Address,
    ArmRow,
    Diagnosis,
    EpisodeRow,
    Manifest,
    RecallRow,
    Scoring,
    TargetRow,
)

STOPPED_EARLY = "with --stop-early an arm counts only the targets that its largest run needed"

Item = TypeVar("Item")
Reader = TypeVar("Reader", ArmRow, Scoring)
Versioned = TypeVar("Versioned", bound=Scoring | Diagnosis)


def pooled_splits(whole: Manifest, parts: Iterable[Manifest]) -> Iterator[str]:
    """A command with no split, or a merge, can add to the targets of one that named a split."""
    named = {str(split) for each in parts if (split := each.settings.get("split"))}
    if named and not whole.settings.get("split"):
        yield (
            f"These results pool more targets than those of --split {' or '.join(sorted(named))}. "
            "To report one split, run it in a folder of its own, or use `weave report --manifest`."
        )


def join(first: Manifest, second: Manifest) -> Manifest:
    """Make one manifest of two. Where both have finished the same work, the first's counts."""
    scorings = superseded(second.scorings, first.scorings, lambda s: (s.rubric, s.judge_label))
    shared = [each for each in second.scorings if each.id in {kept.id for kept in scorings}]
    diagnoses = superseded(second.diagnoses, first.diagnoses, named_parts)
    ours, theirs, plans = as_planned(first, second)
    joined = first.model_copy(
        update={
            "named_models": second.named_models | first.named_models,
            "settings": second.settings | first.settings,
            "models": _united(first.models, second.models, lambda model: model.label),
            "sandboxes": _united(first.sandboxes, second.sandboxes, lambda f: f.image_id),
            "arms": _combined(first.arms, second.arms, lambda arm: arm.name, _both_files),
            "scorings": _combined(scorings, shared, lambda each: each.id, _both_files),
            "diagnoses": diagnoses,
            "targets": _combined(first.targets, second.targets, lambda t: t.address, _both_targets),
            "recalls": _combined(first.recalls, second.recalls, place_of, _better_recall),
            "episodes": _combined(ours, theirs, place_of, _better_episode),
            "stopping": max(plans.values(), key=size, default=None),
            "plans": by_model(plans),
        }
    )
    return _described(with_needed_baselines(joined), first, second)


def _described(joined: Manifest, first: Manifest, second: Manifest) -> Manifest:
    """Where the second added to it, the first's state and settings would misdescribe the whole."""
    if joined.episodes:
        pending = any(not (row.record or row.failure or row.not_needed) for row in joined.episodes)
    else:
        pending = bool(planned_recalls(second) - {(r.arm, r.address) for r in joined.recalls})
    state = second.state if pending and first.state == "finished" else first.state
    settings = dict(joined.settings)
    if len(joined.targets) > len(first.targets):
        settings |= dict.fromkeys(("participants", "sample"))
        if second.settings.get("split") != settings.get("split"):
            settings["split"] = None
    if budgets := {arm.budget for arm in joined.arms if arm.budget}:
        settings["recall_budget"] = tuple(sorted(budgets))
    if joined.episodes:
        settings["repeats"] = 1 + max(row.repeat for row in joined.episodes)
    return joined.model_copy(update={"state": state, "settings": settings})


def superseded(
    old: Iterable[Versioned], new: Collection[Versioned], name: Callable[[Versioned], Hashable]
) -> tuple[Versioned, ...]:
    """The old and then the new. A new version or spelling of one takes its place."""
    ids, names = {each.id for each in new}, set(map(name, new))
    return (*(each for each in old if each.id not in ids and name(each) not in names), *new)


def named_parts(diagnosis: Diagnosis) -> tuple[str | None, ...]:
    """The diagnostic, judge and embedder, by which a reader tells a diagnosis from another."""
    models = diagnosis.judge, diagnosis.embedder
    return diagnosis.diagnostic, *(each.label if each else None for each in models)


def planned_recalls(manifest: Manifest) -> set[tuple[str, Address]]:
    """The arm and target of each recall. Finished commands may each have had other targets."""
    if manifest.state == "finished":
        return {(row.arm, row.address) for row in manifest.recalls}
    return {
        (arm.name, target.address)
        for arm in manifest.arms
        for target in manifest.targets
        if arm.kind != "none" and arm.probe in (None, *target.probes)
    }


def place_of(row: EpisodeRow | RecallRow) -> Hashable:
    """What a row is known by in any manifest."""
    return row.model, row.arm, row.address, row.repeat


def finished_rows(manifest: Manifest) -> Iterator[tuple[EpisodeRow | RecallRow, str]]:
    """Each row that has a result, with that result's key."""
    yield from ((row, row.record) for row in manifest.episodes if row.record)
    if not manifest.episodes:
        yield from ((row, row.injection.text) for row in manifest.recalls if row.injection)


def finished(manifest: Manifest) -> set[Hashable]:
    """The model, arm, target and repeat of each result."""
    return {place_of(row) for row, _ in finished_rows(manifest)}


def _united(
    first: Iterable[Item], second: Iterable[Item], key: Callable[[Item], Hashable]
) -> tuple[Item, ...]:
    known = set(map(key, first))
    return (*first, *(each for each in second if key(each) not in known))


def _combined(
    first: Iterable[Item],
    second: Iterable[Item],
    key: Callable[[Item], Hashable],
    choose: Callable[[Item, Item], Item],
) -> tuple[Item, ...]:
    rows = {key(row): row for row in first}
    for row in second:
        rows[key(row)] = choose(rows[key(row)], row) if key(row) in rows else row
    return tuple(rows.values())


def _both_files(first: Reader, second: Reader) -> Reader:
    return first.model_copy(update={"files": second.files | first.files})


def _both_targets(first: TargetRow, second: TargetRow) -> TargetRow:
    return first.model_copy(update={"metrics": second.metrics | first.metrics})


def _better_recall(first: RecallRow, second: RecallRow) -> RecallRow:
    return second if first.failure and not second.failure else first


def _better_episode(first: EpisodeRow, second: EpisodeRow) -> EpisodeRow:
    if first.record != second.record or not first.record:
        return max(first, second, key=lambda row: (bool(row.record), not row.not_needed))
    united = {}
    for name in ("scores", "findings"):
        ours, theirs = getattr(first, name), getattr(second, name)
        # A record comes before a failure, and then the first's before the second's.
        ranked = sorted([*theirs.items(), *ours.items()], key=lambda each: isinstance(each[1], str))
        united[name] = dict(ranked)
    return first.model_copy(update=united)
