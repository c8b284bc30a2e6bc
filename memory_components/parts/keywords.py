"""Search by BM25, in an index that grows without being rebuilt."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# Han, kana and hangul, in which spaces do not mark the words.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+")
_UNSPACED_RUN = re.compile(rf"[{_UNSPACED}]+")
_STOPWORDS = frozenset(
    "a an and are as at be but by for if in into is it no not of on or such that the their then "  # noqa: SIM905
    "there these they this to was will with".split()
)


def terms(text: str) -> list[str]:
    """Words, and for unspaced scripts each character and each pair, which needs no dictionary."""
    text = unicodedata.normalize("NFKC", text).casefold()
    found = [word for word in _WORD.findall(text) if word not in _STOPWORDS]
    for run in _UNSPACED_RUN.findall(text):
        found += [*run, *map("".join, pairwise(run))]
    return found


class _Segment(NamedTuple):
    """How often each term is in each text, in the order of the terms' hashes."""

    terms: NDArray[np.int64]
    texts: NDArray[np.int32]
    counts: NDArray[np.int32]

    def in_order(self) -> "_Segment":
        order = np.argsort(self.terms, kind="stable")
        return _Segment(self.terms[order], self.texts[order], self.counts[order])


class KeywordIndex:
    """Texts by their number. Weights are worked out at a search, so adding changes nothing old."""

    def __init__(self, k1: float = 1.5, b: float = 0.75) -> None:
        self._k1, self._b = k1, b
        self._segments: list[_Segment] = []
        self._lengths = np.zeros(0)

    def add(self, texts: Iterable[str]) -> None:
        """Give these texts the next numbers."""
        counted = [Counter(terms(text)) for text in texts]
        numbers = np.arange(len(counted), dtype=np.int32) + len(self._lengths)
        self._lengths = np.append(self._lengths, [each.total() for each in counted])
        segment = _Segment(
            np.array([hash(term) for each in counted for term in each], np.int64),
            np.repeat(numbers, [len(each) for each in counted] or 0),
            np.array([count for each in counted for count in each.values()], np.int32),
        )
        # Segments of like size are merged, so there are few, and an entry is seldom moved.
        while self._segments and len(self._segments[-1].terms) <= 2 * len(segment.terms):
            columns: list[Any] = list(zip(self._segments.pop(), segment, strict=True))
            segment = _Segment(*map(np.concatenate, columns))
        self._segments.append(segment.in_order())

    def ranked(self, text: str, limit: int) -> list[int]:
        """The numbers of the texts that share a term with it, best first, and newer on a tie."""
        if not self._lengths.any():
            return []
        scores = np.zeros(len(self._lengths))
        damping = self._k1 * (1 - self._b + self._b * self._lengths / self._lengths.mean())
        for term, asked in Counter(terms(text)).items():
            texts, counts = self._postings(hash(term))
            rarity = math.log(1 + (len(scores) - len(texts) + 0.5) / (len(texts) + 0.5))
            scores[texts] += asked * rarity * counts / (counts + damping[texts])
        least = np.partition(scores, -limit)[-limit] if limit < len(scores) else 0
        best = np.flatnonzero((scores > 0) & (scores >= least))[::-1]
        return [int(at) for at in best[np.argsort(-scores[best], kind="stable")][:limit]]

    def _postings(self, term: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        texts, counts = [], []
        for segment in self._segments:
            own = slice(segment.terms.searchsorted(term), segment.terms.searchsorted(term, "right"))
            texts.append(segment.texts[own])
            counts.append(segment.counts[own])
        return np.concatenate(texts), np.concatenate(counts)
