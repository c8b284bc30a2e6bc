"""Finds the turns whose work each commit holds, by the lines that they wrote."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from posixpath import basename

from streams.git.commits import Commit
from streams.logs.commits.writings import Change, Fit, Writing, index_writings
from streams.logs.requests import asks_nothing, undoes
from streams.logs.turns import Turn
from streams.reconstruction import Piece
from streams.reconstruction.drafts import MAX_REQUESTED_FILES
from streams.reconstruction.text.edits import read_edits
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
        moves = self._moves(piece)
        changes = self._changes(piece, moves)
        held = _needed(
            [
                (path, fit)
                for path, change in changes.items()
                for writing in self._open(commit, path)
                if (fit := writing.fit(change))
            ]
        )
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
        held += self._superseded(commit, held)
        moved = {*moves, *moves.values()}
        written = {path: change for path, change in changes.items() if path not in moved}
        if not sessions and not _is_mostly(written, asked, held):
            return None
        asked -= {path for path in asked if changes[path].is_new and self._was_there(commit, path)}
        return self._take(commit, piece, held, asked | moved)

    def _was_there(self, commit: Commit, path: str) -> bool:
        """Whether the first call about a file edited it, so that no turn can have made it."""
        return bool(min(self._open(commit, path), key=lambda each: each.at).old)

    def _match_by_name(self, commit: Commit, piece: Piece, sessions: Sessions) -> Match | None:
        """Match work that commands did to the last turn that names the most of its files."""
        paths = set(self._changes(piece, {}))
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

    def _moves(self, piece: Piece) -> dict[str, str]:
        """The new path of each file that was renamed."""
        if None not in piece.changes.values() or len(piece.changes) > MAX_REQUESTED_FILES:
            return {}
        start = load_tree(piece.start, self._blobs)
        ends = {p: entry for p, entry in piece.changes.items() if not (entry and p in start)}
        edits = read_edits(start, ends, self._blobs)
        return {edit.old_path: edit.path for edit in edits if edit.old_path and edit.path}

    def _changes(self, piece: Piece, moves: Mapping[str, str]) -> dict[str, Change]:
        start, blobs = load_tree(piece.start, self._blobs), self._blobs
        ends = {path: piece.changes[moves.get(path, path)] for path in piece.changes}
        return {
            path: Change(
                text_of(start.get(path), blobs) or "",
                (text_of(entry, blobs) or "") if entry else None,
                deleted=piece.changes[path] is None,
            )
            for path, entry in ends.items()
            if not _GENERATED.search(path)
            and not (entry and entry.blob and blobs.size(entry.blob) > _MAX_BYTES)
        }

    def _open(self, commit: Commit, path: str) -> list[Writing]:
        return [
            each
            for each in self._writings.get(basename(path), ())
            # A rebase renews the time of committing, and an amendment keeps that of authoring.
            if commit.at - MAX_DELAY <= each.at <= commit.committed + _SLACK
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
                if not (before.following and undoes(before.following)):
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


def _needed(fits: list[tuple[str, Fit]]) -> list[tuple[str, Writing]]:
    """Leave out other work that only has lines in common with the commit's own.

    It may be a try that was thrown away, the next commit before a rebase, or another project.
    """
    projects = Counter(fit.writing.turn.session.folder for _, fit in fits for _ in fit.kept)
    home = max(projects, key=projects.__getitem__, default=None)

    def is_away(fit: Fit) -> bool:
        return bool(projects) and fit.writing.turn.session.folder != home

    def surest_first(pair: tuple[str, Fit]) -> tuple[bool, bool, datetime]:
        # A file that is written whole repeats earlier work, which an edit does not.
        fit = pair[1]
        return is_away(fit), bool(fit.lost or not fit.writing.old), fit.writing.at

    needed = []
    given: set[tuple[str, str]] = set()
    for path, fit in sorted(fits, key=surest_first):
        lines = {(path, line) for line in fit.kept}
        if not (lines and lines <= given and (fit.lost or is_away(fit))):
            needed.append((path, fit.writing))
            given |= lines
    return needed


def _is_mostly(
    changes: Mapping[str, Change], asked: set[str], held: list[tuple[str, Writing]]
) -> bool:
    """Whether the files that those writings made have half of the changed lines."""
    share = sum(
        change.size
        for path, change in changes.items()
        if path in asked and change.is_work_of([each for own, each in held if own == path])
    )
    return 2 * share >= sum(change.size for change in changes.values())
