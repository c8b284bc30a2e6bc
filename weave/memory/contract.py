"""The memory contract: what a memory is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol

from weave.agents import Tool
from weave.endpoint import Endpoint
from weave.experience import Experience, Query, Recalled
from weave.models.contract import Chat


class MemoryContext(Protocol):
    """What the engine gives to one memory. Its model calls are retried, recorded and charged."""

    @property
    def folder(self) -> Path:
        """An empty folder of the memory's own, which is removed after `close()`."""

    @property
    def seed(self) -> int:
        """The seed for anything random."""

    @property
    def endpoint(self) -> Endpoint:
        """The same models as `chat` and `embed`, over HTTP."""

    @property
    def model(self) -> Chat:
        """The memory model itself, for requests with tools, as `weave.agents.Loop` makes."""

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

    uses_models: ClassVar[bool] = True
    """Clear this if it never asks a model, and a dry run will not count on its doing so."""

    def __init__(self, context: MemoryContext) -> None:
        self.context = context

    @classmethod
    def outside_version(cls, **options: Any) -> str:
        """A text that changes with whatever it depends on besides its Python source.

        It is asked once, before anything is spent. Stored recalls of another text are not reused.
        """
        return ""

    @classmethod
    def is_unmetered(cls, **options: Any) -> bool:
        """Write this in place of `unmetered` if that depends on its options."""
        return cls.unmetered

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

    def stored(self) -> Iterable[Recalled] | None:
        """All that it holds now, as texts with their sources. None is unknown."""
        return None

    def describe(self) -> Mapping[str, object]:
        """The settings and versions that a reader of the results should know."""
        return {}

    def close(self) -> None:  # noqa: B027
        """Release whatever the memory holds."""


class FolderMemory(Memory):
    """A memory whose whole state is its folder, and which the agent consults for itself.

    One is built on `context.folder` as the last one left it, to ingest one task or to serve one
    episode. The folder is kept after `close()`. With no tools, the agent gets the folder itself.
    """

    serves_tools: ClassVar[bool] = False
    """Set this if the agent reaches it through `tools`, under the recall budget."""

    def tools(self) -> Sequence[Tool]:
        """What the agent may call. Raise ToolError for a wrong call, and anything else to fail."""
        return ()

    def guidance(self) -> str:
        """What the agent is told about using it."""
        return ""

    def version(self) -> str:
        """As `outside_version`, for what is known only by starting it. Its folder is empty."""
        return ""

    def recall(self, query: Query) -> list[Recalled]:
        """Nothing is put before the task."""
        return []
