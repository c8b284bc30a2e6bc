"""What each finding costs or earns, so that the same fault costs the same from any judge."""

from collections.abc import Sequence

from weave.scoring import Verdict

AS_REFERENCE = 80
PASS_MARK = 60
CRITERIA_POINTS = 60
"""Shared among the criteria by their weights."""
FAULT_POINTS = {"critical": 60, "major": 25, "minor": 5}
MERIT_POINTS = 5
# So minor faults alone never fail the work, and merits end at 100.
MOST_COUNTED = 4


def price(
    verdicts: Sequence[Verdict], faults: Sequence[tuple[str, str]], merits: Sequence[str]
) -> list[tuple[float, str]]:
    """Each step from AS_REFERENCE to the score, with its reason."""
    weight = sum(each.weight for each in verdicts if not each.guard)
    unmet = [each for each in verdicts if not each.met]
    whole = max(weight, sum(each.weight for each in unmet))
    steps = [(-CRITERIA_POINTS * each.weight / whole, f"Unmet: {each.text}") for each in unmet]
    serious = [fault for fault in faults if fault[0] != "minor"]
    minor = [fault for fault in faults if fault[0] == "minor"][:MOST_COUNTED]
    steps += [(-FAULT_POINTS[kind], f"A {kind} fault: {text}") for kind, text in serious + minor]
    if not (unmet or serious):
        steps += [(MERIT_POINTS, f"A merit: {text}") for text in merits[:MOST_COUNTED]]
    return steps
