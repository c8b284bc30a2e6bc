"""Writes a run's episodes as ATIF files."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from weave.analysis.results import Results, require_known
from weave.atif.trajectory import atif_trajectory
from weave.errors import InputError
from weave.hashing import digest
from weave.store.manifest import EpisodeRow
from weave.suite.writer import staged

_MAX_NAME = 60


@dataclass(frozen=True)
class Exported:
    """How many of the chosen episodes were written, and how many never ran to an end."""

    written: int
    missing: int


def export_atif(results: Results, folder: Path, only: Mapping[str, Sequence[str]]) -> Exported:
    """Write all the files or none. `only` has the wanted values of some fields of a row."""
    chosen = results.rows
    for field, wanted in only.items():
        require_known(field, wanted, sorted({getattr(row, field) for row in results.rows}))
        chosen = [row for row in chosen if not wanted or getattr(row, field) in wanted]
    rows = [row for row in chosen if row.record]
    if not rows:
        raise InputError(
            "There is no finished episode to export. "
            "Loosen the filters, or make some with `weave run`."
        )
    with staged(folder) as partial:
        for row in rows:
            path = partial / _place(row)
            if path.exists():
                # Two names differ only in their case, which this disk ignores.
                path = path.with_stem(f"{path.stem}-{digest(row)[:8]}")
            path.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps(atif_trajectory(results, row), indent=2, ensure_ascii=False)
            path.write_bytes(f"{text}\n".encode(errors="replace"))
    return Exported(len(rows), len(chosen) - len(rows))


def _place(row: EpisodeRow) -> Path:
    folders = map(_file_name, (row.model, row.arm, row.participant))
    return Path(*folders, f"{_file_name(row.task)}.{row.repeat + 1}.json")


def _file_name(name: str) -> str:
    """A name that had to be changed gets a hash, so that no two come to the same."""
    safe = re.sub(r"[^\w@+.-]+", "-", name)[:_MAX_NAME].strip(".-")
    return name if safe == name else f"{safe}-{digest(name)[:8]}".lstrip("-")
