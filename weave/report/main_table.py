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
    matching,
    memories_first,
    metric_name,
    model_name,
)

_WORK = ("steps", "tokens", "cost")
_PARTLY_KNOWN = "§"
_PARTLY_NOTE = f"{_PARTLY_KNOWN} This mean leaves out the targets for which it is unknown."


def main_tables(report: Report) -> Iterator[Table]:
    """One table for each scoring, with a block of lines for each model."""
    nonzero = {row["metric"] for row in report["work"] if row["with"]}
    measured = [name for name in _WORK if name in nonzero]
    for rows in grouped(report["gains"], "scoring"):
        metrics, by_model = (
            [own[0]["metric"] for own in grouped(rows, "metric")],
            grouped(rows, "model"),
        )
        # As many targets need not be the same targets, as when each arm lost another.
        uneven = len(grouped(rows, "metric", "pairs")) > len(metrics) or any(
            len({figure(row["without"]) for row in own}) > 1
            for own in grouped(rows, "model", "metric")
        )
        figures = ["n"] * uneven + ["Score", "Gain", "95% CI"]
        names = ["Model", "Memory"] if by_model[1:] else ["Memory"]
        lines = []
        for own in by_model:
            arms = memories_first(own)
            fullest = max(arms, key=lambda arm: sum(row["pairs"] for row in arm))
            for arm, side in [(fullest, "without"), *((arm, "with") for arm in arms)]:
                named = _names(report, arm, side)
                scores = {row["metric"]: _figures(row, side) for row in arm}
                line = [named[heading] for heading in names]
                line += [scores.get(m, {}).get(each, UNKNOWN) for m in metrics for each in figures]
                lines.append([*line, *(_work(report, arm[0], name, side) for name in measured)])
        spans = [(metric_name(metric), len(figures)) for metric in metrics]
        note = _note(rows, uneven) + " Tokens and cost include the memory's." * bool(measured)
        partial = any(cell.endswith(_PARTLY_KNOWN) for line in lines for cell in line[len(names) :])
        yield Table(
            "main",
            f"Scores on {report['run']['suite_name']} with each memory",
            Scope(None if by_model[1:] else rows[0]["model"], rows[0]["scoring"]),
            [*names, *figures * len(metrics), *map(str.capitalize, measured)],
            lines,
            len(names),
            [note, *footnotes(rows), *chance_note(rows), *[_PARTLY_NOTE] * partial],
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


def _work(report: Report, gain: Row, name: str, side: str) -> str:
    """The baseline's work is known wherever any arm's pair with it is."""
    same = ("model", "metric", "arm") if side == "with" else ("model", "metric")
    rows = matching(report["work"], gain | {"metric": name}, *same)
    if not any(row["pairs"] for row in rows):
        return amount(name, None)
    fullest = max(rows, key=lambda row: row["pairs"])
    return amount(name, fullest[side]) + _PARTLY_KNOWN * (not fullest["complete"])


def _note(rows: list[Row], uneven: bool) -> str:
    sizes = (
        f"{o[0]['pairs']} for the {metric_name(o[0]['metric'])}" for o in grouped(rows, "metric")
    )
    targets = (
        "n targets, so it need not equal the difference from the row with no memory"
        if uneven
        else f"targets ({', '.join(sizes)})"
    )
    counts = [row["participants"] for row in rows]
    people = "up to " * (min(counts) < max(counts)) + counted(max(counts), "participant")
    groups = (
        "participants" if all(row["ci_reason"] is None for row in rows) else "groups of targets"
    )
    return (
        f"A gain is the mean difference from no memory on the same {targets}. A row's targets are "
        f"those of {people}, and the intervals invert a sign-flip test on {groups}."
    )
