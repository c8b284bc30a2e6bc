"""The page of result tables. Their columns are read from a real run, which needs no model."""

import inspect
from collections.abc import Iterator
from tempfile import TemporaryDirectory

import polars as pl

import weave
from scripts.reference.declarations import described
from scripts.reference.markdown import code, table
from weave.report.columns import explain_columns


def page() -> Iterator[str]:
    """Every table of a `Run`, and that of `compare`."""
    yield "# Result tables"
    yield (
        "Each table is a polars frame from the method of that name on a `weave.Run`. Scores and "
        "rates are on 0-100, and an unknown value is null. `weave report --json` holds the "
        "summary tables, and `weave report --paper` writes them all as Parquet and CSV."
    )
    with TemporaryDirectory() as folder:
        run = _small_run(folder)
        for name, method in vars(weave.Run).items():
            if not name.startswith("_") and _gives_a_table(method):
                yield from _section(name, described(method), method(run))
        compared = weave.compare(run, run).differences
        yield from _section("differences", "This is the table of `weave.compare`.", compared)


def _small_run(folder: str) -> weave.Run:
    rows = [{"instruction": "Say yes.", "reply": "yes"}] * 2
    suite = weave.load_suite(rows, environment="none")
    return weave.run(
        suite, agent="reference", rubric="token-f1", memories=["recent"], out=folder, progress=False
    )


def _gives_a_table(method: object) -> bool:
    return inspect.isfunction(method) and method.__annotations__.get("return") is pl.DataFrame


def _section(name: str, summary: str, frame: pl.DataFrame) -> Iterator[str]:
    columns = [column for column in frame.columns if column != "score_f1"]
    explained = explain_columns(name, columns)
    if lacking := set(columns).difference(*(group for group, _ in explained)):
        raise LookupError(f"Describe {sorted(lacking)} of {name} in weave/report/columns.yaml.")
    rows = ((", ".join(map(code, group)), meaning) for group, meaning in explained)
    yield from (f"## {name}", summary, table(("Columns", "Meaning"), rows))
