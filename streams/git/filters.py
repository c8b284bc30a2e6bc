"""The commits and paths that the user asked for."""

import re
from collections.abc import Sequence
from datetime import date
from fnmatch import fnmatchcase
from functools import cache

from streams.git.history import History
from streams.reconstruction.reasons import Reason
from weave.errors import InputError
from weave.reading import read_moment
from weave.tree import parents


class Filters:
    """An author is chosen with all their aliases, and days are in the author's time zone."""

    def __init__(
        self,
        authors: Sequence[str],
        skipped: Sequence[str],
        paths: Sequence[str],
        since: str | None,
        until: str | None,
    ) -> None:
        self._authors = authors
        self._skipped = skipped
        self._paths = [re.sub(r"^(\./|/)+|/+$", "", path.replace("\\", "/")) for path in paths]
        if {"", "."} & set(self._paths):
            self._paths = []
        self._since = _day("--since", since) or date.min
        self._until = _day("--until", until) or date.max
        if self._since > self._until:
            raise InputError(f"--since {since} is later than --until {until}. Swap them.")
        self.has_path = cache(self._has_path)

    def left_out(self, history: History) -> dict[str, Reason]:
        """The reason for each commit that is not wanted, by its id."""
        chosen = _matching("--author", self._authors, history)
        skipped = _matching("--skip-author", self._skipped, history)
        reasons = {}
        for commit in (each for each in history.commits if len(each.parents) < 2):
            participant = history.names[commit.author]
            if participant in skipped or (chosen and participant not in chosen):
                reasons[commit.id] = Reason.OTHER_AUTHOR
            elif not chosen and commit.author in history.bots:
                reasons[commit.id] = Reason.BOT
            elif not self._since <= commit.at.date() <= self._until:
                reasons[commit.id] = Reason.OTHER_DATE
        return reasons

    def _has_path(self, path: str) -> bool:
        return not self._paths or any(
            each == wanted or fnmatchcase(each, wanted)
            for wanted in self._paths
            for each in (path, *parents(path))
        )


def _day(flag: str, text: str | None) -> date | None:
    try:
        return None if text is None else read_moment(text).date()
    except ValueError as error:
        raise InputError(f"{flag}: {error}.") from error


def _matching(flag: str, texts: Sequence[str], history: History) -> set[str]:
    spellings = {
        f"{each.name} <{each.address}>".casefold(): history.names[commit.author]
        for commit in history.commits
        for each in (commit.author, commit.as_written)
    }
    found: set[str] = set()
    for text in texts:
        names = {name for spelling, name in spellings.items() if text.casefold() in spelling}
        if not names:
            raise InputError(
                f"{flag}: no author's name or address holds {text!r}. "
                "`git shortlog -se HEAD` lists them."
            )
        found |= names
    return found
