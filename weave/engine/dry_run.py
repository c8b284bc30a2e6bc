"""The dry run: how much of a plan is still to do, and what that may cost."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from weave.engine.estimate import CostLine, Estimator
from weave.engine.forecast import Range, summed
from weave.engine.plan import Plan
from weave.engine.rehearsal import rehearse
from weave.errors import InputError
from weave.models.spec import HostedOptions
from weave.models.usage import total
from weave.store.session import Session


def dry_run_plan(plan: Plan) -> dict[str, Any]:
    """What `weave run --dry-run --json` prints. A cost that is unknown is None."""
    with ExitStack() as resources:
        rehearsal = rehearse(plan, resources)
        lines = list(Estimator(rehearsal).lines())
        session = rehearsal.outfit.session
        spent = total(each.usage for _, each in session.store.spendings()).cost
        about_limit = list(_limit(session, plan.config.max_cost, lines))
    known = summed(line.cost for line in lines if line.cost)
    return plan.describe() | {
        "episodes_reused": rehearsal.reused_rows,
        "episodes_to_run": len(rehearsal.to_run),
        "episodes_to_score": len(rehearsal.to_run + rehearsal.to_score) if plan.rubric else 0,
        **_bounds(known if all(line.cost for line in lines) else None),
        "known_low": known.low,
        "known_high": known.high,
        "spent": spent,
        "max_cost": plan.config.max_cost,
        "costs": [
            {"stage": line.stage, "of": line.of, **_bounds(line.cost), "basis": line.basis}
            for line in lines
        ],
        "warnings": [*rehearsal.warnings, *_missing_keys(plan), *about_limit],
    }


def _bounds(cost: Range | None) -> dict[str, float | None]:
    return {"cost_low": cost.low if cost else None, "cost_high": cost.high if cost else None}


def _missing_keys(plan: Plan) -> Iterator[str]:
    options = (spec.options for spec in plan.all_models)
    names = (each.api_key_env for each in options if isinstance(each, HostedOptions))
    for name in dict.fromkeys(names):
        if name and not os.environ.get(name):
            yield f"The variable {name} is not set. Set it to its model's key before the run."


def _limit(session: Session, limit: float | None, lines: list[CostLine]) -> Iterator[str]:
    """By the run's own ledger, which also counts what was spent before a price was given."""
    if limit is None:
        return
    try:
        session.limit_cost(limit)
    except InputError as refusal:
        yield f"The run will be refused. {refusal}"
        return
    cost, room = summed(line.cost for line in lines if line.cost), session.ledger.room
    if not all(line.cost for line in lines):
        yield "--max-cost will be refused while a cost is unknown."
    elif cost.high and cost.high > room:
        likely = "will probably" if cost.low > room else "may"
        yield f"--max-cost {limit:g} {likely} stop this run before its end."
