"""Writes a blind, shuffled sample of a run's judged items for people to label."""

import csv
import io
import sys
from dataclasses import dataclass
from pathlib import Path

from weave.analysis.results import Results
from weave.atomic import write_atomically
from weave.errors import InputError
from weave.hashing import digest
from weave.labelling.cells import NOT_SHOWN, cell
from weave.labelling.items import Item, judged_items
from weave.scoring import Work, gather_evidence

_HEADINGS = ("id", "instruction", "material", "work", "requirement", "label")


@dataclass(frozen=True)
class Exported:
    """How many items were written, out of how many, and how many of them were shortened."""

    written: int
    available: int
    shortened: int


def export_labels(
    results: Results, out: Path, *, sample: int | None = None, seed: int = 0
) -> Exported:
    """Write a new CSV file. With one seed, a larger sample begins with the smaller."""
    if sample is not None and sample < 1:
        raise InputError(f"A sample of {sample} holds nothing. Give --sample 1 or more.")
    items = judged_items(results)
    if not items:
        raise InputError(
            f"No judge decided anything in {results.store.folder}, so there is nothing to label. "
            "Criteria without a check are judged by `weave rescore RUN --judge MODEL`."
        )
    chosen = sorted(items, key=lambda item_id: digest(seed, item_id))[:sample]
    if out.exists() or out.is_symlink():
        raise InputError(f"{out} exists, and may hold someone's labels. Give --out a new name.")
    rows, sheet = [_row(items[item_id]) for item_id in chosen], io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_ALL).writerows([_HEADINGS, *rows])
    # Without the byte order mark, Excel reads UTF-8 as the system's code page.
    write_atomically(out, sheet.getvalue().encode("utf-8-sig"))
    shortened = sum(any(NOT_SHOWN in each for each in row) for row in rows)
    return Exported(len(chosen), len(items), shortened)


def _row(item: Item) -> list[str]:
    """Like a judge, a person sees no arm, model, recall or verdict."""
    target, episode = item.piece.target, item.piece.episode
    asked = (*target.task.criteria, *target.preferences)
    requirements = [each for each in asked if each.text == item.requirement]
    evidence = gather_evidence(
        target, Work.of(episode, target.suite.blobs), sys.maxsize, requirements
    )
    material, work = (
        [f"{each.title}:\n{each.text}" for each in exhibits]
        for exhibits in (evidence.given, evidence.work)
    )
    columns = [target.task.instruction], material, work, [item.requirement]
    return [item.id, *map(cell, columns), ""]
