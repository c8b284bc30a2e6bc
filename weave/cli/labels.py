"""The commands that check a judge against people: export-labels and import-labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from weave.cli import options
from weave.cli.output import print_json, print_line, say

if TYPE_CHECKING:
    from weave.labelling.importing import Imported

_CHANGES_SHOWN = 10


def export_labels(
    folder: options.RunFolder,
    out: Annotated[Path, Option(help="A new CSV file.")],
    sample: Annotated[int | None, Option(help="Only N items. Default: all.")] = None,
    seed: Annotated[int, Option(help="The seed of the sample and of its order.")] = 0,
    manifest: options.Manifest = None,
) -> None:
    """Write judged criteria as a blind CSV file to label."""
    from weave.analysis.results import open_results
    from weave.labelling import exporting

    results = open_results(folder, manifest)
    done = exporting.export_labels(results, out.expanduser(), sample=sample, seed=seed)
    print_line(f"Wrote {done.written} of {done.available} judged items to {out}.")
    if done.shortened:
        say(f"In {done.shortened}, text was cut to fit a spreadsheet's cell. The gaps are marked.")
    say("Under `label`, write yes if the work meets the requirement, and no if not.")
    say("Then save it as CSV, and read it back with `weave import-labels`.")


def import_labels(
    folder: options.RunFolder,
    file: Annotated[Path, Argument(metavar="FILE", help="The labelled CSV file.")],
    rater: Annotated[str, Option(help="Who labelled it. Give each person a name.")] = "person",
    manifest: options.Manifest = None,
    as_json: options.Json = False,
) -> None:
    """Store people's labels, and print agreement and kappa."""
    from weave.analysis.results import open_results
    from weave.labelling import importing
    from weave.labelling.agreement import agreement, labels_name
    from weave.report import console, explanations

    results = open_results(folder, manifest)
    _say_what_changed(importing.import_labels(results, file.expanduser(), rater), rater)
    name = labels_name(rater.strip())
    rows = [row for row in agreement(results).to_dicts() if name in (row["first"], row["second"])]
    if as_json:
        print_json(rows)
    else:
        console.print_all(explanations.agreement({"agreement": rows}))


def _say_what_changed(done: "Imported", rater: str) -> None:
    stored = f"Stored in {done.record}." if done.record else "All were stored already."
    say(f"Read {done.labels} labels by {rater}; {done.blank} items were left blank. {stored}")
    if done.kept:
        say(f"{done.kept} earlier labels by {rater}, which this file lacks, still count.")
    if done.changed:
        more = ", ..." if len(done.changed) > _CHANGES_SHOWN else ""
        say(
            f"{len(done.changed)} earlier labels by {rater} were reversed: "
            f"{', '.join(done.changed[:_CHANGES_SHOWN])}{more}. To undo that, delete "
            f"{done.record}. If this file is another person's, name them with --rater."
        )
    if done.elsewhere:
        say(f"{done.elsewhere} labels are of another invocation's work. See it with --manifest.")
