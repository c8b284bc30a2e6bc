"""How much of a plan is still to do, and what that may cost, as a dry run gives it."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from weave.engine.estimate import Cell, Estimator
from weave.engine.forecast import Range
from weave.engine.harness import EpisodePending, Harness
from weave.engine.outcomes import Outcomes, place
from weave.engine.plan import Plan
from weave.engine.trial import Outcome
from weave.errors import InputError, Pending
from weave.hashing import digest
from weave.memory.memories import Memories
from weave.models.spec import HostedOptions
from weave.models.usage import total
from weave.store.session import Session


def quote(
    plan: Plan,
    harness: Harness,
    memories: Memories | None,
    outcomes: Outcomes,
    changes: Sequence[str],
) -> dict[str, Any]:
    """What `weave run --dry-run --json` prints. A cost that is unknown is None."""
    assert memories is not None
    session, work, manifest = harness.session, plan.work, outcomes.manifest
    cells = list(_cells(plan, outcomes))
    to_do = [c for c in cells if c.trial.model and not outcomes.is_done(c.trial, c.arm.name)]
    to_run = list({_episode(c): c for c in to_do if not c.outcome.episode}.values())
    unscored = {
        c.outcome.episode.key: c for c in to_do if c.outcome.episode and not c.outcome.scores
    }
    to_score = [*to_run, *unscored.values()] if work.scorings else []
    lines = list(Estimator(plan, harness, memories, cells).lines(to_run, to_score))
    known = sum((line.cost for line in lines if line.cost), Range())
    whole = known if all(line.cost for line in lines) else None
    about_limit = _limit(session, plan.config.max_cost, whole) if session.dry_run else ()
    scoring = next(iter(work.scorings), None)
    return {
        "suite": plan.suite.name,
        "participants": len({target.participant for target in plan.targets}),
        "targets": len(plan.targets),
        "agent": work.agent and work.agent.kind,
        "models": plan.models,
        "arms": [arm.row.name for arm in plan.arms],
        "recall_budget": plan.config.all_budgets,
        "repeats": plan.repeats,
        "rubric": scoring.rubric.name if scoring else "none",
        "judge": scoring.judge.label if scoring and scoring.judge else None,
        "episodes": len(manifest.episodes),
        "episodes_reused": sum(bool(cell.outcome.episode) for cell in cells),
        "episodes_to_run": len(to_run),
        "episodes_to_score": len(to_score),
        **_bounds(whole),
        "known_low": known.low,
        "known_high": known.high,
        "assumed": known.assumed,
        "spent": total(each.usage for _, each in session.store.spendings()).cost,
        "max_cost": plan.config.max_cost,
        "costs": [
            {"stage": e.stage, "of": e.of, **_bounds(e.cost), "basis": e.basis} for e in lines
        ],
        "summary": _summary(whole, stops_early=manifest.stopping is not None),
        "warnings": [
            *changes,
            *manifest.notes,
            *memories.notes,
            *harness.sandboxes.warnings,
            *_missing_keys(plan),
            *about_limit,
        ],
    }


def _cells(plan: Plan, outcomes: Outcomes) -> Iterator[Cell]:
    """Every arm of every trial, except those that stopping early has made needless."""
    for trial, arms in plan.trials():
        for arm in (arm.row for arm in arms):
            if found := outcomes.latest.get(place(trial, arm.name)):
                yield Cell(trial, arm, found)
            elif not outcomes.is_done(trial, arm.name):
                yield Cell(trial, arm, Outcome(arm.name, pending=Pending()))


def _episode(cell: Cell) -> object:
    """What tells one episode from another. Arms that are known to give the same aid share one."""
    pending = cell.outcome.pending
    return digest(pending.inputs) if isinstance(pending, EpisodePending) else id(cell)


def _bounds(cost: Range | None) -> dict[str, float | None]:
    values = (cost.expected, cost.low, cost.high) if cost else (None, None, None)
    return dict(zip(("cost", "cost_low", "cost_high"), values, strict=True))


def _summary(cost: Range | None, *, stops_early: bool) -> str:
    if cost is None:
        return "The cost of this run is unknown, because a part of it has no price."
    span = f" (${cost.low:,.2f} to ${cost.high:,.2f})" if cost.high - cost.low >= 0.01 else ""
    unless = ", or less if it stops early" if stops_early and cost.high else ""
    return f"What is left of this run will cost about ${cost.expected:,.2f}{span}{unless}."


def _missing_keys(plan: Plan) -> Iterator[str]:
    options = (spec.options for spec in plan.all_models)
    names = (each.api_key_env for each in options if isinstance(each, HostedOptions))
    for name in dict.fromkeys(names):
        if name and not os.environ.get(name):
            yield f"The variable {name} is not set. Set it to its model's key before the run."


def _limit(session: Session, limit: float | None, cost: Range | None) -> Iterator[str]:
    """Warn of the cost limit. The ledger also counts what was spent before a price was given."""
    if limit is None:
        return
    try:
        session.limit_cost(limit)
    except InputError as refusal:
        yield f"The run will be refused. {refusal}"
        return
    if cost is None:
        yield "--max-cost will be refused while a cost is unknown."
    elif cost.high and cost.high > session.ledger.room:
        room = max(session.ledger.room, 0)
        if cost.expected <= room:
            yield f"--max-cost {limit:g} may stop this run before its end."
        else:
            yield (
                f"--max-cost {limit:g} will probably stop this run before its end. It pays for "
                f"about {room / cost.expected:.0%} of what is left. Use --sample or --stop-early."
            )
