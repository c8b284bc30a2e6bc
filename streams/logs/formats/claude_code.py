"""Reads Claude Code's session files."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from streams.logs.events import DAMAGED, REASONING, SUBAGENT, Event, Session, damage
from streams.logs.values import content_text, listed, mapping, moment, string, tool_call
from weave.hashing import digest
from weave.messages import Message

_BOOKKEEPING = frozenset(
    {"summary", "system", "progress", "file-history-snapshot", "queue-operation", "attachment"}
    | {"custom-title", "ai-title", "last-prompt", "agent-name", "permission-mode", "pr-link"}
    | {"api-request", "api-request-blob", "api-request-route", "api-request-shape", "atis-latch"}
    | {"call-started", "cost-state", "mode", "tools-used"}
)
_OWN_KEYS = frozenset({"sessionId", "parentUuid", "leafUuid", "messageId"})
_COMMAND = re.compile(r"\s*<command-(?:name|message)>")
_INTERRUPTION = "[Request interrupted by user"
# Notices from the program and from other agents. Some are tagged, and older ones are JSON.
_NOT_TYPED = re.compile(
    r"\s*(?:<(?:local-command|bash|user-memory-input)[\w-]*>"
    r"|<[\w-]*-(?:notification|message|hook)[ >]"
    r'|\[Request interrupted by user|\{"task_id"|Stop hook feedback|Another Claude session sent)'
)
_REMINDER = re.compile(r"<system-reminder>.*?</system-reminder>", re.DOTALL)
_PLAN = "Implement the following plan:"
# It points at a file that no task's workspace has.
_AFTER_A_PLAN = re.compile(r"(?s)\s*If you need specific details from before exiting plan mode.*")
# The Entire CLI puts this in place of whatever looks random, ids included.
_REDACTED = "REDACTED"


def is_claude_code(line: dict[str, Any]) -> bool:
    """Whether a line is one that only Claude Code writes."""
    return "type" in line and not _OWN_KEYS.isdisjoint(line)


def read_claude_code(path: Path, lines: list[dict[str, Any]]) -> Session:
    """The session of one file, with any side chains that are inline."""
    session = Session(path)
    spoken = []
    delivered = "\n".join(map(_delivered, lines))
    for line in lines:
        kind = str(line.get("type"))
        if kind in ("user", "assistant") and "content" in mapping(line, "message"):
            spoken.append(line)
        elif (queued := mapping(line, "attachment")).get("type") == "queued_command":
            spoken.append(line | {"message": {"content": queued.get("prompt")}})
        elif line.get("operation") == "enqueue" and _is_lost(line.get("content"), delivered):
            spoken.append(line | {"message": {"content": line["content"]}})
        elif kind == DAMAGED:
            spoken.append(line)
        elif kind not in _BOOKKEEPING:
            session.count_unknown(kind)
    prompts: list[tuple[dict[str, Any], Event]] = []
    for before, (line, after) in zip([{}, *spoken], pairwise([*spoken, {}]), strict=False):
        if line["type"] == DAMAGED:
            session.events.append(damage(line["key"]))
            continue
        events = list(_events(line, session))
        if events and events[-1].message.role == "user":
            _sort_out_prompt(events[-1], before, line, after)
            prompts += [(line, events[-1])] * bool(events[-1].prompt)
        session.events += events
    _mark_rewound(lines, prompts)
    spoken = [line for line in spoken if line["type"] in ("user", "assistant")]
    if spoken:
        session.id = string(spoken[-1].get("sessionId"))
        session.folder = next(filter(None, (string(line.get("cwd")) for line in spoken)), None)
        session.delegated = all(line.get("isSidechain") for line in spoken)
    return session


def _delivered(line: dict[str, Any]) -> str:
    """What a line gives the agent as the user's words."""
    if line.get("type") == "user" and not _answers_a_call(line):
        return content_text(mapping(line, "message").get("content"))
    return content_text(mapping(line, "attachment").get("prompt"))


def _is_lost(queued: Any, delivered: str) -> bool:
    """Some versions log what is typed in mid-turn only when it joins the queue."""
    text = content_text(queued).strip()
    is_typed = bool(text) and not _NOT_TYPED.match(text) and not re.match(r"/[\w:-]+(\s|$)", text)
    return is_typed and not re.search(rf"(?m)^\s*{re.escape(text)}\s*$", delivered)


def _mark_rewound(lines: list[dict[str, Any]], prompts: list[tuple[dict[str, Any], Event]]) -> None:
    """A prompt was rewound if nothing continues it and a later one starts from before it."""
    places = {line["uuid"]: at for at, line in enumerate(lines) if string(line.get("uuid"))}
    places.pop(_REDACTED, None)
    parents = [places.get(string(line.get("parentUuid")), -1) for line in lines]
    last_heir = list(range(len(lines)))
    for at, parent in reversed(list(enumerate(parents))):
        if 0 <= parent < at:
            last_heir[parent] = max(last_heir[parent], last_heir[at])
    standing: list[tuple[int, Event]] = []
    for line, event in prompts:
        at = places.get(string(line.get("uuid")), -1)
        starts_anew = line.get("parentUuid", "") is None and max(parents) >= 0
        if at < 0 or not (parents[at] >= 0 or starts_anew):
            continue
        while standing and parents[at] < standing[-1][0] and last_heir[standing[-1][0]] < at:
            standing.pop()[1].withdrawn = True
        standing.append((at, event))


def _id(value: Any) -> str | None:
    return None if _REDACTED in str(value) else string(value)


def _events(line: dict[str, Any], session: Session) -> Iterator[Event]:
    """Make an event of each tool result in a line, and one more of the rest of the line."""
    logged = line["message"]
    content = logged["content"]
    blocks: dict[str, list[Any]] = {"tool_use": [], "tool_result": [], "thinking": [], "": []}
    for block in content if isinstance(content, list) else [content]:
        kind = str(mapping(block).get("type")).removeprefix("redacted_").removeprefix("server_")
        blocks.get(kind, blocks[""]).append(block)
    session.counts[REASONING] += len(blocks["thinking"])
    time = moment(line.get("timestamp"))
    # A resumed session repeats earlier lines, mostly under their old uuid.
    names = [_id(line.get("uuid")), time and digest(time, logged)]
    names = list(filter(None, names)) or [digest(str(session.path), len(session.events))]
    for number, block in enumerate(blocks["tool_result"]):
        result = Message(
            role="tool",
            content=content_text(block.get("content")),
            time=time,
            tool_call_id=string(block.get("tool_use_id")),
        )
        yield Event(
            result,
            tuple(f"{name} {number}" for name in names),
            failed=bool(block.get("is_error")),
            details=mapping(line, "toolUseResult") if len(blocks["tool_result"]) == 1 else {},
        )
    calls = tuple(tool_call(b.get("name"), b.get("input"), b.get("id")) for b in blocks["tool_use"])
    if (text := content_text(blocks[""])) or calls:
        replying = line["type"] == "assistant"
        message = Message(
            role="assistant" if replying else "user",
            content=text,
            speaker=(SUBAGENT if replying else "assistant") if line.get("isSidechain") else None,
            time=time,
            tool_calls=calls,
        )
        reply = _id(logged.get("id")) if replying else None
        yield Event(message, tuple(map(str, names)), reply=reply, folder=string(line.get("cwd")))


def _sort_out_prompt(
    event: Event, before: dict[str, Any], line: dict[str, Any], after: dict[str, Any]
) -> None:
    """Much of what is logged as the user's was not typed by anyone, and starts no task."""
    text = event.message.content
    if line.get("isSidechain"):
        return
    if _COMMAND.match(text):
        # A command is followed by the prompt that it stands for, or by its own output.
        prompt = _spelled_command(text) if after.get("type") == "assistant" else ""
        text = prompt or text
    elif line.get("isMeta"):
        expands = _COMMAND.match(content_text(mapping(before, "message").get("content")))
        prompt = text if expands and not _NOT_TYPED.match(text) else ""
    elif line.get("isCompactSummary") or _NOT_TYPED.match(text) or _is_from_an_agent(line):
        prompt = ""
    else:
        text = _AFTER_A_PLAN.sub("", text)
        prompt = _REMINDER.sub("", text)
    prompt = prompt.strip()
    if line["type"] != "user" or _answers_a_call(line):
        event.addition = prompt or None
    else:
        event.prompt = prompt or None
    event.mark = "interrupted" if text.lstrip().startswith(_INTERRUPTION) else None
    # The user approved a plan, or named a command. The words are not their own.
    speaker = "approved plan" if prompt.startswith(_PLAN) else None
    speaker = "command" if prompt and line.get("isMeta") else speaker
    update = {"role": "user" if prompt else "system", "content": text, "speaker": speaker}
    event.message = event.message.model_copy(update=update)


def _is_from_an_agent(line: dict[str, Any]) -> bool:
    origin = mapping(line, "origin") or mapping(line, "attachment", "origin")
    return str(origin.get("kind", "human")) != "human"


def _answers_a_call(line: dict[str, Any]) -> bool:
    blocks = listed(mapping(line, "message").get("content"))
    return any(mapping(block).get("type") == "tool_result" for block in blocks)


def _spelled_command(text: str) -> str:
    parts = re.findall(r"<command-(name|args)>(.*?)</command-\1>", text, re.DOTALL)
    return " ".join(part.strip() for _, part in parts).strip()
