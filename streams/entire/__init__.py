"""Imports the transcripts that the Entire CLI keeps in git: a commit, with its turns, is a task."""

from typing import Unpack

from streams.entire.gathering import gather_checkpoints
from streams.git.history import open_history
from streams.reconstruction import Options, reconstruct
from weave.suite import Imported

__all__ = ["import_entire"]


def import_entire(source: str, **options: Unpack[Options]) -> Imported:
    """Make a suite of a repository that holds the Entire CLI's checkpoints."""
    with open_history(source, branches=True) as history:
        gathered = gather_checkpoints(history)
    return reconstruct(gathered, **options)
