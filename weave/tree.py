"""The state of a workspace: paths, each with a kind and a content hash."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from weave.blobs import Blobs
from weave.errors import InputError
from weave.hashing import canonical_json

__all__ = [
    "EMPTY_FOLDER",
    "MAX_FILE_BYTES",
    "MAX_WORKSPACE_BYTES",
    "MAX_WORKSPACE_FILES",
    "Changes",
    "Entry",
    "Kind",
    "Tree",
    "apply_changes",
    "changes_between",
    "load_tree",
    "parents",
    "path_problem",
    "size_problem",
    "store_tree",
    "text_of",
    "tree_blobs",
    "under_folders",
]

MAX_FILE_BYTES = 64 * 2**20
MAX_WORKSPACE_BYTES = 256 * 2**20
MAX_WORKSPACE_FILES = 50_000
MAX_PATH_DEPTH = 64
MAX_PATH_BYTES = 2048
MAX_NAME_BYTES = 255

Kind = Literal["file", "executable", "link", "folder"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One path's content. A link's blob holds its target; an empty folder has no blob."""

    kind: Kind
    blob: str = ""


EMPTY_FOLDER = Entry("folder")

Tree = Mapping[str, Entry]
"""Relative paths to entries. No path lies beneath another, so only empty folders are listed."""

Changes = Mapping[str, Entry | None]
"""Edits to a tree, in which None deletes."""


def path_problem(path: str) -> str | None:
    """Why a path cannot be in a workspace, if it cannot."""
    parts = path.split("/")
    if path.startswith("/") or ".." in parts:
        return "leaves the workspace; write it relative to the workspace, without '..'"
    if "" in parts or "." in parts or "\0" in path:
        return "has an empty part, a '.' part or a NUL; write it like notes/today.md"
    if len(parts) > MAX_PATH_DEPTH:
        return f"is nested more than {MAX_PATH_DEPTH} deep; flatten it"
    if len(path.encode()) > MAX_PATH_BYTES or max(len(p.encode()) for p in parts) > MAX_NAME_BYTES:
        return f"is over {MAX_PATH_BYTES} bytes, or has a name over {MAX_NAME_BYTES}; shorten it"
    return None


def size_problem(tree: Tree, blobs: Blobs) -> str | None:
    """Which limit on a workspace's size a tree is beyond, if any."""
    if len(tree) > MAX_WORKSPACE_FILES:
        return f"holds more than {MAX_WORKSPACE_FILES:,} files"
    total = 0
    for path, entry in tree.items():
        size = blobs.size(entry.blob) if entry.blob else 0
        if size > MAX_FILE_BYTES:
            return f"holds {path}, which is over {MAX_FILE_BYTES >> 20} MiB"
        total += size
    if total > MAX_WORKSPACE_BYTES:
        return f"is over {MAX_WORKSPACE_BYTES >> 20} MiB"
    return None


def parents(path: str) -> Iterator[str]:
    """The folders above a path, nearest first."""
    while "/" in path:
        path = path.rpartition("/")[0]
        yield path


def apply_changes(tree: Tree, changes: Changes) -> dict[str, Entry]:
    """The tree after the edits. An edit replaces whatever lay at, beneath or in the way of it."""
    if not changes:
        return dict(tree)
    written = {path: entry for path, entry in changes.items() if entry is not None}
    in_the_way = {parent for path in written for parent in parents(path)}
    kept = {
        path: entry
        for path, entry in tree.items()
        if path not in changes
        and path not in in_the_way
        and not any(parent in changes for parent in parents(path))
    }
    return kept | written


def changes_between(before: Tree, after: Tree) -> dict[str, Entry | None]:
    """The edits that turn one tree into the other, in path order."""
    paths = sorted(before.keys() | after.keys())
    changes = {path: after.get(path) for path in paths if before.get(path) != after.get(path)}
    return without_filled_folders(before, changes)


def without_filled_folders(before: Tree, changes: Changes) -> dict[str, Entry | None]:
    """The same edits. An empty folder that was filled is no longer listed, but is not deleted."""
    filled = {parent for path, entry in changes.items() if entry for parent in parents(path)}
    return {
        path: entry
        for path, entry in changes.items()
        if not (entry is None and path in filled and before.get(path) == EMPTY_FOLDER)
    }


def under_folders(trees: Mapping[str, Tree]) -> dict[str, Entry]:
    """One tree, with each of these in a folder of its name."""
    files: dict[str, Entry] = {}
    for folder, tree in trees.items():
        listed = {f"{folder}/{path}": entry for path, entry in tree.items()}
        files |= listed or {folder: EMPTY_FOLDER}
    return files


def store_tree(tree: Tree, blobs: Blobs) -> str:
    """Keep a tree as one blob a folder, so that two trees share their unchanged folders."""
    listing: dict[str, tuple[str, str]] = {}
    folders: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
    for path, entry in tree.items():
        name, _, rest = path.partition("/")
        if rest:
            folders[name][rest] = entry
        else:
            listing[name] = (entry.kind, entry.blob)
    for name, folder in folders.items():
        listing[name] = ("folder", store_tree(folder, blobs))
    return blobs.put(canonical_json(listing))


def load_tree(name: str, blobs: Blobs) -> dict[str, Entry]:
    """The tree that `store_tree` gave this name."""
    tree: dict[str, Entry] = {}
    waiting = [("", name)]
    visited = 0
    while waiting:
        prefix, folder = waiting.pop()
        for child, entry in _listing(folder, blobs).items():
            path = prefix + child
            visited += 1
            if problem := path_problem(path):
                raise InputError(f"In tree {name}, the path {path!r} {problem}.")
            # Folders may be shared, so a few small blobs can describe an endless tree.
            if visited > 4 * MAX_WORKSPACE_FILES:
                raise InputError(f"Tree {name} holds more than {MAX_WORKSPACE_FILES:,} files.")
            if entry.kind == "folder" and entry.blob:
                waiting.append((path + "/", entry.blob))
            else:
                tree[path] = entry
    return tree


def tree_blobs(name: str, blobs: Blobs, seen: set[str]) -> set[str]:
    """Every blob of a stored tree, passing over the folders in `seen` and adding to them."""
    if name in seen:
        return set()
    seen.add(name)
    found = {name}
    for entry in _listing(name, blobs).values():
        if entry.blob:
            found |= tree_blobs(entry.blob, blobs, seen) if entry.kind == "folder" else {entry.blob}
    return found


def text_of(entry: Entry | None, blobs: Blobs) -> str | None:
    """A file's text, or None for a binary file, a link, a folder or nothing."""
    if entry is None or entry.kind in ("link", "folder"):
        return None
    try:
        text = blobs.get(entry.blob).decode()
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text


_KINDS = frozenset(get_args(Kind))
_HEX = frozenset("0123456789abcdef")


def _listing(name: str, blobs: Blobs) -> dict[str, Entry]:
    try:
        listing = {child: Entry(*pair) for child, pair in json.loads(blobs.get(name)).items()}
        if all(
            "/" not in child and entry.kind in _KINDS and _HEX.issuperset(entry.blob)
            for child, entry in listing.items()
        ):
            return listing
    except (ValueError, TypeError, AttributeError):
        pass
    raise InputError(f"Blob {name} is not a tree. Import or copy the suite again.")
