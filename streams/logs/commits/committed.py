"""Makes a task of each commit that logged turns made: their requests, its parent and its result."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from posixpath import basename

from streams.git.commits import Commit, changed_paths
from streams.git.history import History
from streams.logs.commits.matching import Match, Matcher, Sessions
from streams.logs.events import Event, Session
from streams.logs.pieces import TurnParts, piece_of
from streams.logs.requests import needs_an_image, only_closes
from streams.logs.roots import root_of
from streams.logs.turns import Turn
from streams.reconstruction import Piece
from streams.reconstruction.reasons import Reason
from streams.reconstruction.text.clauses import words_of
from weave.blobs import Blobs
from weave.progress import Progress
from weave.tree import apply_changes, load_tree, store_tree

_SPARED_FILES = 10
_MIN_SUMMARY_WORDS = 6


def match_commits(
    history: History, turns: Sequence[Turn], vouched: Mapping[str, Sessions]
) -> tuple[list[Match], dict[str, Piece | str]]:
    """Match commits to turns. `vouched` holds the sessions that commits name as their own.

    Each such commit that no turn matches is returned too, as a piece or as why it is none.
    """
    commits, matcher = history.commits, Matcher(turns, history.blobs)
    paths = changed_paths(history.repository, since=min(each.at for each in turns))
    matches = []
    others: dict[str, Piece | str] = {}
    copies = _copies(commits)
    with Progress("match", len(commits), shown=True) as progress:
        for commit in commits:
            progress.advance()
            sessions = vouched.get(commit.id)
            if not sessions and not matcher.may_match(commit, paths.get(commit.id, ())):
                continue
            is_copy = commit.id in copies
            piece = Reason.COPY if is_copy else history.piece(commit, spared=_SPARED_FILES)
            if isinstance(piece, Piece) and (found := matcher.match(commit, piece, sessions)):
                matches.append(found)
            elif sessions:
                others[commit.id] = piece
    return sorted(matches, key=lambda match: match.at), others


def _copies(commits: Sequence[Commit]) -> set[str]:
    """Find squashes of commits that still exist, and branches' copies of earlier commits."""
    alone = {commit.checkpoints[0] for commit in commits if len(commit.checkpoints) == 1}
    seen: set[str] = set()
    copies = set()
    for commit in commits:
        named = set(commit.checkpoints)
        is_squash = 1 < len(named) < 2 * len(named & alone)
        if is_squash or (named & seen and not commit.on_head):
            copies.add(commit.id)
        else:
            seen |= named
    return copies


def committed_pieces(
    matches: Sequence[Match], name_of: Callable[[Session], str], blobs: Blobs
) -> tuple[list[Piece], set[Turn]]:
    """Return a piece for each match, and all the turns that those pieces hold."""
    owners: defaultdict[Turn, list[Match]] = defaultdict(list)
    for match in matches:
        for turn in match.ends:
            owners[turn].append(match)
    taken = set(owners)
    pieces = []
    for match in matches:
        done = []
        for turn in match.ends:
            start, stop = _share(turn, match, owners[turn])
            done.append((turn, turn.events[start:stop]))
            later = turn.following if stop == len(turn.events) else None
            while later and later not in taken and only_closes(later):
                taken.add(later)
                done.append((later, later.events))
                later = later.following
        pieces.append(_piece(match, done, name_of(done[0][0].session), blobs))
    return pieces, taken


def _piece(match: Match, done: TurnParts, participant: str, blobs: Blobs) -> Piece:
    # What the user typed after the last line was written asked for none of it.
    asked = [(turn, turn.events[: end + 1]) for turn, end in match.ends.items()]
    tree = load_tree(match.piece.start, blobs)
    logged = piece_of(asked, done, [root_of(turn, tree) for turn in match.ends], participant)
    is_told = len(words_of(match.piece.summary)) >= _MIN_SUMMARY_WORDS
    reasons = (
        match.piece.history_only,
        all(turn.session.history_only for turn in match.ends) and done[0][0].session.history_only,
        logged.history_only,
        not is_told and all(needs_an_image(events) for _, events in asked) and Reason.IMAGE,
    )
    changes = match.piece.changes
    unasked = changes.keys() - match.asked
    # A file that the request names and no turn made was put there by the user, before they asked.
    given = {
        path: changes[path]
        for path in unasked
        if path not in tree and basename(path) in (logged.instruction or "")
    }
    return replace(
        match.piece,
        start=store_tree(apply_changes(tree, given), blobs),
        changes={path: entry for path, entry in changes.items() if path not in given},
        participant=participant,
        at=match.at,
        instruction=logged.instruction,
        messages=logged.messages,
        unasked=frozenset(unasked - given.keys()),
        history_only=next((str(reason) for reason in reasons if reason), None),
    )


def _share(turn: Turn, match: Match, owners: list[Match]) -> tuple[int, int]:
    """A turn that made several commits is cut after the last call for each, and its results."""
    ordered = sorted(owners, key=lambda owner: owner.ends[turn])
    cuts = [0, *(_after_results(turn.events, owner.ends[turn]) for owner in ordered[:-1])]
    at = next(at for at, owner in enumerate(ordered) if owner is match)
    return cuts[at], [*cuts, len(turn.events)][at + 1]


def _after_results(events: list[Event], position: int) -> int:
    later = range(position + 1, len(events))
    return next((at for at in later if events[at].message.role != "tool"), len(events))
