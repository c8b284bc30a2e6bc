"""Makes a draft into a task, from whatever the stages learned of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from streams.reconstruction import criteria as rules
from streams.reconstruction.drafts import Draft
from streams.reconstruction.execution.testing import criteria_of_tests
from streams.reconstruction.instruction import (
    instruction_with_notes,
    instruction_without_notes,
    shortened,
)
from streams.reconstruction.reasons import Reason
from streams.reconstruction.text.edits import Edit, lines_only_in
from streams.reconstruction.text.facts import find_facts
from weave.blobs import Blobs
from weave.diffs import patch
from weave.messages import Message
from weave.suite import Criterion, Reference, Task
from weave.tokens import well_formed
from weave.tree import load_tree

MAX_NOTES_CHARACTERS = 8000
MAX_JUDGED_DIFF_CHARACTERS = 6000
HOLDS_RESULT = "holds-result"
MODEL_WRITTEN = "model-written"
_JUDGED_WEIGHT = 6


@dataclass
class Composed:
    """A task, with what the later stages need to know of its making."""

    draft: Draft
    task: Task
    noted: list[Edit]
    """The edits that its instruction spells out."""
    request: str = ""
    """Its instruction without the notes."""
    problem: str = ""
    """Why it failed validation."""

    def update(self, **fields: object) -> None:
        """Change some fields of the task."""
        self.task = self.task.model_copy(update=fields)


def compose(draft: Draft, test_numbers: Mapping[str, int], blobs: Blobs) -> Composed:
    """A target, unless the draft is history only or its notes turn out too long."""
    if draft.history_only:
        return _history(draft)
    piece, tests = draft.piece, draft.tests
    given = tests.files if tests else {}
    edits = [edit for edit in draft.edits if edit.name not in given]
    request = _request(draft)
    is_open = bool(piece.instruction or draft.written or tests)
    is_real = bool(piece.instruction)
    described = [e for e in edits if is_real or (is_open and e.style == "code" and e.path)]
    noted = [edit for edit in edits if edit not in described]
    untested = [edit for edit in described if not (tests and edit.style == "code")]
    paths = [
        path for edit in untested for path in dict.fromkeys((edit.old_path, edit.path)) if path
    ]
    instruction = instruction_with_notes(request, noted, paths, tests, closed=not is_real)
    if len(instruction) - len(request) > MAX_NOTES_CHARACTERS:
        draft.history_only = Reason.LONG_NOTES
        return _history(draft)
    earning = rules.criteria_of_notes(noted, find_facts(noted))
    earning += rules.criteria_of_terms(request, untested)
    earning += _judged(draft, untested)
    weight = sum(criterion.weight for criterion in earning)
    start = load_tree(piece.start, blobs)
    criteria = [*earning, *(criteria_of_tests(tests, test_numbers, weight) if tests else ())]
    weight = sum(criterion.weight for criterion in criteria if not criterion.guard)
    criteria += rules.guards(noted, start, None if tests or is_real else piece.changes, weight)
    flags = {
        "tested": tests,
        "judged": any(criterion.check is None for criterion in criteria),
        MODEL_WRITTEN: draft.written,
        HOLDS_RESULT: _holds_result(instruction, edits),
    }
    task = _task(draft, instruction).model_copy(
        update={
            "core": True,
            "criteria": tuple(criteria),
            "tags": (*sorted({edit.style for edit in edits}), *filter(flags.get, flags)),
        }
    )
    return Composed(draft, task, noted, request)


def has_room_for_notes(draft: Draft) -> bool:
    """Whether the notes of its prose, which no model replaces, are short enough for a target."""
    prose = [edit for edit in draft.edits if edit.style == "prose"]
    return (
        bool(draft.piece.instruction)
        or len(instruction_with_notes("", prose, [], None)) <= MAX_NOTES_CHARACTERS
    )


def _request(draft: Draft) -> str:
    """A person's own words always stay, since they may state a preference for later."""
    piece, written = draft.piece, draft.written
    if piece.instruction:
        outcome = piece.summary and f"The finished work, in short:\n{shortened(piece.summary)}"
        parts = (piece.instruction, written.instruction if written else outcome)
        return "\n\n".join(filter(None, parts))
    return written.instruction if written else shortened(piece.summary)


def _history(draft: Draft) -> Composed:
    piece = draft.piece
    instruction = (piece.instruction or "").strip()
    if not instruction and draft.history_only in (Reason.FIRST_TASK, Reason.REPEAT, Reason.REVIEW):
        instruction = instruction_with_notes(shortened(piece.summary), draft.edits, [], None)
        if not draft.edits or len(instruction) > MAX_NOTES_CHARACTERS:
            instruction = ""
    instruction = instruction or instruction_without_notes(piece.summary, piece.changes)
    return Composed(draft, _task(draft, instruction), [])


def _task(draft: Draft, instruction: str) -> Task:
    piece = draft.piece
    given = dict(draft.tests.files) if draft.tests else {}
    instruction = well_formed(instruction).replace("\0", "\ufffd")
    messages = _opened_with(instruction, draft)
    reference = Reference(
        files={path: entry for path, entry in piece.changes.items() if path not in given},
        messages=messages,
        replayable=not messages,
    )
    return Task(
        id=piece.id,
        at=piece.at,
        instruction=instruction,
        core=False,
        start=piece.start,
        inputs=given,
        reference=reference,
    )


def _opened_with(instruction: str, draft: Draft) -> tuple[Message, ...]:
    """A memory is shown the instruction first unless the trajectory has it, so it must have it."""
    messages = list(draft.piece.messages)
    asked = (draft.piece.instruction or "").strip()
    at = next((at for at, message in enumerate(messages) if message.role != "system"), None)
    if asked and at is not None and messages[at].role == "user":
        content = messages[at].content
        if content.strip() in instruction:
            content = instruction
        elif not draft.repeated:
            content = content.replace(asked, instruction, 1)
        messages[at] = messages[at].model_copy(update={"content": content})
    return tuple(messages)


def _judged(draft: Draft, untested: list[Edit]) -> list[Criterion]:
    if draft.written:
        texts = draft.written.criteria
        return [
            Criterion(
                id=f"{MODEL_WRITTEN}-{number}",
                text=text,
                weight=_JUDGED_WEIGHT / len(texts),
                evidence="instruction",
            )
            for number, text in enumerate(texts, 1)
        ]
    if not untested:
        return []
    diff = "".join(patch(edit.name, edit.before, edit.after) for edit in untested)
    text = (
        "The work does what was asked. It need not be written like the original work, "
        f"which began:\n{diff[:MAX_JUDGED_DIFF_CHARACTERS]}"
    )
    return [
        Criterion(
            id="does-what-was-asked", text=text, weight=_JUDGED_WEIGHT, evidence="instruction"
        )
    ]


def _holds_result(instruction: str, edits: list[Edit]) -> bool:
    """Whether every line that the reference adds can be copied from the instruction."""
    added = [line for edit in edits for line in lines_only_in(edit.after, edit.before)]
    return bool(added) and all(line in instruction for line in added)
