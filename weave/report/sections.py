"""A report's parts, in order. A layout that is listed here appears in every output."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from weave.report import charts, explanations, gain_tables, run_tables
from weave.report.table import Layout, Report, Table
from weave.report.vega import Chart

_CONTROLS = {
    "placebo": "A placebo gives the agent as many tokens as the memory did, from unrelated tasks.",
    "oracle": "The oracle recalls exactly the earlier work that a target needs.",
    "archive": "The archive gives the agent its whole past as files to search.",
}


@dataclass(frozen=True)
class Section:
    """One question, with the charts and the tables that answer it."""

    name: str
    title: str
    introduction: str | Callable[[Report], str]
    layouts: Sequence[Layout] = ()
    drawings: Sequence[Callable[[Report], Iterable[Chart]]] = ()
    overview: Layout = lambda _: ()
    """Shaded tables, which the page shows as it does charts."""
    is_prominent: Callable[[Report], bool] = lambda _: False
    """Whether a run that has it was made for it, so that the terminal prints it unasked."""
    shown_after: str | None = None
    """The command that makes it, and so prints it unasked."""
    folded: bool = True
    """Whether the page's charts say all that its tables do, so that those can be folded away."""

    def introduce(self, report: Report) -> str:
        said = self.introduction
        return said if isinstance(said, str) else said(report)

    def tables(self, report: Report) -> list[Table]:
        return [table for layout in self.layouts for table in layout(report)]

    def charts(self, report: Report) -> list[Chart]:
        return [chart for drawing in self.drawings for chart in drawing(report)]


def explain_controls(report: Report) -> str:
    """Explain the controls that the run has, and no others."""
    kinds = {arm["kind"] for arm in report["run"]["arms"]}
    return " ".join(said for kind, said in _CONTROLS.items() if kind in kinds)


def _always(_: Report) -> bool:
    return True


def _split(report: Report, by: str) -> Iterator[Table]:
    """A single group would only repeat the gains."""
    if gain_tables.groups(report, by) > 1:
        yield from gain_tables.split(report, by)


EXCLUSIONS = Section(
    "exclusions",
    "Errors and exclusions",
    "A failure is never a score: its pair is left out, and counted here.",
    [run_tables.exclusions],
)

SECTIONS = (
    Section(
        "reminders",
        "Repeated wishes",
        "In these tasks the person had to state a wish again. It was left out of the instruction, "
        "to see whether the agent knew it.",
        [gain_tables.reminders],
        is_prominent=_always,
    ),
    Section(
        "gains",
        "Gains",
        "Each target was done with and without recall. The gain is the mean difference between "
        "the two scores, which run from 0 to 100.",
        [gain_tables.gains, gain_tables.rankings],
        [charts.gains],
    ),
    Section(
        "models",
        "Models and memories",
        "Each model is compared with its own work without recall.",
        overview=gain_tables.model_grid,
    ),
    Section(
        "switches",
        "Switches",
        "A switch turns on one mechanism, such as a memory, a skill or a tool.",
        [gain_tables.switches],
        is_prominent=_always,
    ),
    Section(
        "scenarios",
        "Scenarios",
        "Twins are two tasks that look alike, and whose right answers differ with their history.",
        [explanations.scenarios],
        is_prominent=_always,
    ),
    Section(
        "cost",
        "Work and cost",
        "A memory can save work even where it cannot raise a score. Each arm is charged as if no "
        "record had been shared or reused, and an unknown cost is never taken for zero.",
        [gain_tables.work, run_tables.memories],
        [charts.against_cost, charts.against_recall],
        folded=False,
    ),
    Section(
        "use",
        "Use of the memory",
        "These memories give nothing until the agent calls them.",
        [run_tables.memory_use],
        is_prominent=_always,
    ),
    Section(
        "learning",
        "Learning",
        "These memories learn from the agent's own earlier episodes.",
        [gain_tables.learning],
        [charts.learning_curve],
        is_prominent=_always,
        folded=False,
    ),
    Section(
        "stream",
        "Along the stream",
        "Later targets have more history behind them, but they are also different tasks.",
        [partial(_split, by="quarter")],
        [charts.along_the_stream],
    ),
    Section(
        "participants",
        "Participants",
        "Whether the gain is everyone's, or a few people's.",
        [partial(_split, by="participant")],
        overview=partial(gain_tables.split_grid, by="participant"),
    ),
    Section(
        "tags",
        "Tags",
        "A target counts under each of its tags.",
        [partial(_split, by="tag")],
        overview=partial(gain_tables.split_grid, by="tag"),
    ),
    Section("controls", "Controls", explain_controls, [explanations.controls]),
    Section(
        "evidence",
        "Where the evidence was",
        "A gain on what only the history tells is a gain from remembering. One on what the "
        "instruction tells comes from something else, such as an example of how to work.",
        [explanations.evidence],
    ),
    Section(
        "probes",
        "Probes",
        "A probe plants a misleading bait, and compares the episode with the same arm's clean one.",
        [explanations.probes],
        is_prominent=_always,
    ),
    Section(
        "chain",
        "From history to benefit",
        "To help, earlier work must be stored, be found, fit in the budget, and be used.",
        [explanations.sufficiency, explanations.retrieval, explanations.chain],
        [charts.retrieval, charts.chain],
        is_prominent=lambda report: report["run"]["command"] == "recall",
        folded=False,
    ),
    Section(
        "diagnostics",
        "Diagnostics",
        "Measures that were taken afterwards, from the stored episodes and verdicts.",
        [explanations.diagnostics],
        shown_after="diagnose",
    ),
    Section(
        "agreement",
        "Agreement",
        "How often two judges, or a judge and a person, gave the same verdict.",
        [explanations.agreement],
        shown_after="rescore",
    ),
    EXCLUSIONS,
    Section(
        "reproduce",
        "To reproduce it",
        "The run folder holds the suite and every record, and this report is made from it alone. "
        "A new run needs what is listed here.",
        [run_tables.provenance],
    ),
)
