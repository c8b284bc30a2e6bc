"""A comparison and a forecast, for the terminal."""

import polars as pl

from weave.comparing.api import Compared
from weave.printable import plain
from weave.report.claims import bounds, interval_notes
from weave.report.console import UNKNOWN, figure, fitted, money, open_console
from weave.report.table import Row, Scope, Table, counted

_MEANINGS = {
    "pass": "Pass: B is no more than {:g} points below A.",
    "regression": "Regression: B is more than {:g} points below A.",
    "inconclusive": "Inconclusive: a drop of over {:g} points is neither shown nor ruled out. "
    "More targets may decide it.",
    "memory_error": "Failed: a memory raised an error or hung. `weave report` names the cause.",
}


def print_comparison(found: Compared, max_drop: float | None) -> None:
    """A table for each model and two arms, and then the gate's decision."""
    console = open_console()
    for (model, a, b), group in found.differences.group_by(
        "model", "arm_a", "arm_b", maintain_order=True
    ):
        console.print(plain(f"A: {a}, B: {b}, with {model}"))
        console.print(*fitted(_differences(group.to_dicts()), console.width), sep="\n")
        console.print()
    for warning in found.warnings:
        console.print(plain(f"Warning: {warning}"))
    if found.outcome:
        console.print(_MEANINGS[found.outcome].format(max_drop))


def _differences(rows: list[Row]) -> Table:
    headings = ["metric", "pairs", "A", "B", "B - A", "95% interval", "won/tied/lost"]
    cells = [
        [
            row["metric"],
            str(row["pairs"]),
            figure(row["a"]),
            figure(row["b"]),
            figure(row["delta"], "+.1f"),
            bounds(row),
            f"{row['wins']}/{row['ties']}/{row['losses']}",
            *([row["outcome"].replace("_", " ")] if row["outcome"] else []),
        ]
        for row in rows
    ]
    notes = interval_notes(rows)
    gate = ["gate"] if rows[0]["outcome"] else []
    return Table("differences", "B minus A", Scope(), headings + gate, cells, notes=notes)


def print_power(forecasts: pl.DataFrame) -> None:
    """A table for each model and metric."""
    console = open_console()
    if forecasts.is_empty():
        console.print("This run has no memory, so no gain to detect.")
        return
    for (model, metric), group in forecasts.group_by("model", "metric", maintain_order=True):
        console.print(plain(f"{metric}, with {model}"))
        for row in group.to_dicts():
            console.print(plain(_plan(row)))
        if (known := group.drop_nulls("detectable")).height:
            console.print(*fitted(_detectable(known.to_dicts()), console.width), sep="\n")
        console.print()
    console.print(
        "A run detects a true gain if it shows it in four cases of five. After a small pilot, go "
        "by the cautious figure. Each cost is for one arm and its baseline."
    )


def _plan(row: Row) -> str:
    repeats = f", {row['repeats']} times each" if row["repeats"] > 1 else ""
    cost = "at an unknown price" if row["cost"] is None else f"for {money(row['cost'])}"
    found = "" if row["detectable"] is None else f", detect {row['detectable']:.1f} points"
    return (
        f"{row['arm']} against {row['baseline']}: {counted(row['run_participants'], 'participant')}"
        f" with {counted(row['run_targets'], 'target')} in all{repeats}, {cost}{found}."
        + (f" Note: {row['reason']}." if row["reason"] else "")
    )


def _detectable(rows: list[Row]) -> Table:
    headings = ["arm", "as planned", "cautious", "2x people", "2x targets", "2x repeats", "add"]
    columns = ["detectable", "detectable_cautious"]
    columns += [f"twice_the_{name}" for name in ("participants", "targets", "repeats")]
    cells = [
        [row["arm"], *(figure(row[name]) for name in columns), row["add_more"] or UNKNOWN]
        for row in rows
    ]
    return Table("power", "Detectable gains", Scope(), headings, cells)
