"""What runs on a node: whole trials, with their sandboxes and their model calls."""

import os
import socket
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from weave.arms.contract import Aid, Arm, Trial
from weave.blobs import FolderBlobs
from weave.code.own import own_code
from weave.engine.cluster.link import Address, Handle, Link, Remote
from weave.engine.harness import Harness
from weave.engine.plan import Work
from weave.engine.trial import run_trial
from weave.episode import Sandboxes
from weave.errors import InfrastructureError, InputError, SetupError, Stopped
from weave.models.contract import Model
from weave.models.spec import ModelSpec
from weave.sandbox import SandboxFacts
from weave.store import manifest
from weave.store.folder import Store
from weave.store.ledger import Ledger
from weave.store.records import EpisodeRecord, Record, ScoreRecord, SuiteRecord
from weave.store.session import Session
from weave.suite.suite import core_targets
from weave.threads import KeyedLocks

_DYING_SECONDS = 3.0


@dataclass(frozen=True)
class Setup:
    """What every worker of one invocation is told."""

    address: Address
    store: Handle
    blobs: Handle
    ledger: Handle
    drivers_models: Mapping[str, tuple[Handle, Mapping[str, Any]]]
    """By label, those that only the driver may call, each with its attributes."""
    variables: Handle
    """Those that the other models need. Keys stay out of Ray's store, which spills to disk."""
    work: Work
    suite: SuiteRecord
    starts: Mapping[manifest.Address, str]
    sandboxes: tuple[SandboxFacts, ...]
    code: str


@dataclass(frozen=True)
class Job:
    """One trial. Its arms stay with the driver, which has the memories."""

    address: manifest.Address
    model: str | None
    repeat: int
    arms: tuple[manifest.ArmRow, ...]
    driver: Handle


class Worker:
    """One node's actor. Each trial has a thread."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._resources = ExitStack()
        self._link = Link(setup.address)

    def start(self) -> None:
        """Open the models and prove the sandbox. Raises SetupError if the node is no match."""
        setup, link, config = self._setup, self._link, self._setup.work.config
        with _named_node():
            if own_code() != setup.code:
                raise SetupError("its Weave is not the driver's. Install the same on every node.")
            os.environ.update(link.call(setup.variables, "copy"))
            cache_folder = Path(self._resources.enter_context(tempfile.TemporaryDirectory()))
            store = _Store(link, setup.store, _Blobs(link, setup.blobs, cache_folder))
            session = _Session(setup, link, store, self._resources)
            sandboxes = Sandboxes(config.sandbox, config.image, config.network)
            self._resources.enter_context(sandboxes)
            targets = core_targets(setup.suite.suite(store.blobs))
            self._targets = {target.address: target for target in targets}
            sandboxes.prepare(self._targets[address] for address in setup.starts)
            differences = [d for facts in setup.sandboxes for d in sandboxes.differences(facts)]
            if differences:
                raise SetupError(
                    f"its sandbox is not the driver's: {differences[0]}. "
                    "Use --sandbox docker, with the same image on every machine."
                )
            self._harness = Harness(setup.work, session, sandboxes, setup.starts)

    def run(self, job: Job) -> None:
        """Run one trial, and give each outcome to the driver."""
        driver = self._link.remote(job.driver)
        trial = Trial(self._targets[job.address], job.model, job.repeat)
        arms = [_DriversArm(row, driver) for row in job.arms]
        with _named_node():
            run_trial(self._harness, trial, arms, driver.keep)

    def close(self) -> None:
        """End every sandbox."""
        self._harness.session.stop.set()
        self._resources.close()


@contextmanager
def _named_node() -> Iterator[None]:
    node = f"The node {socket.gethostname()}"
    try:
        yield
    except SetupError as error:
        raise SetupError(f"{node}: {error}") from None
    except Stopped:
        raise InfrastructureError(f"{node} is shutting down.") from None


class _DriversArm(Arm):
    def __init__(self, row: manifest.ArmRow, driver: Any) -> None:
        super().__init__(row)
        self._driver = driver

    def aid(self, trial: Trial) -> Aid:
        return cast(Aid, self._driver.aid(self.row.name))

    def observe(self, trial: Trial, episode: EpisodeRecord, score: ScoreRecord | None) -> None:
        if self.row.feedback:
            self._driver.observe(self.row.name, episode, score)


class _Blobs(Remote):
    """The driver's, with a copy of each that the node has read."""

    def __init__(self, link: Link, handle: Handle, folder: Path) -> None:
        super().__init__(link, handle)
        self._copies = FolderBlobs(folder)

    def get(self, name: str) -> bytes:
        try:
            return self._copies.get(name)
        except InputError:
            content: bytes = self.link.call(self.handle, "get", name)
            self._copies.put(content)
            return content

    def size(self, name: str) -> int:
        return len(self.get(name))

    def put_many(self, contents: Iterator[bytes]) -> list[str]:
        return cast(list[str], self.link.call(self.handle, "put_many", list(contents)))


class _Store(Remote):
    def __init__(self, link: Link, handle: Handle, blobs: _Blobs) -> None:
        super().__init__(link, handle)
        self.blobs: Any = blobs

    def manifests(self) -> Sequence[manifest.Manifest]:
        """The driver has taken all that it could from earlier ones."""
        return ()

    def put(self, key: str, record: Record) -> None:
        if record.lost_sandbox:
            # A dying node loses its sandboxes first, which is not the agent's doing.
            time.sleep(_DYING_SECONDS)
        self.link.call(self.handle, "put", key, record)


class _Session(Session):
    """Its records and its spending go to the driver as they are made, so a lost node loses none."""

    def __init__(self, setup: Setup, link: Link, store: _Store, resources: ExitStack) -> None:
        super().__init__(cast(Store, store), resources, progress=False)
        ledger = link.remote(setup.ledger)
        ledger.store, ledger.locks = store, KeyedLocks()
        self.ledger = cast(Ledger, ledger)
        self._drivers: dict[str, Model] = {}
        for label, (handle, attributes) in setup.drivers_models.items():
            self._drivers[label] = link.remote(handle)
            vars(self._drivers[label]).update(attributes)

    def model(self, spec: ModelSpec) -> Model:
        return self._drivers.get(spec.label) or super().model(spec)
