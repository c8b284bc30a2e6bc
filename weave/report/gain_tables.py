"""The tables of gains: in brief, for a paper, in full, and split into groups of targets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from weave.report.claims import RESULTS, bounds, interval_notes, limits_of, mark
from weave.report.console import UNKNOWN, amount, figure, interval, with_bounds
from weave.report.table import (
    Report,
    Row,
    Scope,
    Table,
    counted,
    grouped,
    metric_name,
    model_name,
    scoped,
)

LEGEND = (
    "The interval for new users is about people like these participants. The interval for these "
    "users is about these very participants, and p belongs to the first interval that a row has."
)
_SCORES = ("pairs", "without", "with", "gain")
_NEW, _THESE = "95% interval\n(new users)", "95% interval\n(these users)"
_SIDES = ("without", "with", "delta")
_COUNTS = "won/tied/\nlost"
_WORK = ("steps", "tokens", "cost")
_EVERY_TAG = "all targets"
_SPLIT_LEGEND = "The intervals are not corrected for the number of groups."


def marked(row: Row) -> str:
    """An arm's name, with a star if any of its scores is missing."""
    return str(row["arm"]) + ("" if row["complete"] else " *")


def missing(rows: list[Row]) -> list[str]:
    """The note that explains a star, if there is one."""
    return [] if all(row["complete"] for row in rows) else ["* Some scores are missing."]


def _scores(row: Row) -> tuple[str, ...]:
    scores = figure(row["without"]), figure(row["with"]), figure(row["delta"], "+.1f")
    return str(row["pairs"]), *scores


def _counts(row: Row) -> str:
    return f"{row['wins']}/{row['ties']}/{row['losses']}"


def answer(report: Report) -> Iterator[Table]:
    """For each scoring and model, the one table that the terminal ends with."""
    for scope, rows in scoped(report["gains"], "scoring", "model"):
        stated = any(row["history_delta"] is not None for row in rows)
        history = ["from\nhistory"] * stated
        headings = ("memory", "score", *_SCORES[1:], "95% interval", *history, "result")
        cells = [
            (
                *(marked(row), row["metric"], *_scores(row)[1:], bounds(row)),
                *[figure(row["history_delta"], "+.1f")] * stated,
                RESULTS[row["verdict"]],
            )
            for own in grouped(rows, "arm")
            for row in own
        ]
        notes = [*interval_notes(rows), *missing(rows)]
        yield Table("answer", "Gains", scope, headings, cells, 2, notes)


def main(report: Report) -> Iterator[Table]:
    """A paper's main table: memories by metrics, under their baseline, with their cost."""
    work = {(row["model"], row["arm"], row["metric"]): row for row in report["work"]}
    measured = [name for name in _WORK if any(k[2] == name and r["with"] for k, r in work.items())]

    def amounts(row: Row, side: str) -> list[str]:
        used = (work.get((row["model"], row["arm"], name), {}) for name in measured)
        return list(map(amount, measured, (each.get(side) for each in used)))

    for scope, rows in scoped(report["gains"], "scoring"):
        metrics = list(dict.fromkeys(row["metric"] for row in rows))
        uneven = len(grouped(rows, "metric", "pairs")) > len(metrics)
        figures = ["n"] * uneven + ["Score", "Gain", "95% CI"]
        by_model, cells = grouped(rows, "model"), []
        for own in by_model:
            arms = sorted(grouped(own, "arm"), key=lambda arm: arm[0]["role"] == "control")
            fullest = max(arms, key=lambda arm: sum(row["pairs"] for row in arm))
            lines = [_baseline_line(fullest, metrics, uneven) + amounts(fullest[0], "without")]
            lines += [_arm_line(arm, metrics, uneven) + amounts(arm[0], "with") for arm in arms]
            names = [model_name(report, own[0]["model"]), *[""] * len(arms)]
            cells += [[name, *line] for name, line in zip(names, lines, strict=True)]
        spans = [(metric_name(metric), len(figures)) for metric in metrics]
        spans += [("For one target", len(measured))] * bool(measured)
        headings = ["Model", "Memory", *figures * len(metrics), *map(str.capitalize, measured)]
        if len(by_model) == 1:
            scope = Scope(rows[0]["model"], scope.scoring)
            headings, cells = headings[1:], [line[1:] for line in cells]
        note = _main_note(rows, uneven) + " Tokens and cost include the memory's." * bool(measured)
        notes = [note, *interval_notes(rows), *missing(rows)]
        title = f"Scores on {report['run']['suite_name']} with each memory"
        left = len(headings) - sum(count for _, count in spans)
        yield Table("main", title, scope, headings, cells, left, notes, spans=spans)


def _baseline_line(rows: list[Row], metrics: list[str], counts: bool) -> list[str]:
    cells = {row["metric"]: (*_scores(row)[:2], "", "") for row in rows}
    name = "No memory" if rows[0]["baseline"] == "none" else rows[0]["baseline"]
    return [name, *_by_metric(cells, metrics, counts)]


def _arm_line(rows: list[Row], metrics: list[str], counts: bool) -> list[str]:
    cells = {row["metric"]: (str(row["pairs"]), *_scores(row)[2:], bounds(row)) for row in rows}
    return [marked(min(rows, key=lambda row: row["complete"])), *_by_metric(cells, metrics, counts)]


def _by_metric(cells: Mapping[str, Sequence[str]], metrics: list[str], counts: bool) -> list[str]:
    """Each metric has four cells, of which the first counts the pairs."""
    return [cell for each in metrics for cell in cells.get(each, [UNKNOWN] * 4)[not counts :]]


def _main_note(rows: list[Row], uneven: bool) -> str:
    sizes = (
        f"{o[0]['pairs']} for the {metric_name(o[0]['metric'])}" for o in grouped(rows, "metric")
    )
    targets = (
        "n targets, so it need not equal the difference from the first row"
        if uneven
        else f"targets ({', '.join(sizes)})"
    )
    people = counted(max(row["participants"] for row in rows), "participant")
    return (
        f"A gain is the mean difference from no memory on the same {targets}. The targets are "
        f"those of {people}, and the intervals invert a sign-flip test on participants."
    )


def gains(report: Report) -> Iterator[Table]:
    """Each arm against its baseline, with both intervals."""
    for scope, rows in scoped(report["gains"], "scoring", "model", "metric"):
        cells = [
            (
                *(marked(row), *_scores(row), interval(row["ci_low"], row["ci_high"])),
                interval(row["within_low"], row["within_high"]),
                figure(row["p_value"] or row["within_p_value"], ".2g"),
                _counts(row),
            )
            for row in rows
        ]
        headings = ("memory", *_SCORES, _NEW, _THESE, "p", _COUNTS)
        notes = [f"{row['arm']}: {note}" for row in rows for note in _notes(row)]
        yield Table("gains", "Gain from recall", scope, headings, cells, 1, notes, LEGEND)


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
    """Every two memories."""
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
        notes = [*interval_notes(rows), *missing(rows)]
        yield Table(
            "rankings", "One memory against another", scope, headings, cells, 2, notes, legend
        )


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
        notes = [*interval_notes(rows), *missing(rows)]
        yield Table("work", "Work for one target", scope, headings, cells, 2, notes, legend)


def reminders(report: Report) -> Iterator[Table]:
    """How often the person would have had to repeat a wish."""
    headings = ("memory", "tasks", "without %", "with %", "change", "95% interval")
    for scope, rows in scoped(report["reminders"], "scoring", "model"):
        cells = [(marked(row), *_scores(row), bounds(row)) for row in rows]
        title = "Tasks in which the person would have had to repeat a wish"
        notes = [*interval_notes(rows), *missing(rows)]
        yield Table("reminders", title, scope, headings, cells, 1, notes)


def room(report: Report) -> Iterator[Table]:
    """For the arms that learn from their own episodes."""
    headings = ("memory", "feedback", "gain", "% of what was\nleft to gain", "95% interval")
    learning = (row for row in report["gains"] if row["learn_from"] == "own")
    for scope, rows in scoped(learning, "scoring", "model", "metric"):
        cells = [
            (
                *(marked(row), row["feedback"] or "none", figure(row["delta"], "+.1f")),
                *(
                    figure(row["room_share"], "z.0f"),
                    interval(row["room_low"], row["room_high"], 0),
                ),
            )
            for row in rows
        ]
        yield Table(
            "learning", "Learning from own episodes", scope, headings, cells, 2, missing(rows)
        )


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
        notes += [*interval_notes(own), *missing(own)]
        yield Table(
            "switches", "Marginal gain by mechanism", scope, headings, cells, 2, notes, legend
        )


def _beyond_sum(row: Row) -> str:
    ends = interval(row["beyond_low"], row["beyond_high"])
    size = with_bounds(figure(row["beyond_sum"], "+.1f"), ends)
    return (
        f"{row['arm']} on {row['tag'] or _EVERY_TAG} gains {size} beyond the sum of its switches."
    )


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
        notes = [*interval_notes(own), *missing(own)]
        yield Table(
            f"gains-by-{by}", title, scope, (by, "memory", *figures), named, 2, notes, _SPLIT_LEGEND
        )


def _changed_targets(report: Report) -> Iterator[Table]:
    """It is where the search for a regression starts. With no agent, that is a missed need."""
    only_recall = report["run"]["command"] == "recall"
    usual, title = (100, "Targets with a miss") if only_recall else (0, "Targets that changed")
    columns = {"recalled %": "with"} if only_recall else dict(zip(_SCORES[1:], _SIDES, strict=True))
    legend = "`weave show RUN TASK` has a target's recall, steps and verdicts."
    for scope, rows in scoped(report["gains_by_target"], "model", "scoring", "metric"):
        deltas = [row["delta"] for row in rows]
        listed = (row for row in rows if row["delta"] not in (usual, None))
        cells = [
            (
                *(f"{row['participant']}/{row['task']}", row["arm"]),
                *(
                    figure(row[key], "+.1f" if key == "delta" else ".1f")
                    for key in columns.values()
                ),
            )
            for row in sorted(listed, key=lambda row: row["delta"])
        ]
        rest = f"{deltas.count(usual)} {'recalled in full' if only_recall else 'tied'}"
        notes = [f"Not listed: {rest}, {deltas.count(None)} without a whole pair."]
        headings = ("target", "arm", *columns)
        yield Table("targets", f"{title}, worst first", scope, headings, cells, 2, notes, legend)


def split_grid(report: Report, by: str) -> Iterator[Table]:
    """Participants or tags down, and arms across."""
    if groups(report, by) < 2 or not report["gains"]:
        return
    legend = "Gains in points, with the number of pairs. Small groups vary much by chance."
    for scope, rows in scoped(report[f"gains_by_{by}"], "scoring", "model", "metric"):
        cells = {(row[by], row["arm"]): (row, f"({row['pairs']})") for row in rows}
        yield _grid(Table(f"grid-by-{by}", f"Gain by {by}", scope, [by], [], legend=legend), cells)


def model_grid(report: Report) -> Iterator[Table]:
    """Memories down, and models across."""
    for scope, rows in scoped(report["gains"], "scoring", "metric"):
        if len(grouped(rows, "model")) > 1:
            cells = {(r["arm"], model_name(report, r["model"])): (r, bounds(r)) for r in rows}
            notes, legend = interval_notes(rows), "Gains in points, with 95% intervals."
            title = "Gain by model and memory"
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
        notes=[*empty.notes, *missing([row for row, _ in cells.values()])],
        shades=[[0, *(shades.get((name, each), 0) / reach for each in across)] for name in down],
    )
