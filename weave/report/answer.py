"""The page's first screen: whether each arm helped, how surely, its cost, and its misleading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from weave.analysis.probes import ALL_KINDS
from weave.report.claims import (
    claim,
    fails_holm,
    for_these_only,
    helps_these_users,
    limits_of,
    these_users,
)
from weave.report.console import amount, figure, interval
from weave.report.headline import order
from weave.report.table import Report, Row, Scope, counted, grouped, scoped


@dataclass(frozen=True)
class Finding:
    """One arm on one metric."""

    row: Row
    claim: str
    delta: str
    scores: str
    from_history: str
    interval: str
    remark: str


@dataclass(frozen=True)
class Line:
    """One arm's answers."""

    arm: str
    role: str
    findings: Sequence[Finding]
    cost: Sequence[str]
    misled: Sequence[str]


@dataclass(frozen=True)
class Answer:
    """One model's arms under one scoring."""

    scope: Scope
    lines: Sequence[Line]
    order: Sequence[str]


def answers(report: Report) -> Iterator[Answer]:
    """For each scoring and model: memories first, and then controls."""
    for scope, rows in scoped(report["gains"], "scoring", "model"):
        arms = sorted(grouped(rows, "arm"), key=lambda own: own[0]["role"] == "control")
        yield Answer(scope, [_line(report, own) for own in arms], order(report, rows[0]))


def _line(report: Report, rows: list[Row]) -> Line:
    first = rows[0]
    role = "control" if first["role"] == "control" else ""
    if first["baseline"] != "none":
        role = f"against {first['baseline']}"
    if first["learn_from"] == "own":
        role = f"{role} feedback: {first['feedback']}".strip()
    findings = [_finding(report, row) for row in rows]
    return Line(first["arm"], role, findings, list(_cost(report, first)), _misled(report, first))


def _finding(report: Report, row: Row) -> Finding:
    history = row["history_delta"]
    return Finding(
        row,
        claim(row),
        figure(row["delta"], "+.1f"),
        f"{figure(row['without'])} → {figure(row['with'])}" if row["pairs"] else "",
        "" if history is None else f"{figure(history, '+.1f')} from history",
        interval(*limits_of(row)),
        "; ".join(_remarks(report, row)),
    )


def _remarks(report: Report, row: Row) -> Iterator[str]:
    if for_these_only(row):
        yield f"for {these_users(row)} only"
    elif row["ci_low"] is None:
        yield row["within_reason"]
    elif helps_these_users(row):
        yield f"for these users {interval(row['within_low'], row['within_high'])}"
    if not row["complete"]:
        yield f"incomplete: {row['pairs']} of {counted(row['planned_pairs'], 'target')}"
    if fails_holm(row):
        yield "not after Holm's correction"
    for control in _alike(report["controls"], row, "model", "arm", "scoring", "metric"):
        beyond = (control["beyond_low"] or 0) > 0
        if row["verdict"] == "gain" and control["placebo_pairs"] and not beyond:
            yield "not clearly more than its placebo"


def _cost(report: Report, gain: Row) -> Iterator[str]:
    for row in _alike(report["work"], gain, "model", "arm"):
        name = "price" if row["metric"] == "cost" else row["metric"]
        if not row["complete"]:
            yield f"{name} unknown"
        elif row["with"] or row["without"]:
            change = amount(row["metric"], row["delta"], signed=True)
            yield change if row["metric"] == "cost" else f"{change} {name}"


def _misled(report: Report, gain: Row) -> list[str]:
    return [
        f"Followed {row['followed']:.0f}% of {counted(row['pairs'], 'bait')} in {row['plant']}"
        for row in _alike(report["probes"], gain, "model", "arm", "scoring")
        if row["kind"] == ALL_KINDS and row["followed"] is not None
    ]


def _alike(rows: list[Row], like: Row, *keys: str) -> list[Row]:
    return [row for row in rows if all(row[key] == like[key] for key in keys)]
