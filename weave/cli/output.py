"""How commands end: data on stdout, messages on stderr, and an exit status."""

import json
import os
import shlex
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from weave.cli.targets import print_changed_targets
from weave.redaction import redact

if TYPE_CHECKING:
    from weave.report.run import Run

FINISHED_WITH_ERRORS = 1
BAD_INPUT = 2
INTERRUPTED = 130
BY_TARGET = "target"


def say(text: object) -> None:
    """Print a message on stderr."""
    from weave.report.console import plain

    print(plain(text), file=sys.stderr)


def print_line(text: object) -> None:
    """Print a line of data on stdout."""
    from weave.report.console import plain

    print(plain(text))


def print_json(data: object) -> None:
    """Print data for programs."""
    print(json.dumps(data, indent=2, allow_nan=False))


def finish_with_report(run: "Run", *, as_json: bool, by: Sequence[str] = ()) -> None:
    """Print a run's report. Errors and unfinished work give the exit status 1."""
    from weave.report.summary import print_summary

    report = run.report()
    if BY_TARGET in by:
        report = report | {"gains_by_target": run.gains(by=BY_TARGET).to_dicts()}
    if as_json:
        print_json(report)
    else:
        print_summary(report, [name for name in by if name != BY_TARGET])
        if BY_TARGET in by:
            print_changed_targets(report)
    if report["counts"]["errored"] or report["counts"]["pending"] or report["diagnostic_errors"]:
        sys.exit(FINISHED_WITH_ERRORS)


def finish_with_page(run: "Run", *, as_json: bool) -> None:
    """End a command that did work: print the report, and say where its page is."""
    from weave.report.page import PAGE_NAME

    try:
        finish_with_report(run, as_json=as_json)
    finally:
        if (run.folder / PAGE_NAME).is_file():
            sys.stdout.flush()
            say(f"The report, with every target's evidence: {run.folder / PAGE_NAME}")


@contextmanager
def interruptible(*, resumable: bool) -> Iterator[None]:
    """On Ctrl-C, or a scheduler's SIGTERM, clean up and say how to go on."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        say("\nInterrupted.")
        if resumable:
            command = shlex.join(["weave", *map(redact, sys.argv[1:])])
            say(f"Finished work is kept. To resume:\n  {command}")
        leave(INTERRUPTED)


def leave(status: int) -> NoReturn:
    """Exit now. A thread may still be inside torch or a memory, and would hang or abort an exit."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
