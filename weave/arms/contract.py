"""What an arm is, what it is asked, and what it may give an agent."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from weave.agents.patch import NO_PATCH, AgentPatch
from weave.memory.memories import Memories
from weave.memory.spec import MemorySpec
from weave.settings import RunConfig
from weave.store.manifest import ArmRow, Injection
from weave.store.records import EpisodeRecord, MemoryCall, ScoreRecord
from weave.store.session import Kept
from weave.suite.suite import Target
from weave.sweep import Block

BASELINE = "none"


class Skipped(Exception):
    """An arm has nothing honest to give at a target, for the reason in the message."""


@dataclass(frozen=True)
class Trial:
    """One target, for one model and one repeat. All its arms start from the same files."""

    target: Target
    model: str | None = None
    """None where only recalls are measured."""
    repeat: int = 0


@dataclass(frozen=True)
class Recall:
    """What a memory or a control gave, and the record of where that came from."""

    injection: Injection | None = None
    record: str | None = None
    walk: int = 0
    scope: tuple[str | None, int | None] = (None, None)
    """The model and the repeat, where it is not the same for all."""


@dataclass(frozen=True)
class ToolListing:
    """The tools of one episode, as a model is told of them."""

    tools: Sequence[tuple[str, str, Mapping[str, Any]]]
    """Each one's name, description and JSON schema."""
    guidance: str


class Toolbox(Protocol):
    """A memory's tools for one episode. An episode that is tried again opens it again."""

    def open(self) -> ToolListing: ...

    def call(self, tool: str, arguments: dict[str, Any]) -> str: ...

    def close(self) -> tuple[Sequence[MemoryCall], str | None]:
        """The calls that were made, and the memory's folder afterwards, if it has one."""


@dataclass(frozen=True)
class Aid:
    """All that may differ between the episodes of one trial."""

    recall: Recall | None = None
    """Its injection, if it has one, goes before the task."""
    patch: AgentPatch = NO_PATCH
    guidance: str = ""
    toolbox: Toolbox | None = None
    version: str = ""
    """Changes with whatever could change the toolbox's answers."""
    files: str | None = None
    """A tree for the agent to read."""
    notes: str | None = None
    """A tree for it to read and edit."""
    native_memory: bool = False
    folder: str = ""
    """Where those files or notes lie. A command that names it counts as a call to the memory."""
    is_ingestion: bool = False
    """The episode is a memory's way to learn. It starts from no files, and is charged as such."""
    episode: str | None = None
    """The key of an episode that is stored already, when a run is scored or examined again."""


@dataclass(frozen=True)
class Resources:
    """What an arm may use while the run works."""

    memories: Memories
    windows: Mapping[str | None, int | None]
    """Each agent model's context window, where it is known."""
    attempt: Callable[[Trial, Aid], Kept[EpisodeRecord]]


@dataclass(frozen=True)
class Request:
    """What one block of the settings asks for."""

    config: RunConfig
    block: Block
    memories: Mapping[str, MemorySpec]
    """By label."""
    controls: frozenset[str]
    budgets: Mapping[str, int]
    """By the suffix of an arm's name, which is empty if the whole run has one budget."""
    targets: Sequence[Target]
    switched: Mapping[str, MemorySpec] = field(default_factory=dict)
    """The memory of the switch matrix, if it has one."""


class Arm(ABC):
    """One treatment. It is shared by threads."""

    option: ClassVar[str | None] = None
    """The name by which `--memory` asks for this kind, if it is a control."""
    rank: ClassVar[int] = 50
    """Kinds are added in this order, so that one may build on those before it."""

    is_sequential = False
    """Whether it must meet a participant's targets one at a time, earliest first."""
    needs_agent = False
    """Whether it has nothing to measure in `weave recall`."""
    needs_native_memory = False
    made_from: "Arm | None" = None
    resources: Resources

    def __init__(self, row: ArmRow) -> None:
        self.row = row

    @classmethod
    def add(cls, request: Request, arms: list["Arm"]) -> list["Arm"]:
        """A block's arms so far, with those of this kind that it asks for."""
        return arms

    def start(self, resources: Resources) -> None:
        """Called once, before any trial."""
        self.resources = resources

    def notes(self, targets: Sequence[Target], models: Sequence[str]) -> Iterable[str]:
        """Warnings about running it on these targets with these models."""
        return ()

    def takes_part(self, trial: Trial) -> bool:
        """Whether it runs in that trial."""
        return True

    @abstractmethod
    def aid(self, trial: Trial) -> Aid:
        """What the agent is given."""

    def observe(  # noqa: B027
        self, trial: Trial, episode: EpisodeRecord, score: ScoreRecord | None
    ) -> None:
        """Learn from a finished episode. Only a closed loop does."""


def after_each(arms: list[Arm], derive: Callable[[Arm], Arm | None]) -> list[Arm]:
    """The arms, each followed by the one that is made from it, if any is."""
    return [each for arm in arms for each in (arm, derive(arm)) if each]


def renamed(row: ArmRow, name: str, **changes: object) -> ArmRow:
    """The row of an arm that is like another."""
    return row.model_copy(update={"name": name, **changes})
