"""Opens what a plan names, and takes it through its schedule."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import gettempdir
from uuid import uuid4

from weave.arms.contract import Resources
from weave.engine.changes import repeated_work
from weave.engine.harness import Harness
from weave.engine.manifest import first_manifest
from weave.engine.outcomes import Outcomes, place
from weave.engine.plan import Plan
from weave.engine.quote import quote
from weave.engine.schedule import Executor, Schedule
from weave.engine.trial import run_trial
from weave.episode import Sandboxes, store_starts
from weave.errors import InputError
from weave.memory.context import MemoryModels
from weave.memory.memories import Memories
from weave.models.options import DEFAULT_EMBEDDER, MULTILINGUAL_EMBEDDER
from weave.models.spec import read_model_spec
from weave.reading import typed_path
from weave.settings import RunConfig
from weave.store.manifest import Manifest
from weave.store.session import Session, open_session


def run_plan(plan: Plan, *, progress: bool) -> int:
    """Compute what the folder lacks, and return the number of the new manifest."""
    with open_session(plan.config.folder, progress=progress) as session:
        carry_out(plan, session, partial(first_manifest, plan))
        return session.number


def quote_plan(plan: Plan) -> dict[str, object]:
    """The dry run: the same look at the folder with which a run begins, and the rest's price."""
    folder = plan.config.out or Path(gettempdir(), f"no-run-{uuid4()}")
    with open_session(folder, progress=False, dry_run=True) as session:
        harness, memories = _open(plan, session)
        outcomes = Outcomes(session, first_manifest(plan, harness, memories))
        Schedule(plan, harness, memories, outcomes).look()
        return quote(plan, harness, memories, outcomes, repeated_work(plan, harness, outcomes))


def carry_out(
    plan: Plan, session: Session, describe: Callable[[Harness, Memories | None], Manifest]
) -> None:
    """Nothing is spent until all is found and proved, and the user is told of repeated work."""
    harness, memories = _open(plan, session)
    outcomes = Outcomes(session, describe(harness, memories))
    schedule = Schedule(plan, harness, memories, outcomes)
    schedule.look()
    _limit_cost(plan, session, schedule, outcomes)
    unfinished = schedule.unfinished(schedule.trials)
    if unfinished and plan.work.agent:
        harness.prove_agent(unfinished[0][0], plan.targets)
    if memories and (changes := repeated_work(plan, harness, outcomes)):
        priced = quote(plan, harness, memories, outcomes, changes)
        print(*changes, priced["summary"], sep="\n", file=sys.stderr, flush=True)
    execute = _executor(plan, harness) if unfinished else partial(run_trial, harness)
    with outcomes.saving():
        try:
            schedule.work(execute)
        finally:
            outcomes.update(scorings=tuple(map(harness.described, outcomes.manifest.scorings)))
        if memories:
            memories.close()
            ended = outcomes.manifest
            arms = tuple(map(memories.described, ended.arms))
            outcomes.update(arms=arms, notes=(*ended.notes, *memories.notes))


def _open(plan: Plan, session: Session) -> tuple[Harness, Memories | None]:
    config, store, memories = plan.config, session.store, None
    sandboxes = session.resources.enter_context(_sandboxes(config, session))
    if plan.work.agent or plan.work.scorings:
        sandboxes.prepare(plan.targets)
    store.put_suite(plan.suite)
    store.blobs.put(b"")
    starts = store_starts(plan.targets if plan.work.agent else (), store.blobs)
    harness = Harness(plan.work, session, sandboxes, starts)
    if plan.embedder:
        chat = session.model(plan.memory_model) if plan.memory_model else None
        is_default = config.embedder == DEFAULT_EMBEDDER
        multilingual = session.model(read_model_spec(MULTILINGUAL_EMBEDDER)) if is_default else None
        models = MemoryModels(chat, session.model(plan.embedder), multilingual)
        memories = Memories(
            session,
            plan.memories,
            models,
            plan.targets,
            seed=config.seed,
            timeout=config.memory_timeout,
        )
        windows: dict[str | None, int | None] = {
            label: model.context_window for label, model in harness.models.items()
        }
        for arm in plan.arms:
            arm.start(Resources(memories, windows, harness.attempt))
    return harness, memories


def _sandboxes(config: RunConfig, session: Session) -> Sandboxes:
    earlier = session.store.latest_manifest(lambda each: each.sandboxes)
    sources = config.out, config.suite
    named = (typed_path(each) for each in sources if isinstance(each, str | Path))
    return Sandboxes(
        config.sandbox,
        config.image,
        config.network,
        dry_run=session.dry_run,
        private=[folder for folder in named if folder.name and folder.is_dir()],
        earlier=earlier.sandboxes if earlier else (),
    )


def _executor(plan: Plan, harness: Harness) -> Executor:
    if plan.config.executor == "threads" or not plan.models:
        return partial(run_trial, harness)
    from weave.engine.cluster.driver import Cluster

    return Cluster(plan, harness).run_trial


def _limit_cost(plan: Plan, session: Session, schedule: Schedule, outcomes: Outcomes) -> None:
    if plan.config.max_cost is None:
        return
    unmetered = {label for label, spec in plan.memories.items() if spec.is_unmetered}
    for trial, arms in schedule.trials:
        for row in (arm.row for arm in arms if arm.row.memory in unmetered):
            outcome = outcomes.latest.get(place(trial, row.name))
            if not (outcome and outcome.recall and (outcome.recall.injection or outcome.episode)):
                raise InputError(
                    f"{row.memory} spends money that Weave cannot see, so --max-cost would not "
                    "hold. Run it with no limit, or store its recalls first with `weave recall`."
                )
    session.limit_cost(plan.config.max_cost)
