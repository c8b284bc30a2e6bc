"""A plan with all that it names found and opened, and the manifest that it starts with."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from importlib.metadata import version

from weave.engine.arms import all_budgets
from weave.engine.executor import Executor
from weave.engine.plan import Plan
from weave.engine.switching import untested_switches
from weave.episode.sandboxes import Sandboxes
from weave.episode.verifier import offline_notes
from weave.hashing import digest
from weave.memory.context import MemoryModels
from weave.memory.spec import MemorySpec
from weave.redaction import redact
from weave.scoring.score import Scorer
from weave.store.manifest import Manifest, TargetRow
from weave.store.session import Session
from weave.suite.suite import Target

_STORED_SETTINGS = {
    *("image", "network", "split", "participants", "sample", "seed", "probes"),
    *("max_steps", "max_seconds", "max_tokens", "max_cost", "memory_timeout"),
    *("executor", "workers"),
}


def identify(spec: MemorySpec) -> dict[str, object]:
    """The fields of an arm that say which code its memory is."""
    code, libraries = spec.code.fingerprint, spec.code.libraries
    return {"fingerprint": digest(code, spec.outside_version()), "libraries": libraries}


class Outfit:
    """What the stages of one invocation share."""

    def __init__(
        self,
        plan: Plan,
        session: Session,
        sandboxes: Sandboxes,
        executor: Executor,
        identities: Mapping[str, Mapping[str, object]],
    ) -> None:
        self.plan = plan
        self.session = session
        self.sandboxes = sandboxes
        self.executor = executor
        self.arms = [
            arm.model_copy(update=identities[arm.memory]) if arm.kind == "memory" else arm
            for arm in plan.arms
        ]
        self.models = {label: session.model(spec) for label, spec in plan.agents.items() if spec}
        self.judge = session.model(plan.judge) if plan.judge else None
        self.memory_models = MemoryModels(
            chat=session.model(plan.memory_model) if plan.memory_model else None,
            embedder=session.model(plan.embedder),
        )
        self.scorer = plan.rubric and Scorer(
            session, sandboxes, plan.rubric_name, plan.rubric, plan.judge, grader=executor.grade
        )

    @property
    def windows(self) -> dict[str, int | None]:
        """Each agent model's context window, where it is known."""
        return {label: model.context_window for label, model in self.models.items()}

    def manifest(self) -> Manifest:
        """With nothing done yet."""
        plan = self.plan
        return Manifest(
            command="run" if plan.agents else "recall",
            started=datetime.now(UTC),
            weave_version=version("weave-bench"),
            suite=plan.suite.digest,
            suite_name=plan.suite.name,
            synthetic=plan.suite.header.synthetic,
            settings=self._settings(),
            named_models={m.label: m.spelling for m in plan.all_models if m.label != m.spelling},
            models=tuple(model.facts for model in self.models.values()),
            sandboxes=self.sandboxes.all_facts,
            arms=tuple(self.arms),
            scorings=(self.scorer.scoring,) if self.scorer else (),
            targets=tuple(map(self._target_row, plan.targets)),
            episodes=tuple(plan.episodes()),
            notes=(
                *self._uncut(),
                *untested_switches(self.arms, plan.targets),
                *offline_notes(plan.targets if plan.agents else [], plan.config.network),
            ),
        )

    def _settings(self) -> dict[str, object]:
        plan = self.plan
        lent = {"memory_model": self.memory_models.chat, "embedder": self.memory_models.embedder}
        return {
            "agent": redact(plan.config.agent),
            **({"agent_version": plan.agent.version} if plan.agent.version else {}),
            "recall_budget": tuple(all_budgets(plan.config)),
            "repeats": plan.repeats,
            **plan.config.model_dump(include=_STORED_SETTINGS),
            **{role: model.facts.label for role, model in lent.items() if model},
        }

    def _target_row(self, target: Target) -> TargetRow:
        scorer = self.scorer
        return TargetRow(
            participant=target.participant,
            task=target.task.id,
            position=target.position,
            tags=target.task.tags,
            links=target.task.depends_on,
            probes=tuple(probe.kind for probe in target.task.probes),
            metrics={scorer.scoring.id: scorer.rubric.metrics(target)} if scorer else {},
        )

    def _uncut(self) -> Iterator[str]:
        for arm in (arm for arm in self.arms if arm.kind == "memory" and arm.budget is None):
            for label, window in self.windows.items():
                if window is None and (label, arm.name) in self.plan.cells:
                    yield (
                        f"{arm.name} was not cut for {label}, whose context window is unknown. "
                        "Give it as ?context_window=TOKENS after the model's name."
                    )
