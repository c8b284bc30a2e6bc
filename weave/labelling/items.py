"""What raters decide: one requirement, on one distinct piece of work."""

from collections.abc import Iterator
from dataclasses import dataclass

from weave.analysis.results import Results
from weave.hashing import digest
from weave.store.manifest import EpisodeRow, Scoring
from weave.store.records import EpisodeRecord, ScoreRecord, Verdict
from weave.suite.suite import Target

# A bare hash such as 12e45 would become a number in a spreadsheet.
ID_PREFIX = "item-"
ID_DIGITS = 12


@dataclass(frozen=True, eq=False)
class Piece:
    """Work as a judge sees it, with every episode that came to the same."""

    key: str
    target: Target
    episode: EpisodeRecord
    rows: list[EpisodeRow]


@dataclass(frozen=True)
class Item:
    """One question about one piece."""

    piece: Piece
    requirement: str

    @property
    def id(self) -> str:
        """A hash of the content, which tells nothing of the arm and holds across invocations."""
        return ID_PREFIX + digest(self.piece.key, self.requirement)[:ID_DIGITS]


def distinct_pieces(results: Results) -> list[Piece]:
    """The work of every finished episode, with equal work taken once."""
    pieces: dict[str, Piece] = {}
    for row in results.manifest.episodes:
        if episode := results.episode(row):
            target = results.selected[row.address]
            reply = "" if target.deliverable == "files" else episode.reply
            outcome = (episode.start, episode.changes, reply, episode.workspace_lost)
            key = digest(row.address, target.task.instruction, outcome)
            pieces.setdefault(key, Piece(key, target, episode, [])).rows.append(row)
    return list(pieces.values())


def score_of(results: Results, piece: Piece, scoring: Scoring) -> ScoreRecord | None:
    """A scoring's reading of a piece, from the first of its episodes that has one."""
    return next(filter(None, (results.score(row, scoring) for row in piece.rows)), None)


def judged(piece: Piece, score: ScoreRecord) -> Iterator[tuple[Item, Verdict]]:
    """What was put to the judge. Checks and rules are left out, since they cannot disagree."""
    for verdict in score.verdicts:
        if verdict.decided_by == "judge":
            yield Item(piece, verdict.text), verdict


def judged_items(results: Results) -> dict[str, Item]:
    """Every item that any of the manifest's judges was asked, by its id."""
    return {
        item.id: item
        for piece in distinct_pieces(results)
        for scoring in results.manifest.scorings
        if (score := score_of(results, piece, scoring))
        for item, _ in judged(piece, score)
    }
