"""A run in a few sentences, with the cautions that must go wherever they go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from weave.report.charts import recall_metrics
from weave.report.claims import (
    bounds,
    chance_mark,
    chance_note,
    for_these_only,
    helps_these_users,
    is_shown,
    lacking,
    limits_of,
    these_users,
)
from weave.report.numbers import amount, figure, with_bounds
from weave.report.table import (
    Report,
    Row,
    counted,
    grouped,
    listed,
    matching,
    metric_name,
    model_name,
    scoring_name,
)

_NAMED_AT_MOST = 3
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_UNSETTLED = {
    "within_margin": "any effect is within the margin for",
    "unclear": "the effect is unclear for",
    "tied": "nothing changed with",
    "too_few": "there are too few {} to tell for",
    "incomplete": "too many scores are missing for",
    "no_result": "no pair is complete for",
}


@dataclass(frozen=True)
class Headline:
    """The answer, what must be read with it, and then a sentence for each metric."""

    title: str
    asides: Sequence[str] = ()
    details: Sequence[str] = ()


def headlines(report: Report) -> dict[str, Headline]:
    """The headline of each scoring, oldest first. If there are several, each names its rubric."""
    every = {each["id"]: headline(report, each["id"]) for each in report["run"]["scorings"]}
    if len(every) < 2:
        return every or {"": headline(report, "")}
    return {
        scoring: replace(said, title=f"Rubric {scoring_name(report, scoring)}: {said.title}")
        for scoring, said in every.items()
    }


def headline(report: Report, scoring: str) -> Headline:
    """Say what the memories did. They come in the run's order, and no control makes the title."""
    if report["run"]["command"] == "recall":
        caveat = "No agent ran, so this says nothing yet about whether the recall helps."
        return Headline("What each memory recalled", [*_recalled(report), caveat])
    scored = [row for row in report["gains"] if row["scoring"] == scoring]
    rows = [row for row in scored if row["role"] != "control"] or scored
    if not rows:
        return Headline("There is no gain to show", [_why_no_gain(report["run"])])
    by_metric = grouped(rows, "metric")
    effects = [
        _effect(own, shown)
        for verdict in ("gain", "loss")
        for own in by_metric
        if (shown := [row for row in own if row["verdict"] == verdict])
    ]
    asked = [r for r in report["rankings"] if r["asked"] and r["scoring"] == scoring and r["pairs"]]
    title, *others = [
        *(_with_model(report, row) + _difference(report, row) for row in asked),
        *_reminders(report, rows),
        *(effects or [_no_effect(report, rows)] * (not asked)),
    ]
    asides = [
        *(f"{each}." for each in others),
        *_controls_left_out(rows, scored),
        *_from_history(report, rows),
        *_too_small(rows),
        *_unused(report),
    ]
    details = [f"{metric_name(own[0]['metric'])}: {_outcomes(own)}." for own in by_metric]
    return Headline(title, asides, [*details, *chance_note(scored)])


def _recalled(report: Report) -> Iterator[str]:
    for metric in recall_metrics(report):
        known = (row for row in report["retrieval"] if row[metric] is not None)
        shares = [f"{row['arm']} {figure(row[metric])}%" for row in known]
        yield f"{metric_name(metric)}: {listed(shares)}."


def _why_no_gain(run: Row) -> str:
    if not run["scorings"]:
        return "Score the episodes with `weave rescore`."
    if len(run["arms"]) == 1:
        return "Add a --memory to compare with no recall."
    return "This rubric gives these targets no score."


def _who(rows: list[Row]) -> str:
    arms = list(dict.fromkeys(row["arm"] for row in rows))
    return listed(arms) if len(arms) <= _NAMED_AT_MOST else f"{len(arms)} arms"


def _size(value: float) -> str:
    return figure(value, "z.1f")


def _can_name_each(rows: list[Row]) -> bool:
    return len(grouped(rows, "arm")) == len(rows) <= _NAMED_AT_MOST


def _effect(rows: list[Row], shown: list[Row]) -> str:
    verb = "raised" if shown[0]["delta"] > 0 else "lowered"
    did, chance = f"{verb} the {metric_name(rows[0]['metric'])}", chance_mark(shown)
    if len(shown) < sum(row["arm"] in {each["arm"] for each in shown} for row in rows):
        # The sizes of only those rows that stood out would overstate the effect.
        return f"{_who(shown)} {did} with some of the models{chance}"
    sizes = [abs(row["delta"]) for row in shown]
    least, most = _size(min(sizes)), _size(max(sizes))
    if least == most:
        said = f"{_who(shown)} {did} by {most} points{chance}"
    elif _can_name_each(shown):
        by = [f"by {_size(abs(row['delta']))} points{chance_mark([row])}" for row in shown]
        others = (f"{row['arm']} {size}" for row, size in zip(shown[1:], by[1:], strict=True))
        said = listed([f"{shown[0]['arm']} {did} {by[0]}", *others])
    else:
        said = f"{_who(shown)} {did}{chance} (smallest change {least} points, largest {most})"
    if any(map(for_these_only, shown)):
        said += f" for {these_users(shown[0])}"
    return said if all(row["complete"] for row in shown) else f"{said}, on the pairs that finished"


def _no_effect(report: Report, rows: list[Row]) -> str:
    verdicts = {row["verdict"] for row in rows}
    for own in grouped(rows, "metric"):
        if helped := list(filter(helps_these_users, own)):
            return f"{_effect(own, helped)} for these users, but for new users it is unclear"
    if verdicts == {"no_result"}:
        return "No pair of episodes is complete"
    if verdicts == {"tied"}:
        return "No memory changed any score"
    if verdicts == {"within_margin"}:
        return (
            f"No memory changes a score by more than {report['run']['stopping']['margin']:g} points"
        )
    if "too_few" in verdicts and "unclear" not in verdicts:
        return f"There are too few {lacking(rows)} to tell whether a memory helps"
    if "incomplete" in verdicts and "unclear" not in verdicts:
        return "Too many scores are missing to tell whether a memory helps"
    if "too_few" in verdicts:
        some = f"some scores have too few {lacking(rows)} to tell"
        return f"No memory clearly helped or hurt, but {some}"
    return "No memory clearly helped or hurt"


def _with_model(report: Report, row: Row) -> str:
    several = len(report["run"]["models"]) > 1
    return f"With {model_name(report, row['model'])}, " if several else ""


def _difference(report: Report, row: Row) -> str:
    one, other, metric = row["arm"], row["other"], metric_name(row["metric"])
    size = with_bounds(figure(row["delta"]), bounds(row))
    if row["beats"]:
        return f"{one} beats {other} on the {metric} by {size}"
    if row["verdict"] == "within_margin":
        margin = report["run"]["stopping"]["margin"]
        return f"{one} and {other} are within {margin:g} points on the {metric}: {size}"
    return f"{one} is not shown to beat {other} on the {metric}: it leads by {size}"


def _reminders(report: Report, gains: list[Row]) -> Iterator[str]:
    asked = {(row["scoring"], row["arm"]) for row in gains}
    rows = [r for r in report["reminders"] if (r["scoring"], r["arm"]) in asked and r["pairs"]]
    for own in grouped(rows, "model"):
        start = f"{named}the" if (named := _with_model(report, own[0])) else "The"
        fullest = max(own, key=lambda row: row["pairs"])
        shares = [f"{row['with']:.0f}% with {row['arm']}" for row in own]
        yield (
            f"{start} person would have had to repeat themselves in {fullest['without']:.0f}% of "
            f"{counted(fullest['pairs'], 'task')} without memory, and in {listed(shares)}"
        )


def _from_history(report: Report, rows: list[Row]) -> Iterator[str]:
    if report["needs_no_history"]:
        yield "No target of this suite needs history, so it cannot show a gain in scores from it."
        return
    gained = [row for row in rows if row["verdict"] == "gain"]
    if not any(map(is_shown, rows)):
        gained = list(filter(helps_these_users, rows))
    by_metric = grouped(gained, "metric")
    for own in by_metric[:1]:
        parts = [row["history_delta"] for row in own]
        of_what = (
            f"the gain in the {metric_name(own[0]['metric'])}" if by_metric[1:] else "that gain"
        )
        if None in parts:
            return
        least, most = _size(min(parts)), _size(max(parts))
        if max(parts) < 0.05:
            share = f"None of {of_what}"
        elif least == most:
            share = f"Of {of_what}, {most} points"
        elif all(_size(row["history_delta"]) == _size(row["delta"]) for row in own):
            share = f"All of {of_what}"
        elif _can_name_each(own):
            named = [f"{_size(row['history_delta'])} points for {row['arm']}" for row in own]
            share = f"Of {of_what}, {listed(named)}"
        else:
            share = f"Of {of_what}, {least} points in the lowest case and {most} in the highest"
        yield f"{share} came from what only the history tells."


def _controls_left_out(memories: list[Row], scored: list[Row]) -> Iterator[str]:
    """Controls are rows of the same table, so "no memory" would seem to speak of them too."""
    verdicts = {row["verdict"] for row in memories}
    moved = [
        row for row in scored if row["verdict"] not in verdicts and row["wins"] + row["losses"]
    ]
    if moved and not any(map(is_shown, memories)):
        yield f"That leaves out the control{'s' * len(grouped(moved, 'arm')[1:2])} {_who(moved)}."


def _too_small(rows: list[Row]) -> Iterator[str]:
    if any(map(is_shown, rows)):
        return
    short = [row for row in rows if row["verdict"] == "too_few" and row["learn_from"] == "own"]
    if short:
        yield (
            "A rollout is one pass through a participant's tasks, so add participants or --repeats."
        )
    if any(row["verdict"] in ("unclear", "too_few") and row not in short for row in rows):
        targets = counted(max(row["pairs"] for row in rows), "target")
        yield f"A run of {targets} can miss a real gain; `weave power` says how large."


def _unused(report: Report) -> Iterator[str]:
    placebos = {arm["name"] for arm in report["run"]["arms"] if arm["kind"] == "placebo"}
    unused = (
        row for row in report["memory_use"] if not row["calls"] and row["arm"] not in placebos
    )
    for own in grouped(unused, "model"):
        agent, them = model_name(report, own[0]["model"]), "them" if own[1:] else "it"
        yield f"{agent} had {_who(own)}, and never chose to use {them}."


def _outcomes(rows: list[Row]) -> str:
    arms, several = grouped(rows, "arm"), len(grouped(rows, "model")) > 1
    parts = []
    for verdict, verb in (("gain", "helped"), ("loss", "hurt")):
        named = []
        for own in arms:
            if shown := sum(row["verdict"] == verdict for row in own):
                share = f"{shown} of {counted(len(own), 'model')}"
                size = share if several else figure(own[0]["delta"], "+.1f")
                named.append(f"{own[0]['arm']} ({size}){chance_mark(own)}")
        parts += [f"{listed(named)} {verb}"] if named else []
    unsettled: dict[str, list[str]] = {}
    for own in (each for each in arms if not any(map(is_shown, each))):
        verdicts = {row["verdict"] for row in own}
        words = _UNSETTLED[verdicts.pop() if len(verdicts) == 1 else "unclear"]
        unsettled.setdefault(words.format(lacking(own)), []).append(own[0]["arm"])
    return "; ".join([*parts, *(f"{words} {listed(names)}" for words, names in unsettled.items())])


def order(report: Report, gain: Row) -> list[str]:
    """Each memory that is shown to beat another, with the difference and its interval."""
    own = matching(report["rankings"], {**gain, "asked": False}, "model", "scoring", "asked")
    if shown := [f"{_difference(report, row)}." for row in own if row["beats"]]:
        return shown
    other = " other" * any(row["asked"] for row in report["rankings"])
    return [f"No{other} memory is shown to beat another."] * bool(own)


def work_changes(report: Report, gain: Row) -> list[str]:
    """The steps and the cost that an arm is shown to save or add, or with no cost the tokens."""
    changes = {}
    for row in matching(report["work"], gain, "model", "arm"):
        name, (low, high) = row["metric"], limits_of(row)
        if low is not None and high is not None and (low > 0 or high < 0):
            size, *ends = (
                amount(name, abs(e)) for e in (row["delta"], *sorted((low, high), key=abs))
            )
            unit = "" if name == "cost" else f" {name}"
            changes[name] = f"{'adds' if low > 0 else 'saves'} {size}{unit} [{', '.join(ends)}]"
    return [said for name, said in changes.items() if name != "tokens" or "cost" not in changes]


def cautions(report: Report) -> Iterator[str]:
    """The sentences that say how far this run counts as evidence."""
    run, counts = report["run"], report["counts"]
    yield from report["disqualifications"]
    if counts["completed"] < (needed := counts["planned"] - counts["not_needed"]):
        unit = "recalls" if run["command"] == "recall" else "episodes"
        yield f"Incomplete: {counts['completed']:,} of {needed:,} {unit} completed."
    if counts["not_needed"]:
        yield "The run stopped early. Its intervals allow for that, but a gain may be overstated."
    if run["synthetic"]:
        yield "The suite is synthetic, so its tasks are not real people's work."
    if (agent := run["settings"].get("agent")) in ("reference", "noop"):
        yield f"The agent is the scripted {agent} agent, so no model did the work."
    models = [*run["models"], *(each["judge"] for each in run["scorings"] if each["judge"])]
    if scripted := [each["label"] for each in models if "scripted" in each["label"]]:
        yield f"Scripted, so no evidence on real models: {_some(report, scripted)}."
    local = (m for m in models if urlsplit(m["endpoint"] or "").hostname in _LOOPBACK)
    if unproven := [each["label"] for each in local if each["label"] not in scripted]:
        yield f"Served on loopback, by a model or by a script: {_some(report, unproven)}."


def _some(report: Report, labels: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(model_name(report, label) for label in labels))
    rest = len(distinct) - _NAMED_AT_MOST
    return listed([*distinct[:_NAMED_AT_MOST], f"{rest} more"] if rest > 1 else distinct)
