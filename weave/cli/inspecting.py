"""The commands that read a stored run: show and stored."""

from typing import Annotated

from typer import Argument, Option

from weave.cli import options


def show(
    folder: options.RunFolder,
    task: Annotated[str, Argument(help="A target's id, or participant/id.")],
    manifest: options.Manifest = None,
    models: options.OnlyModels = None,
    arms: Annotated[
        list[str] | None,
        Option("--arm", help="Only this arm, with its baseline. It may be repeated."),
    ] = None,
) -> None:
    """Print one target's arms side by side."""
    from weave.analysis.results import open_results
    from weave.report.side_by_side import print_arms

    print_arms(open_results(folder, manifest), task, models=models or (), arms=arms or ())


def stored(
    folder: options.RunFolder,
    manifest: options.Manifest = None,
    arms: Annotated[
        list[str] | None, Option("--arm", help="Only this memory's arm. It may be repeated.")
    ] = None,
    participants: options.Participants = None,
    find: Annotated[
        str | None, Option(metavar="TEXT", help="Only the items that hold these words.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Print what each memory held in the end."""
    from weave.analysis.results import open_results
    from weave.report.stored import print_stored

    results = open_results(folder, manifest)
    print_stored(results, arms or (), participants or (), find=find, as_json=as_json)
