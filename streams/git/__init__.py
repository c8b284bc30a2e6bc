"""Imports a git history: an author is a participant, and a commit is a task."""

from collections.abc import Sequence
from typing import Annotated, Unpack

from streams.git.filters import Filters
from streams.git.gathering import gather_commits
from streams.git.history import open_history
from streams.reconstruction import Options, reconstruct
from weave.suite import Imported

__all__ = ["import_repository"]


def import_repository(
    source: str,
    *,
    author: Annotated[Sequence[str], "Keep the authors whose name or address holds this."] = (),
    skip_author: Annotated[Sequence[str], "Leave out such authors."] = (),
    path: Annotated[Sequence[str], "Keep only this file, folder or glob in every workspace."] = (),
    since: Annotated[str | None, "Keep the commits from this day on."] = None,
    until: Annotated[str | None, "Keep the commits up to this day."] = None,
    **options: Unpack[Options],
) -> Imported:
    """Make a suite of a local repository or a bundle."""
    filters = Filters(author, skip_author, path, since, until)
    with open_history(source) as history:
        gathered = gather_commits(history, filters)
    return reconstruct(gathered, **options)
