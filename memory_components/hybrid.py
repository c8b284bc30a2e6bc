"""Retrieval of chunks by keywords and by meaning together."""

from typing import Annotated

from pydantic import Field, PositiveInt

from memory_components.bm25 import BM25
from memory_components.vector import Vector
from weave import Experience, Memory, MemoryContext, Query, Recalled

_RANK_OFFSET = 60
_FUSED_DEPTH = 200


class Hybrid(Memory):
    """The rankings of `bm25` and `vector`, merged by reciprocal rank fusion."""

    def __init__(
        self,
        context: MemoryContext,
        top_k: PositiveInt = 200,
        chunk_tokens: Annotated[int, Field(ge=16)] = 400,
    ) -> None:
        super().__init__(context)
        self._top_k = top_k
        # A chunk that both rank just below `top_k` may still win.
        depth = max(top_k, _FUSED_DEPTH)
        self._keywords = BM25(context, top_k=depth, chunk_tokens=chunk_tokens)
        self._meanings = Vector(context, top_k=depth, chunk_tokens=chunk_tokens)

    def ingest(self, experience: Experience) -> None:
        self._keywords.ingest(experience)
        self._meanings.ingest(experience)

    def recall(self, query: Query) -> list[Recalled]:
        scores: dict[Recalled, float] = {}
        for ranking in (self._keywords.recall(query), self._meanings.recall(query)):
            for rank, chunk in enumerate(ranking, 1):
                scores[chunk] = scores.get(chunk, 0) + 1 / (_RANK_OFFSET + rank)
        return sorted(scores, key=lambda chunk: -scores[chunk])[: self._top_k]

    def count_stored(self) -> int:
        return self._meanings.count_stored()

    def stored(self) -> list[Recalled]:
        return self._meanings.stored()

    def stored_sources(self) -> set[str]:
        return self._meanings.stored_sources()

    def describe(self) -> dict[str, object]:
        return self._meanings.describe() | {"top_k": self._top_k, "rank_offset": _RANK_OFFSET}
