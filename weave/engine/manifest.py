"""The manifest with which a run starts: all that it plans, and nothing done."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path

from weave.analysis.plans import by_model, earlier_plans, plans_of
from weave.analysis.stopping import plan_stopping
from weave.arms.contract import Arm
from weave.engine.harness import Harness
from weave.engine.plan import Plan
from weave.episode import offline_notes
from weave.memory.memories import Memories
from weave.redaction import show_argument
from weave.settings import RunConfig
from weave.store.manifest import ArmRow, EpisodeRow, Manifest, TargetRow
from weave.suite.sources import is_suite_path
from weave.suite.suite import Target, core_targets


def first_manifest(plan: Plan, harness: Harness, memories: Memories | None) -> Manifest:
    """A row for each arm, target and episode of the plan."""
    assert memories is not None
    manifest = Manifest(
        keys=2,
        command="run" if plan.models else "recall",
        started=datetime.now(UTC),
        weave_version=version("weave-bench"),
        suite=plan.suite.digest,
        suite_name=plan.suite.name,
        synthetic=plan.suite.header.synthetic,
        settings=_settings(plan, memories),
        named_models={m.label: m.spelling for m in plan.all_models if m.label != m.spelling},
        models=tuple(model.facts for model in harness.models.values()),
        sandboxes=harness.sandboxes.all_facts,
        arms=tuple(_arm_row(arm, plan, memories) for arm in plan.arms),
        scorings=tuple(scorer.scoring for scorer in harness.scorers),
        diagnoses=tuple(examiner.diagnosis for examiner in harness.examiners),
        targets=tuple(_target_row(target, harness) for target in plan.targets),
        episodes=tuple(_episode_rows(plan)),
    )
    manifest = _with_plans(manifest, plan, harness)
    return manifest.model_copy(update={"notes": tuple(_notes(plan, manifest))})


def _settings(plan: Plan, memories: Memories) -> dict[str, object]:
    config, agent = plan.config, plan.work.agent
    stored = {name for name, setting in RunConfig.settings().items() if setting.stored}
    models = {"memory_model": memories.models.chat, "embedder": memories.models.embedder}
    named = config.agent if isinstance(config.agent, str) or not agent else agent.kind
    is_named = isinstance(config.suite, str) and not is_suite_path(config.suite, Path())
    return {
        **({"suite": show_argument(config.suite)} if is_named else {}),
        "agent": show_argument(str(named)),
        **({"agent_version": agent.version} if agent and agent.version else {}),
        **({"agent_code": agent.identity[:12]} if agent and agent.is_users else {}),
        "recall_budget": tuple(config.all_budgets),
        "repeats": plan.repeats,
        **config.model_dump(include=stored),
        **{role: model.facts.label for role, model in models.items() if model},
    }


def _arm_row(arm: Arm, plan: Plan, memories: Memories) -> ArmRow:
    spec = plan.memories.get(arm.row.memory)
    if spec is None or arm.row.kind != "memory":
        return arm.row
    code = {
        "fingerprint": memories.portable_identities[arm.row.memory],
        "libraries": spec.code.libraries,
        "files": spec.code.files,
        "source": spec.label if spec.label != arm.row.memory else None,
    }
    return arm.row.model_copy(update=code)


def _target_row(target: Target, harness: Harness) -> TargetRow:
    return TargetRow(
        participant=target.participant,
        task=target.task.id,
        position=target.position,
        tags=target.task.tags,
        links=target.task.depends_on,
        probes=tuple(probe.kind for probe in target.task.probes),
        metrics={each.scoring.id: each.rubric.metrics(target) for each in harness.scorers},
    )


def _episode_rows(plan: Plan) -> Iterator[EpisodeRow]:
    for trial, arms in plan.trials():
        if not trial.model:
            continue
        participant, task = trial.target.address
        for arm in arms:
            yield EpisodeRow(
                participant=participant,
                task=task,
                model=trial.model,
                arm=arm.row.name,
                repeat=trial.repeat,
            )


def _with_plans(manifest: Manifest, plan: Plan, harness: Harness) -> Manifest:
    """A run that finishes or extends an arm that could stop early is that arm's next look."""
    config, targets = plan.config, [target.address for target in plan.targets]
    earlier = earlier_plans(manifest, harness.session.store.manifests())
    extended = [old for own in earlier.values() for old in own if set(old.order) <= set(targets)]
    if not (plan.models and (config.stop_early or extended)):
        return manifest
    margin, between = (config if config.stop_early else extended[-1]).margin, config.between
    plan_after = partial(
        plan_stopping,
        targets,
        margin=margin,
        whole_suite=len(targets) == len(core_targets(plan.suite)),
        repeats=plan.repeats,
        between=(between[0], between[1]) if between else None,
    )
    plans = {
        cell: plan_after(earlier=own) for cell, own in earlier.items() if own or config.stop_early
    }
    stopping = max(plans.values(), key=lambda each: len(each.looks), default=plan_after())
    return manifest.model_copy(update={"stopping": stopping, "plans": by_model(plans)})


def _notes(plan: Plan, manifest: Manifest) -> Iterator[str]:
    for arm in plan.arms:
        models = [model for model in plan.work.models if (model, arm.row.name) in plan.cells]
        yield from arm.notes(plan.targets, models)
    yield from offline_notes(plan.targets if plan.models else [], plan.config.network)
    if (stopping := manifest.stopping) is None:
        return
    looked_at = list(dict.fromkeys(arm for _, arm in plans_of(manifest)))
    if plan.config.stop_early and len(stopping.looks) == 1:
        yield (
            "This run cannot stop early. It has too few participants or targets, or an earlier "
            "--stop-early in this folder has used most of the 5% chance of error."
        )
    elif looked_at and not plan.config.stop_early:
        yield (
            f"An earlier command ran {', '.join(looked_at)} with --stop-early. The intervals "
            "still allow for that, so they are a little wider than a plain run's."
        )
