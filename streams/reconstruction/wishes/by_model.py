"""Has a model find the wishes that recur. Only what it can quote is believed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel, Field

from streams.reconstruction.pieces import Piece
from streams.reconstruction.text.clauses import clauses, is_bare
from streams.reconstruction.wishes.wish import Wish, typed_by_the_person
from weave.models import Chat, ContextOverflow, ask_json
from weave.templates import Prompt

MAX_PROMPT_CHARACTERS = 60_000

_PROMPT = Prompt(Path(__file__).parents[1] / "templates" / "find_wishes.jinja")

Said = dict[str, list[str]]
"""The person's messages, by the id of their piece."""


class _Quote(BaseModel):
    task: str
    quote: str


class _Found(BaseModel):
    wish: str = Field(min_length=3, max_length=300, pattern=r"^[^\x00]*\w[^\x00]*$")
    file: str | None = Field(default=None, pattern=r"^[\w./ -]*$")
    evidence: list[_Quote]


class _Reply(BaseModel):
    wishes: list[_Found]


def batches(pieces: Sequence[Piece]) -> Iterator[Said]:
    """Cut a participant's words into batches for a prompt. A single task gives no batch."""
    said = {p.id: [text for text in typed_by_the_person(p) if not is_bare(text)] for p in pieces}
    said = {name: texts for name, texts in said.items() if texts}
    batch: Said = {}
    size = 0
    for name, texts in said.items() if len(said) > 1 else ():
        if size > MAX_PROMPT_CHARACTERS:
            yield batch
            batch, size = {}, 0
        batch[name] = texts
        size += sum(map(len, texts))
    if batch:
        yield batch


def prompt_for(batch: Said, known: Sequence[str] = ()) -> str:
    """`known` are the wishes of earlier batches, which the model is to word alike."""
    return _PROMPT.render(said=batch, known=known)


def ask_for_wishes(pieces: Sequence[Piece], model: Chat, faults: Counter[str]) -> list[Wish]:
    """Keep the wishes with true quotes from two tasks or more, and count what is set aside."""
    quotes: dict[str, dict[str, tuple[str, ...]]] = {}
    files: dict[str, str | None] = {}
    for batch in batches(pieces):
        for found in _ask(model, prompt_for(batch, list(quotes)), faults):
            text = found.wish.strip()
            own = quotes.setdefault(text, {})
            files.setdefault(text, (found.file or "").strip("/ ") or None)
            for each in found.evidence:
                if typed := _as_typed(each.quote, batch.get(each.task, ())):
                    own[each.task] = (*own.get(each.task, ()), *typed)
                else:
                    faults["a quote is not in the task that the model named"] += 1
    return [
        Wish(text, {piece.id: own[piece.id] for piece in pieces if piece.id in own}, files[text])
        for text, own in quotes.items()
        if len(own) > 1
    ]


def _ask(model: Chat, prompt: str, faults: Counter[str]) -> list[_Found]:
    try:
        asked = ask_json(model, prompt, _Reply.model_validate)
    except ContextOverflow:
        faults["a request is too long for the model"] += 1
        return []
    if asked.value is None:
        faults[f"a reply could not be used, since {asked.faults[-1]}"] += 1
    return asked.value.wishes if asked.value else []


def _as_typed(quote: str, messages: Sequence[str]) -> list[str]:
    """The quote's clauses as the person spelled them, since models tidy case and spacing.

    An instruction lacks the "commit and" of "commit and update the notes", so no "and" is kept.
    """
    pattern = r"[ \t]+".join(map(re.escape, quote.strip(" .").split()))
    found = re.search(pattern, "\n".join(messages), re.IGNORECASE)
    return [each for each in clauses(found[0]) if not is_bare(each)] if found else []
