"""Puts a suite together from its rows, in any order. A stream with gaps or edits is refused."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from weave.blobs import Blobs, MemoryBlobs
from weave.errors import InputError
from weave.reading.problems import parse, refuse
from weave.suite.dataset.columns import DELETED, SCHEMA, TASK_COLUMNS
from weave.suite.dataset.to_rows import Row, stream_digest
from weave.suite.integrity import environment_problems, stream_problems
from weave.suite.schema import Reference, Stream, SuiteHeader
from weave.suite.suite import Suite
from weave.tree import Entry


def assemble(rows: Iterable[Row], origin: str, *, whole: bool) -> Suite:
    """The suite of these rows. Unless it must be `whole`, it may lack participants."""
    try:
        return _assemble(_by_participant(rows, origin), origin, whole)
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise InputError(
            f"{origin} has a cell of the wrong type or shape ({type(error).__name__}: {error}). "
            "Export the suite again."
        ) from error


def _by_participant(rows: Iterable[Row], origin: str) -> dict[str, list[Row]]:
    streams: dict[str, list[Row]] = {}
    # Whoever edits rows on purpose removes the digest.
    needed = [name for name in SCHEMA.names if name != "stream_digest"]
    for row in rows:
        if lacking := [name for name in needed if name not in row]:
            raise InputError(
                f"{origin} lacks the column {lacking[0]!r}. Give a dataset that `weave export` "
                "wrote, with all its columns."
            )
        streams.setdefault(row["participant"], []).append(row)
    if not streams:
        raise InputError(f"{origin} has no rows. Give one that holds a participant's tasks.")
    return {name: sorted(own, key=lambda row: row["position"]) for name, own in streams.items()}


def _assemble(groups: Mapping[str, list[Row]], origin: str, whole: bool) -> Suite:
    if len({row["suite"] for rows in groups.values() for row in rows}) > 1:
        raise InputError(f"{origin} holds rows of several suites. Load each by itself.")
    for participant, rows in groups.items():
        _require_every_task(participant, rows, origin)
    first = next(iter(groups.values()))[0]
    if whole and len(groups) != first["suite_participants"]:
        raise InputError(
            f"{origin} holds {len(groups)} of the suite's {first['suite_participants']} "
            "participants. Copy it again, whole; to use a part, pass load_suite a Dataset."
        )
    blobs = MemoryBlobs(_Absent())
    header = parse(SuiteHeader, json.loads(first["suite"]), lambda _: f"{origin}, column suite")
    check_files = _check_files(first, blobs, origin)
    streams = []
    for participant, rows in groups.items():
        stream = _stream(rows, blobs, f"{origin}, participant {participant!r}")
        found = stream_digest(header, stream, check_files)
        if any(row.get("stream_digest", found) != found for row in rows):
            raise InputError(
                f"In {origin}, the rows of {participant!r} are not as they were exported, or a "
                "newer Weave wrote them. If you edited them, remove the column stream_digest."
            )
        streams.append(stream)
    refuse(environment_problems(header.environment, blobs), lambda _: origin)
    return Suite(header, streams, blobs, check_files)


def _require_every_task(participant: str, rows: Sequence[Row], origin: str) -> None:
    positions = [row["position"] for row in rows]
    if len(set(positions)) < len(positions):
        raise InputError(f"{origin} holds a task of {participant!r} twice. Give each row once.")
    if positions != list(range(min(rows[0]["stream_tasks"], len(rows) + 1))):
        raise InputError(
            f"{origin} holds {len(rows)} of the {rows[0]['stream_tasks']} tasks of "
            f"{participant!r}, and each task needs those before it. Filter by participant only; "
            "to score fewer tasks, use --sample."
        )


def _stream(rows: Sequence[Row], blobs: Blobs, origin: str) -> Stream:
    for row in rows:
        for content in row["blobs"]:
            blobs.put(_bytes(content))
    data = {
        "participant": rows[0]["participant"],
        "description": rows[0]["stream_description"],
        "split": rows[0]["stream_split"],
        "preferences": without_nulls(rows[0]["preferences"]),
        "tasks": [_task(row, blobs) for row in rows],
    }
    stream = parse(Stream, data, lambda _: origin)
    refuse(stream_problems(stream, blobs), lambda _: origin)
    return stream


def _task(row: Row, blobs: Blobs) -> Row:
    task: Row = without_nulls({name: row.get(name) for name in TASK_COLUMNS})
    if "environment" in task:
        task["environment"] = json.loads(task["environment"])
    task["inputs"] = _files(task["inputs"], blobs)
    task["reference"]["files"] = _files(task["reference"]["files"], blobs)
    for message in task["reference"]["messages"]:
        for call in message["tool_calls"]:
            call["arguments"] = json.loads(call["arguments"])
    return task


def _check_files(row: Row, blobs: Blobs, origin: str) -> dict[str, Entry]:
    listed = {"files": _files(row["check_files"], blobs)}
    files = parse(Reference, listed, lambda _: f"{origin}, column check_files").files
    return {path: entry for path, entry in files.items() if entry}


def _files(files: Sequence[Row], blobs: Blobs) -> dict[str, Row | None]:
    def entry(file: Row) -> Row | None:
        if file["kind"] == DELETED:
            return None
        blob = "" if file["kind"] == "folder" else blobs.put(_bytes(file))
        return {"kind": file["kind"], "blob": blob}

    return {file["path"]: entry(file) for file in files}


def _bytes(content: Row) -> bytes:
    text: str | None = content.get("text")
    return memoryview(content["data"]).tobytes() if text is None else text.encode()


def without_nulls(value: Any) -> Any:
    """The value without its nulls, which stand for fields that were not given."""
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


class _Absent(MemoryBlobs):
    """An empty store, which explains that the rows lack a blob."""

    def get(self, name: str) -> bytes:
        raise InputError(f"no row holds the blob {name}. Export the suite again.")

    def size(self, name: str) -> int:
        return len(self.get(name))
