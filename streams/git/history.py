"""A repository as every importer sees it: its commits, its people, and what each commit changed."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from streams.git.commits import Commit, read_commits, read_mailmap
from streams.git.objects import Objects, Unreadable, open_objects
from streams.git.participants import find_bots, find_people
from streams.git.repository import Repository, open_repository
from streams.git.snapshots import Snapshot, Snapshots
from streams.reconstruction.pieces import ID_LENGTH, Piece
from streams.reconstruction.reasons import Reason
from weave.blobs import MemoryBlobs
from weave.tree import changes_between, store_tree

_REVERTS = re.compile(r"This reverts commit ([0-9a-f]{40,64})")


class History:
    """The commits are listed at once, and their files are read when they are asked for."""

    def __init__(self, repository: Repository, objects: Objects, commits: list[Commit]) -> None:
        self.repository = repository
        self.objects = objects
        self.commits = commits
        self.by_id = {commit.id: commit for commit in commits}
        self.bots = find_bots(commits)
        self.names, self.people = find_people(commits, read_mailmap(repository), self.bots)
        self.blobs = MemoryBlobs()
        self.snapshots = Snapshots(objects, self.blobs)
        self._reverted = {name for commit in commits for name in _REVERTS.findall(commit.message)}

    def piece(
        self, commit: Commit, *, has_path: Callable[[str], bool] = bool, spared: int = 0
    ) -> Piece | Reason:
        """Return the commit as a piece of its author's work, or the reason why it gives none.

        A target can do without `spared` files that are missing or too large, such as images.
        """
        if commit.cut_off or len(commit.parents) > 1:
            return Reason.CUT_OFF if commit.cut_off else Reason.MERGE
        parent = self.by_id[commit.parents[0]].tree if commit.parents else None
        try:
            start = self.snapshots.read(parent) if parent else Snapshot()
            end = self.snapshots.read(commit.tree)
        except Unreadable as error:
            return error.reason
        before, after = start.within(has_path), end.within(has_path)
        differing = sorted(before.left_out.items() ^ after.left_out.items())
        unseen = {path: reason for path, (reason, _) in differing}
        changes = changes_between(before.files, after.files)
        changes = {path: entry for path, entry in changes.items() if path not in unseen}
        if not changes:
            nothing = Reason.EMPTY_COMMIT if start == end else Reason.OTHER_PATH
            return next(iter(unseen.values()), nothing)
        absent = (reason for reason, _ in before.left_out.values() if reason != Reason.REFUSED_PATH)
        is_spared = len(before.left_out | after.left_out) <= spared
        obstacles = [] if is_spared else [*unseen.values(), *absent]
        undone = Reason.REVERTED if commit.id in self._reverted else None
        return Piece(
            id=commit.id[:ID_LENGTH],
            participant=self.names[commit.author],
            at=commit.at,
            start=store_tree(before.files, self.blobs),
            changes=changes,
            summary=commit.message,
            history_only=next(iter(obstacles), undone),
        )


@contextmanager
def open_history(source: str, *, branches: bool = False) -> Iterator[History]:
    """Open the history of a repository's head and, with `branches`, of its other branches too."""
    with open_repository(source) as repository, open_objects(repository) as objects:
        yield History(repository, objects, read_commits(repository, branches=branches))
