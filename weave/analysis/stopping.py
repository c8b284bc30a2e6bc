"""Stopping early: a few planned looks, which share one 5% chance of a false alarm.

Each look has its own part of that chance. So the intervals of all looks hold together, and any of
them may be reported, whichever rule, resume or change of margin led to it.
"""

import math
from collections import Counter
from collections.abc import Sequence

import polars as pl

from weave.analysis.effects import effects
from weave.analysis.frames import OF_GAIN, TARGET
from weave.analysis.outcomes import scores, scores_between
from weave.analysis.plans import Cell
from weave.analysis.results import WITH_A_GAIN, Results
from weave.analysis.statistics import (
    FEWEST_GROUPS,
    NEGLIGIBLE,
    SIGNIFICANCE,
    groups_needed,
    smallest_p_value,
)
from weave.store.manifest import Address, Look, Stopping

SETTLED = ("gain", "loss", "within_margin")
_EARLY_SHARES = (1 / 21, 2 / 21, 4 / 21, 8 / 21)
"""The shares of the targets after which a run looks at its results."""
_EARLY_PART = 0.35
"""The part of a plan's chance of error that all its early looks spend together."""
_KEPT_BACK = {True: 0.08, False: 0.5}
"""The part kept for extensions, by whether the run has the whole suite."""


def plan_stopping(
    targets: Sequence[Address],
    *,
    margin: float,
    whole_suite: bool,
    repeats: int = 1,
    between: tuple[str, str] | None = None,
    earlier: Sequence[Stopping] = (),
) -> Stopping:
    """Plan the looks. A design keeps its earlier plan, and a new one gets what those left unspent.

    Each participant's targets come in a random order, and `earlier` has the oldest plan first.
    """
    chosen, rule = set(targets), {"margin": margin, "between": between}
    for plan in earlier:
        if (set(plan.order), plan.repeats) == (chosen, repeats):
            return plan.model_copy(update=rule)
    left = (plan.unspent for plan in earlier if chosen.intersection(plan.order))
    available = min(left, default=SIGNIFICANCE)
    unspent = available * _KEPT_BACK[whole_suite]
    # Keeping some back must not leave a small run with no interval at all.
    people = len({participant for participant, _ in targets})
    least = smallest_p_value(people if people >= FEWEST_GROUPS else len(targets)) + NEGLIGIBLE
    unspent = min(unspent, available - least) if least < available else unspent
    order = _interleaved(targets)
    early = _early_looks(order, (available - unspent) * _EARLY_PART)
    last = Look(targets=len(order), level=available - unspent - sum(each.level for each in early))
    return Stopping(order=order, repeats=repeats, looks=(*early, last), unspent=unspent, **rule)


def _interleaved(targets: Sequence[Address]) -> tuple[Address, ...]:
    """Order the targets so that any first part of them holds the same share of every stream."""
    sizes, taken = Counter(participant for participant, _ in targets), Counter[str]()
    places = {}
    for address in targets:
        places[address] = (taken[address[0]] + 0.5) / sizes[address[0]]
        taken[address[0]] += 1
    return tuple(sorted(places, key=places.__getitem__))


def _early_looks(order: Sequence[Address], budget: float) -> list[Look]:
    """Few participants cannot give a small p-value, so they get fewer looks, and the later ones."""
    everyone = len({participant for participant, _ in order})
    level = budget / len(_EARLY_SHARES)
    if everyone >= FEWEST_GROUPS:
        level = max(level, smallest_p_value(everyone))
    looks = []
    for share in _EARLY_SHARES:
        seen = order[: math.ceil(share * len(order) - NEGLIGIBLE)]
        groups = {participant for participant, _ in seen} if everyone >= FEWEST_GROUPS else seen
        if groups_needed(level) <= len(groups) and len(seen) < len(order):
            looks.append(Look(targets=len(seen), level=level))
    affordable = int(budget / level + NEGLIGIBLE)
    return list(dict.fromkeys(looks))[-affordable:] if affordable else []


def still_open(results: Results, look: int) -> set[Cell]:
    """The arms that go on after the look of that number, with those that they need.

    It reads only the scores of that look's targets, so a resumed run decides alike. An arm whose
    next look is paid for already goes on to it, whatever this one shows.
    """
    stopping = results.manifest.stopping
    assert stopping is not None
    pairs, between = scores(results), stopping.between
    if between:
        duels = scores_between(results, [between, (between[1], between[0])])
        pairs = pl.concat([pairs.remove(pl.col("arm").is_in(between)), duels])
    pairs = pairs.filter(pl.col("scoring").is_in([each.id for each in results.latest_scorings]))
    asking = results.arms_as(*WITH_A_GAIN)
    if not asking:
        return set(results.cells)
    seen, settled = set(stopping.order[: stopping.looks[look].targets]), set[Cell]()
    # An arm that was looked at before has less of its chance left, and may lack this look.
    for plan in set(results.plans.values()):
        for own in (each for each in plan.looks if set(plan.order[: each.targets]) == seen):
            settled |= {c for c in _settled(pairs, plan, own) if results.plans.get(c) == plan}
    settled -= {
        (model, arm)
        for model, arm in settled
        if between and arm in between and not {(model, each) for each in between} <= settled
    }
    following = set(stopping.order[: stopping.looks[look + 1].targets])
    going_on = {
        cell
        for cell, rows in results.cells.items()
        if cell[1] in asking and not any(row.not_needed for row in rows)
        if cell not in settled or all(row.scores for row in rows if row.address in following)
    }
    return _with_companions(results, going_on)


def _settled(pairs: pl.DataFrame, stopping: Stopping, look: Look) -> set[Cell]:
    """Every metric must be settled, and by the interval that the whole run would be judged by."""
    taken = pl.DataFrame(stopping.order[: look.targets], TARGET, orient="row")
    seen = pairs.join(taken, on=TARGET, maintain_order="left").with_columns(level=look.level)
    whole = pairs.group_by(OF_GAIN).agg(everyone=pl.col("participant").n_unique())
    found = whole.join(
        effects(seen, OF_GAIN, margin=stopping.margin), on=OF_GAIN, how="left", nulls_equal=True
    )
    judged = pl.col("ci_low").is_not_null() | (pl.col("everyone") < FEWEST_GROUPS)
    settled = (pl.col("verdict").is_in(SETTLED) & judged).fill_null(False)
    rows = found.group_by("model", "arm").agg(settled=settled.all()).filter("settled")
    return set(rows.select("model", "arm").rows())


def _with_companions(results: Results, open_cells: set[Cell]) -> set[Cell]:
    """An open arm keeps its baits running. Its baseline runs too, to give it pairs."""
    baits = {
        (model, bait)
        for model, name in open_cells
        for bait in results.arms_as("bait")
        if results.arms[bait].baseline in (name, results.arms[name].baseline)
    }
    baselines = {(model, results.arms[name].baseline or "") for model, name in open_cells}
    return (open_cells | baits | baselines) & results.cells.keys()
