"""Follows what each criterion needs of history: ingested, recalled, injected, used, of benefit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from weakref import WeakKeyDictionary

from weave.analysis.recalls import sufficiency_of
from weave.analysis.results import Results
from weave.analysis.statistics import NEGLIGIBLE
from weave.fragments import holds_fragment
from weave.store.manifest import EpisodeRow, RecallRow
from weave.store.records import ScoreRecord
from weave.suite import Task
from weave.suite.mentions import Reading
from weave.suite.needs import Finding, examine, needs_of

OUTCOMES = (
    *("not_ingested", "not_recalled", "not_injected", "not_used", "not_benefited"),
    *("harmed", "benefited", "no_room", "injected", "unknown"),
)
_traced: "WeakKeyDictionary[Results, dict[object, list[ChainLine]]]" = WeakKeyDictionary()


@dataclass
class ChainLine:
    """One memory at one history-only criterion or preference. Null is unknown.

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
    harmed: int
    benefited: int
    no_room: int
    injected: int
    unknown: int
    capture_coverage: float | None
    groundedness: float | None
    probe_coverage: float | None
    non_empty_recalls: int


def chain_lines(results: Results) -> list[ChainLine]:
    """Benefit is read from the newest scoring."""
    rows = results.manifest.recalls
    traced = {
        id(row): trace(results, row) for row in rows if results.arms[row.arm].kind == "memory"
    }
    if not results.manifest.episodes:
        return [
            replace(line, outcome=_miss(line) or ("injected" if line.injected else "unknown"))
            for lines in traced.values()
            for line in lines
        ]
    episodes = {(r.model, r.arm, r.address, r.repeat): r for r in results.manifest.episodes}
    chain: list[ChainLine] = []
    for row in results.manifest.episodes:
        if lines := traced.get(id(results.recall_row(row))):
            name = results.arms[row.arm].baseline or ""
            baseline = episodes.get((row.model, name, row.address, row.repeat))
            chain += _with_episode(results, row, baseline, lines)
    return chain


def trace(results: Results, row: RecallRow) -> list[ChainLine]:
    """How far each need of a target got, up to the injected text. The page asks twice."""
    known = _traced.setdefault(results, {})
    key = row.arm, row.address, row.record, row.injection and row.injection.text
    if key not in known:
        known[key] = _trace(results, row)
    return known[key]


def _trace(results: Results, row: RecallRow) -> list[ChainLine]:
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
    """Where only quotes are declared and their tasks are cited, a paraphrase may hold them."""
    if finding.given or finding.need.requirement.needs:
        return finding.given
    return None if cited is None or _sources(finding) & set(cited) else False


def _holds(task: Task, text: str, cited: Iterable[str] | None) -> bool | None:
    """The same for a whole target: by its snippets, or with none by its links."""
    if task.snippets and _has_snippets(task, text):
        return True
    if cited is None:
        return None
    if not cited or not set(task.depends_on) <= set(cited):
        return False
    return None if task.snippets else True


def _has_snippets(task: Task, text: str) -> bool:
    return all(holds_fragment(text, snippet) for snippet in task.snippets)


def _with_episode(
    results: Results, row: EpisodeRow, baseline: EpisodeRow | None, lines: Sequence[ChainLine]
) -> Iterator[ChainLine]:
    scoring = results.newest_scoring
    scores = [
        results.score(each, scoring) if each and scoring else None for each in (row, baseline)
    ]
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
                if row.arm == arm and row.model in (None, model) and row.injection and row.record
            ]
            yield ChainSummary(
                model=model,
                arm=arm,
                rubric=scoring.rubric if scoring else None,
                judge=scoring.judge_label if scoring else None,
                cases=outcomes.total(),
                **{outcome: outcomes[outcome] for outcome in OUTCOMES},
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
    held = [
        _has_snippets(task, results.text(row.injection.text))
        for row in rows
        if row.injection and (task := results.selected[row.address].task).snippets
    ]
    return 100 * fmean(held) if held else None
