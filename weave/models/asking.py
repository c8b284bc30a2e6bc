"""Asks a model for an answer of a set form, again if need be, and never makes one up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from weave.models.contract import Chat, ChatRequest, Completion
from weave.models.replies import json_objects
from weave.models.usage import Usage

ATTEMPTS = 3

_REMINDER = "Your last reply could not be used: {fault}. Reply with only {wanted}."

Value = TypeVar("Value")


@dataclass(frozen=True)
class Asked(Generic[Value]):
    """What came of asking. `value` is None if no reply could be used."""

    value: Value | None
    faults: tuple[str, ...] = ()
    """What was wrong with each reply that was not used."""
    replies: tuple[str, ...] = ()


def ask_json(
    model: Chat | Callable[[str], str],
    prompt: str | Callable[[str], str],
    read: Callable[[dict[str, Any]], Value],
    *,
    key: str | None = None,
) -> Asked[Value]:
    """Ask until a reply holds a JSON object that `read` accepts.

    `model` may be a function from prompt to reply, such as a memory's `context.chat`. `read` raises
    ValueError to say what is wrong, so a pydantic class's `model_validate` will do. The model is
    told that fault after the prompt, unless `prompt` is a function that places it. `key` is as in
    `read_json`. ContextOverflow and a provider's failure are raised as they come.
    """
    return ask_for(model, prompt, lambda text: read_json(text, read, key=key), "the JSON object")


def ask_for(
    model: Chat | Callable[[str], str],
    prompt: str | Callable[[str], str],
    read: Callable[[str], Value],
    wanted: str,
    attempts: int = ATTEMPTS,
) -> Asked[Value]:
    """As `ask_json`, for any form: `read` gets the reply's text, and `wanted` names the form."""
    faults: list[str] = []
    replies: list[str] = []
    for _ in range(attempts):
        completion = _complete(model, _worded(prompt, faults[-1] if faults else "", wanted))
        replies.append(completion.text)
        try:
            return Asked(read(whole_text(completion)), tuple(faults), tuple(replies))
        except ValueError as error:
            faults.append(_one_line(error))
    return Asked(None, tuple(faults), tuple(replies))


def whole_text(completion: Completion) -> str:
    """A reply's text. Raises ValueError if it was cut off or refused."""
    if completion.finish != "stop":
        raise ValueError("it was cut off" if completion.finish == "length" else "it was a refusal")
    return completion.text


def read_json(
    text: str, read: Callable[[dict[str, Any]], Value], *, key: str | None = None
) -> Value:
    """The last JSON object in a text that `read` accepts. Raises ValueError if there is none.

    With a `key`, only the last object that has it counts, and all that have it must agree on it.
    """
    found = [each for each in json_objects(text) if key is None or key in each]
    if not found:
        raise ValueError("it holds no JSON object" + (f" with `{key}`" if key else ""))
    # A judge may be quoting a verdict that the work forged, so neither is trusted.
    if key and any(repr(each[key]) != repr(found[0][key]) for each in found):
        raise ValueError("it holds answers that disagree")
    errors = []
    for each in found[-1:] if key else reversed(found):
        try:
            return read(each)
        except ValueError as error:
            errors.append(error)
    raise errors[0]


def _worded(prompt: str | Callable[[str], str], fault: str, wanted: str) -> str:
    if callable(prompt):
        return prompt(fault)
    return f"{prompt}\n\n{_REMINDER.format(fault=fault, wanted=wanted)}" if fault else prompt


def _complete(model: Chat | Callable[[str], str], prompt: str) -> Completion:
    if callable(model):
        return Completion(message={"content": model(prompt)}, usage=Usage())
    return model.complete(ChatRequest(messages=({"role": "user", "content": prompt},)))


def _one_line(error: ValueError) -> str:
    """The line quotes nothing of the reply, so that equal faults can be counted together."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"`{'.'.join(map(str, first['loc']))}` is wrong: {first['msg']}"
    return str(error).partition("\n")[0]
