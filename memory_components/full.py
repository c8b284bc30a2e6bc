"""The whole history, with no retrieval."""

from dataclasses import dataclass

from memory_components.parts.base import BuiltInMemory
from weave import Experience, Query, Recalled


@dataclass(eq=False)
class Full(BuiltInMemory):
    """Every earlier task, limited only by the model's context window.

    The newest tasks come first. The recall is cut at 70% of the window, which leaves room for the
    task and the steps. Its `budget` is null, so `weave compare` pairs it only with itself and
    `none`.
    """

    fills_context_window = True
    uses_models = False

    def __post_init__(self) -> None:
        self._newest_first: list[Recalled] = []

    def ingest(self, experience: Experience) -> None:
        # Newest first, so that a full window drops the oldest work.
        self._newest_first[:0] = experience.chunks()

    def recall(self, query: Query) -> list[Recalled]:
        return list(self._newest_first)

    def stored(self) -> list[Recalled]:
        return self._newest_first
