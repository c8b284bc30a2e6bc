"""Finds the task folders beneath a source, and puts them in order."""

import re
from collections.abc import Iterator
from pathlib import Path

from weave.errors import InputError
from weave.reading import is_litter, typed_path

CONFIG_FILE = "task.toml"

_MAX_DEPTH = 4


def source_folder(source: str) -> Path:
    """The folder that the user means."""
    path = typed_path(source)
    if path.name == CONFIG_FILE and path.is_file():
        return path.parent
    if not path.is_dir():
        what = "is a file" if path.exists() else "does not exist"
        raise InputError(
            f"{path} {what}. Give a Harbor task's folder, which holds {CONFIG_FILE}, "
            "or a folder of such folders."
        )
    return path


def task_groups(root: Path) -> dict[str, list[Path]]:
    """Task folders in order, by the name of the folder that holds them."""
    folders = list(_task_folders(root, _MAX_DEPTH))
    if not folders:
        raise InputError(
            f"{root} holds no {CONFIG_FILE}. Give a Harbor task's folder, or a folder of them."
        )
    # Harbor's downloads wrap each task in a folder of its own, which is no grouping.
    parents, names = {each.parent for each in folders}, {each.name for each in folders}
    wrapped = len(parents) == len(names) == len(folders)
    groups: dict[str, list[Path]] = {}
    for folder in sorted(folders, key=lambda path: _natural(path.name)):
        at_top = wrapped or folder.parent == root
        name = name_of(root) if at_top else folder.parent.relative_to(root).as_posix()
        groups.setdefault(name, []).append(folder)
    return groups


def name_of(folder: Path) -> str:
    """The folder's name, even if it was given as `.`."""
    return (folder.resolve().name if folder.name in ("", "..") else folder.name) or "tasks"


def _task_folders(folder: Path, depth: int) -> Iterator[Path]:
    if (folder / CONFIG_FILE).exists():
        yield folder
    elif (folder / "task.yaml").exists():
        raise InputError(
            f"{folder / 'task.yaml'} is in the format of Terminal-Bench 1. "
            f"Convert the task to Harbor's, which has {CONFIG_FILE}."
        )
    elif (folder / "instruction.md").exists():
        raise InputError(f"{folder} has instruction.md but no {CONFIG_FILE}. Add that file.")
    elif depth:
        for child in sorted(folder.iterdir()):
            if child.is_dir() and not child.name.startswith(".") and not is_litter(child.name):
                yield from _task_folders(child, depth - 1)


def _natural(name: str) -> tuple[list[str | int], str]:
    """task-2 comes before task-10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
