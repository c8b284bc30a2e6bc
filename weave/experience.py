"""What a memory is given of a task, and what it gives back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from weave.messages import Message, render_messages
from weave.tokens import count_tokens, cut_to_tokens

CHUNK_TOKENS = 400
MIN_CHUNK_TOKENS = 16


@dataclass(frozen=True)
class Recalled:
    """One recalled text, with the ids of the tasks that it came from, if they are known."""

    text: str
    """What the agent reads."""
    sources: Sequence[str] = ()
    """The ids of the experiences that it came from."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"Recalled.text must be a str, not {type(self.text).__name__}")
        sources = [self.sources] if isinstance(self.sources, str) else self.sources or ()
        object.__setattr__(self, "sources", tuple(map(str, sources)))


@dataclass(frozen=True)
class Query:
    """The task that is about to be done."""

    instruction: str
    """What was asked, or what the agent searches for."""
    time: datetime
    """When it was asked, in the suite's own time."""
    speaker: str | None = None
    """Who asked, if the suite says."""


@dataclass(frozen=True)
class Experience:
    """An earlier task, as it was really done. Its messages begin with the instruction."""

    id: str
    """The task's id, by which a recall cites it."""
    time: datetime
    """When it was asked, in the suite's own time."""
    instruction: str
    """What was asked."""
    messages: tuple[Message, ...] = ()
    """The trajectory, which can be longer than any context window."""

    @cached_property
    def text(self) -> str:
        """The whole trajectory as text, under a line with the task's id and date."""
        return f"{self._heading()}\n{self._body()}"

    def chunks(self, tokens: int = CHUNK_TOKENS) -> list[Recalled]:
        """The trajectory in pieces of about `tokens`, each under the task's id and date."""
        if tokens < MIN_CHUNK_TOKENS:
            raise ValueError(f"a chunk needs at least {MIN_CHUNK_TOKENS} tokens")
        pieces = list(_pieces(self._body(), tokens))
        if len(pieces) <= 1:
            return [Recalled(self.text, [self.id])]
        return [
            Recalled(f"{self._heading(f', part {number} of {len(pieces)}')}\n{piece}", [self.id])
            for number, piece in enumerate(pieces, 1)
        ]

    def _heading(self, part: str = "") -> str:
        return f"[Task {self.id}, {self.time:%Y-%m-%d}{part}]"

    def _body(self) -> str:
        return render_messages(self.messages) or self.instruction


def _pieces(text: str, limit: int) -> Iterator[str]:
    """Whole lines where they fit."""
    piece, used = "", 0
    for line in text.splitlines(keepends=True):
        size = count_tokens(line)
        if piece and used + size > limit:
            yield piece
            piece, used = "", 0
        while size > limit and (head := cut_to_tokens(line[: limit * 16], limit)) != line:
            yield head
            line = line[len(head) :]
        piece += line
        used += size if size <= limit else count_tokens(line)
    if piece:
        yield piece
