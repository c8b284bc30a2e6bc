"""Has an importer make a suite, and writes it."""

import inspect
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, get_args, get_type_hints

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from weave.errors import InputError
from weave.plugins import Plugin, resolve
from weave.reading import typed_path
from weave.suite.sources import load_suite
from weave.suite.suite import Suite
from weave.suite.writer import require_free, write_suite


@dataclass(frozen=True)
class Imported:
    """A suite, with what the user should know of its import."""

    suite: Suite
    """What was made."""
    dropped: Mapping[str, int] = field(default_factory=dict)
    """How many pieces of work became no task, by reason."""
    history_only: Mapping[str, int] = field(default_factory=dict)
    """How many tasks are not scored, by reason."""
    notes: tuple[str, ...] = ()
    """Whatever else the user should read, a line each."""


def import_suite(
    importer: object, source: str | os.PathLike[str], out: str | os.PathLike[str], **options: Any
) -> Imported:
    """Run an importer, and write its suite to a new folder, unless `dry_run` is set.

    An importer is a function of the source and its options, or a class that takes the options and
    is then called with the source. It returns rows, a `Suite` or an `Imported`. One that has an
    option named `out` is told the folder, but must not write in it.
    """
    plugin, folder = resolve("importers", importer), typed_path(out)
    known = importer_options(plugin)
    given = plugin.options | options | ({"out": folder} if "out" in known else {})
    is_dry = given.get("dry_run") if "dry_run" in known else given.pop("dry_run", False)
    for name, value in given.items():
        if name not in known:
            offered = ", ".join(flag(each) for each in known if each != "out") or "none"
            raise InputError(
                f"The importer {plugin.name!r} has no option {flag(name)}. Its options: {offered}."
            )
        given[name] = _typed(name, value, known[name].annotation)
    for name in (n for n, each in known.items() if each.default is each.empty and n not in given):
        raise InputError(f"The importer {plugin.name!r} needs {flag(name)}. Give it.")
    require_free(folder)
    made = replace(plugin, options=given).instance()(os.fspath(source))
    imported = made if isinstance(made, Imported) else Imported(load_suite(made))
    return imported if is_dry else replace(imported, suite=write_suite(imported.suite, folder))


def importer_options(importer: Plugin) -> dict[str, inspect.Parameter]:
    """An importer's options. `**options: Unpack[SomeTypedDict]` gives one for each key."""
    if not callable(importer.value):
        raise InputError(f"{importer.origin} is no function or class, so it cannot import.")
    parameters = list(inspect.signature(importer.value, eval_str=True).parameters.values())
    options = {}
    for each in parameters if isinstance(importer.value, type) else parameters[1:]:
        if each.kind is not each.VAR_KEYWORD:
            options[each.name] = each
            continue
        for keys in get_args(each.annotation):
            for name, hint in get_type_hints(keys, include_extras=True).items():
                options[name] = inspect.Parameter(
                    name, each.KEYWORD_ONLY, default=None, annotation=hint
                )
    return options


def flag(name: str) -> str:
    """How the command line spells an option."""
    return f"--{name.replace('_', '-')}"


def _typed(name: str, value: object, hint: Any) -> Any:
    try:
        return TypeAdapter(hint).validate_python(value)
    except ValidationError as error:
        raise InputError(f"{flag(name)} is wrong. {error.errors()[0]['msg']}.") from None
    except PydanticUserError:
        return value
