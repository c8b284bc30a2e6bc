"""The parts of a config that make it a sweep: blocks, switches and named models."""

import json
import os
import re
from collections.abc import Mapping
from numbers import Real
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import quote

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, model_validator

from weave.frozen import Frozen
from weave.reading.yaml_file import typed

_LABELLED = re.compile(r"([^=?:/\\]+)=(.+)", re.DOTALL)


def several(value: Any) -> Any:
    """One value may stand for a list of one."""
    if isinstance(value, str) and ", " in value and "?" not in value:
        raise ValueError(f"put several values in brackets, as [{value}]")
    if isinstance(value, Mapping):
        return [{label: each} for label, each in value.items()]
    return [value] if isinstance(value, str | Real | os.PathLike) or callable(value) else value


def split_label(source: object) -> tuple[str | None, object]:
    """A memory may be given as `label=memory`, or as `{label: memory}`."""
    if isinstance(source, Mapping):
        ((label, memory),) = source.items()
        return str(label), memory
    found = _LABELLED.fullmatch(source) if isinstance(source, str) else None
    return (found[1].strip(), found[2]) if found else (None, source)


def _absolute(path: Path) -> Path:
    """At once, since a memory may change the working folder."""
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111


def _memory(value: Any) -> Any:
    is_labelled = isinstance(value, dict) and len(value) == 1
    (source,) = value.values() if is_labelled else [value]
    if source is None or isinstance(source, dict | list):
        raise ValueError("write a memory as one text, such as bm25?top_k=3")
    return value


def _named_model(value: Any) -> Any:
    """Keys with values become the one text that a model is everywhere else."""
    if not isinstance(value, Mapping):
        return value
    options = dict(value)
    name = options.pop("model", None)
    if not isinstance(name, str):
        raise ValueError("say which model this is, as in `model: openai/gpt-5.5`")
    for key, option in options.items():
        if option is None:
            raise ValueError(f"{key} has no value. Give it one, or remove it")
        text = option if isinstance(option, str) else json.dumps(typed(option))
        name = with_option(name, key, text)
    return name


def with_option(model: str, key: str, value: str) -> str:
    """A model's text with one more option."""
    return f"{model}{'&' if '?' in model else '?'}{key}={quote(value, safe=':/')}"


AbsolutePath = Annotated[Path, AfterValidator(_absolute)]
Paths = Annotated[tuple[AbsolutePath, ...], BeforeValidator(several)]
Texts = Annotated[tuple[str, ...], BeforeValidator(several)]
MemorySource = Annotated[Any, BeforeValidator(_memory)]
Memories = Annotated[tuple[MemorySource, ...], BeforeValidator(several)]
Budgets = Annotated[tuple[PositiveInt, ...], BeforeValidator(several), Field(min_length=1)]
Repeats = Annotated[int, Field(ge=1, le=1000)]
NamedModel = Annotated[str, BeforeValidator(_named_model)]


class Block(Frozen):
    """Each of its models with each of its memories, at each budget.

    In a config, a key that a block leaves out has the value that stands outside the blocks.
    """

    models: Texts = ()
    """The agent's models."""
    memories: Memories = ()
    """The memories and controls."""
    recall_budget: Budgets = ()
    """The budgets, in tokens."""
    repeats: Repeats = 1
    """How many episodes each of its arms has at each target."""
    switches: bool = True
    """Whether its models run the switch matrix, if there is one."""


class Switch(Frozen):
    """One mechanism, which is either given to the agent or not."""

    memory: MemorySource = None
    """A memory whose recall the agent gets. One switch at most may have one."""
    recall_budget: PositiveInt | None = None
    """That memory's budget. By default, the largest outside the blocks."""
    instructions: str = ""
    """More text for the agent's instructions."""
    skills: Paths = ()
    """Files or folders that the agent may read, under `/weave/skills`."""
    tools: Paths = ()
    """Programs, or folders of them, that are put on the agent's `PATH`."""
    tags: Texts = ()
    """The tags of the tasks that test it. By default, its name."""

    @model_validator(mode="after")
    def _switches_something(self) -> Self:
        if not (self.memory or self.instructions.strip() or self.skills or self.tools):
            raise ValueError("give this switch a memory, instructions, skills or tools")
        if self.recall_budget and not self.memory:
            raise ValueError("recall_budget needs a memory")
        return self
