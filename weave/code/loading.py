"""Imports `module:Class` and `file.py:Class` from the source as it is now."""

import ast
import importlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from weave.code.origins import INSTALLED_IN, PLUGIN_PACKAGES, module_file
from weave.code.reads import FILE_MODULE_PREFIX, forget_edited_imports, reads_of
from weave.errors import InputError
from weave.hashing import digest
from weave.reading.problems import suggestion
from weave.redaction import redact


def load_object(origin: str) -> Any:
    """The object that `module:name` or `file.py:name` stands for."""
    place, _, name = origin.rpartition(":")
    forget_edited_imports()
    share_name(place.partition(".")[0] if "." in place.removesuffix(".py") else "")
    try:
        module = _run_file(Path(place).expanduser()) if place.endswith(".py") else _import(place)
    except (Exception, SystemExit) as error:
        reason = redact(f"{type(error).__name__}: {error}")
        raise InputError(f"{place} cannot be imported. Mend this first: {reason}") from error
    if not hasattr(module, name):
        hint = suggestion(name, dir(module)) or " Check the name after ':'."
        raise InputError(f"{place} has no class {name!r}.{hint}")
    return getattr(module, name)


def share_name(package: str) -> None:
    """Let Weave's `rubrics.checklist` be imported although the user has a `rubrics.py`."""
    if package not in PLUGIN_PACKAGES:
        return
    ours = INSTALLED_IN / package
    if package not in sys.modules:
        found = find_spec(package)
        if not (found and found.origin) or Path(found.origin).parent == ours:
            return
        sys.modules[package] = _run_at_first_use(package, Path(found.origin), ours)
        vars(sys.modules[package])["__path__"] = [*(found.submodule_search_locations or ())]
    path = vars(sys.modules[package]).setdefault("__path__", [])
    if str(ours) not in path:
        path.append(str(ours))


def imported_names(source: bytes) -> Iterator[str]:
    """The top-level modules that some source imports, in functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _run_at_first_use(name: str, theirs: Path, ours: Path) -> ModuleType:
    """The user's file may be the running script, so it is run only if it is imported from."""
    load = cache(lambda: _run_file(theirs))

    def find(attribute: str) -> Any:
        if attribute.startswith("__") or any(ours.glob(f"{attribute}*")):
            raise AttributeError(attribute)
        return getattr(load(), attribute)

    module = ModuleType(name)
    vars(module)["__getattr__"] = find
    return module


def _import(name: str) -> ModuleType:
    # An installed command does not look in the current folder, where people keep their module.
    _make_importable(Path.cwd())
    own = Path(f"{name}.py")
    if name in PLUGIN_PACKAGES and own.is_file():
        return _run_file(own)
    if name in sys.modules:
        return sys.modules[name]
    with reads_of(name).importing():
        return importlib.import_module(name)


def _run_file(path: Path) -> ModuleType:
    """Compile the source every time, since cached bytecode can miss a very recent edit."""
    path = path.resolve()
    source = path.read_bytes()
    _make_importable(path.parent)
    _require_own_neighbours(path, source)
    module = ModuleType(FILE_MODULE_PREFIX + digest(path.name, source.hex())[:12])
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    with reads_of(module.__name__).importing():
        exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    return module


def _require_own_neighbours(path: Path, source: bytes) -> None:
    """Two versions of a memory, each beside its own `ranking.py`, would both get the first one."""
    for name in set(imported_names(source)) - {*PLUGIN_PACKAGES}:
        beside = [path.with_name(f"{name}.py"), path.parent / name / "__init__.py"]
        own = next((each for each in beside if each.is_file() and each != path), None)
        if own is None:
            continue
        spec = None if name in sys.modules else find_spec(name)
        found = spec.origin if spec else module_file(sys.modules.get(name))
        if found and Path(found).resolve() != own.resolve():
            raise ImportError(f"`import {name}` gives {found}, not {own}; rename one")


def _make_importable(folder: Path) -> None:
    importlib.invalidate_caches()
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
