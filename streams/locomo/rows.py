"""The files of both benchmarks, which are JSON lists of rows."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from weave.errors import InputError
from weave.reading import Locate, parse_json, read_text, typed_path

MAX_FILE_BYTES = 256 * 2**20

LOCOMO = "conversation"
LOCOMO_PLUS = "cue_dialogue"
"""Each is the key by which a benchmark's rows are known."""

_EXPECTED = {
    LOCOMO: "Give LoCoMo's data file, such as locomo10.json.",
    LOCOMO_PLUS: "Give LoCoMo-Plus's data file, locomo_plus.json.",
}
_BOTH = "`weave import locomo-plus locomo_plus.json --locomo locomo10.json`"
_MISTAKEN = {
    LOCOMO: f"holds LoCoMo's conversations. Use `weave import locomo`, or {_BOTH}",
    LOCOMO_PLUS: f"holds LoCoMo-Plus's rows, and no conversations. Use {_BOTH}",
}


class Row(BaseModel):
    """Part of a benchmark's file. Keys that Weave has no use for are passed over."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)


def read_rows(source: str | Path, kind: str) -> list[tuple[Any, Locate]]:
    """Each row of a file of that kind, with the means to name its place."""
    path = typed_path(source)
    expected = _EXPECTED[kind]
    rows = parse_json(read_text(path, MAX_FILE_BYTES), path, expected)
    if isinstance(rows, dict) and kind in rows:
        rows = [rows]
    if not isinstance(rows, list) or not rows:
        raise InputError(f"{path}:1: expected a list of rows that have `{kind}`. {expected}")
    keys = {key for row in rows if isinstance(row, dict) for key in row}
    if kind not in keys:
        mistaken = next((_MISTAKEN[other] for other in _MISTAKEN if other in keys), None)
        raise InputError(
            f"{path} {mistaken}." if mistaken else f"{path}: no row has `{kind}`. {expected}"
        )
    return [(row, _locator(path, number)) for number, row in enumerate(rows, 1)]


def _locator(path: Path, number: int) -> Locate:
    return lambda place: f"{path}, row {number}"
