"""The tables of recalls: what was offered and injected, and how much linked work it held."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from weave.analysis import statistics
from weave.analysis.results import Results
from weave.fragments import holds_fragment
from weave.store.manifest import RecallRow


@dataclass
class RecallLine:
    """One arm's recall for one target."""

    arm: str
    model: str | None
    participant: str
    task: str
    budget: int | None
    links: list[str]
    error: str | None = None
    offered_items: int | None = None
    offered_tokens: int | None = None
    injected_items: int | None = None
    injected_tokens: int | None = None
    cut_tokens: int | None = None
    sources: list[str] | None = None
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
    injected_tokens: float | None
    cut_tokens: float | None
    evidence_recall: float | None
    ci_low: float | None
    ci_high: float | None
    evidence_precision: float | None
    snippet_recall: float | None
    """The share of a target's snippets that were injected word for word."""


def recall_lines(results: Results, *, with_text: bool) -> Iterator[RecallLine]:
    """Every recall."""
    for row in results.manifest.recalls:
        line = _recall_line(results, row)
        if with_text and row.injection:
            line.text = results.store.blobs.get(row.injection.text).decode()
        yield line


def _recall_line(results: Results, row: RecallRow) -> RecallLine:
    links = results.targets[row.address].links
    budget = results.arms[row.arm].budget
    line = RecallLine(row.arm, row.model, row.participant, row.task, budget, list(links))
    injection = row.injection
    if injection is None:
        line.error = row.failure.message if row.failure else None
        return line
    line.offered_items, line.offered_tokens = injection.offered_items, injection.offered_tokens
    line.injected_items, line.injected_tokens = injection.injected_items, injection.injected_tokens
    line.cut_tokens = injection.cut_tokens
    if snippets := results.selected[row.address].task.snippets:
        text = results.text(injection.text)
        line.snippet_recall = 100 * fmean(holds_fragment(text, each) for each in snippets)
    if injection.sources is not None:
        line.sources = list(injection.sources)
        found = len(set(links) & set(injection.sources))
        line.evidence_recall = 100 * found / len(links) if links else None
        line.evidence_precision = (
            100 * found / len(line.sources) if links and line.sources else None
        )
    return line


def retrieval_lines(results: Results) -> Iterator[Retrieval]:
    """One row for each arm."""
    groups: dict[tuple[str, str | None], list[RecallLine]] = {}
    for line in recall_lines(results, with_text=False):
        if not results.arms[line.arm].probe:
            groups.setdefault((line.arm, line.model), []).append(line)
    for lines in groups.values():
        yield _retrieval(lines)


def _retrieval(lines: Sequence[RecallLine]) -> Retrieval:
    answered = [line for line in lines if line.injected_tokens is not None]
    linked = [line for line in answered if line.links]
    # A mean over only the recalls that cite would be a mean over mostly the empty ones.
    cited = linked if all(line.sources is not None for line in linked) else []
    streams: dict[str, list[float]] = {}
    for line in cited:
        streams.setdefault(line.participant, []).append(line.evidence_recall or 0)
    interval = statistics.across_participants(list(streams.values()))
    return Retrieval(
        arm=lines[0].arm,
        model=lines[0].model,
        budget=lines[0].budget,
        planned=len(lines),
        recalls=len(answered),
        empty=sum(line.injected_tokens == 0 for line in answered),
        linked=len(linked),
        injected_tokens=_mean(line.injected_tokens for line in answered),
        cut_tokens=_mean(line.cut_tokens for line in answered),
        evidence_recall=_mean(line.evidence_recall for line in cited),
        ci_low=None if interval.low is None else max(interval.low, 0),
        ci_high=None if interval.high is None else min(interval.high, 100),
        evidence_precision=_mean(line.evidence_precision for line in cited),
        snippet_recall=_mean(line.snippet_recall for line in answered),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
