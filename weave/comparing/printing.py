"""A comparison and a forecast, for the terminal."""

import polars as pl

from weave.comparing.api import Compared
from weave.report.claims import bounds, interval_notes, limits_of
from weave.report.console import print_all
from weave.report.numbers import UNKNOWN, figure, money
from weave.report.table import Row, Scope, Table, grouped, listed

_MEANINGS = {
    "pass": "Pass: B is no more than {:g} points below A.",
    "regression": "Regression: B is more than {:g} points below A.",
    "inconclusive": "Inconclusive: a drop of over {:g} points is neither shown nor ruled out. "
    "More targets may decide it.",
    "memory_error": "Failed: a memory raised an error or hung. `weave report` names the cause.",
}
_NONE_FELL = "Where the interval does not show this, no target fell by more than that."
_HOW_TO_PLAN = (
    "A run detects a gain if it shows it in four cases of five. After a small pilot, go by the "
    "cautious figure. A cost is for two arms; --stop-early may need much less."
)


def print_comparison(found: Compared, max_drop: float | None) -> None:
    """Print a table for each model and two arms, and then the gate's decision."""
    every = found.differences.to_dicts()
    for rows in grouped(every, "model", "arm_a", "arm_b", "rubric"):
        title = "A: {arm_a}, B: {arm_b}, with {model}"
        title += ", rubric {rubric}" if rows[0]["rubric"] else ""
        print_all([title.format(**rows[0]), _differences(rows), ""])
    print_all(f"Warning: {warning}" for warning in found.warnings)
    if found.outcome and max_drop is not None:
        unshown = any((low := limits_of(row)[0]) is None or low < -max_drop for row in every)
        reason = [_NONE_FELL] * (found.outcome == "pass" and unshown)
        print_all([_MEANINGS[found.outcome].format(max_drop), *reason])


def _differences(rows: list[Row]) -> Table:
    headings = ["metric", "pairs", "A", "B", "B - A", "95% interval", "won/tied/lost", "gate"]
    cells = [
        [
            row["metric"],
            str(row["pairs"]),
            figure(row["a"]),
            figure(row["b"]),
            figure(row["delta"], "+.1f"),
            bounds(row),
            f"{row['wins']}/{row['ties']}/{row['losses']}",
            (row["outcome"] or UNKNOWN).replace("_", " "),
        ]
        for row in rows
    ]
    table = Table("differences", "B minus A", Scope(), headings, cells, notes=interval_notes(rows))
    return table.without_empty_columns()


def print_power(forecasts: pl.DataFrame) -> None:
    """Print each model's planned runs, and what each would detect at twice its size."""
    if forecasts.is_empty():
        return print_all(["This run has no memory, so no gain to detect."])
    for rows in grouped(forecasts.to_dicts(), "model"):
        print_all([f"Planned runs with {rows[0]['model']}", _plans(rows)])
        if known := [row for row in rows if row["detectable"] is not None]:
            print_all(["\nThe gain that each would detect at twice the size", _doubled(known)])
        print()
    return print_all([_HOW_TO_PLAN])


def _compared(row: Row) -> list[str]:
    against = "" if row["baseline"] == "none" else f" against {row['baseline']}"
    return [row["arm"] + against, row["metric"]]


def _plans(rows: list[Row]) -> Table:
    sizes = {"people": "run_participants", "targets": "run_targets"}
    sizes |= {"repeats": "repeats"} if any(row["repeats"] > 1 for row in rows) else {}
    cells = [
        [
            *_compared(row),
            *(f"{row[column]:,}" for column in sizes.values()),
            *(money(row["cost"]), figure(row["detectable"]), figure(row["detectable_cautious"])),
        ]
        for row in rows
    ]
    headings = ["memory", "score", *sizes, "cost", "detects a\ngain of", "cautious"]
    notes = []
    for own in grouped((row for row in rows if row["reason"]), "reason"):
        named = listed(["{} ({})".format(*_compared(row)) for row in own])
        notes.append(f"{f'For {named}' if own != rows else 'Note'}: {own[0]['reason']}.")
    return Table("power", "Planned runs", Scope(), headings, cells, 2, notes)


def _doubled(rows: list[Row]) -> Table:
    headings = ["memory", "score", "2x people", "2x targets", "2x repeats", "best to add"]
    columns = [f"twice_the_{name}" for name in ("participants", "targets", "repeats")]
    cells = [[*_compared(row), *(figure(row[c]) for c in columns), row["add_more"]] for row in rows]
    return Table("doubled", "At twice the size", Scope(), headings, cells, 2)
