"""Reads LoCoMo's conversations, and makes a task of each session."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from streams.locomo.rows import LOCOMO, Row, read_rows
from weave.messages import Message
from weave.reading import Moment, Problem, parse, refuse
from weave.suite import Name, Prose, Reference, Stream, Task

_SESSION = re.compile(r"session_(\d{1,6})")
_TURN_ID = re.compile(r"D:?(\d{1,6}):(\d{1,6})", re.IGNORECASE)

TurnId = tuple[int, int]
"""`D3:7` is turn 7 of session 3."""


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value or []


class Question(Row):
    """One entry of `qa`. An adversarial one has no answer."""

    question: Prose
    answer: str | None = None
    evidence: Annotated[list[str], BeforeValidator(_listed)] = Field(default_factory=list)
    category: int = Field(ge=1, le=5)


class _Turn(Row):
    speaker: Name
    dia_id: str
    text: str
    blip_caption: str | None = None

    @property
    def content(self) -> str:
        """It is one line, so that a memory which splits at lines keeps the turn whole."""
        image = f"[shares an image: {self.blip_caption}]" if self.blip_caption else ""
        return " ".join(f"{self.text} {image}".replace("\0", "").split())


class _Speakers(Row):
    speaker_a: Name
    speaker_b: Name


class _Sample(Row):
    sample_id: Name
    conversation: dict[str, Any]
    qa: list[Question] = Field(default_factory=list)


@dataclass(frozen=True)
class Conversation:
    """Two people's sessions, and the questions about them."""

    id: str
    speakers: tuple[str, str]
    sessions: dict[int, Task]
    """Each session by its number, in order."""
    turns: dict[TurnId, str]
    questions: list[Question]
    place: str

    @property
    def end(self) -> datetime:
        """When its last session took place."""
        return max(session.at for session in self.sessions.values())

    def stream(self, tasks: Sequence[Task]) -> Stream:
        """Make a stream of those tasks, with this conversation as its participant."""
        description = "The conversation of {} and {}.".format(*self.speakers)
        return Stream(participant=self.id, description=description, tasks=tuple(tasks))


def read_conversations(source: str | Path) -> list[Conversation]:
    """Every conversation of a LoCoMo file, in the file's order."""
    conversations: dict[str, Conversation] = {}
    for row, place in read_rows(source, LOCOMO):
        conversation = _conversation(parse(_Sample, row, place), place)
        if conversations.setdefault(conversation.id, conversation) is not conversation:
            message = f"an earlier row is {conversation.id!r} too. Remove or rename one."
            refuse([Problem(("sample_id",), message)], place)
    return list(conversations.values())


def turn_id(spelled: str) -> TurnId | None:
    """The turn that an id names. The id may be padded with zeros, or have a stray colon."""
    found = _TURN_ID.fullmatch(spelled)
    return (int(found[1]), int(found[2])) if found else None


def session_task(number: int, at: datetime, turns: Sequence[tuple[str, str]]) -> Task:
    """Make a task that is only history of a session's turns. Neither speaker is an assistant.

    The first turn stands as the instruction, so that a memory is given no word of ours.
    """
    messages = tuple(Message(role="user", speaker=who, content=said) for who, said in turns)
    return Task(
        id=f"session-{number}",
        at=at,
        instruction=messages[0].content,
        speaker=messages[0].speaker,
        core=False,
        reference=Reference(messages=messages),
    )


def _conversation(sample: _Sample, place: str) -> Conversation:
    numbered = sorted(
        (int(found[1]), key)
        for key, turns in sample.conversation.items()
        if (found := _SESSION.fullmatch(key)) and turns
    )
    # A date with no session is asked for by no field, and so passed over.
    fields: dict[str, Any] = {key: (list[_Turn], ...) for _, key in numbered}
    fields |= {f"{key}_date_time": (Moment, ...) for _, key in numbered}
    shape = create_model("Sessions", __base__=_Speakers, **fields)
    talk = parse(shape, sample.conversation, f"{place}, conversation")
    sessions: dict[int, Task] = {}
    turns: dict[TurnId, str] = {}
    for number, key in numbered:
        spoken = [turn for turn in getattr(talk, key) if turn.content]
        if spoken:
            at = getattr(talk, f"{key}_date_time")
            sessions[number] = session_task(number, at, [(t.speaker, t.content) for t in spoken])
        turns |= {(number, name[1]): t.content for t in spoken if (name := turn_id(t.dia_id))}
    if not sessions:
        refuse([Problem(("conversation",), "it has no turns. Add `session_1`.")], place)
    speakers = talk.speaker_a, talk.speaker_b
    return Conversation(sample.sample_id, speakers, sessions, turns, sample.qa, place)
