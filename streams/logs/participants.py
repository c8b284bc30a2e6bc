"""Whose work a session is. No log says so, but its folders often tell."""

import re
import zlib
from collections.abc import Callable
from pathlib import Path

from streams.logs.events import Session
from streams.logs.paths import posix
from streams.reconstruction.privacy.words import is_placeholder
from weave.errors import InputError

NOBODY = "unknown"

_HOME = re.compile(r"(?:/mnt)?(?:/[a-z])?/(?:home|Users)/([^/]+)")


def participant_namer(
    source: Path, participant: str | None, group_by: str | None
) -> Callable[[Session], str]:
    """The function that names a session's participant, as the flags ask."""
    if participant is not None:
        if group_by:
            raise InputError("--participant makes one stream of all the logs. Remove --group-by.")
        if not participant.strip() or not participant.isprintable() or len(participant) > 200:
            raise InputError("--participant: a name is one line of 1 to 200 characters.")
        return lambda session: participant.strip()
    ways: dict[str, Callable[[Session], str]] = {
        "user": user_of,
        "project": _project,
        "folder": lambda session: _folder(session, source),
    }
    if (group_by or "user") not in ways:
        raise InputError(f"--group-by is one of {', '.join(ways)}, not {group_by!r}.")
    return ways[group_by or "user"]


def user_of(session: Session) -> str:
    """The account whose home folder the session worked in."""
    home = _HOME.match(posix(session.folder or "/"))
    return session.participant or (home[1] if home and not is_placeholder(home[1]) else NOBODY)


def _project(session: Session) -> str:
    """A number tells two folders of one name apart, and a project's name from a person's."""
    if not session.folder:
        return NOBODY
    folder = posix(session.folder)
    return f"{folder.rpartition('/')[2][:100]} {zlib.crc32(folder.encode()) % 10**6:06}".strip()


def _folder(session: Session, source: Path) -> str:
    parts = session.path.relative_to(source).parts
    if len(parts) < 2:
        raise InputError(
            f"{session.path} is in no participant's folder. With --group-by folder, "
            "give a folder that holds one folder of logs for each participant."
        )
    return parts[0]
