"""The commands that weigh stored runs: compare, baseline, power and merge."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from weave.cli import options
from weave.cli.output import FINISHED_WITH_ERRORS, finish_with_report, print_json, print_line

_GATE_STATUSES = {
    "pass": 0,
    "memory_error": FINISHED_WITH_ERRORS,
    "regression": 3,
    "inconclusive": 4,
}
_SIDE = "A run or a baseline file, with :ARM for one arm, such as runs/first:bm25."
OnlyModel = Annotated[str | None, Option(help="Only this model.")]
OnlyMetric = Annotated[str | None, Option(help="Only this metric, such as workspace.")]


def compare(
    a: Annotated[str, Argument(help=_SIDE)],
    b: Annotated[str, Argument(help="The same, for the side that is measured against A.")],
    max_drop: Annotated[
        float | None,
        Option(
            help="Let B be at most this many points below A. Exits 0 for a pass, 1 for a "
            "memory error, 3 for a regression, 4 if inconclusive."
        ),
    ] = None,
    model: OnlyModel = None,
    metric: OnlyMetric = None,
    as_json: options.Json = False,
) -> None:
    """Compare two memories or runs. It can gate a change in CI."""
    from weave.comparing import api
    from weave.comparing.printing import print_comparison

    found = api.compare(a, b, model=model, metric=metric, max_drop=max_drop)
    rows = found.differences.to_dicts()
    if as_json:
        print_json({"differences": rows, "outcome": found.outcome, "warnings": found.warnings})
    else:
        print_comparison(found, max_drop)
    if found.outcome:
        sys.exit(_GATE_STATUSES[found.outcome])
    if any(row["memory_errors"] or row["pairs"] < row["planned_pairs"] for row in rows):
        sys.exit(FINISHED_WITH_ERRORS)


def baseline(
    run: Annotated[str, Argument(help="A run, with :ARM for one arm.")],
    out: Annotated[Path, Option(help="The file to write, such as baseline.json.")],
    model: OnlyModel = None,
    metric: OnlyMetric = None,
) -> None:
    """Save a run's scores as a small file to compare against."""
    from weave.comparing.api import save_baseline

    save_baseline(run, out, model=model, metric=metric)
    print_line(f"Wrote {out}.")


def power(
    folder: options.RunFolder,
    participants: Annotated[
        int | None, Option(help="The planned run's participants. Default: the suite's.")
    ] = None,
    targets: Annotated[
        int | None, Option(help="The planned run's targets, in all. Default: as in the suite.")
    ] = None,
    repeats: Annotated[int, Option(help="How many repeats the planned run has.")] = 1,
    gain: Annotated[
        float | None,
        Option(help="Find the cheapest run that detects a gain of this many points."),
    ] = None,
    max_cost: Annotated[
        float | None, Option(help="Find the smallest gain that this many US dollars can detect.")
    ] = None,
    between: Annotated[
        list[str] | None,
        Option(metavar="ARM", help="Give this twice to plan for the difference of two arms."),
    ] = None,
    manifest: options.Manifest = None,
    as_json: options.Json = False,
) -> None:
    """Plan a run from a pilot: its cost, and the gain it detects."""
    from weave.comparing.printing import print_power
    from weave.report.run import open_run

    pilot = open_run(folder, manifest=manifest)
    rows = pilot.power(
        participants=participants,
        targets=targets,
        repeats=repeats,
        gain=gain,
        max_cost=max_cost,
        between=between,
    )
    if as_json:
        print_json(rows.to_dicts())
    else:
        print_power(rows)


def merge(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Two or more run folders.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder for the joined run.")],
    as_json: options.Json = False,
) -> None:
    """Join runs from several people or machines. It calls no model."""
    from weave.comparing import merging

    finish_with_report(merging.merge(runs, out=out), as_json=as_json)
