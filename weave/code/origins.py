"""Whose code a file holds: Weave's engine, an installed library's, or the user's."""

import os
import sys
import sysconfig
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Literal

INSTALLED_IN = Path(__file__).parents[2]
PLUGIN_PACKAGES = ("memory_components", "rubrics", "streams")

Origin = Literal["engine", "shipped", "library", "user"]

_ENGINE = f"{INSTALLED_IN / 'weave'}{os.sep}"
_SHIPPED = tuple(f"{INSTALLED_IN / package}{os.sep}" for package in PLUGIN_PACKAGES)
_INTERPRETER = (f"{sysconfig.get_path('stdlib')}{os.sep}", sysconfig.get_path("scripts"), "<frozen")


@cache
def origin(file: str) -> Origin:
    """A notebook's cell, which has no real file, is the user's."""
    if file.startswith(_ENGINE):
        return "engine"
    if file.startswith(_SHIPPED):
        return "shipped"
    installed = f"site-packages{os.sep}" in file or f"dist-packages{os.sep}" in file
    return "library" if installed or file.startswith(_INTERPRETER) else "user"


def module_file(module: ModuleType | None) -> str:
    """A module's file. Some modules import more on any attribute, so `getattr` is avoided."""
    file = getattr(module, "__dict__", {}).get("__file__")
    return file if isinstance(file, str) and os.path.isabs(file) else ""  # noqa: PTH117


def module_origin(name: str) -> Origin:
    """A module with no file is built in, unless it is the notebook or the prompt."""
    file = module_file(sys.modules.get(name))
    if name == "__main__" or name not in sys.modules:
        return "user"
    return origin(file) if file else "library"
