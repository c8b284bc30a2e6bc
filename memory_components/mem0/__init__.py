"""Mem0: the open-source library's `add` and `search`, on an embedded Qdrant."""

from contextlib import ExitStack
from dataclasses import dataclass

from pydantic import PositiveInt

from memory_components.mem0.extractor import Extractor
from memory_components.mem0.library import keyword_encoder, links_entities, open_library
from memory_components.mem0.turns import conversations
from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.gateway_client import open_client
from memory_components.parts.provenance import Provenance
from memory_components.parts.texts import search_text
from weave import Experience, Query, Recalled

# Each participant has a store of their own, so one user is enough.
_USER = "participant"
_THRESHOLD = 0.1


@dataclass(eq=False)
class Mem0(BuiltInMemory):
    """Facts that Mem0 extracts from each task, ranked by its own search.

    It runs the open-source library on an embedded Qdrant, with Mem0's own prompt and sampling. Tool
    calls reach it as text, since Mem0 would drop them, and the prompt's date is the task's.
    `chunk_tokens` must fit the embedder. This version only adds facts, so an outdated one stays.

    Mem0 adds keyword search if `fastembed` is installed, and entity linking if spaCy is.
    `Run.memories()` says which were in effect. Only the dense search is tested.
    """

    top_k: PositiveInt = 200
    chunk_tokens: TokenLimit = 2000

    def __post_init__(self) -> None:
        self._provenance = Provenance()
        self._entities = links_entities()
        self._keywords = keyword_encoder()
        with ExitStack() as resources:
            client = resources.enter_context(open_client(self.context.endpoint))
            self._library = resources.enter_context(
                open_library(self.context, client, self._keywords)
            )
            self._resources = resources.pop_all()
        self._library.llm = self._extractor = Extractor(self._library.llm, self.context.warn)

    def ingest(self, experience: Experience) -> None:
        self._provenance.add(experience)
        self._extractor.today = experience.time.date()
        metadata = {"task": experience.id, "created_at": experience.time.isoformat()}
        for messages in conversations(experience, self.chunk_tokens):
            self._library.add(messages, user_id=_USER, metadata=metadata)

    def recall(self, query: Query) -> list[Recalled]:
        if not (text := search_text(query)):
            return []
        found = self._library.search(
            text, filters={"user_id": _USER}, top_k=self.top_k, threshold=_THRESHOLD
        )
        return [
            self._provenance.cite(hit["memory"], [hit["metadata"]["task"]])
            for hit in found["results"]
        ]

    def count_stored(self) -> int:
        store = self._library.vector_store
        return int(store.client.count(store.collection_name).count)

    def stored(self) -> list[Recalled]:
        store, everything = self._library.vector_store, self.count_stored() + 1
        facts, _ = store.client.scroll(store.collection_name, limit=everything)
        # Their ids are random, and so is the order in which they are listed.
        kept = sorted(
            (f.payload["created_at"], f.payload["data"], f.payload["task"]) for f in facts
        )
        return [self._provenance.cite(text, [task]) for _, text, task in kept]

    def describe(self) -> dict[str, object]:
        return super().describe() | {
            "search": "dense and BM25" if self._keywords else "dense only",
            "entity_linking": self._entities,
            "threshold": _THRESHOLD,
        }

    def close(self) -> None:
        self._resources.close()
