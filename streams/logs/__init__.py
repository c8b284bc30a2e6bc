"""Imports agents' logs: what was asked, with all that the agent did for it, is a task."""

from typing import Annotated, Unpack

from streams.logs.gathering import gather_logs
from streams.reconstruction import Options, reconstruct
from weave.suite import Imported

__all__ = ["gather_logs", "import_logs"]


def import_logs(
    source: str,
    *,
    repo: Annotated[str | None, "The repository whose commits hold the work."] = None,
    participant: Annotated[str | None, "Whose sessions these are."] = None,
    group_by: Annotated[str | None, "What makes a participant: user, project or folder."] = None,
    **options: Unpack[Options],
) -> Imported:
    """Make a suite of a log, or of a folder of logs."""
    gathered = gather_logs(source, repo=repo, participant=participant, group_by=group_by)
    return reconstruct(gathered, **options)
