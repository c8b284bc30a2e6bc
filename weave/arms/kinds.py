"""Finds every kind of arm, and has each add those that the settings ask for."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from weave.arms.contract import Arm, Request


def make_arms(request: Request) -> list[Arm]:
    """One block's arms. An arm comes after the one that it is made from."""
    arms: list[Arm] = []
    for kind in _kinds():
        arms = kind.add(request, arms)
    return arms


def control_names() -> tuple[str, ...]:
    """What `--memory` takes that is no memory."""
    return tuple(sorted({kind.option for kind in _kinds() if kind.option}))


def _kinds() -> list[type[Arm]]:
    _import_all()
    adding = {kind for kind in _subclasses(Arm) if "add" in vars(kind)}
    return sorted(adding, key=lambda kind: (kind.rank, kind.__name__))


@cache
def _import_all() -> None:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        import_module(f"{__package__}.{module.name}")


def _subclasses(kind: Any) -> Iterator[type[Arm]]:
    for child in kind.__subclasses__():
        yield child
        yield from _subclasses(child)
