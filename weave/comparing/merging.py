"""Joins run folders from several people or machines into one. It calls no model."""

import os
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from weave.analysis.comparability import changed_arms, changed_scorings, obstacle, with_labels_of
from weave.analysis.joining import STOPPED_EARLY, finished, join, pooled_splits
from weave.analysis.plans import plans_of
from weave.analysis.results import Results, open_results
from weave.atomic import write_atomically
from weave.errors import InputError
from weave.hashing import digest
from weave.labelling.stored import LabelsRecord, add_labels, stored_labels
from weave.report.page import leave_page
from weave.report.run import Run, open_run
from weave.store.folder import Store
from weave.store.manifest import Manifest

RunSource = Run | str | os.PathLike[str]


def merge(*runs: RunSource | Sequence[RunSource], out: str | os.PathLike[str]) -> Run:
    """Join runs into a new folder, or refuse if they differ in more than memories and targets.

    Where two have finished the same episode, the one that is named first counts.
    """
    listed: list[Any] = [
        each for run in runs for each in (run if isinstance(run, list | tuple) else [run])
    ]
    if len(listed) < 2:
        raise InputError("Name at least two run folders to merge.")
    sources = [each._results if isinstance(each, Run) else open_results(each) for each in listed]
    # Two people's own labels may stand for different weights at one address, such as localhost.
    chosen = {label for source in sources for label in source.manifest.named_models}
    for at, second in enumerate(sources):
        for first in sources[:at]:
            alike = with_labels_of(first.manifest, second.manifest, keep=chosen)
            if reason := _refusal(first.manifest, alike):
                raise InputError(
                    f"{first.store.folder} and {second.store.folder} cannot be merged, because "
                    f"{reason}. Nothing was written."
                )
    store = Store(Path(out).expanduser().absolute())
    store.require_ours_or_free()
    if store.manifest_numbers():
        raise InputError(f"{store.folder} already holds a run. Give --out a new folder.")
    with store.writing():
        whole, *others = (_copied(source, store) for source in sources)
        parts = [whole]
        for other in others:
            parts.append(with_labels_of(whole, other, keep=chosen))
            whole = join(whole, parts[-1])
        # One part may have finished what another had left.
        pending = Results(store, 1, whole).counts()["pending"]
        whole = whole.model_copy(
            update={
                "state": whole.state if pending else "finished",
                "stopped_by_cost": False,
                "notes": tuple(dict.fromkeys(_notes(whole, sources, parts))),
                "own_notes": 0,
            }
        )
        # A folder that lacks a record must not pass for a finished merge.
        Run(Results(store, 1, whole)).report()
        for source in sources:
            for _, spending in source.store.spendings():
                store.add_spending(1, spending)
            for rater, labels in stored_labels(source.store).items():
                name, now = source.store.folder.name, datetime.now(UTC)
                add_labels(
                    store, LabelsRecord(rater=rater, source=name, imported=now, labels=labels)
                )
        store.put_manifest(1, whole)
    merged = open_run(store.folder)
    leave_page(merged)
    return merged


def _refusal(first: Manifest, second: Manifest) -> str | None:
    changed = changed_arms(first, second) | changed_scorings(first, second)
    if reason := obstacle(first, second) or next(iter(changed.values()), None):
        return reason
    both, plans = (first, second), plans_of(first)
    for cell, plan in plans_of(second).items():
        # Each part's own scores chose where it ended, so no interval holds for their sum.
        if (own := plans.get(cell, plan)).order != plan.order or own.looks != plan.looks:
            return (
                f"each ran {cell[1]} with --stop-early on targets of its own. Share the work by "
                "memory or by model instead"
            )
    ours, theirs = ({scoring.id for scoring in each.scorings} for each in both)
    if (ours or theirs) and not ours & theirs:
        return "their rubric or judge differs. Score both alike with `weave rescore`"
    kinds = [{facts.kind for facts in each.sandboxes} for each in both]
    done = [{(row.model, row.address) for row in each.episodes} for each in both]
    if all(kinds) and kinds[0] != kinds[1] and done[0] & done[1]:
        named = " and ".join(sorted(kinds[0] | kinds[1]))
        return f"their sandboxes differ ({named}), and a pair would have one episode in each"
    return None


def _notes(whole: Manifest, sources: Sequence[Results], parts: list[Manifest]) -> Iterator[str]:
    """What a folder says of its own cost limit and its other invocations is not true here."""
    for source, part in zip(sources, parts, strict=True):
        stored = source.store.get_manifest(source.number)
        yield from stored.notes[stored.own_notes :]
        if finished(part) - finished(whole):
            yield f"{source.store.folder.name} is not shown in full, because {STOPPED_EARLY}."
    yield from pooled_splits(whole, parts)
    images = {frozenset(facts.image_id for facts in each.manifest.sandboxes) for each in sources}
    if len(images - {frozenset()}) > 1:
        yield "The merged runs had different builds of their sandbox, or different tasks' images."


def _copied(source: Results, store: Store) -> Manifest:
    """Copy a folder's records and blobs, and give its manifest as it is in the new folder.

    A key names a record's inputs, so two people can have different records under one key. The
    later one gets a key of its own, or one person's score could be read beside the other's work.
    """
    renamed, root = {}, source.store.folder
    for path in sorted(root.glob("*/*/*")):
        if path.name.startswith(".") or not path.is_file():
            continue
        if not path.resolve().is_relative_to(root.resolve()):
            raise InputError(f"{path} is a link that leads out of {root}. Copy the folder again.")
        content, copy = path.read_bytes(), store.folder / path.relative_to(root)
        if copy.suffix == ".json" and copy.exists() and copy.read_bytes() != content:
            key = renamed[path.stem] = digest(path.stem, content.decode(errors="replace"))
            copy = copy.parents[1] / key[:2] / f"{key}.json"
        if not copy.exists():
            write_atomically(copy, content)

    def rekeyed(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: rekeyed(each) for name, each in value.items()}
        return renamed.get(value, value) if isinstance(value, str) else value

    fields = source.manifest.model_dump()
    for rows in ("recalls", "episodes"):
        fields[rows] = list(map(rekeyed, fields[rows]))
    return Manifest.model_validate(fields)
