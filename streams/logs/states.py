"""The files before and after each exchange."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from streams.logs.checkouts import Checkouts
from streams.logs.effects import Effect, Unrebuildable
from streams.logs.events import Session
from streams.logs.exchanges import Exchange
from streams.logs.patches import git_diff
from streams.logs.roots import folder_of, root_of
from streams.logs.shell import located
from streams.logs.tools import edits_files, effects_of
from streams.logs.workspace import Workspace
from weave.blobs import Blobs
from weave.tree import Changes, changes_between, store_tree

_DISCARDED = "later commits changed its files, and none took up its work"


@dataclass(frozen=True)
class State:
    """Where an exchange started and what it changed, or why that is not known."""

    root: str
    start: str
    changes: Changes = field(default_factory=dict)
    unknown: str | None = None


@dataclass
class _Project:
    workspace: Workspace
    session: Session | None = None
    tree: str | None = None


class States:
    """Give it the exchanges in time order."""

    def __init__(self, blobs: Blobs, checkouts: Checkouts | None) -> None:
        self.costs = Counter[str]()
        """How many turns that edit files each command made history of."""
        self._blobs = blobs
        self._checkouts = checkouts
        self._projects: dict[tuple[str, object], _Project] = {}
        self._roots: dict[str, str] = {}

    def of(self, exchange: Exchange, participant: str) -> State:
        """The state of a turn that no commit holds."""
        try:
            return self._follow(exchange, participant)
        except Unrebuildable as reason:
            if reason.command and edits_files(exchange.events):
                self.costs[reason.command] += 1
            return State(folder_of(exchange), store_tree({}, self._blobs), unknown=str(reason))

    def follow_committed(self, exchange: Exchange, participant: str) -> None:
        """A later turn may start before the work is committed, or where `HEAD` lacks it."""
        with suppress(Unrebuildable):
            self._follow(exchange, participant)

    def _follow(self, exchange: Exchange, participant: str) -> State:
        session, root = exchange.session, folder_of(exchange)
        checkouts = self._checkouts
        if checkouts and session.folder not in checkouts.folders:
            checkouts = None
        if checkouts:
            root = self._root(exchange, checkouts)
        if exchange.withdrawn:
            return State(root, store_tree({}, self._blobs))
        # Runs of a benchmark's agent share a folder's name, but each has a container of its own.
        place = root if session.id and session.folder else session.path
        project = self._projects.setdefault(
            (participant, place), _Project(Workspace(root, self._blobs))
        )
        try:
            if session.history_only:
                raise Unrebuildable(session.history_only)
            if checkouts:
                _check_out(project, exchange, checkouts)
            before, after = project.workspace.follow(_effects(exchange, root))
        except Unrebuildable:
            project.workspace.lose_track()
            raise
        finally:
            project.session = session
        start, changes = store_tree(before, self._blobs), changes_between(before, after)
        discarded = checkouts and changes and checkouts.moved_on(exchange, changes)
        return State(root, start, changes, _DISCARDED if discarded else None)

    def _root(self, exchange: Exchange, checkouts: Checkouts) -> str:
        """The first turn that edits something in a folder settles it for the rest."""
        folder = folder_of(exchange)
        if folder in self._roots:
            return self._roots[folder]
        tree = checkouts.tree_for(exchange)
        root = root_of(exchange, checkouts.files(tree) if tree else {}, checkouts.name)
        return self._roots.setdefault(folder, root) if edits_files(exchange.events) else root


def _effects(exchange: Exchange, root: str) -> Iterable[Effect]:
    session = exchange.session
    if session.diff and sum(bool(event.prompt) for event in session.events) == 1:
        return (located(effect, root) for effect in git_diff(session.diff))
    return effects_of(exchange.events, session.folder or root)


def _check_out(project: _Project, exchange: Exchange, checkouts: Checkouts) -> None:
    snapshot = checkouts.snapshot_for(exchange)
    tree = snapshot or checkouts.tree_for(exchange)
    if snapshot:
        project.workspace.rebase(checkouts.files(snapshot), keep_edits=False)
    elif tree and tree != project.tree:
        # Between sessions, an edit that no commit took up was probably thrown away.
        same_session = project.session is exchange.session
        project.workspace.rebase(checkouts.files(tree), keep_edits=same_session)
    project.tree = checkouts.tree_for(exchange)
