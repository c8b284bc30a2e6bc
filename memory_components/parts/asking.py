"""Asks the memory model for answers of a set form, in requests that fit its context window."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from memory_components.parts.texts import head
from weave import ContextOverflow, MemoryContext
from weave.models import ask_for, read_json
from weave.templates import Prompt
from weave.tokens import count_tokens

Answer = TypeVar("Answer")
Form = TypeVar("Form", bound=BaseModel)

READ_TOKENS = 4000

_AGAIN = Prompt(Path(__file__).parent / "prompts" / "again.jinja")
_MOST_HALVINGS = 5
_FEWEST_TOKENS = 16
_WORDS_A_TOKEN = 0.6


class Asker:
    """Asks the memory model. An unusable answer gives a warning, and is asked for once more.

    A memory is not told the model's window. So each overflow halves all later sizes.
    """

    def __init__(self, context: MemoryContext) -> None:
        self._context = context
        self._halvings = 0

    def shorten(self, text: str, tokens: int) -> str:
        """The start of a text: `tokens` of it, or fewer once the window has proved small."""
        return head(text, self._room(tokens))

    def for_json(self, prompt: Callable[[], str], form: type[Form], loss: str) -> Form | None:
        """`prompt` is built anew after an overflow. `loss` says what an answer of None costs."""
        read = partial(read_json, read=form.model_validate)
        return self._fitted(lambda: self._ask(prompt(), read, "the JSON object", loss))

    def fold(
        self, prompt: Prompt, tag: str, kept: str, text: str, *, limit: int, **values: object
    ) -> str:
        """Have the model work `text`, of any length, into `kept`, which stays within `limit`."""

        def step() -> tuple[str, str | None]:
            piece = self.shorten(text, READ_TOKENS)
            asked = prompt.render(
                kept=self.shorten(kept, limit),
                text=piece,
                words=int(self._room(limit) * _WORDS_A_TOKEN),
                **values,
            )
            loss = f"a piece of work is missing from the {tag}"
            return piece, self._ask(asked, partial(_last_tagged, tag), f"<{tag}> tags", loss)

        while text:
            piece, written = self._fitted(step)
            text = text[len(piece) :]
            kept = written or kept
            if written and count_tokens(written) > self._room(limit):
                self._context.warn(f"the memory model overran the limit of the {tag}, so was cut")
                kept = self.shorten(written, limit)
        return kept

    def _room(self, tokens: int) -> int:
        return max(tokens >> self._halvings, _FEWEST_TOKENS)

    def _fitted(self, attempt: Callable[[], Answer]) -> Answer:
        while self._halvings < _MOST_HALVINGS:
            with suppress(ContextOverflow):
                return attempt()
            self._halvings += 1
        return attempt()

    def _ask(
        self, prompt: str, read: Callable[[str], Answer], wanted: str, loss: str
    ) -> Answer | None:
        def worded(fault: str) -> str:
            return _AGAIN.render(prompt=prompt, wanted=wanted) if fault else prompt

        asked = ask_for(self._context.chat, worded, read, wanted, attempts=2)
        fault = f"the memory model gave prose or a broken answer in place of {wanted}"
        if asked.faults:
            self._context.warn(f"{fault}, and was asked again")
        if asked.value is None:
            self._context.warn(f"{fault} twice, so {loss}")
        return asked.value


def _last_tagged(tag: str, reply: str) -> str:
    """Tags tell an answer from chatter and from one cut short, and need no escaping."""
    _, opened, rest = reply.rpartition(f"<{tag}>")
    inside, closed, _ = rest.partition(f"</{tag}>")
    if not (opened and closed and inside.strip()):
        raise ValueError(f"it has no text between <{tag}> tags")
    return inside.strip()
