"""The commands that read a stored run: report and show."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from weave.cli import options
from weave.cli.output import BY_TARGET, finish_with_report, say
from weave.errors import InputError


def report(
    folder: options.RunFolder,
    manifest: options.Manifest = None,
    as_json: options.Json = False,
    by: Annotated[
        list[str] | None,
        Option(help="Split the gains by participant, tag, quarter or target. Repeatable."),
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the report as one offline page.")
    ] = None,
    paper: Annotated[
        Path | None, Option(metavar="DIR", help="Also write tables, figures and data for a paper.")
    ] = None,
) -> None:
    """Print a run's tables, or write its page or paper files."""
    from weave.analysis.run import open_run
    from weave.analysis.splits import GROUPINGS

    known = (*GROUPINGS, BY_TARGET)
    if unknown := [name for name in by or () if name not in known]:
        raise InputError(f"--by takes {', '.join(known)}, not {unknown[0]!r}.")
    run = open_run(folder, manifest=manifest)
    if html:
        say(f"Wrote {run.write_html(html)}")
    if paper:
        say(f"Wrote {len(run.write_paper(paper))} files in {paper}. Start with report.md.")
    finish_with_report(run, as_json=as_json, by=by or ())


def show(
    folder: options.RunFolder,
    task: Annotated[str, Argument(help="A target's id, or participant/id.")],
    manifest: options.Manifest = None,
    models: options.OnlyModels = None,
    arms: Annotated[
        list[str] | None, Option("--arm", help="Only this arm, with its baseline. Repeatable.")
    ] = None,
) -> None:
    """Print one target's arms side by side."""
    from weave.analysis.results import open_results
    from weave.report.arms import print_arms

    print_arms(open_results(folder, manifest), task, models=models or (), arms=arms or ())


def stored(
    folder: options.RunFolder,
    manifest: options.Manifest = None,
    arms: Annotated[
        list[str] | None, Option("--arm", help="Only this memory's arm. Repeatable.")
    ] = None,
    participants: Annotated[
        list[str] | None, Option("--participant", help="Only this participant. Repeatable.")
    ] = None,
    find: Annotated[
        str | None, Option(metavar="TEXT", help="Only the items that hold these words.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Print what each memory held at the end of a participant's history."""
    from weave.analysis.results import open_results
    from weave.report.stored import print_stored

    results = open_results(folder, manifest)
    print_stored(results, arms or (), participants or (), find=find, as_json=as_json)
