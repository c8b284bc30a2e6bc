"""Reads the rollout files of Codex CLI."""

import re
from collections import Counter
from pathlib import Path
from typing import Any, Literal

from streams.logs.events import DAMAGED, REASONING, Event, Session, damage
from streams.logs.formats.responses import read_item
from streams.logs.values import content_text, mapping, moment, string
from streams.reconstruction.reasons import Reason
from weave.hashing import digest
from weave.messages import Message

_WRAPPERS = ("session_meta", "turn_context", "response_item", "event_msg", "compacted")
_BOOKKEEPING = ("compacted", "world_state", "token_usage_record")
_ECHOES = {"user_message": "user", "agent_message": "assistant"}
_PROGRESS = re.compile(
    r"token_count|agent_reasoning\w*|context_compacted"
    r"|thread_settings_applied|(entered|exited)_review_mode|\w+_(begin|end|delta|started|complete|completed)"
)
_INJECTED = re.compile(
    r"\s*(<(environment_context|user_instructions|turn_aborted|user_shell_command|user_action"
    r"|skill|\w+_notification|permissions|\w+_context|hook_prompt)\b|# AGENTS\.md instructions)"
)
_ABORTED = "<turn_aborted>"


def is_codex(line: dict[str, Any]) -> bool:
    """Whether a line is one that only Codex writes. Early releases logged bare items."""
    return (line.get("type") in _WRAPPERS and "payload" in line) or "record_type" in line


def read_codex(path: Path, lines: list[dict[str, Any]]) -> Session:
    """The session of one file. Each message is logged twice, and read once."""
    reader = _Reader(path, [_unwrapped(line) for line in lines])
    for line in lines:
        reader.read(*_unwrapped(line), line.get("timestamp"))
    reader.name_events()
    return reader.session


def _unwrapped(line: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    if "payload" in line:
        return str(line.get("type")), mapping(line, "payload")
    if line.get("type") == DAMAGED:
        return DAMAGED, {}
    if "record_type" in line:
        return "turn_context", {}
    return ("response_item" if "type" in line else "session_meta"), line


class _Reader:
    def __init__(self, path: Path, lines: list[tuple[str, dict[str, Any]]]) -> None:
        self.session = Session(path)
        self._folder: str | None = None
        self._origin: str | None = None
        self._turn: Literal["idle", "started", "asked"] = "idle"
        self._unechoed = Counter(
            (str(payload.get("role")), content_text(payload.get("content")).strip())
            for kind, payload in lines
            if kind == "response_item" and payload.get("type") == "message"
        )

    def read(self, kind: str, payload: dict[str, Any], timestamp: Any) -> None:
        if kind == "session_meta":
            self._begin(payload)
        elif kind == "turn_context":
            self._folder = string(payload.get("cwd")) or self._folder
        elif kind == "response_item":
            self._item(payload, timestamp)
        elif kind == "event_msg":
            self._notice(payload, timestamp)
        elif kind == "compacted" and (summary := string(payload.get("message"))):
            self._add(Message(role="system", content=summary, time=moment(timestamp)))
        elif kind == DAMAGED:
            self.session.events.append(damage(""))
        elif kind not in _BOOKKEEPING:
            self.session.count_unknown(kind)

    def name_events(self) -> None:
        """Items have no ids, and a fork copies them with new times.

        So an item is known by all that precedes it, in a session of the same origin or with
        the same first call. Two sessions that only begin with the same words stay apart.
        """
        events = self.session.events
        first_call = next((c.id for e in events for c in e.message.tool_calls if c.id), None)
        origins = [self._origin or str(self.session.path), *filter(None, [first_call])]
        chain = ""
        for event in events:
            chain = digest(chain, event.message.model_copy(update={"time": None}))
            event.keys = tuple(digest(origin, chain) for origin in origins)

    def _begin(self, meta: dict[str, Any]) -> None:
        """A fork's own header is followed by those of the sessions that it copies."""
        session = self.session
        self._origin = string(meta.get("forked_from_id")) or string(meta.get("id"))
        if session.id is None:
            session.id, session.folder = string(meta.get("id")), string(meta.get("cwd"))
            session.commit = string(mapping(meta, "git").get("commit_hash"))
            session.started = moment(meta.get("timestamp"))
            if "subagent" in mapping(meta, "source"):
                session.history_only = Reason.DELEGATED

    def _item(self, item: dict[str, Any], timestamp: Any) -> None:
        kind = item.get("type")
        if kind == "ghost_snapshot":
            for event in [event for event in self.session.events if event.prompt][-1:]:
                event.commit = string(mapping(item, "ghost_commit").get("id"))
        elif kind in ("reasoning", "compaction"):
            self.session.counts[REASONING] += 1
        elif message := read_item(item, moment(timestamp)):
            self._add(message)
        else:
            self.session.count_unknown(kind)

    def _notice(self, notice: dict[str, Any], timestamp: Any) -> None:
        kind = str(notice.get("type"))
        if role := _ECHOES.get(kind):
            text = content_text(notice.get("message"))
            if not self._take_twin(role, text.strip()):
                self._item({"type": "message", "role": role, "content": text}, timestamp)
        elif kind in ("task_started", "turn_started"):
            self._turn = "started"
        elif kind in ("task_complete", "turn_complete"):
            self._turn = "idle"
        elif kind == "turn_aborted":
            self._turn = "idle"
            if not any(event.mark == "interrupted" for event in self.session.events[-1:]):
                self._add(Message(role="user", content=_ABORTED, time=moment(timestamp)))
        elif kind == "thread_rolled_back":
            standing = [e for e in self.session.events if e.prompt and not e.withdrawn]
            turns = notice.get("num_turns")
            for event in standing[::-1][: turns if isinstance(turns, int) else 1]:
                event.withdrawn = True
        elif not _PROGRESS.fullmatch(kind):
            self.session.count_unknown(kind)

    def _take_twin(self, role: str, text: str) -> bool:
        """Whether a notice only echoes an item. The item may hold more, such as an image."""
        twin = role, text
        if not self._unechoed[twin]:
            left = (each for each, count in self._unechoed.items() if count and each[0] == role)
            twin = next((e for e in left if text in e[1] and not _INJECTED.match(e[1])), twin)
        found = self._unechoed[twin] > 0
        self._unechoed[twin] -= found
        return found or not text

    def _add(self, message: Message) -> None:
        if message.role == "user" and _INJECTED.match(message.content):
            if place := re.search("<cwd>(.+)</cwd>", message.content):
                self.session.folder = self.session.folder or place[1]
            message = message.model_copy(update={"role": "system"})
        event = Event(message, (), folder=self._folder)
        if message.role == "system" and message.content.lstrip().startswith(_ABORTED):
            event.mark = "interrupted"
        elif message.role == "user" and self._turn == "asked":
            event.addition = message.content.strip() or None
        elif message.role == "user":
            event.prompt = message.content.strip() or None
            self._turn = "asked" if self._turn == "started" else "idle"
        self.session.events.append(event)
