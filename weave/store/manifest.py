"""One invocation's index: what it planned, and which record or failure each part came to."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

from pydantic import Field

from weave.frozen import Frozen
from weave.hashing import digest_bytes
from weave.models.contract import ModelFacts
from weave.sandbox.contract import SandboxFacts

Address = tuple[str, str]
"""A participant and a task id."""

NO_TEXT = digest_bytes(b"")
"""The blob of an empty recall."""


class ArmRow(Frozen):
    """One source of recall, and the arm that it is compared with."""

    name: str
    kind: str
    """Such as `none`, `memory`, `oracle`, `placebo`, `archive`, `probe` or `switch`.

    An arm of the switch matrix is a `memory` where one of its switches has a memory.
    """
    memory: str
    budget: int | None = None
    """None where only the context window cuts the recall."""
    baseline: str | None = None
    matches: str | None = None
    """The arm whose length a placebo has."""
    probe: str | None = None
    """The kind of bait that a probe's arm adds to its baseline."""
    plant: Literal["recall", "history"] | None = None
    with_sources: bool = False
    """The tasks that a memory's recall cites are added to it."""
    switches: tuple[str, ...] = ()
    """Those that are on."""
    tags: tuple[str, ...] = ()
    """Of the tasks that test its switches."""
    patch: str | None = None
    """A hash of the instructions, skills and tools that its switches give the agent."""
    source: str | None = None
    """The memory and options that a label of the user's choosing stands for."""
    fingerprint: str | None = None
    libraries: dict[str, str] = Field(default_factory=dict)
    files: dict[str, str] = Field(default_factory=dict)
    """A hash of each file of a user's memory, and of each beside it that it has read, by path."""
    delivery: Literal["prompt", "tool"] = "prompt"
    """`tool` wherever the agent fetches for itself: by a tool, or from a folder with its shell."""
    learn_from: Literal["reference", "own"] = "reference"
    feedback: Literal["none", "outcome", "correction"] | None = None
    """What it is told after each of its own episodes, if it learns from those."""

    @property
    def recalls(self) -> bool:
        """Whether its episodes have a recall."""
        return self.kind not in ("none", "switch")


class Scoring(Frozen):
    """A rubric with a judge. Scores of two scorings are never pooled."""

    id: str
    rubric: str
    version: str
    judge: ModelFacts | None = None
    repeat: int = 0
    """Above 0, the same judge was asked afresh."""
    files: dict[str, str] = Field(default_factory=dict)
    """A hash of each file that a user's rubric has read, by its relative path."""

    @property
    def judge_label(self) -> str | None:
        again = f" (repeat {self.repeat})" if self.repeat else ""
        return self.judge.label + again if self.judge else None


class Diagnosis(Frozen):
    """A diagnostic with its models. Findings of two diagnoses are never pooled."""

    id: str
    diagnostic: str
    version: str
    judge: ModelFacts | None = None
    embedder: ModelFacts | None = None
    description: str = ""
    """The diagnostic's docstring, which explains its measures in a report."""


class Failure(Frozen):
    """Why a part has no result. Only a manifest holds this, so the part is tried again."""

    kind: Literal["memory", "infrastructure", "check", "skipped"]
    message: str


class _AtTarget(Frozen):
    participant: str
    task: str

    @property
    def address(self) -> Address:
        return self.participant, self.task


class TargetRow(_AtTarget):
    """A selected target."""

    position: int
    tags: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    probes: tuple[str, ...] = ()
    """The kinds of its probes."""
    metrics: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """For each scoring, the metrics that apply."""


class Injection(Frozen):
    """What the engine let through of a recall."""

    text: str
    """The blob of the injected text."""
    offered_items: int = 0
    offered_tokens: int = 0
    injected_items: int = 0
    injected_tokens: int = 0
    cut_tokens: int = 0
    lengths: tuple[int, ...] = ()
    """The characters of each injected item."""
    sources: tuple[str, ...] | None = ()
    """The tasks that the injected items cite. None if one of them cites nothing."""
    repeats_history: bool = False
    """A placebo ran out of unrelated history, and used some twice."""


class RecallRow(_AtTarget):
    """One arm's recall for one target."""

    arm: str
    model: str | None = None
    """Set only where the model's context window decides the cut, or where `repeat` is."""
    repeat: int | None = None
    """Set only where it is one episode's own: in a closed loop, or what a tool returned."""
    record: str | None = None
    walk: int = 0
    """Which of the participant's distinct histories it came from."""
    injection: Injection | None = None
    failure: Failure | None = None


class EpisodeRow(_AtTarget):
    """One planned episode. With neither a record nor a failure, it is still to do."""

    model: str
    arm: str
    repeat: int
    record: str | None = None
    failure: Failure | None = None
    scores: dict[str, str | Failure] = Field(default_factory=dict)
    """For each scoring, its record or why there is none."""
    findings: dict[str, str | Failure] = Field(default_factory=dict)
    """The same for each diagnosis."""
    not_needed: bool = False
    """The run stopped early, because its arm's answer was known without it."""


class Look(Frozen):
    """A planned look at the results."""

    targets: int
    """How many of `Stopping.order` are done by then."""
    level: float
    """The share of the 5% chance of a false alarm that it spends."""


class Stopping(Frozen):
    """When a run may stop early."""

    order: tuple[Address, ...]
    repeats: int = 1
    looks: tuple[Look, ...]
    unspent: float
    """What is left of the 5% for a later extension."""
    margin: float
    between: tuple[str, str] | None = None
    """Two arms whose difference decides when both stop."""
    arms: tuple[str, ...] = ()
    """Those that could stop at its looks. The intervals of any other need not allow for them."""


class Manifest(Frozen):
    """All that a table needs, but for the records that it names."""

    format: Literal[1] = 1
    keys: Literal[1, 2] = 1
    """How its episodes were named. Those of scheme 1 are found through `store.migrations`."""
    command: Literal["run", "recall", "rescore", "diagnose"]
    state: Literal["running", "finished", "stopped"] = "running"
    started: datetime
    weave_version: str
    suite: str
    """The suite's digest, which names its record."""
    suite_name: str
    synthetic: bool
    settings: dict[str, str | int | float | tuple[str | int, ...] | None]
    named_models: dict[str, str] = Field(default_factory=dict)
    """The model and options that each label of the user's choosing stands for."""
    models: tuple[ModelFacts, ...] = ()
    sandboxes: tuple[SandboxFacts, ...] = ()
    arms: tuple[ArmRow, ...]
    scorings: tuple[Scoring, ...] = ()
    new_scorings: int = 1
    """How many of the last scorings were added together."""
    diagnoses: tuple[Diagnosis, ...] = ()
    targets: tuple[TargetRow, ...]
    recalls: tuple[RecallRow, ...] = ()
    episodes: tuple[EpisodeRow, ...] = ()
    notes: tuple[str, ...] = ()
    stopping: Stopping | None = None
    plans: dict[str, dict[str, Stopping]] | None = None
    """The own plan of each model's arms. None if all of `stopping.arms` go by `stopping`."""
    stopped_by_cost: bool = False
    own_notes: int = 0
    """How many of the first notes hold for this invocation alone."""

    def recall_finder(self) -> Callable[[EpisodeRow], RecallRow | None]:
        """A function that gives the recall of an episode."""
        rows = {(row.arm, row.address, row.model, row.repeat): row for row in self.recalls}

        def find(row: EpisodeRow) -> RecallRow | None:
            scopes = (row.model, row.repeat), (row.model, None), (None, None)
            found = (rows.get((row.arm, row.address, model, repeat)) for model, repeat in scopes)
            return next(filter(None, found), None)

        return find
