"""The memory contract: what a memory is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Protocol

from weave.messages import Message, render_messages
from weave.tokens import count_tokens, cut_to_tokens

CHUNK_TOKENS = 400
MIN_CHUNK_TOKENS = 16


@dataclass(frozen=True)
class Recalled:
    """One recalled text, with the ids of the tasks that it came from, if they are known."""

    text: str
    sources: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"Recalled.text must be a str, not {type(self.text).__name__}")
        sources = [self.sources] if isinstance(self.sources, str) else self.sources or ()
        object.__setattr__(self, "sources", tuple(map(str, sources)))


@dataclass(frozen=True)
class Query:
    """The task that is about to be done."""

    instruction: str
    time: datetime
    speaker: str | None = None


@dataclass(frozen=True)
class Experience:
    """An earlier task, as it was really done. Its messages begin with the instruction."""

    id: str
    time: datetime
    instruction: str
    messages: tuple[Message, ...] = ()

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


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible address on loopback, for a library that makes its own model calls.

    Whatever name a request gives, the run's memory model or embedder answers it.
    """

    base_url: str
    api_key: str = field(repr=False)
    chat_model: str = "weave-memory-model"
    embedding_model: str = "weave-embedder"


class MemoryContext(Protocol):
    """What the engine lends to one memory. Its model calls are retried, recorded and charged."""

    @property
    def folder(self) -> Path:
        """An empty folder of the memory's own, which is removed after `close()`."""

    @property
    def seed(self) -> int:
        """The seed for anything random."""

    @property
    def endpoint(self) -> Endpoint:
        """The same models as `chat` and `embed`, over HTTP."""

    def chat(self, prompt: str | Sequence[Mapping[str, str]]) -> str:
        """The memory model's reply to a prompt, or to messages with `role` and `content`."""

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """The embedder's vector for each text."""

    def warn(self, message: str) -> None:
        """Put a warning beside this memory's results. Equal messages are counted together."""


class Memory(ABC):
    """One participant's memory, built as `Class(context, **options)` and used on one thread."""

    recall_changes_state: ClassVar[bool] = False
    """Set this if a recall affects later ones. The memory is then asked at every core task."""

    fills_context_window: ClassVar[bool] = False
    """Set this to be cut at the model's context window, not at the budget. Tables say so."""

    unmetered: ClassVar[bool] = False
    """Set this if it spends money that the engine cannot see. Its cost is then unknown, not 0."""

    def __init__(self, context: MemoryContext) -> None:
        self.context = context

    @classmethod
    def outside_version(cls, **options: Any) -> str:
        """A text that changes with whatever it depends on besides its Python source.

        It is asked once, before anything is spent. Stored recalls of another text are not reused.
        """
        return ""

    @abstractmethod
    def ingest(self, experience: Experience) -> None:
        """Take in one finished task."""

    @abstractmethod
    def recall(self, query: Query) -> list[Recalled]:
        """What may help with the next task, best first. The engine cuts it to the budget."""

    def count_stored(self) -> int | None:
        """How many items it holds now, for the results. None is unknown."""
        return None

    def stored_sources(self) -> Iterable[str] | None:
        """The ids of the tasks of which it holds anything now. None is unknown."""
        return None

    def describe(self) -> Mapping[str, object]:
        """The settings and versions that a reader of the results should know."""
        return {}

    def close(self) -> None:  # noqa: B027
        """Release whatever the memory holds."""
