"""Refuses settings that are each right alone, but cannot work together."""

from collections.abc import Sequence

from weave.agents.spec import AgentSpec
from weave.arms.contract import Arm
from weave.errors import InputError
from weave.plugins import resolve
from weave.settings import RunConfig
from weave.suite.suite import Target


def require_compatible(
    config: RunConfig,
    arms: Sequence[Arm],
    agent: AgentSpec | None,
    targets: Sequence[Target],
    *,
    is_scored: bool,
) -> None:
    """Raise an InputError that names the first conflict. With no agent, the run only recalls."""
    if agent is None:
        if not any(arm.row.recalls for arm in arms):
            raise InputError(
                "Name a memory that can recall with no agent, such as --memory bm25. "
                "One that the agent searches, or that learns from it, needs `weave run`."
            )
        return
    _require_sandbox(config.sandbox, arms, agent, targets)
    if any(arm.needs_native_memory for arm in arms) and not agent.has_native_memory:
        raise InputError(
            f"The {agent.kind} agent has no memory of its own. Use --agent claude-code or "
            "--agent codex, or give it --memory folder."
        )
    if any(arm.row.feedback not in (None, "none") for arm in arms) and not is_scored:
        raise InputError("Feedback comes from scores. Name a rubric, or use --feedback none.")
    _require_stoppable(config, arms, is_scored)


def _require_sandbox(
    sandbox: object, arms: Sequence[Arm], agent: AgentSpec, targets: Sequence[Target]
) -> None:
    if sandbox is not None:
        # A dry run would only warn of a wrong name, and a run with no sandbox never looks it up.
        resolve("sandboxes", sandbox)
    lacking = ["/".join(target.address) for target in targets if not target.environment.sandbox]
    if not lacking:
        return
    if agent.needs_sandbox:
        raise InputError(
            f"The {agent.kind} agent is a program, and {lacking[0]} has no sandbox to run it in. "
            "Use --agent shell."
        )
    for row in (arm.row for arm in arms):
        if row.delivery == "tool" and row.budget is None:
            raise InputError(f"{row.name} is a folder, and {lacking[0]} has no sandbox to hold it.")


def _require_stoppable(config: RunConfig, arms: Sequence[Arm], is_scored: bool) -> None:
    names = [arm.row.name for arm in arms]
    if config.stop_early and any(arm.row.feedback for arm in arms):
        raise InputError(
            "A closed loop learns from every earlier target, so none can be left out. "
            "Remove --stop-early, or use --sample."
        )
    if config.between and not (len({*config.between} & {*names}) == len(config.between) == 2):
        raise InputError(f"Give --between twice, each time one of the arms {', '.join(names)}.")
    if not config.stop_early and config.model_fields_set & {"margin", "between"}:
        raise InputError("--margin and --between say when to stop early. Add --stop-early.")
    if config.stop_early and not is_scored:
        raise InputError("--stop-early looks at scores. Name a rubric.")
