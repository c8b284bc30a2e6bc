"""Reads what each piece changed, and decides whether it can be a fair target."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from streams.reconstruction.pieces import Piece
from streams.reconstruction.reasons import Reason
from streams.reconstruction.text.edits import Edit, read_edits
from streams.reconstruction.text.facts import find_facts
from weave.blobs import Blobs
from weave.progress import Progress
from weave.suite import Preference, Task
from weave.tree import Changes, Tree, apply_changes, load_tree, size_problem, store_tree, text_of

MAX_CHANGED_FILES = 20
MAX_REQUESTED_FILES = 50
MAX_TEXT_BYTES = 2**20
MAX_MOVED_LINES = 20
MAX_WRITTEN_CRITERIA = 5

_Text = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00]*\w[^\x00]*$")]


@dataclass(frozen=True)
class Tests:
    """What the test command showed of one piece."""

    command: str
    files: Changes
    """The piece's changes to tests, which the agent is given."""
    fail_to_pass: tuple[str, ...]
    pass_to_pass: tuple[str, ...]


class Written(BaseModel):
    """What a model wrote for one piece."""

    instruction: _Text = Field(max_length=6000)
    criteria: list[_Text] = Field(min_length=1, max_length=MAX_WRITTEN_CRITERIA)


@dataclass(frozen=True)
class Repeated:
    """A wish that the person made again, and that the instruction leaves out."""

    preference: Preference
    said: dict[str, str]
    """Their words in earlier pieces, by id."""


@dataclass
class Draft:
    """A piece on its way to being a task. Each stage adds what it learns."""

    piece: Piece
    history_only: str | None = None
    edits: list[Edit] = field(default_factory=list)
    tests: Tests | None = None
    written: Written | None = None
    repeated: list[Repeated] = field(default_factory=list)
    task: Task = field(init=False)
    """It is set once the draft has been composed."""
    noted: list[Edit] = field(default_factory=list)
    """The edits that the task's instruction spells out as notes."""
    request: str = ""
    """The task's instruction without those notes."""
    problem: str = ""
    """Why the task failed validation."""

    def update(self, **fields: object) -> None:
        """Change some fields of the task."""
        self.task = self.task.model_copy(update=fields)


def by_participant(drafts: Sequence[Draft]) -> dict[str, list[Draft]]:
    """Each participant's drafts, in their order."""
    own: defaultdict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        own[draft.piece.participant].append(draft)
    return own


def draft_tasks(pieces: Sequence[Piece], blobs: Blobs) -> list[Draft]:
    """Draft each piece, except one whose own changes are too large for a workspace."""
    drafts = []
    told: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    with Progress("draft", len(pieces), shown=True) as progress:
        for piece in pieces:
            progress.advance()
            if draft := _draft(piece, blobs):
                is_first = piece.participant not in told
                draft.history_only = _unfair(draft, told[piece.participant], is_first)
                drafts.append(draft)
    return drafts


def _draft(piece: Piece, blobs: Blobs) -> Draft | None:
    start, changes = load_tree(piece.start, blobs), piece.changes
    if _too_large(start, changes, blobs):
        # A memory reads only the change, so history needs no more of the workspace than this.
        start = {path: start[path] for path in changes if path in start}
        if _too_large(start, changes, blobs):
            return None
        piece = replace(piece, start=store_tree(start, blobs))
        return Draft(piece, piece.history_only or Reason.LARGE_WORKSPACE)
    changes = {path: entry for path, entry in changes.items() if path not in piece.unasked}
    most = MAX_REQUESTED_FILES if piece.instruction else MAX_CHANGED_FILES
    if obstacle := _unwieldy(start, changes, blobs, most):
        return Draft(piece, piece.history_only or obstacle)
    return Draft(piece, piece.history_only, read_edits(start, changes, blobs))


def _too_large(start: Tree, changes: Changes, blobs: Blobs) -> bool:
    return any(size_problem(tree, blobs) for tree in (start, apply_changes(start, changes)))


def _unwieldy(start: Tree, changes: Changes, blobs: Blobs, most: int) -> Reason | None:
    if not changes:
        return Reason.NO_CHANGE
    if len(changes) > most:
        return Reason.MANY_FILES
    # Checks read paths one a line.
    if any(letter < " " for path in changes for letter in path):
        return Reason.REFUSED_PATH
    for entry in filter(None, (*changes.values(), *map(start.get, changes))):
        if entry.blob and blobs.size(entry.blob) > MAX_TEXT_BYTES and text_of(entry, blobs):
            return Reason.LARGE_FILE
    return None


def _unfair(draft: Draft, told: set[tuple[str, str]], is_first: bool) -> str | None:
    """Why the draft is no fair target. `told` holds earlier pieces' facts, and gains its own."""
    edits = draft.edits
    new = {(file.edit.name, fact) for file in find_facts(edits) for fact in file.new}
    # After a cherry-pick or a revert, the history holds this very answer.
    is_repeat = bool(new) and new <= told
    told |= new
    if draft.history_only:
        return draft.history_only
    # A person may ask for a deletion or a move. Notes made of one would only dictate it.
    if not (draft.piece.instruction and edits) and (obstacle := _undictatable(edits, len(new))):
        return obstacle
    if is_first:
        return Reason.FIRST_TASK
    return Reason.REPEAT if is_repeat else None


def _undictatable(edits: list[Edit], facts: int) -> Reason | None:
    if not any(edit.path and edit.before != edit.after for edit in edits):
        return Reason.NO_TEXT
    if not facts:
        return Reason.NO_NEW_TEXT
    if sum(edit.moved_lines for edit in edits) > max(MAX_MOVED_LINES, facts):
        return Reason.BULK_MOVE
    return None
