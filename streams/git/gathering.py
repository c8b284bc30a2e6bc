"""Makes each commit into a piece of its author's work."""

from collections import Counter

from streams.git.filters import Filters
from streams.git.fixups import with_fix_up
from streams.git.history import History
from streams.reconstruction.pieces import ID_LENGTH, Gathered, Piece
from streams.reconstruction.reasons import Reason
from weave.errors import InputError
from weave.progress import Progress


def gather_commits(history: History, filters: Filters) -> Gathered:
    """The suite is named by its commits and not by its folder, so every clone gives the same."""
    commits, left_out = history.commits, filters.left_out(history)
    pieces: list[Piece] = []
    latest: dict[str, int] = {}
    dropped = Counter[str]()
    with Progress("gather", len(commits), shown=True) as progress:
        for commit in commits:
            progress.advance()
            name = history.names[commit.author]
            piece = left_out.get(commit.id) or history.piece(commit, has_path=filters.has_path)
            if isinstance(piece, Reason):
                dropped[piece] += 1
            elif name in latest and (task := with_fix_up(pieces[latest[name]], piece, history)):
                pieces[latest[name]] = task
                dropped[Reason.FOLDED] += 1
            else:
                latest[name] = len(pieces)
                pieces.append(piece)
    if not pieces:
        counts = "; ".join(f"{reason}: {count}" for reason, count in dropped.most_common())
        raise InputError(
            f"No commit of {history.repository.source} can be a task ({counts}). Widen the "
            "filters, or import a full clone, made without --depth or --filter, with real changes."
        )
    return Gathered(
        name=f"git-{commits[0].id[:ID_LENGTH]}",
        description=f"A git history up to commit {commits[-1].id[:ID_LENGTH]}.",
        pieces=pieces,
        blobs=history.blobs,
        people=history.people,
        dropped=dropped,
    )
