"""What one invocation holds open: the folder, the models and the sandboxes' engine."""

import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from weave.errors import InfrastructureError, InputError, Stopped
from weave.hashing import digest
from weave.models.contract import Model
from weave.models.spec import ModelSpec, open_model
from weave.retries import with_engine_retries
from weave.store.folder import Store, Stored
from weave.store.ledger import Ledger
from weave.store.manifest import Failure
from weave.store.records import Record

if TYPE_CHECKING:
    from weave.gateway.server import Gateway


class Session:
    """Shared by the stages and their threads. Once `stop` is set, no result is trusted.

    An `idle` session only looks: it calls no model, and may stand beside one that is working.
    """

    def __init__(
        self, store: Store, resources: ExitStack, *, progress: bool, idle: bool = False
    ) -> None:
        self.store = store
        self.resources = resources
        self.progress = progress
        self.stop = threading.Event()
        self.number = max(store.manifest_numbers(), default=0) + 1
        self.ledger = Ledger(store, self.number)
        self.scratch = Path(os.devnull) if idle else _clean_scratch(store.folder, resources)
        self._idle = idle
        self._models: dict[str, Model] = {}
        self._gateway: Gateway | None = None
        self._opening = threading.Lock()

    def model(self, spec: ModelSpec) -> Model:
        """One instance for each model, whatever its roles, so that its weights are loaded once."""
        name = digest(spec.name, spec.label, spec.options, spec.parameters)
        if name not in self._models:
            self._models[name] = open_model(spec, self.stop, idle=self._idle)
            self.resources.callback(self._models[name].close)
        return self._models[name]

    def limit_cost(self, limit: float | None) -> None:
        """Call this once every model is open, since each needs a price."""
        if limit is None:
            return
        prices = {}
        for model in self._models.values():
            if model.prices is None:
                raise InputError(
                    f"--max-cost needs a price for {model.facts.label}. Give it the options "
                    "input_price and output_price, in dollars for a million tokens; 0 will do."
                )
            prices[model.facts.label.partition("?")[0]] = model.prices
        self.ledger.set_limit(limit, prices)

    def once(self, kind: type[Stored], key: str, make: Callable[[], Stored]) -> Stored:
        """The record of that key. It is made and kept only if the folder lacks it."""
        with self.ledger.locks.holding(key):
            record = self.store.find(kind, key)
            if record is None:
                record = with_engine_retries(make, self.stop)
                self.store.put(key, record)
            return record

    def find_or_make(
        self, kind: type[Record], key: str, make: Callable[[], Record]
    ) -> str | Failure:
        """The key, once the store has its record, or the failure to try again on resume."""
        with self.ledger.locks.holding(key):
            if self.store.find(kind, key):
                return key
            try:
                record = with_engine_retries(make, self.stop)
            except InfrastructureError as error:
                return Failure(kind="infrastructure", message=str(error))
            if self.stop.is_set():
                raise Stopped
            self.store.put(key, record)
        return key

    def gateway(self) -> "Gateway":
        """The run's one gateway. Most runs need none, and are spared its import."""
        with self._opening:
            if self._gateway is None:
                from weave.gateway.server import Gateway

                self._gateway = Gateway()
                self.resources.callback(self._gateway.close)
            return self._gateway


def _clean_scratch(run_folder: Path, resources: ExitStack) -> Path:
    """Memories work outside the run folder, which holds the answers and may be on NFS."""
    prefix = f"weave-{digest(os.getuid(), str(run_folder.resolve()))[:16]}-"
    for left_by_a_killed_run in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
        shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
    scratch = tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)
    return Path(resources.enter_context(scratch))


@contextmanager
def open_session(folder: Path, *, progress: bool) -> Iterator[Session]:
    """Lock a run folder, and release everything at the end, however it comes."""
    store = Store(folder)
    with store.writing(), ExitStack() as resources:
        session = Session(store, resources, progress=progress)
        try:
            yield session
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"Finished work is kept in {folder}. To resume, call this again.")
            raise
        finally:
            session.stop.set()
