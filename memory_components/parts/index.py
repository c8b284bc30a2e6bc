"""Exact search by cosine similarity."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from memory_components.parts.texts import split
from weave import MemoryContext

Key = TypeVar("Key")

# Some embedders refuse a text of over 512 tokens, and others drop its end.
PIECE_TOKENS = 480


class VectorIndex(Generic[Key]):
    """One vector for each key. A long text's is the mean over its pieces."""

    def __init__(self, context: MemoryContext) -> None:
        self._context = context
        self._rows: dict[Key, int] = {}
        self._keys: list[Key] = []
        self._removed: list[int] = []
        self._vectors: NDArray[np.float64] = np.zeros((0, 0))

    def __iter__(self) -> Iterator[Key]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def put(self, texts: Mapping[Key, str]) -> None:
        """Add keys, or give known ones the vector of their new text."""
        for key, vector in zip(texts, self._embed(list(texts.values())), strict=True):
            row = self._rows.setdefault(key, len(self._keys))
            if row == len(self._keys):
                self._keys.append(key)
            if row == len(self._vectors):
                self._vectors = np.resize(self._vectors, (row + row // 2 + 16, len(vector)))
            self._vectors[row] = vector

    def remove(self, keys: Iterable[Key]) -> None:
        """Drop keys."""
        self._removed += [self._rows.pop(key) for key in list(keys) if key in self._rows]

    def ranked(self, text: str, limit: int | None = None) -> list[Key]:
        """Every key, or the first `limit`: nearest first, and newer first on a tie."""
        if not self._rows:
            return []
        [asked] = self._embed([text])
        # Rounded, so that the order in which a machine adds cannot break a tie.
        scores = (self._vectors[: len(self._keys)] @ asked).round(7)
        scores[self._removed] = -np.inf
        order = np.argsort(scores, kind="stable")[::-1][: len(self._rows)]
        return [self._keys[row] for row in order[:limit].tolist()]

    def _embed(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        divided = [list(split(text or " ", PIECE_TOKENS)) for text in texts]
        flat = [piece for pieces in divided for piece in pieces]
        vectors = iter(self._context.embed(flat) if flat else ())
        means = (
            np.sum([len(piece) * _unit(np.array(next(vectors))) for piece in pieces], axis=0)
            for pieces in divided
        )
        return [_unit(mean).astype(np.float32) for mean in means]


def _unit(vector: NDArray[np.float64]) -> NDArray[np.float64]:
    return vector / (float(np.linalg.norm(vector)) or 1.0)
