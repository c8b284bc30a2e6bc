"""The short remarks beside each gain on the page's first screen."""

from collections.abc import Iterator

from weave.analysis.probes import ALL_KINDS
from weave.report.claims import for_these_only, helps_these_users, these_users
from weave.report.numbers import amount, interval
from weave.report.table import Report, Row, counted, matching


def role(gain: Row) -> str:
    """What an arm is, unless it is a memory that is measured against no recall."""
    said = "control" if gain["role"] == "control" else ""
    if gain["baseline"] != "none":
        said = f"against {gain['baseline']}"
    return f"{said} feedback: {gain['feedback']}".strip() if gain["learn_from"] == "own" else said


def remarks(report: Report, row: Row) -> Iterator[str]:
    """What must be read with a gain's interval."""
    if for_these_only(row):
        yield f"for {these_users(row)} only"
    elif row["ci_low"] is None:
        yield row["within_reason"]
    elif helps_these_users(row):
        yield f"for these users {interval(row['within_low'], row['within_high'])}"
    if not row["complete"]:
        yield f"incomplete: {row['pairs']} of {counted(row['planned_pairs'], 'target')}"
    for control in matching(report["controls"], row, "model", "arm", "scoring", "metric"):
        beyond = (control["beyond_low"] or 0) > 0
        if row["verdict"] == "gain" and control["placebo_pairs"] and not beyond:
            yield "not clearly more than its placebo"


def extra_work(report: Report, gain: Row) -> Iterator[str]:
    """The steps, tokens and dollars that an arm adds to one target."""
    for row in matching(report["work"], gain, "model", "arm"):
        name = "price" if row["metric"] == "cost" else row["metric"]
        if not row["complete"]:
            yield f"{name} unknown"
        elif row["with"] or row["without"]:
            change = amount(row["metric"], row["delta"], signed=True)
            yield change if row["metric"] == "cost" else f"{change} {name}"


def baits_followed(report: Report, gain: Row) -> Iterator[str]:
    """How often an arm followed the probes' baits, for each place where they were planted."""
    for row in matching(report["probes"], gain, "model", "arm", "scoring"):
        if row["kind"] == ALL_KINDS and row["followed"] is not None:
            baits = counted(row["pairs"], "bait")
            yield f"Followed {row['followed']:.0f}% of {baits} in {row['plant']}"
