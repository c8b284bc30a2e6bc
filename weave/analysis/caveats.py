"""What a reader must know before trusting a run's numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from weave.analysis.diagnostics import diagnostic_faults
from weave.analysis.gains import Gain
from weave.analysis.memories import memory_lines
from weave.analysis.recalls import retrieval_lines
from weave.analysis.results import Results
from weave.store.ledger import LIMIT_FLAG

FEW_PARTICIPANTS = 8
DOMINANT_SHARE = 0.4
_EXAMPLES = 3

_CONSEQUENCES = {
    "memory": "had a memory error, and are left out",
    "infrastructure": "had an infrastructure error, and are left out until the command is repeated",
    "verdict": "lack a verdict, so a metric of theirs is null",
    "skipped": "were skipped",
}


def caveats(results: Results, gains: Sequence[Gain]) -> list[str]:
    """The run's warnings, the gravest first."""
    found = [
        *_unfinished(results),
        *_problems(results),
        *_leaks(results),
        *_diagnostics(results),
        *_memories(results),
        *_recalls(results),
        *results.manifest.notes,
        *_endings(results),
        *_cut_evidence(results),
        *_intervals(gains),
    ]
    return list(dict.fromkeys(found))


def _unfinished(results: Results) -> Iterator[str]:
    if results.manifest.state != "finished":
        how = "was stopped" if results.manifest.state == "stopped" else "is running, or was killed"
        pending = results.counts()["pending"]
        limited = any(
            note.startswith(f"{LIMIT_FLAG} ") and " stopped " in note
            for note in results.manifest.notes
        )
        fix = f"Raise {LIMIT_FLAG}" if limited else "Repeat its command"
        yield f"This invocation {how}, with {pending} still to do. {fix} to finish."


def _problems(results: Results) -> Iterator[str]:
    manifest = results.manifest
    found: dict[tuple[str, str, str], list[str]] = {}
    for index, scoring in enumerate(manifest.scorings or (None,)):
        for row in manifest.episodes:
            problem = results.problem(row, scoring)
            if problem and not (index and row.failure):
                judged = f" by {scoring.judge.label}" if scoring and scoring.judge else ""
                unit = "episodes" if row.failure or not judged else f"episodes judged{judged}"
                found.setdefault((row.arm, unit, problem[0]), []).append(problem[1])
    for recall in manifest.recalls if manifest.command == "recall" else ():
        if failure := recall.failure:
            found.setdefault((recall.arm, "recalls", failure.kind), []).append(failure.message)
    for (arm, unit, kind), messages in found.items():
        yield f"{arm}: {len(messages)} {unit} {_CONSEQUENCES[kind]}: {_commonest(messages)}"


def _leaks(results: Results) -> Iterator[str]:
    rows = [row for row in results.manifest.recalls if results.arms[row.arm].kind == "memory"]
    suite = next(iter(results.selected.values())).suite if rows else None
    real = {task.id for stream in suite.streams for task in stream.tasks} if suite else set()
    leaking = Counter(
        row.arm
        for row in rows
        if row.record
        and real.intersection(
            source for item in results.recall(row.record).items for source in item.sources
        ).difference(task.id for task in results.selected[row.address].history)
    )
    for arm, count in leaking.items():
        yield (
            f"{arm} cited tasks that it was never given, for {count} targets, so its gain is not "
            "to be trusted. Its instances share state: keep all of it on `self`."
        )


def _diagnostics(results: Results) -> Iterator[str]:
    causes: dict[str, list[str]] = {}
    for diagnostic, cause in diagnostic_faults(results):
        causes.setdefault(diagnostic, []).append(cause)
    for diagnostic, listed in causes.items():
        yield f"{diagnostic}: {len(listed)} pairs are unknown: {_commonest(listed)}"
    for diagnosis in results.manifest.diagnoses:
        findings = (results.finding(row, diagnosis) for row in results.manifest.episodes)
        if cut := sum(finding.evidence_cut for finding in findings if finding):
            yield f"{diagnosis.diagnostic}: the judge saw only part of the evidence in {cut} pairs."


def _commonest(messages: list[str]) -> str:
    return "; ".join(text for text, _ in Counter(messages).most_common(_EXAMPLES))


def _memories(results: Results) -> Iterator[str]:
    for line in memory_lines(results):
        yield from (f"{line.memory}: {warning}" for warning in line.warnings)
        if line.items_stored == 0:
            yield f"{line.memory} stored nothing."


def _recalls(results: Results) -> Iterator[str]:
    for row in retrieval_lines(results):
        kind = results.arms[row.arm].kind
        if kind == "memory" and row.recalls and row.empty == row.recalls:
            yield f"{row.arm} recalled nothing for any target, so it equals the no-recall arm."
        elif kind == "memory" and row.empty:
            yield f"{row.arm} recalled nothing for {row.empty} of {row.recalls} targets."
        if kind == "memory" and row.budget is None:
            yield f"{row.arm} is limited by the context window alone, not by the recall budget."
        if row.linked and row.evidence_recall is None:
            yield f"{row.arm} does not always cite its sources, so its evidence recall is unknown."
    repeating = {
        (row.arm, row.address)
        for row in results.manifest.recalls
        if row.injection and row.injection.repeats_history
    }
    for arm, count in Counter(arm for arm, _ in repeating).items():
        yield f"{arm} had to repeat unrelated history to match the length, on {count} targets."


def _endings(results: Results) -> Iterator[str]:
    for model in results.models:
        by_ending: dict[str, Counter[str]] = {}
        for row in results.manifest.episodes:
            ending = results.episode(row.record).ending if row.record else "finished"
            if row.model == model and ending != "finished":
                arm = "probes" if results.arms[row.arm].probe else row.arm
                by_ending.setdefault(ending, Counter())[arm] += 1
        for how, arms in by_ending.items():
            listed = ", ".join(f"{arm} {count}" for arm, count in arms.items())
            yield f"Episodes of {model} that ended by {how} are graded as they stood: {listed}."


def _cut_evidence(results: Results) -> Iterator[str]:
    for scoring in results.manifest.scorings:
        scores = filter(None, (results.score(row, scoring) for row in results.manifest.episodes))
        cut = sum(any(verdict.evidence_cut for verdict in score.verdicts) for score in scores)
        if cut and scoring.judge:
            yield f"The judge {scoring.judge.label} saw only part of the work in {cut} episodes."


def _intervals(gains: Sequence[Gain]) -> Iterator[str]:
    sizes = [gain.participants for gain in gains if gain.participants > 1]
    if sizes and min(sizes) < FEW_PARTICIPANTS:
        yield f"With as few as {min(sizes)} participants, intervals are wide and rough."
    shares = [gain.largest_share or 0 for gain in gains if gain.participants > 2]
    if shares and max(shares) > DOMINANT_SHARE:
        yield f"One participant has up to {max(shares):.0%} of a row's targets, and dominates it."
