"""The tables that explain the gains: controls, the chain, probes and diagnostics."""

from collections.abc import Iterable, Iterator

from weave.analysis.scenarios import EVERY_SCENARIO
from weave.report.numbers import UNKNOWN, figure, interval, with_interval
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
_MEANINGS = {
    "not_ingested": "the memory kept nothing of the task that had the facts",
    "not_recalled": "the memory did not offer the facts",
    "not_injected": "it offered them, and the budget cut them off",
    "not_used": "the agent had the facts, and did not meet the criterion",
    "not_benefited": "the agent used the recall, and still did not meet it",
    "harmed": "it was met only without the memory",
    "benefited": "it was met only with the memory",
    "no_room": "it was met both with and without the memory",
    "injected": "the recall has the facts",
    "unknown": "the rubric gave it no verdict, or its facts could not be traced",
}
_AFTER_AN_EPISODE = ("not_used", "not_benefited", "harmed", "benefited", "no_room")


def controls(report: Report) -> Iterator[Table]:
    """Each memory's gain beyond its placebo, and its share of the oracle's."""
    headings = ("memory", "metric", "beyond placebo", "% of oracle")
    for scope, rows in scoped(report["controls"], "model", "scoring"):
        cells = [
            (
                *(
                    row["arm"],
                    row["metric"],
                    with_interval(row, "beyond_placebo", "beyond", "+.1f"),
                ),
                with_interval(row, "oracle_share", "share"),
            )
            for row in rows
        ]
        table = Table("controls", "Controls", scope, headings, cells, 2).explaining_brackets()
        if (known := table.without_empty_columns()).headings[2:]:
            yield known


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


def recall_name(report: Report, row: Row) -> str:
    """An arm of the retrieval table, with its model if each model has recalls of its own."""
    return str(row["arm"]) + (f" for {model_name(report, row['model'])}" if row["model"] else "")


def sufficiency(report: Report) -> Iterator[Table]:
    """How much of what was needed each arm's recall gave."""
    rows, metrics = report["retrieval"], ("workspace", "preference")
    if not any(row["needs"] for row in rows):
        return
    cells = [
        (
            recall_name(report, r),
            *(with_interval(r, f"sufficiency_{m}", spec=".1f") for m in metrics),
        )
        for r in rows
    ]
    fullest = max(rows, key=lambda row: row["needs"])
    notes = [
        f"{fullest['word_for_word']} of these {fullest['needs']} criteria and preferences "
        "declare no `needs`, so they count only where their words are recalled verbatim."
    ] * bool(fullest["word_for_word"])
    legend = (
        "Sufficiency is the weighted percentage of history-only criteria and preferences for which "
        "the recall gives the value in force."
    )
    table = Table("sufficiency", "Sufficiency", Scope(), ("", *metrics), cells, 1, notes, legend)
    yield table.without_empty_columns().explaining_brackets(INTERVALS)


def retrieval(report: Report) -> Iterator[Table]:
    """How much each arm recalled, and how many of the links and snippets."""
    headings = (
        "",
        "targets",
        "empty",
        "budget",
        "tokens",
        "links\ncited %",
        "snippets\nverbatim %",
    )
    cells = [
        (
            recall_name(report, row),
            str(row["recalls"]),
            str(row["empty"]),
            str(row["budget"] or "none"),
            figure(row["injected_tokens"], ".0f"),
            with_interval(row, "evidence_recall", "ci", ".1f"),
            figure(row["snippet_recall"]),
        )
        for row in report["retrieval"]
    ]
    if cells:
        table = Table("retrieval", "Recall", Scope(), headings, cells).explaining_brackets()
        yield table.without_empty_columns()


def chain_rows(report: Report) -> list[tuple[Scope, list[Row]]]:
    """The chain's rows for each model. Benefit is read from the newest scoring alone."""
    newest = {"scoring": newest_scoring(report) or None}
    return scoped((row | newest for row in report["chain"] if row["cases"]), "model", "scoring")


def explain_outcomes(outcomes: Iterable[str]) -> str:
    """What each of these outcomes means."""
    return " ".join(f"{OUTCOMES[each].capitalize()}: {_MEANINGS[each]}." for each in outcomes)


def chain(report: Report) -> Iterator[Table]:
    """At which stage each memory lost the evidence."""
    for scope, rows in chain_rows(report):
        impossible = ("injected",) if scope.model else _AFTER_AN_EPISODE
        seen = [outcome for outcome in OUTCOMES if outcome not in impossible]
        cells = [(row["arm"], *(str(row[outcome]) for outcome in seen)) for row in rows]
        headings = ("", *(OUTCOMES[outcome].replace(" ", "\n") for outcome in seen))
        title = "Where the evidence of each history-only criterion stopped"
        yield Table("chain", title, scope, headings, cells, legend=explain_outcomes(seen))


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
                with_interval(row, "both_right"),
                figure(row["tasks_right"], ".0f"),
                with_interval(row, "asked_again"),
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
        "of the same tasks with no bait."
    )
    for rows in grouped(report["probes"], "scoring", "model", "arm", "plant"):
        every = rows[-1]
        cells = [
            (
                row["kind"],
                str(row["probes"]),
                with_interval(row, "surfaced"),
                with_interval(row, "followed"),
                with_interval(row, "followed_beyond_clean", "beyond"),
                with_interval(row, "workspace_lost"),
            )
            for row in rows
        ]
        title = f"Baits in the {every['plant']} of {every['arm']}"
        scope = Scope(every["model"], every["scoring"])
        table = Table("probes", title, scope, headings, cells, 1, list(_probe_notes(every)), legend)
        yield table.explaining_brackets()


def _probe_notes(every: Row) -> Iterator[str]:
    if every["model"] and every["pairs"] < every["probes"]:
        yield f"Following is known for only {every['pairs']} of these {every['probes']} baits."
    if every["preference_lost"] is not None:
        lost = with_interval(every, "preference_lost")
        yield f"The score lost is the Workspace Score. Preference Score lost, in all: {lost}"
    if every["model_written"]:
        yield f"{every['model_written']} of these {every['probes']} probes are model-written."


def diagnostics(report: Report) -> Iterator[Table]:
    """Each diagnostic's measures, with the arms together under each."""
    headings = ("measure", "memory", "pairs", "unknown", "mean", "95% interval")
    legend = (
        "A pair is an episode and the same target's episode without the memory. A mean with % is a "
        "rate, and a difference of two rates is in points. Unknown pairs are left out of the mean."
    )
    described = {each["id"]: each["description"] for each in report["run"]["diagnoses"]}
    for rows in grouped(report["diagnostics"], "diagnosis", "model"):
        first = rows[0]
        cells = [
            (
                *(str(row[key]) for key in ("measure", "arm", "pairs", "unknown")),
                figure(row["value"]) + "%" * (row["is_rate"] and row["value"] is not None),
                interval(row["ci_low"], row["ci_high"]),
            )
            for own in grouped(rows, "measure")
            for row in own
        ]
        notes = list(filter(None, [described[first["diagnosis"]]]))
        judged = f", judged by {first['judge']}" if first["judge"] else ""
        embedded = f", embedded by {first['embedder']}" if first["embedder"] else ""
        title = f"Diagnostic {first['diagnostic']}{judged}{embedded}"
        yield Table("diagnostics", title, Scope(first["model"]), headings, cells, 2, notes, legend)


def agreement(report: Report) -> Iterator[Table]:
    """How far the run's judges and people agree."""
    headings = ("rater", "against", "items", "missing", "agreement %", "95% interval", "kappa")
    cells = [
        (
            *(str(row[key]) for key in ("first", "second", "items", "missing")),
            figure(row["agreement"]),
            interval(row["ci_low"], row["ci_high"]),
            figure(row["kappa"], "z.3f"),
        )
        for row in report["agreement"]
    ]
    if cells:
        yield Table("agreement", "Agreement on judged verdicts", Scope(), headings, cells, 2)
