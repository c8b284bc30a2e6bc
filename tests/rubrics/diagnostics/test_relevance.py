from types import SimpleNamespace

import pytest

from rubrics.diagnostics.relevance import ByEmbeddings
from weave.models.contract import Embedding
from weave.models.usage import Usage
from weave.store.records import VectorRecord


def needing(quote):
    criteria = [SimpleNamespace(quotes=[quote])]
    return SimpleNamespace(task=SimpleNamespace(snippets=[], criteria=criteria), preferences=[])


def at_cosine(cosine):
    """From the first axis, of length 3, and rounded as a stored vector is."""
    return VectorRecord.of([3 * cosine, 3 * (1 - cosine**2) ** 0.5], Usage()).vector()


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([at_cosine(0.65)], {"recall": 100, "precision": 100}),
        ([at_cosine(0.649)], {"recall": 0, "precision": 0}),
        ([[0.0, 0.0]], {"recall": None, "precision": None}),
        ([], {"recall": 0}),
    ],
)
def test_a_match_is_a_cosine_of_at_least_the_threshold(items, expected):
    case = SimpleNamespace(
        target=needing("needed"),
        items=["recalled"] * len(items),
        embed=lambda texts: Embedding(vectors=[[2.0, 0.0], *items], usage=Usage()),
    )
    measures = ByEmbeddings().examine(case).measures
    assert {name: measure.value for name, measure in measures.items()} == expected


def test_a_snippet_that_the_embedder_cannot_read_is_unknown():
    unread = Embedding(vectors=[[1.0], [1.0]], usage=Usage(), warnings={0: "not English"})
    case = SimpleNamespace(
        target=needing("教务处"),
        items=["recalled"],
        embed=lambda texts: unread,
    )
    assert ByEmbeddings().examine(case).measures["recall"].value is None
