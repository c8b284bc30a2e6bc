"""Takes a plan through recall, execution and scoring, computing only what the store lacks."""

from weave.engine.diagnose import PROBES, Diagnoser
from weave.engine.episode_stage import EpisodeStage
from weave.engine.executor import Executor, LocalExecutor
from weave.engine.journal import Journal
from weave.engine.outfit import Outfit, identify
from weave.engine.plan import Plan
from weave.engine.recall import Recaller
from weave.engine.recall_stage import RecallStage
from weave.episode.sandboxes import Sandboxes
from weave.errors import InputError
from weave.plugins import load_plugin
from weave.store.session import Session, open_session


def drive(plan: Plan, *, progress: bool) -> int:
    """Carry out a plan, and return the number of its manifest."""
    config = plan.config
    with open_session(config.folder, progress=progress) as session:
        outfit = _prepare(plan, session)
        prober = _prober(outfit)
        recaller = Recaller(session, outfit.memory_models, config.seed, config.memory_timeout)
        recalling = RecallStage(plan, outfit.arms, recaller)
        _limit_cost(plan, session, recalling)
        episodes = EpisodeStage(outfit)
        episodes.prove_agent()
        journal = Journal(session, outfit.manifest())
        with journal.keeping():
            recalls = tuple(recalling.run(outfit.windows))
            journal.update(recalls=recalls, notes=(*journal.manifest.notes, *recaller.notes))
            episodes.run(journal)
            if prober:
                targets = {target.address: target for target in plan.targets}
                prober.run(journal, targets, config.workers)
        return session.number


def _prepare(plan: Plan, session: Session) -> Outfit:
    """Prove the sandbox and find the models, before anything is spent."""
    config = plan.config
    identities = {name: identify(spec) for name, spec in plan.memories.items()}
    sandboxes = Sandboxes(session.resources, config.sandbox, config.image, config.network)
    sandboxes.prepare(plan.targets if plan.agents else ())
    session.store.put_suite(plan.suite)
    return Outfit(plan, session, sandboxes, _executor(plan, session, sandboxes), identities)


def _executor(plan: Plan, session: Session, sandboxes: Sandboxes) -> Executor:
    if plan.config.executor == "threads" or not plan.agents:
        return LocalExecutor(sandboxes, session.store.blobs)
    from weave.engine.cluster.executor import RayExecutor

    return RayExecutor(plan, session, sandboxes)


def _prober(outfit: Outfit) -> Diagnoser | None:
    plan = outfit.plan
    if not (plan.config.probes and plan.agents):
        return None
    detectors = load_plugin("diagnostics", PROBES)()
    return Diagnoser(outfit.session, outfit.sandboxes, PROBES, detectors, plan.probe_judge, None)


def _limit_cost(plan: Plan, session: Session, recalling: RecallStage) -> None:
    limit = plan.config.max_cost
    for label, spec in plan.memories.items():
        if limit is not None and spec.declares("unmetered") and not recalling.is_stored(label):
            raise InputError(
                f"{label} spends money that Weave cannot see, so --max-cost would not hold. "
                "Run `weave recall` with it into this folder first, with no limit."
            )
    session.limit_cost(limit)
