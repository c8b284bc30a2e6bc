"""The page's table of targets, as compact data for its script."""

from typing import TYPE_CHECKING, Any

import polars as pl

from weave.analysis.results import Results
from weave.report.console import figure
from weave.report.table import Report, metric_name, model_name

if TYPE_CHECKING:
    from weave.report.run import Run

_PREVIEWS = 1_000_000
"""The characters of instructions that can be searched, for all targets together."""


def target_index(run: "Run", results: Results, report: Report) -> dict[str, Any]:
    """A series is one arm's figures, and has a row for each of its targets.

    A row is the target's number, its without, with and gain, and then those three as they are
    printed: JavaScript would round some halves the other way.
    """
    longest = _PREVIEWS // len(results.targets)
    numbers = {address: at for at, address in enumerate(results.targets)}
    kind, lines = _lines(run, results)
    spec = "+.1f" if kind == "gains" else ".1f"
    series: dict[tuple[Any, ...], list[list[Any]]] = {}
    for *key, participant, task, without, with_, last in lines.iter_rows():
        values = [None if each is None else round(each, 6) for each in (without, with_, last)]
        printed = figure(without), figure(with_), figure(last, spec)
        series.setdefault(tuple(key), []).append([numbers[participant, task], *values, *printed])
    return {
        "kind": kind,
        "manifest": None if report["run"]["joined"] else run.manifest,
        "targets": [
            {
                "participant": row.participant,
                "task": row.task,
                "tags": row.tags,
                "preview": _preview(results.selected[address].task.instruction, longest),
            }
            for address, row in results.targets.items()
        ],
        "series": [
            {
                "model": model or None,
                "agent": model and model_name(report, model),
                "scoring": scoring,
                "metric": metric and metric_name(metric),
                "arm": arm,
                "rows": rows,
            }
            for (model, scoring, metric, arm), rows in series.items()
        ],
        "baselines": [(arm.name, arm.baseline) for arm in results.arms.values()],
    }


def _lines(run: "Run", results: Results) -> tuple[str, pl.DataFrame]:
    place, nothing = ("arm", "participant", "task"), pl.lit(None)
    gains = run.gains(by="target")
    if len(gains):
        kind = "gains" if results.manifest.episodes else "recalls"
        return kind, gains.select("model", "scoring", "metric", *place, "without", "with", "delta")
    unscored = (nothing.alias("scoring"), nothing.alias("metric"), *place)
    blank = (nothing.alias("without"), nothing.alias("with"))
    if results.manifest.episodes:
        episodes = run.episodes().select("model", *unscored, *blank, nothing.alias("delta"))
        return "episodes", episodes.unique(maintain_order=True)
    return "recalls", run.recalls().select("model", *unscored, *blank, nothing.alias("delta"))


def _preview(instruction: str, longest: int) -> str:
    words = " ".join(instruction.split())
    return words if len(words) <= longest else f"{words[:longest]}…"
