"""What a report holds: its tables as plain rows, its warnings, and what the run was made with."""

from collections.abc import Callable
from functools import partial
from typing import Any

import polars as pl

from weave.analysis import caveats, costs, diagnostics, episodes, gains, recalls
from weave.analysis.chain import chain
from weave.analysis.controls import controls
from weave.analysis.coverage import chain_summary
from weave.analysis.memories import memories
from weave.analysis.probes import probes
from weave.analysis.rankings import rankings
from weave.analysis.results import Results
from weave.analysis.scenarios import scenarios
from weave.analysis.switches import switches
from weave.labelling.agreement import agreement

PAGE_NAME = "report.html"
_OF_GAINS = ("gains", "rankings", "work", "overhead", "retrieval", "chain")

SUMMARIES: dict[str, Callable[[Results], pl.DataFrame]] = {
    **{
        f"gains_by_{by}": partial(gains.split_gains, by=by) for by in gains.SPLITS if by != "target"
    },
    "chain": chain_summary,
    **{
        table.__name__: table
        for table in (
            *(gains.gains, rankings, gains.gains_by_evidence, gains.work, gains.reminders),
            *(gains.learning_curve, switches, scenarios, controls, probes, diagnostics.diagnostics),
            *(agreement, recalls.retrieval, memories, episodes.memory_use, gains.overhead),
            *(costs.costs, costs.spend, episodes.exclusions),
        )
    },
}
"""The tables of `Run.report()`, by their keys there."""

TABLES: dict[str, Callable[[Results], pl.DataFrame]] = SUMMARIES | {
    "gains_by_target": partial(gains.split_gains, by="target"),
    "chain_by_target": chain,
    "episodes": episodes.episodes,
    "verdicts": episodes.verdicts,
    "recalls": recalls.recalls,
    "memory_calls": episodes.memory_calls,
    "findings": diagnostics.findings,
}
"""Those and the long tables, which exported data adds."""


class Contents(dict[str, Any]):
    """A report that makes each table when it is first read, since the terminal prints few."""

    def __init__(self, results: Results) -> None:
        self._results = results
        super().__init__(
            {name: [] for name in _empty_tables(results)},
            counts=results.counts(),
            warnings=caveats.caveats(results),
            disqualifications=list(caveats.disqualifications(results)),
            needs_no_history=caveats.needs_no_history(results),
            diagnostic_errors=len(diagnostics.diagnostic_faults(results)),
            run=_made_with(results),
        )

    def __missing__(self, name: str) -> list[dict[str, Any]]:
        rows = self[name] = TABLES[name](self._results).to_dicts()
        return rows


def filled_tables(results: Results) -> dict[str, pl.DataFrame]:
    """Every table that has rows."""
    return {name: rows for name, table in TABLES.items() if len(rows := table(results))}


def _empty_tables(results: Results) -> list[str]:
    """Most runs lack most tables, and even an empty one takes polars some milliseconds."""
    arms, targets = results.arms.values(), results.selected.values()
    has: dict[str, object] = {
        **dict.fromkeys((name for name in TABLES if name.startswith(_OF_GAINS)), results.has_gains),
        "switches": results.arms_as("switch"),
        "controls": results.arms_as("control"),
        "probes": results.arms_as("bait"),
        "diagnostics": results.manifest.diagnoses,
        "learning_curve": any(arm.learn_from == "own" for arm in arms),
        "memory_use": any(arm.delivery == "tool" for arm in arms),
        "scenarios": any(target.task.pair for target in targets),
        "gains_by_tag": any(target.task.tags for target in targets),
        "reminders": any(each.repeated for target in targets for each in target.preferences),
    }
    return [name for name, found in has.items() if not found]


def _made_with(results: Results) -> dict[str, Any]:
    listed = dict.fromkeys(("targets", "recalls", "episodes", "notes", "plans"), True)
    return {
        "manifest": results.number,
        "joined": not results.is_one_invocation,
        "targets": len(results.targets),
        "participants": len({participant for participant, _ in results.targets}),
        "snapshots": _snapshots(results),
        **results.manifest.model_dump(mode="json", exclude={**listed, "stopping": {"order"}}),
    }


def _snapshots(results: Results) -> dict[str, list[str]]:
    """For each agent's model and judge, the snapshots that its provider said had answered."""
    seen: dict[str, set[str]] = {}
    for row, scoring in results.cases:
        judge = scoring and scoring.judge_label
        for label, record in (
            (row.model, results.episode(row)),
            (judge, results.score(row, scoring)),
        ):
            if label and record and record.usage.snapshots:
                seen.setdefault(label, set()).update(record.usage.snapshots)
    return {label: sorted(names) for label, names in seen.items()}
