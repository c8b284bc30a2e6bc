"""Hashes a plug-in's code, so that an edited plug-in never gets the old one's records.

A hash that changes needlessly costs little, because model calls are replayed and an episode's key
holds the recalled text and not the code.
"""

import enum
import functools
import logging
import re
import sys
import threading
import types
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from importlib.metadata import packages_distributions, version
from pathlib import Path, PurePath
from typing import Any

from weave.code.loading import imported_names
from weave.code.origins import module_file, module_origin
from weave.code.reads import reads_of, user_modules
from weave.hashing import digest, digest_bytes

_CONSTANTS = (
    *(type(None), type(...), bool, int, float, complex, str, bytes, range, Decimal),
    *(date, timedelta, PurePath, re.Pattern, enum.Enum),
)
_INERT = (
    *(logging.Logger, type(threading.Lock()), type(threading.RLock())),
    *(types.BuiltinFunctionType, types.MemberDescriptorType, types.GenericAlias),
)
_FILE_NAME = re.compile(r"[\w./~-][^\n\0*?<>|]{0,200}\.\w{1,12}")


class Code:
    """One plug-in with its options: what it is made of now, and what it has been seen to read."""

    def __init__(self, plugin: object, options: Mapping[str, object] | None = None) -> None:
        defined: Any = plugin.func if isinstance(plugin, functools.partial) else plugin
        self.module: str = defined.__module__
        self.is_users = module_origin(self.module) == "user"
        self.is_shipped = module_origin(self.module) == "shipped"
        self.reads = reads_of(self.module)
        loaded = _Loaded(import_was_seen=self.reads.import_was_seen)
        described = loaded.describe([plugin, dict(options or {})])
        self.texts = loaded.texts
        """Every text in its code and options."""
        sources = {path for name in loaded.modules for path in _source_files(name, self.module)}
        hashes = {path: digest_bytes(path.read_bytes()) for path in sources}
        contents = sorted(hashes.values())
        self.libraries = _libraries(self.module, loaded.modules)
        # An object that cannot be described may have changed, so nothing stored is trusted.
        unseen = uuid.uuid4().hex if loaded.met_opaque else ""
        self.fingerprint = digest(described, contents, self.libraries, unseen)
        home = str(Path(module_file(sys.modules.get(self.module)) or "/").parent).rstrip("/")
        self.home = home if self.is_users else ""
        """The folder of a user's code, if it has a file."""
        moved = _Loaded(import_was_seen=True, home=home).describe([plugin, dict(options or {})])
        self.portable = digest(moved, contents, self.libraries, unseen)
        """A hash that is the same wherever the code's folder lies, for comparing two runs."""
        self.files = {
            path.relative_to(home or "/").as_posix(): hashed[:12]
            for path, hashed in sorted(hashes.items())
            if self.is_users and path.is_relative_to(home or "/")
        }
        """A short hash of each of a user's source files, by its path from the code's folder."""
        self._named_files = dict(_named_files(self.texts, home))
        self._modules: tuple[int, set[str]] = 0, set()

    def inputs(self) -> set[str]:
        """What it has read so far, with all that it could have read unseen.

        That is any file that it names, since compiled code opens files silently, and any module
        of the user's, since a module that is imported already is not opened again.
        """
        if self.is_users and self._modules[0] != len(sys.modules):
            self._modules = len(sys.modules), {f"file:{file}" for file in user_modules().values()}
        named = {name for name, whole in self._named_files.items() if not self.reads.wrote(whole)}
        return self.reads.names | named | self._modules[1]


class _Loaded:
    """Describes the user's objects as they are in this process, since a notebook has no file."""

    def __init__(self, *, import_was_seen: bool, home: str = "") -> None:
        self._home = home
        self.modules: set[str] = set()
        self.texts: set[str] = set()
        self.met_opaque = False
        self._import_was_seen = import_was_seen
        self._seen: dict[int, object] = {}

    def describe(self, value: Any) -> object:
        if isinstance(value, str | PurePath):
            self.texts.add(str(value))
            if self._home and str(value).startswith(self._home):
                return ascii(str(value).removeprefix(self._home))
        if isinstance(value, _CONSTANTS):
            return ascii(value.pattern if isinstance(value, re.Pattern) else value)
        if isinstance(value, tuple):
            return [self.describe(item) for item in value]
        if isinstance(value, frozenset | set):
            return sorted(digest(self.describe(item)) for item in sorted(value, key=ascii))
        if isinstance(value, types.CodeType):
            return [value.co_code.hex(), value.co_names, self.describe(value.co_consts)]
        if isinstance(value, types.ModuleType):
            self.modules.add(value.__name__)
            return value.__name__
        if id(value) in self._seen:
            return "seen"
        self._seen[id(value)] = value
        if isinstance(value, type | types.FunctionType):
            self.modules.add(value.__module__ or "")
            if module_origin(value.__module__ or "") != "user":
                return [value.__module__, value.__qualname__]
        return self.describe(self._parts(value))

    def _parts(self, value: Any) -> tuple[object, ...]:
        if isinstance(value, type):
            members = sorted(vars(value).items())
            return value.__bases__, *(each for each in members if _is_authored(*each))
        if isinstance(value, types.FunctionType):
            cells = (cell.cell_contents for cell in value.__closure__ or () if _is_filled(cell))
            defaults = value.__defaults__, value.__kwdefaults__
            return value.__code__, defaults, tuple(cells), *_globals_used(value)
        if isinstance(value, list | dict):
            return tuple(value.items() if isinstance(value, dict) else value)
        if isinstance(value, functools.partial):
            return value.func, value.args, value.keywords
        if isinstance(value, types.MethodType):
            return value.__func__, value.__self__
        if isinstance(value, property | functools.cached_property):
            return (value.fget if isinstance(value, property) else value.func,)
        if isinstance(value, staticmethod | classmethod) or "__wrapped__" in _state(value):
            if hasattr(value, "cache_clear") and module_origin(value.__module__) == "user":
                # It may hold what it read before an edit, or before its reads were watched.
                value.cache_clear()
            return (value.__wrapped__,)
        kind = type(value)
        if isinstance(value, _INERT) or kind.__module__ == "typing":
            return (getattr(value, "__qualname__", ""),)
        is_plain = module_origin(kind.__module__) != "library" or kind.__name__.endswith(
            "Namespace"
        )
        if is_plain and hasattr(value, "__dict__"):
            return kind, vars(value)
        # What a library's object was made from is among the reads, if its making was watched.
        self.met_opaque |= not self._import_was_seen
        return (kind,)


def _state(value: object) -> Mapping[str, object]:
    return getattr(value, "__dict__", {})


def _is_authored(name: str, member: object) -> bool:
    return isinstance(member, types.FunctionType) or not name.startswith(("__", "_abc_"))


def _is_filled(cell: types.CellType) -> bool:
    return cell != types.CellType()


def _globals_used(function: types.FunctionType) -> Iterator[tuple[str, object]]:
    """The globals that a function names, and what it reaches through the user's modules."""
    names = sorted(set(_names_in(function.__code__)))
    used = [(name, function.__globals__[name]) for name in names if name in function.__globals__]
    yield from used
    for _, module in used:
        if isinstance(module, types.ModuleType) and module_origin(module.__name__) == "user":
            yield from ((name, vars(module)[name]) for name in names if name in vars(module))


def _names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in(constant)


def _source_files(module: str, plugin: str) -> list[Path]:
    """A module's file. For an installed plug-in, the whole package, with its prompts.

    Its version would not do, since people edit and install again without raising it.
    """
    file, whose = module_file(sys.modules.get(module)), module_origin(module)
    if whose == "shipped" or (whose == "library" and module == plugin and file):
        package = next((up for up in Path(file).parents if up.name == module.split(".")[0]), None)
        if package is None:
            return [Path(file)]
        files = (path for path in package.rglob("*") if "__pycache__" not in path.parts)
        return [path for path in files if path.is_file()]
    is_read = whose == "user" and module != "__main__" and file and Path(file).is_file()
    return [Path(file)] if is_read else []


def _libraries(home: str, modules: set[str]) -> dict[str, str]:
    """The version of each distribution that the plug-in's own source or loaded code names."""
    names = {module.partition(".")[0] for module in modules}
    file = Path(module_file(sys.modules.get(home)))
    for path in file.parent.rglob("*.py") if file.name == "__init__.py" else [file]:
        with suppress(OSError, SyntaxError, ValueError):
            names.update(imported_names(path.read_bytes()))
    outside = names - sys.stdlib_module_names - {"weave", "__main__"}
    outside = {n for n in outside if n not in sys.modules or module_origin(n) == "library"}
    owners = sorted({owner for name in outside for owner in _distributions().get(name, ())})
    return {owner: version(owner) for owner in owners if owner != "weave-bench"}


@functools.cache
def _distributions() -> Mapping[str, list[str]]:
    return packages_distributions()


def _named_files(texts: set[str], home: str) -> Iterator[tuple[str, str]]:
    """Each file that the texts could name, and its absolute name. A missing one may appear."""
    for text in filter(_FILE_NAME.fullmatch, texts):
        for path in {Path(text), Path(home, text)}:
            yield f"file:{path}", f"file:{path.absolute()}"
