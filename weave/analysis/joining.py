"""Several manifests as one: the invocations of a folder, or the runs of several people."""

import re
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import TypeVar

from weave.analysis.plans import as_planned, by_model, size, with_needed_baselines
from weave.errors import InputError
from weave.store.folder import Store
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

_AGENT_SETTINGS = (
    *("agent", "agent_version", "max_steps", "max_seconds", "max_tokens"),
    *("image", "network"),
)
_MEMORY_SETTINGS = ("memory_model", "embedder")
_MOST_NOTES = 3
STOPPED_EARLY = "with --stop-early an arm counts only the targets that its largest run needed"
_TERMS_OF_USE = re.compile(
    r"(\w+_price|\w+_per_minute|concurrency|timeout|retries|retry_wait|api_key_env)="
)

Item = TypeVar("Item")
Reader = TypeVar("Reader", ArmRow, Scoring)
Versioned = TypeVar("Versioned", bound=Scoring | Diagnosis)


def current_manifest(store: Store) -> tuple[int, Manifest | None]:
    """The latest invocation that finished any work, joined with all that is comparable to it."""
    *earlier, latest = store.manifest_numbers()
    manifests = {latest: store.get_manifest(latest)}
    for number in reversed(earlier):
        # A damaged index of an earlier invocation must not keep the latest from opening.
        with suppress(InputError):
            manifests[number] = store.get_manifest(number)
    if len(manifests) == 1:
        return latest, None
    lead = max(manifests, key=lambda number: (_worth(manifests[number]), number))
    whole, reasons, parts = manifests[lead], {}, [manifests[lead]]
    for number in [each for each in manifests if each != lead]:
        other = manifests[number] = with_labels_of(whole, manifests[number])
        if whole.episodes and not other.episodes and _names(other) <= _names(whole):
            # That invocation only recalled, and an agent has since run with the same memories.
            del manifests[number]
        elif reason := obstacle(whole, other) or _other_split(whole, other):
            reasons[number] = reason
        else:
            other = _without_stale_scores(whole, other)
            changed = changed_arms(whole, other) | _redone_arms(whole, other)
            parts.append(_without(other, changed, idle_too=number < lead))
            whole = join(whole, parts[-1])
            if changed:
                reasons[number] = next(iter(changed.values()))
    shown = finished(whole)
    hidden = {
        number: reasons.get(number, STOPPED_EARLY)
        for number, each in manifests.items()
        if finished(each) - shown or (number > lead and number in reasons)
    }
    notes = *whole.notes, *pooled_splits(whole, parts), *_left_out(hidden)
    return lead, whole.model_copy(update={"notes": notes})


def _left_out(reasons: dict[int, str]) -> Iterator[str]:
    numbers = list(reasons)
    for number in numbers[:_MOST_NOTES]:
        yield (
            f"Invocation {number} is not shown in full, because {reasons[number]}. "
            f"`weave report --manifest {number}` shows it."
        )
    if rest := numbers[_MOST_NOTES:]:
        yield f"Nor are these invocations shown in full: {', '.join(map(str, rest))}."


def _other_split(first: Manifest, second: Manifest) -> str | None:
    """A memory is tuned on one split, so that it can be reported on another."""
    own, other = (each.settings.get("split") for each in (first, second))
    return f"the split differs ({own} and {other})" if own and other and own != other else None


def pooled_splits(whole: Manifest, parts: Iterable[Manifest]) -> Iterator[str]:
    """A command with no split, or a merge, can add to the targets of one that named a split."""
    named = {str(split) for each in parts if (split := each.settings.get("split"))}
    if named and not whole.settings.get("split"):
        yield (
            f"These results pool more targets than those of --split {' or '.join(sorted(named))}. "
            "To report one split, run it in a folder of its own, or use `weave report --manifest`."
        )


def plain_label(label: object) -> str:
    """A model's label without its prices and rate limits, which change no answer."""
    name, _, options = str(label).partition("?")
    kept = "&".join(each for each in options.split("&") if not _TERMS_OF_USE.match(each))
    return f"{name}?{kept}" if kept else name


def with_labels_of(first: Manifest, second: Manifest, keep: Container[str] = ()) -> Manifest:
    """The second, with the first's label for each model that they share, but for those to `keep`.

    A label spells out prices and rate limits too, and those make no other model of it.
    """
    ours, theirs = ({model.label for model in each.models} for each in (first, second))
    free = {m.identity: m for m in first.models if m.label not in theirs and m.label not in keep}
    twins = {
        model.label: free.pop(model.identity)
        for model in second.models
        if model.identity in free and model.label not in ours and model.label not in keep
    }
    plans = second.plans and {
        twins[label].label if label in twins else label: own for label, own in second.plans.items()
    }

    def renamed(row: EpisodeRow | RecallRow) -> EpisodeRow | RecallRow:
        twin = twins.get(row.model or "")
        return row.model_copy(update={"model": twin.label}) if twin else row

    return second.model_copy(
        update={
            "models": tuple(twins.get(model.label, model) for model in second.models),
            "named_models": {k: v for k, v in second.named_models.items() if k not in twins},
            "episodes": tuple(map(renamed, second.episodes)),
            "recalls": tuple(map(renamed, second.recalls)),
            "plans": plans,
        }
    )


def agent_settings(manifest: Manifest) -> dict[str, object]:
    """What two episodes must share, beside their model, to be compared."""
    settings: dict[str, object] = {name: manifest.settings.get(name) for name in _AGENT_SETTINGS}
    # A user's agent is known by its code, whatever its path.
    code = manifest.settings.get("agent_code")
    return settings | {"agent": f"code {code}"} if code else settings


def obstacle(first: Manifest, second: Manifest) -> str | None:
    """Why nothing of two manifests can be joined, if that is so."""
    if first.suite != second.suite:
        return "the suite's content differs"
    if bool(first.episodes) != bool(second.episodes):
        return "one ran an agent, and the other only recalled"
    theirs = agent_settings(second)
    for name, own in agent_settings(first).items() if first.episodes else ():
        if own != (other := theirs[name]):
            return f"{name} differs ({own or 'default'} and {other or 'default'})"
    identities = {model.label: model.identity for model in first.models}
    for model in second.models:
        if identities.get(model.label, model.identity) != model.identity:
            return f"the model {model.label} differs in its endpoint, revision or parameters"
    return None


def changed_arms(first: Manifest, second: Manifest) -> dict[str, str]:
    """The arms that have one name in two manifests and are not the same, each with the reason."""
    arms, changed = {arm.name: arm for arm in first.arms}, {}
    for arm in (each for each in second.arms if each.name in arms):
        twin = arms[arm.name]
        if arm.budget != twin.budget:
            changed[arm.name] = f"the budget of {arm.name} differs"
        elif arm.model_copy(update={"files": twin.files}) != twin:
            changed[arm.name] = f"the code, options or libraries of {arm.name} differ"
        elif edited := _edited_file(arm, twin):
            changed[arm.name] = f"the file {edited}, which {arm.name} reads, differs"
        elif arm.learn_from == "own" and _rollouts_differ(first, second, arm.name):
            changed[arm.name] = f"{arm.name} learnt from different targets of one participant"
        for name in _MEMORY_SETTINGS if arm.kind == "memory" else ():
            own, other = first.settings.get(name), second.settings.get(name)
            if own and other and plain_label(own) != plain_label(other):
                changed[arm.name] = f"the {name} of {arm.name} differs ({own} and {other})"
    return changed


def changed_scorings(first: Manifest, second: Manifest) -> dict[str, str]:
    """Likewise the scorings that have one id, which cannot hold what their rubric reads."""
    return {
        ours.id: f"the file {edited}, which the rubric {ours.rubric} reads, differs"
        for ours, theirs in product(first.scorings, second.scorings)
        if ours.id == theirs.id and (edited := _edited_file(ours, theirs))
    }


def _edited_file(first: ArmRow | Scoring, second: ArmRow | Scoring) -> str | None:
    both = first.files.keys() & second.files.keys()
    return min((name for name in both if first.files[name] != second.files[name]), default=None)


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
            "recalls": _combined(first.recalls, second.recalls, _place, _better_recall),
            "episodes": _combined(ours, theirs, _place, _better_episode),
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


def _worth(manifest: Manifest) -> tuple[bool, bool]:
    return any(row.record for row in manifest.episodes), bool(finished(manifest))


def _names(manifest: Manifest) -> set[str]:
    return {arm.name for arm in manifest.arms}


def _place(row: EpisodeRow | RecallRow) -> Hashable:
    return row.model, row.arm, row.address, row.repeat


def _results(manifest: Manifest) -> Iterator[tuple[EpisodeRow | RecallRow, str]]:
    yield from ((row, row.record) for row in manifest.episodes if row.record)
    if not manifest.episodes:
        yield from ((row, row.injection.text) for row in manifest.recalls if row.injection)


def finished(manifest: Manifest) -> set[Hashable]:
    """The model, arm, target and repeat of each result."""
    return {_place(row) for row, _ in _results(manifest)}


def _redone_arms(first: Manifest, second: Manifest) -> dict[str, str]:
    """In one folder equal inputs give one record, so two records prove that an input changed."""
    ours = {_place(row): result for row, result in _results(first)}
    return {
        row.arm: f"{row.arm} was run again after a change"
        for row, result in _results(second)
        if ours.get(_place(row), result) != result
    }


def _without_stale_scores(first: Manifest, second: Manifest) -> Manifest:
    """Likewise two scores of one episode prove that something which the rubric reads has changed.

    A judge's new prices also give new records, but of the same verdicts.
    """
    ours, theirs = (
        {(scoring.id, scoring.judge and scoring.judge.prices) for scoring in each.scorings}
        for each in (first, second)
    )
    scores = {(row.address, row.record): row.scores for row in first.episodes}
    stale = set(changed_scorings(first, second))
    for (scoring, _), row in product(ours & theirs, second.episodes):
        keys = row.scores.get(scoring), scores.get((row.address, row.record), {}).get(scoring)
        if keys[0] != keys[1] and all(isinstance(key, str) for key in keys):
            stale.add(scoring)

    def unscored(row: EpisodeRow) -> EpisodeRow:
        kept = {scoring: key for scoring, key in row.scores.items() if scoring not in stale}
        return row.model_copy(update={"scores": kept})

    if not stale:
        return second
    return second.model_copy(update={"episodes": tuple(map(unscored, second.episodes))})


def _rollouts_differ(first: Manifest, second: Manifest, arm: str) -> bool:
    ours, theirs = ({r.address for r in each.episodes if r.arm == arm} for each in (first, second))
    shared = {participant for participant, _ in ours} & {participant for participant, _ in theirs}
    return any(participant in shared for participant, _ in ours ^ theirs)


def _without(manifest: Manifest, changed: Iterable[str], *, idle_too: bool) -> Manifest:
    """Leave out some arms and those that depend on them, and with `idle_too` the unstarted ones."""
    gone = set(changed)
    for arm in manifest.arms * 2:
        if {arm.baseline, arm.matches} & gone:
            gone.add(arm.name)
    worked = {(row.model, row.arm) for row, _ in _results(manifest)}

    def kept(row: EpisodeRow | RecallRow) -> bool:
        return row.arm not in gone and (not idle_too or (row.model, row.arm) in worked)

    episodes = tuple(filter(kept, manifest.episodes))
    rows = episodes if manifest.episodes else tuple(filter(kept, manifest.recalls))
    arms, models, targets = (
        {getattr(row, name) for row in rows} for name in ("arm", "model", "address")
    )
    return manifest.model_copy(
        update={
            "episodes": episodes,
            "recalls": tuple(row for row in manifest.recalls if row.arm in arms),
            "arms": tuple(arm for arm in manifest.arms if arm.name in arms or not arm.baseline),
            "models": tuple(model for model in manifest.models if model.label in models),
            "targets": manifest.targets if targets else (),
            "scorings": manifest.scorings if rows else (),
            "diagnoses": manifest.diagnoses if rows else (),
        }
    )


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
