"""Says which finished work a run is about to repeat, and what has changed."""

from collections import Counter

from weave.engine.harness import EpisodePending, Harness
from weave.engine.outcomes import Outcomes, Place, place_of
from weave.engine.plan import Plan
from weave.engine.trial import Outcome
from weave.store.manifest import Address, EpisodeRow, Manifest
from weave.store.records import EpisodeRecord


def repeated_work(plan: Plan, harness: Harness, outcomes: Outcomes) -> list[str]:
    """One sentence for each cause. The outcomes are those of a look at the folder."""
    pending = {at: each for at, each in outcomes.latest.items() if each.pending}
    if not pending:
        return []
    finished: dict[Place, EpisodeRow] = {}
    recalled: dict[tuple[Address, str], Manifest] = {}
    for earlier in harness.session.store.manifests():
        if earlier.suite_name == plan.suite.name:
            finished |= {place_of(row): row for row in earlier.episodes if row.record}
            recalled |= {(row.address, row.arm): earlier for row in earlier.recalls if row.record}
    rows = {arm.row.name: arm.row for arm in plan.arms}
    causes, rebuilt = Counter[tuple[str, str]](), dict[str, Manifest]()
    for at, outcome in pending.items():
        arm = rows[outcome.arm]
        if arm.memory in plan.memories and not outcome.recall and (at[0], arm.name) in recalled:
            rebuilt[arm.memory] = recalled[at[0], arm.name]
        if at in finished and (cause := _cause(outcome, finished[at], harness)):
            causes[cause] += 1
    said = [
        f"{label} must recall again, because {_why_again(label, then, outcomes.manifest)}. "
        "Model calls that are the same as before cost nothing."
        for label, then in sorted(rebuilt.items())
    ]
    return said + [
        f"{count:,} finished episode{'s' * (count > 1)} {what}, because {why}."
        for (what, why), count in causes.most_common()
    ]


def _why_again(label: str, then: Manifest, now: Manifest) -> str:
    def code_in(manifest: Manifest) -> set[str | None]:
        return {arm.fingerprint for arm in manifest.arms if arm.memory == label} - {None}

    if code_in(then) != code_in(now):
        return "its code, its options or a library that it uses has changed"
    for name in ("memory_model", "embedder", "seed"):
        if then.settings.get(name) != now.settings.get(name):
            return f"the {name.replace('_', ' ')} has changed"
    if then.suite != now.suite:
        return "the suite has changed"
    return "something that it reads has changed or cannot be seen, or a record is damaged"


def _cause(outcome: Outcome, earlier: EpisodeRow, harness: Harness) -> tuple[str, str] | None:
    if outcome.episode:
        was_scored = any(isinstance(score, str) for score in earlier.scores.values())
        why = "the rubric, the judge or what they read has changed"
        return ("will be scored again", why) if was_scored and not outcome.scores else None
    if not isinstance(outcome.pending, EpisodePending):
        return "may be run again", "an episode is reused only if its recall comes out the same"
    store, now = harness.session.store, outcome.pending.inputs
    record = store.find(EpisodeRecord, earlier.record or "")
    if record is None or not store.is_whole(record):
        return "will be run again", "a record or a file in the run folder is missing or damaged"
    changed = [name for name, part in record.inputs.items() if now.get(name) != part]
    causes = [*outcome.pending.changed]
    # A record with no inputs is an earlier release's, which named sandboxes in another way.
    if record.sandbox and "the sandbox" in changed:
        causes += harness.sandboxes.differences(record.sandbox)
    causes = causes or [f"{name} has changed" for name in changed]
    unknown = "the task, the model, the sandbox, the agent or something that it reads has changed"
    return "will be run again", " and ".join(causes) or unknown
