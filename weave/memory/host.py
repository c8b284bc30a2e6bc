"""Keeps one memory on a thread of its own, and watches and times its calls."""

import json
import queue
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from weave.agents import Tool, ToolError
from weave.blobs import Blobs
from weave.code.reads import PROGRAM, call_plugin
from weave.errors import InfrastructureError, SetupError, Stopped
from weave.experience import Experience, Query, Recalled
from weave.memory.context import Context, MemoryCalls, MemoryFailure, MemoryModels
from weave.memory.isolation import Isolation
from weave.memory.spec import MemorySpec
from weave.memory.state import private_folder, restore_state, save_state
from weave.memory.timing import Timing, timed
from weave.models.contract import Chat
from weave.models.usage import Usage
from weave.redaction import redact, show
from weave.store.records import MemoryState
from weave.store.session import Session
from weave.tokens import count_tokens, well_formed

MAX_RECALL_CHARACTERS = 256 * 2**20

Result = TypeVar("Result")

_WENT_ONLINE = (
    "it reached another machine by itself, so its cost is unknown. Weave counts the calls that go "
    "through context.chat, context.embed and context.endpoint"
)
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
        self._model_calls = MemoryCalls(spec.label, models, session, seed)
        self.model: Chat = self._model_calls
        self._isolation = Isolation(spec)
        self._resources = ExitStack()
        self.folder = self._resources.enter_context(private_folder(session.scratch()))
        self._calls = queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]()
        # The tokenizer is loaded here, so that loading it does not count as the memory's time.
        count_tokens("")
        threading.Thread(target=self._serve, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self._resources.close()

    def close(self) -> None:
        """End the memory, and leave its folder. A failure to close takes nothing from a recall."""
        if self._model_calls.ended and self._memory is None:
            return
        try:
            if hasattr(self._memory, "close"):
                self._close()
        except (MemoryFailure, InfrastructureError, SetupError) as error:
            self.close_failure = error
        finally:
            self._memory = None
            self._model_calls.end()
            self._calls.put(None)

    @property
    def used_models(self) -> bool:
        """Whether the memory has asked anything of a model so far."""
        return self._model_calls.was_asked

    def build(self) -> Effort:
        """Make the memory, with its context and its options."""
        context = Context(self.folder, self._seed, self._model_calls)
        build = partial(self._spec.value, context, **self._spec.options)
        self._memory, effort = self._call("ingest", "starting", build)
        return effort

    def build_on(self, tree: str, blobs: Blobs) -> Effort:
        """Build a folder memory on a copy of a stored state."""
        restore_state(tree, blobs, self.folder, in_parts=self._spec.declares("serves_tools"))
        return self.build()

    def finish(self) -> None:
        """Close a folder memory. Its state cannot be trusted if that fails."""
        self.close()
        if self.close_failure:
            raise self.close_failure

    def save(self, blobs: Blobs) -> str:
        """The tree of a finished folder memory. An agent that reads the files needs them whole."""
        return save_state(self.folder, blobs, in_parts=self._spec.declares("serves_tools"))

    def ingest(self, experience: Experience) -> Effort:
        """Give the memory one finished task."""
        if self._may_share_state:
            self._isolation.give([experience.text, experience.instruction])
        # A copy, so that no memory can change what another will see.
        ingest = partial(self._memory.ingest, deepcopy(experience))
        return self._call("ingest", f"ingesting {experience.id}", ingest)[1]

    def recall(self, query: Query, task: str) -> tuple[list[Recalled], Effort]:
        """Ask the memory, and check that its answer is a recall of its own."""
        recalled, effort = self._call(
            "recall", f"recalling for {task}", partial(self._memory.recall, query), _as_recall
        )
        if self._may_share_state:
            self._isolation.give([query.instruction])
            self._isolation.require_own(item.text for item in recalled)
        return recalled, effort

    def tools(self) -> tuple[Sequence[Tool], str]:
        """A folder memory's tools, and its guidance."""
        tools = self._call("recall", "listing its tools", self._memory.tools, tuple)[0]
        if self._spec.declares("serves_tools") and not tools:
            raise MemoryFailure("it offers no tool, so the agent would never be connected to it")
        return tools, self._call("recall", "giving guidance", self._memory.guidance, str)[0]

    def version(self) -> str:
        """What a folder memory says of its own code."""
        return self._call("ingest", "starting", self._memory.version, str)[0]

    def use(self, tool: Tool, arguments: dict[str, Any]) -> tuple[str, Effort]:
        """Call one of those tools for the agent."""
        text, effort = self._call("recall", f"in {tool.name}", partial(tool.call, arguments), str)
        self._isolation.give([json.dumps(arguments, ensure_ascii=False)])
        return text, effort

    def state(self, keep_contents: Callable[[bytes], str] | None = None) -> MemoryState:
        """What the memory says of itself, and the warnings about it so far."""
        settings: Mapping[Any, Any] = self._optional("describe", dict) or {}
        sources = self._optional("stored_sources", lambda ids: tuple(sorted(set(map(str, ids)))))
        held = self._optional("stored", _as_lines) if keep_contents else None
        return MemoryState(
            stored_sources=sources,
            stored=self._optional("count_stored", int),
            settings={str(key): _setting(str(key), value) for key, value in settings.items()},
            warnings=dict(self._model_calls.warnings),
            contents=keep_contents(held) if keep_contents and held is not None else None,
        )

    @property
    def _may_share_state(self) -> bool:
        """Weave's own memories are tested for that, and would only be slowed by the watch."""
        return not self._spec.code.is_shipped or PROGRAM in self._spec.code.reads.names

    def _optional(self, method: str, convert: Callable[[Any], Result]) -> Result | None:
        call = getattr(self._memory, method, None)
        if not callable(call):
            return None
        return self._call(
            "recall", "describing itself", call, lambda got: None if got is None else convert(got)
        )[0]

    def _close(self) -> None:
        if self._hung:
            # Its own thread is stuck, and closing may be what frees it, or ends its process.
            closer = threading.Thread(target=self._close_quietly, daemon=True)
            closer.start()
            closer.join(_CLOSE_SECONDS_WHEN_STOPPING)
        elif self._stop.is_set():
            wait([self._submit(self._memory.close)], _CLOSE_SECONDS_WHEN_STOPPING)
        else:
            self._model_calls.failure = None
            self._call("ingest", "closing", self._memory.close)

    def _close_quietly(self) -> None:
        with suppress(Exception, Stopped):
            self._memory.close()

    def _submit(self, call: Callable[[], Result]) -> "Future[Result]":
        future: Future[Result] = Future()
        self._calls.put((call, future))
        return future

    def _call(
        self,
        stage: str,
        doing: str,
        call: Callable[[], Any],
        convert: Callable[[Any], Result] = lambda returned: returned,
    ) -> tuple[Result, Effort]:
        """`convert` runs on the memory's thread too, since a generator works as it is read."""

        def watched() -> tuple[Result, Timing]:
            with self._spec.code.reads.watching(), timed() as timing:
                return convert(call_plugin(call)), timing

        calls = self._model_calls
        calls.begin(stage, doing)
        future = self._submit(watched)
        self._await(future, doing)
        self._raise_any(future.exception(), doing)
        result, timing = future.result()
        if self._may_share_state:
            for prompt, reply in calls.exchanges:
                self._isolation.give([reply], prompt)
        usage = calls.usage + Usage(cost=None) if self._may_spend_unseen() else calls.usage
        # A model's time counts as it was first measured, whether the call was replayed or queued.
        seconds = timing.working + max(timing.waiting - calls.waited, 0) + usage.seconds
        return result, Effort(usage, seconds)

    def _may_spend_unseen(self) -> bool:
        code, declared = self._spec.code, self._spec.is_unmetered
        is_online = code.reads.went_online and not code.is_shipped and not declared
        if is_online and _WENT_ONLINE not in self._model_calls.warnings:
            self._model_calls.warn(_WENT_ONLINE)
        return declared or is_online

    def _await(self, future: "Future[Result]", doing: str) -> None:
        """Waiting on a model is not counted, or a rate limit would become the memory's error."""
        own_seconds = 0.0
        while not wait([future], _POLL_SECONDS).done:
            own_seconds += 0 if self._model_calls.calls_in_flight else _POLL_SECONDS
            self._hung = self._stop.is_set() or own_seconds > self._timeout
            if self._stop.is_set():
                raise Stopped
            if self._hung:
                raise self._model_calls.failure or MemoryFailure(
                    f"no answer in {self._timeout:g} s while {doing}; see --memory-timeout"
                )

    def _raise_any(self, error: BaseException | None, doing: str) -> None:
        if self._model_calls.failure:
            raise self._model_calls.failure
        if isinstance(error, Stopped | KeyboardInterrupt | ToolError):
            raise error
        if isinstance(error, SetupError | InfrastructureError):
            error.args = (redact(str(error)),)
            raise error
        if error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            said = redact(well_formed(f"{type(error).__name__}: {error}"))[:500]
            place = f"{Path(frame.filename).name}:{frame.lineno}"
            before = "".join(f"; {warning}" for warning in list(self._model_calls.warnings)[-2:])
            raise MemoryFailure(f"{said} ({place}, while {doing}{before})")

    def _serve(self) -> None:
        while job := self._calls.get():
            call, future = job
            try:
                future.set_result(call())
            except BaseException as error:
                future.set_exception(error)


def _setting(key: str, value: object) -> str:
    return show(key, value if isinstance(value, str) else json.dumps(value, default=str))


def _as_lines(held: Any) -> bytes:
    lines = ({"text": item.text, "sources": item.sources} for item in _as_recall(held))
    text = "".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines)
    return well_formed(text).encode()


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
