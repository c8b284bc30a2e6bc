"""What a log says happened to files. A path is as it was logged, absolute or not."""

from collections.abc import Iterable
from dataclasses import dataclass


class Unrebuildable(Exception):
    """The files cannot be followed beyond this point. The message is the reason."""

    command: str | None = None
    """The program or the tool that is to blame."""


UNKNOWN_FILE = "it changed a file whose content the log does not show (try --repo)"
MISMATCH = "a logged edit does not fit the file as it was rebuilt"
UNFOLLOWED = "a command or tool may have changed files in a way that the log does not show"
UNFINISHED = "the log ends before an edit's result"
DAMAGED_LOG = "a line of its log is damaged"
UNSEEN_SUBAGENT = "a subagent did part of it, and its steps are not in this log"


def unfollowed(command: str) -> Unrebuildable:
    """The error that blames a command or a tool."""
    error = Unrebuildable(UNFOLLOWED)
    error.command = command
    return error


@dataclass(frozen=True)
class Show:
    """The log holds a file's whole content, or with None says that there was no such file."""

    path: str
    text: str | None


@dataclass(frozen=True)
class Write:
    path: str
    text: str
    overwrites: bool = False
    """The log says that the file was there."""


@dataclass(frozen=True)
class Append:
    path: str
    text: str


@dataclass(frozen=True)
class Replace:
    path: str
    old: str
    new: str
    everywhere: bool = False


@dataclass(frozen=True)
class Hunk:
    """Some lines, with their ends, and those that take their place."""

    old: tuple[str, ...]
    new: tuple[str, ...]
    line: int | None = None
    """The index of the first, where the patch gives it."""
    after: tuple[str, ...] = ()
    """Lines that come before it, such as the heading of its function."""
    at_end: bool = False


@dataclass(frozen=True)
class Patch:
    path: str
    hunks: tuple[Hunk, ...]


@dataclass(frozen=True)
class Copy:
    path: str
    to: str


@dataclass(frozen=True)
class Remove:
    path: str


@dataclass(frozen=True)
class MakeExecutable:
    path: str


@dataclass(frozen=True)
class Run:
    """A script was run, which is harmless if it is known and writes nothing."""

    path: str


@dataclass(frozen=True)
class Scratch:
    """Output went to a file under /tmp, which is harmless unless the project is there too."""

    path: str


Effect = Show | Write | Append | Replace | Patch | Copy | Remove | MakeExecutable | Run | Scratch


def edits_nothing(effects: Iterable[Effect]) -> bool:
    """Whether it makes no difference which of them happened."""
    return all(isinstance(effect, Run | Scratch) for effect in effects)
