"""Follows one project's files through its exchanges, by what the logs show of them."""

import posixpath
import re
from collections.abc import Iterable

from streams.logs import effects
from streams.logs.effects import (
    MISMATCH,
    UNFOLLOWED,
    UNKNOWN_FILE,
    Effect,
    Unrebuildable,
    unfollowed,
)
from streams.logs.patches import apply_hunks
from streams.logs.paths import posix
from streams.logs.shell import may_write
from streams.reconstruction.pieces import is_refused_path
from streams.reconstruction.reasons import Reason
from weave.blobs import Blobs
from weave.tree import Entry, Tree, apply_changes, parents, size_problem, text_of

_CACHE = re.compile(r"(^|/)(__pycache__|node_modules|\.\w+_cache)(/|$)")


class Workspace:
    """A commit's files, or none, and over them what the logs have shown since."""

    def __init__(self, root: str, blobs: Blobs) -> None:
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
        self._known, self._base_holds = {}, False

    def follow(self, done: Iterable[Effect]) -> tuple[Tree, Tree]:
        """The files before and after one exchange. Raises Unrebuildable."""
        self._start, self._touched = dict(self._known), set()
        for effect in done:
            self._apply(effect)
        before, after = self._tree(self._start), self._tree(self._known)
        if size_problem(before, self._blobs) or size_problem(after, self._blobs):
            raise Unrebuildable(Reason.LARGE_WORKSPACE)
        return before, after

    def _tree(self, known: dict[str, Entry | None]) -> Tree:
        return apply_changes(self._base or {}, known)

    def _apply(self, effect: Effect) -> None:
        path = self._name(effect.path)
        match effect:
            case effects.Run():
                script = text_of(self._entry(path), self._blobs)
                if script is None or may_write(script):
                    raise unfollowed("a script")
            case effects.Copy():
                self._copy(path, self._name(effect.to))
            case _ if path.startswith("/"):
                self._apply_outside(path, effect)
            case effects.Scratch():
                raise Unrebuildable(UNFOLLOWED)
            case effects.Show():
                self._show(path, effect.text)
            case effects.Remove():
                self._remove(path)
            case effects.MakeExecutable():
                self._set(path, Entry("executable", self._existing(path).blob))
            case _:
                self._set(path, self._file(path, self._edited(path, effect)))

    def _apply_outside(self, path: str, effect: Effect) -> None:
        """A file elsewhere is no part of the work, but may be run or copied in."""
        if isinstance(effect, effects.Remove) and self._root.startswith(path.rstrip("/") + "/"):
            raise Unrebuildable(UNFOLLOWED)
        written = isinstance(effect, effects.Write) and self._file(path, effect.text)
        self._outside[path] = written or None

    def _edited(self, path: str, effect: Effect) -> str:
        if isinstance(effect, effects.Write):
            if effect.overwrites:
                self._existing(path)
            return effect.text
        if isinstance(effect, effects.Append) and self._is_absent(path):
            return effect.text
        text = text_of(self._existing(path), self._blobs)
        if text is not None and isinstance(effect, effects.Append):
            return text + effect.text
        if text is not None and isinstance(effect, effects.Patch):
            return apply_hunks(text, effect.hunks)
        if text is not None and isinstance(effect, effects.Replace):
            found = text.count(effect.old)
            if found == 1 or (found and effect.everywhere):
                return text.replace(effect.old, effect.new)
        raise Unrebuildable(MISMATCH)

    def _show(self, path: str, text: str | None) -> None:
        self._known[path] = None if text is None else self._file(path, text)
        if path not in self._touched:
            self._start[path] = self._known[path]

    def _remove(self, path: str) -> None:
        beneath = [each for each in self._tree(self._known) if f"{each}/".startswith(f"{path}/")]
        if not beneath and not self._is_absent(path) and not _CACHE.search(path):
            raise Unrebuildable(UNKNOWN_FILE)
        for each in beneath:
            self._set(each, None)

    def _copy(self, source: str, destination: str) -> None:
        if destination.startswith("/"):
            self._outside[destination] = self._entry(source)
            return
        if any(path.startswith(f"{destination}/") for path in self._tree(self._known)):
            destination += "/" + posixpath.basename(source)
        elif "." in posixpath.basename(source) and "." not in posixpath.basename(destination):
            # It is probably a folder that the log has not shown.
            raise Unrebuildable(UNFOLLOWED)
        self._set(destination, self._existing(source))

    def _set(self, path: str, entry: Entry | None) -> None:
        if entry and any(each.startswith(f"{path}/") and e for each, e in self._known.items()):
            raise Unrebuildable(MISMATCH)
        if entry and any(self._known.get(each) for each in parents(path)):
            raise Unrebuildable(MISMATCH)
        self._known[path] = entry
        self._touched.add(path)

    def _name(self, logged: str) -> str:
        """Relative to the workspace, or absolute for a path that cannot be in one."""
        path = posix(logged)
        inside = path.removeprefix(self._root)
        return path if is_refused_path(inside) else inside

    def _entry(self, path: str) -> Entry | None:
        if path.startswith("/"):
            return self._outside.get(path)
        if path in self._known:
            return self._known[path]
        return self._base.get(path) if self._base and self._base_holds else None

    def _is_absent(self, path: str) -> bool:
        complete = self._base is not None and self._base_holds
        return self._entry(path) is None and (complete or path in self._known)

    def _existing(self, path: str) -> Entry:
        entry = self._entry(path)
        if entry is None:
            raise Unrebuildable(MISMATCH if self._is_absent(path) else UNKNOWN_FILE)
        return entry

    def _file(self, path: str, text: str) -> Entry:
        old = self._known.get(path) or (self._base or {}).get(path)
        runs = old is not None and old.kind == "executable"
        return Entry("executable" if runs else "file", self._blobs.put(text.encode()))
