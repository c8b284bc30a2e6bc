"""A compact summary of each task, retrieved by meaning."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import PositiveInt

from memory_components.parts.asking import Asker
from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.index import VectorIndex
from memory_components.parts.texts import body, heading
from weave import Experience, Query, Recalled
from weave.templates import Prompt

_SUMMARISE = Prompt(Path(__file__).parent / "prompts" / "summary.jinja")


@dataclass(eq=False)
class Summary(BuiltInMemory):
    """The summaries nearest to the instruction. The memory model writes one for each task."""

    top_k: PositiveInt = 200
    summary_tokens: TokenLimit = 400

    def __post_init__(self) -> None:
        self._asker = Asker(self.context)
        self._index = VectorIndex[Recalled](self.context)

    def ingest(self, experience: Experience) -> None:
        task = heading(experience)
        summary = self._asker.fold(
            _SUMMARISE, "summary", "", body(experience), limit=self.summary_tokens, task=task
        )
        if summary:
            item = Recalled(f"{task}\n{summary}", [experience.id])
            self._index.put({item: item.text})

    def recall(self, query: Query) -> list[Recalled]:
        return self._index.ranked(query.instruction, self.top_k)

    def stored(self) -> list[Recalled]:
        return list(self._index)
