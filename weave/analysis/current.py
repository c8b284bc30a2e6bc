"""A run folder's current results: its latest invocation, with the earlier ones that still hold."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

from weave.analysis.comparability import changed_arms, changed_scorings, obstacle, with_labels_of
from weave.analysis.joining import (
    STOPPED_EARLY,
    finished,
    finished_rows,
    join,
    place_of,
    pooled_splits,
)
from weave.errors import InputError
from weave.store.folder import Store
from weave.store.manifest import (
    EpisodeRow,
    Manifest,
    RecallRow,
)

_MOST_NOTES = 3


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


def _worth(manifest: Manifest) -> tuple[bool, bool]:
    return any(row.record for row in manifest.episodes), bool(finished(manifest))


def _names(manifest: Manifest) -> set[str]:
    return {arm.name for arm in manifest.arms}


def _redone_arms(first: Manifest, second: Manifest) -> dict[str, str]:
    """In one folder equal inputs give one record, so two records prove that an input changed."""
    ours = {place_of(row): result for row, result in finished_rows(first)}
    return {
        row.arm: f"{row.arm} was run again after a change"
        for row, result in finished_rows(second)
        if ours.get(place_of(row), result) != result
    }


def _without_stale_scores(first: Manifest, second: Manifest) -> Manifest:
    """Two scores of one episode prove that something which the rubric reads has changed.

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


def _without(manifest: Manifest, changed: Iterable[str], *, idle_too: bool) -> Manifest:
    """Leave out some arms and those that depend on them, and with `idle_too` the unstarted ones."""
    gone = set(changed)
    for arm in manifest.arms * 2:
        if {arm.baseline, arm.matches} & gone:
            gone.add(arm.name)
    worked = {(row.model, row.arm) for row, _ in finished_rows(manifest)}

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
