"""The commands that do work: run, recall, rescore and diagnose."""

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from typing import Annotated, Any

from typer import Context, Option

import weave
from weave.cli import options
from weave.cli.dry_run import print_dry_run
from weave.cli.output import finish_with_report, interruptible, print_json


def run(
    context: Context,
    suite: options.OptionalSuite = None,
    config: options.Config = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the plan and its cost; call nothing.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Measure each memory's gain. Run it again to resume."""
    if not dry_run:
        return _finish(lambda: weave.run(suite, config=config, **context.obj), as_json)
    with interruptible(resumable=False), redirect_stdout(sys.stderr):
        plan = weave.dry_run(suite, config=config, **context.obj)
    return print_json(plan) if as_json else print_dry_run(plan)


def recall(
    context: Context,
    suite: options.OptionalSuite = None,
    config: options.Config = None,
    by: options.By = None,
    as_json: options.Json = False,
) -> None:
    """Measure what each memory recalls, for free. No agent runs."""
    from weave.analysis.gains import require_splits

    require_splits(by or ())
    _finish(lambda: weave.recall(suite, config=config, **context.obj), as_json, by or ())


def rescore(
    context: Context,
    folder: options.RunFolder,
    judge: Annotated[list[str] | None, Option(help="A judge. It may be repeated.")] = None,
    repeats: Annotated[int | None, Option(help="How often each judge is asked.")] = None,
    as_json: options.Json = False,
) -> None:
    """Add new verdicts beside the old. No agent runs."""
    _finish(lambda: weave.rescore(folder, judge=judge, repeats=repeats, **context.obj), as_json)


def diagnose(
    context: Context,
    folder: options.RunFolder,
    diagnostics: Annotated[
        list[str] | None,
        Option("--diagnostic", help="One that `weave list` names, or a class. It may be repeated."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Explain a stored run's gains. No agent runs."""
    _finish(lambda: weave.diagnose(folder, diagnostics=diagnostics or (), **context.obj), as_json)


def _finish(work: Callable[[], Any], as_json: bool, by: Sequence[str] = ()) -> None:
    """Do some work that gives a run, and print its report."""
    with interruptible(resumable=True):
        # What a memory prints must not mix with the data.
        with redirect_stdout(sys.stderr):
            done = work()
        finish_with_report(done, as_json=as_json, by=by, just_ran=True)
