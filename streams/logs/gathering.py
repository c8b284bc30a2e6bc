"""Makes pieces of work of logs: of the commits that they made, and else of their own edits."""

from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace

from streams.git.history import open_history
from streams.logs.commits.committed import committed_pieces, match_commits
from streams.logs.commits.spoilers import without_spoilers
from streams.logs.formats.files import read_sessions
from streams.logs.participants import participant_namer
from streams.logs.replay.checkouts import Checkouts
from streams.logs.replay.uncommitted import Replay
from streams.logs.turns import Turn, cut_into_turns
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
    """Gather the logged work as it happened. No logged command is run."""
    path = typed_path(source)
    name_of = participant_namer(path, participant, group_by)
    counts: Counter[str] = Counter()
    sessions = read_sessions(path, counts)
    turns = cut_into_turns(sessions, counts)
    people: list[Person] = []
    pieces: list[Piece] = []
    taken: set[Turn] = set()
    with nullcontext() if repo is None else open_history(repo, branches=True) as history:
        blobs = history.blobs if history else MemoryBlobs()
        if history:
            matches, _ = match_commits(history, turns, {})
            pieces, taken = committed_pieces(matches, name_of, blobs)
            authors = (match.piece.participant for match in matches)
            made = zip(authors, pieces, strict=True) if group_by != "project" else ()
            people = _as_participants(history.people, made)
            counts["Commits that the logs made"] = len(matches)
        replay = Replay(blobs, Checkouts(history, sessions, taken) if history else None)
        pieces += replay.pieces(turns, taken, name_of)
    pieces = list(without_spoilers(sorted(pieces, key=lambda piece: piece.at), blobs))
    notes = [
        f"Logs read: {len(sessions)}. Messages: {sum(len(piece.messages) for piece in pieces)}.",
        *(f"{what}: {count}" for what, count in counts.items() if count),
    ]
    if costly := replay.costs.most_common(_NAMED_COMMANDS):
        listed = ", ".join(f"`{command}` {count}" for command, count in costly)
        notes.append(
            f"Commands that cost the most targets: {listed}. "
            "With --repo, committed work is a target whatever commands made it."
        )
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
