"""Every setting of a run, declared once for Python, the command line and config files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from weave.agents.contract import AgentLimits
from weave.errors import InputError
from weave.frozen import Frozen
from weave.models.spec import DEFAULT_EMBEDDER
from weave.reading.problems import parse, suggestion
from weave.reading.yaml_file import Document, Place, read_yaml
from weave.suite.sources import is_suite_path
from weave.suite.suite import Suite, Target
from weave.sweep import (
    AbsolutePath,
    Block,
    Budgets,
    Memories,
    NamedModel,
    Repeats,
    Switch,
    Texts,
    several,
    split_label,
    with_option,
)

DEFAULT_RECALL_BUDGET = 4000
DEFAULT_RUBRIC = "checklist"
MAX_WORKERS = 1024

_SWEPT = ("models", "memories", "recall_budget", "repeats")
_MEMORIES = ("memories", "memory")
_PLUGINS = (*_MEMORIES, "rubric", "agent", "sandbox")
_AGENTS_FILE = re.compile(r"@\{(?![~/])")
_LIMITS = AgentLimits()
_Several = BeforeValidator(several)


@dataclass(frozen=True)
class Setting:
    """Where a setting is used, beside `weave run`."""

    commands: tuple[str, ...] = ()
    flag: str | None = ""
    """Its flag, where that is not its name. None if only Python and files can give it."""
    stored: bool = False
    """Whether a run's manifest holds it as it was given."""


_RECALL = ("recall",)
_TARGETS = ("recall", "validate")
_SPENDING = ("recall", "rescore", "diagnose")
_SANDBOXED = ("rescore", "diagnose")


class RunConfig(Frozen, use_attribute_docstrings=True):
    """The settings of one invocation."""

    suite: Annotated[Any, Setting(_RECALL, flag=None)]
    """A built-in suite such as office?seed=2, a folder, or a Hub id as owner/name@revision."""
    out: Annotated[AbsolutePath | None, Setting(_RECALL)] = None
    """The run folder. Give the same one again to resume."""
    models: Annotated[Texts, Setting(flag="--model")] = ()
    """The agent's model: a litellm name, or local/ and a Hub id."""
    memories: Annotated[Memories, Setting(_RECALL, "--memory")] = ()
    """A name, module:Class or file.py:Class, then optionally ?key=value&...; or one of the
    controls oracle, placebo, sources and archive; or native, the agent's own memory."""
    judge: Annotated[str | None, Setting(("diagnose",))] = None
    """The model that decides what no check can."""
    memory_model: Annotated[str | None, Setting(_RECALL)] = None
    """The chat model of the memories that ask one."""
    embedder: Annotated[str, Setting(("recall", "diagnose"))] = DEFAULT_EMBEDDER
    """The embedding model. The default is local and English, and a multilingual one takes its
    place for a participant who does not write in Latin letters."""
    agent: Annotated[Any, Setting()] = "shell"
    """shell, codex, claude-code, command:COMMAND or your own class; or reference or noop, which
    use no model and prove a suite."""
    rubric: Annotated[Any, Setting(("rescore",))] = None
    """checklist, checks, graded, none, another that `weave list` names, or your own class. The
    default is the suite's own, or else checklist."""
    recall_budget: Annotated[Budgets, Setting(_RECALL)] = (DEFAULT_RECALL_BUDGET,)
    """How many tokens of recall an episode may get. Each budget makes an arm of its own."""
    delivery: Annotated[
        tuple[Literal["prompt", "tool"], ...], _Several, Field(min_length=1), Setting()
    ] = ("prompt",)
    """prompt puts a memory's recall before the task, and tool lets the agent search it."""
    learn_from: Annotated[
        tuple[Literal["reference", "own"], ...], _Several, Field(min_length=1), Setting()
    ] = ("reference",)
    """reference gives a memory the recorded work, and own the tested agent's own episodes."""
    feedback: Annotated[Literal["none", "outcome", "correction"], Setting()] = "outcome"
    """What a memory is told after one of the agent's own episodes: none, the outcome as scores,
    or a correction that also names what was not met."""
    probes: Annotated[
        tuple[Literal["recall", "history"], ...], _Several, Setting(_RECALL, stored=True)
    ] = ()
    """Where to plant the suite's misleading baits: in the recall, or in the history."""
    split: Annotated[str | None, Setting(_RECALL, stored=True)] = None
    """Use only the streams of this split."""
    participants: Annotated[Texts, Setting(_TARGETS, "--participant", stored=True)] = ()
    """Use only this participant."""
    sample: Annotated[PositiveInt | None, Setting(_TARGETS, stored=True)] = None
    """Use only this many targets, taking the participants in turn. A larger sample holds a
    smaller one, and histories stay whole."""
    seed: Annotated[int, Setting(_RECALL, stored=True)] = 0
    """The seed of samples, placebos and memories."""
    repeats: Annotated[Repeats, Setting()] = 1
    """How many episodes each arm has at each target."""
    stop_early: Annotated[bool, Setting()] = False
    """Look at the results at a few planned points, and stop each arm once its answer is known."""
    margin: Annotated[float, Field(ge=0, le=100), Setting()] = 5
    """With --stop-early, an effect within this many points counts as none."""
    between: Annotated[Texts, Setting()] = ()
    """With --stop-early, give this twice to stop two arms once their difference is known."""
    sandbox: Annotated[Any, Setting((*_SANDBOXED, "validate"))] = None
    """docker, bubblewrap or your own class. The default is Docker, if it answers."""
    image: Annotated[str | None, Setting(("validate",), stored=True)] = None
    """The Docker image, for the tasks that name none."""
    network: Annotated[Literal["none", "build", "open"], Setting(("validate",), stored=True)] = (
        "none"
    )
    """Who may use the network: none; build, for image builds; or open, for agents too."""
    executor: Annotated[Literal["threads", "ray"], Setting(_SANDBOXED, stored=True)] = "threads"
    """threads works on this machine, and ray on a cluster."""
    workers: Annotated[
        int, Field(ge=1, le=MAX_WORKERS), Setting((*_SPENDING, "validate"), stored=True)
    ] = 8
    """How many episodes, or memories, work at once."""
    max_steps: Annotated[PositiveInt, Setting(stored=True)] = _LIMITS.max_steps
    """How many model calls an episode may make."""
    max_seconds: Annotated[PositiveFloat, Setting(stored=True)] = _LIMITS.max_seconds
    """How long an episode may take, less its waits on rate limits. Unless this is given, a
    task's own limit holds."""
    max_tokens: Annotated[PositiveInt | None, Setting(stored=True)] = None
    """How many tokens an episode may use, in and out."""
    max_cost: Annotated[NonNegativeFloat | None, Setting(_SPENDING, stored=True)] = None
    """Stop once the folder has spent this many US dollars. Raise it to go on."""
    memory_timeout: Annotated[PositiveFloat, Setting(_RECALL, stored=True)] = 600
    """How many seconds one call to a memory may take, less its waits on models."""
    named_models: Annotated[dict[str, NamedModel], Setting(flag=None)] = Field(default_factory=dict)
    """Short names for models with their options."""
    blocks: Annotated[tuple[Block, ...], Setting(flag=None)] = ()
    """Parts of a sweep, each of which crosses its own models, memories and budgets."""
    switches: Annotated[dict[str, Switch], Setting(flag=None)] = Field(default_factory=dict)
    """Mechanisms that are each tried alone, and all together."""

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        """Where each is used, by its name."""
        return {
            name: next(each for each in field.metadata if isinstance(each, Setting))
            for name, field in cls.model_fields.items()
        }

    @classmethod
    def names_for(cls, command: str) -> list[str]:
        """The settings of one command."""
        used = cls.settings().items()
        return [name for name, setting in used if command == "run" or command in setting.commands]

    def limits(self, target: Target) -> AgentLimits:
        """A task's own time limit holds unless the user set one."""
        native = target.environment.native
        own = native.agent_seconds if native and "max_seconds" not in self.model_fields_set else 0
        return AgentLimits(
            max_steps=self.max_steps,
            max_seconds=own or self.max_seconds,
            max_tokens=self.max_tokens,
        )

    @property
    def folder(self) -> Path:
        if self.out is None:
            raise InputError("Name a folder for the run's records, such as --out runs/first.")
        return self.out

    @property
    def whole_blocks(self) -> list[Block]:
        """The blocks with every key filled in. A run that has none is one block."""
        return [
            block.model_copy(
                update={k: getattr(self, k) for k in _SWEPT if k not in block.model_fields_set}
            )
            for block in self.blocks or (Block(),)
        ]

    @property
    def all_budgets(self) -> list[int]:
        """Every block's budgets, smallest first."""
        return sorted({budget for block in self.whole_blocks for budget in block.recall_budget})

    def rubric_for(self, suite: Suite) -> object:
        return self.rubric or suite.header.rubric or DEFAULT_RUBRIC

    def spell_out(self, model: str) -> str:
        """A model's whole text, if this is the name of one of the `named_models`."""
        if model in self.named_models:
            return with_option(self.named_models[model], "label", model)
        name = model.partition("?")[0]
        if name in self.named_models:
            raise InputError(f"{name} is a named model. Give its options under named_models.")
        if "/" not in name and (hint := suggestion(name, list(self.named_models), cutoff=0.8)):
            raise InputError(f"No model is named {name!r}.{hint} Or else write provider/model.")
        return model


def read_config(settings: Mapping[str, Any], file: Path | None = None) -> RunConfig:
    """The settings that are not None, over those of an optional YAML or JSON file."""
    given = {key: value for key, value in settings.items() if value is not None}
    document = read_yaml(file) if file else Document(Path(), {})
    if not isinstance(document.data, dict):
        raise InputError(f"{file}:1: expected settings, such as `suite: starter`.")
    from_file = _resolved(document.data, document.path.parent, overruled=set(_SWEPT) & set(given))
    if "suite" not in given and "suite" not in from_file:
        raise InputError("Name a suite, such as starter. `weave list` shows the built-in ones.")
    if (from_file | given).get("max_cost", 0) is None:
        raise InputError(
            f"{document.locate(('max_cost',))}: max_cost is blank. "
            "Give an amount, or remove the key to run with no limit."
        )

    def locate(place: Place) -> str:
        return "" if file is None or (place and place[0] in given) else document.locate(place)

    return parse(RunConfig, from_file | given, locate)


def _resolved(settings: Any, base: Path, overruled: set[str]) -> Any:
    """A file's settings with their paths made its own, less those that a flag overrules."""
    if not isinstance(settings, dict):
        return settings
    kept = {key: _beside(base, key, v) for key, v in settings.items() if key not in overruled}
    if isinstance(blocks := kept.get("blocks"), list):
        kept["blocks"] = [_resolved(block, base, overruled) for block in blocks]
    if isinstance(switches := kept.get("switches"), dict):
        kept["switches"] = {name: _resolved(each, base, set()) for name, each in switches.items()}
    return kept


def _beside(base: Path, key: str, value: Any) -> Any:
    """A path in a file is relative to that file, wherever the command is run."""
    if key in ("memories", "skills", "tools") and isinstance(value, list):
        return [_beside(base, key, each) for each in value]
    if key in _MEMORIES and isinstance(value, dict):
        return {label: _beside(base, key, each) for label, each in value.items()}
    if not isinstance(value, str):
        return value
    label, memory = split_label(value)
    if key in _MEMORIES and label:
        return {label: _beside(base, key, memory)}
    if key == "agent" and value.startswith("command:"):
        return _AGENTS_FILE.sub(lambda _: f"@{{{base}/", value)
    is_path = (
        key in ("out", "skills", "tools")
        or (key == "suite" and is_suite_path(value, base))
        or (key in _PLUGINS and ".py:" in value.partition("?")[0])
    )
    if not is_path or value.startswith(("~", "/")):
        return str(value)
    return f"{base}/{value}"
