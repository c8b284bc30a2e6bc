"""The page of commands, from their own help."""

from collections.abc import Iterator
from typing import Any

from typer import Context
from typer.main import get_command

from scripts.reference.markdown import code, prose, table
from weave.cli import output
from weave.cli.main import app

_STATUSES = {
    "0": "It is complete.",
    str(output.FINISHED_WITH_ERRORS): "It has errors or is unfinished, or a check of a suite, a "
    "memory or the set-up failed.",
    str(output.BAD_INPUT): "The input is wrong, or a key, a model, an image or a tool is missing. "
    "Python raises `weave.WeaveError`.",
    "3, 4": "`weave compare --max-drop` found a regression, or could not tell.",
    str(output.INTERRUPTED): "It was interrupted.",
}


def page() -> Iterator[str]:
    """Every command with its arguments and flags."""
    group: Any = get_command(app)
    yield "# Commands"
    yield "`weave COMMAND --help` prints the same. Data goes to stdout, and progress to stderr."
    yield "`weave --version` prints the version."
    yield table(("Exit status", "Meaning"), _STATUSES.items())
    for name, command in group.commands.items():
        yield f"## weave {name}"
        yield prose(command.help)
        if name == "import":
            yield (
                "Write `weave import KIND SOURCE --out DIR`. Each kind has flags of its own, "
                "which [the importers](plug-ins.md#importers) list."
            )
        context = Context(command)
        records = (each.get_help_record(context) for each in command.get_params(context))
        rows = [(code(typed), prose(said)) for typed, said in filter(None, records)]
        yield table(("Argument", "Meaning"), (row for row in rows if row[0] != "`--help`"))
