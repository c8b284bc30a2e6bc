"""Sends each trial to a node, and answers for its arms meanwhile."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

from weave.arms.contract import Aid, Arm, Trial
from weave.code.own import own_code
from weave.code.reads import FILE_MODULE_PREFIX
from weave.engine.cluster.link import Handle, Server
from weave.engine.cluster.nodes import Nodes, WorkerLost, connect, own_address, send_by_value
from weave.engine.cluster.worker import Job, Setup
from weave.engine.harness import Harness
from weave.engine.plan import Plan
from weave.engine.trial import Outcome
from weave.memory.context import MemoryFailure
from weave.models.spec import HostedOptions, ModelSpec
from weave.retries import with_engine_retries
from weave.store.manifest import Failure
from weave.store.records import EpisodeRecord, ScoreRecord, SuiteRecord

_ATTRIBUTES = ("facts", "prices", "context_window", "calls_tools", "weighs_choices")


class Cluster:
    """The driver's side of a cluster. Building one starts a worker on every node."""

    def __init__(self, plan: Plan, harness: Harness) -> None:
        self._session = session = harness.session
        connect(session.resources)
        self._server = Server(own_address())
        session.resources.callback(self._server.close)
        send_by_value(
            each for name, each in sys.modules.copy().items() if name.startswith(FILE_MODULE_PREFIX)
        )
        self._nodes = Nodes(self._setup(plan, harness), plan.config.workers, session.stop)
        session.resources.callback(self._nodes.close)
        self._nodes.start()

    def run_trial(self, trial: Trial, arms: Sequence[Arm], keep: Callable[[Outcome], None]) -> None:
        """If its node is lost, it goes to another. Its finished episodes are stored by then."""

        def send() -> None:
            with ExitStack() as shared, self._nodes.least_busy() as node:
                answers = _Answers(trial, arms, keep, self._server, shared)
                rows = tuple(arm.row for arm in arms)
                handle = answers.share(answers)
                job = Job(trial.target.address, trial.model, trial.repeat, rows, handle)
                self._nodes.result(node, node.actor.run.remote(job))

        try:
            with_engine_retries(send, self._session.stop)
        except WorkerLost as error:
            failure = Failure(kind="infrastructure", message=str(error))
            for arm in arms:
                keep(Outcome(arm.row.name, failure=failure))

    def _setup(self, plan: Plan, harness: Harness) -> Setup:
        session, share, specs = self._session, self._server.share, plan.work.all_models
        here = {spec.label: session.model(spec) for spec in specs if _stays_with_driver(spec)}
        names = (name for spec in specs if spec.label not in here for name in spec.variables())
        kind = next((facts.kind for facts in harness.sandboxes.all_facts), None)
        # The suite travels apart, and the memories do not travel.
        bare: dict[str, object] = {
            "suite": "",
            "memories": (),
            "blocks": (),
            "switches": {},
            "agent": "",
            "rubric": None,
        }
        config = plan.config.model_copy(update={**bare, "sandbox": plan.config.sandbox or kind})
        return Setup(
            address=self._server.address,
            store=share(session.store),
            blobs=share(session.store.blobs),
            ledger=share(session.ledger),
            drivers_models={
                label: (share(model), {name: getattr(model, name) for name in _ATTRIBUTES})
                for label, model in here.items()
            },
            variables=share({name: os.environ[name] for name in names}),
            work=replace(plan.work, config=config),
            suite=SuiteRecord.of(plan.suite),
            starts={each.address: harness.starts.get(each.address, "") for each in plan.targets},
            sandboxes=harness.sandboxes.all_facts,
            code=own_code(),
        )


class _Answers:
    """What a node may ask about one trial."""

    def __init__(
        self,
        trial: Trial,
        arms: Sequence[Arm],
        keep: Callable[[Outcome], None],
        server: Server,
        shared: ExitStack,
    ) -> None:
        self.keep = keep
        self._trial = trial
        self._arms = {arm.row.name: arm for arm in arms}
        self._server = server
        self._shared = shared

    def share(self, value: object) -> Handle:
        handle = self._server.share(value)
        self._shared.callback(self._server.forget, handle)
        return handle

    def aid(self, arm: str) -> Aid:
        aid = self._arms[arm].aid(self._trial)
        if aid.toolbox is None:
            return aid
        # A node that is lost cannot end the memory's server.
        self._shared.callback(_close_quietly, aid)
        toolbox: Any = self.share(aid.toolbox)
        return replace(aid, toolbox=toolbox)

    def observe(self, arm: str, episode: EpisodeRecord, score: ScoreRecord | None) -> None:
        self._arms[arm].observe(self._trial, episode, score)


def _close_quietly(aid: Aid) -> None:
    with suppress(MemoryFailure):
        if aid.toolbox:
            aid.toolbox.close()


def _stays_with_driver(spec: ModelSpec) -> bool:
    """One process must hold a local model, or a rate limit. Either is slower than that process."""
    options = spec.options
    if not isinstance(options, HostedOptions):
        return True
    return bool(options.concurrency or options.requests_per_minute or options.tokens_per_minute)
