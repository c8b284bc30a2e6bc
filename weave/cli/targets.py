"""The targets whose score changed, for people. It is where the search for a regression starts."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from weave.report.table import Report, Row

_HEADINGS = ("target", "arm", "without", "with", "gain")


def print_changed_targets(report: "Report") -> None:
    """Print the rows of `gains_by_target` that changed, worst first, and count the others."""
    from weave.report.console import fitted, open_console, plain
    from weave.report.table import Table, describe, scoped

    console = open_console()
    for scope, rows in scoped(report["gains_by_target"], "model", "scoring", "metric"):
        title = ", ".join(["Targets that changed, worst first", *describe(report, scope)])
        console.print(plain(f"\n{title}"))
        if changed := sorted((row for row in rows if row["delta"]), key=lambda row: row["delta"]):
            shown = Table("targets", title, scope, _HEADINGS, list(map(_cells, changed)), left=2)
            for part in fitted(shown, console.width):
                console.print(part)
        deltas = [row["delta"] for row in rows]
        console.print(
            f"Not listed: {deltas.count(0)} tied, {deltas.count(None)} without a whole pair."
        )
    if report["gains_by_target"]:
        console.print("\n`weave show RUN TASK` has a target's recall, steps and verdicts.")


def _cells(row: "Row") -> list[str]:
    from weave.report.console import figure

    scores = [figure(row["without"]), figure(row["with"]), figure(row["delta"], "+.1f")]
    return [f"{row['participant']}/{row['task']}", row["arm"], *scores]
