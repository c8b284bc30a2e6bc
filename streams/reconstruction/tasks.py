"""Makes a draft into a task, from whatever the stages learned of it."""

from collections.abc import Mapping

from streams.reconstruction import criteria as rules
from streams.reconstruction.drafts import Draft
from streams.reconstruction.execution.testing import criteria_of_tests
from streams.reconstruction.instruction import (
    instruction_with_notes,
    instruction_without_notes,
    shortened,
)
from streams.reconstruction.reasons import Reason
from streams.reconstruction.text.edits import Edit, diff_of, lines_only_in
from weave.blobs import Blobs
from weave.messages import Message
from weave.suite import Criterion, Reference, Task
from weave.tokens import well_formed
from weave.tree import load_tree

MAX_NOTES_CHARACTERS = 8000
MAX_JUDGED_DIFF_CHARACTERS = 6000
HOLDS_RESULT = "holds-result"
MODEL_WRITTEN = "model-written"
_JUDGED_WEIGHT = 6


def compose(draft: Draft, test_numbers: Mapping[str, int], blobs: Blobs) -> None:
    """Set the draft's task. It is a target, unless it is history only or its notes are too long."""
    if draft.history_only:
        draft.task = _history(draft)
        return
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
        draft.task = _history(draft)
        return
    earning = rules.criteria_of_notes(noted)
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
    tags = (*sorted({edit.style for edit in edits}), *filter(flags.get, flags))
    draft.task, draft.noted, draft.request = _task(draft, instruction), noted, request
    draft.update(core=True, criteria=tuple(criteria), tags=tags)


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


def _history(draft: Draft) -> Task:
    piece = draft.piece
    instruction = (piece.instruction or "").strip()
    if not instruction and draft.history_only in (Reason.FIRST_TASK, Reason.REPEAT, Reason.REVIEW):
        instruction = instruction_with_notes(shortened(piece.summary), draft.edits, [], None)
        if not draft.edits or len(instruction) > MAX_NOTES_CHARACTERS:
            instruction = ""
    instruction = instruction or instruction_without_notes(piece.summary, piece.changes)
    return _task(draft, instruction)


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
    texts = {}
    if draft.written:
        texts = {f"{MODEL_WRITTEN}-{at}": text for at, text in enumerate(draft.written.criteria, 1)}
    elif untested:
        texts["does-what-was-asked"] = (
            "The work does what was asked. It need not be written like the original work, "
            f"which began:\n{diff_of(untested)[:MAX_JUDGED_DIFF_CHARACTERS]}"
        )
    return [
        Criterion(id=name, text=text, weight=_JUDGED_WEIGHT / len(texts), evidence="instruction")
        for name, text in texts.items()
    ]


def _holds_result(instruction: str, edits: list[Edit]) -> bool:
    """Whether every line that the reference adds can be copied from the instruction."""
    added = [line for edit in edits for line in lines_only_in(edit.after, edit.before)]
    return bool(added) and all(line in instruction for line in added)
