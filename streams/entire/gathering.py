"""Makes pieces of work of a repository's checkpoints and the commits that name them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from streams.entire.checkpoints import Entry, read_checkpoints
from streams.git.commits import Author, Commit, read_commits, read_mailmap
from streams.git.gathering import CommitReader
from streams.git.objects import open_objects
from streams.git.participants import find_bots, find_people
from streams.git.repository import Repository
from streams.logs.committed import (
    SPARED_FILES,
    committed_pieces,
    match_commits,
    without_spoilers,
)
from streams.logs.events import Session
from streams.logs.exchanges import Exchange, cut_into_exchanges
from streams.logs.participants import NOBODY, user_of
from streams.logs.pieces import piece_of_history
from streams.logs.roots import folder_of
from streams.logs.turns import WITHDRAWN
from streams.reconstruction.pieces import ID_LENGTH, Gathered, Person, Piece
from streams.reconstruction.reasons import Reason
from weave.blobs import Blobs, MemoryBlobs
from weave.tree import store_tree

_UNCOMMITTED = "a turn whose work, if it did any, is in no commit"
_NO_CHECKPOINT = "its checkpoint is not in the repository"
_NOT_SHOWN = "Commits whose work no readable transcript shows, worded from their own changes"
_LISTED_COMMITS = 12


def gather_checkpoints(repository: Repository) -> Gathered:
    """A commit is matched to turns by its lines, since a checkpoint also lists idle sessions."""
    counts: Counter[str] = Counter()
    blobs = MemoryBlobs()
    with open_objects(repository) as objects:
        checkpoints, sessions = read_checkpoints(repository, objects, counts)
        commits = read_commits(repository, branches=True)
        entries = {
            commit.id: [entry for name in commit.checkpoints for entry in checkpoints.get(name, ())]
            for commit in commits
            if commit.checkpoints
        }
        vouched = {
            commit.id: {each.session: each.at or commit.committed for each in readable}
            for commit in commits
            if (readable := [each for each in entries.get(commit.id, ()) if not each.problem])
        }
        exchanges = cut_into_exchanges(sessions, counts)
        reader = CommitReader(commits, objects, blobs, spared=SPARED_FILES)
        matches, others = match_commits(repository, commits, reader, exchanges, vouched)
    names, people = find_people(commits, read_mailmap(repository))
    owners = _owners(sessions, commits, entries, names)
    pieces, taken = committed_pieces(matches, lambda turn: owners[turn.session.id], blobs)
    pieces += [
        _history(each, owners[each.session.id], blobs) for each in exchanges if each not in taken
    ]
    lost: defaultdict[str, list[str]] = defaultdict(list)
    matched = {match.commit.id for match in matches}
    for name in (each for each in entries if each not in matched):
        problem = next((each.problem for each in entries[name] if each.problem), None)
        other = others.get(name, problem or _NO_CHECKPOINT)
        if isinstance(other, Piece):
            pieces.append(replace(other, participant=owners[next(iter(vouched[name]))]))
            counts[_NOT_SHOWN] += 1
        else:
            lost[other].append(name)
    dropped = Counter({f"commit: {reason}": len(ids) for reason, ids in lost.items()})
    dropped[Reason.BOT] = sum(not piece.participant for piece in pieces)
    pieces = sorted((piece for piece in pieces if piece.participant), key=lambda piece: piece.at)
    return Gathered(
        name=f"entire-{commits[0].id[:ID_LENGTH]}",
        description="Commits, with the requests to coding agents that led to them.",
        pieces=list(without_spoilers(pieces, blobs)),
        blobs=blobs,
        people=[_with_accounts(each, sessions, owners) for each in people],
        dropped=dropped,
        notes=(
            f"Checkpoints: {len(checkpoints)}. Commits that name one: {len(entries)}, "
            f"{len(vouched)} of them with a readable transcript.",
            *(f"No task, since {reason}: {_listed(ids)}" for reason, ids in lost.items()),
            *(f"{what}: {count}" for what, count in counts.items() if count),
        ),
    )


def _history(turn: Exchange, participant: str, blobs: Blobs) -> Piece:
    piece = piece_of_history(turn, folder_of(turn), participant)
    reason = WITHDRAWN if turn.withdrawn else _UNCOMMITTED
    return replace(piece, start=store_tree({}, blobs), history_only=reason)


def _with_accounts(
    person: Person, sessions: Sequence[Session], owners: Mapping[str | None, str]
) -> Person:
    accounts = {user_of(each) for each in sessions if owners[each.id] == person.name} - {NOBODY}
    return replace(person, aliases=(*person.aliases, *sorted(accounts)))


def _owners(
    sessions: Sequence[Session],
    commits: Sequence[Commit],
    entries: Mapping[str, list[Entry]],
    names: Mapping[Author, str],
) -> dict[str | None, str]:
    """Whose each session is, or "" for a bot's.

    People let agents commit under a bot's name, so its account's other sessions are asked too.
    """
    bots = find_bots(commits)
    by_session: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for commit in commits:
        for entry in entries.get(commit.id, ()):
            by_session[entry.session]["" if commit.author in bots else names[commit.author]] += 1
    by_account: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for session in sessions:
        by_account[user_of(session)] += by_session[session.id]
    owners = {}
    for session in sessions:
        own, account = by_session[session.id], user_of(session)
        shared = by_account[account] if account != NOBODY or not own else Counter[str]()
        people = (name for name, _ in (*own.most_common(), *shared.most_common()) if name)
        owners[session.id] = next(people, "" if own else account)
    return owners


def _listed(commits: list[str]) -> str:
    more = len(commits) - _LISTED_COMMITS
    return " ".join(each[:7] for each in commits[:_LISTED_COMMITS]) + f" and {more} more" * (
        more > 0
    )
