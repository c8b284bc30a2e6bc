"""A compact summary of each task, retrieved by meaning."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, PositiveInt

from memory_components.parts.asking import Asker
from memory_components.parts.index import VectorIndex
from memory_components.parts.texts import body, heading
from weave import Experience, Memory, MemoryContext, Query, Recalled
from weave.templates import Prompt

_SUMMARISE = Prompt(Path(__file__).parent / "prompts" / "summary.jinja")


class Summary(Memory):
    """The summaries nearest to the instruction. The memory model writes one for each task."""

    def __init__(
        self,
        context: MemoryContext,
        top_k: PositiveInt = 200,
        summary_tokens: Annotated[int, Field(ge=16)] = 400,
    ) -> None:
        super().__init__(context)
        self._top_k = top_k
        self._limit = summary_tokens
        self._asker = Asker(context)
        self._index = VectorIndex[Recalled](context)
        self._stored = 0

    def ingest(self, experience: Experience) -> None:
        task = heading(experience)
        summary = self._asker.fold(
            _SUMMARISE, "summary", "", body(experience), limit=self._limit, task=task
        )
        if summary:
            item = Recalled(f"{task}\n{summary}", [experience.id])
            self._index.put({item: item.text})
            self._stored += 1

    def recall(self, query: Query) -> list[Recalled]:
        return self._index.ranked(query.instruction)[: self._top_k]

    def count_stored(self) -> int:
        return self._stored

    def stored_sources(self) -> set[str]:
        return {source for summary in self._index for source in summary.sources}

    def stored(self) -> list[Recalled]:
        return list(self._index)

    def describe(self) -> dict[str, object]:
        return {"top_k": self._top_k, "summary_tokens": self._limit}
