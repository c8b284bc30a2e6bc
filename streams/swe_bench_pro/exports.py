"""The rows of an export: JSON Lines, a JSON list, CSV or Parquet, told apart by content."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from weave.errors import InputError
from weave.reading import load_json, parse_json, read_bytes, read_csv, read_text

MAX_EXPORT_BYTES = 2**31

Row = tuple[str, Any]
"""A row's place in the file, and its data."""

_EXPECTED = "Give an export of SWE-bench Pro as JSON Lines, CSV or Parquet."


def read_rows(path: Path) -> list[Row]:
    """Read every row. A file with none is refused."""
    content = read_bytes(path, MAX_EXPORT_BYTES)
    if content.startswith(b"PAR1"):
        rows = _parquet_rows(path, content)
    elif content.startswith((b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is an archive or a workbook. {_EXPECTED}")
    else:
        rows = list(_text_rows(path))
    if not rows:
        raise InputError(f"{path}:1: there is no instance in it. {_EXPECTED}")
    return rows


def _parquet_rows(path: Path, content: bytes) -> list[Row]:
    import polars

    try:
        rows = polars.read_parquet(io.BytesIO(content)).to_dicts()
    except (polars.exceptions.PolarsError, polars.exceptions.PanicException, OSError) as error:
        raise InputError(f"{path} is damaged Parquet ({error}). Download it again.") from None
    return [(f"{path}: row {number}", row) for number, row in enumerate(rows, 1)]


def _text_rows(path: Path) -> Iterator[Row]:
    text = read_text(path, MAX_EXPORT_BYTES)
    opening = text.lstrip()[:1]
    if opening == "[":
        for number, row in enumerate(parse_json(text, path, _EXPECTED), 1):
            yield f"{path}: row {number}", row
    elif opening == "{":
        yield from _json_lines(path, text)
    elif opening:
        yield from _csv_rows(path)


def _json_lines(path: Path, text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield f"{path}:{number}", load_json(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            raise InputError(
                f"{path}:{number}: this line is not one JSON object ({cause}). {_EXPECTED}"
            ) from None


def _csv_rows(path: Path) -> Iterator[Row]:
    for row in read_csv(path, {"instance_id": ["instance_id"]}, MAX_EXPORT_BYTES):
        if row.is_short and not row.above_header:
            raise InputError(f"{path}:{row.line}: this row has too few cells. Export it again.")
        if not row.is_short:
            yield f"{path}:{row.line}", row.headed
