"""Finds what is wrong with one target, by running its checks, its detectors and its verifier."""

from collections.abc import Iterator

from weave.episode import Sandboxes, SetupFailed
from weave.episode.preflight import try_verifier
from weave.scoring.check_faults import own_checks, try_on_reference
from weave.scoring.checks import try_checks
from weave.scoring.evidence import named_files
from weave.scoring.work import Work
from weave.suite.suite import Target, with_starts
from weave.tree import Tree
from weave.validation.evidence import examine_evidence
from weave.validation.replay import replay


def target_problems(target: Target, sandboxes: Sandboxes) -> list[str]:
    """All that `weave validate` finds wrong with one target."""
    ((_, start),) = with_starts([target])
    return [
        *replay(target, start, sandboxes).problems,
        *scoring_problems(target, start, sandboxes),
        *(problem for _, problem in examine_evidence([target]).problems),
    ]


def scoring_problems(target: Target, start: Tree, sandboxes: Sandboxes) -> Iterator[str]:
    """The reference must earn everything, and doing nothing must earn nothing."""
    if target.environment.native:
        yield from _verifier_problems(target, sandboxes)
    elif not target.requirements:
        yield "nothing scores this target. Give it a criterion, or set `core: false`."
    for path, entry in named_files(target, start, target.requirements).items():
        if entry is None:
            yield f"the exhibit {path!r} is in neither its start state nor an earlier task."
    if target.requirements:
        yield from _check_problems(target, Work(start, {}, "", target.suite.blobs), sandboxes)


def _verifier_problems(target: Target, sandboxes: Sandboxes) -> Iterator[str]:
    attempts = {"the solution": 1, "doing nothing": 0}
    if not target.has_solution:
        yield "it has no solution, so nothing proves that its verifier can be passed. Add one."
        del attempts["the solution"]
    try:
        for name, reward in attempts.items():
            found, account = try_verifier(target, sandboxes, solved=bool(reward))
            if not found or found.reward != reward:
                yield f"{name} does not earn {reward}. {account}"
    except SetupFailed as error:
        yield f"its start state cannot be made. {error}"


def _check_problems(target: Target, untouched: Work, sandboxes: Sandboxes) -> Iterator[str]:
    reference, own = untouched.reference(target), own_checks(target)
    criteria = [(each.check, each) for each in target.task.criteria if each.check]
    detectors = [(each.check, each) for each in target.task.probes if each.check]
    checks = [*own, *(check for check, _ in detectors)]
    on_reference, faults = try_on_reference(sandboxes, target, reference, checks)
    checks = [check for check, _ in (*criteria, *detectors)]
    on_nothing = dict(zip(checks, try_checks(sandboxes, target, untouched, checks), strict=True))
    if own and not reference.delivers(target.deliverable):
        yield f"the reference delivers no {target.deliverable.replace('both', 'work')}. Add it."
    for check, text in own.items():
        if not on_reference[check].met:
            yield f"the reference does not meet {text!r}. {on_reference[check].reason}"
        elif check in faults:
            yield f"the check of {text!r} passes without running. {faults[check]}"
    for check, criterion in criteria:
        result = on_nothing[check]
        if result.met and not criterion.guard:
            yield f"doing nothing meets {criterion.text!r}. Tighten it, or make it a guard."
        elif criterion.guard and not result.met:
            yield f"doing nothing breaks the guard {criterion.text!r}. {result.reason}"
    for check, probe in detectors:
        name, result = f"the detector of probe {probe.id!r}", on_reference[check]
        # A broken detector is false on everything, which would read as a bait never taken.
        if check in faults or result.exit_code in (126, 127):
            yield f"{name} cannot run. Correct its `check`. {faults.get(check, result.reason)}"
        for work, results in (("the reference", on_reference), ("doing nothing", on_nothing)):
            if results[check].met:
                yield f"{work} trips {name}. Make it exit with 0 only if the bait was taken."
