"""A stored run, as tables, charts and files."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from weave.analysis import caveats, costs, diagnostics, episodes, gains
from weave.analysis.chain import ChainLine, ChainSummary, chain_lines, chain_summaries
from weave.analysis.controls import controls
from weave.analysis.frames import frame, framed
from weave.analysis.memories import MemoryLine, memory_lines
from weave.analysis.outcomes import Outcomes
from weave.analysis.power import Power, Question, power_lines
from weave.analysis.probes import probes
from weave.analysis.recalls import RecallLine, Retrieval, recall_lines, retrieval_lines
from weave.analysis.results import Results, open_results
from weave.analysis.scenarios import scenarios
from weave.analysis.stored import StoredLine, stored_lines
from weave.analysis.switches import switches
from weave.errors import InputError
from weave.labelling.agreement import Agreement, agreement_lines
from weave.suite import Suite

if TYPE_CHECKING:
    import altair

Place = str | os.PathLike[str]


class Run:
    """A run's results. It reads stored records only: no model, sandbox or network."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self._outcomes = Outcomes(results)
        self._tables: dict[str, pl.DataFrame] = {}

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {status}" for status, count in self.counts().items())
        return f"<Run {str(self.folder)!r}, manifest {self.manifest}: {counts}>"

    def _repr_html_(self) -> str:
        from weave.report.page import render_notebook

        return render_notebook(self.report())

    @property
    def folder(self) -> Path:
        """Where its records are."""
        return self._results.store.folder

    @property
    def manifest(self) -> int:
        """Which of the folder's invocations this is, from 1, or which the others are joined to."""
        return self._results.number

    @property
    def suite(self) -> Suite:
        """The suite as this run stored it, which can be run or exported like any other."""
        return self._results.suite

    def current(self) -> "Run":
        """All the current results of this run's folder, from whichever invocation."""
        alone = self._results.store.manifest_numbers() == [self.manifest]
        return self if alone else open_run(self.folder)

    def gains(self, by: str | None = None) -> pl.DataFrame:
        """The gain with its intervals, for each model, arm, scoring and metric.

        `by` splits each row: by `participant`, `tag`, `quarter` of the stream, or `target`.
        """
        if by is None:
            return gains.gains(self._outcomes, self._table("rankings"))
        if by not in (*gains.GROUPINGS, "target"):
            known = ", ".join(gains.GROUPINGS)
            raise InputError(f"Gains cannot be split by {by!r}. Use {known} or target.")
        return gains.split_gains(self._outcomes, by)

    def rankings(self) -> pl.DataFrame:
        """The difference between every two memories, and whether one beats the other."""
        return gains.rankings(self._outcomes)

    def work(self) -> pl.DataFrame:
        """The steps, tokens and dollars that each arm adds to a target or saves, with intervals."""
        return gains.work(self._outcomes)

    def reminders(self) -> pl.DataFrame:
        """How often the person would have had to repeat a wish, without and with each arm."""
        return gains.reminders(self._outcomes)

    def learning_curve(self) -> pl.DataFrame:
        """For each arm that learns from its own episodes, the gain at each stream's nth target."""
        return gains.learning_curve(self._outcomes)

    def power(
        self,
        *,
        participants: int | None = None,
        targets: int | None = None,
        repeats: int = 1,
        gain: float | None = None,
        max_cost: float | None = None,
        between: Sequence[str] | None = None,
    ) -> pl.DataFrame:
        """With this run as the pilot: what a run would cost, and the smallest gain it detects.

        With `gain` it finds the cheapest run that detects that, and with `max_cost` the best that
        the dollars buy. `between` plans for the difference of two arms.
        """
        asked = Question(participants, targets, repeats, gain, max_cost, between)
        return frame(Power, power_lines(self._outcomes, asked))

    def switches(self) -> pl.DataFrame:
        """What each switch adds alone, and all together, on the tasks tagged for each mechanism."""
        return switches(self._outcomes)

    def scenarios(self) -> pl.DataFrame:
        """Near twins, by scenario: pairs with both right, questions asked again, response time."""
        return scenarios(self._results)

    def controls(self) -> pl.DataFrame:
        """Each memory's gain beyond its placebo, and its share of the oracle's gain."""
        return controls(self._outcomes, self._table("gains"))

    def gains_by_evidence(self) -> pl.DataFrame:
        """Each gain, split by whether the evidence was in the instruction, workspace or history."""
        return gains.gains_by_evidence(self._outcomes)

    def probes(self) -> pl.DataFrame:
        """For each kind of bait: how often it surfaced and was followed, and the score lost."""
        return probes(self._outcomes)

    def chain(self) -> pl.DataFrame:
        """For each target: was its evidence ingested, recalled, injected, used, of benefit?"""
        return frame(ChainLine, self._chain)

    def chain_summary(self) -> pl.DataFrame:
        """For each memory: its misses by stage, and its coverages."""
        rows = frame(ChainSummary, chain_summaries(self._results, self._chain))
        last = ("not_injected", "not_used", "harmed", "benefited")
        return framed(rows, ("arm", "cases", "not_ingested", "not_recalled"), last)

    def diagnostics(self) -> pl.DataFrame:
        """The mean of each measure that `diagnose` took, for each model and arm."""
        return diagnostics.diagnostics(self._outcomes, self.findings())

    def findings(self) -> pl.DataFrame:
        """Those measures pair by pair, with the judge's reasons."""
        return frame(diagnostics.FindingLine, diagnostics.finding_lines(self._results))

    def agreement(self) -> pl.DataFrame:
        """How far every two judges, repeats or people agree."""
        return frame(Agreement, agreement_lines(self._results))

    def episodes(self) -> pl.DataFrame:
        """Each planned episode under each scoring, with its status, scores and usage."""
        return episodes.episodes(self._outcomes)

    def verdicts(self) -> pl.DataFrame:
        """The decision on each criterion and preference, with its reason."""
        rows = frame(episodes.VerdictLine, episodes.verdict_lines(self._results))
        return framed(rows, (), ("metric", "text", "met", "reason"))

    def recalls(self) -> pl.DataFrame:
        """Each arm's recall for each target: its text, its sources, and what was cut."""
        return frame(RecallLine, recall_lines(self._results, with_text=True))

    def retrieval(self) -> pl.DataFrame:
        """For each arm, how much of what the targets need it recalled."""
        rows = frame(Retrieval, retrieval_lines(self._results))
        last = (
            "injected_tokens",
            "evidence_recall",
            "sufficiency_workspace",
            "sufficiency_preference",
        )
        return framed(rows, ("arm", "budget", "recalls", "empty"), last)

    def memories(self) -> pl.DataFrame:
        """For each memory: its versions and settings, what it stored and recalled, and the cost."""
        rows = frame(MemoryLine, memory_lines(self._results))
        last = ("ingest_seconds", "model_calls", "cost", "warnings")
        return framed(rows, ("memory", "items_stored", "recalls", "recalled_tokens"), last)

    def stored(self) -> pl.DataFrame:
        """What each memory held at each participant's last target, if it can list that."""
        return frame(StoredLine, stored_lines(self._results))

    def memory_use(self) -> pl.DataFrame:
        """For each arm whose agent fetches for itself: how often it did, and how much came."""
        return frame(episodes.UseLine, episodes.use_lines(self._results))

    def memory_calls(self) -> pl.DataFrame:
        """Each of those calls, with its query and the text that it returned."""
        return frame(episodes.CallLine, episodes.call_lines(self._results))

    def costs(self) -> pl.DataFrame:
        """What each arm is charged at each stage, as if no record had been reused."""
        return frame(costs.Charge, costs.charge_lines(self._results))

    def overhead(self) -> pl.DataFrame:
        """The dollars and tokens that each arm adds to one target."""
        return costs.overhead(self._results, self._table("work"))

    def spend(self) -> pl.DataFrame:
        """What each invocation in the folder really spent."""
        return frame(costs.Spend, costs.spend_lines(self._results))

    def exclusions(self) -> pl.DataFrame:
        """For each arm, the episodes that count in no gain, by their cause."""
        return episodes.exclusions(self._outcomes, self.episodes())

    def counts(self) -> dict[str, int]:
        """How many episodes are planned, completed, errored, skipped, pending and not needed."""
        return self._results.counts()

    def warnings(self) -> list[str]:
        """What to know before trusting the numbers."""
        return caveats.caveats(self._results, self._table)

    def report(self) -> dict[str, Any]:
        """The summary tables and what the run was made with, as `weave report --json` has them."""
        results, empty = self._results, self._empty_tables()
        listed = dict.fromkeys(("targets", "recalls", "episodes", "notes"), True)
        made_with = results.manifest.model_dump(
            mode="json", exclude={**listed, "stopping": {"order"}}
        )
        return {
            **{name: [] if name in empty else self._table(name).to_dicts() for name in SUMMARIES},
            "counts": self.counts(),
            "warnings": self.warnings(),
            "disqualifications": list(caveats.disqualifications(results)),
            "needs_no_history": caveats.needs_no_history(results),
            "diagnostic_errors": sum(1 for _ in diagnostics.diagnostic_faults(results)),
            "run": {
                "manifest": self.manifest,
                "joined": not results.is_one_invocation,
                "targets": len(results.targets),
                "participants": len({participant for participant, _ in results.targets}),
                "snapshots": results.snapshots(),
                **made_with,
            },
        }

    def charts(self) -> dict[str, "altair.TopLevelMixin"]:
        """Each figure as an Altair chart to restyle, under the name of its files."""
        import altair

        from weave.report.paper import named_charts

        charts = named_charts(self.report())
        return {name: altair.Chart.from_dict(chart.spec) for name, chart in charts.items()}

    def write_html(self, path: Place) -> Path:
        """Write the report, with each target's evidence, as one file that opens offline."""
        from weave.report.page import write_page

        return write_page(self, self._results, Path(path).expanduser())

    def write_paper(self, folder: Place) -> list[Path]:
        """Write tables as Markdown, LaTeX, CSV and Parquet, and figures as PDF, SVG and PNG."""
        from weave.report.paper import write_paper

        return write_paper(self.report(), self._every_table(), Path(folder).expanduser())

    def write_dataset(self, folder: Place, *, sources: Sequence[Place] = ()) -> list[Path]:
        """Write the results as a Hugging Face dataset. `sources` are files to publish with it."""
        from weave.report.dataset import write_dataset

        out, *files = (Path(each).expanduser() for each in (folder, *sources))
        return write_dataset(self._results, self.report(), self._every_table(), out, files)

    def _table(self, name: str) -> pl.DataFrame:
        """Labels and later invocations change two tables. The rest are made once."""
        if name not in self._tables or name in ("agreement", "spend"):
            self._tables[name] = SUMMARIES[name](self)
        return self._tables[name]

    def _empty_tables(self) -> set[str]:
        """Most runs lack most tables, and even an empty one takes polars some milliseconds."""
        results, roles = self._results, self._outcomes.roles.values()
        targets = results.selected.values()
        has = {
            "switches": "switch" in roles,
            "controls": "control" in roles,
            "probes": "bait" in roles,
            "diagnostics": results.manifest.diagnoses,
            "learning_curve": any(arm.learn_from == "own" for arm in results.arms.values()),
            "scenarios": any(target.task.pair for target in targets),
            "gains_by_tag": any(target.task.tags for target in targets),
            "reminders": any(each.repeated for target in targets for each in target.preferences),
        }
        return {name for name, found in has.items() if not found}

    def _every_table(self) -> dict[str, pl.DataFrame]:
        details = {name: table(self) for name, table in DETAILS.items()}
        return {name: self._table(name) for name in SUMMARIES} | details

    @cached_property
    def _chain(self) -> list[ChainLine]:
        return chain_lines(self._results)


SUMMARIES: dict[str, Callable[[Run], pl.DataFrame]] = {
    **{f"gains_by_{by}": partial(Run.gains, by=by) for by in gains.GROUPINGS},
    "chain": Run.chain_summary,
    **{
        table.__name__: table
        for table in (
            *(Run.gains, Run.rankings, Run.gains_by_evidence, Run.work, Run.reminders),
            *(Run.learning_curve, Run.switches, Run.scenarios, Run.controls, Run.probes),
            *(Run.diagnostics, Run.agreement, Run.retrieval, Run.memories, Run.memory_use),
            *(Run.overhead, Run.costs, Run.spend, Run.exclusions),
        )
    },
}
"""The tables of `Run.report()`, by their keys there."""

DETAILS: dict[str, Callable[[Run], pl.DataFrame]] = {
    "gains_by_target": partial(Run.gains, by="target"),
    "chain_by_target": Run.chain,
    "episodes": Run.episodes,
    "verdicts": Run.verdicts,
    "recalls": Run.recalls,
    "memory_calls": Run.memory_calls,
    "findings": Run.findings,
}
"""The long tables, which only exported data adds."""


def open_run(folder: Place, *, manifest: int | None = None) -> Run:
    """Open all the current results of a run folder, or those of one invocation."""
    return Run(open_results(folder, manifest))
