"""The arms of the switch matrix: each switch alone, and all on. All off is the baseline."""

from collections.abc import Iterator, Mapping, Sequence

from weave.agents.patch import NO_PATCH, AgentPatch, read_patch
from weave.errors import InputError
from weave.memory.spec import BASELINE, CONTROLS, MemorySpec
from weave.settings import RunConfig
from weave.store.manifest import Arm
from weave.suite.suite import Target

ALL_ON = "all-on"


def switched_memory(config: RunConfig) -> list[object]:
    """The one memory among the switches, if there is one."""
    named = [name for name, switch in config.switches.items() if switch.memory]
    if len(named) > 1:
        raise InputError(
            f"The switches {' and '.join(named)} each have a memory, and an episode has one "
            "recall. Keep one, and compare the others under `memories`."
        )
    sources = [config.switches[name].memory for name in named]
    if any(source in CONTROLS for source in sources):
        raise InputError(f"The switch {named[0]} has a control. List that under `memories`.")
    return sources


def switch_arms(
    config: RunConfig, memories: Mapping[str, MemorySpec]
) -> tuple[list[Arm], dict[str, AgentPatch]]:
    """The arms, and each one's patch by its name. `memories` holds the switched memory alone."""
    patches = {
        name: read_patch(instructions=each.instructions, skills=each.skills, tools=each.tools)
        for name, each in config.switches.items()
    }
    settings: dict[str, tuple[str, ...]] = {f"only:{name}": (name,) for name in patches}
    if len(patches) > 1:
        settings[ALL_ON] = tuple(patches)
    joined = {arm: sum((patches[name] for name in on), NO_PATCH) for arm, on in settings.items()}
    return [_arm(config, memories, arm, on, joined[arm]) for arm, on in settings.items()], joined


def untested_switches(arms: Sequence[Arm], targets: Sequence[Target]) -> Iterator[str]:
    """A warning for each switch that no target is tagged for."""
    present = {tag for target in targets for tag in target.task.tags}
    for arm in arms:
        if len(arm.switches) == 1 and present.isdisjoint(arm.tags):
            yield (
                f"No target has the tag {' or '.join(arm.tags)}, so the switch {arm.switches[0]} "
                "has no tasks of its own. Name their tags in its `tags`."
            )


def _arm(
    config: RunConfig,
    memories: Mapping[str, MemorySpec],
    name: str,
    on: tuple[str, ...],
    patch: AgentPatch,
) -> Arm:
    arm = Arm(
        name=name,
        kind="switch",
        memory=BASELINE,
        baseline=BASELINE,
        switches=on,
        tags=tuple(dict.fromkeys(t for each in on for t in config.switches[each].tags or (each,))),
        patch=next(iter(patch.identity), None),
    )
    recalling = next((config.switches[each] for each in on if config.switches[each].memory), None)
    if recalling is None:
        return arm
    ((memory, spec),) = memories.items()
    budget = recalling.recall_budget or max(config.recall_budget)
    unlimited = spec.declares("fills_context_window")
    return arm.model_copy(
        update={"kind": "memory", "memory": memory, "budget": None if unlimited else budget}
    )
