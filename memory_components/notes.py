"""One running notes file, as coding agents keep."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from memory_components.parts.asking import Asker
from memory_components.parts.texts import body, heading
from weave import Experience, Memory, MemoryContext, Query, Recalled
from weave.templates import Prompt

_REWRITE = Prompt(Path(__file__).parent / "prompts" / "notes.jinja")


class Notes(Memory):
    """The whole file, whatever the query. The memory model rewrites it after each task.

    The model must be allowed to write the whole file, so keep its `max_tokens` above
    `notes_tokens`.
    """

    def __init__(
        self, context: MemoryContext, notes_tokens: Annotated[int, Field(ge=16)] = 4000
    ) -> None:
        super().__init__(context)
        self._limit = notes_tokens
        self._asker = Asker(context)
        self._notes = ""
        self._ingested: list[str] = []

    def ingest(self, experience: Experience) -> None:
        self._ingested.append(experience.id)
        task, work = heading(experience), body(experience)
        self._notes = self._asker.fold(
            _REWRITE, "notes", self._notes, work, limit=self._limit, task=task
        )

    def recall(self, query: Query) -> list[Recalled]:
        return self.stored()

    def stored(self) -> list[Recalled]:
        sources = [
            task
            for task in self._ingested
            if any(f"Task {task}{end}" in self._notes for end in ",;]")
        ]
        return [Recalled(self._notes, sources)] if self._notes else []

    def count_stored(self) -> int:
        return int(bool(self._notes))

    def describe(self) -> dict[str, object]:
        return {"notes_tokens": self._limit}
