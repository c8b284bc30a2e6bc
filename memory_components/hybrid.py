"""Retrieval of chunks by keywords and by meaning together."""

from memory_components.bm25 import BM25
from memory_components.vector import Vector
from weave import Experience, Query, Recalled

_RANK_OFFSET = 60
_FUSED_DEPTH = 200


class Hybrid(Vector):
    """The rankings of `bm25` and `vector`, merged by reciprocal rank fusion."""

    def __post_init__(self) -> None:
        super().__post_init__()
        # A chunk that both rank just below `top_k` may still win.
        self._keywords = BM25(self.context, max(self.top_k, _FUSED_DEPTH), self.chunk_tokens)

    def ingest(self, experience: Experience) -> None:
        self._keywords.ingest(experience)
        super().ingest(experience)

    def recall(self, query: Query) -> list[Recalled]:
        nearest = self._index.ranked(query.instruction, self._keywords.top_k)
        scores: dict[Recalled, float] = {}
        for ranking in (self._keywords.recall(query), nearest):
            for rank, chunk in enumerate(ranking, 1):
                scores[chunk] = scores.get(chunk, 0) + 1 / (_RANK_OFFSET + rank)
        return sorted(scores, key=lambda chunk: -scores[chunk])[: self.top_k]

    def describe(self) -> dict[str, object]:
        return super().describe() | {"rank_offset": _RANK_OFFSET}
