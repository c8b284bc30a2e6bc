"""What each stage stores. A record never changes, and is named by a hash of its inputs."""

import base64
import struct
from collections.abc import Iterable
from itertools import dropwhile
from typing import ClassVar, Literal, Self

from pydantic import Field

from weave.agents.contract import Ending
from weave.blobs import Blobs
from weave.frozen import Frozen
from weave.messages import Message
from weave.models.contract import Completion
from weave.models.usage import Usage
from weave.sandbox.contract import SandboxFacts
from weave.suite.schema import Stream, SuiteHeader
from weave.suite.suite import Suite
from weave.tree import Entry

RUN_FORMAT = 1


class Record(Frozen):
    """A stored result."""

    folder: ClassVar[str]
    format: Literal[1] = 1

    @property
    def lost_sandbox(self) -> bool:
        """Whether it tells of a wrecked sandbox, which a run that is stopping causes too."""
        return False

    def blobs(self) -> Iterable[str]:
        """Those that it names."""
        return ()

    def trees(self) -> Iterable[str | None]:
        """Those that were made with it."""
        return ()


class SuiteRecord(Record):
    """The suite that was run, so that the folder needs no other."""

    folder = "suites"
    header: SuiteHeader
    streams: tuple[Stream, ...]
    check_files: dict[str, Entry]

    @classmethod
    def of(cls, suite: Suite) -> Self:
        return cls(header=suite.header, streams=suite.streams, check_files=suite.check_files)

    def suite(self, blobs: Blobs) -> Suite:
        return Suite(self.header, self.streams, blobs, self.check_files)


class CallRecord(Record):
    """A judge's or a memory's model call, kept so that it is paid for once."""

    folder = "calls"
    completion: Completion


class VectorRecord(Record):
    """One text's embedding, with its share of the call that made it."""

    folder = "vectors"
    float32: str
    """Little-endian, in base64."""
    usage: Usage
    warning: str | None = None

    @classmethod
    def of(cls, vector: list[float], usage: Usage, warning: str | None = None) -> Self:
        packed = struct.pack(f"<{len(vector)}f", *vector)
        return cls(float32=base64.b64encode(packed).decode(), usage=usage, warning=warning)

    def vector(self) -> list[float]:
        packed = base64.b64decode(self.float32)
        return list(struct.unpack(f"<{len(packed) // 4}f", packed))


class RecalledItem(Frozen):
    """One recalled text."""

    blob: str
    tokens: int
    sources: tuple[str, ...] = ()


class MemoryState(Frozen):
    """What was known of a memory at one recall."""

    stored: int | None = None
    stored_sources: tuple[str, ...] | None = None
    settings: dict[str, str] = Field(default_factory=dict)
    warnings: dict[str, int] = Field(default_factory=dict)
    """How often each had come by then."""
    contents: str | None = None
    """A blob of JSON lines with all that it held. Only a walk's last recall has one."""


class RecallRecord(Record):
    """A memory's whole answer for one target, before any budget."""

    folder = "recalls"
    items: tuple[RecalledItem, ...]
    recall_usage: Usage = Usage()
    recall_seconds: float = 0.0
    ingest_usage: Usage = Usage()
    """For the whole history up to this target, as is `ingest_seconds`."""
    ingest_seconds: float = 0.0
    state: MemoryState = MemoryState()
    tree: str | None = None
    """The whole of a memory whose state is a folder."""
    version: str = ""
    """Changes with whatever could change the memory's answer to another query at this point."""

    def blobs(self) -> Iterable[str]:
        return [*(item.blob for item in self.items), *filter(None, [self.state.contents])]

    def trees(self) -> Iterable[str | None]:
        return [self.tree]


class Trajectory(Frozen):
    """An episode's messages, kept as a blob since tables never read them."""

    messages: tuple[Message, ...]


class Verification(Frozen):
    """What a benchmark's own verifier made of an episode, while its container still stood."""

    reward: float | None
    """None is an error, which `reason` explains."""
    reason: str
    output: str = ""
    workspace_kept: bool = True
    """Whether the record's `start` and `changes` are those of the working folder."""
    replaced: tuple[str, ...] = ()
    """The programs of the container that the agent replaced before the verifier ran."""


class MemoryCall(Frozen):
    """One use of a memory by the agent, in mid-task."""

    tool: str
    query: str
    tokens: int
    """How many came back, after the cut to the budget."""
    offered_tokens: int = 0
    text: str
    """The blob of what came back."""
    sources: tuple[str, ...] | None = None
    usage: Usage = Usage()
    """What the memory's own models took to answer. Its seconds are the memory's whole time."""


class EpisodeRecord(Record):
    """One attempt at one target."""

    folder = "episodes"
    start: str
    """The tree that it started from."""
    changes: dict[str, Entry | None]
    workspace_lost: bool = False
    reply: str
    trajectory: str
    ending: Ending
    steps: int
    seconds: float
    usage: Usage
    sandbox: SandboxFacts | None
    verification: Verification | None = None
    notes: str | None = None
    """The final tree of the folder of notes that the agent was given."""
    memory_calls: tuple[MemoryCall, ...] = ()
    inputs: dict[str, str] = Field(default_factory=dict)
    """A short hash of each part of its key, by which a later run can say what has changed."""

    @property
    def lost_sandbox(self) -> bool:
        return self.workspace_lost

    def blobs(self) -> Iterable[str]:
        written = (entry.blob for entry in self.changes.values() if entry and entry.blob)
        return [self.trajectory, *written, *(call.text for call in self.memory_calls)]

    def trees(self) -> Iterable[str | None]:
        return [self.notes]


def agent_steps(episode: EpisodeRecord, blobs: Blobs) -> tuple[Message, ...]:
    """An episode's trajectory from the agent's first turn on, so without the prompt."""
    messages = Trajectory.model_validate_json(blobs.get(episode.trajectory)).messages
    return tuple(dropwhile(lambda message: message.role != "assistant", messages))


class Verdict(Frozen):
    """The decision on one criterion or preference. `met` is None if the judge gave none."""

    metric: str
    """The score that it counts towards."""
    text: str
    """The criterion or preference."""
    weight: float
    """Its weight in that score."""
    guard: bool = False
    """Whether it can only lose points."""
    evidence: str | None = None
    """Where the agent could learn of it."""
    decided_by: Literal["check", "judge", "rule"]
    """Whether a check, the judge or a rule decided it."""
    met: bool | None
    """The decision."""
    reason: str
    """Its grounds."""
    replies: tuple[str, ...] = ()
    """The judge's raw replies."""
    evidence_cut: bool = False
    """Whether the judge saw only part of the work."""


class ScoreRecord(Record):
    """One rubric's reading of one episode."""

    folder = "scores"
    scores: dict[str, float | None] = Field(default_factory=dict)
    """On 0-100, for each metric that applies. None where a verdict is missing."""
    verdicts: tuple[Verdict, ...] = ()
    remarks: str = ""
    """The reason for a score that is not a sum of verdicts."""
    usage: Usage = Usage()
    check_wrecked: bool = False
    """Whether a check wrecked the sandbox in which it ran."""

    @property
    def lost_sandbox(self) -> bool:
        return self.check_wrecked


class Measure(Frozen):
    """One number about one pair. Over targets it is averaged, by weight."""

    value: float | None
    """None is unknown. A measure that does not apply is left out instead."""
    weight: float = 1.0
    is_rate: bool = False
    """A percentage of events, which gets a Wilson interval."""

    @classmethod
    def rate(cls, happened: bool | None) -> Self:
        """An event, its absence, or not knowing."""
        return cls(value=None if happened is None else 100 * happened, is_rate=True)


class FindingRecord(Record):
    """One diagnostic's reading of one pair."""

    folder = "findings"
    measures: dict[str, Measure] = Field(default_factory=dict)
    details: tuple[str, ...] = ()
    """Reasons and checked quotations, for people."""
    fault: str | None = None
    """Why a judge gave no usable answer."""
    replies: tuple[str, ...] = ()
    evidence_cut: bool = False
    usage: Usage = Usage()
