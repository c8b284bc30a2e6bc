"""A-MEM: notes that a model describes, links, and revises as new ones arrive."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt

from memory_components.parts.asking import READ_TOKENS, Asker
from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.index import VectorIndex
from weave import Experience, Query, Recalled
from weave.templates import Prompt

_PROMPTS = Path(__file__).parent / "prompts"
_DESCRIBE = Prompt(_PROMPTS / "a_mem_describe.jinja")
_EVOLVE = Prompt(_PROMPTS / "a_mem_evolve.jinja")
_SEARCH = Prompt(_PROMPTS / "a_mem_search.jinja")
_SHOWN_TOKENS = 600


class _Keywords(BaseModel):
    keywords: list[str] = Field(min_length=1)


class _Description(_Keywords):
    context: str = Field(min_length=1)
    tags: list[str]


class _Revision(BaseModel):
    neighbour: int
    context: str = ""
    tags: list[str] = []


class _Evolution(BaseModel):
    links: list[int]
    tags: list[str] = []
    revisions: list[_Revision]


@dataclass(eq=False)
class _Note:
    chunk: Recalled
    context: str = ""
    keywords: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    links: list["_Note"] = field(default_factory=list, repr=False)

    @property
    def text(self) -> str:
        """The description follows the heading, so that it survives a cut at the budget."""
        heading, _, content = self.chunk.text.partition("\n")
        fields = {
            "Context": self.context,
            "Keywords": ", ".join(self.keywords),
            "Tags": ", ".join(self.tags),
        }
        described = (f"{name}: {value}" for name, value in fields.items() if value)
        return "\n".join([heading, *described, content])


@dataclass(eq=False)
class AMem(BuiltInMemory):
    """The notes nearest to the instruction's keywords, each followed by some that it links to.

    This is Weave's own implementation of `agiresearch/A-mem`, with its own prompts, so report it as
    a reimplementation. It makes two model calls for each note and one for each recall. The model
    sees `neighbours` similar notes when it links a new one, and `links_per_hit` linked notes follow
    each hit.

    A note is a chunk and not a turn, since one tool result can exceed a context window. Hits fill
    the budget, and the embedder is the run's, so that memories compare on equal terms. Faults of
    the authors' code are not reproduced: every note is described, the true neighbours are revised
    and embedded again, and links are checked and survive the cut. An unreadable answer is asked for
    once more, and then gives a warning.
    """

    top_k: PositiveInt = 200
    chunk_tokens: TokenLimit = 400
    neighbours: PositiveInt = 5
    links_per_hit: NonNegativeInt = 2

    def __post_init__(self) -> None:
        self._asker = Asker(self.context)
        self._index = VectorIndex[_Note](self.context)

    def ingest(self, experience: Experience) -> None:
        for chunk in experience.chunks(self.chunk_tokens):
            note = self._described(chunk)
            neighbours = self._index.ranked(chunk.text, self.neighbours)
            revised = self._evolve(note, neighbours) if neighbours else []
            self._index.put({each: each.text for each in (*revised, note)})

    def recall(self, query: Query) -> list[Recalled]:
        if not self._index:
            return []
        found: dict[_Note, None] = {}
        for hit in self._index.ranked(self._search_text(query), self.top_k):
            found[hit] = None
            unseen = [link for link in hit.links if link not in found]
            found.update(dict.fromkeys(unseen[: self.links_per_hit]))
        return [Recalled(note.text, note.chunk.sources) for note in found]

    def stored(self) -> list[Recalled]:
        return [Recalled(note.text, note.chunk.sources) for note in self._index]

    def describe(self) -> dict[str, object]:
        return super().describe() | {"implementation": "Weave's own, from the published algorithm"}

    def _described(self, chunk: Recalled) -> _Note:
        answer = self._asker.for_json(
            lambda: _DESCRIBE.render(text=self._asker.shorten(chunk.text, READ_TOKENS)),
            _Description,
            loss="a note has no context, keywords or tags",
        )
        if answer is None:
            return _Note(chunk)
        return _Note(chunk, answer.context, answer.keywords, answer.tags)

    def _evolve(self, note: _Note, neighbours: list[_Note]) -> list[_Note]:
        """Link the new note, and revise its neighbours. Returns those that were revised."""

        def prompt() -> str:
            shown = [self._asker.shorten(each.text, _SHOWN_TOKENS) for each in (note, *neighbours)]
            return _EVOLVE.render(note=shown[0], neighbours=shown[1:])

        answer = self._asker.for_json(prompt, _Evolution, loss="a note was not linked")
        if answer is None:
            return []
        shown = dict(enumerate(neighbours, 1))
        if {*answer.links, *(each.neighbour for each in answer.revisions)} - shown.keys():
            self.context.warn("the memory model named a note that it was not shown; it was ignored")
        note.links = [shown[number] for number in dict.fromkeys(answer.links) if number in shown]
        note.tags = answer.tags or note.tags
        revised = []
        for revision in answer.revisions:
            if neighbour := shown.get(revision.neighbour):
                neighbour.context = revision.context or neighbour.context
                neighbour.tags = revision.tags or neighbour.tags
                revised.append(neighbour)
        return revised

    def _search_text(self, query: Query) -> str:
        answer = self._asker.for_json(
            lambda: _SEARCH.render(text=self._asker.shorten(query.instruction, READ_TOKENS)),
            _Keywords,
            loss="a search used the instruction in place of keywords",
        )
        return ", ".join(answer.keywords) if answer else query.instruction
