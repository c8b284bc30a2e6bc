"""Has a model write instructions and rubrics. It is shown nothing that the suite will not hold."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from streams.reconstruction.drafts import MAX_WRITTEN_CRITERIA, Draft, Written
from streams.reconstruction.instruction import shortened
from streams.reconstruction.text.edits import diff_of
from weave.atomic import write_atomically
from weave.models import Chat, ContextOverflow, ModelSpec, ask_json
from weave.progress import Progress
from weave.store import Recorded, Session
from weave.templates import Prompt
from weave.threads import run_jobs
from weave.tokens import count_tokens, well_formed

MAX_DIFF_CHARACTERS = 24_000
# The length of a reply is guessed, for the estimate of a dry run.
_REPLY_TOKENS = 300
_STAGE = "write"
_PROMPT = Prompt(Path(__file__).with_name("templates") / "write_task.jinja")


def fits_a_prompt(draft: Draft) -> bool:
    """Whether a model can be shown its whole change. From a part, it would write half a task."""
    return not draft.history_only and len(diff_of(draft.edits)) <= MAX_DIFF_CHARACTERS


def preview(
    drafts: Sequence[Draft], others: Mapping[str, str], spec: ModelSpec, folder: Path
) -> list[str]:
    """Save every prompt for the user to read, and say what sending them would take."""
    prompts = {**others, **{f"task {draft.piece.id}": _prompt(draft) for draft in drafts}}
    path = folder / "would-send.txt"
    text = "".join(f"===== {name} =====\n{prompt}\n\n" for name, prompt in prompts.items())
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
    drafts: Sequence[Draft], spec: ModelSpec, session: Session, workers: int
) -> list[str]:
    """Fill in `written`, and say how it went. Calls that were paid for before are replayed."""
    faults = Counter[str]()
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
        f"This time, the import took {spent.calls} calls, for {cost}.",
        *(f"Written by rules, {count}: {fault}" for fault, count in faults.most_common()),
    ]


def _ask(model: Chat, draft: Draft) -> Written | str:
    """What the model wrote, or what was wrong with it."""
    try:
        asked = ask_json(model, partial(_prompt, draft), Written.model_validate)
    except ContextOverflow:
        return "the request is too long for the model"
    return asked.value or asked.faults[-1]


def _prompt(draft: Draft, fault: str = "") -> str:
    styles = {edit.style for edit in draft.edits}
    prompt = _PROMPT.render(
        asked=shortened(draft.piece.instruction or ""),
        summary=shortened(draft.piece.summary),
        diff=diff_of(draft.edits).rstrip(),
        has_prose="prose" in styles and not draft.piece.instruction,
        has_code="code" in styles,
        max_criteria=MAX_WRITTEN_CRITERIA,
        fault=fault,
    )
    return well_formed(prompt)
