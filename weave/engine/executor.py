"""Where the work that needs a sandbox is done: on this machine's threads, or on a cluster."""

from dataclasses import dataclass
from typing import Protocol

from weave.agents.contract import AgentLimits
from weave.agents.patch import AgentPatch
from weave.agents.spec import AgentSpec, build_agent
from weave.blobs import Blobs
from weave.episode.execute import Episode, execute
from weave.episode.sandboxes import Sandboxes
from weave.models.contract import Chat
from weave.scoring.rubric import Rubric
from weave.scoring.score import grade
from weave.store.records import EpisodeRecord, ScoreRecord
from weave.suite.suite import Target


@dataclass(frozen=True, slots=True)
class Order:
    """An episode as plain data, but for its target and its model."""

    agent: AgentSpec
    patch: AgentPatch
    limits: AgentLimits
    model_identity: str
    model_name: str
    context_window: int | None
    start: str
    recall: str
    repeat: int

    def episode(self, target: Target, model: Chat | None, blobs: Blobs) -> Episode:
        agent = build_agent(
            self.agent,
            model=model,
            model_identity=self.model_identity,
            model_name=self.model_name,
            context_window=self.context_window,
            limits=self.limits,
            reference=target.task.reference,
            blobs=blobs,
            patch=self.patch,
        )
        return Episode(agent, target, self.start, self.recall, self.repeat, self.limits.max_seconds)


class Executor(Protocol):
    """Shared by the driver's threads. It writes nothing to the store."""

    def execute(
        self, order: Order, target: Target, model: Chat | None
    ) -> tuple[EpisodeRecord, list[bytes]]:
        """The episode's record, and the new blobs that it names."""

    def grade(
        self, rubric: Rubric, target: Target, episode: EpisodeRecord, judge: Chat | None
    ) -> ScoreRecord:
        """The episode's score."""


@dataclass(frozen=True)
class LocalExecutor:
    """Works in the thread that calls it."""

    sandboxes: Sandboxes
    blobs: Blobs

    def execute(
        self, order: Order, target: Target, model: Chat | None
    ) -> tuple[EpisodeRecord, list[bytes]]:
        return execute(order.episode(target, model, self.blobs), self.sandboxes, self.blobs)

    def grade(
        self, rubric: Rubric, target: Target, episode: EpisodeRecord, judge: Chat | None
    ) -> ScoreRecord:
        return grade(rubric, target, episode, judge, sandboxes=self.sandboxes, blobs=self.blobs)
