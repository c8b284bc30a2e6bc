"""The commands that prepare a memory: check-memory and install."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Annotated

from typer import Argument

from weave.cli import options
from weave.cli.output import FINISHED_WITH_ERRORS, interruptible, leave, print_json, print_line, say
from weave.report.numbers import money


def check_memory(
    spec: Annotated[
        str, Argument(help="A name, module:Class or file.py:Class, then optionally ?key=value&...")
    ],
    memory_model: options.MemoryModel = None,
    embedder: options.Embedder = None,
    memory_timeout: options.MemoryTimeout = None,
    as_json: options.Json = False,
) -> None:
    """Check that a memory keeps the contract."""
    with interruptible(resumable=False):
        from weave.memory.conformance import kit

        say(kit.COST_NOTICE)
        # What a memory prints must not mix with the data.
        with redirect_stdout(sys.stderr):
            found = kit.check_memory(
                spec, memory_model=memory_model, embedder=embedder, memory_timeout=memory_timeout
            )
    if as_json:
        print_json({"passed": found.passed, "failures": found.failures, **asdict(found)})
    else:
        for outcome in found.outcomes:
            print_line(
                f"{outcome.status:8}{outcome.check}{outcome.detail and ': '}{outcome.detail}"
            )
        for warning in found.warnings:
            print_line(f"warning {warning}")
        print_line(
            f"{found.memory} {'passes' if found.passed else 'fails'}. It made "
            f"{found.model_calls:,} model calls, with {found.input_tokens:,} tokens in and "
            f"{found.output_tokens:,} out. Cost: {money(found.cost)}."
        )
    if not found.passed:
        # A memory that hung may have left a thread that would keep the process alive.
        leave(FINISHED_WITH_ERRORS)


def install(memory: Annotated[str, Argument(help="The memory's name, such as memos.")]) -> None:
    """Create the separate environment that a memory runs in."""
    from weave.plugins import load_plugin

    create = getattr(load_plugin("memories", memory), "install", None)
    if create is None:
        say(f"{memory} has no environment of its own, so there is nothing to install.")
        return
    with interruptible(resumable=False):
        create()
