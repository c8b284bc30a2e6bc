"""Turns a name, `module:Class`, `file.py:Class` or a class into a memory that can be built."""

import ast
import functools
import importlib
import inspect
import sys
import types
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from weave.errors import InputError, WeaveError
from weave.hashing import digest
from weave.plugins import load_plugin, suggestion
from weave.reading.options import label_with_options, split_options
from weave.reading.yaml_file import literal
from weave.redaction import redact

BASELINE = "none"
ORACLE = "oracle"
PLACEBO = "placebo"
SOURCES = "sources"
CONTROLS = (BASELINE, ORACLE, PLACEBO, SOURCES)


@dataclass(frozen=True, eq=False)
class MemorySpec:
    """A memory's class and its checked options."""

    name: str
    origin: str
    """A longer name, for when two classes share one."""
    factory: type
    options: dict[str, Any]

    @property
    def label(self) -> str:
        return label_with_options(self.name, self.options)

    def outside_version(self) -> str:
        ask = getattr(self.factory, "outside_version", None)
        try:
            return str(ask(**self.options)) if ask else ""
        except WeaveError:
            raise
        except Exception as error:
            reason = redact(f"{type(error).__name__}: {error}")
            raise InputError(f"{self.name}.outside_version() failed. Mend it: {reason}") from error

    def declares(self, flag: str) -> bool:
        return bool(getattr(self.factory, flag, False))


def read_memory_spec(spec: object) -> MemorySpec:
    """Import a memory and check its options, without building it."""
    if isinstance(spec, str):
        origin, given = split_options(spec)
        factory = _load(origin)
        name = origin.rpartition(":")[2]
        return MemorySpec(name, origin, factory, _checked(factory, name, given, spelled=True))
    options: dict[str, Any] = {}
    if isinstance(spec, functools.partial) and not spec.args:
        options = dict(spec.keywords)
        spec = spec.func
    factory = _memory_class(spec, f"{spec!r:.80}")
    name = factory.__name__
    origin = f"{factory.__module__}:{factory.__qualname__}"
    return MemorySpec(name, origin, factory, _checked(factory, name, options, spelled=False))


def _load(origin: str) -> type:
    place, colon, class_name = origin.rpartition(":")
    if not colon and origin.endswith(".py"):
        raise InputError(f"Name the class too, as in {origin}:MyMemory.")
    if not colon:
        return _memory_class(load_plugin("memories", origin, also_known=CONTROLS[1:]), origin)
    try:
        module = _run_file(Path(place).expanduser()) if place.endswith(".py") else _import(place)
    except (Exception, SystemExit) as error:
        reason = redact(f"{type(error).__name__}: {error}")
        raise InputError(f"{place} cannot be imported. Mend this first: {reason}") from error
    if not hasattr(module, class_name):
        hint = suggestion(class_name, dir(module)) or " Check the name after ':'."
        raise InputError(f"{place} has no class {class_name!r}.{hint}")
    return _memory_class(getattr(module, class_name), origin)


def _import(name: str) -> types.ModuleType:
    # An installed command does not look in the current folder, where people keep their module.
    _make_importable(Path.cwd())
    return importlib.import_module(name)


def _run_file(path: Path) -> types.ModuleType:
    """From the source every time, since bytecode can outlive an edit made in the same second."""
    path = path.resolve()
    source = path.read_bytes()
    _make_importable(path.parent)
    _require_own_neighbours(path, source)
    module = types.ModuleType(f"weave_memory_{digest(path.name, source.hex())[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    return module


def _require_own_neighbours(path: Path, source: bytes) -> None:
    """Two versions of a memory, each beside its own `ranking.py`, would both get the first one."""
    nodes = list(ast.walk(ast.parse(source, path)))
    imported = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    imported += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    for name in {each.partition(".")[0] for each in imported} - {""}:
        beside = [path.with_name(f"{name}.py"), path.parent / name / "__init__.py"]
        own = next((each for each in beside if each.is_file() and each != path), None)
        found = find_spec(name) if own else None
        if own and found and found.origin and Path(found.origin).resolve() != own.resolve():
            raise ImportError(f"`import {name}` gives {found.origin}, not {own}; rename one")


def _make_importable(folder: Path) -> None:
    importlib.invalidate_caches()
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _memory_class(found: object, origin: str) -> type:
    if not isinstance(found, type):
        raise InputError(
            f"{origin} is not a class. Give a memory's name or its class, not an instance: "
            "one is built for each participant. For options, use functools.partial(Class, k=3)."
        )
    lacking = [name for name in ("ingest", "recall") if not callable(getattr(found, name, None))]
    lacking += sorted(getattr(found, "__abstractmethods__", ()))
    if lacking:
        raise InputError(f"{origin} lacks the method {lacking[0]}(). Add it.")
    for name in ("ingest", "recall"):
        if inspect.iscoroutinefunction(getattr(found, name)):
            raise InputError(
                f"{origin}.{name} is async. Make it plain, and use asyncio.run inside."
            )
    return found


def _checked(factory: type, name: str, given: dict[str, Any], *, spelled: bool) -> dict[str, Any]:
    signature = inspect.signature(factory)
    try:
        signature.bind(None, **given)
    except TypeError as error:
        known = ", ".join(list(signature.parameters)[1:]) or "none"
        raise InputError(
            f"{name} cannot be built as {name}(context, **options): {error}. Its options: {known}."
        ) from None
    try:
        hints = get_type_hints(inspect.getattr_static(factory, "__init__"), include_extras=True)
    except (NameError, TypeError):
        hints = {}
    if not spelled:
        return given
    return {key: _typed(f"{name}: {key}", text, hints.get(key)) for key, text in given.items()}


def _typed(place: str, text: str, hint: Any) -> Any:
    """An option's text as the type that the constructor declares."""
    if hint in (None, Any, object):
        return literal(text)
    try:
        adapter = TypeAdapter(hint)
        try:
            return adapter.validate_python(text)
        except ValidationError:
            return adapter.validate_python(literal(text))
    except ValidationError as error:
        raise InputError(f"{place}={text} is wrong. {error.errors()[0]['msg']}.") from None
    except PydanticUserError:
        return literal(text)
