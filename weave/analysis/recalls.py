"""The tables of recalls: what was offered and injected, and how much of what was needed it gave."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from weakref import WeakKeyDictionary

from weave.analysis.results import Results
from weave.analysis.statistics import Estimate, estimate
from weave.fragments import holds_fragment
from weave.store.manifest import Address, RecallRow
from weave.suite import Sufficiency, sufficiency

RECALL_METRICS = ("sufficiency_workspace", "sufficiency_preference", "evidence_recall")

_read: WeakKeyDictionary[Results, dict[tuple[Address, str], Sufficiency]] = WeakKeyDictionary()


@dataclass
class RecallLine:
    """One arm's recall for one target."""

    arm: str
    model: str | None
    participant: str
    task: str
    budget: int | None
    links: list[str]
    repeat: int | None = None
    error: str | None = None
    offered_items: int | None = None
    offered_tokens: int | None = None
    injected_items: int | None = None
    injected_tokens: int | None = None
    cut_tokens: int | None = None
    sources: list[str] | None = None
    sufficiency_workspace: float | None = None
    sufficiency_preference: float | None = None
    evidence_recall: float | None = None
    evidence_precision: float | None = None
    snippet_recall: float | None = None
    text: str | None = None


@dataclass
class Retrieval:
    """One arm's recalls, over all targets."""

    arm: str
    model: str | None
    budget: int | None
    planned: int
    recalls: int
    empty: int
    linked: int
    """The recalls whose target has links."""
    sufficiency_workspace: float | None
    sufficiency_workspace_low: float | None
    sufficiency_workspace_high: float | None
    sufficiency_preference: float | None
    sufficiency_preference_low: float | None
    sufficiency_preference_high: float | None
    needs: int
    """The history-only criteria and preferences that sufficiency was measured on."""
    word_for_word: int
    """Those of them that declare no facts, so that only their quotes or snippets count."""
    injected_tokens: float | None
    cut_tokens: float | None
    evidence_recall: float | None
    ci_low: float | None
    ci_high: float | None
    evidence_precision: float | None
    snippet_recall: float | None
    """The share of a target's snippets that were injected word for word."""


def sufficiency_of(results: Results, row: RecallRow) -> Sufficiency | None:
    """What a recall's injected text gives. Several tables ask, and the text is read once."""
    if row.injection is None:
        return None
    known, key = _read.setdefault(results, {}), (row.address, row.injection.text)
    if key not in known:
        known[key] = sufficiency(results.selected[row.address], results.text(row.injection.text))
    return known[key]


def recall_lines(results: Results, *, with_text: bool) -> Iterator[RecallLine]:
    """Every recall."""
    for row in results.manifest.recalls:
        line = _recall_line(results, row)
        if with_text and row.injection:
            line.text = results.store.blobs.get(row.injection.text).decode()
        yield line


def _recall_line(results: Results, row: RecallRow) -> RecallLine:
    target, budget = results.selected[row.address], results.arms[row.arm].budget
    links = list(target.task.depends_on)
    line = RecallLine(row.arm, row.model, *row.address, budget, links, row.repeat)
    injection, given = row.injection, sufficiency_of(results, row)
    if injection is None or given is None:
        line.error = row.failure.message if row.failure else None
        return line
    line.offered_items, line.offered_tokens = injection.offered_items, injection.offered_tokens
    line.injected_items, line.injected_tokens = injection.injected_items, injection.injected_tokens
    line.cut_tokens = injection.cut_tokens
    line.sufficiency_workspace, line.sufficiency_preference = given.workspace, given.preference
    if snippets := target.task.snippets:
        text = results.text(injection.text)
        line.snippet_recall = 100 * fmean(holds_fragment(text, each) for each in snippets)
    if injection.sources is not None:
        line.sources = list(injection.sources)
        line.evidence_recall, line.evidence_precision = target.link_shares(injection.sources)
    return line


def _by_arm(results: Results) -> Iterable[list[tuple[RecallRow, RecallLine]]]:
    """Each arm's recalls in time order, without those of baited arms."""
    order = {address: at for at, address in enumerate(results.targets)}
    groups: dict[tuple[str, str | None], list[tuple[RecallRow, RecallLine]]] = {}
    for row in results.manifest.recalls:
        if not results.arms[row.arm].probe:
            groups.setdefault((row.arm, row.model), []).append((row, _recall_line(results, row)))
    return (sorted(own, key=lambda each: order[each[0].address]) for own in groups.values())


def _by_target(lines: Sequence[RecallLine], metric: str) -> dict[Address, float]:
    """A target's value is the mean over its repeats."""
    answered = [line for line in lines if line.injected_tokens is not None]
    # A mean over only the recalls that cite would be a mean over mostly the empty ones.
    if metric.startswith("evidence") and any(e.links and e.sources is None for e in answered):
        return {}
    values: dict[Address, list[float]] = {}
    for line in answered:
        if (value := getattr(line, metric)) is not None:
            values.setdefault((line.participant, line.task), []).append(value)
    return {address: fmean(own) for address, own in values.items()}


def recall_scores(results: Results) -> Iterator[tuple[str, str | None, str, str, str, float]]:
    """The arm, model, participant, task, metric and value behind each figure of retrieval."""
    for own in _by_arm(results):
        lines = [line for _, line in own]
        for metric in RECALL_METRICS:
            for address, value in _by_target(lines, metric).items():
                yield lines[0].arm, lines[0].model, *address, metric, value


def retrieval_lines(results: Results) -> Iterator[Retrieval]:
    """One row for each arm."""
    for own in _by_arm(results):
        lines = [line for _, line in own]
        answered = [line for line in lines if line.injected_tokens is not None]
        workspace, preference, links = (_estimate(lines, metric) for metric in RECALL_METRICS)
        read = filter(None, (sufficiency_of(results, row) for row, _ in own))
        needs = [finding.need for each in read for finding in each.findings]
        yield Retrieval(
            arm=lines[0].arm,
            model=lines[0].model,
            budget=lines[0].budget,
            planned=len(lines),
            recalls=len(answered),
            empty=sum(line.injected_tokens == 0 for line in answered),
            linked=sum(bool(line.links) for line in answered),
            sufficiency_workspace=workspace.value,
            sufficiency_workspace_low=workspace.low,
            sufficiency_workspace_high=workspace.high,
            sufficiency_preference=preference.value,
            sufficiency_preference_low=preference.low,
            sufficiency_preference_high=preference.high,
            needs=len(needs),
            word_for_word=sum(not need.requirement.needs for need in needs),
            injected_tokens=_mean(lines, "injected_tokens"),
            cut_tokens=_mean(lines, "cut_tokens"),
            evidence_recall=links.value,
            ci_low=links.low,
            ci_high=links.high,
            evidence_precision=_mean(lines, "evidence_precision"),
            snippet_recall=_mean(lines, "snippet_recall"),
        )


def _estimate(lines: Sequence[RecallLine], metric: str) -> Estimate:
    values = _by_target(lines, metric)
    return estimate(values, limits=(0, 100)) if values else Estimate()


def _mean(lines: Sequence[RecallLine], column: str) -> float | None:
    values = _by_target(lines, column)
    return fmean(values.values()) if values else None
