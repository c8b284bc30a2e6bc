"""Makes pieces of work of logs: of the commits that they made, and else of their own edits."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace

from streams.git.commits import read_commits, read_mailmap
from streams.git.gathering import CommitReader
from streams.git.objects import open_objects
from streams.git.participants import find_people
from streams.git.repository import open_repository
from streams.logs.checkouts import Checkouts
from streams.logs.committed import SPARED_FILES, committed_pieces, match_commits, without_spoilers
from streams.logs.exchanges import Exchange, cut_into_exchanges
from streams.logs.files import read_sessions
from streams.logs.participants import participant_namer
from streams.logs.pieces import NO_PROMPT, piece_of, piece_of_history
from streams.logs.states import States
from streams.logs.turns import as_one, joined, why_no_reference
from streams.reconstruction import Gathered, Person, Piece
from weave.blobs import MemoryBlobs
from weave.reading import typed_path

_NAMED_COMMANDS = 10


def gather_logs(
    source: str,
    *,
    repo: str | None = None,
    participant: str | None = None,
    group_by: str | None = None,
) -> Gathered:
    """The logged work as it happened. No logged command is run."""
    path = typed_path(source)
    name_of = participant_namer(path, participant, group_by)
    counts: Counter[str] = Counter()
    sessions = read_sessions(path, counts)
    exchanges = cut_into_exchanges(sessions, counts)
    blobs = MemoryBlobs()
    people: list[Person] = []
    pieces: list[Piece] = []
    taken: set[Exchange] = set()
    checkouts = None
    with ExitStack() as resources:
        if repo is not None:
            repository = resources.enter_context(open_repository(repo))
            objects = resources.enter_context(open_objects(repository))
            commits = read_commits(repository, branches=True)
            names, people = find_people(commits, read_mailmap(repository))
            reader = CommitReader(commits, objects, blobs, spared=SPARED_FILES)
            matches, _ = match_commits(repository, commits, reader, exchanges, {})
            pieces, taken = committed_pieces(matches, lambda e: name_of(e.session), blobs)
            if group_by != "project":
                authors = (names[match.commit.author] for match in matches)
                people = _as_participants(people, zip(authors, pieces, strict=True))
            checkouts = Checkouts(repository, objects, reader.snapshots, sessions, taken)
            counts["Commits that the logs made"] = len(matches)
        states = States(blobs, checkouts)
        pieces += _uncommitted(exchanges, taken, states, lambda each: name_of(each.session))
    pieces = list(without_spoilers(sorted(pieces, key=lambda piece: piece.at), blobs))
    notes = [
        f"Logs read: {len(sessions)}. Messages: {sum(len(piece.messages) for piece in pieces)}.",
        *(f"{what}: {count}" for what, count in counts.items() if count),
    ]
    if costly := states.costs.most_common(_NAMED_COMMANDS):
        listed = ", ".join(f"`{command}` {count}" for command, count in costly)
        notes.append(f"Commands that cost the most targets: {listed}. Commits need none followed.")
    return Gathered(
        name=f"logs-{pieces[0].id}",
        description="Work logged by coding agents.",
        pieces=pieces,
        blobs=blobs,
        # Participants come first, and so get the first pseudonyms.
        people=[*(Person(piece.participant) for piece in pieces), *people],
        notes=tuple(notes),
    )


def _as_participants(people: list[Person], commits: Iterable[tuple[str, Piece]]) -> list[Person]:
    """Whoever commits most of a participant's work is that participant, under one pseudonym."""
    others = {person.name: person for person in people}
    found: dict[str, Person] = {}
    pairs = Counter((author, piece.participant) for author, piece in commits)
    for (author, name), _ in pairs.most_common():
        if author in others and name not in found and (name == author or name not in others):
            person = others.pop(author)
            found[name] = replace(person, name=name, aliases=(author, *person.aliases))
    return [*found.values(), *others.values()]


def _uncommitted(
    exchanges: list[Exchange],
    taken: Container[Exchange],
    states: States,
    name_of: Callable[[Exchange], str],
) -> Iterator[Piece]:
    for group in joined(exchanges, taken):
        turn = as_one(group)
        name = name_of(turn)
        if group[0] in taken:
            states.follow_committed(turn, name)
            continue
        state = states.of(turn, name)
        reason = why_no_reference(group) if state.changes or turn.withdrawn else None
        reason = reason or state.unknown
        if reason or not state.changes:
            piece = piece_of_history(turn, state.root, name)
            reason = reason or (None if turn.prompt else NO_PROMPT)
        else:
            turns = [(each, each.events) for each in group]
            piece = piece_of(turns, turns, [state.root], name)
            reason = piece.history_only
        yield replace(piece, start=state.start, changes=state.changes, history_only=reason)
