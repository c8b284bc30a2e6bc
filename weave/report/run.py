"""A stored run, as tables."""

import os
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import polars as pl

from weave.analysis.caveats import caveats
from weave.analysis.chain import ChainLine, ChainSummary, chain_lines, chain_summaries
from weave.analysis.controls import ControlLine, EvidenceLine, control_lines, evidence_lines
from weave.analysis.costs import Charge, Spend, charge_lines, spend_lines
from weave.analysis.diagnostics import (
    DiagnosticLine,
    FindingLine,
    diagnostic_faults,
    diagnostic_lines,
    finding_lines,
)
from weave.analysis.episodes import (
    EpisodeLine,
    VerdictLine,
    episode_lines,
    own_scores,
    verdict_lines,
)
from weave.analysis.exclusions import Exclusion, exclusion_lines
from weave.analysis.frames import frame
from weave.analysis.gains import Gain, gain_lines
from weave.analysis.memories import MemoryLine, memory_lines
from weave.analysis.overhead import Overhead, overhead_lines
from weave.analysis.probes import ProbeLine, probe_lines
from weave.analysis.recalls import RecallLine, Retrieval, recall_lines, retrieval_lines
from weave.analysis.results import Results, open_results
from weave.analysis.scenarios import ScenarioLine, scenario_lines
from weave.analysis.splits import (
    GROUPINGS,
    PairedGains,
    SplitLine,
    TargetLine,
    split_lines,
    target_lines,
    with_pairs,
)
from weave.analysis.stored import StoredLine, stored_lines
from weave.analysis.switches import SwitchLine, switch_lines
from weave.errors import InputError
from weave.labelling.agreement import Agreement, agreement_lines


class Run:
    """One invocation's results. It reads stored records only: no model, sandbox or network."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self._summaries: dict[str, pl.DataFrame] = {}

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
        """Which of the folder's invocations this is, from 1."""
        return self._results.number

    def gains(self, by: str | None = None) -> pl.DataFrame:
        """ΔR with its intervals, for each model, arm, scoring and metric.

        `by` splits each row: by `participant`, `tag`, `quarter` of the stream, or `target`.
        """
        if by is None:
            return frame(Gain, self._gains)
        if by == "target":
            return frame(TargetLine, target_lines(self._paired_gains))
        if by not in GROUPINGS:
            raise InputError(
                f"Gains cannot be split by {by!r}. Use {', '.join(GROUPINGS)} or target."
            )
        lines = split_lines(self._results, self._paired_gains, by)
        return frame(SplitLine, lines).rename({"group": by})

    def power(
        self, *, participants: int | None = None, targets: int | None = None, repeats: int = 1
    ) -> pl.DataFrame:
        """With this run as the pilot: the smallest gain that a planned run could detect."""
        from weave.analysis.power import Power, power_lines  # scipy.optimize is slow to import

        return frame(Power, power_lines(self._results, participants, targets, repeats))

    def switches(self) -> pl.DataFrame:
        """What each switch adds alone, and all together, on the tasks tagged for each mechanism."""
        return frame(SwitchLine, switch_lines(self._results))

    def scenarios(self) -> pl.DataFrame:
        """Near twins, by scenario: pairs with both right, questions asked again, response time."""
        return frame(ScenarioLine, scenario_lines(self._results))

    def controls(self) -> pl.DataFrame:
        """Each memory's gain beyond its placebo, and its share of the oracle's gain."""
        return frame(ControlLine, control_lines(self._results, self._gains))

    def gains_by_evidence(self) -> pl.DataFrame:
        """Each gain, split by whether the evidence was in the instruction, workspace or history."""
        return frame(EvidenceLine, evidence_lines(self._results, self._gains))

    def probes(self) -> pl.DataFrame:
        """For each kind of bait: how often it surfaced and was followed, and the score lost."""
        return frame(ProbeLine, probe_lines(self._results))

    def chain(self) -> pl.DataFrame:
        """For each target: was its evidence ingested, recalled, injected, used, of benefit?"""
        return frame(ChainLine, self._chain)

    def chain_summary(self) -> pl.DataFrame:
        """For each memory: its misses by stage, and its coverages."""
        return frame(ChainSummary, chain_summaries(self._results, self._chain))

    def diagnostics(self) -> pl.DataFrame:
        """The mean of each measure that `diagnose` took, for each model and arm."""
        return frame(DiagnosticLine, diagnostic_lines(self._results))

    def findings(self) -> pl.DataFrame:
        """Those measures pair by pair, with the judge's reasons."""
        return frame(FindingLine, finding_lines(self._results))

    def agreement(self) -> pl.DataFrame:
        """How far every two judges, repeats or people agree."""
        return frame(Agreement, agreement_lines(self._results))

    def episodes(self) -> pl.DataFrame:
        """Each planned episode under each scoring, with its status, scores and usage."""
        own = (
            pl.Series(f"score_{metric}", scores, dtype=pl.Float64)
            for metric, scores in own_scores(self._results).items()
        )
        return frame(EpisodeLine, episode_lines(self._results)).with_columns(own)

    def verdicts(self) -> pl.DataFrame:
        """The decision on each criterion and preference, with its reason."""
        return frame(VerdictLine, verdict_lines(self._results))

    def recalls(self) -> pl.DataFrame:
        """Each arm's recall for each target: its text, its sources, and what was cut."""
        return frame(RecallLine, recall_lines(self._results, with_text=True))

    def retrieval(self) -> pl.DataFrame:
        """For each arm, how much of the targets' linked work it recalled."""
        return frame(Retrieval, retrieval_lines(self._results))

    def stored(self) -> pl.DataFrame:
        """What each memory held at each participant's last target, if it can list that."""
        return frame(StoredLine, stored_lines(self._results))

    def memories(self) -> pl.DataFrame:
        """For each memory: its versions and settings, what it stored and recalled, and the cost."""
        return frame(MemoryLine, memory_lines(self._results))

    def costs(self) -> pl.DataFrame:
        """What each arm is charged at each stage, as if no record had been reused."""
        return frame(Charge, self._charges)

    def overhead(self) -> pl.DataFrame:
        """The dollars and tokens that each arm adds to one target."""
        return frame(Overhead, overhead_lines(self._results, self._charges))

    def spend(self) -> pl.DataFrame:
        """What each invocation in the folder really spent."""
        return frame(Spend, spend_lines(self._results))

    def exclusions(self) -> pl.DataFrame:
        """For each arm, the episodes that gave no full score, counted by their cause."""
        return frame(Exclusion, exclusion_lines(self._results))

    def counts(self) -> dict[str, int]:
        """How many episodes were planned, completed, errored, skipped and are pending."""
        return self._results.counts()

    def warnings(self) -> list[str]:
        """What to know before trusting the numbers."""
        return caveats(self._results, self._gains)

    def report(self) -> dict[str, Any]:
        """The summary tables and what the run was made with, as `weave report --json` has them."""
        manifest = self._results.manifest
        listed = {"targets", "recalls", "episodes", "notes"}
        return {
            **{name: self._summary(name).to_dicts() for name in SUMMARIES},
            "counts": self.counts(),
            "warnings": self.warnings(),
            "diagnostic_errors": sum(1 for _ in diagnostic_faults(self._results)),
            "run": {
                "manifest": self.manifest,
                "targets": len(manifest.targets),
                **manifest.model_dump(mode="json", exclude=listed),
            },
        }

    def write_html(self, path: str | os.PathLike[str]) -> Path:
        """Write the report, with each target's evidence, as one file that opens offline."""
        from weave.report.page import write_page

        return write_page(self, self._results, Path(path).expanduser())

    def write_paper(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write tables as Markdown, LaTeX, CSV and Parquet, and figures as SVG and PNG."""
        from weave.report.paper import write_paper

        frames = {name: table(self) for name, table in (SUMMARIES | DETAILS).items()}
        return write_paper(self.report(), frames, Path(folder).expanduser())

    def _summary(self, name: str) -> pl.DataFrame:
        """Labels and later invocations change two tables. The rest are made once."""
        if name not in self._summaries or name in ("agreement", "spend"):
            self._summaries[name] = SUMMARIES[name](self)
        return self._summaries[name]

    @cached_property
    def _chain(self) -> list[ChainLine]:
        return chain_lines(self._results)

    @cached_property
    def _gains(self) -> list[Gain]:
        return gain_lines(self._results)

    @cached_property
    def _paired_gains(self) -> PairedGains:
        return with_pairs(self._results, self._gains)

    @cached_property
    def _charges(self) -> list[Charge]:
        return list(charge_lines(self._results))


SUMMARIES: dict[str, Callable[[Run], pl.DataFrame]] = {
    "gains": Run.gains,
    **{f"gains_by_{by}": partial(Run.gains, by=by) for by in GROUPINGS},
    "gains_by_evidence": Run.gains_by_evidence,
    "switches": Run.switches,
    "scenarios": Run.scenarios,
    "controls": Run.controls,
    "chain": Run.chain_summary,
    "probes": Run.probes,
    "diagnostics": Run.diagnostics,
    "agreement": Run.agreement,
    "retrieval": Run.retrieval,
    "memories": Run.memories,
    "overhead": Run.overhead,
    "costs": Run.costs,
    "spend": Run.spend,
    "exclusions": Run.exclusions,
}
"""The tables of `Run.report()`, by their keys there."""

DETAILS: dict[str, Callable[[Run], pl.DataFrame]] = {
    "gains_by_target": partial(Run.gains, by="target"),
    "chain_by_target": Run.chain,
    "episodes": Run.episodes,
    "verdicts": Run.verdicts,
    "recalls": Run.recalls,
    "findings": Run.findings,
}
"""The long tables, which only a paper's data adds."""


def open_run(folder: str | os.PathLike[str], *, manifest: int | None = None) -> Run:
    """Open a run folder at its latest invocation, or at the one with that number."""
    return Run(open_results(folder, manifest))
