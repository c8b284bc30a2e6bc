"""What both benchmarks share: a file that is a JSON list of rows, and the form of the suite."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from weave.blobs import MemoryBlobs
from weave.errors import InputError
from weave.reading import parse_json, read_text, typed_path
from weave.suite import SUITE_FORMAT, Environment, Stream, Suite, SuiteHeader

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


def read_rows(source: str | Path, kind: str) -> list[tuple[Any, str]]:
    """Each row of a file of that kind, with its place."""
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
    return [(row, f"{path}, row {number}") for number, row in enumerate(rows, 1)]


def suite_of(name: str, description: str, license: str, streams: list[Stream]) -> Suite:
    """Make a suite whose targets are answered in words, and so need no sandbox."""
    header = SuiteHeader(
        format=SUITE_FORMAT,
        name=name,
        description=description,
        license=license,
        environment=Environment(sandbox=False),
        rubric="answers",
    )
    return Suite(header, streams, MemoryBlobs())
