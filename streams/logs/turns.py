"""Cuts sessions into turns, and keeps once whatever several logs repeat."""

import heapq
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

from streams.logs.answers import with_answers
from streams.logs.events import Event, Session
from weave.hashing import digest
from weave.messages import Message

_REPEATED = "Messages that another file or line holds too, kept once"
_WITHDRAWN = "The user withdrew this request, and its work is left out."
_UNDATED = "Logs with no times, dated by their file's last change"


@dataclass(eq=False)
class Turn:
    """A prompt, and all that followed it."""

    session: Session
    at: datetime
    events: list[Event] = field(default_factory=list)
    withdrawn: bool = False
    previous: "Turn | None" = field(default=None, repr=False)
    following: "Turn | None" = field(default=None, repr=False)
    """Its neighbours in the conversation, which skips what was withdrawn."""

    @property
    def opening(self) -> Event | None:
        """The event that holds its prompt."""
        return next((event for event in self.events if event.prompt), None)

    @property
    def prompt(self) -> str:
        """What the user asked, which is empty if the log does not show it."""
        return (self.opening and self.opening.prompt) or ""

    @property
    def reply(self) -> str:
        """The agent's last words."""
        said = (e.message for e in reversed(self.events) if e.message.role == "assistant")
        return next(
            (each.content.strip() for each in said if each.content and not each.speaker), ""
        )

    @property
    def asks(self) -> bool:
        """Whether the agent ended with a question."""
        return bool(re.search(r"[?？]\W*$", self.reply))

    @property
    def interrupted(self) -> bool:
        """Whether the user stopped the agent, and it did no more."""
        acts = (e for e in reversed(self.events) if e.mark or e.message.role == "assistant")
        return next((event.mark == "interrupted" for event in acts), False)

    def messages(self) -> list[Message]:
        """Join the parts of each reply. Of withdrawn work, only the user's words stay."""
        if self.withdrawn:
            said = [event.message for event in self.events if event.prompt or event.addition]
            return [*said, Message(role="system", content=_WITHDRAWN)]
        messages: list[Message] = []
        places: dict[str, int] = {}
        for event in self.events:
            at = places.setdefault(event.reply, len(messages)) if event.reply else len(messages)
            if at == len(messages):
                messages.append(event.message)
            else:
                messages[at] = _joined(messages[at], event.message)
        return messages


def cut_into_turns(sessions: list[Session], counts: Counter[str]) -> list[Turn]:
    """Return the turns, earliest first. Repeated messages and undated logs go into `counts`."""
    cutter = _Cutter(sessions, counts)
    counts[_UNDATED] += sum(session.start is None for session in sessions)
    for session in sorted(sessions, key=_original_first):
        cutter.take(session)
    turns = sorted(cutter.turns, key=lambda turn: turn.at)
    for turn in (each for each in turns if not each.withdrawn):
        while turn.previous and turn.previous.withdrawn:
            turn.previous = turn.previous.previous
        if turn.previous:
            turn.previous.following = turn
    return turns


def _start(session: Session) -> datetime:
    return session.start or datetime.fromtimestamp(int(session.path.stat().st_mtime), UTC)


def _original_first(session: Session) -> tuple[bool, datetime, bool, int]:
    continues = any(event.copied for event in session.events)
    return session.delegated, _start(session), continues, len(session.events)


def _joined(first: Message, rest: Message) -> Message:
    content = "\n\n".join(filter(None, [first.content, rest.content]))
    calls = first.tool_calls + rest.tool_calls
    return first.model_copy(update={"content": content, "tool_calls": calls})


def _said(event: Event) -> str:
    return digest(event.message.role, event.message.content, event.message.tool_calls)


class _Cutter:
    def __init__(self, sessions: list[Session], counts: Counter[str]) -> None:
        self.turns: list[Turn] = []
        self._counts = counts
        self._homes: dict[str, Turn | None] = {}
        self._by_session: dict[str | None, list[Turn]] = {}
        events = [event for session in sessions for event in session.events]
        copies = any(event.copied for event in events)
        self._originals = {_said(event) for event in events if copies and not event.copied}

    def take(self, session: Session) -> None:
        if session.delegated and (parent := self._parent(session)):
            self._take_delegated(session, parent)
            return
        current: Turn | None = None
        at = _start(session)
        # Context that the program injected belongs to whatever comes next.
        waiting: list[Event] = []
        for event in with_answers(session.events):
            # A clock that was set back must not put a task before the one that it follows.
            at = max(at, event.message.time or at)
            if self._is_repeat(event):
                # A resumed session may go on with a turn that another file began.
                current = next(filter(None, map(self._homes.get, event.keys)), current)
                if current and event.prompt:
                    current.withdrawn |= event.withdrawn
                continue
            waiting.append(event)
            if event.message.role != "system" or (event.mark and current):
                if event.prompt or not current:
                    current = self._open(session, at, current)
                    current.withdrawn = event.withdrawn
                self._place(waiting, current)
        if waiting:
            self._place(waiting, current or self._open(session, at, None))

    def _parent(self, session: Session) -> Turn | None:
        candidates = self._by_session.get(session.id, []) if session.id else []
        begun = [each for each in candidates if each.at <= _start(session)]
        return max(begun, key=lambda each: each.at, default=None)

    def _take_delegated(self, session: Session, parent: Turn) -> None:
        new = [event for event in session.events if not self._is_repeat(event)]
        merged = heapq.merge(parent.events, new, key=lambda event: event.message.time or parent.at)
        parent.events = list(merged)

    def _is_repeat(self, event: Event) -> bool:
        known = any(key in self._homes for key in event.keys)
        repeat = known or (event.copied and _said(event) in self._originals)
        for key in event.keys:
            self._homes.setdefault(key, None)
        self._counts[_REPEATED] += repeat
        return repeat

    def _open(self, session: Session, at: datetime, previous: Turn | None) -> Turn:
        turn = Turn(session, at, previous=previous)
        self.turns.append(turn)
        if not session.delegated:
            self._by_session.setdefault(session.id, []).append(turn)
        return turn

    def _place(self, waiting: list[Event], turn: Turn) -> None:
        turn.events += waiting
        self._homes.update((key, turn) for event in waiting for key in event.keys)
        waiting.clear()
