"""Keeps one memory on a thread of its own, and times its calls."""

import json
import queue
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from weave.errors import InfrastructureError, SetupError, Stopped
from weave.experience import Experience, Query, Recalled
from weave.memory.context import Lender, LentContext, MemoryFailure, MemoryModels
from weave.memory.spec import MemorySpec
from weave.models.usage import Usage
from weave.redaction import HIDDEN, is_secret_name, redact
from weave.store.records import MemoryState
from weave.store.session import Session
from weave.tokens import well_formed

MAX_RECALL_CHARACTERS = 256 * 2**20

Result = TypeVar("Result")

_POLL_SECONDS = 0.2
_CLOSE_SECONDS_WHEN_STOPPING = 1.5


@dataclass(frozen=True)
class Effort:
    """What some of a memory's calls took."""

    usage: Usage = Usage()  # noqa: RUF009
    seconds: float = 0.0

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(self.usage + other.usage, self.seconds + other.seconds)


class MemoryHost:
    """One memory's life, in a clean folder. Python cannot end a thread, so a hung one is left.

    Its methods raise MemoryFailure, or a model's InfrastructureError or SetupError.
    """

    def __init__(
        self, spec: MemorySpec, models: MemoryModels, session: Session, *, seed: int, timeout: float
    ) -> None:
        self.close_failure: Exception | None = None
        self._spec = spec
        self._seed = seed
        self._timeout = timeout
        self._stop = session.stop
        self._memory: Any = None
        self._hung = False
        self._lender = Lender(spec.label, models, session, seed)
        self._folder = tempfile.TemporaryDirectory(dir=session.scratch, ignore_cleanup_errors=True)
        self._calls = queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]()
        threading.Thread(target=self._serve, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Its recalls are stored by now, so a failure to close takes nothing from them."""
        try:
            if hasattr(self._memory, "close"):
                self._close()
        except (MemoryFailure, InfrastructureError, SetupError) as error:
            self.close_failure = error
        finally:
            self._lender.end()
            self._calls.put(None)
            self._folder.cleanup()

    @property
    def used_models(self) -> bool:
        """Whether the memory has asked anything of a model so far."""
        return self._lender.was_asked

    def build(self) -> Effort:
        context = LentContext(Path(self._folder.name), self._seed, self._lender)
        build = partial(self._spec.factory, context, **self._spec.options)
        self._memory, effort = self._call("ingest", "starting", build)
        return effort

    def ingest(self, experience: Experience) -> Effort:
        # A copy, so that no memory can change what another will see.
        ingest = partial(self._memory.ingest, deepcopy(experience))
        return self._call("ingest", f"ingesting {experience.id}", ingest)[1]

    def recall(self, query: Query, task: str) -> tuple[list[Recalled], Effort]:
        return self._call(
            "recall", f"recalling for {task}", lambda: _as_recall(self._memory.recall(query))
        )

    def state(self) -> MemoryState:
        """What the memory says of itself, and the warnings about it so far."""

        def ask() -> MemoryState:
            settings: Mapping[Any, Any] = getattr(self._memory, "describe", dict)()
            sources = getattr(self._memory, "stored_sources", lambda: None)()
            return MemoryState(
                stored_sources=None if sources is None else tuple(sorted(set(map(str, sources)))),
                stored=getattr(self._memory, "count_stored", lambda: None)(),
                settings={str(key): _setting(str(key), value) for key, value in settings.items()},
                warnings=dict(self._lender.warnings),
            )

        return self._call("recall", "describing itself", ask)[0]

    def _close(self) -> None:
        if self._hung:
            # Its own thread is stuck, and closing may be what frees it, or ends its process.
            closer = threading.Thread(target=self._close_quietly, daemon=True)
            closer.start()
            closer.join(_CLOSE_SECONDS_WHEN_STOPPING)
        elif self._stop.is_set():
            wait([self._submit(self._memory.close)], _CLOSE_SECONDS_WHEN_STOPPING)
        else:
            self._lender.failure = None
            self._call("ingest", "closing", self._memory.close)

    def _close_quietly(self) -> None:
        with suppress(Exception, Stopped):
            self._memory.close()

    def _submit(self, call: Callable[[], Result]) -> "Future[Result]":
        future: Future[Result] = Future()
        self._calls.put((call, future))
        return future

    def _call(self, stage: str, doing: str, call: Callable[[], Result]) -> tuple[Result, Effort]:
        self._lender.begin(stage, doing)
        started = time.monotonic()
        future = self._submit(call)
        self._await(future, doing)
        self._raise_any(future.exception(), doing)
        unseen = Usage(cost=None) if self._spec.declares("unmetered") else Usage()
        return future.result(), Effort(self._lender.usage + unseen, time.monotonic() - started)

    def _await(self, future: "Future[Result]", doing: str) -> None:
        """Waiting on a model is not counted, or a rate limit would become the memory's error."""
        own_seconds = 0.0
        while not wait([future], _POLL_SECONDS).done:
            own_seconds += 0 if self._lender.calls_in_flight else _POLL_SECONDS
            self._hung = self._stop.is_set() or own_seconds > self._timeout
            if self._stop.is_set():
                raise Stopped
            if self._hung:
                raise self._lender.failure or MemoryFailure(
                    f"no answer in {self._timeout:g} s while {doing}; see --memory-timeout"
                )

    def _raise_any(self, error: BaseException | None, doing: str) -> None:
        if self._lender.failure:
            raise self._lender.failure
        if isinstance(error, Stopped | SetupError | InfrastructureError | KeyboardInterrupt):
            raise error
        if error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            said = redact(well_formed(f"{type(error).__name__}: {error}"))[:500]
            place = f"{Path(frame.filename).name}:{frame.lineno}"
            before = "".join(f"; {warning}" for warning in list(self._lender.warnings)[-2:])
            raise MemoryFailure(f"{said} ({place}, while {doing}{before})")

    def _serve(self) -> None:
        while job := self._calls.get():
            call, future = job
            try:
                future.set_result(call())
            except BaseException as error:
                future.set_exception(error)


def _setting(key: str, value: object) -> str:
    if is_secret_name(key):
        return HIDDEN
    return redact(value if isinstance(value, str) else json.dumps(value, default=str))


def _as_recall(returned: Any) -> list[Recalled]:
    if returned is None or isinstance(returned, str | Recalled | set | frozenset | Mapping):
        kind = type(returned).__name__
        raise TypeError(f"recall() must return a list of weave.Recalled, best first, not {kind}")
    items, characters = [], 0
    for item in returned:
        if not isinstance(item, Recalled):
            raise TypeError(f"recall() gave a {type(item).__name__}; wrap it in weave.Recalled")
        characters += len(item.text) + 100
        if characters > MAX_RECALL_CHARACTERS:
            raise ValueError(f"recall() gave more than {MAX_RECALL_CHARACTERS:,} characters")
        items.append(item)
    return items
