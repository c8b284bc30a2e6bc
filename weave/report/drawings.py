"""Which charts a run has, and what is in each."""

from collections.abc import Iterator
from dataclasses import replace

from weave.report.charts import Bars, Cell, Chart, Forest, Grid, Mark, Plot, arm_colours
from weave.report.console import UNKNOWN, figure, interval
from weave.report.explanations import OUTCOMES, chain_rows
from weave.report.gain_tables import groups, missing
from weave.report.table import Report, Row, Scope, counted, grouped, model_name, scoped

_GAIN = "Gain, ΔR (points)"
_LIKE_THESE = "95% intervals for people like these participants"
_THESE = "95% intervals for this one participant"
_OUTCOME_COLOURS = (
    *("#7f2704", "#c24a0a", "#ee8a3f", "#f7bf8b", "#fbe3c8"),
    *("#3b1202", "#0072b2", "#b7d7ec", "#56a3d1", "#d9dce1"),
)


def _bounds(report: Report) -> tuple[str, str]:
    """The columns of the interval to draw, and its name. One participant has only the second."""
    alone = report["gains"] and all(row["participants"] <= 1 for row in report["gains"])
    return ("within", _THESE) if alone else ("ci", _LIKE_THESE)


def _marks(report: Report, rows: list[Row]) -> list[Mark]:
    colours, (bounds, _) = arm_colours(report), _bounds(report)
    marks = []
    for row in rows:
        low, high = row[f"{bounds}_low"], row[f"{bounds}_high"]
        text = _spelled(figure(row["delta"], "+.1f"), low, high)
        mark = Mark(row["arm"], colours[row["arm"]], row["delta"], low, high, text)
        marks.append(replace(mark, complete=row["complete"]))
    return marks


def _spelled(value: str, low: float | None, high: float | None) -> str:
    return value if low is None else f"{value} {interval(low, high)}"


def _legend(report: Report, rows: list[Row], start: str = "Lines are") -> str:
    return " ".join([f"{start} {_bounds(report)[1]}, where there is one.", *missing(rows)])


def forest(report: Report) -> Iterator[Chart]:
    """Every gain of one metric, model by model."""
    several = len(report["run"]["models"]) > 1
    for scope, rows in scoped(report["gains"], "scoring", "metric"):
        marks = [
            replace(mark, group=model_name(report, row["model"]) if several else "")
            for mark, row in zip(_marks(report, rows), rows, strict=True)
        ]
        scope = scope if several else replace(scope, model=rows[0]["model"])
        yield Forest("gains", "Gain from recall", scope, _legend(report, rows), _GAIN, marks)


def models(report: Report) -> Iterator[Chart]:
    """Memories down, and models across."""
    for scope, rows in scoped(report["gains"], "scoring", "metric"):
        if len(grouped(rows, "model")) > 1:
            bounds = _bounds(report)[0]
            cells = {
                (row["arm"], model_name(report, row["model"])): _cell(
                    row, interval(row[f"{bounds}_low"], row[f"{bounds}_high"])
                )
                for row in rows
            }
            legend = _legend(report, rows, "Gains in points, with")
            yield Grid("models", "Gain by model and memory", scope, legend, "arm", *_laid(cells))


def split(report: Report, by: str) -> Iterator[Chart]:
    """Participants or tags down, and arms across."""
    if groups(report, by) < 2:
        return
    legend = "Gains in points, with the number of pairs. Small groups vary much by chance."
    for scope, rows in scoped(report[f"gains_by_{by}"], "scoring", "model", "metric"):
        cells = {(row[by], row["arm"]): _cell(row, f"({row['pairs']})") for row in rows}
        said = " ".join([legend, *missing(rows)])
        yield Grid(f"gains-by-{by}", f"Gain by {by}", scope, said, by, *_laid(cells))


def _cell(row: Row, detail: str) -> Cell:
    text = figure(row["delta"], "+.1f") + ("" if row["complete"] else " *")
    return Cell(row["delta"], text, "" if detail == UNKNOWN else detail)


def _laid(cells: dict[tuple[str, str], Cell]) -> tuple[list[str], list[tuple[str, list[Cell]]]]:
    down, across = (list(dict.fromkeys(key[side] for key in cells)) for side in (0, 1))
    empty = Cell(None, UNKNOWN)
    return across, [(row, [cells.get((row, column), empty) for column in across]) for row in down]


def against_cost(report: Report) -> Iterator[Chart]:
    """In dollars if every arm's are known and some differ, and otherwise in tokens."""
    overheads = {(row["model"], row["arm"]): row for row in report["overhead"]}
    for scope, rows in scoped(report["gains"], "scoring", "model", "metric"):
        own = [overheads[row["model"], row["arm"]] for row in rows]
        dollars = [row["extra_cost"] for row in own]
        if None not in dollars and any(dollars):
            across, axis = dollars, "Extra cost of a target (US dollars)"
        else:
            across, axis = [row["extra_tokens"] for row in own], "Extra tokens for a target"
        yield from _against(report, scope, rows, across, ("cost", "cost", axis))


def against_recall(report: Report) -> Iterator[Chart]:
    """Against the mean number of tokens that were injected."""
    names = ("recall", "recalled tokens", "Recalled tokens for a target")
    for scope, rows in scoped(report["gains"], "scoring", "model", "metric"):
        yield from _against(report, scope, rows, [row["recall_tokens"] for row in rows], names)


def _against(
    report: Report,
    scope: Scope,
    rows: list[Row],
    across: list[float | None],
    names: tuple[str, str, str],
) -> Iterator[Chart]:
    placed = zip(_marks(report, rows), across, strict=True)
    marks = [replace(m, x=x) for m, x in placed if x is not None and m.value is not None]
    if any(mark.x for mark in marks):
        name, title, axis = names
        legend = _legend(report, rows)
        if unplaced := len(rows) - len(marks):
            legend += f" Left out as unknown: {counted(unplaced, 'arm')}."
        yield Plot(
            f"gain-against-{name}", f"Gain against {title}", scope, legend, axis, _GAIN, marks
        )


def along_the_stream(report: Report) -> Iterator[Chart]:
    """From the first quarter of each participant's targets to the last."""
    if groups(report, "quarter") < 2:
        return
    for scope, rows in scoped(report["gains_by_quarter"], "scoring", "model", "metric"):
        marks = [
            replace(mark, x=int(row["quarter"]))
            for mark, row in zip(_marks(report, rows), rows, strict=True)
            if mark.value is not None
        ]
        if marks:
            axis, steps = "Quarter of each participant's targets", ("1st", "2nd", "3rd", "4th")
            title, legend = "Gain along the stream", _legend(report, rows, "Upright lines are")
            yield Plot("gains-by-quarter", title, scope, legend, axis, _GAIN, marks, steps)


def retrieval(report: Report) -> Iterator[Chart]:
    """The share of linked work that each arm recalled."""
    colours = arm_colours(report)
    marks = [
        Mark(
            row["arm"] + (f" for {model_name(report, row['model'])}" if row["model"] else ""),
            colours[row["arm"]],
            row["evidence_recall"],
            row["ci_low"],
            row["ci_high"],
            _spelled(figure(row["evidence_recall"]), row["ci_low"], row["ci_high"]),
        )
        for row in report["retrieval"]
    ]
    if any(mark.value is not None for mark in marks):
        legend, axis = f"Lines are {_LIKE_THESE}, where there is one.", "Linked tasks cited (%)"
        yield Forest("retrieval", "Linked work recalled", Scope(), legend, axis, marks)


def chain(report: Report) -> Iterator[Chart]:
    """How far the needed evidence got."""
    colours = dict(zip(OUTCOMES.values(), _OUTCOME_COLOURS, strict=True))
    legend = "Criteria that need earlier work. Those already met were met without recall too."
    for scope, rows in chain_rows(report):
        counts = [(row["arm"], [row[outcome] for outcome in OUTCOMES]) for row in rows]
        yield Bars("chain", "Where the needed evidence stopped", scope, legend, colours, counts)
