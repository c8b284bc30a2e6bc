"""A run's report on the terminal, made from the same data as its JSON. It ends with the answer."""

from collections.abc import Iterator, Sequence

from weave.report import gain_tables
from weave.report.console import print_all
from weave.report.headline import headlines, order, work_changes
from weave.report.numbers import money
from weave.report.sections import SECTIONS
from weave.report.table import Report, Table, counted, describe, grouped, listed

_MOST_SENTENCES = 4


def print_summary(
    report: Report, by: Sequence[str] = (), *, everything: bool = False, just_ran: bool = False
) -> None:
    """Print the tables that were asked for, the warnings, and then the answer."""
    tables = [each for name in dict.fromkeys(by) for each in gain_tables.split(report, name)]
    for section in SECTIONS:
        just_made = just_ran and section.shown_after == report["run"]["command"]
        if everything or just_made or section.is_prominent(report):
            tables += [each for each in section.tables(report) if each not in tables]
    warnings = (f"Warning: {warning}" for warning in report["warnings"])
    print_all([*_tables(report, tables), *warnings, *_facts(report, just_ran), *_answer(report)])


def _tables(report: Report, tables: Sequence[Table]) -> Iterator[str | Table]:
    last_of_its_kind = {each.name: each for each in tables}
    for each in tables:
        yield ", ".join([each.title, *describe(report, each.scope)])
        yield each
        if each is last_of_its_kind[each.name]:
            # The legends of one kind differ only in that some explain more.
            legends = (other.legend for other in tables if other.name == each.name)
            yield from filter(None, [max(legends, key=len)])
        yield ""


def _facts(report: Report, just_ran: bool) -> Iterator[str]:
    run, counts = report["run"], report["counts"]
    kinds = dict.fromkeys(facts["kind"] for facts in run["sandboxes"])
    yield (
        f"Suite {run['suite_name']}{' (synthetic)' if run['synthetic'] else ''}: "
        f"{counted(run['targets'], 'target')} of {counted(run['participants'], 'participant')}"
        f"{''.join(f', in {kind}' for kind in kinds)}."
    )
    done = [f"{n:,} {status.replace('_', ' ')}" for status, n in list(counts.items())[1:] if n]
    spent = [row for row in report["spend"] if run["joined"] or row["manifest"] == run["manifest"]]
    calls, costs = sum(row["calls"] for row in spent), [row["cost"] for row in spent]
    who = "The runs" if run["joined"] else "This command" if just_ran else "The run"
    price = "at an unknown cost" if None in costs else f"for {money(sum(costs))}"
    yield (
        f"{'Recalls' if run['command'] == 'recall' else 'Episodes'}: {', '.join(done) or 'none'}. "
        f"{who} made {counted(calls, 'model call')}"
        f"{f', {price}' if calls else ''}."
    )


def _answer(report: Report) -> Iterator[str | Table]:
    for scoring, said in headlines(report).items():
        yield "\n" + " ".join([f"{said.title}.", *said.asides])
        yield from _gains(report, scoring)


def _gains(report: Report, scoring: str) -> Iterator[str | Table]:
    groups = grouped(report["gains"], "scoring", "model")
    several = len(report["run"]["models"]) > 1
    for shown, rows in zip(gain_tables.answer(report), groups, strict=True):
        if shown.scope.scoring != scoring:
            continue
        yield "\n" * several + "Agent " + ", ".join(describe(report, shown.scope, whole=True))
        yield shown
        yield from _at_most(order(report, rows[0]))
        memories = (own[0] for own in grouped(rows, "arm") if own[0]["role"] != "control")
        changes = {row["arm"]: work_changes(report, row) for row in memories}
        yield from _at_most(
            [f"{arm} {listed(own)} a target." for arm, own in changes.items() if own]
        )


def _at_most(sentences: list[str]) -> list[str]:
    rest = len(sentences) - _MOST_SENTENCES
    return [*sentences[:_MOST_SENTENCES], f"And {rest} more."] if rest > 1 else sentences
