"""Validates each target by execution, and makes history of those that fail."""

from collections.abc import Sequence

from streams.reconstruction.drafts import Draft
from streams.reconstruction.execution.runner import Runner
from streams.reconstruction.reasons import Reason
from weave.suite import Stream, Suite, Target, core_targets
from weave.tree import Tree
from weave.validation import target_problems


def validate(suite: Suite, drafts: Sequence[Draft], runner: Runner) -> str:
    """Demote each draft whose task fails in `suite`, and say how it went."""

    def problems_of(job: tuple[Stream, Tree]) -> list[str]:
        stream, checks = job
        (target,) = core_targets(Suite(suite.header, [stream], suite.blobs, checks))
        return target_problems(target, runner.sandboxes)

    targets, by_id = core_targets(suite), {draft.task.id: draft for draft in drafts}
    jobs = [(_alone(target), suite.check_files) for target in targets]
    found = runner.run_each("validate", problems_of, jobs)
    for target, problems in zip(targets, found, strict=True):
        if problems:
            draft = by_id[target.task.id]
            draft.history_only, draft.problem = Reason.INVALID, "\n".join(problems)
            draft.update(core=False, criteria=(), depends_on=(), snippets=())
    return (
        f"Validated {found.count([])} targets in {runner.kind}: "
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
