"""The command that writes episodes as ATIF trajectories."""

from pathlib import Path
from typing import Annotated

from typer import Option

from weave.cli import options
from weave.cli.output import print_line, say

_Names = list[str] | None


def export_atif(
    folder: options.RunFolder,
    out: Annotated[Path, Option(help="A new folder for the files.")],
    model: options.OnlyModels = None,
    arm: Annotated[_Names, Option(help="Only this arm, such as none. It may be repeated.")] = None,
    participant: options.Participants = None,
    task: Annotated[_Names, Option(help="Only this task. It may be repeated.")] = None,
    manifest: options.Manifest = None,
) -> None:
    """Write episodes as ATIF trajectories, a file for each."""
    from weave.analysis.results import open_results
    from weave.atif import exporting

    filters = {"model": model, "arm": arm, "participant": participant, "task": task}
    only = {field: names for field, names in filters.items() if names}
    done = exporting.export_atif(open_results(folder, manifest), out.expanduser(), only)
    print_line(f"Wrote {done.written} trajectories to {out}.")
    if done.missing:
        say(f"{done.missing} more episodes errored, were skipped or have not run, and have none.")
