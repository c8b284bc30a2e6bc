"""What runs on a node: sandboxes, the agent's loop and the rubric."""

import socket
import threading
import traceback
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from weave.blobs import MemoryBlobs
from weave.engine.cluster.link import (
    Abilities,
    Answer,
    BlobCache,
    Link,
    LinkedBlobs,
    LinkedChat,
    Question,
)
from weave.engine.executor import LocalExecutor, Order
from weave.episode.sandboxes import Sandboxes
from weave.errors import InfrastructureError, SetupError, Stopped, WeaveError
from weave.hashing import digest
from weave.plugins import load_plugin
from weave.sandbox.contract import Network
from weave.store.manifest import Address
from weave.store.records import EpisodeRecord, SuiteRecord
from weave.suite.suite import Target, core_targets
from weave.tree import apply_changes, load_tree

_ALIKE = "Install the same Weave and plug-ins on every node."


@dataclass(frozen=True)
class Setup:
    """What every worker of one invocation is told."""

    suite: SuiteRecord
    sandbox: str | None
    image: str | None
    network: Network


@dataclass(frozen=True)
class Job:
    """Work at one target. As it stands, it only proves that the node's sandbox is the driver's."""

    address: Address
    sandbox: str
    """A hash of the sandbox's identity on the driver, which the records' keys hold."""
    model: Abilities | None

    def run(self, local: LocalExecutor, target: Target, model: LinkedChat | None) -> Any:
        return None

    def blobs_needed(self, blobs: LinkedBlobs) -> set[str]:
        return set()


@dataclass(frozen=True)
class Execution(Job):
    """One episode."""

    order: Order
    key: str

    def run(self, local: LocalExecutor, target: Target, model: LinkedChat | None) -> Any:
        if self.order.episode(target, model, local.blobs).key(local.sandboxes) != self.key:
            raise SetupError(f"its agent is not the driver's. {_ALIKE}")
        return local.execute(self.order, target, model)

    def blobs_needed(self, blobs: LinkedBlobs) -> set[str]:
        start = load_tree(self.order.start, blobs)
        return {self.order.recall, *(entry.blob for entry in start.values())}


@dataclass(frozen=True)
class Grading(Job):
    """One score."""

    rubric: str
    rubric_version: str
    episode: EpisodeRecord

    def run(self, local: LocalExecutor, target: Target, model: LinkedChat | None) -> Any:
        rubric = load_plugin("rubrics", self.rubric)()
        if rubric.version != self.rubric_version:
            raise SetupError(f"its rubric {self.rubric} is not the driver's. {_ALIKE}")
        return local.grade(rubric, target, self.episode, model)

    def blobs_needed(self, blobs: LinkedBlobs) -> set[str]:
        start = load_tree(self.episode.start, blobs)
        final = apply_changes(start, self.episode.changes)
        return {entry.blob for entry in (*start.values(), *final.values())}


class Worker:
    """One node's actor. Each job has a thread, which runs until its next question."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._resources = ExitStack()
        self._sandboxes = Sandboxes(self._resources, setup.sandbox, setup.image, setup.network)
        self._cache = BlobCache()
        self._links: dict[int, Link] = {}
        every = core_targets(setup.suite.suite(MemoryBlobs()))
        self._places = {target.address: (target.stream, target.position) for target in every}

    def ping(self) -> None:
        """Returns if the node is up."""

    def start(self, number: int, job: Job) -> Question | Answer:
        """Begin a job, and return its first question or its result."""
        link = self._links[number] = Link()
        threading.Thread(target=self._serve, args=(job, link), daemon=True).start()
        return self._next(number)

    def resume(self, number: int, answer: Answer) -> Question | Answer:
        """Answer a job, and return its next question or its result."""
        self._links[number].to_job.put(answer)
        return self._next(number)

    def close(self) -> None:
        """End every sandbox."""
        self._resources.close()

    def _next(self, number: int) -> Question | Answer:
        message = self._links[number].to_driver.get()
        if isinstance(message, Answer):
            del self._links[number]
        return message

    def _serve(self, job: Job, link: Link) -> None:
        node = f"The node {socket.gethostname()}"
        try:
            answer = Answer(self._run(job, link))
        except SetupError as error:
            answer = Answer(error=SetupError(f"{node}: {error}"))
        except (WeaveError, InfrastructureError) as error:
            answer = Answer(error=error)
        except Stopped:
            answer = Answer(error=InfrastructureError(f"{node} is shutting down."))
        except BaseException:
            answer = Answer(error=RuntimeError(f"{node} failed:\n{traceback.format_exc()}"))
        link.to_driver.put(answer)

    def _run(self, job: Job, link: Link) -> Any:
        blobs = LinkedBlobs(link, self._cache)
        target = Target(self._setup.suite.suite(blobs), *self._places[job.address])
        self._sandboxes.prepare([target])
        if digest(self._sandboxes.identity(target)) != job.sandbox:
            raise SetupError(
                "its sandbox holds other programs than the driver's, which could change a result. "
                "Use --sandbox docker, with the same image on every machine."
            )
        blobs.fetch(job.blobs_needed(blobs))
        model = LinkedChat(link, job.model) if job.model else None
        return job.run(LocalExecutor(self._sandboxes, blobs), target, model)
