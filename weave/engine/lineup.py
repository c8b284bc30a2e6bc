"""The models and memories that a run names, each under one label however many blocks name it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from weave.errors import InputError
from weave.memory.spec import CONTROLS, MemorySpec, read_memory_spec
from weave.models.spec import ModelSpec, read_model_spec
from weave.reading.options import label_with_options
from weave.settings import RunConfig


def line_up_memories(
    groups: Sequence[Sequence[object]],
) -> tuple[dict[str, MemorySpec], list[list[str]]]:
    """Every memory by its label, and each group's labels. Controls are left out."""
    specs: dict[object, MemorySpec] = {}
    keys: list[list[object]] = []
    for group in groups:
        keys.append([])
        for source in (source for source in group if source not in CONTROLS):
            spec = read_memory_spec(source)
            # A file is run afresh for each mention, so its class is known by its name alone.
            origin = spec.origin if isinstance(source, str) else spec.factory
            key = origin, repr(sorted(spec.options.items()))
            specs.setdefault(key, spec)
            keys[-1].append(key)
    uses = Counter([*(spec.label for spec in specs.values()), *CONTROLS])
    labels = {
        key: spec.label if uses[spec.label] == 1 else label_with_options(spec.origin, spec.options)
        for key, spec in specs.items()
    }
    listed = [[labels[key] for key in group] for group in keys]
    for each in (labels.values(), *listed):
        _require_distinct("memory", each)
    return {labels[key]: spec for key, spec in specs.items()}, listed


def line_up_models(config: RunConfig) -> tuple[dict[str, ModelSpec], list[list[str]]]:
    """Every agent model by its label, and each block's labels."""
    specs: dict[str, ModelSpec] = {}
    listed = []
    for number, block in enumerate(config.whole_blocks, 1):
        if not block.models:
            raise InputError(
                f"Block {number} has no `models`. Give it some, or name them outside the blocks."
                if config.blocks
                else "Name the agent's model, such as --model openai/gpt-5.5."
            )
        own = [read_model_spec(config.spell_out(model)) for model in block.models]
        listed.append([spec.label for spec in own])
        _require_distinct("model", listed[-1])
        for spec in own:
            if specs.setdefault(spec.label, spec) != spec:
                raise InputError(f"Two models have the label {spec.label}. Rename one.")
    return specs, listed


def _require_distinct(what: str, labels: Iterable[str]) -> None:
    for label, count in Counter(labels).items():
        if count > 1:
            raise InputError(f"The {what} {label} is given twice. Remove one, or rename its class.")
