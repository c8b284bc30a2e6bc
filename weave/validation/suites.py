"""Validates the chosen targets of a suite, and counts what was tried."""

import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from weave.blobs import MemoryBlobs
from weave.episode import Sandboxes, retried, store_starts
from weave.progress import Progress
from weave.sandbox import Network
from weave.suite.suite import Target, core_targets
from weave.threads import run_jobs
from weave.tree import load_tree
from weave.validation.evidence import examine_evidence
from weave.validation.replay import Replay, replay, why_not_replayed
from weave.validation.targets import scoring_problems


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
    # Stored trees share their unchanged folders, which keeps a long stream's starts small.
    blobs, stop, chosen = MemoryBlobs(targets[0].suite.blobs), threading.Event(), set(targets)
    starts = store_starts(jobs, blobs)

    def run(task: Target) -> tuple[Replay, list[str]]:
        start = load_tree(starts[task.address], blobs)
        replayed = replay(task, start, sandboxes)
        found = scoring_problems(task, start, sandboxes) if task in chosen else ()
        return replayed, [*replayed.problems, *found]

    def finished(task: Target, found: tuple[Replay, list[str]]) -> None:
        replays[task], problems[task] = found
        progress.advance(errors=bool(problems[task]))

    with Sandboxes(sandbox, image, network) as sandboxes:
        sandboxes.prepare(jobs)
        with Progress("validate", len(jobs), shown=shown) as progress:
            run_jobs(partial(retried, run, stop), jobs, finished, workers=workers, stop=stop)
    evidence = examine_evidence(targets)
    for target, problem in evidence.problems:
        problems[target].append(problem)
    asked = [each for target in targets for each in target.requirements]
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
    )


def _at(target: Target, text: str) -> str:
    return f"{target.participant}/{target.task.id}: {text}"


def _with_history(targets: Sequence[Target]) -> list[Target]:
    """The targets and their links, and every task of a stream whose targets are all chosen."""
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
