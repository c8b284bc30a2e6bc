"""MemoryBank: dated turns and daily summaries, which fade unless they are recalled."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pydantic import PositiveFloat, PositiveInt

from memory_components.memorybank.forgetting import Trace
from memory_components.parts.asking import Asker
from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.index import VectorIndex
from memory_components.parts.texts import body, heading
from weave import Experience, Query, Recalled
from weave.templates import Prompt

_PROMPTS = Path(__file__).parent / "prompts"
_DAY_EVENTS = Prompt(_PROMPTS / "day_events.jinja")
_DAY_READING = Prompt(_PROMPTS / "day_reading.jinja")
_OVERVIEW = Prompt(_PROMPTS / "overview.jinja")
_PORTRAIT = Prompt(_PROMPTS / "portrait.jinja")
_SUMMARY_TOKENS = 400
_REINFORCED = 6


@dataclass(eq=False)
class _Item:
    """A turn, or a day's summary."""

    recalled: Recalled
    day: date
    trace: Trace


@dataclass
class _Day:
    """The latest day, with the overview and the portrait as they were before it."""

    date: date
    overview_before: str
    portrait_before: str
    events: str = ""
    reading: str = ""
    summary: _Item | None = None


@dataclass(eq=False)
class MemoryBank(BuiltInMemory):
    """The overall summary and portrait, then the unforgotten items nearest to the instruction.

    This is Weave's own implementation of `zhongwanjun/MemoryBank-SiliconFriend`, with its own
    prompts, so report it as a reimplementation. It makes at least four model calls for each task.
    An item survives t days of the tasks' own time with probability exp(-t / (`retention_days` *
    S)), where S grows each time it is reinforced. The authors' demos leave forgetting off, so also
    try `forget=false`.

    Ingesting a task reinforces the items nearest to it. A recall does not, since it must not depend
    on which targets were selected. Turns are chunks, hits fill the budget, and the overall texts
    are updated day by day. Faults of the authors' code are not reproduced: reinforcing slows the
    fading, the draws are seeded, and forgotten items leave the index.
    """

    top_k: PositiveInt = 200
    chunk_tokens: TokenLimit = 400
    forget: bool = True
    retention_days: PositiveFloat = 5

    def __post_init__(self) -> None:
        self._asker = Asker(self.context)
        self._index = VectorIndex[_Item](self.context)
        self._turns: list[_Item] = []
        self._summaries: list[_Item] = []
        self._day: _Day | None = None
        self._overview = ""
        self._portrait = ""

    def ingest(self, experience: Experience) -> None:
        today = experience.time.date()
        self._drop(self._forgotten(today))
        # What was recalled for this task is reinforced now, so that recall() changes nothing.
        for item in self._index.ranked(experience.instruction, _REINFORCED):
            item.trace.reinforce(today)
        turns = [
            self._new_item(chunk, today, f"{experience.id}:{number}")
            for number, chunk in enumerate(experience.chunks(self.chunk_tokens))
        ]
        self._turns += turns
        self._index.put({turn: turn.recalled.text for turn in turns})
        if self._day is None or self._day.date != today:
            self._day = _Day(today, self._overview, self._portrait)
        self._summarise(self._day, experience)
        self._portray(self._day, experience)

    def recall(self, query: Query) -> list[Recalled]:
        forgotten = self._forgotten(query.time.date())
        ranked = self._index.ranked(query.instruction)
        hits = [item.recalled for item in ranked if item not in forgotten][: self.top_k]
        opening = self._standing()
        if not hits:
            return [Recalled(text) for text in opening]
        # Citing every task for these two would claim all the evidence, so they cite none.
        return [Recalled("\n\n".join([*opening, hits[0].text]), hits[0].sources), *hits[1:]]

    def count_stored(self) -> int:
        return len(self._turns) + len(self._summaries)

    def stored(self) -> list[Recalled]:
        return [*map(Recalled, self._standing()), *(item.recalled for item in self._index)]

    def describe(self) -> dict[str, object]:
        return super().describe() | {"implementation": "Weave's own, from the published algorithm"}

    def _standing(self) -> list[str]:
        texts = {"Summary of all earlier work": self._overview, "The user": self._portrait}
        return [f"[{title}]\n{text}" for title, text in texts.items() if text]

    def _new_item(self, recalled: Recalled, today: date, name: str) -> _Item:
        return _Item(recalled, today, Trace(f"{self.context.seed}:{name}", today))

    def _forgotten(self, today: date) -> set[_Item]:
        """A summary lasts as long as a turn of its day does, or longer if it was reinforced."""
        if not self.forget:
            return set()
        faded = {
            item
            for item in (*self._turns, *self._summaries)
            if not item.trace.survives(today, self.retention_days)
        }
        living_days = {turn.day for turn in self._turns if turn not in faded}
        return faded.intersection(self._turns) | {
            summary
            for summary in self._summaries
            if summary.day not in living_days and (summary in faded or summary.trace.strength == 1)
        }

    def _drop(self, items: set[_Item]) -> None:
        self._turns = [turn for turn in self._turns if turn not in items]
        self._summaries = [summary for summary in self._summaries if summary not in items]
        self._index.remove(items)

    def _summarise(self, day: _Day, experience: Experience) -> None:
        events = self._fold(
            _DAY_EVENTS, "summary", day.events, body(experience), heading(experience)
        )
        if events == day.events:
            return
        day.events = events
        if day.summary is None:
            day.summary = self._new_item(Recalled(""), day.date, f"day:{day.date}")
            self._summaries.append(day.summary)
        tasks = [*day.summary.recalled.sources, experience.id]
        day.summary.recalled = Recalled(f"[Summary of {day.date}]\n{events}", tasks)
        self._index.put({day.summary: day.summary.recalled.text})
        overview = self._fold(_OVERVIEW, "summary", day.overview_before, events, day.date)
        self._overview = self._overview if overview == day.overview_before else overview

    def _portray(self, day: _Day, experience: Experience) -> None:
        dialogue = "\n".join(
            f"{message.speaker or message.role}: {message.content}"
            for message in experience.messages
            if message.role in ("user", "assistant") and message.content.strip()
        )
        said = dialogue or experience.instruction
        reading = self._fold(_DAY_READING, "portrait", day.reading, said, day.date)
        if reading == day.reading:
            return
        day.reading = reading
        portrait = self._fold(_PORTRAIT, "portrait", day.portrait_before, reading, day.date)
        self._portrait = self._portrait if portrait == day.portrait_before else portrait

    def _fold(self, prompt: Prompt, tag: str, kept: str, text: str, origin: object) -> str:
        return self._asker.fold(prompt, tag, kept, text, limit=_SUMMARY_TOKENS, origin=origin)
