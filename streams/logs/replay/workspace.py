"""Follows one project's files through its turns, by what the logs show of them."""

import posixpath
import re
from collections.abc import Callable

from streams.logs.events import UNKNOWN_FOLDER
from streams.logs.paths import posix
from streams.reconstruction.pieces import is_refused_path
from streams.reconstruction.reasons import Reason
from weave.blobs import Blobs
from weave.tree import Entry, Tree, apply_changes, parents, size_problem, text_of

_CACHE = re.compile(r"(^|/)(__pycache__|node_modules|\.\w+_cache)(/|$)")


class Unrebuildable(Exception):
    """The files cannot be followed beyond this point. A `command` or a tool may be to blame."""

    def __init__(self, reason: str, command: str | None = None) -> None:
        self.reason = reason
        self.command = command


class Workspace:
    """A commit's files, or none, and over them what the logs have shown since.

    Paths are given as they were logged. A file outside the project is no part of the work, but it
    may be run or copied in. Any method raises Unrebuildable if it cannot tell the result.
    """

    def __init__(self, root: str, blobs: Blobs) -> None:
        self.folder = root
        """The folder that relative paths start from."""
        self._root = posix(root).rstrip("/") + "/"
        self._blobs = blobs
        self._base: Tree | None = None
        self._known: dict[str, Entry | None] = {}
        self._base_holds = True
        self._outside: dict[str, Entry | None] = {}
        self._start: dict[str, Entry | None] = {}
        self._touched: set[str] = set()

    def rebase(self, base: Tree, *, keep_edits: bool) -> None:
        """Move to another commit. Edits that it has not overtaken may be kept."""
        old = self._base or {}
        kept = self._known.items() if keep_edits else ()
        self._known = {path: entry for path, entry in kept if old.get(path) == base.get(path)}
        self._base, self._base_holds = base, True

    def lose_track(self) -> None:
        """After this, a file is known only once a log shows it again."""
        self._known, self._outside, self._base_holds = {}, {}, False

    def follow(self, replay: Callable[["Workspace"], None]) -> tuple[Tree, Tree]:
        """Replay one turn, and return the files before and after it."""
        self._start, self._touched = dict(self._known), set()
        replay(self)
        before, after = self._tree(self._start), self._tree(self._known)
        if size_problem(before, self._blobs) or size_problem(after, self._blobs):
            raise Unrebuildable(Reason.LARGE_WORKSPACE)
        return before, after

    def absolute(self, logged: str) -> str:
        """A logged path, starting from the present folder."""
        if re.match(r"/|[A-Za-z]:[\\/]", logged):
            return logged
        if self.folder == UNKNOWN_FOLDER:
            raise Unrebuildable(Reason.UNFOLLOWED)
        return posixpath.join(self.folder, logged)

    def text(self, logged: str) -> str | None:
        """A file's text, if it is known."""
        return text_of(self._entry(self._name(logged)), self._blobs)

    def show(self, logged: str, text: str | None) -> None:
        """Learn a file's whole content, or with None that there is no such file."""
        path = self._name(logged)
        entry = None if text is None else self._file(path, text)
        (self._outside if path.startswith("/") else self._known)[path] = entry
        if path in self._known and path not in self._touched:
            self._start[path] = entry

    def forget(self, logged: str) -> None:
        """Learn that a file has some unknown content, which is harmless outside the project."""
        if not (path := self._name(logged)).startswith("/"):
            raise Unrebuildable(Reason.UNFOLLOWED)
        self._outside[path] = None

    def write(self, logged: str, text: str, *, overwrites: bool = False) -> None:
        """Write a whole file. If the log says that it `overwrites` one, that must be known."""
        path = self._name(logged)
        if overwrites:
            self._existing(path)
        self._set(path, self._file(path, text))

    def append(self, logged: str, text: str) -> None:
        """Add to the end of a file, which is made if it is known not to be there."""
        if self._is_absent(self._name(logged)):
            self.write(logged, "")
        self.edit(logged, lambda old: old + text)

    def edit(self, logged: str, change: Callable[[str], str]) -> None:
        """Change the text of a file that is known."""
        if (path := self._name(logged)).startswith("/"):
            self.forget(logged)
        elif (text := text_of(self._existing(path), self._blobs)) is not None:
            self.write(logged, change(text))
        else:
            raise Unrebuildable(Reason.MISMATCH)

    def make_executable(self, logged: str) -> None:
        """Let a file be run."""
        if entry := self._existing(path := self._name(logged)):
            self._set(path, Entry("executable", entry.blob))

    def remove(self, logged: str) -> None:
        """Remove a file, or a folder with all that is in it."""
        path = self._name(logged)
        if self._root.startswith(path.rstrip("/") + "/"):
            raise Unrebuildable(Reason.UNFOLLOWED)
        beneath = [each for each in self._tree(self._known) if f"{each}/".startswith(f"{path}/")]
        if not beneath and not self._is_absent(path) and not _CACHE.search(path):
            self._existing(path)
        for each in [path] if path.startswith("/") else beneath:
            self._set(each, None)

    def copy(self, logged_source: str, logged_destination: str) -> None:
        """Copy a file to a path, or into a folder that is known."""
        source, destination = self._name(logged_source), self._name(logged_destination)
        entry, name = self._entry(source), posixpath.basename(source)
        if destination.startswith("/"):
            self._set(destination, entry)
            return
        if any(path.startswith(f"{destination}/") for path in self._tree(self._known)):
            destination += f"/{name}"
        elif "." in name and "." not in posixpath.basename(destination):
            # It is probably a folder that the log has not shown.
            raise Unrebuildable(Reason.UNFOLLOWED)
        if entry is None:
            raise Unrebuildable(Reason.MISMATCH if self._is_absent(source) else Reason.UNKNOWN_FILE)
        self._set(destination, entry)

    def _tree(self, known: dict[str, Entry | None]) -> Tree:
        return apply_changes(self._base or {}, known)

    def _set(self, path: str, entry: Entry | None) -> None:
        if path.startswith("/"):
            self._outside[path] = entry
            return
        if entry and any(each.startswith(f"{path}/") and e for each, e in self._known.items()):
            raise Unrebuildable(Reason.MISMATCH)
        if entry and any(self._known.get(each) for each in parents(path)):
            raise Unrebuildable(Reason.MISMATCH)
        self._known[path] = entry
        self._touched.add(path)

    def _name(self, logged: str) -> str:
        """The path is relative to the project, or absolute if it cannot be in a workspace."""
        path = posix(self.absolute(logged))
        inside = path.removeprefix(self._root)
        return path if is_refused_path(inside) else inside

    def _entry(self, path: str) -> Entry | None:
        if path.startswith("/"):
            return self._outside.get(path)
        if path in self._known:
            return self._known[path]
        return self._base.get(path) if self._base and self._base_holds else None

    def _is_absent(self, path: str) -> bool:
        complete = self._base is not None and self._base_holds and not path.startswith("/")
        return self._entry(path) is None and (complete or path in self._known)

    def _existing(self, path: str) -> Entry | None:
        """A file's entry, which may be unknown only outside the project."""
        entry = self._entry(path)
        if entry is None and not path.startswith("/"):
            raise Unrebuildable(Reason.MISMATCH if self._is_absent(path) else Reason.UNKNOWN_FILE)
        return entry

    def _file(self, path: str, text: str) -> Entry:
        old = self._known.get(path) or (self._base or {}).get(path)
        runs = old is not None and old.kind == "executable"
        return Entry("executable" if runs else "file", self._blobs.put(text.encode()))
