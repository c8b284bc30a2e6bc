"""Keeps a worker on each node of a Ray cluster, as nodes come and go."""

import logging
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from weave.engine.cluster.worker import Setup, Worker
from weave.errors import InfrastructureError, SetupError, Stopped, WeaveError
from weave.plugins import install_command
from weave.redaction import redact

try:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy
except ImportError as error:
    raise SetupError(f"--executor ray needs Ray. Run: {install_command('ray')}") from error

NO_NODE_SECONDS = 120.0
_SURVEY_SECONDS = 5.0
_POLL_SECONDS = 0.25
_CLOSE_SECONDS = 5.0
_FAILED_STARTS_A_NODE = 3


class WorkerLost(InfrastructureError):
    """A node or its worker died. The work that it had in flight is done again elsewhere."""


@dataclass(eq=False)
class Node:
    """One machine, and its worker."""

    id: str
    name: str
    cpus: float
    actor: Any
    starting: Any
    """A call that returns once the worker is up, and None after that."""
    jobs: int = 0


def connect(resources: ExitStack) -> None:
    """Join the cluster in RAY_ADDRESS, or the one on this machine. None is ever started."""
    if ray.is_initialized():
        return
    on_termination = signal.getsignal(signal.SIGTERM)
    try:
        address = os.environ.get("RAY_ADDRESS") or "auto"
        ray.init(address=address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise SetupError(
            f"No Ray cluster could be joined: {str(error).splitlines()[0]}\n"
            "Start one with `ray start --head`, or set RAY_ADDRESS to its head's host:port."
        ) from None
    resources.callback(ray.shutdown)
    # Ray's own handler would end the process without saving the manifest.
    if on_termination is not None and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, on_termination)


def own_address() -> str:
    """The address at which the cluster knows this machine."""
    return str(ray.util.get_node_ip_address())


def send_by_value(modules: Iterable[ModuleType]) -> None:
    """Have what these modules define travel as code, since no node can import them."""
    for module in modules:
        ray.cloudpickle.register_pickle_by_value(module)


class Nodes:
    """Shared by the driver's threads. A node that declares no CPU is left out."""

    def __init__(self, setup: Setup, jobs: int, stop: threading.Event) -> None:
        self._setup = ray.put(setup)
        # Ray's accounts are not charged, since a worker mostly waits for a model.
        self._workers = ray.remote(num_cpus=0, max_concurrency=jobs + 2)(Worker)
        self._stop = stop
        self._nodes: dict[str, Node] = {}
        self._failed_starts = Counter[str]()
        self._next_survey = 0.0
        self._changing = threading.RLock()

    def start(self) -> list[Node]:
        """Put a worker on each node that is there now. Raises SetupError if one cannot start."""
        self._survey()
        if not self._nodes:
            raise SetupError("No node of the Ray cluster has a CPU. Add one with `ray start`.")
        for node in list(self._nodes.values()):
            try:
                self.result(node, node.starting)
            except WorkerLost as error:
                raise SetupError(f"{error}\nInstall the same Weave on every node.") from None
            node.starting = None
        return list(self._nodes.values())

    @contextmanager
    def least_busy(self) -> Iterator[Node]:
        """A node for one job, by its jobs for each CPU."""
        deadline = time.monotonic() + NO_NODE_SECONDS
        while (node := self._take()) is None:
            if self._stop.wait(_POLL_SECONDS):
                raise Stopped
            if time.monotonic() > deadline:
                raise SetupError(
                    "The Ray cluster has no working node. Add one, and run this again."
                )
        try:
            yield node
        finally:
            with self._changing:
                node.jobs -= 1

    def result(self, node: Node, call: Any) -> Any:
        """Wait for a call to a node's worker."""
        while not self._stop.is_set():
            try:
                return ray.get(call, timeout=_POLL_SECONDS)
            except ray.exceptions.GetTimeoutError:
                continue
            except ray.exceptions.RayError as error:
                cause = getattr(error, "cause", None)
                if isinstance(cause, Exception) and not isinstance(cause, InfrastructureError):
                    raise cause from (None if isinstance(cause, WeaveError) else error)
                self._drop(node)
                said = " ".join(redact(str(error)).split())[-300:]
                raise WorkerLost(f"The worker on {node.name} was lost: {said}") from None
        raise Stopped

    def close(self) -> None:
        """End the workers' sandboxes, and then the workers."""
        with self._changing, suppress(ray.exceptions.RayError):
            self._next_survey = float("inf")
            calls = [node.actor.close.remote() for node in self._nodes.values()]
            ray.wait(calls, num_returns=len(calls), timeout=_CLOSE_SECONDS)
            for node in list(self._nodes.values()):
                self._drop(node)

    def _take(self) -> Node | None:
        with self._changing:
            if time.monotonic() > self._next_survey:
                self._survey()
            ready = [node for node in list(self._nodes.values()) if self._is_ready(node)]
            node = min(ready, key=lambda node: (node.jobs + 1) / node.cpus, default=None)
            if node:
                node.jobs += 1
            return node

    def _is_ready(self, node: Node) -> bool:
        """Ray may list a dead node for a while, so a worker gets no job until it has answered."""
        if node.starting is not None and ray.wait([node.starting], timeout=0)[0]:
            try:
                self.result(node, node.starting)
                node.starting = None
            except WorkerLost:
                self._failed_starts[node.id] += 1
        return node.starting is None

    def _survey(self) -> None:
        self._next_survey = time.monotonic() + _SURVEY_SECONDS
        for found in ray.nodes():
            name, cpus = found["NodeID"], found["Resources"].get("CPU", 0)
            hopeless = self._failed_starts[name] >= _FAILED_STARTS_A_NODE
            if found["Alive"] and cpus and name not in self._nodes and not hopeless:
                there = NodeAffinitySchedulingStrategy(name, soft=False)
                actor = self._workers.options(scheduling_strategy=there).remote(self._setup)
                host = found["NodeManagerHostname"]
                self._nodes[name] = Node(name, host, cpus, actor, actor.start.remote())

    def _drop(self, node: Node) -> None:
        with self._changing:
            if self._nodes.get(node.id) is node:
                del self._nodes[node.id]
                ray.kill(node.actor)
