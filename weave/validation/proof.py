"""Proves a suite: its trajectories, checks and detectors by execution, its evidence by its text."""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from weave.blobs import MemoryBlobs
from weave.episode import Sandboxes, Workbench, store_starts
from weave.progress import Progress
from weave.sandbox.contract import Network
from weave.scoring.checks import CheckResult, try_checks
from weave.scoring.evidence import named_files
from weave.scoring.faults import why_it_cannot_run
from weave.scoring.work import Work
from weave.suite.evidence import examine_evidence
from weave.suite.schema import Requirement
from weave.suite.suite import Target, core_targets
from weave.threads import run_jobs
from weave.tree import Tree, load_tree
from weave.validation.native import native_problems
from weave.validation.replay import Replay, replay, why_not_replayed

_UNSCORED = "nothing scores this target. Give it a criterion, or set `core: false`."


@dataclass(frozen=True)
class Validation:
    """What was proved of a suite. What could not be tried is counted, and never called proved."""

    targets: int
    """How many targets were examined."""
    checks: int
    """How many checks were tried."""
    judged: int
    """How many requirements have no check, and so were not tried."""
    problems: tuple[str, ...]
    """Each thing that is wrong with the suite."""
    probes: int = 0
    """How many probes were examined."""
    snippets: int = 0
    """How many snippets were looked for."""
    replayed: int = 0
    """How many trajectories were run again."""
    not_replayed: Mapping[str, int] = field(default_factory=dict)
    """How many trajectories were not run again, by reason."""
    unlike_outputs: tuple[str, ...] = ()
    """Replayed commands that printed something other than their record. It is not a problem."""
    history_quoted: int = 0
    """Criteria and preferences with `evidence: history` whose words were looked for."""
    history_unquoted: int = 0
    """Those with neither quotes nor snippets to look for."""
    by_task: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The same problems, under `PARTICIPANT/TASK`."""

    @property
    def valid(self) -> bool:
        """Whether there are no problems."""
        return not self.problems


def validate_targets(
    targets: Sequence[Target],
    *,
    sandbox: object,
    image: str | None,
    workers: int,
    shown: bool,
    network: Network = "none",
) -> Validation:
    """Replay the trajectories, check the reference and doing nothing, and trace the evidence."""
    tasks = _with_history(targets)
    reasons = {task: why_not_replayed(task) for task in tasks}
    jobs = [task for task in tasks if task.task.core or not reasons[task]]
    problems: dict[Target, list[str]] = {task: [] for task in tasks}
    replays: dict[Target, Replay] = {}
    with Sandboxes(sandbox, image, network) as sandboxes:
        sandboxes.prepare(jobs)
        prover = _Prover(jobs, targets, sandboxes)
        with Progress("validate", len(jobs), shown=shown) as progress:

            def finished(task: Target, found: tuple[Replay, list[str]]) -> None:
                replays[task], problems[task] = found
                progress.advance(errors=bool(problems[task]))

            run_jobs(prover.prove, jobs, finished, workers=workers, stop=prover.stop)
    evidence = examine_evidence(targets)
    for target, problem in evidence.problems:
        problems[target].append(problem)
    asked = [each for target in targets for each in (*target.task.criteria, *target.preferences)]
    checks = sum(each.check is not None for each in asked)
    return Validation(
        targets=len(targets),
        checks=checks + sum(target.environment.native is not None for target in targets),
        judged=len(asked) - checks,
        problems=tuple(_at(task, problem) for task in tasks for problem in problems[task]),
        probes=sum(len(target.task.probes) for target in targets),
        snippets=sum(len(target.task.snippets) for target in targets),
        replayed=sum(reason is None for reason in reasons.values()),
        not_replayed=dict(Counter(filter(None, reasons.values()))),
        unlike_outputs=tuple(
            _at(task, f"command {number}")
            for task in jobs
            for number in replays[task].unlike_outputs
        ),
        history_quoted=evidence.quoted,
        history_unquoted=evidence.unquoted,
        by_task={"/".join(task.address): tuple(found) for task, found in problems.items() if found},
    )


def _at(target: Target, text: str) -> str:
    return f"{target.participant}/{target.task.id}: {text}"


def _with_history(targets: Sequence[Target]) -> list[Target]:
    """The targets and their links, in order. A stream whose targets are all chosen comes whole."""
    suite = targets[0].suite
    chosen = {target.address: target for target in targets}
    linked = {(each.participant, name) for each in targets for name in each.task.depends_on}
    sampled = {each.participant for each in core_targets(suite) if each.address not in chosen}
    whole = {each.participant for each in (targets if sampled else suite.streams)} - sampled
    return [
        chosen.get(address) or Target(suite, stream, position)
        for stream in suite.streams
        for position, task in enumerate(stream.tasks)
        if (address := (stream.participant, task.id)) in chosen
        or address in linked
        or stream.participant in whole
    ]


class _Prover:
    def __init__(
        self, tasks: Sequence[Target], targets: Sequence[Target], sandboxes: Sandboxes
    ) -> None:
        self.stop = threading.Event()
        self._targets = set(targets)
        self._sandboxes = sandboxes
        self._blobs = MemoryBlobs(tasks[0].suite.blobs)
        self._starts = store_starts(tasks, self._blobs)

    def prove(self, task: Target) -> tuple[Replay, list[str]]:
        return Workbench.retried(partial(self._prove, task), self.stop)

    def _prove(self, task: Target) -> tuple[Replay, list[str]]:
        start = load_tree(self._starts[task.address], self._blobs)
        replayed = Replay()
        if not why_not_replayed(task):
            replayed = replay(task, start, self._sandboxes, self._blobs)
        problems = [replayed.problem] if replayed.problem else []
        if task in self._targets:
            if task.environment.native:
                problems += native_problems(task, self._sandboxes)
            if task.task.criteria or task.preferences:
                problems += self._check_problems(task, start)
            elif not task.environment.native:
                problems.append(_UNSCORED)
        return replayed, problems

    def _check_problems(self, target: Target, start: Tree) -> Iterator[str]:
        criteria = [criterion for criterion in target.task.criteria if criterion.check]
        checked = [*criteria, *(each for each in target.preferences if each.check)]
        check = partial(self._check, target)
        for path, entry in named_files(
            target, start, [*target.task.criteria, *target.preferences]
        ).items():
            if entry is None:
                yield f"the exhibit {path!r} is in neither its start state nor an earlier task."
        untouched = Work(start, {}, "", self._blobs)
        reference = untouched.reference(target)
        if checked and not reference.delivers(target.deliverable):
            yield f"the reference delivers no {target.deliverable.replace('both', 'work')}. Add it."
        for requirement, result in zip(checked, check(checked, reference), strict=True):
            if not result.met:
                yield f"the reference does not meet {requirement.text!r}. {result.reason}"
            elif cause := why_it_cannot_run(target, requirement.check or "", result):
                yield f"the check of {requirement.text!r} passes without running. {cause}"
        for criterion, result in zip(criteria, check(criteria, untouched), strict=True):
            if result.met and not criterion.guard:
                yield f"doing nothing meets {criterion.text!r}. Tighten it, or make it a guard."
            elif criterion.guard and not result.met:
                yield f"doing nothing breaks the guard {criterion.text!r}. {result.reason}"
        yield from self._detector_problems(target, reference, untouched)

    def _detector_problems(self, target: Target, reference: Work, untouched: Work) -> Iterator[str]:
        run = partial(try_checks, self._sandboxes, target)
        for probe in target.task.probes:
            if probe.check is None:
                continue
            name = f"the detector of probe {probe.id!r}"
            # A broken detector is false on everything, which would read as a bait never taken.
            (on_reference,) = run(reference, [probe.check])
            (on_nothing,) = run(untouched, [probe.check])
            is_broken = why_it_cannot_run(target, probe.check, on_reference)
            if is_broken or on_reference.exit_code in (126, 127):
                yield f"{name} cannot run. Correct its `check`. {on_reference.reason}"
            for work, result in (("the reference", on_reference), ("doing nothing", on_nothing)):
                if result.met:
                    yield f"{work} trips {name}. Make it exit with 0 only if the bait was taken."

    def _check(
        self, target: Target, requirements: Sequence[Requirement], work: Work
    ) -> list[CheckResult]:
        checks = [requirement.check or "" for requirement in requirements]
        return try_checks(self._sandboxes, target, work, checks)
