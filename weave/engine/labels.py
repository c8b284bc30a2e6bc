"""The models and memories that a run names, each under one label however many blocks name it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from weave.arms.kinds import control_names
from weave.errors import InputError
from weave.memory.spec import MemorySpec, read_memory_spec
from weave.models.spec import ModelSpec, read_model_spec
from weave.reading.options import label_with_options
from weave.settings import RunConfig
from weave.sweep import split_label


def label_memories(
    groups: Sequence[Sequence[object]],
) -> tuple[dict[str, MemorySpec], list[list[str]]]:
    """Every memory by its label, and each group's labels. Controls are left out."""
    controls = control_names()
    specs: dict[object, tuple[str | None, MemorySpec]] = {}
    keys: list[list[object]] = []
    for group in groups:
        keys.append([])
        for chosen, source in (split_label(each) for each in group if each not in controls):
            if source in controls or chosen in controls:
                raise InputError(f"A control keeps its name, so {chosen}={source} cannot be.")
            spec = read_memory_spec(source, also_known=controls)
            # A file is run afresh for each mention, so its class is known by its name alone.
            origin = spec.origin if isinstance(source, str) else spec.value
            keys[-1].append((chosen, origin, repr(sorted(spec.options.items()))))
            specs.setdefault(keys[-1][-1], (chosen, spec))
    labels = dict(zip(specs, _labels(list(specs.values()), controls), strict=True))
    listed = [[labels[key] for key in group] for group in keys]
    for each in (labels.values(), *listed):
        _require_distinct("memory", each)
    return {labels[key]: spec for key, (_, spec) in specs.items()}, listed


def label_models(config: RunConfig) -> tuple[dict[str, ModelSpec], list[list[str]]]:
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
                raise InputError(f"Two models have the label {spec.label}. Give each a label=.")
    return specs, listed


def _labels(memories: list[tuple[str | None, MemorySpec]], taken: Sequence[str]) -> list[str]:
    """Two classes of one name get their modules too, and options that are hidden a number."""
    origins: dict[str, set[str]] = {name: {name} for name in taken}
    for _, spec in memories:
        origins.setdefault(spec.label, set()).add(spec.origin)
    labels, uses = [], Counter[str]()
    for chosen, spec in memories:
        is_clear = len(origins[spec.label]) == 1
        label = spec.label if is_clear else label_with_options(spec.origin, spec.options)
        uses[label] += not chosen
        labels.append(chosen or (f"{label} #{uses[label]}" if uses[label] > 1 else label))
    return labels


def _require_distinct(what: str, labels: Iterable[str]) -> None:
    for label, count in Counter(labels).items():
        if count > 1:
            raise InputError(f"The {what} {label} is given twice. Remove one, or rename it.")
