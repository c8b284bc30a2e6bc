"""A dry run, for people."""

from typing import Any

from weave.cli.output import print_line
from weave.report.numbers import money

_SETTINGS = (
    *("suite", "participants", "targets", "agent", "models", "arms"),
    *("recall_budget", "repeats", "rubric", "judge"),
)


def print_dry_run(plan: dict[str, Any]) -> None:
    """Print what `weave.dry_run` returns."""
    for name in _SETTINGS:
        value = plan[name]
        print_line(
            f"{name}: {', '.join(map(str, value)) if isinstance(value, list) else value or 'none'}"
        )
    print_line(f"episodes: {plan['episodes']}")
    print_line(f"  to reuse: {plan['episodes_reused']}")
    print_line(f"  to run: at most {plan['episodes_to_run']}")
    print_line(f"  to score: at most {plan['episodes_to_score']}")
    for line in plan["costs"]:
        cost = line["basis"] if line["cost"] is None else f"{_span(line)} ({line['basis']})"
        print_line(f"{line['stage']} {line['of']}: {cost}")
    if plan["spent"] != 0:
        print_line(f"spent in the folder so far: {money(plan['spent'])}")
    print_line(f"\n{plan['summary']}")
    if plan["cost"] is None and plan["known_high"]:
        print_line(f"The rest is {money(plan['known_low'])} to {money(plan['known_high'])}.")
    if plan["assumed"]:
        print_line(
            "A model that reasons at length or takes more steps costs more. To measure it, run a "
            "--sample into the same folder first: the whole run reuses it."
        )
    for warning in plan["warnings"]:
        print_line(f"Warning: {warning}")


def _span(costed: dict[str, Any]) -> str:
    ends = " to ".join(dict.fromkeys(money(costed[end]) for end in ("cost_low", "cost_high")))
    return f"about {money(costed['cost'])}, from {ends}" if " to " in ends else ends
