"""The latest work, whatever the query."""

from collections import deque

from pydantic import PositiveInt

from weave import Experience, Memory, MemoryContext, Query, Recalled


class Recent(Memory):
    """The latest tasks that fit the budget, newest first."""

    uses_models = False

    def __init__(
        self, context: MemoryContext, tasks: PositiveInt = 100, top_k: PositiveInt = 200
    ) -> None:
        super().__init__(context)
        self._top_k = top_k
        self._newest_first: deque[list[Recalled]] = deque(maxlen=tasks)

    def ingest(self, experience: Experience) -> None:
        self._newest_first.appendleft(experience.chunks())

    def recall(self, query: Query) -> list[Recalled]:
        return self.stored()[: self._top_k]

    def count_stored(self) -> int:
        return sum(map(len, self._newest_first))

    def stored(self) -> list[Recalled]:
        return [chunk for chunks in self._newest_first for chunk in chunks]

    def stored_sources(self) -> set[str]:
        return {source for chunks in self._newest_first for source in chunks[0].sources}
