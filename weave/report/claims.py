"""What one gain may be said to show, and which interval shows it."""

from weave.analysis.statistics import SIGNIFICANCE
from weave.report.numbers import interval
from weave.report.table import Row

RESULTS = {
    "gain": "helped",
    "loss": "hurt",
    "within_margin": "negligible",
    "unclear": "unclear",
    "tied": "no change",
    "too_few": "too few",
    "incomplete": "incomplete",
    "no_result": "no result",
}
"""Each verdict in a word or two, for a table."""

_CLAIMS = {
    "within_margin": "No effect beyond the margin",
    "unclear": "No clear effect",
    "tied": "No difference",
    "incomplete": "Too incomplete to tell",
}
_THESE_ONLY = "†"
_MAY_BE_CHANCE = "‡"
_CHANCE_NOTE = (
    f"{_MAY_BE_CHANCE} Clear when tested alone, but several were tested at once. Allowing for that "
    "(Holm's correction), it could be chance."
)


def claim(row: Row) -> str:
    """A verdict in words."""
    if row["verdict"] == "too_few":
        return f"Too few {lacking([row])} to tell"
    words = _CLAIMS.get(row["verdict"], RESULTS[row["verdict"]].capitalize())
    whom = f" {these_users(row)}" if is_shown(row) and for_these_only(row) else ""
    return words + whom + chance_mark([row])


def lacking(gains: list[Row]) -> str:
    """What the gains that have no interval are short of."""
    short = (row for row in gains if row["verdict"] == "too_few")
    nouns = {"rollouts" if row["learn_from"] == "own" else "targets" for row in short}
    return " or ".join(sorted(nouns))


def is_shown(row: Row) -> bool:
    """Whether the interval shows a gain or a loss."""
    return row["verdict"] in ("gain", "loss")


def helps_these_users(row: Row) -> bool:
    """Whether a gain that is unclear for new users is shown for these."""
    return row["verdict"] == "unclear" and (row["within_low"] or 0) > 0


def chance_mark(gains: list[Row]) -> str:
    """The sign of an effect that chance could explain, given how many were tested."""
    return _MAY_BE_CHANCE * any(is_shown(row) and row["p_holm"] > SIGNIFICANCE for row in gains)


def chance_note(gains: list[Row]) -> list[str]:
    """The note that explains that sign, if there is one."""
    return [_CHANCE_NOTE] if chance_mark(gains) else []


def for_these_only(row: Row) -> bool:
    """Whether the only interval is the one for these users."""
    return row["ci_low"] is None and row["within_low"] is not None


def these_users(row: Row) -> str:
    """Whom such an interval is about."""
    return "this user" if row["participants"] == 1 else "these users"


def limits_of(row: Row) -> tuple[float | None, float | None]:
    """The ends of the interval that the verdict goes by."""
    kind = "within" if for_these_only(row) else "ci"
    return row[f"{kind}_low"], row[f"{kind}_high"]


def bounds(row: Row) -> str:
    """That interval, with a mark if it is for these users only."""
    return interval(*limits_of(row)) + mark(row)


def mark(row: Row) -> str:
    """The sign of an interval that is for these users only."""
    return _THESE_ONLY * for_these_only(row)


def marked(row: Row) -> str:
    """An arm's name, with a star if any of its scores is missing."""
    return str(row["arm"]) + ("" if row["complete"] else " *")


def missing(rows: list[Row], noun: str = "scores") -> list[str]:
    """The note that explains a star, if there is one."""
    return [] if all(row["complete"] for row in rows) else [f"* Some {noun} are missing."]


def footnotes(rows: list[Row]) -> list[str]:
    """The notes on both the intervals and the stars."""
    return [*interval_notes(rows), *missing(rows)]


def interval_notes(rows: list[Row]) -> list[str]:
    """What the mark means, and why some rows have no interval."""
    notes = []
    if narrow := [row for row in rows if for_these_only(row)]:
        whom = these_users(max(narrow, key=lambda row: row["participants"]))
        notes.append(f"{_THESE_ONLY} For {whom} only. For new users {_reasons(narrow, 'ci')}.")
    if without := [row for row in rows if row["pairs"] and limits_of(row)[0] is None]:
        notes.append(f"Where an interval is missing, {_reasons(without, 'within')}.")
    return notes


def _reasons(rows: list[Row], kind: str) -> str:
    return ", or ".join(dict.fromkeys(row[f"{kind}_reason"] for row in rows))
