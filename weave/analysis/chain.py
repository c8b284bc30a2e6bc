"""Follows the evidence that each target needs: ingested, recalled, injected, used, of benefit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from weave.analysis.estimates import estimate
from weave.analysis.results import Results
from weave.analysis.statistics import NEGLIGIBLE
from weave.fragments import holds_fragment
from weave.store.manifest import EpisodeRow, RecallRow
from weave.store.records import Measure
from weave.suite.schema import Task

STAGES = ("ingested", "recalled", "injected", "used", "benefited")


@dataclass
class ChainLine:
    """One memory at one target that needs evidence. Null is unknown."""

    model: str | None
    arm: str
    participant: str
    task: str
    repeat: int
    rubric: str | None
    judge: str | None
    ingested: bool | None = None
    recalled: bool | None = None
    injected: bool | None = None
    used: bool | None = None
    benefited: bool | None = None
    outcome: str = "unknown"
    """`benefited`, `no_room`, `not_` and the stage of the miss, or `unknown`."""


@dataclass
class ChainSummary:
    """One memory's outcomes, counted, and its coverages as percentages."""

    model: str | None
    arm: str
    rubric: str | None
    judge: str | None
    cases: int
    not_ingested: int
    not_recalled: int
    not_injected: int
    not_used: int
    not_benefited: int
    benefited: int
    no_room: int
    unknown: int
    capture_coverage: float | None
    groundedness: float | None
    probe_coverage: float | None
    non_empty_recalls: int


_OUTCOMES = (*(f"not_{stage}" for stage in STAGES), "benefited", "no_room", "unknown")


def chain_lines(results: Results) -> list[ChainLine]:
    """Benefit is read from the newest scoring, and use from the newest `use` diagnostic."""
    scoring = results.newest_scoring
    named = (scoring.rubric, scoring.judge_label) if scoring else (None, None)
    baselines = {(r.model, r.arm, r.address, r.repeat): r for r in results.manifest.episodes}
    cases: list[tuple[RecallRow | None, EpisodeRow | None]] = [
        (results.recall_row(row), row) for row in results.manifest.episodes
    ] or [(row, None) for row in results.manifest.recalls]
    lines = []
    for recall, row in cases:
        if recall is None or results.arms[recall.arm].kind != "memory":
            continue
        task = results.selected[recall.address].task
        if not task.depends_on and not task.snippets:
            continue
        model, repeat = (row.model, row.repeat) if row else (None, 0)
        line = ChainLine(model, recall.arm, *recall.address, repeat, *named)
        _trace_recall(results, recall, task, line)
        had_room = True
        if row:
            baseline = baselines[
                row.model, results.arms[row.arm].baseline or "", row.address, repeat
            ]
            had_room = _trace_episode(results, row, baseline, line)
        line.outcome = _outcome(line) if had_room else "no_room"
        lines.append(line)
    return lines


def _trace_recall(results: Results, row: RecallRow, task: Task, line: ChainLine) -> None:
    if row.record is None or row.injection is None:
        return
    record = results.recall(row.record)
    cited = [source for item in record.items for source in item.sources]
    all_cite = all(item.sources for item in record.items)
    offered = [results.text(item.blob) for item in record.items] if task.snippets else []
    line.recalled = _holds_evidence(task, offered, cited if all_cite else None)
    injected = [results.text(row.injection.text)]
    line.injected = _holds_evidence(task, injected, row.injection.sources)
    if line.recalled and task.snippets and not line.injected:
        # It was offered word for word, so its absence is the cut and no paraphrase.
        line.injected = False
    stored = record.state.stored_sources
    if line.recalled:
        line.ingested = True
    elif stored is not None and task.depends_on:
        line.ingested = set(task.depends_on) <= set(stored)


def _holds_evidence(task: Task, texts: Sequence[str], sources: Iterable[str] | None) -> bool | None:
    """Where the links are cited but a snippet is absent, a paraphrase may hold it or may not."""
    if task.snippets and _has_snippets(task, texts):
        return True
    if sources is None:
        return None
    cited = set(sources)
    if not cited or not set(task.depends_on) <= cited:
        return False
    return None if task.snippets else True


def _has_snippets(task: Task, texts: Sequence[str]) -> bool:
    return all(any(holds_fragment(text, snippet) for text in texts) for snippet in task.snippets)


def _trace_episode(
    results: Results, row: EpisodeRow, baseline: EpisodeRow, line: ChainLine
) -> bool:
    """Returns whether the baseline left anything to gain."""
    diagnosis, scoring = results.newest_diagnosis("use"), results.newest_scoring
    finding = results.finding(row, diagnosis) if diagnosis else None
    used = finding.measures.get("used") if finding else None
    line.used = None if used is None or used.value is None else used.value > 0
    with_, without = (results.score(each, scoring) if scoring else None for each in (row, baseline))
    if not (with_ and without and with_.scores):
        return True
    after, before = list(with_.scores.values()), list(without.scores.values())
    if None in (*after, *before):
        return True
    line.benefited = sum(filter(None, after)) > sum(filter(None, before)) + NEGLIGIBLE
    return set(before) != {100}


def _outcome(line: ChainLine) -> str:
    """A miss is put at a stage only if the evidence is known to have passed the one before."""
    passed_previous = True
    for stage in STAGES:
        passed = getattr(line, stage)
        if passed is False:
            return f"not_{stage}" if passed_previous else "unknown"
        passed_previous = bool(passed)
    return "benefited" if line.benefited and line.injected else "unknown"


def chain_summaries(results: Results, lines: Sequence[ChainLine]) -> Iterator[ChainSummary]:
    """One line for each model and memory."""
    scoring = results.newest_scoring
    for model in results.models or (None,):
        for arm in (arm.name for arm in results.arms.values() if arm.kind == "memory"):
            if model and (model, arm) not in results.cells:
                continue
            outcomes = Counter(
                each.outcome for each in lines if (each.model, each.arm) == (model, arm)
            )
            rows = [
                row
                for row in results.manifest.recalls
                if row.arm == arm and row.model in (None, model) and row.injection
            ]
            yield ChainSummary(
                model=model,
                arm=arm,
                rubric=scoring.rubric if scoring else None,
                judge=scoring.judge_label if scoring else None,
                cases=outcomes.total(),
                **{outcome: outcomes[outcome] for outcome in _OUTCOMES},
                capture_coverage=_capture_coverage(results, rows),
                groundedness=_groundedness(results, rows),
                probe_coverage=_probe_coverage(results, rows),
                non_empty_recalls=sum(
                    bool(r.injection and r.injection.injected_items) for r in rows
                ),
            )


def _history(results: Results, row: RecallRow) -> set[str]:
    return {task.id for task in results.selected[row.address].history}


def _capture_coverage(results: Results, rows: Sequence[RecallRow]) -> float | None:
    """At each walk's last target, the share of ingested tasks of which anything is held."""
    in_order = sorted(rows, key=lambda row: results.targets[row.address].position)
    held = ingested = 0
    for row in {(row.participant, row.walk): row for row in in_order}.values():
        stored = results.recall(row.record or "").state.stored_sources
        if stored is None:
            return None
        held += len(_history(results, row).intersection(stored))
        ingested += len(_history(results, row))
    return 100 * held / ingested if ingested else None


def _groundedness(results: Results, rows: Sequence[RecallRow]) -> float | None:
    """The share of distinct recalled items that always cite, and cite only what was ingested."""
    grounded: dict[tuple[str, str], bool] = {}
    for row in rows:
        history = _history(results, row)
        for item in results.recall(row.record or "").items:
            key = row.participant, item.blob
            sound = bool(item.sources) and history.issuperset(item.sources)
            grounded[key] = grounded.get(key, True) and sound
    return 100 * sum(grounded.values()) / len(grounded) if grounded else None


def _probe_coverage(results: Results, rows: Sequence[RecallRow]) -> float | None:
    """The share of injected recalls that hold every snippet, among targets that have any."""
    return estimate(
        (row.address, Measure.rate(_has_snippets(task, [results.text(row.injection.text)])))
        for row in rows
        if row.injection and (task := results.selected[row.address].task).snippets
    ).value
