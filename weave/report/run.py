"""A stored run, as tables, charts and files."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from weave.analysis.caveats import caveats
from weave.analysis.frames import frame
from weave.analysis.gains import gains, split_gains
from weave.analysis.memories import stored
from weave.analysis.results import Results, open_results
from weave.report.contents import SUMMARIES, TABLES, Contents
from weave.suite import Suite

if TYPE_CHECKING:
    import altair

Place = str | os.PathLike[str]


def _method(make: Callable[[Results], pl.DataFrame]) -> Callable[["Run"], pl.DataFrame]:
    """A table of the analysis as a method. It gives a copy, since other tables build on it."""

    def table(self: "Run") -> pl.DataFrame:
        return make(self._results).clone()

    table.__name__, table.__doc__ = make.__name__, make.__doc__
    return table


class Run:
    """A run's results. It reads stored records only: no model, sandbox or network."""

    def __init__(self, results: Results) -> None:
        self._results = results

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {status}" for status, count in self.counts().items())
        return f"<Run {str(self.folder)!r}, manifest {self.manifest}: {counts}>"

    def _repr_html_(self) -> str:
        from weave.report.page import render_notebook

        return render_notebook(Contents(self._results))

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
        return (gains(self._results) if by is None else split_gains(self._results, by)).clone()

    rankings = _method(TABLES["rankings"])
    work = _method(TABLES["work"])
    reminders = _method(TABLES["reminders"])
    learning_curve = _method(TABLES["learning_curve"])
    switches = _method(TABLES["switches"])
    scenarios = _method(TABLES["scenarios"])
    controls = _method(TABLES["controls"])
    gains_by_evidence = _method(TABLES["gains_by_evidence"])
    probes = _method(TABLES["probes"])
    chain = _method(TABLES["chain_by_target"])
    chain_summary = _method(TABLES["chain"])
    diagnostics = _method(TABLES["diagnostics"])
    findings = _method(TABLES["findings"])
    agreement = _method(TABLES["agreement"])
    episodes = _method(TABLES["episodes"])
    verdicts = _method(TABLES["verdicts"])
    recalls = _method(TABLES["recalls"])
    retrieval = _method(TABLES["retrieval"])
    memories = _method(TABLES["memories"])
    stored = _method(stored)
    memory_use = _method(TABLES["memory_use"])
    memory_calls = _method(TABLES["memory_calls"])
    costs = _method(TABLES["costs"])
    overhead = _method(TABLES["overhead"])
    spend = _method(TABLES["spend"])
    exclusions = _method(TABLES["exclusions"])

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
        """Take this run as a pilot, and give a larger run's cost and the smallest gain it detects.

        With `gain` it finds the cheapest run that detects that, and with `max_cost` the best that
        the dollars buy. `between` plans for the difference of two arms.
        """
        from weave.analysis.power import Power, Question, power_lines

        asked = Question(participants, targets, repeats, gain, max_cost, between)
        return frame(Power, power_lines(self._results, asked))

    def counts(self) -> dict[str, int]:
        """How many episodes are planned, completed, errored, skipped, pending and not needed."""
        return self._results.counts()

    def warnings(self) -> list[str]:
        """What to know before trusting the numbers."""
        return caveats(self._results)

    def report(self) -> dict[str, Any]:
        """The summary tables and what the run was made with, as `weave report --json` has them."""
        contents = Contents(self._results)
        facts = {name: value for name, value in contents.items() if name not in TABLES}
        return {name: contents[name] for name in SUMMARIES} | facts

    def charts(self) -> dict[str, "altair.TopLevelMixin"]:
        """Each figure as an Altair chart to restyle, under the name of its files."""
        import altair

        from weave.report.paper import named_charts

        charts = named_charts(Contents(self._results))
        return {name: altair.Chart.from_dict(chart.spec) for name, chart in charts.items()}

    def write_html(self, path: Place) -> Path:
        """Write the report, with each target's evidence, as one file that opens offline."""
        from weave.report.page import write_page

        return write_page(self._results, Path(path).expanduser())

    def write_paper(self, folder: Place) -> list[Path]:
        """Write tables as Markdown, LaTeX, CSV and Parquet, and figures as PDF, SVG and PNG."""
        from weave.report.paper import write_paper

        return write_paper(self._results, Path(folder).expanduser())

    def write_dataset(self, folder: Place, *, sources: Sequence[Place] = ()) -> list[Path]:
        """Write the results as a Hugging Face dataset. `sources` are files to publish with it."""
        from weave.report.dataset import write_dataset

        out, *files = (Path(each).expanduser() for each in (folder, *sources))
        return write_dataset(self._results, out, files)


def open_run(folder: Place, *, manifest: int | None = None) -> Run:
    """Open all the current results of a run folder, or those of one invocation."""
    return Run(open_results(folder, manifest))
