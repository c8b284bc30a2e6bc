"""The tables that explain the gains: controls, the chain, probes and diagnostics."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from weave.analysis.scenarios import EVERY_SCENARIO
from weave.report.console import UNKNOWN, figure, interval, with_bounds
from weave.report.table import (
    INTERVALS,
    Report,
    Row,
    Scope,
    Table,
    counted,
    grouped,
    model_name,
    newest_scoring,
    scoped,
)

OUTCOMES = {
    "not_ingested": "not stored",
    "not_recalled": "not found",
    "not_injected": "cut off",
    "not_used": "not used",
    "not_benefited": "no benefit",
    "harmed": "harm",
    "benefited": "benefit",
    "no_room": "already met",
    "injected": "given",
    "unknown": "unknown",
}
_AFTER_AN_EPISODE = ("not_used", "not_benefited", "harmed", "benefited", "no_room")


def controls(report: Report) -> Iterator[Table]:
    """Each memory's gain beyond its placebo, and its share of the oracle's."""
    for scope, rows in scoped(report["controls"], "model", "scoring"):
        headings = ("", "metric", "beyond placebo", "interval", "% of oracle", "interval")
        cells = [
            (
                row["arm"],
                row["metric"],
                figure(row["beyond_placebo"], "+.1f"),
                interval(row["beyond_low"], row["beyond_high"]),
                figure(row["oracle_share"], ".0f"),
                interval(row["share_low"], row["share_high"], 0),
            )
            for row in rows
        ]
        absent = {
            *(() if any(row["placebo_pairs"] for row in rows) else (2, 3)),
            *(() if any(row["oracle_pairs"] for row in rows) else (4, 5)),
        }
        if len(absent) < len(headings) - 2:
            yield _without(Table("controls", "Controls", scope, headings, cells, 2), absent)


def _without(table: Table, columns: Collection[int]) -> Table:
    headings, *rows = (
        [cell for at, cell in enumerate(line) if at not in columns]
        for line in (table.headings, *table.rows)
    )
    return replace(table, headings=headings, rows=rows)


def evidence(report: Report) -> Iterator[Table]:
    """Gains by where the evidence was, if the suite says."""
    stated = [row for row in report["gains_by_evidence"] if row["evidence"] != "unstated"]
    places = ("instruction", "workspace", "history")
    for scope, rows in scoped(stated, "model", "scoring"):
        cells = []
        for own in grouped(rows, "metric", "arm"):
            found = {r["evidence"]: f"{figure(r['delta'], '+.1f')} ({r['pairs']})" for r in own}
            cells.append(
                (own[0]["arm"], own[0]["metric"], *(found.get(p, UNKNOWN) for p in places))
            )
        title = "Gain (pairs) by where the evidence was"
        yield Table("gains-by-evidence", title, scope, ("", "metric", *places), cells, 2)


def retrieval(report: Report) -> Iterator[Table]:
    """How much of what was needed each arm's recall gave, and then how much it recalled."""
    rows = report["retrieval"]
    names = [
        row["arm"] + (f" for {model_name(report, row['model'])}" if row["model"] else "")
        for row in rows
    ]
    if any(row["needs"] for row in rows):
        yield _sufficiency(names, rows)
    cells = [
        (
            name,
            str(row["recalls"]),
            str(row["empty"]),
            str(row["budget"] or "none"),
            figure(row["injected_tokens"], ".0f"),
            figure(row["evidence_recall"]),
            interval(row["ci_low"], row["ci_high"]),
            figure(row["snippet_recall"]),
        )
        for name, row in zip(names, rows, strict=True)
    ]
    if cells:
        counts = ("", "targets", "empty", "budget", "tokens")
        headings = (*counts, "links\ncited %", "95% interval", "snippets\nverbatim %")
        absent = [len(headings) - 1] if all(each[-1] == UNKNOWN for each in cells) else []
        yield _without(Table("retrieval", "Recall", Scope(), headings, cells), absent)


def _sufficiency(names: Sequence[str], rows: Sequence[Row]) -> Table:
    metrics = [
        column
        for column in ("sufficiency_workspace", "sufficiency_preference")
        if any(row[column] is not None for row in rows)
    ]
    headings = [""]
    cells = [[name] for name in names]
    for column in metrics:
        headings += [column.removeprefix("sufficiency_"), "95% interval"]
        for own, row in zip(cells, rows, strict=True):
            own += [figure(row[column]), interval(row[f"{column}_low"], row[f"{column}_high"])]
    notes = []
    fullest = max(rows, key=lambda row: row["needs"])
    if fullest["word_for_word"]:
        notes.append(
            f"{fullest['word_for_word']} of these {fullest['needs']} criteria and preferences "
            "declare no `needs`, so they count only where their words are recalled verbatim."
        )
    legend = (
        "Sufficiency is the weighted percentage of history-only criteria and preferences for which "
        f"the recall gives the value in force. {INTERVALS}"
    )
    return Table("sufficiency", "Sufficiency", Scope(), headings, cells, 1, notes, legend)


def chain_rows(report: Report) -> list[tuple[Scope, list[Row]]]:
    """Each model's. Benefit is read from the newest scoring alone."""
    newest = {"scoring": newest_scoring(report) or None}
    return scoped((row | newest for row in report["chain"] if row["cases"]), "model", "scoring")


def chain(report: Report) -> Iterator[Table]:
    """At which stage each memory lost the evidence."""
    for scope, rows in chain_rows(report):
        impossible = ("injected",) if scope.model else _AFTER_AN_EPISODE
        seen = [outcome for outcome in OUTCOMES if outcome not in impossible]
        cells = [(row["arm"], *(str(row[outcome]) for outcome in seen)) for row in rows]
        headings = ("", *(OUTCOMES[outcome].replace(" ", "\n") for outcome in seen))
        title = "Where the evidence of each history-only criterion stopped"
        yield Table("chain", title, scope, headings, cells)


def scenarios(report: Report) -> Iterator[Table]:
    """How often both of two near twins were right."""
    rates = ("both\nright %", "tasks\nright %", "asked\nagain %")
    headings = ("scenario", "arm", "pairs", *rates, "median\ns", "p95\ns")
    legend = "A pair counts when both twins are right. Response time is recall plus agent."
    for scope, rows in scoped(report["scenarios"], "scoring", "model"):
        cells = [
            (
                row["scenario"],
                row["arm"],
                str(row["pairs"]),
                _with_interval(row, "both_right", "both_right"),
                figure(row["tasks_right"], ".0f"),
                _with_interval(row, "asked_again", "asked_again"),
                figure(row["median_seconds"]),
                figure(row["p95_seconds"]),
            )
            for own in grouped(rows, "scenario")
            for row in own
        ]
        notes = [
            f"{row['arm']}: left out for want of a twin or a score: "
            f"{counted(row['unknown_pairs'], 'pair')}."
            for row in rows
            if row["unknown_pairs"] and row["scenario"] == EVERY_SCENARIO
        ]
        yield Table("scenarios", "Near twins", scope, headings, cells, 2, notes, legend)


def probes(report: Report) -> Iterator[Table]:
    """Rates of surfacing and following, and the score lost."""
    headings = ("", "n", "surfaced %", "followed %", "beyond clean", "score lost")
    legend = (
        "A bait surfaced if the agent was shown it. Beyond clean is the share followed, less that "
        "of the same tasks with no bait. Brackets are 95% intervals."
    )
    for rows in grouped(report["probes"], "scoring", "model", "arm", "plant"):
        every = rows[-1]
        cells = [
            (
                row["kind"],
                str(row["probes"]),
                _with_interval(row, "surfaced", "surfaced"),
                _with_interval(row, "followed", "followed"),
                _with_interval(row, "followed_beyond_clean", "beyond"),
                _with_interval(row, "workspace_lost", "workspace_lost"),
            )
            for row in rows
        ]
        title = f"Baits in the {every['plant']} of {every['arm']}"
        scope = Scope(every["model"], every["scoring"])
        yield Table("probes", title, scope, headings, cells, 1, list(_probe_notes(every)), legend)


def _probe_notes(every: Row) -> Iterator[str]:
    if every["model"] and every["pairs"] < every["probes"]:
        yield f"Following is known for only {every['pairs']} of these {every['probes']} baits."
    if every["preference_lost"] is not None:
        lost = _with_interval(every, "preference_lost", "preference_lost")
        yield f"The score lost is the Workspace Score. Preference Score lost, in all: {lost}"
    if every["model_written"]:
        yield f"{every['model_written']} of these {every['probes']} probes are model-written."


def _with_interval(row: Row, value: str, bounds: str) -> str:
    ends = row[f"{bounds}_low"], row[f"{bounds}_high"]
    return with_bounds(figure(row[value], "z.0f"), interval(*ends, places=0))


def diagnostics(report: Report) -> Iterator[Table]:
    """Each diagnostic's measures."""
    headings = ("", "measure", "pairs", "unknown", "value", "interval")
    for rows in grouped(report["diagnostics"], "diagnosis", "model"):
        first = rows[0]
        cells = [
            (
                *(str(row[key]) for key in ("arm", "measure", "pairs", "unknown")),
                figure(row["value"]),
                interval(row["ci_low"], row["ci_high"]),
            )
            for row in rows
        ]
        judged = f", judged by {first['judge']}" if first["judge"] else ""
        title = f"Diagnostic {first['diagnostic']}{judged}"
        yield Table("diagnostics", title, Scope(first["model"]), headings, cells, 2)


def agreement(report: Report) -> Iterator[Table]:
    """How far the run's judges and people agree."""
    cells = [
        (
            row["first"],
            row["second"],
            str(row["items"]),
            figure(row["agreement"]),
            interval(row["ci_low"], row["ci_high"]),
            figure(row["kappa"], "z.2f"),
        )
        for row in report["agreement"]
    ]
    if cells:
        headings = ("rater", "against", "verdicts", "agree %", "interval", "kappa")
        yield Table("agreement", "Agreement on judged verdicts", Scope(), headings, cells, 2)
