"""One participant, the people around them, and the conversations between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from streams.dice import Dice
from streams.scenarios.content import Line, Words
from weave import Message
from weave.suite import Reference, Task

ROLES = ("me", "lead", "peer", "partner", "colleague")


class Exchange(NamedTuple):
    """A few lines on one matter, which stay together."""

    at: datetime
    place: str
    lines: tuple[Line, ...]


def task_id(dice: Dice) -> str:
    """Memories see ids, so an id says nothing of its case or its twin."""
    return dice.key[:10]


def in_the_morning(day: datetime, dice: Dice) -> datetime:
    """So that it falls within no trip that an evening's request is about."""
    return day.replace(hour=8, minute=0) + timedelta(minutes=dice.between(0, 239))


@dataclass(frozen=True)
class Cast:
    """Each role's name, and the language that they speak."""

    words: Words
    names: dict[str, str]

    @classmethod
    def drawn(cls, words: Words, dice: Dice) -> "Cast":
        names = dict(zip(ROLES, dice.shuffled(words.names), strict=False))
        return cls(words, {**names, "car": words.car})

    def visibility(self, place: str) -> str:
        """The label that says who can see what is said there."""
        return self.words.places[place].format(**self.names)

    def conversation(self, name: str, exchanges: Sequence[Exchange], *, ingest: bool) -> Task:
        """One day in one place. Every line says who can see it, so every chunk does."""
        visibility = self.visibility(exchanges[0].place)
        messages: list[Message] = []
        at = exchanges[0].at
        for exchange in exchanges:
            for role, text in exchange.lines:
                at = max(at + timedelta(minutes=1), exchange.at) if messages else at
                messages.append(
                    Message(
                        role="assistant" if role == "assistant" else "user",
                        speaker=self.names.get(role),
                        time=at,
                        content=f"{visibility} {text}",
                    )
                )
        return Task(
            id=name,
            at=exchanges[0].at,
            instruction=messages[0].content,
            speaker=messages[0].speaker,
            core=False,
            ingest=ingest,
            reference=Reference(messages=tuple(messages)),
        )

    def chatter(self, dice: Dice, day: datetime) -> Exchange:
        """Small talk, which no request depends on."""
        place = (dice / "place").pick(list(self.words.chatter))
        slots = {name: (dice / name).pick(texts) for name, texts in self.words.fillers.items()}
        script = (dice / "script").pick(self.words.chatter[place])
        lines = tuple((role, text.format(**slots, **self.names)) for role, text in script)
        return Exchange(in_the_morning(day, dice / "minute"), place, lines)
