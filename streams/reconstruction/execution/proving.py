"""Validates each target by execution, and makes history of those that fail."""

from collections.abc import Sequence

from streams.reconstruction.execution.bench import Bench
from streams.reconstruction.reasons import Reason
from streams.reconstruction.tasks import Composed
from weave.progress import Progress
from weave.suite.schema import Stream
from weave.suite.suite import Suite, Target, core_targets
from weave.validation.proof import validate_targets

# An interruption loses one batch at most.
BATCH = 32


def prove(suite: Suite, tasks: Sequence[Composed], bench: Bench) -> str:
    """Demote each of `tasks` that fails in `suite`, and say how it went."""
    targets = {target: _alone(target) for target in core_targets(suite)}
    keys = {
        target.task.id: bench.key("validate", alone.tasks, alone.preferences, suite.check_files)
        for target, alone in targets.items()
    }
    problems = {name: bench.folder.find(key) for name, key in keys.items()}
    missing = [alone for target, alone in targets.items() if problems[target.task.id] is None]
    with Progress("validate", len(missing), shown=True) as progress:
        for first in range(0, len(missing), BATCH):
            for name, found in _validate(suite, missing[first : first + BATCH], bench).items():
                problems[name] = found
                bench.folder.keep(keys[name], found)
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
    return Stream(participant=task.id, preferences=target.preferences, tasks=(bare,))


def _validate(suite: Suite, batch: Sequence[Stream], bench: Bench) -> dict[str, list[str]]:
    part = Suite(suite.header, batch, suite.blobs, suite.check_files)
    found = validate_targets(
        core_targets(part), sandbox=bench.kind, image=None, workers=bench.workers, shown=False
    )
    places = {
        stream.participant: f"{stream.participant}/{stream.participant}: " for stream in batch
    }
    return {
        name: [
            problem.removeprefix(place) for problem in found.problems if problem.startswith(place)
        ]
        for name, place in places.items()
    }
