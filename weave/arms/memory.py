"""Makes each memory's arms: one for each budget, delivery and source of learning."""

from collections.abc import Iterator, Mapping
from itertools import product

from weave.arms.contract import BASELINE, Arm, Request
from weave.arms.folder import FolderArm
from weave.arms.learning import MemoryArm
from weave.arms.recall import RecallArm
from weave.arms.tool import ToolArm
from weave.memory.contract import FolderMemory
from weave.memory.spec import MemorySpec
from weave.store.manifest import ArmRow


class MemoryArms(Arm):
    """The arms that the controls and the probes are made from."""

    rank = 10

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        named = request.memories.items()
        own = (arms_of(request, label, spec, request.budgets) for label, spec in named)
        return [*arms, *(arm for each in own for arm in each)]


def arms_of(
    request: Request, label: str, spec: MemorySpec, budgets: Mapping[str, int]
) -> Iterator[MemoryArm]:
    """One memory's arms. A folder memory has one way to reach the agent, whatever is asked."""
    config, is_folder = request.config, issubclass(spec.value, FolderMemory)
    selected = frozenset(target.address for target in request.targets)
    for delivery, source in product(["tool"] if is_folder else config.delivery, config.learn_from):
        kind = FolderArm if is_folder else ToolArm if delivery == "tool" else RecallArm
        is_read_as_files = kind is FolderArm and not spec.declares("serves_tools")
        unlimited = is_read_as_files or (
            kind is RecallArm and spec.declares("fills_context_window")
        )
        shape = ("/tool" if kind is ToolArm else "") + ("/own" if source == "own" else "")
        for suffix, budget in [("", None)] if unlimited else budgets.items():
            row = ArmRow(
                name=label + shape + suffix,
                kind="memory",
                memory=label,
                budget=budget,
                baseline=BASELINE,
                delivery=delivery,
                learn_from=source,
                feedback=config.feedback if source == "own" else None,
            )
            yield kind(row, selected)
