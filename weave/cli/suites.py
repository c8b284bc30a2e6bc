"""The commands that work on suites: info, export and validate."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

import weave
from weave.cli import options
from weave.cli.output import FINISHED_WITH_ERRORS, interruptible, print_json, print_line

if TYPE_CHECKING:
    from weave.validation import Validation


def info(suite: options.Suite, as_json: options.Json = False) -> None:
    """Describe a suite."""
    facts = weave.load_suite(suite).info()
    if as_json:
        print_json(facts)
        return
    for name, value in facts.items():
        text = ", ".join(value) if isinstance(value, list) else value
        if text not in (None, ""):
            print_line(f"{name.replace('_', ' ')}: {text}")


def export(
    suite: options.Suite,
    out: Annotated[Path, Option(help="A new folder for the dataset.")],
) -> None:
    """Write a suite as a Hugging Face dataset."""
    with interruptible(resumable=False):
        rows = weave.export_suite(suite, out)
    splits = ", ".join(f"{count} in {name}" for name, count in rows.items())
    print_line(f"Wrote {sum(rows.values())} tasks to {out}: {splits}.")


def validate(context: Context, suite: options.Suite, as_json: options.Json = False) -> None:
    """Prove a suite by running its trajectories and checks."""
    with interruptible(resumable=False):
        found = weave.validate(suite, **context.obj)
    if as_json:
        print_json({"valid": found.valid, **asdict(found)})
    else:
        for line in (*found.problems, *_summary(found)):
            print_line(line)
    if not found.valid:
        sys.exit(FINISHED_WITH_ERRORS)


def _summary(found: "Validation") -> Iterator[str]:
    verdict = "Valid" if found.valid else f"Invalid, with {len(found.problems)} problems"
    yield f"{verdict}: {found.targets} targets, {found.checks} checks."
    yield f"{found.replayed} trajectories were replayed."
    for reason, count in found.not_replayed.items():
        yield f"Not replayed ({reason}): {count}."
    if found.unlike_outputs:
        yield (
            f"{len(found.unlike_outputs)} replayed commands printed something other than their "
            "record; --json lists them."
        )
    if found.probes or found.snippets:
        yield f"{found.probes} probes and {found.snippets} snippets were examined too."
    if found.history_quoted:
        yield f"{found.history_quoted} criteria and preferences had their evidence traced."
    if found.history_unquoted:
        yield f"{found.history_unquoted} with `evidence: history` quote none, and were not traced."
    if found.judged:
        yield f"{found.judged} criteria and preferences have no check, and were not tried."
