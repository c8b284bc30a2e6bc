"""The latest work, whatever the query."""

from collections import deque
from dataclasses import dataclass

from pydantic import PositiveInt

from memory_components.parts.base import BuiltInMemory
from weave import Experience, Query, Recalled


@dataclass(eq=False)
class Recent(BuiltInMemory):
    """The latest tasks that fit the budget, newest first."""

    uses_models = False

    tasks: PositiveInt = 100
    top_k: PositiveInt = 200

    def __post_init__(self) -> None:
        self._newest_first: deque[list[Recalled]] = deque(maxlen=self.tasks)

    def ingest(self, experience: Experience) -> None:
        self._newest_first.appendleft(experience.chunks())

    def recall(self, query: Query) -> list[Recalled]:
        return self.stored()[: self.top_k]

    def stored(self) -> list[Recalled]:
        return [chunk for chunks in self._newest_first for chunk in chunks]
