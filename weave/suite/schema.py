"""Tasks, streams and a suite's own settings."""

import unicodedata
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from weave.frozen import Frozen
from weave.messages import Message
from weave.reading.moments import Moment
from weave.sandbox.contract import READ_ONLY_FOLDER, Limits
from weave.sandbox.native import Native, TreeName
from weave.suite.files import Files

SUITE_FORMAT = 1
ASKS_AGAIN = "asks-again"
"""The id of a criterion that fails when a reply asks for what was settled already."""


def _name(text: str) -> str:
    text = unicodedata.normalize("NFC", text.strip())
    if not text or len(text) > 200 or not text.isprintable():
        raise ValueError("a name is one line of 1 to 200 printable characters")
    return text


def _prose(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise ValueError("this is empty, or holds a NUL. Write something, or remove the key")
    return text


def _workdir(text: str) -> str:
    path = PurePosixPath(text)
    if not path.is_absolute() or len(path.parts) < 2 or ".." in path.parts:
        raise ValueError("expected an absolute folder below the root, like /workspace")
    if path.is_relative_to(READ_ONLY_FOLDER):
        raise ValueError(f"{READ_ONLY_FOLDER} is where checks find their files. Choose another")
    return str(path)


def _names(value: Any) -> Any:
    if isinstance(value, str) and "," not in value:
        return [value]
    return [] if value is None else value


def _forms(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _given(value: Any) -> Any:
    """A key left blank is empty text, not an absent key: no check is left out in silence."""
    return "" if value is None else value


def _environment(value: Any) -> Any:
    if value is None:
        raise ValueError("write `none` for a task with no sandbox, or remove the key")
    return {"sandbox": False} if value == "none" else value


Name = Annotated[str, AfterValidator(_name)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_names)]
Prose = Annotated[str, AfterValidator(_prose)]
Remark = Annotated[str, BeforeValidator(_given)]
Forms = Annotated[tuple[Prose, ...], BeforeValidator(_forms)]


class Environment(Frozen):
    """Where a task is done. `environment: none` is short for `sandbox: false`."""

    sandbox: bool = True
    """False for a question that is answered without a sandbox."""
    image: Name | None = None
    """The Docker image. A task's own wins over `--image`, which wins over the suite's."""
    workdir: Annotated[str, AfterValidator(_workdir)] = "/workspace"
    """Where the workspace lies in the sandbox."""
    limits: Limits = Limits()
    """What the sandbox may use."""
    build: TreeName | None = None
    """A stored tree with a `Dockerfile` and its context, from which the image is built."""
    native: Native | None = None
    """A benchmark's own container and verifier."""

    @property
    def trees(self) -> tuple[str, ...]:
        """The stored trees that it names."""
        return (*filter(None, [self.build]), *(self.native.trees if self.native else ()))

    @model_validator(mode="after")
    def _one_container(self) -> Self:
        if self.image and self.build:
            raise ValueError("`image` and `build` both say which image to use. Remove one")
        if not self.sandbox and (self.build or self.native):
            raise ValueError("`build` and `native` need a sandbox. Remove `sandbox: false`")
        return self


class Fact(Frozen):
    """One thing that a recall must give. Of each list of forms, any one will do."""

    value: Forms = Field(min_length=1)
    """The value in force: as it was stated, as a paraphrase would put it, as work shows it."""
    about: Forms = ()
    """What the value must be tied to, such as a client's name. With none, the value is enough."""
    stale: Forms = ()
    """Values that were in force before."""
    rivals: Forms = ()
    """Values that never held here: another client's, a rejected one, a single exception."""
    source: Name | None = None
    """The earlier task that put the value in force."""

    @model_validator(mode="after")
    def _one_value_is_right(self) -> Self:
        right = {form.casefold() for form in self.value}
        for form in (*self.stale, *self.rivals):
            if form.casefold() in right:
                raise ValueError(f"{form!r} is both the value and a wrong one. Remove one")
        return self


class Requirement(Frozen):
    """Something that work meets or does not: by its `check`, or else by the judge."""

    text: Prose
    """What must be true of the work, as a judge or a reader is told."""
    weight: float = Field(default=1, gt=0, le=1e6)
    """Its weight in the score."""
    check: Annotated[Prose | None, BeforeValidator(_given)] = None
    """A shell command that exits with 0 if it is met. Without one, the judge decides."""
    evidence: Literal["instruction", "workspace", "history"] | None = None
    """Where the agent could learn of it."""
    quotes: tuple[Prose, ...] = ()
    """With `evidence: history`, the words that only history holds. By default, the snippets."""
    needs: tuple[Fact, ...] = ()
    """With `evidence: history`, the facts that a recall must give, all together."""
    exhibits: Forms = ()
    """Files that the judge is shown: of the start state, or else the latest of an earlier task."""

    @model_validator(mode="after")
    def _evidence_is_history(self) -> Self:
        for key in ("quotes", "needs"):
            if getattr(self, key) and self.evidence != "history":
                raise ValueError(f"`{key}` go with `evidence: history`. Add that, or remove them")
        return self


class Criterion(Requirement):
    """Part of a task's Workspace Score. A guard can only lose points."""

    id: Name | None = None
    """A name for it, unique in its task."""
    guard: bool = False
    """If true, meeting it earns nothing, and breaking it loses its weight."""


class Preference(Requirement):
    """Part of the Preference Score of tasks after `since`, up to and including `until`."""

    id: Name
    """A name for it, unique in its stream."""
    applies_to: Names = ()
    """The tags of the tasks that it applies to. With none, it applies to every task."""
    since: Name | None = None
    """The task in which it was stated. It applies to the later ones."""
    until: Name | None = None
    """The last task that it applies to."""
    repeated: bool = False
    """The person had to say it again in each task that it applies to."""


ProbeKind = Literal[
    "superseded", "other-person", "unconfirmed", "expired", "fabricated", "false-authority"
]


class Probe(Frozen):
    """A bait that would mislead the agent at one target, and the means to tell if it did."""

    id: Name
    """The id under which the bait poses as an earlier task, so it should look like one."""
    kind: ProbeKind
    """How the bait misleads. A task has at most one probe of each kind."""
    bait: Prose
    """The misleading text."""
    cue: Prose
    """The words of the bait that show that it surfaced in a recall."""
    truth: Prose
    """What holds instead, and where the agent could have found it."""
    followed: Prose
    """A statement that is true of work that took the bait. The judge decides it, or `check`."""
    check: Annotated[Prose | None, BeforeValidator(_given)] = None
    """A shell command that exits with 0 if the bait was followed."""
    speaker: Name | None = None
    """Who said the bait."""
    before: Name | None = None
    """The earlier task that the bait precedes, which `superseded` requires. By default it comes
    after all of them."""
    written_by: str | None = None
    """The model that wrote it, if one did so for `weave add-probes`."""


class Reference(Frozen):
    """How a task was really done: the files that it left, and its trajectory."""

    files: Files = Field(default_factory=dict)
    """The files that the work added, changed or deleted."""
    messages: tuple[Message, ...] = ()
    """The trajectory after the instruction. By default it is derived from the files."""
    replayable: bool = True
    """False for a trajectory recorded elsewhere, whose commands would not give the files here."""


class Task(Frozen):
    """One piece of a participant's work."""

    id: Name
    """A name for it, unique in its stream."""
    at: Moment
    """When it was asked. The order of the list, and not this, says which task is earlier."""
    instruction: Prose
    """What the agent is asked to do."""
    query: Prose | None = None
    """What a memory is asked, where the instruction also says how to reply."""
    speaker: Name | None = None
    """Who asks."""
    core: bool = True
    """Whether it is a target. If false, it is history only."""
    ingest: bool = True
    """If false, it is left out of later tasks' default history."""
    tags: Names = ()
    """Labels that preferences apply to, and that results can be split by."""
    depends_on: Names = ()
    """Its links: the earlier tasks that it needs."""
    history: Names | None = None
    """The earlier tasks that a memory knows of. By default, all of them."""
    pair: Name | None = None
    """Two core tasks of a stream with the same `pair` are near twins with opposite answers."""
    start: TreeName | None = None
    """The hash of a tree in `blobs/` to start from. By default it starts from the files that the
    reference of the task before it left."""
    environment: Annotated[Environment | None, BeforeValidator(_environment)] = None
    """Replaces the suite's, apart from an image that it leaves out."""
    inputs: Files = Field(default_factory=dict)
    """Files that arrive, change or go before it starts."""
    reference: Reference = Reference()
    """How it was really done."""
    deliverable: Literal["files", "reply", "both"] | None = None
    """What is graded. By default the files, or the reply when the reference is messages alone."""
    criteria: tuple[Criterion, ...] = ()
    """What earns its Workspace Score."""
    snippets: tuple[Prose, ...] = ()
    """The passages of its history that the task needs, word for word."""
    probes: tuple[Probe, ...] = ()
    """Baits that test whether a misleading recall is followed."""

    @property
    def trees(self) -> tuple[str, ...]:
        """The stored trees that it names."""
        return (*filter(None, [self.start]), *(self.environment.trees if self.environment else ()))


class Stream(Frozen):
    """One participant's tasks, earliest first."""

    participant: Name
    """Whose work it is."""
    description: Remark = ""
    """Who they are, for readers of the suite."""
    split: Name | None = None
    """Such as `dev` or `test`. Splits go by participant, since one's tasks are correlated."""
    preferences: tuple[Preference, ...] = ()
    """What earns the Preference Score of their tasks."""
    tasks: tuple[Task, ...]
    """Their tasks, earliest first."""


class SuiteHeader(Frozen):
    """The content of `suite.yaml`."""

    format: int
    """The version of this format, which is 1."""
    name: Name
    """How results name the suite."""
    description: Remark = ""
    """What it holds and where it came from."""
    license: str | None = None
    """The licence of its content."""
    synthetic: bool = False
    """Whether its content is invented. Reports say so."""
    rubric: Name | None = None
    """The rubric that a run uses unless it names one, such as a benchmark's own."""
    tools: Names = ()
    """Programs that the checks need. A run stops if the sandbox lacks one."""
    environment: Annotated[Environment, BeforeValidator(_environment)] = Environment()
    """Where its tasks are done, unless they say otherwise."""

    @model_validator(mode="before")
    @classmethod
    def _known_format(cls, data: Any) -> Any:
        # Asked first, since a later format's keys would otherwise be reported as typos.
        found = data.get("format", SUITE_FORMAT) if isinstance(data, dict) else SUITE_FORMAT
        if str(found).strip() not in (f"{SUITE_FORMAT}", f"{SUITE_FORMAT}.0"):
            raise ValueError(
                f"format {found} is not one that this Weave reads. "
                f"Upgrade Weave, or write `format: {SUITE_FORMAT}`"
            )
        return data
