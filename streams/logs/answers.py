"""Finds the user's own words in tools' results: answers to questions, and reasons for refusing."""

import re
from collections.abc import Iterator
from typing import Any

from streams.logs.events import Event
from streams.logs.values import json_object, listed, mapping, string, texts_in
from weave.messages import Message, ToolCall

_ASKING_TOOLS = frozenset({"askuserquestion", "request_user_input", "ask_user"})
_REFUSAL = re.compile(r"(?s)The user doesn't want to .*?the user said:\s*(.+?)(?:\n\nNote: .*)?")


def with_answers(events: list[Event]) -> Iterator[Event]:
    """After each result that holds the user's words, add a message that extends the request."""
    questions: dict[str | None, ToolCall] = {}
    for event in events:
        yield event
        message = event.message
        questions |= {c.id: c for c in message.tool_calls if c.name.lower() in _ASKING_TOOLS}
        if message.role != "tool":
            continue
        call = questions.pop(message.tool_call_id, None)
        if refusal := _REFUSAL.fullmatch(message.content):
            words = addition = refusal[1].strip()
        elif call and not event.failed and (words := _answer(event)):
            addition = f"You asked: {_question(call.arguments, words)}\nI answered: {words}"
        else:
            continue
        said = Message(role="user", content=words, time=message.time)
        keys = tuple(f"{key} said" for key in event.keys)
        yield Event(said, keys, addition=addition, withdrawn=event.withdrawn)


def _answer(result: Event) -> str:
    logged = result.details.get("answers") or json_object(result.message.content)
    return "; ".join(texts_in(logged)) if logged else result.message.content.strip()


def _question(arguments: dict[str, Any], answer: str) -> str:
    """The question comes with the chosen option's description, since an answer is only a label."""
    parts = []
    for question in map(mapping, listed(arguments.get("questions")) or [arguments]):
        parts.append(string(question.get("question")) or "")
        parts += [
            f"({label}: {option['description']})"
            for option in map(mapping, listed(question.get("options")))
            if (label := string(option.get("label"))) and label in answer
            if option.get("description")
        ]
    return " ".join(filter(None, parts))
