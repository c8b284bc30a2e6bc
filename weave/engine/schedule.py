"""Decides which trials run and when: their order, the cost limit, and stopping early."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from weave.analysis.results import Results
from weave.analysis.stopping import still_open
from weave.arms.contract import Arm, Trial
from weave.engine.cost_limit import CostLimit
from weave.engine.harness import Harness
from weave.engine.outcomes import Outcomes
from weave.engine.plan import Plan, Planned
from weave.engine.recalls import make_recalls, missing_recalls
from weave.engine.trial import Outcome, run_trial
from weave.memory.memories import Memories
from weave.progress import Progress
from weave.store.manifest import Address, Failure
from weave.threads import ThreadGroup

Executor = Callable[[Trial, Sequence[Arm], Callable[[Outcome], None]], None]
"""Runs a trial, here or on a cluster."""


class Schedule:
    """A run first looks at what its folder has, and then works. A dry run only looks."""

    def __init__(
        self, plan: Plan, harness: Harness, memories: Memories | None, outcomes: Outcomes
    ) -> None:
        self.trials = list(plan.trials())
        self._plan = plan
        self._harness = harness
        self._session = harness.session
        self._memories = memories
        self._outcomes = outcomes
        self._limit = CostLimit(harness)
        self._is_sequential = any(arm.is_sequential for arm in plan.arms)
        self._looks: deque[tuple[int, set[Address]]] = deque()
        """The early looks that are still to come, each with its number and its targets."""
        if plan.config.stop_early and (stopping := outcomes.manifest.stopping):
            early = (set(stopping.order[: look.targets]) for look in stopping.looks[:-1])
            self._looks.extend(enumerate(early))

    def look(self) -> None:
        """Run every trial without computing anything that costs."""
        session = self._session
        session.looking = True
        if session.number > 1:
            for trial, arms in _in_stream_order(self.trials):
                run_trial(self._harness, trial, arms, partial(self._keep, trial))
        self._in_stages(lambda trials, is_last: None)
        session.looking = session.dry_run

    def work(self, execute: Executor) -> None:
        """Compute what is missing."""

        def stage(trials: list[Planned], is_last: bool) -> None:
            if self._memories:
                recalls = missing_recalls(trials, _in_stream_order(self.trials), self._outcomes)
                workers = self._plan.config.workers
                make_recalls(recalls, self._memories, workers=workers, close=is_last)
            self._execute(trials, execute)

        self._in_stages(stage)

    def unfinished(self, trials: Iterable[Planned]) -> list[Planned]:
        """Those trials that have something left to do."""
        return [(trial, arms) for trial, arms in trials if self._to_do(trial, arms)]

    def _in_stages(self, stage: Callable[[list[Planned], bool], None]) -> None:
        """A run is one stage, unless it may stop early. Then it looks at the results after each."""
        while self._looks:
            _, chosen = self._looks[0]
            trials = [planned for planned in self.trials if planned[0].target.address in chosen]
            stage(self.unfinished(trials), False)
            if self.unfinished(trials):
                return
            self._stop_settled_arms(*self._looks.popleft())
        stage(self.unfinished(self.trials), True)

    def _stop_settled_arms(self, look: int, seen: set[Address]) -> None:
        """An arm keeps exactly its look's targets. Others that happen to be done could bias it."""
        results = Results(self._session.store, self._session.number, self._outcomes.manifest)
        going_on = still_open(results, look)
        for trial, arms in self.trials:
            if trial.target.address in seen:
                continue
            for arm in list(arms):
                if (trial.model, arm.row.name) not in going_on:
                    self._outcomes.leave_out(trial, arm.row.name)
                    arms.remove(arm)

    def _execute(self, trials: list[Planned], execute: Executor) -> None:
        """Start trials in order, as workers and money allow. One that starts is finished."""
        session, workers = self._session, self._plan.config.workers
        waiting = deque(_in_stream_order(trials) if self._is_sequential else trials)
        running: dict[Trial, list[Arm]] = {}
        total = sum(self._to_do(*each) for each in trials) if self._plan.models else 0
        with (
            Progress("episodes", total, shown=session.progress, ledger=session.ledger) as progress,
            ThreadGroup(session.stop) as threads,
        ):

            def keep(trial: Trial, outcome: Outcome) -> None:
                was_done = self._outcomes.is_done(trial, outcome.arm)
                self._keep(trial, outcome)
                if not was_done and not outcome.pending:
                    parts = (outcome.failure, *outcome.scores.values())
                    failures = (each for each in parts if isinstance(each, Failure))
                    progress.advance(errors=any(each.kind != "skipped" for each in failures))

            def end(trial: Trial) -> None:
                del running[trial]
                if self._memories and self._is_sequential:
                    participant = trial.target.participant
                    others = (*running, *(each for each, _ in waiting))
                    if all(each.target.participant != participant for each in others):
                        self._memories.close(participant)

            while waiting or running:
                planned = self._next(waiting, running) if len(running) < workers else None
                if planned:
                    trial, arms = planned
                    running[trial] = arms
                    report = threads.on_main_thread(partial(keep, trial))
                    threads.start(partial(execute, trial, arms, report), partial(end, trial))
                elif running:
                    threads.wait()
                else:
                    session.ledger.limit_reached = True
                    return

    def _next(self, waiting: deque[Planned], running: dict[Trial, list[Arm]]) -> Planned | None:
        """Take the first trial that may start. None may pass one that lacks the money."""
        busy = {trial.target.participant: trial.target for trial in running if self._is_sequential}
        for at, (trial, arms) in enumerate(waiting):
            if busy.get(trial.target.participant, trial.target) is not trial.target:
                continue
            if trial.model and self._session.ledger.limit is not None:
                unfinished = Counter[str]()
                for other, its_arms in running.items():
                    unfinished[other.model or ""] += max(self._to_do(other, its_arms), 1)
                if not self._limit.has_room(trial.model, self._to_do(trial, arms), unfinished):
                    return None
            del waiting[at]
            return trial, arms
        return None

    def _to_do(self, trial: Trial, arms: Sequence[Arm]) -> int:
        return sum(not self._outcomes.is_done(trial, arm.row.name) for arm in arms)

    def _keep(self, trial: Trial, outcome: Outcome) -> None:
        self._outcomes.keep(trial, outcome)
        self._limit.learn(trial, outcome)


def _in_stream_order(trials: Iterable[Planned]) -> list[Planned]:
    """Each participant's first target, then each one's second, and so on."""
    trials = list(trials)
    targets = sorted(dict.fromkeys(trial.target for trial, _ in trials), key=lambda t: t.position)
    seen, turns = Counter[str](), {}
    for target in targets:
        turns[target] = seen[target.participant]
        seen[target.participant] += 1
    return sorted(trials, key=lambda planned: turns[planned[0].target])
