"""Builds a suite from a user's own rows, one for each task, under their own column names."""

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from unicodedata import normalize

from weave.blobs import Blobs, MemoryBlobs
from weave.errors import InputError
from weave.reading import folded, parse, refuse, suggestion
from weave.reading.yaml_file import Place
from weave.suite.files import FileSource
from weave.suite.integrity import stream_problems
from weave.suite.schema import SUITE_FORMAT, Stream, SuiteHeader, Task
from weave.suite.suite import Suite

Row = Mapping[str, Any]
Columns = Mapping[str, str | Callable[[Row], Any] | None]
"""For a field, the column that holds it, a function of the row, or None to leave it out."""

_OF_THE_STREAM = ("participant", "split", "preferences")
_FIELDS = [*_OF_THE_STREAM, *Task.model_fields, "files", "messages", "reply", "check"]
_FIRST_TIME = datetime(2025, 1, 1, tzinfo=UTC)


def build_suite(rows: Iterable[Row], columns: Columns | None = None, **header: Any) -> Suite:
    """Each participant's tasks go by `at`, or else stay in the rows' order.

    `header` takes the keys of `suite.yaml`, such as `name` and `environment`.
    """
    for name in (columns or {}).keys() - _FIELDS:
        hint = suggestion(name, _FIELDS) or f" The fields: {', '.join(_FIELDS)}."
        raise InputError(f"columns: a task has no field {name!r}.{hint}")
    groups: dict[str, dict[int, dict[str, Any]]] = {}
    for number, row in enumerate(rows, 1):
        fields = _fields(row, columns or {}, f"Row {number}")
        owner = str(_as_text(fields.pop("participant", "user")))
        # A stream spells its name so, and two streams must not end up with one name.
        groups.setdefault(normalize("NFC", owner.strip()), {})[number] = fields
    if not groups:
        raise InputError("There are no rows. Give one for each task.")
    blobs = MemoryBlobs()
    streams = [_stream(name, own, blobs) for name, own in groups.items()]
    settings = {"format": SUITE_FORMAT, "name": "rows", **header}
    return Suite(parse(SuiteHeader, settings, lambda _: "The suite"), streams, blobs)


def _fields(row: Row, columns: Columns, place: str) -> dict[str, Any]:
    if not isinstance(row, Mapping):
        raise InputError(
            f"{place} is a {type(row).__name__}. A row maps columns to values. For a data frame, "
            "give `Dataset.from_pandas(frame)` or `Dataset.from_polars(frame)`."
        )
    own = [str(name) for name in row if name not in columns.values()]
    for name in own:
        # Other columns are passed over, so a misspelled one would be lost in silence.
        absent = [each for each in _FIELDS if each not in row and each not in columns]
        if name not in _FIELDS and (hint := suggestion(folded(name), absent, cutoff=0.9)):
            raise InputError(f"{place}: no field is named {name!r}.{hint} Map it with columns=.")
    fields = {name: row[name] for name in own if name in _FIELDS}
    for name, column in columns.items():
        if isinstance(column, str) and column not in row:
            raise InputError(f"{place} has no column {column!r}. It has: {', '.join(row)}.")
        fields[name] = row[column] if isinstance(column, str) else column and column(row)
    fields = {name: _plain(cell) for name, cell in fields.items()}
    if "participant" in fields and _is_blank(fields["participant"]):
        raise InputError(f"{place} has no participant. Name one, or remove the row.")
    return {name: value for name, value in fields.items() if not _is_blank(value)}


def _plain(cell: Any) -> Any:
    """pandas gives NumPy's arrays for lists, and NumPy's scalars for numbers."""
    return cell.tolist() if hasattr(cell, "tolist") else cell


def _is_blank(value: object) -> bool:
    """A table's empty cell is None, empty text, or NaN, which alone differs from itself."""
    return value is None or value == "" or value != value


def _stream(participant: str, rows: Mapping[int, dict[str, Any]], blobs: Blobs) -> Stream:
    source = FileSource(blobs, Path(), Path())
    is_dated = any("at" in fields for fields in rows.values())
    preferences: list[Any] = []
    split = None
    tasks = {}
    for position, (number, fields) in enumerate(rows.items()):
        preferences += [each for each in fields.pop("preferences", ()) if each not in preferences]
        split = fields.pop("split", split)
        made_up = {} if is_dated else {"at": _FIRST_TIME + timedelta(hours=position)}
        data = {"id": f"task-{position + 1}", **made_up, **_task(fields)}
        tasks[number] = parse(Task, data, lambda _, n=number: f"Row {n}", source)  # type: ignore[misc]
    numbers = sorted(tasks, key=lambda number: tasks[number].at)

    def locate(place: Place) -> str:
        is_task = len(place) > 1 and place[0] == "tasks"
        return f"Row {numbers[int(place[1])]}" if is_task else f"Participant {participant!r}"

    data = {"participant": participant, "split": split, "preferences": preferences}
    stream = parse(Stream, data | {"tasks": [tasks[number] for number in numbers]}, locate)
    refuse(stream_problems(stream, blobs), locate)
    return stream


def _task(fields: dict[str, Any]) -> dict[str, Any]:
    """Turn the short fields that a row may use into the keys of the suite format."""
    messages = list(fields.pop("messages", ()))
    if "reply" in fields:
        messages.append({"role": "assistant", "content": str(fields.pop("reply"))})
    given = {"files": fields.pop("files", {}), "messages": messages}
    given = {key: value for key, value in given.items() if value}
    if given and isinstance(reference := fields.get("reference", {}), Mapping):
        fields["reference"] = {**reference, **given}
    listed = fields.get("criteria", ())
    criteria = [
        {"text": each} if isinstance(each, str) else each
        for each in ([listed] if isinstance(listed, str | Mapping) else listed)
    ]
    if "check" in fields:
        criteria.append({"text": "The task's check passes.", "check": fields.pop("check")})
    names = {key: _as_text(fields[key]) for key in ("id", "depends_on", "history") if key in fields}
    return fields | names | {"criteria": criteria}


def _as_text(value: Any) -> Any:
    """Tables often use numbers as ids, and a suite's ids are text."""
    if isinstance(value, list | tuple):
        return [_as_text(each) for each in value]
    # One empty cell makes pandas turn a column's whole numbers into floats.
    is_whole = isinstance(value, int) or (isinstance(value, float) and value.is_integer())
    return str(int(value)) if is_whole else value
