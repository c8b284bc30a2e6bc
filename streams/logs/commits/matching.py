"""Finds the turns whose work each commit holds, by the lines that they wrote."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from posixpath import basename

from streams.git.commits import Commit
from streams.logs.commits.writings import Change, Writing, index_writings
from streams.logs.requests import asks_nothing
from streams.logs.turns import Turn
from streams.reconstruction import Piece
from weave.blobs import Blobs
from weave.tree import load_tree, text_of

MAX_DELAY = timedelta(days=30)
MAX_DELAY_BY_NAME = timedelta(hours=1)
# A call is logged when it starts, and git keeps whole seconds.
_SLACK = timedelta(seconds=2)
_MAX_BYTES = 2**20
_GENERATED = re.compile(r"(^|/)([^/]*\.lockb?|[^/]*-lock\.(json|yaml)|go\.sum)$")

Sessions = Mapping[str | None, datetime]
"""The ids of the sessions that a commit names, each with the time when it was done with it."""


@dataclass
class Match:
    """A commit, and the turns that made it."""

    commit: Commit
    piece: Piece
    """The commit's own start and changes."""
    ends: dict[Turn, int]
    """Each turn, with the position of its last call that the commit holds."""
    at: datetime
    asked: set[str]
    """The changed paths that those turns worked on."""


class Matcher:
    """A call belongs to the first commit that holds it, so a rebased copy matches nothing."""

    def __init__(self, turns: Sequence[Turn], blobs: Blobs) -> None:
        self._writings = index_writings(turns)
        self._blobs = blobs
        self._taken: set[Turn] = set()

    def may_match(self, commit: Commit, paths: Collection[str]) -> bool:
        """Whether any call wrote to those paths in time. This spares reading most commits."""
        return any(each.has_lines for path in paths for each in self._open(commit, path))

    def match(self, commit: Commit, piece: Piece, sessions: Sessions | None) -> Match | None:
        """Most of the commit must be the logs' work, unless it names `sessions` as its own."""
        changes = self._changes(piece)
        held = [
            (path, writing)
            for path, change in changes.items()
            for writing in self._open(commit, path)
            if writing.is_in(change)
        ]
        if not held:
            return self._match_by_name(commit, piece, sessions) if sessions else None
        turns = {writing.turn for _, writing in held}
        # A command that formats, moves or deletes a file holds none of its lines.
        asked = {path for path, _ in held} | {
            path
            for path in changes
            if piece.changes[path] is None
            and any(each.turn in turns for each in self._open(commit, path))
        }
        share = sum(changes[path].size for path in asked)
        if not sessions and 2 * share < sum(change.size for change in changes.values()):
            return None
        asked -= {path for path in asked if changes[path].is_new and self._was_there(commit, path)}
        return self._take(commit, piece, [*held, *self._superseded(commit, held)], asked)

    def _was_there(self, commit: Commit, path: str) -> bool:
        """Whether the first call about a file edited it, so that no turn can have made it."""
        return bool(min(self._open(commit, path), key=lambda each: each.at).old)

    def _match_by_name(self, commit: Commit, piece: Piece, sessions: Sessions) -> Match | None:
        """Match work that commands did to the last turn that names the most of its files."""
        paths = set(self._changes(piece))
        naming = [
            (path, writing)
            for path in paths
            for writing in self._open(commit, path)
            if (done := sessions.get(writing.turn.session.id))
            and -_SLACK <= done - writing.at <= MAX_DELAY_BY_NAME
        ]
        counts = Counter(turn for _, turn in {(path, each.turn) for path, each in naming})
        asking = [turn for turn in counts if not asks_nothing(turn.events)] or list(counts)
        if not asking:
            return None
        turn = max(asking, key=lambda each: (counts[each], each.at))
        return self._take(commit, piece, [pair for pair in naming if pair[1].turn is turn], paths)

    def _changes(self, piece: Piece) -> dict[str, Change]:
        start, blobs = load_tree(piece.start, self._blobs), self._blobs
        return {
            path: Change(
                text_of(start.get(path), blobs) or "",
                (text_of(entry, blobs) or "") if entry else None,
            )
            for path, entry in piece.changes.items()
            if not _GENERATED.search(path)
            and not (entry and entry.blob and blobs.size(entry.blob) > _MAX_BYTES)
        }

    def _open(self, commit: Commit, path: str) -> list[Writing]:
        return [
            each
            for each in self._writings.get(basename(path), ())
            if -_SLACK <= commit.committed - each.at <= MAX_DELAY
            and path not in each.claimed
            and each.concerns(path)
        ]

    def _superseded(
        self, commit: Commit, held: list[tuple[str, Writing]]
    ) -> list[tuple[str, Writing]]:
        """Find earlier tries at the same files, since their requests still count."""
        chain: set[Turn] = set()
        turns = {writing.turn for _, writing in held}
        for turn in turns:
            before = turn.previous
            while before and before not in self._taken and before not in turns:
                chain.add(before)
                before = before.previous
        return [
            (path, each)
            for path in {path for path, _ in held}
            for each in self._open(commit, path)
            if each.path and each.turn in chain
        ]

    def _take(
        self, commit: Commit, piece: Piece, held: list[tuple[str, Writing]], asked: set[str]
    ) -> Match:
        ends: dict[Turn, int] = {}
        for path, writing in sorted(held, key=lambda pair: (pair[1].at, pair[1].position)):
            writing.claimed.add(path)
            ends[writing.turn] = max(writing.position, ends.get(writing.turn, 0))
        self._taken |= ends.keys()
        ends = dict(sorted(ends.items(), key=lambda pair: pair[0].at))
        return Match(commit, piece, ends, max(writing.at for _, writing in held), asked)
