"""Expands settings into targets and arms. Nothing is called, downloaded or written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import product, zip_longest

from weave.agents.patch import AgentPatch
from weave.agents.spec import AgentSpec, read_agent_spec
from weave.engine.arms import all_budgets, covers, make_arms
from weave.engine.lineup import line_up_memories, line_up_models
from weave.engine.switching import switch_arms, switched_memory
from weave.errors import InputError
from weave.hashing import digest
from weave.memory.spec import MemorySpec
from weave.models.spec import DEFAULT_EMBEDDER, ModelSpec, read_model_spec
from weave.plugins import plugin_names, suggestion
from weave.scoring.rubric import NO_RUBRIC, Rubric, choose_rubric
from weave.settings import RunConfig
from weave.store.manifest import Arm, EpisodeRow
from weave.suite.sources import load_suite
from weave.suite.suite import Suite, Target, require_targets


@dataclass(frozen=True)
class Plan:
    """What one invocation will do. With no `agents`, it only recalls."""

    config: RunConfig
    suite: Suite
    targets: list[Target]
    arms: list[Arm]
    memories: dict[str, MemorySpec]
    """By label."""
    agent: AgentSpec
    agents: Mapping[str, ModelSpec | None]
    """By label. The proving agents have no model."""
    cells: dict[tuple[str, str], int]
    """The repeats of each model in each arm that it has."""
    patches: dict[str, AgentPatch]
    """By arm, for those that have one."""
    rubric_name: str
    rubric: Rubric | None
    judge: ModelSpec | None
    probe_judge: ModelSpec | None
    memory_model: ModelSpec | None
    embedder: ModelSpec

    @property
    def repeats(self) -> int:
        """The most that any arm has."""
        return max(self.cells.values(), default=1)

    @property
    def all_models(self) -> list[ModelSpec]:
        """In whatever role."""
        others = (self.judge, self.probe_judge, self.memory_model, self.embedder)
        return [spec for spec in (*self.agents.values(), *others) if spec]

    def episodes(self) -> Iterator[EpisodeRow]:
        """Arms are innermost, so drift hits all alike and a run cut short has whole pairs."""
        for repeat, target, model, arm in product(
            range(self.repeats), self.targets, self.agents, self.arms
        ):
            if repeat < self.cells.get((model, arm.name), 0) and covers(arm, target):
                participant, task = target.address
                yield EpisodeRow(
                    participant=participant, task=task, model=model, arm=arm.name, repeat=repeat
                )

    def describe(self) -> dict[str, object]:
        """The plan as plain data."""
        return {
            "suite": self.suite.name,
            "participants": len({target.participant for target in self.targets}),
            "targets": len(self.targets),
            "agent": self.agent.kind,
            "models": list(self.agents),
            "arms": [arm.name for arm in self.arms],
            "recall_budget": all_budgets(self.config),
            "repeats": self.repeats,
            "rubric": self.rubric_name,
            "judge": self.judge.label if self.judge else None,
            "episodes": sum(1 for _ in self.episodes()),
        }


def make_plan(config: RunConfig, *, recall_only: bool = False) -> Plan:
    """Check the settings against each other and against the suite."""
    suite = load_suite(config.suite)
    targets = select_targets(suite, config)
    if config.sandbox and config.sandbox not in (known := plugin_names("sandboxes")):
        raise InputError(f"The sandbox is one of {', '.join(known)}, not {config.sandbox!r}.")
    memories, arms_by_block, patches = _arms(config, targets, recall_only)
    arms = list({arm.name: arm for block in arms_by_block for arm in block}.values())
    if recall_only and not any(arm.kind in ("memory", "oracle") for arm in arms):
        raise InputError("Name a memory to measure, such as --memory bm25.")
    agent = AgentSpec() if recall_only else _agent(config, targets)
    agents, models_by_block = ({}, []) if recall_only else _agents(config, agent)
    cells: dict[tuple[str, str], int] = {}
    for block, models, own in zip(
        config.whole_blocks, models_by_block, arms_by_block, strict=False
    ):
        for cell in product(models, (arm.name for arm in own)):
            cells[cell] = max(cells.get(cell, 0), block.repeats)
    rubric_name = NO_RUBRIC if recall_only else config.rubric_for(suite)
    judge_name = config.judge and config.spell_out(config.judge)
    rubric, judge = choose_rubric(rubric_name, judge_name, targets)
    memory_model = config.memory_model and config.spell_out(config.memory_model)
    return Plan(
        config=config,
        suite=suite,
        targets=targets,
        arms=arms,
        memories=memories,
        agent=agent,
        agents=agents,
        cells=cells,
        patches=patches,
        rubric_name=rubric_name,
        rubric=rubric,
        judge=judge,
        probe_judge=None if recall_only else _probe_judge(config, targets),
        memory_model=read_model_spec(memory_model) if memory_model else None,
        embedder=read_model_spec(config.spell_out(config.embedder or DEFAULT_EMBEDDER)),
    )


def select_targets(suite: Suite, config: RunConfig) -> list[Target]:
    """The chosen targets, taking the participants in turn.

    A sample is the start of this order, so it is spread over participants and nested as it grows.
    A run that is cut short has such a sample too.
    """
    targets = require_targets(suite)
    if config.split is not None:
        _require_known("split", config.split, {t.stream.split or "" for t in targets} - {""})
        targets = [target for target in targets if target.stream.split == config.split]
    for name in config.participants:
        _require_known("participant", name, {target.participant for target in targets})
    streams: dict[str, list[Target]] = {}
    for target in sorted(targets, key=partial(_place_in_sample, config.seed)):
        if not config.participants or target.participant in config.participants:
            streams.setdefault(target.participant, []).append(target)
    in_turn = [streams[name] for name in sorted(streams, key=lambda n: digest(config.seed, n))]
    return [target for row in zip_longest(*in_turn) for target in row if target][: config.sample]


def _place_in_sample(seed: int, target: Target) -> str:
    """Near twins stay together."""
    return digest(seed, (target.participant, target.task.pair or target.task.id))


def _require_known(what: str, name: str, known: set[str]) -> None:
    if name not in known:
        listed = ", ".join(sorted(known)[:20]) or "there are none"
        hint = suggestion(name, sorted(known))
        raise InputError(f"No {what} with a target is named {name!r} ({listed}).{hint}")


def _arms(
    config: RunConfig, targets: list[Target], recall_only: bool
) -> tuple[dict[str, MemorySpec], list[list[Arm]], dict[str, AgentPatch]]:
    """The memories, each block's arms, and the arms' patches."""
    blocks = config.whole_blocks
    if config.switches and not any(block.switches for block in blocks):
        raise InputError("Every block has `switches: false`. Remove that from one of them.")
    groups = [*(block.memories for block in blocks), switched_memory(config)]
    memories, labels = line_up_memories(groups)
    *by_block, switched = ({label: memories[label] for label in group} for group in labels)
    matrix, patches = switch_arms(config, switched)
    if recall_only:
        matrix = [arm for arm in matrix if arm.kind == "memory" and len(arm.switches) == 1]
    arms = [
        [*make_arms(config, block, own, targets), *(matrix if block.switches else ())]
        for block, own in zip(blocks, by_block, strict=True)
    ]
    return memories, arms, patches


def _agent(config: RunConfig, targets: list[Target]) -> AgentSpec:
    agent = read_agent_spec(config.agent)
    unboxed = next((target for target in targets if not target.environment.sandbox), None)
    if agent.needs_sandbox and unboxed:
        raise InputError(
            f"The {agent.kind} agent is a program, and {'/'.join(unboxed.address)} has no sandbox "
            "to run it in. Use --agent shell."
        )
    return agent


def _agents(
    config: RunConfig, agent: AgentSpec
) -> tuple[Mapping[str, ModelSpec | None], list[list[str]]]:
    if agent.uses_model:
        return line_up_models(config)
    if any(block.models for block in config.whole_blocks):
        raise InputError(f"The {agent.kind} agent uses no model. Remove --model.")
    return {agent.kind: None}, [[agent.kind] for _ in config.whole_blocks]


def _probe_judge(config: RunConfig, targets: list[Target]) -> ModelSpec | None:
    if not config.probes or all(probe.check for each in targets for probe in each.task.probes):
        return None
    if not config.judge:
        raise InputError("Some of these probes have no check. Name a model for them with --judge.")
    return read_model_spec(config.spell_out(config.judge))
