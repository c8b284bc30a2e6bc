"""Finds a plug-in of any kind: by name, as `module:Class` or `file.py:Class`, or as an object."""

import functools
import inspect
import json
import shlex
import sys
from dataclasses import dataclass, field
from importlib import metadata
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from pathlib import Path
from typing import Any, Literal, get_type_hints
from urllib.parse import unquote, urlsplit

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from weave.code.loading import load_object, share_name
from weave.code.reads import call_plugin
from weave.errors import InputError, SetupError
from weave.reading.options import label_with_options, split_options
from weave.reading.problems import suggestion
from weave.reading.yaml_file import literal
from weave.redaction import show

__all__ = ["install_command", "suggestion"]

Group = Literal["suites", "importers", "memories", "rubrics", "diagnostics", "sandboxes", "agents"]


@dataclass(frozen=True, eq=False)
class Plugin:
    """A class, a function or an instance, with the options that it is to be called with."""

    name: str
    origin: str
    """A longer name, for when two classes share one."""
    value: Any
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def label(self) -> str:
        """How tables name it."""
        return label_with_options(self.name, self.options)

    def instance(self) -> Any:
        """An instance of the class, or else the object as it was given."""
        if not isinstance(self.value, type):
            return functools.partial(self.value, **self.options) if self.options else self.value
        self.require_signature()
        return call_plugin(self.value, **self.options)

    def require_signature(self, *leading: str) -> None:
        """Refuse options that it does not take after the `leading` arguments."""
        signature = inspect.signature(self.value)
        try:
            signature.bind(*leading, **self.options)
        except TypeError as error:
            call = ", ".join([*leading, "**options"])
            known = ", ".join(list(signature.parameters)[len(leading) :]) or "none"
            raise InputError(
                f"{self.name} cannot be built as {self.name}({call}): {error}. "
                f"Its options: {known}."
            ) from None


def resolve(group: Group, source: object, *, also_known: tuple[str, ...] = ()) -> Plugin:
    """Import a plug-in, without calling it. `also_known` adds the caller's names to the error.

    Options follow a text as `?key=value`, and an object through `functools.partial`.
    """
    if isinstance(source, Plugin):
        return source
    if isinstance(source, str):
        origin, spelled = split_options(source)
        if origin.endswith(".py"):
            raise InputError(f"Name the class too, as in {origin}:Mine.")
        named = ":" not in origin
        value = load_plugin(group, origin, also_known=also_known) if named else load_object(origin)
        name, hints = origin.rpartition(":")[2], _hints(value)
        options = {k: _typed(name, k, text, hints.get(k)) for k, text in spelled.items()}
        return Plugin(name, origin, value, options)
    options = {}
    if isinstance(source, functools.partial) and source.args and isinstance(source.func, type):
        given = inspect.signature(source.func).bind_partial(*source.args).arguments
        source = functools.partial(source.func, **given, **source.keywords)
    if isinstance(source, functools.partial) and not source.args:
        options, source = dict(source.keywords), source.func
    defined: Any = source if hasattr(source, "__qualname__") else type(source)
    return Plugin(defined.__name__, f"{defined.__module__}:{defined.__qualname__}", source, options)


def plugin_names(group: Group) -> list[str]:
    """What is installed in a group. Nothing is imported."""
    return sorted(_installed(group).names)


def load_plugin(group: Group, name: str, *, also_known: tuple[str, ...] = ()) -> Any:
    """Import the plug-in that an entry point names."""
    found = _installed(group).select(name=name)
    if not found:
        known = [*plugin_names(group), *also_known]
        raise InputError(
            f"{name!r} is not among the {group}: {', '.join(known)}.{suggestion(name, known)}"
        )
    if len({entry.value for entry in found}) > 1:
        rivals = " and ".join(sorted(entry.value for entry in found))
        raise SetupError(f"Both {rivals} are installed as {name!r}. Uninstall one of them.")
    share_name(found[name].module.partition(".")[0])
    try:
        return found[name].load()
    except ImportError as error:
        raise SetupError(f"{name!r} cannot be imported: {error}. {_fix(found[name])}") from error


def install_command(extra: str, distribution: str = "weave-bench") -> str:
    """How to add an extra from the same source, since the name on an index may be another's."""
    origin = json.loads(metadata.distribution(distribution).read_text("direct_url.json") or "{}")
    if origin.get("dir_info", {}).get("editable"):
        wanted = ["--editable", f"{unquote(urlsplit(origin['url']).path)}[{extra}]"]
    elif vcs := origin.get("vcs_info"):
        wanted = [f"{distribution}[{extra}] @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"]
    else:
        wanted = [f"{distribution}[{extra}] @ {origin['url']}" if origin else f".[{extra}]"]
    return shlex.join([sys.executable, "-m", "pip", "install", *wanted])


def _installed(group: Group) -> EntryPoints:
    """Reading every package's entry points is slow, so it is repeated only after an install."""
    folders = [folder for folder in map(Path, sys.path) if folder.exists()]
    state = tuple((folder, folder.stat().st_mtime_ns) for folder in folders)
    return EntryPoints(_entry_points(state).select(group=f"weave.{group}"))


@functools.lru_cache(maxsize=1)
def _entry_points(_state: object) -> Any:
    return entry_points()


def _fix(entry: EntryPoint) -> str:
    """A plug-in's own dependencies are the extra of the same name."""
    if entry.dist is None or entry.name not in entry.dist.metadata.get_all("Provides-Extra", []):
        return "Install what it lacks."
    return f"Run: {install_command(entry.name, entry.dist.name)}"


def _hints(value: Any) -> dict[str, Any]:
    function = inspect.getattr_static(value, "__init__") if isinstance(value, type) else value
    try:
        return get_type_hints(function, include_extras=True)
    except (NameError, TypeError):
        return {}


def _typed(name: str, key: str, text: str, hint: Any) -> Any:
    """An option's text as the type that the signature declares."""
    if hint in (None, Any, object):
        return literal(text)
    try:
        adapter = TypeAdapter(hint)
        try:
            return adapter.validate_python(text)
        except ValidationError:
            return adapter.validate_python(literal(text))
    except ValidationError as error:
        reason = error.errors()[0]["msg"]
        raise InputError(f"{name}: {key}={show(key, text)} is wrong. {reason}.") from None
    except PydanticUserError:
        return literal(text)
