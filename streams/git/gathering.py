"""Makes each commit into a piece of its author's work."""

from collections import Counter
from collections.abc import Callable, Sequence

from streams.git.commits import Commit, read_commits, read_mailmap, reverted
from streams.git.filters import Filters
from streams.git.fixups import folded
from streams.git.objects import MissingObject, Objects, OversizedObject, open_objects
from streams.git.participants import find_people
from streams.git.repository import Repository
from streams.git.snapshots import Snapshot, Snapshots, TooManyFiles
from streams.reconstruction.pieces import ID_LENGTH, Gathered, Piece
from streams.reconstruction.reasons import Reason
from weave.blobs import Blobs, MemoryBlobs
from weave.errors import InputError
from weave.progress import Progress
from weave.tree import changes_between, store_tree


def gather(repository: Repository, filters: Filters) -> Gathered:
    """The suite is named by its commits and not by its folder, so every clone gives the same."""
    commits = read_commits(repository)
    participants, people = find_people(commits, read_mailmap(repository))
    left_out = filters.left_out(commits, participants)
    blobs = MemoryBlobs()
    pieces: list[Piece] = []
    latest: dict[str, int] = {}
    dropped = Counter[str]()
    with open_objects(repository) as objects, Progress("gather", len(commits), shown=True) as bar:
        reader = CommitReader(commits, objects, blobs, filters.has_path)
        for commit in commits:
            bar.advance()
            name = participants[commit.author]
            piece = (len(commit.parents) < 2 and left_out.get(commit.id)) or reader.piece(
                commit, name
            )
            if isinstance(piece, Reason):
                dropped[piece] += 1
            elif name in latest and (
                task := folded(pieces[latest[name]], piece, repository, blobs)
            ):
                pieces[latest[name]] = task
                dropped[Reason.FOLDED] += 1
            else:
                latest[name] = len(pieces)
                pieces.append(piece)
    if not pieces:
        counts = "; ".join(f"{reason}: {count}" for reason, count in dropped.most_common())
        raise InputError(
            f"No commit of {repository.source} can be a task ({counts}). Widen the filters, or "
            "import a full clone, made without --depth or --filter, whose commits change files."
        )
    return Gathered(
        name=f"git-{commits[0].id[:ID_LENGTH]}",
        description=f"A git history up to commit {commits[-1].id[:ID_LENGTH]}.",
        pieces=pieces,
        blobs=blobs,
        people=people,
        dropped=dropped,
    )


class CommitReader:
    """Reads a commit as the start state and the changes of a piece."""

    def __init__(
        self,
        commits: Sequence[Commit],
        objects: Objects,
        blobs: Blobs,
        has_path: Callable[[str], bool] = lambda path: True,
        spared: int = 0,
    ) -> None:
        """A task can do without `spared` files that are missing or too large, such as images."""
        self._spared = spared
        self.blobs = blobs
        self.snapshots = Snapshots(objects, blobs)
        self._trees = {commit.id: commit.tree for commit in commits}
        self._reverted = reverted(commits)
        self._has_path = has_path

    def piece(self, commit: Commit, participant: str) -> Piece | Reason:
        """The piece, or why the commit gives none."""
        if commit.cut_off or len(commit.parents) > 1:
            return Reason.CUT_OFF if commit.cut_off else Reason.MERGE
        parent = self._trees[commit.parents[0]] if commit.parents else None
        try:
            whole = [
                self.snapshots.read(tree) if tree else Snapshot() for tree in (parent, commit.tree)
            ]
        except MissingObject:
            return Reason.MISSING_OBJECTS
        except (OversizedObject, TooManyFiles):
            return Reason.LARGE_WORKSPACE
        before, after = map(self._within_paths, whole)
        differing = sorted(before.left_out.items() ^ after.left_out.items())
        unseen = {path: reason for path, (reason, _) in differing}
        changes = changes_between(before.files, after.files)
        changes = {path: entry for path, entry in changes.items() if path not in unseen}
        if not changes:
            nothing = Reason.EMPTY_COMMIT if whole[0] == whole[1] else Reason.OTHER_PATH
            return next(iter(unseen.values()), nothing)
        absent = (reason for reason, _ in before.left_out.values() if reason != Reason.REFUSED_PATH)
        obstacles = [*unseen.values(), *absent]
        if len(before.left_out | after.left_out) <= self._spared:
            obstacles = []
        undone = [Reason.REVERTED] * (commit.id in self._reverted)
        return Piece(
            id=commit.id[:ID_LENGTH],
            participant=participant,
            at=commit.at,
            start=store_tree(before.files, self.blobs),
            changes=changes,
            summary=commit.message,
            history_only=next(iter((*obstacles, *undone)), None),
        )

    def _within_paths(self, snapshot: Snapshot) -> Snapshot:
        wanted = self._has_path
        return Snapshot(
            {path: entry for path, entry in snapshot.files.items() if wanted(path)},
            {path: why for path, why in snapshot.left_out.items() if wanted(path)},
        )
