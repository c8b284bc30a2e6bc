"""Makes pieces of work of a repository's checkpoints and the commits that name them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from streams.entire.checkpoints import StoredSession, read_checkpoints
from streams.git.history import History
from streams.logs.commits.committed import committed_pieces, match_commits
from streams.logs.commits.spoilers import without_spoilers
from streams.logs.events import Session
from streams.logs.participants import NOBODY, user_of
from streams.logs.pieces import piece_of_history
from streams.logs.roots import folder_of
from streams.logs.turns import cut_into_turns
from streams.reconstruction.pieces import ID_LENGTH, Gathered, Person, Piece
from streams.reconstruction.reasons import Reason
from streams.wording import some_of
from weave.tree import store_tree

_NO_CHECKPOINT = "its checkpoint is not in the repository"
_NOT_SHOWN = "Commits whose work no readable transcript shows, worded from their own changes"
_LISTED_COMMITS = 12


def gather_checkpoints(history: History) -> Gathered:
    """Match commits to turns by their lines, since a checkpoint also lists idle sessions."""
    counts: Counter[str] = Counter()
    commits, blobs = history.commits, history.blobs
    checkpoints, sessions = read_checkpoints(history, counts)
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
    turns = cut_into_turns(sessions, counts)
    matches, others = match_commits(history, turns, vouched)
    owners = _owners(sessions, entries, history)
    pieces, taken = committed_pieces(matches, lambda session: owners[session.id], blobs)
    for turn in (each for each in turns if each not in taken):
        piece = piece_of_history(turn, folder_of(turn), owners[turn.session.id])
        reason = Reason.WITHDRAWN if turn.withdrawn else Reason.UNCOMMITTED
        pieces.append(replace(piece, start=store_tree({}, blobs), history_only=reason))
    lost: defaultdict[str, list[str]] = defaultdict(list)
    matched = {match.commit.id for match in matches}
    for name in (each for each in entries if each not in matched):
        problem = next((each.problem for each in entries[name] if each.problem), None)
        other = others.get(name, problem or _NO_CHECKPOINT)
        if isinstance(other, Piece):
            pieces.append(replace(other, participant=owners[next(iter(vouched[name]))]))
            counts[_NOT_SHOWN] += 1
        else:
            lost[other].append(name[:7])
    dropped = Counter({f"commit: {reason}": len(ids) for reason, ids in lost.items()})
    dropped[Reason.BOT] = sum(not piece.participant for piece in pieces)
    pieces = sorted((piece for piece in pieces if piece.participant), key=lambda piece: piece.at)
    return Gathered(
        name=f"entire-{commits[0].id[:ID_LENGTH]}",
        description="Commits, with the requests to coding agents that led to them.",
        pieces=list(without_spoilers(pieces, blobs)),
        blobs=blobs,
        people=[_with_accounts(each, sessions, owners) for each in history.people],
        dropped=dropped,
        notes=(
            f"Checkpoints: {len(checkpoints)}. Commits that name one: {len(entries)}, "
            f"{len(vouched)} of them with a readable transcript.",
            *(
                f"No task, since {reason}: {some_of(ids, _LISTED_COMMITS)}"
                for reason, ids in lost.items()
            ),
            *(f"{what}: {count}" for what, count in counts.items() if count),
        ),
    )


def _with_accounts(
    person: Person, sessions: Sequence[Session], owners: Mapping[str | None, str]
) -> Person:
    accounts = {user_of(each) for each in sessions if owners[each.id] == person.name} - {NOBODY}
    return replace(person, aliases=(*person.aliases, *sorted(accounts)))


def _owners(
    sessions: Sequence[Session], entries: Mapping[str, list[StoredSession]], history: History
) -> dict[str | None, str]:
    """Name the participant of each session. The name is empty for a bot.

    People let agents commit under a bot's name, so its account's other sessions are asked too.
    """
    by_session: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for commit in history.commits:
        name = "" if commit.author in history.bots else history.names[commit.author]
        for entry in entries.get(commit.id, ()):
            by_session[entry.session][name] += 1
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
