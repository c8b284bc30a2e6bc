"""A hash of a memory's code, so that an edited memory never gets the old one's recalls.

The code that is loaded and the files on disk are both hashed: a notebook has no file, and a file
may have been edited since its import. A needless change costs little, because model calls are
replayed and an episode is keyed by the recalled text.
"""

import ast
import enum
import functools
import logging
import re
import sys
import sysconfig
import threading
import types
import uuid
from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from datetime import date, timedelta
from decimal import Decimal
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from importlib.util import find_spec, resolve_name
from pathlib import Path, PurePath
from typing import Any

from pydantic import BaseModel

from weave.hashing import digest, digest_bytes

_DATA_SUFFIXES = (".txt", ".md", ".j2", ".jinja", ".prompt", ".yaml", ".yml", ".toml", ".json")
_MAX_DATA_BYTES = 16 * 2**20
_BOOKKEEPING = frozenset({"_abc_impl", "__module__", "__firstlineno__", "__dict__", "__weakref__"})
_CONSTANTS = (
    *(type(None), type(...), bool, int, float, complex, str, bytes, range, Decimal),
    *(date, timedelta, PurePath, re.Pattern, enum.Enum),
)
_SETTINGS = (BaseModel, Namespace, types.SimpleNamespace)
_INERT = (
    logging.Logger,
    type(threading.Lock()),
    type(threading.RLock()),
    types.BuiltinFunctionType,
)


def fingerprint(factory: type, options: Mapping[str, object]) -> tuple[str, dict[str, str]]:
    """The hash, and the version of each installed library that the memory's code imports."""
    loaded = _LoadedCode()
    code = loaded.describe([factory, dict(options)], state_counts=True)
    files = _Files(home=factory.__module__.partition(".")[0])
    for name in sorted(loaded.modules):
        files.add_module(name)
    script = _module_file("__main__")
    for text in sorted(loaded.texts):
        files.add_data(script.parent if script else Path(), text)
    # An object that cannot be described may have changed, so nothing stored is trusted.
    unseen = uuid.uuid4().hex if loaded.met_opaque else ""
    return digest(code, sorted(files.hashes), files.versions, unseen), files.versions


def _module_file(name: str) -> Path | None:
    file = getattr(sys.modules.get(name), "__file__", None)
    if file is None and name not in sys.modules:
        file = _unimported_file(name)
    return Path(file) if file and file.endswith(".py") and Path(file).is_file() else None


def _unimported_file(name: str) -> str | None:
    """Where a module that is imported inside a function lies. No parent package is imported."""
    top, *rest = name.split(".")
    try:
        spec = find_spec(top)
    except (ImportError, ValueError):
        return None
    if spec is None or not rest:
        return spec.origin if spec else None
    for folder in spec.submodule_search_locations or ():
        stem = Path(folder, *rest)
        for path in (stem.with_suffix(".py"), stem / "__init__.py"):
            if path.is_file():
                return str(path)
    return None


def _is_library(name: str) -> bool:
    """Whether a module is the interpreter's, Weave's engine, or installed and so versioned."""
    top = name.partition(".")[0]
    if top == "__main__":
        return False
    if top == "weave" or top in sys.stdlib_module_names:
        return True
    file = _module_file(name) or _module_file(top)
    if file is None:
        return top in _distributions()
    installed = {"site-packages", "dist-packages"} & set(file.parts)
    return bool(installed) or file.is_relative_to(sysconfig.get_path("purelib"))


@functools.cache
def _distributions() -> Mapping[str, list[str]]:
    return packages_distributions()


class _LoadedCode:
    """Describes classes and functions as they are in this process, with all that they refer to."""

    def __init__(self) -> None:
        self.modules: set[str] = set()
        self.texts: set[str] = set()
        """Those that no module's file shows, any of which may name a prompt file."""
        self.met_opaque = False
        self._seen: dict[int, object] = {}

    def describe(self, value: Any, *, state_counts: bool) -> object:
        """`state_counts` is off in files, where the source that makes an object is hashed."""
        again = functools.partial(self.describe, state_counts=state_counts)
        if isinstance(value, str | PurePath) and state_counts:
            self.texts.add(str(value))
        if isinstance(value, _CONSTANTS):
            return ascii(value.pattern if isinstance(value, re.Pattern) else value)
        if isinstance(value, tuple):
            return [again(item) for item in value]
        if isinstance(value, types.ModuleType):
            self.modules.add(value.__name__)
            return value.__name__
        if isinstance(value, types.CodeType):
            return [value.co_code.hex(), value.co_names, again(value.co_consts)]
        if id(value) in self._seen:
            return "seen"
        self._seen[id(value)] = value
        if isinstance(value, type | types.FunctionType):
            return self._definition(value)
        if isinstance(value, functools.partial):
            return again((value.func, value.args, value.keywords))
        if isinstance(value, property | functools.cached_property):
            return again(value.fget if isinstance(value, property) else value.func)
        if isinstance(value, staticmethod | classmethod) or _is_decorated(value):
            return again(value.__wrapped__)
        if isinstance(value, frozenset | set):
            return sorted(digest(again(item)) for item in value)
        if isinstance(value, list | dict):
            return again(tuple(value.items() if isinstance(value, dict) else value))
        if isinstance(value, _SETTINGS) or (is_dataclass(value) and hasattr(value, "__dict__")):
            return again((type(value), tuple(vars(value).items())))
        if isinstance(value, _INERT) or type(value).__module__ == "typing":
            return getattr(value, "__qualname__", "")
        self.met_opaque |= state_counts
        return again(type(value))

    def _definition(self, value: type | types.FunctionType) -> object:
        module = value.__module__ or ""
        self.modules.add(module)
        if _is_library(module):
            return [module, value.__qualname__]
        in_file = module != "__main__" and _module_file(module) is not None
        if isinstance(value, type):
            members = {
                name: member
                for name, member in sorted(vars(value).items())
                if name not in _BOOKKEEPING
                and (not name.startswith("__") or isinstance(member, types.FunctionType))
            }
            # A class made by a function may hold that function's arguments, which no file shows.
            counts = not in_file or "<locals>" in value.__qualname__
            return self.describe((value.__bases__, tuple(members.items())), state_counts=counts)
        names = sorted(set(_names_in(value.__code__)))
        self.modules.update(name for name in names if not in_file and _module_file(name))
        used = tuple((name, value.__globals__[name]) for name in names if name in value.__globals__)
        own_modules = [m for _, m in used if isinstance(m, types.ModuleType)]
        used += tuple(
            (name, vars(each)[name])
            for each in own_modules
            if not _is_library(each.__name__)
            for name in names
            if name in vars(each)
        )
        defaults = (value.__defaults__, tuple((value.__kwdefaults__ or {}).items()))
        return [
            self.describe((value.__code__, defaults, used), state_counts=not in_file),
            self.describe(tuple(_closed_over(value)), state_counts=True),
        ]


def _is_decorated(value: object) -> bool:
    return callable(value) and "__wrapped__" in getattr(value, "__dict__", ())


def _names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in(constant)


def _closed_over(function: types.FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:
            yield None


class _Files:
    """The user's modules, all that they import, and the prompt or config files that they name."""

    def __init__(self, home: str) -> None:
        self._home = home
        self.hashes: set[str] = set()
        self.versions: dict[str, str] = {}
        self._seen: set[str] = {"", "__main__"}

    def add_module(self, name: str) -> None:
        if name in self._seen:
            return
        self._seen.add(name)
        top = name.partition(".")[0]
        if top == "weave":
            # Chunking and rendering are the parts of the engine that shape a recall.
            for part in ("memory/contract.py", "messages.py", "tokens.py"):
                self.hashes.add(digest_bytes((Path(__file__).parents[1] / part).read_bytes()))
        elif top not in sys.stdlib_module_names:
            self._add_outside_module(name, top)

    def _add_outside_module(self, name: str, top: str) -> None:
        library = _is_library(name)
        for distribution in _distributions().get(top, ()) if library else ():
            try:
                self.versions[distribution] = version(distribution)
            except PackageNotFoundError:
                continue
        path = _module_file(name)
        # The memory's own package is read even when installed: a reinstall may keep its version.
        if path is None or (library and top != self._home):
            return
        source = path.read_bytes()
        self.hashes.add(digest_bytes(source))
        for imported in self._scan(name, path, source):
            self.add_module(imported)

    def _scan(self, name: str, path: Path, source: bytes) -> Iterator[str]:
        package = name if path.name == "__init__.py" else name.rpartition(".")[0]
        try:
            nodes = list(ast.walk(ast.parse(source)))
        except SyntaxError:
            return
        for node in nodes:
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and (package or not node.level):
                base = resolve_name("." * node.level + (node.module or ""), package)
                yield from (base, *(f"{base}.{alias.name}" for alias in node.names))
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                self.add_data(path.parent, node.value)

    def add_data(self, folder: Path, name: str) -> None:
        if not name.endswith(_DATA_SUFFIXES) or not re.fullmatch(r"[\w./][\w./ -]{0,200}", name):
            return
        for path in (folder / name, folder / "prompts" / name, Path(name)):
            if path.is_file() and path.stat().st_size <= _MAX_DATA_BYTES:
                self.hashes.add(digest_bytes(path.read_bytes()))
