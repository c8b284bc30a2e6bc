"""What one invocation holds open, and the one way in which it computes what a folder lacks."""

import os
import shutil
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from weave.code.reads import SCRATCH_PREFIX
from weave.errors import InputError, Pending, Stopped
from weave.hashing import digest
from weave.models.contract import Model
from weave.models.spec import ModelSpec, open_model
from weave.retries import with_engine_retries
from weave.store.folder import Store, Stored
from weave.store.ledger import Ledger
from weave.store.reads import Dependencies
from weave.store.records import EpisodeRecord

if TYPE_CHECKING:
    from weave.gateway.server import Gateway


@dataclass(frozen=True)
class Kept(Generic[Stored]):
    """A record, and its key in the folder."""

    key: str
    record: Stored


class Session:
    """Shared by threads. Once `stop` is set, no result is trusted.

    While it is `looking`, it computes nothing that costs anything. A `dry_run` never stops looking.
    """

    def __init__(
        self, store: Store, resources: ExitStack, *, progress: bool, dry_run: bool = False
    ) -> None:
        self.store = store
        self.resources = resources
        self.progress = progress
        self.dry_run = self.looking = dry_run
        self.stop = threading.Event()
        self.number = store.next_number()
        self.ledger = Ledger(store, self.number)
        self._models: dict[str, Model] = {}
        self._gateway: Gateway | None = None
        self._opening = threading.Lock()

    def once(self, kind: type[Stored], key: str, make: Callable[[], Stored]) -> Stored:
        """The record of that key. It is made and kept only if the folder lacks it."""
        return self.kept(kind, key, make).record

    def kept(
        self,
        kind: type[Stored],
        key: str,
        make: Callable[[], Stored],
        *,
        dependencies: Dependencies | None = None,
        names: Callable[[], Sequence[str]] = tuple,
        locate: Callable[[str], str] = str,
        free: bool = False,
    ) -> Kept[Stored]:
        """As `once`, for work whose key also holds a plug-in's `dependencies`, and more `names`.

        `locate` may lead from a key to another, where a record depends on what it alone says.
        A record that is damaged is made again. Raises Pending if only looking, unless it is `free`.
        """
        with self.ledger.locks.holding(key):
            for each in map(locate, dependencies.keys(key) if dependencies else [key]):
                record = self.store.find(kind, each)
                if record and self.store.is_whole(record):
                    return Kept(each, record)
            if self.looking and not free:
                raise Pending
            record = with_engine_retries(make, self.stop)
            is_whole_episode = isinstance(record, EpisodeRecord) and not record.lost_sandbox
            if self.stop.is_set() and not is_whole_episode:
                # Stopping ends the sandboxes, which is no fault of the work in them.
                raise Stopped
            if dependencies:
                key = dependencies.key_now(key, dependencies.names(*names()))
            key = locate(key)
            self.store.put(key, record)
            return Kept(key, record)

    def model(self, spec: ModelSpec) -> Model:
        """One instance for each model, whatever its roles, so that its weights are loaded once."""
        name = digest(spec.name, spec.label, spec.options, spec.parameters)
        if name not in self._models:
            self._models[name] = open_model(spec, self.stop, idle=self.dry_run)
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

    def gateway(self) -> "Gateway":
        """The run's one gateway. Most runs need none, and are spared its import."""
        with self._opening:
            if self._gateway is None:
                from weave.gateway.server import Gateway

                self._gateway = Gateway()
                self.resources.callback(self._gateway.close)
            return self._gateway

    def scratch(self) -> Path:
        """Where memories work. It is outside the run folder, which holds the answers."""
        with self._opening:
            return self._scratch

    @cached_property
    def _scratch(self) -> Path:
        # A dry run holds no lock, so what it finds there may be in use.
        owner = uuid.uuid4().hex if self.dry_run else str(self.store.folder.resolve())
        prefix = f"{SCRATCH_PREFIX}{digest(os.getuid(), owner)[:16]}-"
        for left_by_a_killed_run in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
            shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
        scratch = tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)
        return Path(self.resources.enter_context(scratch))


@contextmanager
def open_session(folder: Path, *, progress: bool, dry_run: bool = False) -> Iterator[Session]:
    """Lock a run folder, and release everything at the end, however it comes.

    A dry run writes nothing and takes no lock, so it may stand beside a run that is working.
    """
    store = Store(folder)
    with store.pretending() if dry_run else store.writing(), ExitStack() as resources:
        # A memory may change the working folder, to one that is then removed.
        resources.callback(os.chdir, Path.cwd())
        session = Session(store, resources, progress=progress, dry_run=dry_run)
        try:
            yield session
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"Finished work is kept in {folder}. To resume, call this again.")
            raise
        finally:
            session.stop.set()
