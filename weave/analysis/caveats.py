"""What a reader must know before trusting a run's numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import polars as pl

from weave.analysis.diagnostics import diagnostic_faults
from weave.analysis.episodes import ANOTHER_SNAPSHOT, mismatched
from weave.analysis.gains import gains
from weave.analysis.memories import memories
from weave.analysis.results import Results, once
from weave.store.manifest import Address, Injection
from weave.suite.suite import core_targets

_DOMINANT_SHARE = 0.4
_DISPUTED = "disputed-answer"
_EXAMPLES = 3

_CONSEQUENCES = {
    "memory": "had a memory error, and are left out",
    "infrastructure": "had an infrastructure error, and are left out until the command is repeated",
    "check": "have a check that cannot run, and are left out until it is mended",
    "verdict": "lack a verdict, so a metric of theirs is null",
    "skipped": "were skipped",
}


def caveats(results: Results) -> list[str]:
    """The run's warnings, the gravest first."""
    found = [
        *_unfinished(results),
        *_problems(results),
        *(_snapshots(results) if results.has_gains else ()),
        *disqualifications(results),
        *_diagnostics(results),
        *_memories(results),
        *_recalls(results),
        *results.manifest.notes,
        *_disputed(results),
        *_endings(results),
        *_cut_evidence(results),
        *(_dominance(results) if results.has_gains else ()),
    ]
    return list(dict.fromkeys(found))


def _unfinished(results: Results) -> Iterator[str]:
    manifest, pending = results.manifest, results.counts()["pending"]
    if manifest.state == "finished" and pending:
        yield (
            f"{pending} episodes are left out, because an earlier version of the rubric scored "
            "them, or none did. `weave rescore` scores them, and runs no agent."
        )
    # The cost limit leaves a note of its own.
    if manifest.state != "finished" and not manifest.stopped_by_cost:
        how = "was stopped" if manifest.state == "stopped" else "is running, or was killed"
        yield f"The run {how}, with {pending} still to do. Repeat its command to finish."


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


def _snapshots(results: Results) -> Iterator[str]:
    counts = mismatched(results).group_by("model", "arm", "scoring", maintain_order=True).len()
    for arm, count in counts["arm", "len"].rows():
        yield (
            f"{arm}: {count} pairs are left out, because {ANOTHER_SNAPSHOT}. Name a fixed snapshot "
            "of the model, or run both arms again in a new folder."
        )


@once
def disqualifications(results: Results) -> list[str]:
    """The warnings that must go wherever an arm's figures go."""
    real = {task.id for stream in results.suite.streams for task in stream.tasks}
    leaking = Counter[str]()
    for row in results.manifest.recalls:
        if row.record and results.arms[row.arm].kind == "memory":
            cited = {source for item in results.recall(row.record).items for source in item.sources}
            leaking[row.arm] += bool((cited & real) - results.history(row))
    found = [
        f"{arm} cited tasks that it was never given, for {count} targets, so its gain is not "
        "to be trusted. Its instances share state: keep all of it on `self`."
        for arm, count in (+leaking).items()
    ]
    if budgets := ", ".join(f"{arm} {size}" for arm, size in results.unequal_budgets.items()):
        found.append(
            f"The recall budgets differ ({budgets}), so only arms with equal budgets are ranked."
        )
    return found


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
    for memory, warnings, stored in memories(results)["memory", "warnings", "items_stored"].rows():
        yield from (f"{memory}: {warning}" for warning in warnings)
        if stored == 0:
            yield f"{memory} stored nothing."


def _recalls(results: Results) -> Iterator[str]:
    answered: dict[tuple[str, str | None], list[tuple[Address, Injection]]] = defaultdict(list)
    for row in results.manifest.recalls:
        if row.injection:
            answered[row.arm, row.model].append((row.address, row.injection))
    for (name, _), own in answered.items():
        arm, empty = results.arms[name], sum(not given.injected_tokens for _, given in own)
        if count := len({address for address, given in own if given.repeats_history}):
            yield f"{name} had to repeat unrelated history to match the length, on {count} targets."
        # Whether an agent calls a tool is a result, which the table of use gives.
        if arm.delivery == "tool" or arm.probe:
            continue
        if arm.kind == "memory" and empty == len(own):
            yield f"{name} recalled nothing for any target, so it equals the no-recall arm."
        elif arm.kind == "memory" and empty:
            yield f"{name} recalled nothing for {empty} of {len(own)} targets."
        if arm.kind == "memory" and arm.budget is None:
            yield f"{name} is limited by the context window alone, not by the recall budget."
        if any(results.targets[address].links and given.sources is None for address, given in own):
            yield f"{name} does not always cite its sources, so its evidence recall is unknown."


def _disputed(results: Results) -> Iterator[str]:
    if count := sum(_DISPUTED in target.tags for target in results.targets.values()):
        yield (
            f"{count} of these {len(results.targets)} targets have an answer that a published "
            f"audit finds faulty (tag {_DISPUTED}). They are scored as published; `--by tag` "
            "shows them apart."
        )


def _endings(results: Results) -> Iterator[str]:
    for model in results.models:
        by_ending: dict[str, Counter[str]] = {}
        for row in results.manifest.episodes:
            ending = episode.ending if (episode := results.episode(row)) else "finished"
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


def _dominance(results: Results) -> Iterator[str]:
    shares = gains(results).filter(pl.col("participants") > 2)["largest_share"].to_list()
    if shares and max(shares) > _DOMINANT_SHARE:
        yield f"One participant has up to {max(shares):.0%} of a row's targets, and dominates it."


def needs_no_history(results: Results) -> bool:
    """Whether the suite says that every requirement can be met without history."""
    stated = {
        each.evidence
        for target in core_targets(results.suite)
        for each in (*target.task.criteria, *target.preferences)
        if each.evidence or not getattr(each, "guard", False)
    }
    return bool(stated) and stated <= {"instruction", "workspace"}
