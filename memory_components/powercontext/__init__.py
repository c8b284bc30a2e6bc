"""PowerContext: its Atomic Memory, in the embedded runtime."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from powercontext.builtin.inference import InvalidInferenceOutputError, character_token_estimator
from powercontext.builtin.runtime import CaptureSource
from powercontext.builtin.scope import ScopeDraft
from pydantic import Field

from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.provenance import Provenance
from memory_components.parts.texts import chunks_that_fit, search_text
from memory_components.powercontext.runtime import open_runtime
from memory_components.powercontext.sqlite import choose_sqlite
from weave import Experience, Query, Recalled

_FLUSH_ATTEMPTS = 3
_PAGE = 100
# Half of the library's input limit. A source that exceeds the limit blocks all later ones.
_MAX_SOURCE_ESTIMATE = 12_000


@dataclass(eq=False)
class PowerContext(BuiltInMemory):
    """Facts that PowerContext extracts and reconciles, with the sources that it cites.

    It runs Atomic Memory in the embedded runtime on SQLite, with the library's prompts and
    thresholds and no background processing. Recall uses `search`, since `prepare` gives only eight
    entries. The `mode` named `text` uses no embedder. The `profile` named `coding` keeps
    preferences and decisions, and `conversation` keeps personal facts and events. The library
    offers at most 100 facts, which may not fill a large budget.
    """

    mode: Literal["hybrid", "vector", "text"] = "hybrid"
    profile: Literal["coding", "conversation"] = "coding"
    top_k: Annotated[int, Field(ge=1, le=_PAGE)] = _PAGE
    chunk_tokens: TokenLimit = 2000

    def __post_init__(self) -> None:
        self._sqlite = choose_sqlite(vectors=self.mode != "text")
        self._provenance = Provenance()
        self._task_of_source: dict[str, str] = {}
        self._lineages: dict[tuple[str, int], Any] = {}
        self._resources = AsyncExitStack()
        self._loop = asyncio.Runner()
        try:
            self._loop.run(self._open())
        except BaseException:
            self.close()
            raise

    def ingest(self, experience: Experience) -> None:
        self._provenance.add(experience)
        metadata = {"recorded_at": experience.time.isoformat()}
        for text in chunks_that_fit(experience, self.chunk_tokens, _fits):
            name = f"source-{len(self._task_of_source) + 1}"
            self._task_of_source[name] = experience.id
            source = CaptureSource(source_id=name, content=text, metadata=metadata)
            self._loop.run(self._journal.capture(source))
            self._loop.run(self._flush())

    def recall(self, query: Query) -> list[Recalled]:
        text = search_text(query)
        return self._loop.run(self._search(text)) if text else []

    def count_stored(self) -> int:
        return sum(1 for _ in self._stored())

    def stored_sources(self) -> set[str]:
        behind = (self._tasks_behind(fact.artifact.lineage) for fact in self._stored())
        return {task for tasks in map(self._loop.run, behind) for task in tasks}

    def describe(self) -> dict[str, object]:
        return super().describe() | {"sqlite": self._sqlite}

    def close(self) -> None:
        try:
            self._loop.run(self._resources.aclose())
        finally:
            self._loop.close()

    def _stored(self) -> Iterator[Any]:
        cursor = None
        while True:
            page = self._loop.run(self._facts.list(limit=_PAGE, cursor=cursor))
            yield from page.items
            if not (cursor := page.next_cursor):
                return

    async def _open(self) -> None:
        opening = open_runtime(self.context, self.profile, vectors=self.mode != "text")
        runtime = await self._resources.enter_async_context(opening)
        draft = ScopeDraft(title="Participant", summary="Earlier tasks", idempotency_key="weave")
        scope = (await runtime.scopes.create(draft)).scope_id
        self._journal = runtime.sources.for_scope(scope)
        self._facts = runtime.atomic_memory.for_scope(scope)

    async def _flush(self) -> None:
        """A source stays pending after a bad reply, and a deployment would flush it again."""
        for attempt in range(1, _FLUSH_ATTEMPTS + 1):
            try:
                while (await self._facts.flush()).remaining_work:
                    pass
                return
            except InvalidInferenceOutputError as error:
                if error.operation == "atomic-memory-input-budget":
                    raise
                self.context.warn(f"the memory model's reply was not the JSON asked for: {error}")
                if attempt == _FLUSH_ATTEMPTS:
                    raise

    async def _search(self, text: str) -> list[Recalled]:
        page = await self._facts.search(text, mode=self.mode, limit=self.top_k)
        if page.embedding_fallback:
            raise RuntimeError(f"the search fell back to text: {page.embedding_fallback}")
        return [
            self._provenance.cite(hit.text, await self._tasks_behind(hit.lineage))
            for hit in page.hits
        ]

    async def _tasks_behind(self, lineage: Any) -> set[str]:
        """A revised or merged fact cites its newest source, and the facts that it was made of."""
        tasks: set[str] = set()
        pending, seen = [lineage], set()
        while pending:
            lineage = pending.pop()
            tasks.update(self._task_of_source[source.source_id] for source in lineage.sources)
            for fact in lineage.artifacts:
                key = (fact.artifact_id, fact.revision)
                if fact.family != "atomic-memory" or key in seen:
                    continue
                seen.add(key)
                if key not in self._lineages:
                    record = await self._facts.get(fact.artifact_id, revision=fact.revision)
                    self._lineages[key] = record.artifact.lineage
                pending.append(self._lineages[key])
        return tasks


def _fits(text: str) -> bool:
    estimate = character_token_estimator().estimate(json.dumps(text, ensure_ascii=False))
    return bool(estimate <= _MAX_SOURCE_ESTIMATE)
