"""Has a model write instructions and rubrics. It is shown nothing that the suite will not hold."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from streams.reconstruction.drafts import Draft, Written
from streams.reconstruction.instruction import shortened
from streams.reconstruction.work_folder import WorkFolder
from weave.atomic import write_atomically
from weave.diffs import patch
from weave.engine.session import open_session
from weave.errors import InfrastructureError, SetupError
from weave.models.contract import ChatRequest, Completion, ContextOverflow
from weave.models.replies import json_objects
from weave.models.spec import ModelSpec
from weave.progress import Progress
from weave.store.ledger import Recorded
from weave.templates import Prompt
from weave.threads import run_jobs
from weave.tokens import count_tokens, well_formed

ATTEMPTS = 3
MAX_CRITERIA = 5
MAX_DIFF_CHARACTERS = 24_000
MAX_INSTRUCTION_CHARACTERS = 6000
# For an estimate only.
_REPLY_TOKENS = 300
_STAGE = "write"
_PROMPT = Prompt(Path(__file__).with_name("templates") / "write_task.jinja")


def fits_a_prompt(draft: Draft) -> bool:
    """Whether a model is asked about it. From half a change, it would write half a task."""
    return not draft.history_only and len(_diff(draft)) <= MAX_DIFF_CHARACTERS


def preview(drafts: Sequence[Draft], spec: ModelSpec, folder: WorkFolder) -> list[str]:
    """Save every prompt for the user to read, and say what sending them would take."""
    prompts = {draft.piece.id: _prompt(draft) for draft in drafts}
    path = folder.path / "would-send.txt"
    text = "".join(f"===== task {name} =====\n{prompt}\n\n" for name, prompt in prompts.items())
    write_atomically(path, text.encode())
    sent, received = sum(map(count_tokens, prompts.values())), _REPLY_TOKENS * len(prompts)
    cost = spec.options.cost(sent, received)
    price = "For a cost, add ?input_price=X&output_price=Y to the model's name."
    return [
        f"Would send {len(prompts)} requests to {spec.label}: {sent:,} tokens in, and about "
        f"{received:,} out. {price if cost is None else f'That is about ${cost:,.2f}.'}",
        f"Every request, word for word: {path}",
    ]


def write_tasks(
    drafts: Sequence[Draft], spec: ModelSpec, folder: WorkFolder, workers: int
) -> list[str]:
    """Fill in `written`, and say how it went. Calls that were paid for before are replayed."""
    faults = Counter[str]()
    with open_session(folder.path / "model-calls", progress=True) as session:
        model = session.model(spec)

        def ask(draft: Draft) -> Written | str:
            return _ask(Recorded(model, session.ledger, _STAGE, draft.piece.id), draft)

        with Progress(_STAGE, len(drafts), shown=True, ledger=session.ledger) as progress:

            def finished(draft: Draft, outcome: Written | str) -> None:
                if isinstance(outcome, str):
                    faults[outcome] += 1
                else:
                    draft.written = outcome
                progress.advance(errors=isinstance(outcome, str))

            run_jobs(ask, drafts, finished, workers=workers, stop=session.stop)
    spent = session.ledger.spent
    cost = "an unknown cost" if spent.cost is None else f"${spent.cost:,.2f}"
    return [
        f"{spec.label} wrote {len(drafts) - faults.total()} instructions and rubrics. "
        f"This time, that took {spent.calls} calls, for {cost}.",
        *(f"Written by rules, {count}: {fault}" for fault, count in faults.most_common()),
    ]


def _ask(model: Recorded, draft: Draft) -> Written | str:
    outcome: Written | str = ""
    for _ in range(ATTEMPTS):
        message = {"role": "user", "content": _prompt(draft, str(outcome))}
        try:
            outcome = _read(model.complete(ChatRequest(messages=(message,))))
        except ContextOverflow:
            return "the request is too long for the model"
        except InfrastructureError as error:
            raise SetupError(
                f"The model's provider failed: {error} "
                "Run this again to resume. The answers so far are kept."
            ) from error
        if isinstance(outcome, Written):
            break
    return outcome


def _read(completion: Completion) -> Written | str:
    """What the model wrote, or what is wrong with it."""
    if completion.finish != "stop":
        return "the reply was cut off or refused"
    found = [each for each in json_objects(completion.text) if "instruction" in each]
    if not found:
        return "the reply has no JSON object with an instruction"
    instruction, criteria = found[-1]["instruction"], found[-1].get("criteria")
    if not _is_text(instruction) or len(instruction) > MAX_INSTRUCTION_CHARACTERS:
        return f"the instruction is not a text of at most {MAX_INSTRUCTION_CHARACTERS} characters"
    if not (
        isinstance(criteria, list)
        and 0 < len(criteria) <= MAX_CRITERIA
        and all(map(_is_text, criteria))
    ):
        return f"the criteria are not a list of 1 to {MAX_CRITERIA} texts"
    return Written(well_formed(instruction.strip()), tuple(map(well_formed, criteria)))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip(". \t\r\n")) and "\0" not in value


def _diff(draft: Draft) -> str:
    return "".join(patch(edit.name, edit.before, edit.after) for edit in draft.edits)


def _prompt(draft: Draft, fault: str = "") -> str:
    styles = {edit.style for edit in draft.edits}
    prompt = _PROMPT.render(
        asked=shortened(draft.piece.instruction or ""),
        summary=shortened(draft.piece.summary),
        diff=_diff(draft).rstrip(),
        has_prose="prose" in styles,
        has_code="code" in styles,
        max_criteria=MAX_CRITERIA,
        fault=fault,
    )
    return well_formed(prompt)
