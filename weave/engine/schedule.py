"""Decides which trials run and when: their order, the cost limit, and stopping early."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from weave.analysis.results import Results
from weave.analysis.stopping import still_open
from weave.arms.contract import Arm, Skipped, Trial
from weave.engine.bench import Bench
from weave.engine.cost_limit import CostLimit
from weave.engine.outcomes import Outcomes, place
from weave.engine.plan import Plan
from weave.engine.trial import Outcome, run_trial
from weave.errors import InfrastructureError, Pending
from weave.memory.context import MemoryFailure
from weave.memory.memories import Memories
from weave.models.usage import known_or_estimated
from weave.progress import Progress
from weave.store.manifest import Address, Failure
from weave.store.session import Kept
from weave.threads import Crew, run_jobs

Planned = tuple[Trial, list[Arm]]
Executor = Callable[[Trial, Sequence[Arm], Callable[[Outcome], None]], None]
"""Runs a trial, here or on a cluster."""


class Schedule:
    """It first looks at what the folder has. A dry run is that alone."""

    def __init__(
        self, plan: Plan, bench: Bench, memories: Memories | None, outcomes: Outcomes
    ) -> None:
        self.trials = list(plan.trials())
        self._plan = plan
        self._bench = bench
        self._session = bench.session
        self._memories = memories
        self._outcomes = outcomes
        self._limit = CostLimit(bench.session.ledger)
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
        for trial, arms in (
            _in_stream_order(self.trials) if session.store.manifest_numbers() else ()
        ):
            run_trial(self._bench, trial, arms, partial(self._keep, trial))
        self._in_stages(lambda trials, is_last: None)
        session.looking = session.dry_run

    def work(self, execute: Executor) -> None:
        """Compute what is missing."""

        def stage(trials: list[Planned], is_last: bool) -> None:
            self._recall(trials, is_last)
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
            for arm in list(arms) if trial.target.address not in seen else ():
                if (trial.model, arm.row.name) not in going_on:
                    self._outcomes.leave_out(trial, arm.row.name)
                    arms.remove(arm)

    def _recall(self, trials: list[Planned], is_last: bool) -> None:
        """Take each memory through each history once, earliest target first, before any agent.

        It also answers for the selected targets that it passes, which a later stage may need.
        """
        memories, session = self._memories, self._session
        if memories is None:
            return
        furthest: dict[tuple[str, str], int] = {}
        for trial, arms in trials:
            for name in (arm.row.name for arm in arms if arm.row.recalls and not arm.is_sequential):
                key = trial.target.participant, name
                furthest[key] = max(furthest.get(key, 0), trial.target.position)
        jobs: dict[tuple[bool, str, str], list[tuple[Arm, Trial]]] = {}
        for trial, arms in _in_stream_order(each for each in self.trials if not each[0].repeat):
            for arm in arms:
                who, outcome = (
                    trial.target.participant,
                    self._outcomes.latest.get(place(trial, arm.row.name)),
                )
                is_wanted = trial.target.position <= furthest.get((who, arm.row.name), -1)
                if is_wanted and not (outcome and outcome.recall):
                    # An arm that is made from another replays its model calls, so it comes later.
                    jobs.setdefault((arm.made_from is not None, who, _memory_of(arm)), []).append(
                        (arm, trial)
                    )
        total = sum(map(len, jobs.values()))
        with Progress("recall", total, shown=session.progress, ledger=session.ledger) as progress:

            def walk(job: tuple[bool, str, str]) -> None:
                for arm, trial in jobs[job]:
                    # The trial will meet the same failure, and count it.
                    with suppress(MemoryFailure, InfrastructureError, Skipped, Pending):
                        arm.aid(trial)
                    progress.advance()
                if is_last:
                    memories.close(*job[1:])

            for _, group in groupby(sorted(jobs, key=lambda job: job[0]), key=lambda job: job[0]):
                workers = self._plan.config.workers
                run_jobs(walk, list(group), lambda *_: None, workers=workers, stop=session.stop)

    def _execute(self, trials: list[Planned], execute: Executor) -> None:
        """Start trials in order, as workers and money allow. One that starts is finished."""
        session, workers = self._session, self._plan.config.workers
        waiting = deque(_in_stream_order(trials) if self._is_sequential else trials)
        running: dict[Trial, list[Arm]] = {}
        total = sum(self._to_do(*each) for each in trials) if self._plan.models else 0
        with (
            Progress("episodes", total, shown=session.progress, ledger=session.ledger) as progress,
            Crew(session.stop) as crew,
        ):

            def keep(trial: Trial, outcome: Outcome) -> None:
                was_done = self._outcomes.is_done(trial, outcome.arm)
                self._keep(trial, outcome)
                if not was_done and not outcome.pending:
                    scores = (outcome.failure, *outcome.scores.values())
                    progress.advance(errors=any(isinstance(each, Failure) for each in scores))

            def end(trial: Trial) -> None:
                del running[trial]
                who = trial.target.participant
                others = (*running, *(each for each, _ in waiting)) if self._is_sequential else ()
                if (
                    self._memories
                    and self._is_sequential
                    and all(t.target.participant != who for t in others)
                ):
                    self._memories.close(who)

            while waiting or running:
                planned = self._next(waiting, running) if len(running) < workers else None
                if planned:
                    trial, running[planned[0]] = planned
                    report = crew.on_main_thread(partial(keep, trial))
                    crew.start(partial(execute, *planned, report), partial(end, trial))
                elif running:
                    crew.wait()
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
        scores = [each.record for each in outcome.scores.values() if isinstance(each, Kept)]
        work, bench = self._plan.work, self._bench
        if (
            trial.model
            and outcome.episode
            and len(scores) == len(work.scorings)
            and not outcome.pending
        ):
            model = bench.models.get(trial.model)
            usage = outcome.episode.record.usage
            cost = known_or_estimated(model.facts.priced(usage), model.prices) if model else 0
            for score, scoring in zip(scores, work.scorings, strict=True):
                prices = self._session.model(scoring.judge).prices if scoring.judge else None
                cost += known_or_estimated(score.usage, prices)
            if work.agent or work.scorings:
                self._limit.learn(trial.model, cost)


def _in_stream_order(trials: Iterable[Planned]) -> list[Planned]:
    """Each participant's first target, then each one's second, and so on."""
    trials = list(trials)
    targets = sorted(dict.fromkeys(trial.target for trial, _ in trials), key=lambda t: t.position)
    seen, turns = Counter[str](), {}
    for target in targets:
        turns[target] = seen[target.participant]
        seen[target.participant] += 1
    return sorted(trials, key=lambda planned: turns[planned[0].target])


def _memory_of(arm: Arm) -> str:
    return _memory_of(arm.made_from) if arm.made_from else arm.row.memory
