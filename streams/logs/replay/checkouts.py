"""The commit of the user's repository that an uncommitted turn started from."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from streams.git.history import History
from streams.git.objects import Unreadable
from streams.logs.events import Session
from streams.logs.paths import posix
from streams.logs.replay.workspace import Unrebuildable
from streams.logs.turns import Turn
from streams.reconstruction.reasons import Reason
from weave.errors import InputError
from weave.tree import Tree


class Checkouts:
    """Reads trees from git's objects. The repository itself is not touched."""

    def __init__(
        self, history: History, sessions: Sequence[Session], committed: Collection[Turn]
    ) -> None:
        self._history = history
        self.name = re.sub(r"\.(git|bundle)$", "", Path(history.repository.source).resolve().name)
        self._newest_first = [history.by_id[history.repository.head]]
        while parents := self._newest_first[-1].parents:
            self._newest_first.append(history.by_id[parents[0]])
        self.folders = self._own_folders(sessions, committed)
        """The folders of the sessions that worked in this repository."""

    def snapshot_for(self, turn: Turn) -> str | None:
        """The tree that the agent itself saved at the prompt, uncommitted work included."""
        return self._tree_of(turn.opening.commit if turn.opening else None)

    def tree_for(self, turn: Turn) -> str | None:
        """The tree of the commit that the log names, or else of the last before the prompt."""
        return self._tree_of(turn.session.commit) or self._last_before(turn)

    def moved_on(self, turn: Turn, paths: Collection[str]) -> bool:
        """Whether commits since the prompt have changed one of those files."""
        latest = self._newest_first[0].tree
        before, now = self.files(self._last_before(turn) or latest), self.files(latest)
        return any(before.get(path) != now.get(path) for path in paths)

    def files(self, tree: str) -> Tree:
        """Return the files of a tree, or raise Unrebuildable."""
        try:
            return self._history.snapshots.read(tree).files
        except Unreadable:
            raise Unrebuildable(Reason.UNREADABLE_COMMIT) from None

    def _last_before(self, turn: Turn) -> str | None:
        """The time of committing counts, since a rebased commit may hold work after its date."""
        asked = turn.at.replace(microsecond=0)
        earlier = (commit.tree for commit in self._newest_first if commit.committed < asked)
        return next(earlier, None) if turn.session.start else None

    def _own_folders(
        self, sessions: Sequence[Session], committed: Collection[Turn]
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
            found = re.match(rb"tree ([0-9a-f]+)\n", self._history.objects.read(commit))
        except Unreadable:
            return None
        return found[1].decode() if found else None
