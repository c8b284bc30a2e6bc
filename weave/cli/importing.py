"""The command that makes a suite from real work or a public benchmark."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import weave
from weave.cli.output import interruptible, print_line
from weave.report.table import counted


def import_(
    context: Context,
    kind: Annotated[str, Argument(help="An importer's name, module:name or file.py:name.")],
    source: Annotated[str, Argument(help="What to import, such as a repository or a file.")],
    out: Annotated[Path, Option(help="A new folder for the suite.")],
) -> None:
    """Make a suite from real work or a public benchmark.

    `weave import KIND --help` lists an importer's own options.
    """
    given = {
        name: value.expanduser() if isinstance(value, Path) else value
        for name, value in context.obj.items()
    }
    with interruptible(resumable=True):
        imported = weave.import_suite(kind, source, out, **given)
    streams = imported.suite.streams
    tasks = [task for stream in streams for task in stream.tasks]
    print_line(
        f"{'Would write' if given.get('dry_run') else 'Wrote'} {out}: "
        f"{counted(len(streams), 'participant')}, {counted(len(tasks), 'task')}, "
        f"{counted(sum(task.core for task in tasks), 'target')}."
    )
    for heading, reasons in ("History only", imported.history_only), ("Dropped", imported.dropped):
        for reason, count in reasons.items():
            print_line(f"{heading}, {count}: {reason}")
    for note in imported.notes:
        print_line(note)
