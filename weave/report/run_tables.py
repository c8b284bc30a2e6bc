"""The tables that account for a run: what it cost, what it left out, what it was made with."""

from collections.abc import Iterator

from weave.report.numbers import UNKNOWN, figure, money
from weave.report.table import Report, Row, Scope, Table, model_name, scoped


def memories(report: Report) -> Iterator[Table]:
    """What each memory stored, and what that took."""
    cells = [
        (
            row["memory"],
            figure(row["items_stored"], ","),
            figure(row["ingest_seconds"]),
            figure(row["recall_seconds"]),
            figure(row["model_calls"], ","),
            money(row["cost"]),
        )
        for row in report["memories"]
    ]
    if cells:
        headings = ("", "stored", "ingest s", "recall s", "model calls", "cost")
        yield Table("memories", "Memories", Scope(), headings, cells)


def memory_use(report: Report) -> Iterator[Table]:
    """How often the agent called each memory that it had to call."""
    headings = ("memory", "episodes", "with a call", "calls", "empty", "tokens returned")
    legend = "The tokens are the mean for one episode."
    for scope, rows in scoped(report["memory_use"], "model"):
        counts = ("episodes", "episodes_with_calls", "calls", "empty_calls")
        cells = [
            (row["arm"], *(str(row[key]) for key in counts), figure(row["returned_tokens"], ".0f"))
            for row in rows
        ]
        yield Table("memory-use", "Calls to the memory", scope, headings, cells, legend=legend)


def exclusions(report: Report) -> Iterator[Table]:
    """The episodes that gave no full score. Every model's are shown together, to hide none."""
    headings = ("model", "arm", "cause", "commonest message", "episodes")
    for scope, rows in scoped(report["exclusions"], "scoring"):
        cells = [
            (
                model_name(report, row["model"]),
                *(row[key] for key in ("arm", "kind", "commonest_message")),
                f"{row['episodes']} of {row['planned']}",
            )
            for row in rows
        ]
        yield Table("exclusions", "Episodes without a full score", scope, headings, cells, 4)


def provenance(report: Report) -> Iterator[Table]:
    """All that a second run must share with this one."""
    run = report["run"]
    settings = [(name, _spelled(value)) for name, value in run["settings"].items()]
    facts = [
        ("Weave", run["weave_version"]),
        ("Invocation", f"{run['manifest']}, {run['command']}, started {run['started']}"),
        ("Suite", run["suite_name"] + (" (synthetic)" if run["synthetic"] else "")),
        ("Suite digest", run["suite"]),
        *(("Agent model", _model(each)) for each in run["models"]),
        *(
            (f"Snapshots of {model_name(report, label)}", ", ".join(seen))
            for label, seen in run["snapshots"].items()
        ),
        *((f"Model {label}", spec) for label, spec in run["named_models"].items()),
        *(("Scoring", _scoring(each)) for each in run["scorings"]),
        *(("Diagnostic", f"{d['diagnostic']}; version {d['version']}") for d in run["diagnoses"]),
        *((f"Memory {row['memory']}", _memory(row)) for row in report["memories"]),
        *((f"Arm {arm['name']}", said) for arm in run["arms"] if (said := _arm(arm))),
        *([("Early stopping", _stopping(run["stopping"]))] if run["stopping"] else []),
        *(("Sandbox", _sandbox(each)) for each in run["sandboxes"]),
        ("Settings", "; ".join(f"{name} {value}" for name, value in settings if value)),
    ]
    yield Table("provenance", "What the run was made with", Scope(), ("part", "is"), facts, 2)


def _spelled(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _model(facts: Row) -> str:
    known = (f"{name} {facts[name]}" for name in ("endpoint", "revision") if facts[name])
    return "; ".join([facts["label"], *known])


def _scoring(scoring: Row) -> str:
    judge = [f"judge {_model(scoring['judge'])}"] if scoring["judge"] else []
    again = [f"repeat {scoring['repeat']}"] if scoring["repeat"] else []
    return "; ".join(
        [f"rubric {scoring['rubric']}", f"version {scoring['version']}", *judge, *again]
    )


def _memory(row: Row) -> str:
    settings = [f"settings {row['settings']}"] if row["settings"] != "{}" else []
    return "; ".join([*row["libraries"], *settings, f"code {row['fingerprint'] or UNKNOWN}"])


def _arm(arm: Row) -> str:
    """The settings of an arm that its name does not show."""
    parts = {name: _spelled(arm[name]) for name in ("source", "switches", "patch", "feedback")}
    parts["delivery"] = "tool" * (arm["delivery"] == "tool")
    return "; ".join(f"{name} {value}" for name, value in parts.items() if value)


def _stopping(stopping: Row) -> str:
    looks = (f"{look['targets']} (level {look['level']:.2g})" for look in stopping["looks"])
    between = f"; between {' and '.join(stopping['between'])}" if stopping["between"] else ""
    return f"margin {stopping['margin']:g}{between}; looks after {', '.join(looks)} targets"


def _sandbox(facts: Row) -> str:
    weak = [f"{limit} limit: {how}" for limit, how in facts["enforced"].items() if how != "yes"]
    return "; ".join(filter(None, [facts["kind"], facts["image"], facts["image_id"], *weak]))
