"""Validates each target by execution, and makes history of those that fail."""

from collections.abc import Sequence

from streams.reconstruction.execution.bench import Bench, Result
from streams.reconstruction.reasons import Reason
from streams.reconstruction.tasks import Composed
from weave.progress import Progress
from weave.suite import Stream, Suite, Target, core_targets
from weave.validation import validate_targets

# An interruption loses one batch at most.
BATCH = 32


def prove(suite: Suite, tasks: Sequence[Composed], bench: Bench) -> str:
    """Demote each of `tasks` that fails in `suite`, and say how it went."""
    targets = {target: _alone(target) for target in core_targets(suite)}
    keys = {
        target.task.id: bench.key("validate", alone.tasks, alone.preferences, suite.check_files)
        for target, alone in targets.items()
    }
    store = bench.session.store
    problems = {name: kept.value for name, key in keys.items() if (kept := store.find(Result, key))}
    missing = [alone for target, alone in targets.items() if target.task.id not in problems]
    with Progress("validate", len(missing), shown=True) as progress:
        for first in range(0, len(missing), BATCH):
            for name, found in _validate(suite, missing[first : first + BATCH], bench).items():
                problems[name] = found
                store.put(keys[name], Result(value=found))
                progress.advance(errors=bool(found))
    failed = [composed for composed in tasks if problems.get(composed.task.id)]
    for composed in failed:
        composed.draft.history_only = Reason.INVALID
        composed.problem = "\n".join(problems[composed.task.id])
        composed.update(core=False, criteria=(), depends_on=(), snippets=())
    return (
        f"Validated {len(targets) - len(failed)} targets in {bench.kind}: "
        "the reference meets every check, and doing nothing earns none."
    )


def _alone(target: Target) -> Stream:
    """A target has its own start, so it needs no other task. Its id stands for the participant."""
    task = target.task
    reference = task.reference.model_copy(update={"messages": ()})
    bare = task.model_copy(update={"depends_on": (), "snippets": (), "reference": reference})
    # Where the evidence lies was settled when the preference was made.
    unlinked = {"since": None, "evidence": None, "needs": ()}
    preferences = tuple(each.model_copy(update=unlinked) for each in target.preferences)
    return Stream(participant=task.id, preferences=preferences, tasks=(bare,))


def _validate(suite: Suite, batch: Sequence[Stream], bench: Bench) -> dict[str, list[str]]:
    part = Suite(suite.header, batch, suite.blobs, suite.check_files)
    found = validate_targets(
        core_targets(part), sandbox=bench.kind, image=None, workers=bench.workers, shown=False
    )
    names = (stream.participant for stream in batch)
    return {name: list(found.by_task.get(f"{name}/{name}", ())) for name in names}
