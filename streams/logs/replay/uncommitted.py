"""Makes a piece of each turn that no commit holds, with the files before and after it."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from functools import partial

from streams.logs.calls import edits_files
from streams.logs.events import Session
from streams.logs.pieces import piece_of, piece_of_history
from streams.logs.replay.checkouts import Checkouts
from streams.logs.replay.patches import replay_git_diff
from streams.logs.replay.tools import replay_calls
from streams.logs.replay.workspace import Unrebuildable, Workspace
from streams.logs.requests import asks_nothing, needs_an_image, undoes
from streams.logs.roots import folder_of, root_of
from streams.logs.turns import Turn
from streams.reconstruction import Piece
from streams.reconstruction.reasons import Reason
from weave.blobs import Blobs
from weave.tree import Tree, changes_between, store_tree


@dataclass
class _Project:
    workspace: Workspace
    session: Session | None = None
    tree: str | None = None


class Replay:
    """Follows each participant's projects from turn to turn."""

    def __init__(self, blobs: Blobs, checkouts: Checkouts | None) -> None:
        self.costs = Counter[str]()
        """For each command, how many turns that edit files are history only because of it."""
        self._blobs = blobs
        self._checkouts = checkouts
        self._projects: dict[tuple[str, object], _Project] = {}
        self._roots: dict[str, str] = {}

    def pieces(
        self, turns: list[Turn], committed: Container[Turn], name_of: Callable[[Session], str]
    ) -> Iterator[Piece]:
        """Committed turns give no piece, but a later turn may start before their commit."""
        for group in _tasks(turns, committed):
            turn = replace(group[0], events=[event for each in group for event in each.events])
            name, is_committed = name_of(turn.session), group[0] in committed
            try:
                root, before, after, reason = self._follow(turn, name)
            except Unrebuildable as error:
                root, before, after, reason = folder_of(turn), {}, {}, error.reason
                if error.command and edits_files(turn.events) and not is_committed:
                    self.costs[error.command] += 1
            if is_committed:
                continue
            if (changes := changes_between(before, after)) or turn.withdrawn:
                reason = _why_no_reference(turn, group[-1]) or reason
            if reason or not changes:
                piece = piece_of_history(turn, root, name)
                reason = reason or (None if turn.prompt else Reason.NO_PROMPT)
            else:
                parts = [(each, each.events) for each in group]
                piece = piece_of(parts, parts, [root], name)
                reason = piece.history_only
            start = store_tree(before, self._blobs)
            yield replace(piece, start=start, changes=changes, history_only=reason)

    def _follow(self, turn: Turn, participant: str) -> tuple[str, Tree, Tree, str | None]:
        """Return the project's folder, its files before and after, and why they make no target."""
        session, checkouts = turn.session, self._checkouts
        if checkouts and session.folder not in checkouts.folders:
            checkouts = None
        root = self._root(turn, checkouts) if checkouts else folder_of(turn)
        if turn.withdrawn:
            return root, {}, {}, None
        # Runs of a benchmark's agent share a folder's name, but each has a container of its own.
        key = participant, root if session.id and session.folder else session.path
        project = self._projects.setdefault(key, _Project(Workspace(root, self._blobs)))
        try:
            if session.history_only:
                raise Unrebuildable(session.history_only)
            if checkouts:
                _check_out(project, turn, checkouts)
            before, after = project.workspace.follow(partial(_replay, turn, root))
        except Unrebuildable:
            project.workspace.lose_track()
            raise
        finally:
            project.session = session
        changes = changes_between(before, after)
        is_discarded = checkouts and changes and checkouts.moved_on(turn, changes)
        return root, before, after, Reason.DISCARDED if is_discarded else None

    def _root(self, turn: Turn, checkouts: Checkouts) -> str:
        """The first turn that edits something in a folder settles its root for the later ones."""
        folder = folder_of(turn)
        if folder in self._roots:
            return self._roots[folder]
        tree = checkouts.tree_for(turn)
        root = root_of(turn, checkouts.files(tree) if tree else {}, checkouts.name)
        return self._roots.setdefault(folder, root) if edits_files(turn.events) else root


def _replay(turn: Turn, root: str, workspace: Workspace) -> None:
    session = turn.session
    if session.diff and sum(bool(event.prompt) for event in session.events) == 1:
        workspace.folder = root
        replay_git_diff(session.diff, workspace)
    else:
        replay_calls(turn.events, session.folder or root, workspace)


def _check_out(project: _Project, turn: Turn, checkouts: Checkouts) -> None:
    snapshot, tree = checkouts.snapshot_for(turn), checkouts.tree_for(turn)
    if snapshot:
        project.workspace.rebase(checkouts.files(snapshot), keep_edits=False)
    elif tree and tree != project.tree:
        # Between sessions, an edit that no commit took up was probably thrown away.
        project.workspace.rebase(checkouts.files(tree), keep_edits=project.session is turn.session)
    project.tree = tree


def _tasks(turns: list[Turn], committed: Container[Turn]) -> Iterator[list[Turn]]:
    """Group each turn with the answers and the "continue"s that finish its work."""
    groups: dict[Turn, list[Turn]] = {}
    for turn in turns:
        before = turn.previous
        is_free = turn not in committed and before not in committed
        joins = before and before in groups and is_free and _finishes(turn, before)
        groups[turn] = groups[before] if before and joins else []
        groups[turn].append(turn)
    return (group for first, group in groups.items() if group[0] is first)


def _finishes(turn: Turn, before: Turn) -> bool:
    is_open = before.interrupted or before.asks or not edits_files(before.events)
    stands = not (turn.withdrawn or before.withdrawn)
    return is_open and stands and asks_nothing(turn.events) and edits_files(turn.events)


def _why_no_reference(whole: Turn, last: Turn) -> Reason | None:
    """Why work that changed files is still no target, if it is not."""
    if last.withdrawn or (last.following and undoes(last.following)):
        return Reason.WITHDRAWN
    if last.interrupted:
        return Reason.INTERRUPTED
    if needs_an_image(whole.events):
        return Reason.IMAGE
    return Reason.NO_REQUEST if asks_nothing(whole.events) else None
