"""Each arm's plan for stopping early, and which of its episodes count when runs are joined.

A model's arm has its own 5% chance of a false alarm. Its interval holds only for the targets of one
look of one plan, so one command decides those, and others fill in.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime

from weave.store.manifest import EpisodeRow, Manifest, Stopping

Cell = tuple[str, str]
"""A model and an arm."""

_OF_AN_ARM = {"kind", "fingerprint", "budget", "delivery", "probe", "with_sources", "patch"}


def plans_of(manifest: Manifest) -> dict[Cell, Stopping]:
    """The plan of each cell that could stop early."""
    cells = dict.fromkeys((row.model, row.arm) for row in manifest.episodes)
    if (own := manifest.plans) is not None:
        return {(model, arm): own[model][arm] for model, arm in cells if arm in own.get(model, {})}
    stopping = manifest.stopping
    return {cell: stopping for cell in cells if stopping and cell[1] in stopping.arms}


def by_model(plans: dict[Cell, Stopping]) -> dict[str, dict[str, Stopping]]:
    """Those plans as a manifest holds them."""
    nested: dict[str, dict[str, Stopping]] = {}
    for (model, arm), plan in plans.items():
        nested.setdefault(model, {})[arm] = plan
    return nested


def earlier_plans(manifest: Manifest, earlier: Iterable[Manifest]) -> dict[Cell, list[Stopping]]:
    """For each cell with a baseline, the plans that have spent its chance, under whatever name."""
    found: dict[Hashable, list[Stopping]] = {}
    for each in earlier:
        if each.suite_name == manifest.suite_name and any(row.scores for row in each.episodes):
            for cell, plan in plans_of(each).items():
                found.setdefault(_question(each, cell), []).append(plan)
    tested = {arm.name for arm in manifest.arms if arm.baseline}
    cells = dict.fromkeys((row.model, row.arm) for row in manifest.episodes if row.arm in tested)
    return {cell: found.get(_question(manifest, cell), []) for cell in cells}


def _question(manifest: Manifest, cell: Cell) -> Hashable:
    model = next((each.identity for each in manifest.models if each.label == cell[0]), None)
    arm = next(each for each in manifest.arms if each.name == cell[1])
    return model, arm.model_dump_json(include=_OF_AN_ARM)


def size(plan: Stopping) -> int:
    """How many episodes of one arm it covers."""
    return len(plan.order) * plan.repeats


@dataclass
class _Part:
    """What one manifest has of one cell."""

    rows: list[EpisodeRow]
    plan: Stopping | None
    started: datetime

    @property
    def places(self) -> set[Hashable]:
        return {(row.address, row.repeat) for row in self.rows}

    @property
    def finished(self) -> set[Hashable]:
        return {(row.address, row.repeat) for row in self.rows if row.record}

    @property
    def weight(self) -> tuple[int, int, bool]:
        is_complete = all(row.record or row.not_needed for row in self.rows)
        return size(self.plan) if self.plan else 0, len(self.finished), is_complete


def as_planned(
    first: Manifest, second: Manifest
) -> tuple[list[EpisodeRow], list[EpisodeRow], dict[Cell, Stopping]]:
    """The rows of each that count in the whole, and the whole's plans.

    The larger plan decides, and of two equal ones that which got further.
    """
    ours, theirs, plans = _parts(first), _parts(second), plans_of(first) | plans_of(second)
    for cell in ours.keys() & theirs.keys() & plans.keys():
        lead, other = sorted((ours[cell], theirs[cell]), key=lambda p: p.weight, reverse=True)
        assert lead.plan is not None
        plans[cell] = lead.plan
        if other.plan or not lead.places <= other.finished:
            other.rows = _allowed_by(lead, other)
        elif other.started < lead.started:
            # Every target was done before anyone looked.
            del plans[cell]
    return _rows(ours), _rows(theirs), plans


def _allowed_by(lead: _Part, other: _Part) -> list[EpisodeRow]:
    """Targets that neither plan covers still add, since no result chose them."""
    unneeded = {row.address for row in lead.rows if row.not_needed}
    chosen, places = set(other.plan.order if other.plan else ()), lead.places
    return [
        row
        for row in other.rows
        if row.address not in unneeded
        if row.address not in chosen or (row.address, row.repeat) in places
    ]


def with_needed_baselines(manifest: Manifest) -> Manifest:
    """A baseline's episode is not missing where every arm has stopped."""
    tested = {arm.name for arm in manifest.arms if arm.baseline}
    rows = [row for row in manifest.episodes if row.arm in tested]
    idle = set(map(_trial, rows)) - {_trial(row) for row in rows if not row.not_needed}
    unneeded = {"not_needed": True, "failure": None}
    episodes = tuple(
        row.model_copy(update=unneeded) if not row.record and _trial(row) in idle else row
        for row in manifest.episodes
    )
    return manifest.model_copy(update={"episodes": episodes})


def _trial(row: EpisodeRow) -> Hashable:
    return row.model, row.address, row.repeat


def _parts(manifest: Manifest) -> dict[Cell, _Part]:
    parts: dict[Cell, _Part] = {}
    plans = plans_of(manifest)
    for row in manifest.episodes:
        cell = row.model, row.arm
        parts.setdefault(cell, _Part([], plans.get(cell), manifest.started)).rows.append(row)
    return parts


def _rows(parts: dict[Cell, _Part]) -> list[EpisodeRow]:
    return [row for part in parts.values() for row in part.rows]
