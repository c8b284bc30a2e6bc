"""Makes each commit into a piece of its author's work."""

from collections import Counter
from collections.abc import Mapping

from streams.git.commits import Commit, read_commits, read_mailmap
from streams.git.filters import Filters
from streams.git.fixups import folded
from streams.git.objects import MissingObject, OversizedObject, open_objects
from streams.git.participants import find_people
from streams.git.reasons import Reason
from streams.git.repository import Repository
from streams.git.snapshots import Snapshot, Snapshots, TooManyFiles
from streams.reconstruction.pieces import ID_LENGTH, Gathered, Piece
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
        reader = _Reader(commits, Snapshots(objects, blobs), filters, blobs)
        for commit in commits:
            bar.advance()
            name = participants[commit.author]
            piece = _unusable(commit, left_out) or reader.piece(commit, name)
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


def _unusable(commit: Commit, left_out: Mapping[str, Reason]) -> Reason | None:
    if commit.cut_off:
        return Reason.CUT_OFF
    return Reason.MERGE if len(commit.parents) > 1 else left_out.get(commit.id)


class _Reader:
    def __init__(
        self, commits: list[Commit], snapshots: Snapshots, filters: Filters, blobs: Blobs
    ) -> None:
        self._trees = {commit.id: commit.tree for commit in commits}
        self._snapshots = snapshots
        self._filters = filters
        self._blobs = blobs

    def piece(self, commit: Commit, participant: str) -> Piece | Reason:
        parent = self._trees[commit.parents[0]] if commit.parents else None
        try:
            whole = [
                self._snapshots.read(tree) if tree else Snapshot() for tree in (parent, commit.tree)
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
            nothing = Reason.NO_CHANGE if whole[0] == whole[1] else Reason.OTHER_PATH
            return next(iter(unseen.values()), nothing)
        absent = (reason for reason, _ in before.left_out.values() if reason != Reason.REFUSED_PATH)
        return Piece(
            id=commit.id[:ID_LENGTH],
            participant=participant,
            at=commit.at,
            start=store_tree(before.files, self._blobs),
            changes=changes,
            summary=commit.message,
            history_only=next(iter((*unseen.values(), *absent)), None),
        )

    def _within_paths(self, snapshot: Snapshot) -> Snapshot:
        wanted = self._filters.has_path
        return Snapshot(
            {path: entry for path, entry in snapshot.files.items() if wanted(path)},
            {path: why for path, why in snapshot.left_out.items() if wanted(path)},
        )
