"""The whole history, with no retrieval."""

from weave import Experience, Memory, MemoryContext, Query, Recalled


class Full(Memory):
    """Every earlier task, limited only by the model's context window.

    The newest tasks come first. The recall is cut at 70% of the window, which leaves room for the
    task and the steps. Its `budget` is null, so `weave compare` pairs it only with itself and
    `none`.
    """

    fills_context_window = True
    uses_models = False

    def __init__(self, context: MemoryContext) -> None:
        super().__init__(context)
        self._newest_first: list[Recalled] = []

    def ingest(self, experience: Experience) -> None:
        # Newest first, so that a full window drops the oldest work.
        self._newest_first[:0] = experience.chunks()

    def recall(self, query: Query) -> list[Recalled]:
        return list(self._newest_first)

    def count_stored(self) -> int:
        return len(self._newest_first)

    def stored(self) -> list[Recalled]:
        return self._newest_first

    def stored_sources(self) -> set[str]:
        return {source for chunk in self._newest_first for source in chunk.sources}
