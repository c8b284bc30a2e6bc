"""The page of the Python API, from the names that each public module lists."""

import inspect
from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, cast

from scripts.reference.declarations import attribute_docs, call, described
from scripts.reference.markdown import code, table

_FOR_PLUG_INS = {
    "weave.agents": ("Agent", "Assignment", "Attempt", "Loop", "Tool", "ToolError"),
    "weave.scoring": ("Rubric", "Submission", "Work", "Verdict", "Diagnostic", "Case", "Side"),
    "weave.suite": ("Target", "Imported"),
    "weave.models": ("Chat", "ChatRequest", "Completion", "ask_json"),
    "weave.sandbox": ("Backend", "Sandbox", "CommandResult"),
}
"""The names that a plug-in starts from. The rest of these modules' names are only listed."""


def page() -> Iterator[str]:
    """All of `weave`, and the contracts of plug-ins."""
    yield "# Python API"
    yield (
        "A name is public if it is in the `__all__` of `weave`, or of a module directly under it. "
        "Anything else may change. The keywords of `run` and its like are "
        "[the settings](settings.md)."
    )
    for name, chosen in {"weave": import_module("weave").__all__, **_FOR_PLUG_INS}.items():
        module = import_module(name)
        yield f"## {name}"
        things = {each: getattr(module, each) for each in chosen}
        for each in sorted(things, key=lambda each: inspect.isclass(things[each])):
            yield from _entry(f"{name}.{each}", things[each])
        if others := [code(each) for each in module.__all__ if each not in chosen]:
            yield f"### Also in {name}"
            yield f"`help()` describes {', '.join(others)}."


def _entry(name: str, thing: Any) -> Iterator[str]:
    yield f"### {name}"
    if not inspect.isclass(thing):
        yield code(call(name, thing))
    yield described(thing)
    if inspect.isclass(thing):
        yield table(("Member", "Meaning"), _members(thing))
    elif is_dataclass(result := inspect.signature(thing).return_annotation):
        yield table(("The result has", "Meaning"), _members(cast(type, result)))


def _members(kind: type) -> Iterator[tuple[str, str]]:
    """A subclass of another public class shows only what it adds."""
    for name, text in attribute_docs(kind).items():
        is_own = name in vars(kind) or name in inspect.get_annotations(kind)
        if is_own and not inspect.isfunction(vars(kind).get(name)):
            yield code(name), text
    for name, member in list(vars(kind).items()):
        function = getattr(member, "__func__", member)
        if name.startswith("_"):
            continue
        if isinstance(member, property | cached_property):
            yield code(name), described(member)
        elif inspect.isfunction(function):
            yield code(call(name, function)), described(function)
