"""Sends each episode and each score to a node, and answers its questions meanwhile."""

from itertools import count
from typing import Any

from weave.engine.cluster.link import Abilities, Answer, Question
from weave.engine.cluster.nodes import Node, Nodes, connect
from weave.engine.cluster.worker import Execution, Grading, Job, Setup
from weave.engine.executor import Order
from weave.engine.plan import Plan
from weave.episode.sandboxes import Sandboxes
from weave.errors import InfrastructureError, Stopped
from weave.hashing import digest
from weave.models.contract import Chat, ContextOverflow
from weave.scoring.rubric import Rubric
from weave.store.manifest import Address
from weave.store.records import EpisodeRecord, ScoreRecord, SuiteRecord
from weave.store.session import Session
from weave.suite.suite import Target

_DYING_SECONDS = 3.0


class RayExecutor:
    """Building one proves every node's sandbox. The suite must be in the store by then."""

    def __init__(self, plan: Plan, session: Session, sandboxes: Sandboxes) -> None:
        config = plan.config
        self._session = session
        self._sandboxes = sandboxes
        self._rubric = plan.rubric_name
        self._numbers = count()
        setup = Setup(
            suite=SuiteRecord.of(plan.suite),
            sandbox=next((facts.kind for facts in sandboxes.all_facts), None),
            image=config.image,
            network=config.network,
        )
        connect(session.resources)
        self._nodes = Nodes(setup, config.workers, session.stop)
        session.resources.callback(self._nodes.close)
        for node in self._nodes.start():
            try:
                self._converse(node, Job(*self._where(plan.targets[0], None)), None)
            except InfrastructureError:
                # The node may just have left. Each later job proves its sandbox anyway.
                continue

    def execute(
        self, order: Order, target: Target, model: Chat | None
    ) -> tuple[EpisodeRecord, list[bytes]]:
        key = order.episode(target, model, self._session.store.blobs).key(self._sandboxes)
        job = Execution(*self._where(target, model), order, key)
        with self._nodes.least_busy() as node:
            record, blobs = self._converse(node, job, model)
            if record.workspace_lost:
                self._outlive(node)
        return record, blobs

    def grade(
        self, rubric: Rubric, target: Target, episode: EpisodeRecord, judge: Chat | None
    ) -> ScoreRecord:
        job = Grading(*self._where(target, judge), self._rubric, rubric.version, episode)
        with self._nodes.least_busy() as node:
            score: ScoreRecord = self._converse(node, job, judge)
            if any("wrecked" in verdict.reason for verdict in score.verdicts):
                self._outlive(node)
        return score

    def _where(self, target: Target, model: Chat | None) -> tuple[Address, str, Abilities | None]:
        abilities = Abilities(model.calls_tools, model.weighs_choices) if model else None
        return target.address, digest(self._sandboxes.identity(target)), abilities

    def _converse(self, node: Node, job: Job, model: Chat | None) -> Any:
        number = next(self._numbers)
        message = self._nodes.result(node, node.actor.start.remote(number, job))
        while isinstance(message, Question):
            answer = self._answer(message, model)
            message = self._nodes.result(node, node.actor.resume.remote(number, answer))
        return message.unwrap()

    def _answer(self, question: Question, model: Chat | None) -> Answer:
        """A WeaveError is not passed on, since it ends the run here."""
        if question.kind == "blobs":
            return Answer([self._session.store.blobs.get(name) for name in question.about])
        assert model is not None
        try:
            return Answer(model.complete(question.about))
        except (ContextOverflow, InfrastructureError) as error:
            return Answer(error=error)

    def _outlive(self, node: Node) -> None:
        """A dying node may lose its sandboxes first, which is not the agent's doing."""
        if self._session.stop.wait(_DYING_SECONDS):
            raise Stopped
        self._nodes.result(node, node.actor.ping.remote())
