"""Turns a stream into rows that hold all it needs, so that any set of participants stands alone."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from weave.blobs import Blobs
from weave.hashing import digest
from weave.suite.dataset.columns import DELETED
from weave.suite.schema import Stream, SuiteHeader, Task
from weave.suite.suite import Suite
from weave.tree import Changes, Entry, Tree, text_of, tree_blobs

Row = dict[str, Any]


def stream_digest(header: SuiteHeader, stream: Stream, check_files: Tree) -> str:
    """A hash of all that one participant's rows hold."""
    return digest(header, stream, dict(check_files))


def stream_rows(suite: Suite, stream: Stream) -> Iterator[Row]:
    """One row for each task. The first also holds the preferences and the check files."""
    every = {
        "participant": stream.participant,
        "stream_description": stream.description,
        "stream_split": stream.split,
        "stream_tasks": len(stream.tasks),
        "stream_digest": stream_digest(suite.header, stream, suite.check_files),
        "suite": _json(suite.header),
        "suite_participants": len(suite.streams),
        "synthetic": suite.header.synthetic,
    }
    folders: set[str] = set()
    written: set[str] = set()
    for position, task in enumerate(stream.tasks):
        trees = (*suite.header.environment.trees, *task.trees)
        needed = {blob for name in trees for blob in tree_blobs(name, suite.blobs, folders)}
        new = sorted(needed - written)
        written.update(new)
        preferences = () if position else stream.preferences
        yield {
            **every,
            **_task_columns(task, suite.blobs),
            "position": position,
            "blobs": [_content(name, suite.blobs) for name in new],
            "preferences": [each.model_dump(mode="json") for each in preferences],
            "check_files": _files({} if position else suite.check_files, suite.blobs),
        }


def _task_columns(task: Task, blobs: Blobs) -> Row:
    row = task.model_dump(mode="json", by_alias=True)
    row["environment"] = _json(task.environment) if task.environment else None
    row["inputs"] = _files(task.inputs, blobs)
    row["reference"]["files"] = _files(task.reference.files, blobs)
    for message in row["reference"]["messages"]:
        for call in message["tool_calls"]:
            call["arguments"] = json.dumps(call["arguments"], ensure_ascii=False)
    return row


def _json(model: BaseModel) -> str:
    return model.model_dump_json(exclude_defaults=True, by_alias=True)


def _files(changes: Changes, blobs: Blobs) -> list[Row]:
    return [
        {
            "path": path,
            "kind": entry.kind if entry else DELETED,
            **(_content(entry.blob, blobs) if entry and entry.blob else {}),
        }
        for path, entry in changes.items()
    ]


def _content(name: str, blobs: Blobs) -> Row:
    text = text_of(Entry("file", name), blobs)
    return {"data": blobs.get(name)} if text is None else {"text": text}
