"""Everything that a run can be told, from Python, flags or a file."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from weave.agents.contract import AgentLimits
from weave.errors import InputError
from weave.frozen import Frozen
from weave.plugins import suggestion
from weave.reading.problems import parse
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
    with_option,
)

DEFAULT_RECALL_BUDGET = 4000
DEFAULT_RUBRIC = "checklist"
MAX_WORKERS = 1024

_SWEPT = ("models", "memories", "recall_budget", "repeats")
_AGENTS_FILE = re.compile(r"@\{(?![~/])")


class RunConfig(Frozen):
    """The settings of one invocation. `docs/running.md` describes each."""

    suite: Any
    out: AbsolutePath | None = None
    models: Texts = ()
    memories: Memories = ()
    judge: str | None = None
    memory_model: str | None = None
    embedder: str | None = None
    rubric: str | None = None
    recall_budget: Budgets = (DEFAULT_RECALL_BUDGET,)
    probes: Annotated[tuple[Literal["recall", "history"], ...], BeforeValidator(several)] = ()
    agent: str = "shell"
    sandbox: str | None = None
    image: str | None = None
    network: Literal["none", "build", "open"] = "none"
    executor: Literal["threads", "ray"] = "threads"
    workers: int = Field(default=8, ge=1, le=MAX_WORKERS)
    repeats: Repeats = 1
    split: str | None = None
    participants: Texts = ()
    sample: PositiveInt | None = None
    seed: int = 0
    max_steps: PositiveInt = AgentLimits.model_fields["max_steps"].default
    max_seconds: PositiveFloat = AgentLimits.model_fields["max_seconds"].default
    max_tokens: PositiveInt | None = None
    max_cost: NonNegativeFloat | None = None
    memory_timeout: PositiveFloat = 600
    named_models: dict[str, NamedModel] = Field(default_factory=dict)
    blocks: tuple[Block, ...] = ()
    switches: dict[str, Switch] = Field(default_factory=dict)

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

    def rubric_for(self, suite: Suite) -> str:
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
    if not isinstance(value, str):
        return value
    if key == "agent":
        return _AGENTS_FILE.sub(lambda _: f"@{{{base}/", value)
    is_path = (
        key in ("out", "skills", "tools")
        or (key == "suite" and is_suite_path(value, base))
        or (key in ("memories", "memory") and ".py:" in value.partition("?")[0])
    )
    if not is_path or value.startswith(("~", "/")):
        return str(value)
    return f"{base}/{value}"
