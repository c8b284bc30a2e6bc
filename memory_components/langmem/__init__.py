"""LangMem: its background memory manager, on LangGraph's in-memory store."""

import warnings
from collections import defaultdict
from dataclasses import dataclass

from langchain_openai import ChatOpenAI
from langgraph.store.memory import InMemoryStore
from langsmith import tracing_context
from pydantic import PositiveInt

from memory_components.langmem.extractor import Extractor
from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.gateway_client import open_client
from memory_components.parts.provenance import Provenance
from memory_components.parts.texts import search_text
from weave import Experience, Query, Recalled
from weave.tokens import well_formed

# A dependency of LangMem's prints a deprecation at import, about which the user can do nothing.
with warnings.catch_warnings(record=True):
    from langmem import create_memory_store_manager

_NAMESPACE = ("memories",)
_RUNNING = {
    # Enough for LangMem's three attempts at a tool call. It retries an HTTP error up to this limit.
    "recursion_limit": 12,
    # Parallel writes land in any order, which would reorder ties in later prompts.
    "max_concurrency": 1,
}


@dataclass(eq=False)
class LangMem(BuiltInMemory):
    """Notes that LangMem writes and updates from each task, ranked by similarity.

    Each chunk is one message to LangMem's background manager, with its default instructions and
    settings. Tool calls reach it as text, and the store embeds a note's text without the JSON
    around it. `chunk_tokens` must fit the embedder. LangMem passes over a reply that it cannot use,
    and Weave warns of each. Its prompt optimiser and its tools for agents are not used.
    """

    top_k: PositiveInt = 200
    chunk_tokens: TokenLimit = 2000

    def __post_init__(self) -> None:
        self._provenance = Provenance()
        # An update erases any extra field of a stored value, so a note's tasks are kept here.
        self._tasks = defaultdict[str, set[str]](set)
        self._store = InMemoryStore(index={"embed": self._embed, "fields": ["content.content"]})
        endpoint = self.context.endpoint
        self._client = open_client(endpoint)
        model = ChatOpenAI(
            model=endpoint.chat_model,
            base_url=endpoint.base_url,
            api_key=endpoint.api_key,
            root_client=self._client,
            client=self._client.chat.completions,
            openai_proxy=None,
            use_responses_api=False,
            cache=False,
        )
        self._manager = create_memory_store_manager(model, namespace=_NAMESPACE, store=self._store)
        self._manager.memory_manager = Extractor(self._manager.memory_manager, self.context)

    def ingest(self, experience: Experience) -> None:
        self._provenance.add(experience)
        for chunk in experience.chunks(self.chunk_tokens):
            # One message, because LangMem finds the notes to update by the last message alone.
            messages = [{"role": "user", "content": well_formed(chunk.text)}]
            with tracing_context(enabled=False):
                writes = self._manager.invoke({"messages": messages}, config=dict(_RUNNING))
            for write in writes:
                stored = self._store.get(_NAMESPACE, write["key"])
                # LangMem lists a write that failed among those that it made.
                if stored is None or stored.value != write["value"]:
                    self.context.warn("a note was lost, because LangMem could not store it")
                else:
                    self._tasks[write["key"]].add(experience.id)

    def recall(self, query: Query) -> list[Recalled]:
        if not (text := search_text(query)):
            return []
        return [
            self._provenance.cite(hit.value["content"]["content"], self._tasks[hit.key])
            for hit in self._store.search(_NAMESPACE, query=text, limit=self.top_k)
        ]

    def stored(self) -> list[Recalled]:
        notes = filter(None, (self._store.get(_NAMESPACE, key) for key in self._tasks))
        return [
            self._provenance.cite(note.value["content"]["content"], self._tasks[note.key])
            for note in notes
        ]

    def describe(self) -> dict[str, object]:
        return super().describe() | {
            "search": "dense only",
            "query_limit": self._manager.query_limit,
            "deletes": self._manager.enable_deletes,
        }

    def close(self) -> None:
        self._client.close()

    def _embed(self, texts: list[str]) -> list[list[float]]:
        """Use the gateway, whose closing frees LangGraph's threads, which would block an exit."""
        model = self.context.endpoint.embedding_model
        answer = self._client.embeddings.create(model=model, input=texts)
        return [each.embedding for each in answer.data]
