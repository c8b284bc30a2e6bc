"""Reads a filled-in sheet, and stores all of its labels or none."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from weave.analysis.results import Results
from weave.errors import InputError
from weave.labelling.items import ID_PREFIX, judged_items
from weave.labelling.stored import LabelsRecord, add_labels, stored_labels
from weave.reading import folded
from weave.reading.csv_file import Row, read_rows
from weave.reading.problems import Problem, refuse
from weave.tokens import well_formed

MAX_BYTES = 512 << 20

_COLUMNS = {"id": ("id", "item", "item id", "item_id"), "label": ("label", "labels")}
# A spreadsheet saves TRUE and FALSE in the language of its menus.
_YES = "yes y true t 1 met pass 是 对 對 真 ja oui sí si sim wahr vrai verdadero verdadeiro vero"
_NO = "no n false f 0 unmet fail 否 不是 错 錯 假 nein non não falsch faux falso"
_WORDS = dict.fromkeys(_YES.split(), True) | dict.fromkeys([*_NO.split(), "not met"], False)
_ZERO_DECIMALS = re.compile(r"(?<=^[01])[.,]0{1,2}$")


@dataclass(frozen=True)
class Imported:
    """What an import did to a rater's labels."""

    labels: int
    blank: int
    changed: tuple[str, ...]
    """The items that this rater had labelled the other way."""
    kept: int
    """This rater's earlier labels for items that the file does not label."""
    elsewhere: int
    """Labels of work that only another manifest has."""
    record: Path | None
    """The file that now holds the labels, or None if all were stored already."""


def import_labels(results: Results, path: Path, rater: str) -> Imported:
    """Add a file's labels to a rater's. Earlier imports stay in the folder as they are."""
    rater = well_formed(rater).strip()
    if not rater:
        raise InputError("The rater has no name. Give one with --rater.")
    rows = read_rows(path, _COLUMNS, MAX_BYTES)
    current = set(judged_items(results))
    known = _with_other_manifests(results, current, {_id_of(row) for row in rows})
    labels, blank = _read_labels(path, rows, known)
    if not labels:
        raise InputError(f"{path} has no label yet. Write yes or no in its label column.")
    store = results.store
    with store.writing():
        earlier = stored_labels(store).get(rater, {})
        record = LabelsRecord(
            rater=rater, source=well_formed(path.name), imported=datetime.now(UTC), labels=labels
        )
        stored = None if labels.items() <= earlier.items() else add_labels(store, record)
    return Imported(
        labels=len(labels),
        blank=blank,
        changed=tuple(key for key, met in labels.items() if earlier.get(key, met) != met),
        kept=len(earlier.keys() - labels.keys()),
        elsewhere=len(labels.keys() - current),
        record=stored,
    )


def _with_other_manifests(results: Results, current: set[str], ids: set[str]) -> set[str]:
    """The folder may have been run again, on other targets, while people were labelling."""
    known = set(current)
    wanted = {each for each in ids if each.startswith(ID_PREFIX)}
    for number in reversed(results.store.manifest_numbers()):
        if number != results.number and not wanted <= known:
            known.update(judged_items(Results(results.store, number)))
    return known


def _id_of(row: Row) -> str:
    return folded(row.cells["id"])


def _read_labels(
    path: Path, rows: list[Row], known: Collection[str]
) -> tuple[dict[str, bool], int]:
    """The labels by item id, and how many items were left blank."""
    labels: dict[str, bool] = {}
    first_places: dict[str, str] = {}
    listed = set()
    problems = []
    for row in rows:
        item_id, word = _id_of(row), folded(row.cells["label"])
        is_blank = not word
        if not item_id.startswith(ID_PREFIX) and (is_blank or row.above_header):
            continue
        listed.add(item_id)
        met = _WORDS.get(_ZERO_DECIMALS.sub("", word))
        fault = None
        if item_id not in known:
            fault = (
                f"the id {row.cells['id']!r:.40} is not an item of this run. "
                "Restore it from the exported file, or give the run that was exported."
            )
        elif met is None:
            fault = None if is_blank else _unclear(row)
        elif labels.setdefault(item_id, met) != met:
            fault = (
                f"{item_id} has the opposite label at line {first_places[item_id]}. "
                "Delete one of the two rows."
            )
        else:
            first_places.setdefault(item_id, row.place)
        if fault:
            problems.append(Problem((), f"{path}:{row.place}: {fault}"))
    refuse(problems, lambda _: "")
    return labels, len(listed) - len(labels)


def _unclear(row: Row) -> str:
    label = row.cells["label"]
    garbled = "?" in label or not label.isascii()
    hint = " If you wrote something else, save the file as 'CSV UTF-8'." if garbled else ""
    return f"the label {label!r:.40} is unclear. Write yes or no, or leave it empty.{hint}"
