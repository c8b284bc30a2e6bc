"""The gains table: each arm against its baseline, for each model, scoring and metric."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from weave.analysis import statistics
from weave.analysis.pairs import Comparison, Effect, compare
from weave.analysis.ranking import standings
from weave.analysis.results import Results
from weave.store.manifest import Scoring


@dataclass
class OfGain:
    """The columns that say which gain a line of another table is about."""

    model: str
    arm: str
    rubric: str
    judge: str | None
    scoring: str
    metric: str


@dataclass
class _ArmOnMetric:
    model: str
    memory: str
    arm: str
    baseline: str
    budget: int | None
    rubric: str
    judge: str | None
    scoring: str
    metric: str
    recall_tokens: float | None


@dataclass
class Gain(Effect, _ArmOnMetric):
    """One arm against its baseline. `docs/results.md` describes the columns."""

    p_holm: float | None = None
    largest_share: float | None = None
    both_pass: int | None = None
    only_with: int | None = None
    only_without: int | None = None
    both_fail: int | None = None
    mcnemar_p_unclustered: float | None = None
    bound_low: float | None = None
    bound_high: float | None = None
    rank: int | None = None
    beats: list[str] | None = None
    shared_pairs: int | None = None
    shared_delta: float | None = None

    @property
    def names(self) -> tuple[str, str, str, str | None, str, str]:
        """The columns of `OfGain`."""
        return self.model, self.arm, self.rubric, self.judge, self.scoring, self.metric


def gain_lines(results: Results) -> list[Gain]:
    """Every row, metric by metric."""
    rows: list[Gain] = []
    for scoring in results.manifest.scorings:
        for metric in results.metrics(scoring):
            family = list(_family(results, scoring, metric))
            adjusted = statistics.holm([row.p_value for row in family])
            for row, p_holm in zip(family, adjusted, strict=True):
                row.p_holm = p_holm
            rows += family
    return rows


def _family(results: Results, scoring: Scoring, metric: str) -> Iterator[Gain]:
    for model in results.models:
        rankable = []
        for arm in results.arms.values():
            if arm.baseline is None or arm.probe or (model, arm.name) not in results.cells:
                continue
            comparison = compare(results, model, (arm.baseline, arm.name), scoring, metric)
            row = Gain(
                model=model,
                memory=arm.memory,
                arm=arm.name,
                baseline=arm.baseline,
                budget=arm.budget,
                rubric=scoring.rubric,
                judge=scoring.judge_label,
                scoring=scoring.id,
                metric=metric,
                recall_tokens=_recall_tokens(results, model, arm.name, comparison),
                **vars(comparison.effect()),
            )
            _add_details(row, comparison)
            # Were it ranked, a memory could gain by crashing on the targets where it does worst.
            crashed = any(
                each.failure and each.failure.kind == "memory"
                for each in results.cells[model, arm.name]
            )
            if arm.kind == "memory" and not arm.switches and row.pairs and not crashed:
                rankable.append((row, comparison))
            yield row
        _rank(rankable)


def _recall_tokens(results: Results, model: str, arm: str, comparison: Comparison) -> float | None:
    paired = (row for row in results.cells[model, arm] if row.address in comparison.scores)
    recalls = filter(None, map(results.recall_row, paired))
    tokens = [recall.injection.injected_tokens for recall in recalls if recall.injection]
    return fmean(tokens) if tokens else None


def _add_details(row: Gain, comparison: Comparison) -> None:
    if not comparison.complete:
        row.bound_low = comparison.bound(missing_with=0, missing_without=100)
        row.bound_high = comparison.bound(missing_with=100, missing_without=0)
    if row.pairs:
        row.largest_share = max(map(len, comparison.streams)) / row.pairs
    if counts := comparison.pass_counts():
        row.both_pass, row.only_with, row.only_without, row.both_fail = counts
        row.mcnemar_p_unclustered = statistics.exact_mcnemar(row.only_with, row.only_without)


def _rank(memories: list[tuple[Gain, Comparison]]) -> None:
    found = standings({row.arm: comparison.differences for row, comparison in memories})
    for row, _ in memories:
        if standing := found.get(row.arm):
            row.rank, row.beats = standing.rank, standing.beats
            row.shared_pairs, row.shared_delta = standing.pairs, standing.delta
