"""The tables of gains: in brief, in full, and split into groups of targets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from weave.report.claims import (
    RESULTS,
    bounds,
    chance_mark,
    chance_note,
    footnotes,
    interval_notes,
    limits_of,
    mark,
    marked,
    missing,
)
from weave.report.numbers import UNKNOWN, amount, figure, interval, with_interval
from weave.report.table import Report, Row, Table, grouped, model_name, scoped

_LEGEND = (
    "The interval for new users is about people like these participants. The interval for these "
    "users is about these very participants, and p belongs to the first interval that a row has. "
    "The second can be the wider one, since it goes by how much the gain varies along each "
    "participant's targets, which may be more than it varies between participants."
)
_LEARNING_LEGEND = (
    "The learning curve, which is the gain at each target in turn, is drawn in report.html. "
    "`Run.learning_curve()` has its figures."
)
_SCORES = ("pairs", "without", "with", "gain")
_NEW, _THESE = "95% interval\n(new users)", "95% interval\n(these users)"
_COUNTS = "won/tied/\nlost"
_EVERY_TAG = "all targets"
_SPLIT_LEGEND = "The intervals are not corrected for the number of groups."


def _scores(row: Row) -> tuple[str, ...]:
    scores = figure(row["without"]), figure(row["with"]), figure(row["delta"], "+.1f")
    return str(row["pairs"]), *scores


def _counts(row: Row) -> str:
    return f"{row['wins']}/{row['ties']}/{row['losses']}"


def answer(report: Report) -> Iterator[Table]:
    """For each scoring and model, the one table that the terminal ends with."""
    for scope, rows in scoped(report["gains"], "scoring", "model"):
        headings = ("memory", "score", *_SCORES[1:], "95% interval", "from\nhistory", "result")
        cells = [
            (
                *(marked(row), row["metric"], *_scores(row)[1:], bounds(row)),
                figure(row["history_delta"], "+.1f"),
                RESULTS[row["verdict"]] + chance_mark([row]),
            )
            for own in grouped(rows, "arm")
            for row in own
        ]
        notes = [*footnotes(rows), *chance_note(rows)]
        yield Table("answer", "Gains", scope, headings, cells, 2, notes).without_empty_columns()


def gains(report: Report) -> Iterator[Table]:
    """Each arm against its baseline, with both intervals."""
    for scope, rows in scoped(report["gains"], "scoring", "model", "metric"):
        cells = [
            (
                *(marked(row), *_scores(row), interval(row["ci_low"], row["ci_high"])),
                interval(row["within_low"], row["within_high"]),
                figure(row["p_value"] or row["within_p_value"], ".2g") + chance_mark([row]),
                _counts(row),
            )
            for row in rows
        ]
        headings = ("memory", *_SCORES, _NEW, _THESE, "p", _COUNTS)
        notes = [f"{row['arm']}: {note}" for row in rows for note in _notes(row)]
        notes += chance_note(rows)
        yield Table("gains", "Gain from recall", scope, headings, cells, 1, notes, _LEGEND)


def _notes(row: Row) -> Iterator[str]:
    if not row["complete"]:
        yield (
            f"* incomplete. With missing scores at 0 and at 100, the gain over all "
            f"{row['planned_pairs']} targets lies in "
            f"{interval(row['bound_low'], row['bound_high'])}."
        )
    if row["ci_reason"] and row["pairs"]:
        yield f"no interval for new users, as {row['ci_reason']}."
    if row["both_pass"] is not None and row["ties"] < row["pairs"]:
        yield (
            f"both pass {row['both_pass']}, only with {row['only_with']}, only without "
            f"{row['only_without']}, neither {row['both_fail']}."
        )


def rankings(report: Report) -> Iterator[Table]:
    """The difference between every two memories."""
    headings = ("ahead", "behind", "pairs", "difference", "95% interval", "p (Holm)", "beats")
    legend = "One memory beats another if the difference outlasts Holm's correction."
    for scope, rows in scoped(report["rankings"], "scoring", "model", "metric"):
        cells = [
            (
                *(marked(row), row["other"], str(row["pairs"]), figure(row["delta"], "+.1f")),
                *(bounds(row), figure(row["p_holm"], ".2g"), "yes" if row["beats"] else "no"),
            )
            for row in rows
        ]
        title = "One memory against another"
        yield Table("rankings", title, scope, headings, cells, 2, footnotes(rows), legend)


def work(report: Report) -> Iterator[Table]:
    """The steps, tokens and dollars of one target."""
    headings = ("memory", "measure", "pairs", "without", "with", "change", "95% interval")
    legend = (
        "Tokens and cost include the memory's own, shared out over the targets, and no judge's."
    )
    for scope, rows in scoped((row for row in report["work"] if row["with"]), "model"):
        cells = []
        for row in rows:
            name, (low, high) = row["metric"], limits_of(row)
            ends = UNKNOWN if low is None else f"[{amount(name, low)}, {amount(name, high)}]"
            means = (amount(name, row[side]) for side in ("without", "with"))
            change = amount(name, row["delta"], signed=True)
            cells.append((marked(row), name, str(row["pairs"]), *means, change, ends + mark(row)))
        notes = [*interval_notes(rows), *missing(rows, "amounts")]
        yield Table("work", "Work for one target", scope, headings, cells, 2, notes, legend)


def reminders(report: Report) -> Iterator[Table]:
    """How often the person would have had to repeat a wish."""
    headings = ("memory", "tasks", "without %", "with %", "change", "95% interval")
    for scope, rows in scoped(report["reminders"], "scoring", "model"):
        cells = [(marked(row), *_scores(row), bounds(row)) for row in rows]
        title = "Tasks in which the person would have had to repeat a wish"
        yield Table("reminders", title, scope, headings, cells, 1, footnotes(rows))


def learning(report: Report) -> Iterator[Table]:
    """The gains of the arms that learn from their own episodes."""
    title = "Learning from own episodes"
    headings = ("memory", "feedback", "gain", "% of what was\nleft to gain")
    learners = (row for row in report["gains"] if row["learn_from"] == "own")
    for scope, rows in scoped(learners, "scoring", "model", "metric"):
        cells = [
            (
                *(marked(row), row["feedback"] or "none", figure(row["delta"], "+.1f")),
                with_interval(row, "room_share", "room"),
            )
            for row in rows
        ]
        table = Table("learning", title, scope, headings, cells, 2, missing(rows), _LEARNING_LEGEND)
        yield table.explaining_brackets()


def switches(report: Report) -> Iterator[Table]:
    """What each switch adds alone, and all together, on each mechanism's tasks."""
    headings = ("tag", "arm", "pairs", "all off", "gain", "95% interval", "SD of repeats")
    legend = "Each gain is against all off. (own) marks a switch on the tasks that test it."
    for scope, own in scoped(report["switches"], "scoring", "model", "metric"):
        cells = [
            (
                row["tag"] or _EVERY_TAG,
                marked(row) + (" (own)" if row["own_tag"] else ""),
                *(str(row["pairs"]), figure(row["without"]), figure(row["delta"], "+.1f")),
                *(bounds(row), figure(row["repeat_sd"])),
            )
            for row in own
        ]
        notes = [_beyond_sum(row) for row in own if row["beyond_sum"] is not None]
        notes += footnotes(own)
        yield Table(
            "switches", "Marginal gain by mechanism", scope, headings, cells, 2, notes, legend
        )


def _beyond_sum(row: Row) -> str:
    size, tag = with_interval(row, "beyond_sum", "beyond", "+.1f"), row["tag"] or _EVERY_TAG
    return f"{row['arm']} on {tag} gains {size} beyond the sum of its switches."


def groups(report: Report, by: str) -> int:
    """Into how many groups a split falls."""
    return len({row[by] for row in report[f"gains_by_{by}"]})


def split(report: Report, by: str) -> Iterator[Table]:
    """The gains of each participant, tag or quarter, or with no agent, what was recalled."""
    if by == "target":
        yield from _changed_targets(report)
        return
    only_recall = report["run"]["command"] == "recall"
    figures: Sequence[str]
    cells: Sequence[Sequence[str]]
    for scope, own in scoped(report[f"gains_by_{by}"], "scoring", "model", "metric"):
        own = sorted(own, key=lambda row: row[by])
        if only_recall:
            title, figures = f"Recall by {by}", ("targets", "recalled %", "95% interval")
            cells = [(str(row["pairs"]), figure(row["with"]), bounds(row)) for row in own]
        else:
            title, figures = f"Gain by {by}", (*_SCORES, "95% interval", _COUNTS)
            cells = [(*_scores(row), bounds(row), _counts(row)) for row in own]
        named = [(row[by], marked(row), *line) for row, line in zip(own, cells, strict=True)]
        notes = footnotes(own)
        yield Table(
            f"gains-by-{by}", title, scope, (by, "memory", *figures), named, 2, notes, _SPLIT_LEGEND
        )


def _changed_targets(report: Report) -> Iterator[Table]:
    """The search for a regression starts here. With no agent, it lists the missed needs."""
    if report["run"]["command"] == "recall":
        title, usual, rest = "Targets with a miss", 100, "recalled in full"
        columns = {"recalled %": ("with", ".1f")}
    else:
        title, usual, rest = "Targets that changed", 0, "tied"
        columns = {
            "without": ("without", ".1f"),
            "with": ("with", ".1f"),
            "gain": ("delta", "+.1f"),
        }
    headings = ("target", "arm", *columns)
    legend = "`weave show RUN TASK` has a target's recall, steps and verdicts."
    for scope, rows in scoped(report["gains_by_target"], "model", "scoring", "metric"):
        deltas = [row["delta"] for row in rows]
        cells = [
            (
                *(f"{row['participant']}/{row['task']}", row["arm"]),
                *(figure(row[key], spec) for key, spec in columns.values()),
            )
            for row in sorted(rows, key=lambda row: row["delta"] or 0)
            if row["delta"] not in (usual, None)
        ]
        notes = [
            f"Not listed: {deltas.count(usual)} {rest}, {deltas.count(None)} without a whole pair."
        ]
        yield Table("targets", f"{title}, worst first", scope, headings, cells, 2, notes, legend)


def split_grid(report: Report, by: str) -> Iterator[Table]:
    """A shaded table with participants or tags down and arms across."""
    if groups(report, by) < 2 or not report["gains"]:
        return
    legend = "Gains in points, with the number of pairs. Small groups vary much by chance."
    for scope, rows in scoped(report[f"gains_by_{by}"], "scoring", "model", "metric"):
        cells = {(row[by], row["arm"]): (row, f"({row['pairs']})") for row in rows}
        empty = Table(f"grid-by-{by}", f"Gain by {by}", scope, [by], [], 1, missing(rows), legend)
        yield _grid(empty, cells)


def model_grid(report: Report) -> Iterator[Table]:
    """A shaded table with memories down and models across."""
    title, legend = "Gain by model and memory", "Gains in points, with 95% intervals."
    for scope, rows in scoped(report["gains"], "scoring", "metric"):
        if len(grouped(rows, "model")) > 1:
            cells = {
                (row["arm"], model_name(report, row["model"])): (
                    row,
                    bounds(row) + chance_mark([row]),
                )
                for row in rows
            }
            notes = [*footnotes(rows), *chance_note(rows)]
            yield _grid(Table("models", title, scope, ["memory"], [], 1, notes, legend), cells)


def _grid(empty: Table, cells: dict[tuple[str, str], tuple[Row, str]]) -> Table:
    down, across = (list(dict.fromkeys(key[side] for key in cells)) for side in (0, 1))
    texts = {
        key: f"{figure(row['delta'], '+.1f')}{'' if row['complete'] else ' *'} {detail}"
        for key, (row, detail) in cells.items()
    }
    shades = {key: row["delta"] or 0 for key, (row, _) in cells.items()}
    # Small gains alone stay pale.
    reach = max(10, *map(abs, shades.values()))
    return replace(
        empty,
        headings=[*empty.headings, *across],
        rows=[[name, *(texts.get((name, each), UNKNOWN) for each in across)] for name in down],
        shades=[[0, *(shades.get((name, each), 0) / reach for each in across)] for name in down],
    )
