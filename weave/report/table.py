"""A table as people read it. The terminal, the page and a paper all print this one form."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from weave.report.numbers import UNKNOWN

Row = dict[str, Any]
Report = dict[str, Any]
"""What `Run.report()` returns. Every layout is made from it, so none can disagree with it."""

INTERVALS = (
    "Intervals are 95%. They are for new users where there are six participants or more, and "
    "otherwise for these users."
)
_BRACKETS = "Brackets are 95% intervals."
RECALL_SCORES = {
    "sufficiency_workspace": "Needed facts recalled",
    "sufficiency_preference": "Needed preferences recalled",
    "evidence_recall": "Linked tasks cited",
}
_METRICS = {"workspace": "Workspace Score", "preference": "Preference Score", **RECALL_SCORES}


@dataclass(frozen=True)
class Scope:
    """The part of a run that a table or a chart is about. None is all of them."""

    model: str | None = None
    scoring: str | None = None
    metric: str | None = None


@dataclass(frozen=True)
class Table:
    """A table of texts. The first `left` columns name a row, and the others are figures."""

    name: str
    """The start of its files' names."""
    title: str
    scope: Scope
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: int = 1
    notes: Sequence[str] = ()
    legend: str = ""
    """How to read any table of its kind."""
    spans: Sequence[tuple[str, int]] = ()
    """Headings over the figures' headings, each with the number of columns under it."""
    shades: Sequence[Sequence[float]] = ()
    """Each cell's colour on the page, from -1 for the largest loss to 1 for the largest gain."""

    def without_empty_columns(self) -> "Table":
        """Leave out the columns of figures in which nothing is known."""
        columns = list(zip(self.headings, *self.rows, strict=True))
        known = (each for each in columns[self.left :] if {*each[1:]} != {UNKNOWN})
        headings, *rows = zip(*columns[: self.left], *known, strict=True)
        return replace(self, headings=headings, rows=rows)

    def explaining_brackets(self, sentence: str = _BRACKETS) -> "Table":
        """End the legend with what the brackets are, if any figure has them."""
        if not any("[" in cell for row in self.rows for cell in row[self.left :]):
            return self
        return replace(self, legend=f"{self.legend} {sentence}".lstrip())


Layout = Callable[[Report], Iterable[Table]]


def grouped(rows: Iterable[Row], *keys: str) -> list[list[Row]]:
    """Rows that agree in some columns, in the order of their first."""
    groups: dict[tuple[object, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row[key] for key in keys), []).append(row)
    return list(groups.values())


def memories_first(gains: Iterable[Row]) -> list[list[Row]]:
    """Each arm's gains, with those of the controls last."""
    return sorted(grouped(gains, "arm"), key=lambda own: own[0]["role"] == "control")


def scoped(rows: Iterable[Row], *keys: str) -> list[tuple[Scope, list[Row]]]:
    """Rows grouped by some fields of a scope."""
    return [(Scope(**{key: own[0][key] for key in keys}), own) for own in grouped(rows, *keys)]


def matching(rows: Iterable[Row], like: Row, *keys: str) -> list[Row]:
    """The rows that agree with another in some columns."""
    return [row for row in rows if all(row[key] == like[key] for key in keys)]


def metric_name(metric: str) -> str:
    """A metric's name for readers. A benchmark's own metric keeps the name that it has."""
    return _METRICS.get(metric, metric)


def model_name(report: Report, label: str) -> str:
    """A model's label, with its options only if another model of the run has the same name."""
    name, run = label.partition("?")[0], report["run"]
    agents = {each["label"] for each in run["models"]}
    judges = {each["judge"]["label"] for each in run["scorings"] if each["judge"]}
    namesakes = (sum(each.partition("?")[0] == name for each in role) for role in (agents, judges))
    return label if max(namesakes) > 1 else name


def newest_scoring(report: Report) -> str:
    """The id of the last scoring, which is empty if nothing was scored."""
    scorings = report["run"]["scorings"]
    return scorings[-1]["id"] if scorings else ""


def scoring_name(report: Report, scoring: str) -> str:
    """A rubric and its judge, each with its version if the run has several of that name."""
    scorings = report["run"]["scorings"]
    found = next(each for each in scorings if each["id"] == scoring)
    versions = (each["version"] for each in scorings if each["rubric"] == found["rubric"])
    name = f"{found['rubric']}{_which(found['version'], versions)}"
    if judge := found["judge"]:
        judges = (each["judge"] for each in scorings if each["judge"])
        namesakes = (each["identity"] for each in judges if each["label"] == judge["label"])
        name += f", judged by {model_name(report, judge['label'])}"
        name += _which(judge["identity"], namesakes)
    return f"{name} (repeat {found['repeat']})" if found["repeat"] else name


def _which(version: str, every: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(every))
    return f" (version {distinct.index(version) + 1} of {len(distinct)})" if distinct[1:] else ""


def describe(report: Report, scope: Scope, *, whole: bool = False) -> list[str]:
    """A scope in words. Unless `whole`, a model or scoring is named only if there are several."""
    run = report["run"]
    parts = [metric_name(scope.metric)] if scope.metric else []
    if scope.model and (whole or len(run["models"]) > 1):
        parts.append(model_name(report, scope.model))
    if scope.scoring and (whole or len(run["scorings"]) > 1):
        parts.append(f"rubric {scoring_name(report, scope.scoring)}")
    return parts


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 target" or "2,000 targets"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """Names as a sentence lists them, such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
