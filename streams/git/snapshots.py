"""Turns git's trees into workspaces."""

import stat
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache

from streams.git.objects import Objects, Unreadable
from streams.reconstruction.pieces import is_refused_path
from streams.reconstruction.reasons import Reason
from weave.blobs import Blobs
from weave.errors import InputError
from weave.tree import EMPTY_FOLDER, MAX_WORKSPACE_FILES, Entry, Kind

MAX_HISTORY_BYTES = 2 * 2**30

_SUBMODULE = 0o160000


@dataclass
class Snapshot:
    """A commit's files, and those of its paths that no workspace can have."""

    files: dict[str, Entry] = field(default_factory=dict)
    left_out: dict[str, tuple[Reason, str]] = field(default_factory=dict)
    """The reason for each path, and its git object, so that a change to it still shows."""

    def within(self, has_path: Callable[[str], bool]) -> "Snapshot":
        """The part of it whose paths pass a test."""
        return Snapshot(
            {path: entry for path, entry in self.files.items() if has_path(path)},
            {path: why for path, why in self.left_out.items() if has_path(path)},
        )


class Snapshots:
    """Reads each file's content once, however many commits hold it."""

    def __init__(self, objects: Objects, blobs: Blobs) -> None:
        self._objects = objects
        self._blobs = blobs
        self._blob = cache(self._copy)
        self._bytes = 0
        self._folder = lru_cache(maxsize=20_000)(objects.read_folder)
        self._is_refused = lru_cache(maxsize=4 * MAX_WORKSPACE_FILES)(is_refused_path)
        # A commit's tree is usually the next one's start.
        self.read = lru_cache(maxsize=4)(self._read)

    def _read(self, tree: str) -> Snapshot:
        snapshot = Snapshot()
        waiting = [("", tree)]
        visited = 0
        while waiting:
            prefix, folder = waiting.pop()
            for mode, file_name, name in self._folder(folder):
                visited += 1
                if visited > 4 * MAX_WORKSPACE_FILES:
                    raise Unreadable(Reason.LARGE_WORKSPACE)
                path = prefix + file_name.decode(errors="surrogateescape")
                if self._is_refused(path):
                    snapshot.left_out[path] = (Reason.REFUSED_PATH, name)
                elif stat.S_ISDIR(mode):
                    waiting.append((f"{path}/", name))
                elif isinstance(entry := self._entry(mode, name), Entry):
                    snapshot.files[path] = entry
                else:
                    snapshot.left_out[path] = (entry, name)
        return snapshot

    def _entry(self, mode: int, name: str) -> Entry | Reason:
        if stat.S_IFMT(mode) == _SUBMODULE:
            # A clone whose submodules were not fetched has an empty folder there too.
            return EMPTY_FOLDER
        blob = self._blob(name)
        if isinstance(blob, Reason):
            return blob
        if stat.S_ISLNK(mode):
            return Entry("link", blob) if _is_path(self._blobs.get(blob)) else Reason.REFUSED_PATH
        kind: Kind = "executable" if mode & stat.S_IXUSR else "file"
        return Entry(kind, blob)

    def _copy(self, name: str) -> str | Reason:
        try:
            content = self._objects.read(name)
        except Unreadable as error:
            return error.reason
        self._bytes += len(content)
        if self._bytes > MAX_HISTORY_BYTES:
            raise InputError(
                f"The versions of this repository's files come to over {MAX_HISTORY_BYTES >> 30} "
                "GiB. Import its recent history, with --since."
            )
        return self._blobs.put(content)


def _is_path(content: bytes) -> bool:
    text = content.decode(errors="replace")
    return 0 < len(content) < 4096 and "\0" not in text and "\ufffd" not in text
