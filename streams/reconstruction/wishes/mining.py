"""Finds each participant's repeated wishes, and scores the later targets on them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from streams.reconstruction.drafts import Draft, by_participant
from streams.reconstruction.pieces import Piece
from streams.reconstruction.wishes.by_model import ask_for_wishes, batches, prompt_for
from streams.reconstruction.wishes.by_rule import repeated_requests
from streams.reconstruction.wishes.scoring import leave_out
from streams.reconstruction.wishes.wish import Wish
from streams.reconstruction.work_folder import write_sheet
from streams.reconstruction.workspace_evidence import WorkspaceEvidence
from weave.blobs import Blobs
from weave.models import Chat

_HEADINGS = ("participant", "wish", "task", "their words", "scored here")


def mine_wishes(
    drafts: Sequence[Draft], blobs: Blobs, folder: Path, model: Chat | None
) -> list[str]:
    """Change the drafts, list each wish with its quotes in a sheet, and say how it went."""
    workspace = WorkspaceEvidence(blobs)
    faults = Counter[str]()
    notes = []
    rows: list[Sequence[str]] = []
    for participant, own in by_participant(drafts).items():
        pieces = _requests(own)
        wishes = repeated_requests(pieces)
        if model:
            wishes = _together(ask_for_wishes(pieces, model, faults), wishes, pieces)
        for wish in wishes:
            scored = leave_out(wish, own, workspace)
            notes.append(
                f"{participant} said “{wish.text}” in {len(wish.quotes)} tasks. "
                f"It is left out of {len(scored)} later targets, and scored there."
            )
            rows += [
                (participant, wish.text, f"task {task}", "\n".join(said), "yes" * (task in scored))
                for task, said in wish.quotes.items()
            ]
    write_sheet(folder / "wishes.csv", [_HEADINGS, *rows])
    return notes + [f"Set aside in finding wishes, {n}: {fault}" for fault, n in faults.items()]


def mining_prompts(drafts: Sequence[Draft]) -> dict[str, str]:
    """What a model would be sent, by a name for each request."""
    return {
        f"wishes of {participant}, part {number}": prompt_for(batch)
        for participant, own in by_participant(drafts).items()
        for number, batch in enumerate(batches(_requests(own)), 1)
    }


def _requests(drafts: Sequence[Draft]) -> list[Piece]:
    return [draft.piece for draft in drafts if draft.piece.instruction]


def _together(by_model: list[Wish], by_rule: list[Wish], pieces: Sequence[Piece]) -> list[Wish]:
    """Two wishes that quote the same words are one, in the model's wording."""
    wishes = list(by_model)
    for plain in by_rule:
        twin = next((wish for wish in wishes if _overlap(wish, plain)), None)
        if twin is None:
            wishes.append(plain)
            continue
        both = plain.quotes | twin.quotes
        quotes = {piece.id: both[piece.id] for piece in pieces if piece.id in both}
        wishes[wishes.index(twin)] = replace(twin, quotes=quotes, file=twin.file or plain.file)
    return wishes


def _overlap(one: Wish, other: Wish) -> bool:
    return any(
        first in second or second in first
        for task, quotes in one.quotes.items()
        for first in quotes
        for second in other.quotes.get(task, ())
    )
