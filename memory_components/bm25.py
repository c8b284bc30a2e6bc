"""Keyword retrieval over chunks, in Chinese and English."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveInt

from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.keywords import KeywordIndex
from weave import Experience, Query, Recalled


@dataclass(eq=False)
class BM25(BuiltInMemory):
    """The chunks that share words with the instruction, best first, and newer first on a tie.

    It reads Chinese, Japanese and Korean as single characters and pairs, so it needs no dictionary.
    `k1` and `b` are the usual parameters of BM25.
    """

    uses_models = False

    top_k: PositiveInt = 200
    chunk_tokens: TokenLimit = 400
    k1: NonNegativeFloat = 1.5
    b: Annotated[float, Field(ge=0, le=1)] = 0.75

    def __post_init__(self) -> None:
        self._index = KeywordIndex(self.k1, self.b)
        self._chunks: list[Recalled] = []
        self._sources: set[str] = set()

    def ingest(self, experience: Experience) -> None:
        chunks = experience.chunks(self.chunk_tokens)
        self._index.add(chunk.text for chunk in chunks)
        self._chunks += chunks
        self._sources.add(experience.id)

    def recall(self, query: Query) -> list[Recalled]:
        return [self._chunks[at] for at in self._index.ranked(query.instruction, self.top_k)]

    def count_stored(self) -> int:
        return len(self._chunks)

    def stored(self) -> list[Recalled]:
        return self._chunks

    def stored_sources(self) -> set[str]:
        return self._sources
