"""Turns what is wrong with some data into a message with the file, the place and the fix."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from weave.errors import InputError
from weave.reading.yaml_file import Place
from weave.redaction import redact

MAX_PROBLEMS_SHOWN = 10

Model = TypeVar("Model", bound=BaseModel)
Locate = Callable[[Place], str] | str
"""How a message names a place in some data, or one name for all of it."""

_EXPECTED = {
    "string_type": "text (put it in quotes)",
    "tuple_type": "a list, like [a, b]",
    "list_type": "a list, like [a, b]",
    "dict_type": "keys with values",
    "model_type": "keys with values",
    "bool_parsing": "true or false",
    "int_parsing": "a whole number",
    "float_parsing": "a number, like 1.5",
}


@dataclass(frozen=True)
class Problem:
    """One fault, and where it is."""

    place: Place
    message: str


def refuse(problems: Iterable[Problem], locate: Locate) -> None:
    """Raise an InputError that lists the problems, if there are any."""
    name = locate if callable(locate) else lambda _: locate
    lines = [
        ": ".join(filter(None, [name(each.place), _spell(each.place), each.message]))
        for each in problems
    ]
    if len(lines) > MAX_PROBLEMS_SHOWN:
        lines[MAX_PROBLEMS_SHOWN:] = [f"... and {len(lines) - MAX_PROBLEMS_SHOWN} more."]
    if lines:
        raise InputError("\n".join(lines))


def parse(model: type[Model], data: Any, locate: Locate, context: object = None) -> Model:
    """Validate data that a person wrote."""
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        problems = [_explain(model, details) for details in error.errors()]
    refuse(problems, locate)
    raise AssertionError("a failed validation has a problem")


def suggestion(word: str, known: list[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the nearest known word, or nothing."""
    near = get_close_matches(word, known, n=1, cutoff=cutoff)
    return f" Did you mean {near[0]!r}?" if near else ""


def _explain(model: type[BaseModel], details: ErrorDetails) -> Problem:
    place = tuple(part for part in details["loc"] if part != "[key]")
    if details["type"] == "extra_forbidden":
        known = _keys_at(model, place[:-1])
        hint = suggestion(str(place[-1]), known) or f" The keys here are: {', '.join(known)}."
        return Problem(place, f"unknown key.{hint}")
    if details["type"] == "missing":
        return Problem(place, "this key is required. Add it.")
    if details["type"] == "value_error":
        return Problem(place, details["msg"].removeprefix("Value error, ").rstrip(".") + ".")
    expected = _EXPECTED.get(details["type"])
    wanted = f"expected {expected}" if expected else details["msg"].replace("Input", "this", 1)
    came = "nothing" if details["input"] is None else redact(repr(details["input"])[:999])[:60]
    return Problem(place, f"{wanted}, but found {came}.")


def _keys_at(model: type[BaseModel], place: Place) -> list[str]:
    for part in place:
        if isinstance(part, str) and part in model.model_fields:
            model = _model_in(model.model_fields[part].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _spell(place: Place) -> str:
    return "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in place).removeprefix(".")
