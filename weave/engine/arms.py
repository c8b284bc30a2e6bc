"""The arms that some memories, budgets, controls and probes make."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from weave.errors import InputError
from weave.memory.spec import BASELINE, ORACLE, PLACEBO, SOURCES, MemorySpec
from weave.settings import RunConfig
from weave.store.manifest import Arm
from weave.suite.schema import ProbeKind
from weave.suite.suite import Target
from weave.sweep import Block


def make_arms(
    config: RunConfig, block: Block, memories: Mapping[str, MemorySpec], targets: Sequence[Target]
) -> list[Arm]:
    """One block's arms. An arm comes after the one that it is made from."""
    if PLACEBO in block.memories and not memories:
        raise InputError("A placebo matches a memory's length. Add one, such as --memory bm25.")
    if SOURCES in block.memories and not memories:
        raise InputError("Sources are added to a memory's recall. Add one, such as --memory bm25.")
    # A name must mean one arm in every block.
    several = len(all_budgets(config)) > 1
    suffixes = {f"@{each}" if several else "": each for each in sorted(block.recall_budget)}
    arms = [Arm(name=BASELINE, kind="none", memory=BASELINE)]
    for memory, spec in memories.items():
        unlimited = spec.declares("fills_context_window")
        for suffix, budget in [("", None)] if unlimited else suffixes.items():
            arm = Arm(
                name=memory + suffix, kind="memory", memory=memory, budget=budget, baseline=BASELINE
            )
            arms += [arm, *_controls_of(arm, block)]
    arms += [
        Arm(name=ORACLE + suffix, kind="oracle", memory=ORACLE, budget=budget, baseline=BASELINE)
        for suffix, budget in suffixes.items()
        if ORACLE in block.memories
    ]
    return [*arms, *_probe_arms(config, arms, targets)]


def all_budgets(config: RunConfig) -> list[int]:
    """Every block's budgets, smallest first."""
    return sorted({budget for block in config.whole_blocks for budget in block.recall_budget})


def covers(arm: Arm, target: Target) -> bool:
    """A probe's arm runs only where there is a probe of its kind."""
    return arm.probe is None or target.probe(arm.probe) is not None


def _controls_of(arm: Arm, block: Block) -> Iterator[Arm]:
    if PLACEBO in block.memories:
        placebo = {"name": f"{PLACEBO}:{arm.name}", "kind": "placebo", "memory": PLACEBO}
        yield arm.model_copy(update={**placebo, "matches": arm.name})
    if SOURCES in block.memories and arm.budget is not None:
        yield arm.model_copy(update={"name": f"{arm.name}+{SOURCES}", "with_sources": True})


def _probe_arms(config: RunConfig, arms: list[Arm], targets: Sequence[Target]) -> Iterator[Arm]:
    kinds = [kind for kind in get_args(ProbeKind) if any(t.probe(kind) for t in targets)]
    if config.probes and not kinds:
        raise InputError(
            "None of these targets has a probe. Choose more targets, declare `probes` in the "
            "suite, or have a model write some with `weave add-probes`."
        )
    memories = [arm for arm in arms if arm.kind == "memory"]
    if "history" in config.probes and not memories:
        raise InputError("A bait in the history tests a memory. Add one, such as --memory bm25.")
    no_recall = arms[0].model_copy(update={"budget": max(all_budgets(config))})
    recalling = [arm for arm in arms if arm.kind in ("memory", "oracle")] or [no_recall]
    for plant in dict.fromkeys(config.probes):
        for clean in memories if plant == "history" else recalling:
            for kind in kinds:
                yield Arm(
                    name=f"{clean.name}+{kind}:{plant}",
                    kind="probe",
                    memory=clean.memory,
                    budget=clean.budget,
                    baseline=clean.name,
                    probe=kind,
                    plant=plant,
                )
