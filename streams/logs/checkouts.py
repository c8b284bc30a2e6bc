"""The commit of the user's repository that an uncommitted turn started from."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from streams.git.objects import MissingObject, Objects, OversizedObject
from streams.git.repository import Repository
from streams.git.snapshots import Snapshots, TooManyFiles
from streams.logs.effects import Unrebuildable
from streams.logs.events import Session
from streams.logs.exchanges import Exchange
from streams.logs.paths import posix
from weave.errors import InputError
from weave.tree import Tree

_UNREADABLE = "its commit in --repo is too large or lacks objects"


class Checkouts:
    """Reads trees from git's objects. The repository itself is not touched."""

    def __init__(
        self,
        repository: Repository,
        objects: Objects,
        snapshots: Snapshots,
        sessions: Sequence[Session],
        committed: Collection[Exchange],
    ) -> None:
        self._objects = objects
        self._snapshots = snapshots
        self.name = re.sub(r"\.(git|bundle)$", "", Path(repository.source).resolve().name)
        # By the time of committing, since a rebased commit may hold work later than its own date.
        log = repository.output("log", "--first-parent", "--format=%ct %T", repository.head, "--")
        self._newest_first = [
            (int(at), tree.decode()) for at, tree in map(bytes.split, log.splitlines())
        ]
        self.folders = self._own_folders(sessions, committed)
        """Those of the sessions that worked in this repository."""

    def snapshot_for(self, exchange: Exchange) -> str | None:
        """The tree that the agent itself saved at the prompt, uncommitted work included."""
        return self._tree_of(exchange.opening.commit if exchange.opening else None)

    def tree_for(self, exchange: Exchange) -> str | None:
        """That of the commit which the log names, or else of the last one before the prompt."""
        if named := self._tree_of(exchange.session.commit):
            return named
        return self._last_before(exchange) if exchange.session.start else None

    def moved_on(self, exchange: Exchange, paths: Collection[str]) -> bool:
        """Whether commits since the prompt have changed one of those files."""
        then = self._last_before(exchange) if exchange.session.start else None
        if then is None or then == self._newest_first[0][1]:
            return False
        before, now = self.files(then), self.files(self._newest_first[0][1])
        return any(before.get(path) != now.get(path) for path in paths)

    def files(self, tree: str) -> Tree:
        """Raises Unrebuildable."""
        try:
            return self._snapshots.read(tree).files
        except (MissingObject, OversizedObject, TooManyFiles):
            raise Unrebuildable(_UNREADABLE) from None

    def _last_before(self, exchange: Exchange) -> str | None:
        asked = int(exchange.at.timestamp())
        return next((tree for at, tree in self._newest_first if at < asked), None)

    def _own_folders(
        self, sessions: Sequence[Session], committed: Collection[Exchange]
    ) -> set[str | None]:
        named = re.compile(rf"/{re.escape(self.name)}(/|$|[._-]+worktrees?/)")
        own = {turn.session.folder for turn in committed} | {
            session.folder
            for session in sessions
            if named.search(posix(session.folder or "/")) or self._tree_of(session.commit)
        }
        folders = {session.folder for session in sessions}
        if own or len(folders) == 1:
            return own or folders
        listed = ", ".join(sorted(filter(None, folders))[:5])
        raise InputError(
            f"The logs are of several projects ({listed}), and none has the name or a commit of "
            "--repo. Import the logs of one project, or name the repository's folder as it was."
        )

    def _tree_of(self, commit: str | None) -> str | None:
        if not commit or not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", commit):
            return None
        try:
            found = re.match(rb"tree ([0-9a-f]+)\n", self._objects.read(commit))
        except (MissingObject, OversizedObject):
            return None
        return found[1].decode() if found else None
