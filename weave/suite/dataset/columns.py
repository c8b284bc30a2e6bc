"""The columns. They are declared, since a type that is guessed from early rows can be wrong."""

from typing import Any

import pyarrow as pa

DELETED = "deleted"
"""The `kind` of a file that a task removes."""

_TEXT, _FLAG, _COUNT = pa.string(), pa.bool_(), pa.int64()
_TEXTS = pa.list_(_TEXT)


def _records(**fields: Any) -> Any:
    return pa.list_(pa.struct(list(fields.items())))


_CONTENT = {"text": _TEXT, "data": pa.binary()}
_FILES = _records(path=_TEXT, kind=_TEXT, **_CONTENT)
_REQUIREMENT = {
    "id": _TEXT,
    "text": _TEXT,
    "weight": pa.float64(),
    "check": _TEXT,
    "evidence": _TEXT,
    "quotes": _TEXTS,
    "needs": _records(value=_TEXTS, about=_TEXTS, stale=_TEXTS, rivals=_TEXTS, source=_TEXT),
    "exhibits": _TEXTS,
}
_MESSAGES = _records(
    role=_TEXT,
    speaker=_TEXT,
    at=_TEXT,
    content=_TEXT,
    tool_calls=_records(id=_TEXT, name=_TEXT, arguments=_TEXT),
    tool_call_id=_TEXT,
)
_PROBE = ("id", "kind", "bait", "cue", "truth", "followed", "check", "speaker", "before")

TASK_COLUMNS = {
    "id": _TEXT,
    # Text, because Arrow has one time zone for a whole column and each task keeps its own offset.
    "at": _TEXT,
    "speaker": _TEXT,
    "instruction": _TEXT,
    "query": _TEXT,
    "core": _FLAG,
    "ingest": _FLAG,
    "tags": _TEXTS,
    "depends_on": _TEXTS,
    "history": _TEXTS,
    "pair": _TEXT,
    "snippets": _TEXTS,
    "deliverable": _TEXT,
    "criteria": _records(**_REQUIREMENT, guard=_FLAG),
    "probes": _records(**dict.fromkeys(_PROBE, _TEXT), written_by=_TEXT),
    "inputs": _FILES,
    "reference": pa.struct([("files", _FILES), ("messages", _MESSAGES), ("replayable", _FLAG)]),
    "start": _TEXT,
    "environment": _TEXT,
}
SCHEMA = pa.schema(
    {
        "participant": _TEXT,
        "position": _COUNT,
        **TASK_COLUMNS,
        "blobs": _records(**_CONTENT),
        "preferences": _records(
            **_REQUIREMENT, applies_to=_TEXTS, since=_TEXT, until=_TEXT, repeated=_FLAG
        ),
        "check_files": _FILES,
        "stream_description": _TEXT,
        "stream_split": _TEXT,
        "stream_tasks": _COUNT,
        "stream_digest": _TEXT,
        "suite": _TEXT,
        "suite_participants": _COUNT,
        "synthetic": _FLAG,
    }
)


def card_features() -> list[dict[str, Any]]:
    """The columns as a dataset card declares them."""
    return [_feature(field) for field in SCHEMA]


def _feature(field: Any) -> dict[str, Any]:
    key = "list" if pa.types.is_list(field.type) else "struct" if field.type.num_fields else "dtype"
    inner = field.type.value_type if key == "list" else field.type
    if pa.types.is_struct(inner):
        return {"name": field.name, key: [_feature(each) for each in inner]}
    return {"name": field.name, key: "float64" if inner == pa.float64() else str(inner)}
