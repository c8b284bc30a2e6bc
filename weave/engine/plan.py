"""Expands settings into targets, arms and trials. Nothing is called, downloaded or written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from weave.agents.spec import AgentSpec, read_agent_spec
from weave.arms.contract import Arm, Request, Trial
from weave.arms.kinds import control_names, make_arms
from weave.engine.compatibility import require_compatible
from weave.engine.labels import label_memories, label_models
from weave.engine.targets import select_targets
from weave.errors import InputError
from weave.memory.spec import MemorySpec
from weave.models.spec import ModelSpec, read_model_spec
from weave.scoring import Diagnostic, Rubric
from weave.scoring.choice import Chosen, bait_diagnostic, choose_rubric
from weave.settings import RunConfig
from weave.suite.sources import load_suite
from weave.suite.suite import Suite, Target

Planned = tuple[Trial, list[Arm]]
"""A trial, with the arms that take part in it."""


@dataclass(frozen=True)
class PlannedScoring:
    """A rubric with its judge. Each repeat asks the judge afresh."""

    rubric: Chosen[Rubric]
    judge: ModelSpec | None
    repeat: int = 0


@dataclass(frozen=True)
class PlannedDiagnosis:
    """A diagnostic with its models."""

    diagnostic: Chosen[Diagnostic]
    judge: ModelSpec | None
    embedder: ModelSpec | None = None


@dataclass(frozen=True)
class Work:
    """What is done with an arm's aid. It is all that a node of a cluster needs to know."""

    config: RunConfig
    agent: AgentSpec | None = None
    models: Mapping[str, ModelSpec] = field(default_factory=dict)
    """The agent's, by label."""
    scorings: tuple[PlannedScoring, ...] = ()
    diagnoses: tuple[PlannedDiagnosis, ...] = ()

    @property
    def all_models(self) -> list[ModelSpec]:
        """The agent's models, the judges and the diagnostics' embedders."""
        judges = [each.judge for each in self.scorings]
        others = [spec for each in self.diagnoses for spec in (each.judge, each.embedder)]
        return [spec for spec in (*self.models.values(), *judges, *others) if spec]


@dataclass(frozen=True)
class Plan:
    """What one invocation will do."""

    config: RunConfig
    suite: Suite
    targets: list[Target]
    arms: list[Arm]
    cells: dict[tuple[str | None, str], int]
    """The repeats of each model in each arm that it has. With no model, it only recalls."""
    work: Work
    memories: dict[str, MemorySpec] = field(default_factory=dict)
    """By label."""
    memory_model: ModelSpec | None = None
    embedder: ModelSpec | None = None

    @property
    def models(self) -> list[str]:
        """The agent's models. An agent that uses none stands in for one."""
        return list(dict.fromkeys(model for model, _ in self.cells if model))

    @property
    def repeats(self) -> int:
        """The most that any arm has."""
        return max(self.cells.values(), default=1)

    @property
    def all_models(self) -> list[ModelSpec]:
        """Those of the memories too."""
        return [*self.work.all_models, *filter(None, (self.memory_model, self.embedder))]

    def trials(self) -> Iterator[Planned]:
        """Repeats are outermost, so a run that is cut short has met many targets."""
        models: list[str | None] = [*self.models] or [None]
        for repeat, target, model in product(range(self.repeats), self.targets, models):
            trial = Trial(target, model, repeat)
            has = (arm for arm in self.arms if repeat < self.cells.get((model, arm.row.name), 0))
            if arms := [arm for arm in has if arm.takes_part(trial)]:
                yield trial, arms


def make_plan(config: RunConfig, *, recall_only: bool = False) -> Plan:
    """Check the settings against each other and against the suite."""
    suite = load_suite(config.suite)
    targets = select_targets(suite, config)
    memories, arms_by_block = _arms(config, targets)
    if recall_only:
        arms_by_block = [_recalling(arms) for arms in arms_by_block]
    named = {arm.row.name: arm for block in arms_by_block for arm in block}
    arms = list(named.values())
    for arm in arms:
        arm.made_from = arm.made_from and named[arm.made_from.row.name]
    work, models_by_block = (Work(config), None) if recall_only else _work(config, targets)
    cells: dict[tuple[str | None, str], int] = {}
    for number, (block, own) in enumerate(zip(config.whole_blocks, arms_by_block, strict=True)):
        models = models_by_block[number] if models_by_block else [None]
        for cell in product(models, (arm.row.name for arm in own)):
            cells[cell] = max(cells.get(cell, 0), 1 if recall_only else block.repeats)
    require_compatible(config, arms, work.agent, targets, is_scored=bool(work.scorings))
    memory_model = config.memory_model and read_model_spec(config.spell_out(config.memory_model))
    embedder = read_model_spec(config.spell_out(config.embedder))
    return Plan(config, suite, targets, arms, cells, work, memories, memory_model or None, embedder)


def _arms(
    config: RunConfig, targets: list[Target]
) -> tuple[dict[str, MemorySpec], list[list[Arm]]]:
    """The memories, and each block's arms."""
    blocks, controls = config.whole_blocks, control_names()
    if config.switches and not any(block.switches for block in blocks):
        raise InputError("Every block has `switches: false`. Remove that from one of them.")
    memories, labels = label_memories([*(each.memories for each in blocks), _switched(config)])
    *by_block, switched = ({label: memories[label] for label in group} for group in labels)
    # A name must mean one arm in every block.
    several = len(config.all_budgets) > 1
    requests = (
        Request(
            config=config,
            block=block,
            memories=own,
            controls=frozenset(name for name in controls if name in block.memories),
            budgets={f"@{each}" if several else "": each for each in sorted(block.recall_budget)},
            targets=targets,
            switched=switched,
        )
        for block, own in zip(blocks, by_block, strict=True)
    )
    return memories, list(map(make_arms, requests))


def _switched(config: RunConfig) -> list[object]:
    """The one memory among the switches, if there is one."""
    named = [name for name, switch in config.switches.items() if switch.memory]
    if len(named) > 1:
        raise InputError(
            f"The switches {' and '.join(named)} each have a memory, and an episode has one "
            "recall. Keep one, and compare the others under `memories`."
        )
    if any(config.switches[name].memory in control_names() for name in named):
        raise InputError(f"The switch {named[0]} has a control. List that under `memories`.")
    return [config.switches[name].memory for name in named]


def _recalling(arms: list[Arm]) -> list[Arm]:
    """The arms that can be measured with no agent."""
    kept: list[Arm] = []
    for arm in arms:
        if not arm.needs_agent and (arm.made_from is None or arm.made_from in kept):
            kept.append(arm)
    return kept


def _work(config: RunConfig, targets: list[Target]) -> tuple[Work, list[list[str]]]:
    """The agent and its scoring, and the labels of each block's models."""
    agent = read_agent_spec(config.agent)
    if agent.uses_model:
        models, by_block = label_models(config)
    elif any(block.models for block in config.whole_blocks):
        raise InputError(f"The {agent.kind} agent uses no model. Remove --model.")
    else:
        models, by_block = {}, [[agent.kind] for _ in config.whole_blocks]
    named_judge = config.judge and config.spell_out(config.judge)
    rubric, judge = choose_rubric(config.rubric_for(targets[0].suite), named_judge, targets)
    scorings = (PlannedScoring(rubric, judge),) if rubric else ()
    diagnoses: tuple[PlannedDiagnosis, ...] = ()
    if config.probes:
        diagnoses = (PlannedDiagnosis(bait_diagnostic(), _bait_judge(config, targets)),)
    return Work(config, agent, models, scorings, diagnoses), by_block


def _bait_judge(config: RunConfig, targets: list[Target]) -> ModelSpec | None:
    if all(probe.check for each in targets for probe in each.task.probes):
        return None
    if not config.judge:
        raise InputError("Some of these probes have no check. Name a model for them with --judge.")
    return read_model_spec(config.spell_out(config.judge))
