"""Measure whether a memory makes an agent's work better.

The names in `__all__` are public. Each is imported at its first use, so the command starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from weave.api import diagnose, dry_run, recall, rescore, run, validate
    from weave.comparing.api import compare, save_baseline
    from weave.comparing.merging import merge
    from weave.endpoint import Endpoint
    from weave.errors import WeaveError
    from weave.experience import Experience, Query, Recalled
    from weave.memory.conformance.kit import check_memory
    from weave.memory.contract import FolderMemory, Memory, MemoryContext
    from weave.messages import Message, ToolCall
    from weave.models.contract import ContextOverflow
    from weave.report.run import Run, open_run
    from weave.suite.dataset.exporting import export_suite
    from weave.suite.importing import import_suite
    from weave.suite.sources import load_suite
    from weave.suite.suite import Suite

__all__ = [
    "ContextOverflow",
    "Endpoint",
    "Experience",
    "FolderMemory",
    "Memory",
    "MemoryContext",
    "Message",
    "Query",
    "Recalled",
    "Run",
    "Suite",
    "ToolCall",
    "WeaveError",
    "check_memory",
    "compare",
    "diagnose",
    "dry_run",
    "export_suite",
    "import_suite",
    "load_suite",
    "merge",
    "open_run",
    "recall",
    "rescore",
    "run",
    "save_baseline",
    "validate",
]

_HOMES = {
    "weave.suite.dataset.exporting": ("export_suite",),
    "weave.report.run": ("Run", "open_run"),
    "weave.api": ("dry_run", "diagnose", "recall", "rescore", "run", "validate"),
    "weave.comparing.api": ("compare", "save_baseline"),
    "weave.memory.conformance.kit": ("check_memory",),
    "weave.comparing.merging": ("merge",),
    "weave.errors": ("WeaveError",),
    "weave.endpoint": ("Endpoint",),
    "weave.experience": ("Experience", "Query", "Recalled"),
    "weave.memory.contract": ("FolderMemory", "Memory", "MemoryContext"),
    "weave.messages": ("Message", "ToolCall"),
    "weave.models.contract": ("ContextOverflow",),
    "weave.suite.importing": ("import_suite",),
    "weave.suite.sources": ("load_suite",),
    "weave.suite.suite": ("Suite",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    if name == "__version__":
        return import_module("importlib.metadata").version("weave-bench")
    raise AttributeError(f"module 'weave' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
