"""One running notes file, as coding agents keep."""

from dataclasses import dataclass
from pathlib import Path

from memory_components.parts.asking import Asker
from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.texts import body, heading
from weave import Experience, Query, Recalled
from weave.templates import Prompt

_REWRITE = Prompt(Path(__file__).parent / "prompts" / "notes.jinja")


@dataclass(eq=False)
class Notes(BuiltInMemory):
    """The whole file, whatever the query. The memory model rewrites it after each task.

    The model must be allowed to write the whole file, so keep its `max_tokens` above
    `notes_tokens`.
    """

    notes_tokens: TokenLimit = 4000

    def __post_init__(self) -> None:
        self._asker = Asker(self.context)
        self._notes = ""
        self._ingested: list[str] = []

    def ingest(self, experience: Experience) -> None:
        self._ingested.append(experience.id)
        task, work = heading(experience), body(experience)
        self._notes = self._asker.fold(
            _REWRITE, "notes", self._notes, work, limit=self.notes_tokens, task=task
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

    def stored_sources(self) -> None:
        """This is unknown, since the model may keep a fact and leave out its task's label."""
