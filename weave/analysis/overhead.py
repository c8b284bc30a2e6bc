"""What each arm adds to the cost of one target. Judges are left out, as no user pays for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from weave.analysis.costs import Charge
from weave.analysis.results import Results
from weave.models.usage import Usage
from weave.store.manifest import Arm


@dataclass
class Overhead:
    """Means for one target, over the episodes that both the arm and its baseline have."""

    model: str
    arm: str
    pairs: int
    cost_without: float | None = None
    cost_with: float | None = None
    """The agent's, with the memory's."""
    memory_cost: float | None = None
    """Ingestion and recall, shared out over the run's targets."""
    extra_cost: float | None = None
    tokens_without: float | None = None
    tokens_with: float | None = None
    memory_tokens: float | None = None
    extra_tokens: float | None = None


def overhead_lines(results: Results, charges: Sequence[Charge]) -> Iterator[Overhead]:
    """One row for each model and each arm that has a gain."""
    for model, name in results.cells:
        arm = results.arms[name]
        if arm.baseline is not None and not arm.probe:
            yield _overhead(results, model, arm, charges)


def _overhead(results: Results, model: str, arm: Arm, charges: Sequence[Charge]) -> Overhead:
    before, after = (_usages(results, model, name) for name in (arm.baseline or "", arm.name))
    shared = [key for key in after if key in before]
    row = Overhead(model, arm.name, len({address for address, _ in shared}))
    if not shared:
        return row
    base_cost, base_tokens = _memory_share(results, arm.baseline, charges)
    row.memory_cost, row.memory_tokens = _memory_share(results, arm.name, charges)
    without, with_ = ([side[key] for key in shared] for side in (before, after))
    row.cost_without = _plus([usage.cost for usage in without], base_cost)
    row.cost_with = _plus([usage.cost for usage in with_], row.memory_cost)
    row.tokens_without = _plus(list(map(_tokens, without)), base_tokens)
    row.tokens_with = _plus(list(map(_tokens, with_)), row.memory_tokens)
    row.extra_cost = _less(row.cost_with, row.cost_without)
    row.extra_tokens = _less(row.tokens_with, row.tokens_without)
    return row


def _usages(results: Results, model: str, arm: str) -> dict[tuple[object, int], Usage]:
    rows = (row for row in results.cells[model, arm] if row.record)
    return {(row.address, row.repeat): results.agent_usage(row) for row in rows}


def _memory_share(
    results: Results, arm: str | None, charges: Sequence[Charge]
) -> tuple[float | None, float | None]:
    own = [each for each in charges if each.arm == arm and each.stage in ("ingest", "recall")]
    if not own:
        return 0.0, 0.0
    targets = len({row.address for row in results.manifest.recalls if row.arm == arm})
    if not targets or results.lost_calls(arm or ""):
        return None, None
    costs, tokens = [each.cost for each in own], list(map(_tokens, own))
    return _shared_out(costs, targets), _shared_out(tokens, targets)


def _shared_out(amounts: Sequence[float | None], targets: int) -> float | None:
    return None if None in amounts else sum(filter(None, amounts)) / targets


def _tokens(usage: Usage | Charge) -> float | None:
    """A provider that reported no tokens, or a service that is not metered, did not use none."""
    tokens = usage.input_tokens + usage.output_tokens
    return None if not tokens and (usage.calls or usage.cost is None) else tokens


def _plus(amounts: Sequence[float | None], share: float | None) -> float | None:
    if share is None or None in amounts:
        return None
    return fmean(amount or 0 for amount in amounts) + share


def _less(one: float | None, other: float | None) -> float | None:
    return None if one is None or other is None else one - other
