"""Follows what each criterion needs of history: ingested, recalled, injected, used, of benefit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

import polars as pl

from weave.analysis.frames import frame
from weave.analysis.recalls import sufficiency_of
from weave.analysis.results import Results, once
from weave.analysis.statistics import NEGLIGIBLE
from weave.fragments import holds_fragment
from weave.store.manifest import EpisodeRow, RecallRow
from weave.store.records import ScoreRecord
from weave.suite import Task
from weave.suite.mentions import Reading
from weave.suite.needs import Finding, examine, needs_of


@dataclass
class ChainLine:
    """How far one memory got with one requirement that needs history. None means unknown.

    A target that has links or snippets, and no such criterion, is one line with no `criterion`.
    """

    model: str | None
    arm: str
    participant: str
    task: str
    repeat: int = 0
    rubric: str | None = None
    judge: str | None = None
    metric: str | None = None
    criterion: str | None = None
    weight: float | None = None
    ingested: bool | None = None
    recalled: bool | None = None
    injected: bool | None = None
    used: bool | None = None
    benefited: bool | None = None
    outcome: str = "unknown"


@once
def chain(results: Results) -> pl.DataFrame:
    """For each target: was its evidence ingested, recalled, injected, used, of benefit?"""
    return frame(ChainLine, _lines(results))


def _lines(results: Results) -> Iterator[ChainLine]:
    """Benefit is read from the newest scoring. With no episodes, a line ends at injection."""
    episodes = {(r.model, r.arm, r.address, r.repeat): r for r in results.manifest.episodes}
    for row in episodes.values():
        arm, recall = results.arms[row.arm], results.recall_row(row)
        if arm.kind == "memory" and recall:
            baseline = episodes.get((row.model, arm.baseline or "", row.address, row.repeat))
            yield from _with_episode(results, row, baseline, trace(results, recall))
    for recall in () if episodes else results.manifest.recalls:
        for line in trace(results, recall) if results.arms[recall.arm].kind == "memory" else ():
            yield replace(line, outcome=_miss(line) or ("injected" if line.injected else "unknown"))


@once
def trace(results: Results, row: RecallRow) -> list[ChainLine]:
    """How far each need of a target got, up to the injected text."""
    target = results.selected[row.address]
    blank = ChainLine(None, row.arm, *row.address)
    given = sufficiency_of(results, row)
    lines = [
        replace(blank, metric=n.metric, criterion=n.requirement.text, weight=n.requirement.weight)
        for n in needs_of(target)
    ]
    if not lines and (target.task.depends_on or target.task.snippets):
        lines = [blank]
    if given is None or row.injection is None or not lines:
        return lines
    record = results.recall(row.record) if row.record else None
    items = record.items if record and row.injection.cut_tokens else ()
    cited = {name for item in items for name in item.sources}
    offered_sources = cited if all(item.sources for item in items) else None
    offered = cache(lambda: "\n\n".join(results.text(item.blob) for item in items))
    reading = cache(lambda: Reading(offered()))
    for line, finding in zip(lines, given.findings or [None], strict=True):
        if finding:
            line.injected = _gives(finding, row.injection.sources)
        else:
            text = results.text(row.injection.text)
            line.injected = _holds(target.task, text, row.injection.sources)
        if line.injected or not items:
            line.recalled = line.injected
        elif finding:
            line.recalled = _gives(examine(target, finding.need, reading()), offered_sources)
        else:
            line.recalled = _holds(target.task, offered(), offered_sources)
        if line.recalled and line.injected is None and (finding or target.task.snippets):
            # It was offered word for word, so its absence is the cut and no paraphrase.
            line.injected = False
        stored = record.state.stored_sources if record else None
        sources = _sources(finding) if finding else set(target.task.depends_on)
        if line.recalled or (stored is not None and sources):
            line.ingested = line.recalled or sources.issubset(stored or ())
    return lines


def _sources(finding: Finding) -> set[str]:
    """The tasks behind the facts that a text missed."""
    facts = zip(finding.need.facts, finding.statuses, strict=True)
    return {name for fact, got in facts if got != "given" for name in finding.need.sources(fact)}


def _gives(finding: Finding, cited: Iterable[str] | None) -> bool | None:
    """Whether a need is given. It is unknown if a cited task's quotes may have been paraphrased."""
    if finding.given or finding.need.requirement.needs:
        return finding.given
    return None if cited is None or _sources(finding) & set(cited) else False


def _holds(task: Task, text: str, cited: Iterable[str] | None) -> bool | None:
    """Whether a text serves a whole target, judged by its snippets or else by its links."""
    if task.snippets and has_snippets(task, text):
        return True
    if cited is None:
        return None
    if not cited or not set(task.depends_on) <= set(cited):
        return False
    return None if task.snippets else True


def has_snippets(task: Task, text: str) -> bool:
    """Whether a text holds each of a task's snippets word for word."""
    return all(holds_fragment(text, snippet) for snippet in task.snippets)


def _with_episode(
    results: Results, row: EpisodeRow, baseline: EpisodeRow | None, lines: Sequence[ChainLine]
) -> Iterator[ChainLine]:
    scoring = results.newest_scoring
    scores = [results.score(each, scoring) if each else None for each in (row, baseline)]
    found = results.measure(row, "used")
    seen: Counter[tuple[str | None, str | None]] = Counter()
    for recall_line in lines:
        line = replace(recall_line, model=row.model, repeat=row.repeat)
        if scoring:
            line.rubric, line.judge = scoring.rubric, scoring.judge_label
        # Two criteria may have the same text.
        nth = seen[line.metric, line.criterion]
        seen[line.metric, line.criterion] += 1
        after, before = (_verdict(score, line, nth) for score in scores)
        if found and found.value is not None:
            line.used = found.value > 0
        elif line.injected and after is not None:
            line.used = after > 0
        if after is None and before is None and len(lines) == 1 and not _is_left_out(scores, line):
            after, before = map(_mean_score, scores)
        line.outcome = _outcome(line, after, before)
        line.benefited = None if after is None or before is None else line.outcome == "benefited"
        yield line


def _verdict(score: ScoreRecord | None, line: ChainLine, nth: int) -> float | None:
    """100 if the line's criterion was met, and 0 if it was not."""
    own = [
        verdict.met
        for verdict in (score.verdicts if score else ())
        if (verdict.metric, verdict.text, verdict.evidence, verdict.guard)
        == (line.metric, line.criterion, "history", False)
    ]
    met = own[nth] if nth < len(own) else None
    return None if met is None else 100.0 * met


def _is_left_out(scores: Sequence[ScoreRecord | None], line: ChainLine) -> bool:
    """Whether the rubric decides criteria one by one, so that its score is that of the others."""
    metrics = {verdict.metric for score in scores if score for verdict in score.verdicts}
    return line.criterion is not None and bool(metrics & {"workspace", "preference"})


def _mean_score(score: ScoreRecord | None) -> float | None:
    values = list(score.scores.values()) if score else []
    return fmean(each or 0 for each in values) if values and None not in values else None


def _miss(line: ChainLine) -> str | None:
    """The first stage that the evidence is known not to have passed."""
    stages = ("ingested", "recalled", "injected")
    return next((f"not_{stage}" for stage in stages if getattr(line, stage) is False), None)


def _outcome(line: ChainLine, after: float | None, before: float | None) -> str:
    """The verdicts come first, so that the benefits and the harms add up to the gain."""
    if after is None or before is None:
        return _miss(line) or "unknown"
    if abs(after - before) > NEGLIGIBLE:
        return "benefited" if after > before else "harmed"
    if before == 100:
        return "no_room"
    if line.injected and line.used is not None:
        return "not_benefited" if line.used else "not_used"
    return _miss(line) or "unknown"
