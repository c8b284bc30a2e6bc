"""A paper's main table: memories by metrics, under their baseline, with their cost."""

from collections.abc import Iterator

from weave.report.claims import bounds, chance_mark, chance_note, footnotes, marked
from weave.report.numbers import UNKNOWN, amount, figure
from weave.report.table import (
    Report,
    Row,
    Scope,
    Table,
    counted,
    grouped,
    memories_first,
    metric_name,
    model_name,
)

_WORK = ("steps", "tokens", "cost")


def main_tables(report: Report) -> Iterator[Table]:
    """One table for each scoring, with a block of lines for each model."""
    work = {(row["model"], row["arm"], row["metric"]): row for row in report["work"]}
    measured = [name for name in _WORK if any(k[2] == name and r["with"] for k, r in work.items())]
    for rows in grouped(report["gains"], "scoring"):
        metrics, by_model = (
            [own[0]["metric"] for own in grouped(rows, "metric")],
            grouped(rows, "model"),
        )
        uneven = len(grouped(rows, "metric", "pairs")) > len(metrics)
        figures = ["n"] * uneven + ["Score", "Gain", "95% CI"]
        names = ["Model", "Memory"] if by_model[1:] else ["Memory"]
        lines = []
        for own in by_model:
            arms = memories_first(own)
            fullest = max(arms, key=lambda arm: sum(row["pairs"] for row in arm))
            for arm, side in [(fullest, "without"), *((arm, "with") for arm in arms)]:
                named = _names(report, arm, side)
                scores = {row["metric"]: _figures(row, side) for row in arm}
                used = (work.get((arm[0]["model"], arm[0]["arm"], name), {}) for name in measured)
                line = [named[heading] for heading in names]
                line += [scores.get(m, {}).get(each, UNKNOWN) for m in metrics for each in figures]
                lines.append([*line, *map(amount, measured, (each.get(side) for each in used))])
        spans = [(metric_name(metric), len(figures)) for metric in metrics]
        note = _note(rows, uneven) + " Tokens and cost include the memory's." * bool(measured)
        yield Table(
            "main",
            f"Scores on {report['run']['suite_name']} with each memory",
            Scope(None if by_model[1:] else rows[0]["model"], rows[0]["scoring"]),
            [*names, *figures * len(metrics), *map(str.capitalize, measured)],
            lines,
            len(names),
            [note, *footnotes(rows), *chance_note(rows)],
            spans=spans + [("For one target", len(measured))] * bool(measured),
        )


def _names(report: Report, rows: list[Row], side: str) -> dict[str, str]:
    if side == "with":
        return {"Model": "", "Memory": marked(min(rows, key=lambda row: row["complete"]))}
    baseline = "No memory" if rows[0]["baseline"] == "none" else rows[0]["baseline"]
    return {"Model": model_name(report, rows[0]["model"]), "Memory": baseline}


def _figures(row: Row, side: str) -> dict[str, str]:
    gain, ends = "", ""
    if side == "with":
        gain, ends = figure(row["delta"], "+.1f"), bounds(row) + chance_mark([row])
    return {"n": str(row["pairs"]), "Score": figure(row[side]), "Gain": gain, "95% CI": ends}


def _note(rows: list[Row], uneven: bool) -> str:
    sizes = (
        f"{o[0]['pairs']} for the {metric_name(o[0]['metric'])}" for o in grouped(rows, "metric")
    )
    targets = (
        "n targets, so it need not equal the difference from the first row"
        if uneven
        else f"targets ({', '.join(sizes)})"
    )
    people = counted(max(row["participants"] for row in rows), "participant")
    return (
        f"A gain is the mean difference from no memory on the same {targets}. The targets are "
        f"those of {people}, and the intervals invert a sign-flip test on participants."
    )
