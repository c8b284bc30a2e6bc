"""Finds the answer in a model's reply, whatever reasoning, prose or fences stand around it."""

import json
import re
from typing import Any

_NAMES = r"(?:\w+:)?think|thinking|thought|reasoning"
_OPENS = (
    *(rf"<(?:{_NAMES})>", r"\[THINK\]", "◁think▷", r"<\|(?:START_THINKING|begin_of_thought)\|>"),
    r"<\|channel\|?>(?:analysis|thought)",
)
_CLOSES = (
    *(rf"</(?:{_NAMES})>", r"\[/THINK\]", "◁/think▷", r"<\|(?:END_THINKING|end_of_thought)\|>"),
    r"<channel\|>",
    r"<\|channel\|>final[^\n]{0,30}?<\|message\|>",
    "assistantfinal",  # The same, from a server that drops special tokens.
)
_TAG = re.compile(rf"(?P<opens>^[ \t]*(?:{'|'.join(_OPENS)}))|{'|'.join(_CLOSES)}", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```", re.MULTILINE)


def without_reasoning(text: str) -> str:
    """A reply without the model's reasoning, where a server left the two in one text.

    Many chat templates open the tag themselves, so only its end is in the reply.
    """
    kept, at, is_open = "", 0, False
    for tag in _TAG.finditer(text):
        if _is_quoted(text, tag):
            continue
        if tag["opens"]:
            kept += "" if is_open else text[at : tag.start()]
        elif not is_open:
            kept = ""
        at, is_open = tag.end(), bool(tag["opens"])
    return (kept + ("" if is_open else text[at:])).strip() if at else text


def begins_in_reasoning(text: str) -> bool:
    """Whether the reply's first tag ends reasoning that the chat template had opened."""
    first = next((tag for tag in _TAG.finditer(text) if not _is_quoted(text, tag)), None)
    return first is not None and not first["opens"]


def _is_quoted(text: str, tag: re.Match[str]) -> bool:
    """Whether the tag is content: in a block of code, in backticks or in a JSON string."""
    before, after = text[: tag.start()], text[tag.end() :]
    if len(_FENCE.findall(before)) % 2 and len(_FENCE.findall(after)) % 2:
        return True
    line_before, line_after = before.rpartition("\n")[2], after.partition("\n")[0]
    sides = [side.replace('\\"', "").replace("```", "") for side in (line_before, line_after)]
    return any(all(side.count(mark) % 2 for side in sides) for mark in '`"')


def json_objects(text: str) -> list[dict[str, Any]]:
    """Every outermost JSON object that parses, in order."""
    decoder = json.JSONDecoder(strict=False)
    found = []
    at = text.find("{")
    while at >= 0:
        try:
            value, end = decoder.raw_decode(text, at)
            found.append(value)
        except (ValueError, RecursionError):
            end = at + 1
        at = text.find("{", end)
    return found
