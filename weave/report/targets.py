"""The page's table of targets, as compact data for its script."""

from typing import Any

from weave.analysis.results import Results
from weave.report.numbers import figure
from weave.report.table import Report, Row, grouped, metric_name, model_name

_PREVIEWS = 1_000_000
"""The characters of instructions that can be searched, for all targets together."""
_OF_SERIES = ("model", "scoring", "metric", "arm")


def target_index(results: Results, report: Report) -> dict[str, Any]:
    """The targets, and for each arm and metric a series with a row for each of its targets."""
    longest = _PREVIEWS // len(results.targets)
    numbers = {address: at for at, address in enumerate(results.targets)}
    rows = report["gains_by_target"]
    kind = "recalls" if not results.rows else "gains" if rows else "episodes"

    def figures(row: Row) -> list[Any]:
        """They are also given as text, since JavaScript would round some halves the other way."""
        values = [row[name] for name in ("without", "with", "delta")]
        printed = map(figure, values, (".1f", ".1f", "+.1f" if kind == "gains" else ".1f"))
        rounded = (each and round(each, 6) for each in values)
        return [numbers[row["participant"], row["task"]], *rounded, *printed]

    return {
        "kind": kind,
        "manifest": results.number if results.is_one_invocation else None,
        "targets": [
            row.model_dump(include={"participant", "task", "tags"})
            | {"preview": _preview(results.selected[address].task.instruction, longest)}
            for address, row in results.targets.items()
        ],
        "series": [
            {
                "model": first["model"] or None,
                "agent": first["model"] and model_name(report, first["model"]),
                "scoring": first["scoring"],
                "metric": first["metric"] and metric_name(first["metric"]),
                "arm": first["arm"],
                "rows": [figures(row) for row in (first, *others)],
            }
            for first, *others in grouped(rows or _unscored(results), *_OF_SERIES)
        ],
        "baselines": [(arm.name, arm.baseline) for arm in results.arms.values()],
    }


def _unscored(results: Results) -> list[Row]:
    """With no gains, the episodes or the recalls are listed with no figures."""
    blank = dict.fromkeys(("scoring", "metric", "without", "with", "delta"))
    places = {(r.model, r.arm, r.address): r for r in results.rows or results.manifest.recalls}
    return [dict(row) | blank for row in places.values()]


def _preview(instruction: str, longest: int) -> str:
    words = " ".join(instruction.split())
    return words if len(words) <= longest else f"{words[:longest]}…"
