"""Imports a git history: an author is a participant, and a commit is a task."""

from collections.abc import Sequence
from typing import Unpack

from streams.git.filters import Filters
from streams.git.gathering import gather
from streams.git.repository import open_repository
from streams.reconstruction import Options, reconstruct
from weave.suite import Imported

__all__ = ["import_repository"]


def import_repository(
    source: str,
    *,
    author: Sequence[str] = (),
    skip_author: Sequence[str] = (),
    path: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    **options: Unpack[Options],
) -> Imported:
    """Make a suite of a local repository or a bundle."""
    filters = Filters(author, skip_author, path, since, until)
    with open_repository(source) as repository:
        gathered = gather(repository, filters)
    return reconstruct(gathered, **options)
