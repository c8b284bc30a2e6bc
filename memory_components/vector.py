"""Retrieval of chunks by meaning."""

from typing import Annotated

from pydantic import Field, PositiveInt

from memory_components.parts.index import VectorIndex
from weave import Experience, Memory, MemoryContext, Query, Recalled


class Vector(Memory):
    """The chunks nearest to the instruction, by the run's embedder."""

    def __init__(
        self,
        context: MemoryContext,
        top_k: PositiveInt = 200,
        chunk_tokens: Annotated[int, Field(ge=16)] = 400,
    ) -> None:
        super().__init__(context)
        self._top_k = top_k
        self._chunk_tokens = chunk_tokens
        self._index = VectorIndex[Recalled](context)
        self._stored = 0
        self._sources: set[str] = set()

    def ingest(self, experience: Experience) -> None:
        chunks = experience.chunks(self._chunk_tokens)
        self._index.put({chunk: chunk.text for chunk in chunks})
        self._stored += len(chunks)
        self._sources.add(experience.id)

    def recall(self, query: Query) -> list[Recalled]:
        return self._index.ranked(query.instruction, self._top_k)

    def count_stored(self) -> int:
        return self._stored

    def stored(self) -> list[Recalled]:
        return list(self._index)

    def stored_sources(self) -> set[str]:
        return self._sources

    def describe(self) -> dict[str, object]:
        return {"top_k": self._top_k, "chunk_tokens": self._chunk_tokens}
