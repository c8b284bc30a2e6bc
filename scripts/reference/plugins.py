"""The page of built-in plug-ins, from their entry points, docstrings and signatures."""

import inspect
import tomllib
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any, get_args, get_origin

from scripts.reference.declarations import choices, described, spelled
from scripts.reference.markdown import code, prose, table
from weave.plugins import resolve
from weave.suite.importing import flag, importer_options

_PROJECT = Path(__file__).parents[2] / "pyproject.toml"
_GROUPS = ("memories", "suites", "importers", "rubrics", "diagnostics")


def page() -> Iterator[str]:
    """Those that this project declares, whatever else is installed."""
    project = tomllib.loads(_PROJECT.read_text(encoding="utf-8"))["project"]
    yield "# Built-in plug-ins"
    yield (
        "`weave list` names those that are installed. Options follow a name, as in "
        "`bm25?top_k=20&chunk_tokens=200`. For a memory, `top_k` is how many items it offers, and "
        "`chunk_tokens` is the size of the pieces that it cuts a task into."
    )
    for group in _GROUPS:
        yield f"## {group.capitalize()}"
        for name, origin in project["entry-points"][f"weave.{group}"].items():
            plugin = resolve_name(origin)
            yield from (f"### {name}", described(plugin))
            if name in project["optional-dependencies"]:
                yield f"It needs the [extra](../topics/installing.md#extras) `{name}`."
            if group == "importers":
                yield table(("Flag", "Default", "Meaning"), _flags(plugin))
            elif options := ", ".join(_options(plugin)):
                yield f"Options: {options}."


def _options(plugin: Any) -> Iterator[str]:
    for name, each in inspect.signature(plugin).parameters.items():
        if name == "context" or each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            continue
        default = "required" if each.default is each.empty else spelled(each.default)
        others = [choice for choice in choices(each.annotation) if choice != default]
        said = " or ".join(filter(None, [default, *others]))
        yield f"{code(name)} ({said})" if said else code(name)


def _flags(importer: Any) -> Iterator[tuple[str, str, str]]:
    for name, each in importer_options(resolve("importers", importer)).items():
        notes = get_args(each.annotation)[1:] if get_origin(each.annotation) is Annotated else ()
        said = " ".join(note for note in notes if isinstance(note, str))
        if name != "out":
            yield code(flag(name)), spelled(each.default or None), prose(said)
