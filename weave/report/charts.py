"""Which charts a run has, and what is in each."""

from collections.abc import Iterator
from dataclasses import replace

from weave.report import vega
from weave.report.claims import bounds, footnotes, limits_of, marked
from weave.report.explanations import OUTCOMES, chain_rows, explain_outcomes, recall_name
from weave.report.gain_tables import groups
from weave.report.numbers import figure, with_bounds, with_interval
from weave.report.table import (
    INTERVALS,
    RECALL_SCORES,
    Report,
    Row,
    Scope,
    counted,
    metric_name,
    model_name,
    scoped,
)
from weave.report.vega import Chart, arm_colours

_OUTCOME_COLOURS = {
    **{"not_ingested": "#7f2704", "not_recalled": "#c24a0a", "not_injected": "#ee8a3f"},
    **{"not_used": "#f7bf8b", "not_benefited": "#fbe3c8", "harmed": "#8e3b74"},
    **{"benefited": "#0072b2", "injected": "#56b4e9", "no_room": "#b7d7ec"},
}
_OTHER_OUTCOME = "#d9dce1"


def _axis(scope: Scope) -> str:
    return f"Gain in {metric_name(scope.metric or '')} (points)"


def _marks(report: Report, rows: list[Row]) -> list[Row]:
    """The arms of one memory that differ only in their budget are one series."""
    colours, budgets = arm_colours(report), {a["name"]: a["budget"] for a in report["run"]["arms"]}
    return [
        {
            "label": marked(row),
            "series": row["arm"].replace(f"@{budgets[row['arm']]}", ""),
            "colour": colours[row["arm"]],
            "value": row["delta"],
            **dict(zip(("low", "high"), limits_of(row), strict=True)),
        }
        for row in rows
    ]


def gains(report: Report) -> Iterator[Chart]:
    """Every gain of one metric, model by model."""
    several = len(report["run"]["models"]) > 1
    for scope, rows in scoped(report["gains"], "scoring", "metric"):
        marks = [
            mark
            | {"text": with_bounds(figure(row["delta"], "+.1f"), bounds(row))}
            | ({"group": model_name(report, row["model"])} if several else {})
            for mark, row in zip(_marks(report, rows), rows, strict=True)
        ]
        if any(row["pairs"] for row in rows):
            scope = scope if several else replace(scope, model=rows[0]["model"])
            spec = vega.forest(marks, _axis(scope))
            legend = " ".join(["Lines are 95% intervals.", *footnotes(rows)])
            yield Chart("gains", "Gain from recall", scope, legend, spec)


def against_cost(report: Report) -> Iterator[Chart]:
    """Gain against dollars if every arm's are known and some differ, or else against tokens."""
    overheads = {(row["model"], row["arm"]): row for row in report["overhead"]}
    for scope, rows in scoped(report["gains"], "scoring", "model", "metric"):
        own = [overheads.get((row["model"], row["arm"]), {}) for row in rows]
        across, axis = [row.get("extra_cost") for row in own], "Extra cost of a target (US dollars)"
        if None in across or not any(across):
            across, axis = [row.get("extra_tokens") for row in own], "Extra tokens for a target"
        yield from _against(report, scope, rows, across, ("cost", "cost", axis))


def against_recall(report: Report) -> Iterator[Chart]:
    """Gain against the mean number of tokens that the agent was given."""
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
    marks = [mark | {"x": x} for mark, x in placed if x is not None and mark["value"] is not None]
    if len({mark["x"] for mark in marks}) > 1:
        name, title, axis = names
        legend = _plot_legend(rows)
        if len({mark["series"] for mark in marks}) < len(marks):
            legend += " A line joins one memory's budgets."
        if unplaced := len(rows) - len(marks):
            legend += f" Left out as unknown: {counted(unplaced, 'arm')}."
        spec = vega.lines(marks, axis, _axis(scope))
        yield Chart(f"gain-against-{name}", f"Gain against {title}", scope, legend, spec)


def _plot_legend(rows: list[Row]) -> str:
    lacking = "" if all(row["complete"] for row in rows) else " Some scores are missing."
    return f"Upright lines are intervals. {INTERVALS}{lacking}"


def along_the_stream(report: Report) -> Iterator[Chart]:
    """Gain from the first quarter of each participant's targets to the last."""
    if report["gains"] and groups(report, "quarter") == 4:
        names = "gains-by-quarter", "Gain along the stream", "Quarter of each participant's targets"
        yield from _along(report, report["gains_by_quarter"], "quarter", names)


def learning_curve(report: Report) -> Iterator[Chart]:
    """Gain target by target, for the arms that learn from their own episodes."""
    names = "learning-curve", "Learning curve", "Targets done by each participant"
    yield from _along(report, report["learning_curve"], "step", names)


def _along(
    report: Report, rows: list[Row], by: str, names: tuple[str, str, str]
) -> Iterator[Chart]:
    name, title, axis = names
    for scope, own in scoped(rows, "scoring", "model", "metric"):
        marks = [
            mark | {"x": int(row[by]), "series": row["arm"]}
            for mark, row in zip(_marks(report, own), own, strict=True)
            if row["pairs"]
        ]
        if marks:
            spec = vega.lines(marks, axis, _axis(scope), steps=True)
            yield Chart(name, title, scope, _plot_legend(own), spec)


def retrieval(report: Report) -> Iterator[Chart]:
    """How much of what the targets need each arm recalled, where no agent ran to show more."""
    colours = arm_colours(report)
    for metric in () if report["gains"] else recall_metrics(report):
        ends = "ci" if metric == "evidence_recall" else metric
        marks = [
            {
                "label": recall_name(report, row),
                "series": row["arm"],
                "colour": colours[row["arm"]],
                "value": row[metric],
                "low": row[f"{ends}_low"],
                "high": row[f"{ends}_high"],
                "text": with_interval(row, metric, ends, ".1f"),
            }
            for row in report["retrieval"]
        ]
        spec = vega.forest(marks, f"{metric_name(metric)} (%)", (0, 100))
        yield Chart("retrieval", "What was recalled", Scope(metric=metric), INTERVALS, spec)


def recall_metrics(report: Report) -> list[str]:
    """The metrics to show of a recall: sufficiency, or the cited links if a suite gives none."""
    known = [m for m in RECALL_SCORES if any(row.get(m) is not None for row in report["retrieval"])]
    return [metric for metric in known if metric != "evidence_recall"] or known


def chain(report: Report) -> Iterator[Chart]:
    """How far the needed evidence got."""
    for scope, rows in chain_rows(report):
        seen = {key: name for key, name in OUTCOMES.items() if any(row[key] for row in rows)}
        colours = {name: _OUTCOME_COLOURS.get(key, _OTHER_OUTCOME) for key, name in seen.items()}
        parts = [
            {"label": row["arm"], "part": name, "count": row[key]}
            for row in rows
            for key, name in seen.items()
        ]
        spec = vega.bars(parts, colours, "Criteria")
        legend = f"Criteria that need earlier work. {explain_outcomes(seen)}"
        yield Chart("chain", "Where the needed evidence stopped", scope, legend, spec)
