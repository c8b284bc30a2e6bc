"""Writes a suite in the folder format."""

import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from weave.atomic import PARTIAL_SUFFIX
from weave.blobs import Blobs, FolderBlobs
from weave.errors import InputError
from weave.reading.text_file import is_litter
from weave.suite.folder import BLOBS_FOLDER, CHECKS_FOLDER, read_suite
from weave.suite.schema import Task
from weave.suite.suite import Suite, stored_tree_blobs
from weave.tree import Changes, Entry, text_of

MAX_INLINE_BYTES = 2000


def require_free(folder: Path) -> None:
    """Refuse a place that already holds something."""
    if folder.exists() and (
        not folder.is_dir() or not all(is_litter(path.name) for path in folder.iterdir())
    ):
        raise InputError(f"{folder} already holds something. Give --out a new or empty folder.")


def write_suite(suite: Suite, folder: Path) -> Suite:
    """Write a suite whole or not at all, and return it as it reads back."""
    with staged(folder) as partial:
        _write(suite, partial)
        read_suite(partial)
    return read_suite(folder.resolve())


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A hidden folder to fill, which becomes `folder` only if nothing goes wrong."""
    require_free(folder)
    folder = folder.resolve()
    partial = folder.with_name(f".{folder.name}.{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        partial.mkdir(parents=True)
        yield partial
        if folder.exists():
            for path in partial.iterdir():
                path.rename(folder / path.name)
        else:
            partial.rename(folder)
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {error.strerror}.") from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _write(suite: Suite, folder: Path) -> None:
    stored = FolderBlobs(folder / BLOBS_FOLDER)
    _dump(suite.header.model_dump(mode="json", exclude_defaults=True), folder / "suite.yaml")
    # Git must not convert line endings in files that are named by their hash.
    (folder / ".gitattributes").write_text(f"{BLOBS_FOLDER}/** -text\n")
    taken = {BLOBS_FOLDER, CHECKS_FOLDER}
    for stream in suite.streams:
        data = stream.model_dump(mode="json", exclude_defaults=True, exclude={"tasks"})
        data["tasks"] = [_task_data(task, suite.blobs, stored) for task in stream.tasks]
        _dump(data, folder / _folder_name(stream.participant, taken) / "stream.yaml")
    for name in stored_tree_blobs(suite):
        stored.put(suite.blobs.get(name))
    for path, entry in suite.check_files.items():
        destination = folder / CHECKS_FOLDER / path
        destination.parent.mkdir(parents=True, exist_ok=True)
        destination.write_bytes(suite.blobs.get(entry.blob))


def _folder_name(participant: str, taken: set[str]) -> str:
    name = stem = re.sub(r"\W+", "-", participant.lower()).strip("-_")[:50] or "participant"
    while name in taken:
        name = f"{stem}-{len(taken)}" if name == stem else f"{name}-x"
    taken.add(name)
    return name


def _task_data(task: Task, blobs: Blobs, stored: Blobs) -> dict[str, Any]:
    def spell(changes: Changes) -> dict[str, Any]:
        return {path: entry and _file_data(entry, blobs, stored) for path, entry in changes.items()}

    data = task.model_dump(mode="json", exclude_defaults=True, by_alias=True)
    if task.inputs:
        data["inputs"] = spell(task.inputs)
    if task.reference.files:
        data["reference"]["files"] = spell(task.reference.files)
    return data


def _file_data(entry: Entry, blobs: Blobs, stored: Blobs) -> Any:
    if entry.kind == "folder":
        return {"folder": True}
    if entry.kind == "link":
        return {"link": blobs.get(entry.blob).decode(errors="replace")}
    text = text_of(entry, blobs) if blobs.size(entry.blob) <= MAX_INLINE_BYTES else None
    data = {"blob": stored.put(blobs.get(entry.blob))} if text is None else {"text": text}
    if entry.kind == "executable":
        return {**data, "executable": True}
    return data if text is None else text


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    """Writes text of several lines as a block, which people can read and edit."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = "|" if "\n" in text else None
        if re.search("[\x85\u2028\u2029]", text):
            style = '"'
        elif re.fullmatch(r"-?\d+(\.\d+)?[eE][+-]?\d+|(?i:true|false)", text):
            style = "'"
        return yaml.ScalarNode("tag:yaml.org,2002:str", str(text), style=style)


_Dumper.add_representer(str, _Dumper.represent_text)


def _dump(data: dict[str, Any], path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
    path.write_bytes(text.encode())
