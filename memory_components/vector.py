"""Retrieval of chunks by meaning."""

from dataclasses import dataclass

from pydantic import PositiveInt

from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.index import VectorIndex
from weave import Experience, Query, Recalled


@dataclass(eq=False)
class Vector(BuiltInMemory):
    """The chunks nearest to the instruction, by the run's embedder."""

    top_k: PositiveInt = 200
    chunk_tokens: TokenLimit = 400

    def __post_init__(self) -> None:
        self._index = VectorIndex[Recalled](self.context)
        self._sources: set[str] = set()

    def ingest(self, experience: Experience) -> None:
        chunks = experience.chunks(self.chunk_tokens)
        self._index.put({chunk: chunk.text for chunk in chunks})
        self._sources.add(experience.id)

    def recall(self, query: Query) -> list[Recalled]:
        return self._index.ranked(query.instruction, self.top_k)

    def count_stored(self) -> int:
        return len(self._index)

    def stored(self) -> list[Recalled]:
        return list(self._index)

    def stored_sources(self) -> set[str]:
        return self._sources
