"""Reads docstrings, signatures and fields as the source declares them."""

import ast
import inspect
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from textwrap import dedent
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from scripts.reference.markdown import code, prose, table
from weave.frozen import Frozen


def described(thing: object) -> str:
    """Its own docstring, and not one that it inherits."""
    return prose(inspect.cleandoc(thing.__doc__ or ""))


@cache
def attribute_docs(kind: type) -> dict[str, str]:
    """The docstring under each attribute of a class and of its bases in this project."""
    found: dict[str, str] = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("weave.") and base is not Frozen:
            (declared,) = ast.parse(dedent(inspect.getsource(base))).body
            found |= _attributes(declared.body if isinstance(declared, ast.ClassDef) else [])
    return found


def _attributes(body: list[ast.stmt]) -> dict[str, str]:
    found = {}
    for statement, following in pairwise([*body, ast.Pass()]):
        match statement:
            case ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]):
                text = following.value if isinstance(following, ast.Expr) else None
                found[name] = prose(str(text.value)) if isinstance(text, ast.Constant) else ""
    return {name: text for name, text in found.items() if not name.startswith("_")}


def call(name: str, function: Any) -> str:
    """How a function is called, without its types."""
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name not in ("self", "cls")
    ]
    return f"{name}{inspect.Signature(bare)}"


def spelled(value: object) -> str:
    """A default as a user writes it, or nothing if it stands for none."""
    if isinstance(value, tuple):
        return ", ".join(map(spelled, value))
    if isinstance(value, bool):
        return code(str(value).lower())
    return code(value) if isinstance(value, str | int | float) and value != "" else ""


def choices(hint: Any) -> list[str]:
    """The values of any Literal in a type."""
    if get_origin(hint) is Literal:
        return list(map(code, get_args(hint)))
    return [choice for part in get_args(hint) for choice in choices(part)]


def default_of(field: FieldInfo) -> str:
    """A field's default, for a table."""
    return "required" if field.is_required() else spelled(field.default)


def fields_table(kind: type[BaseModel], heading: str, without: Iterable[str] = ()) -> str:
    """A row for each key of a model."""
    return table((heading, "Default", "Meaning"), _field_rows(kind, set(without)))


def _field_rows(kind: type[BaseModel], without: set[str]) -> Iterator[tuple[str, str, str]]:
    for name, field in kind.model_fields.items():
        if name not in without:
            meaning = attribute_docs(kind)[name]
            if known := choices(field.annotation):
                meaning += f" One of {', '.join(known)}."
            yield code(field.alias or name), default_of(field), meaning
