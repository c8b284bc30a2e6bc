"""How commands end: data on stdout, messages on stderr, and an exit status."""

import json
import os
import shlex
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from weave.printable import plain
from weave.redaction import show_argument

if TYPE_CHECKING:
    from weave.report.run import Run

FINISHED_WITH_ERRORS = 1
BAD_INPUT = 2
INTERRUPTED = 130


def say(text: object) -> None:
    """Print a message on stderr."""
    print(plain(text), file=sys.stderr)


def print_line(text: object) -> None:
    """Print a line of data on stdout."""
    print(plain(text))


def print_json(data: object) -> None:
    """Print data for programs."""
    print(json.dumps(data, indent=2, allow_nan=False))


def finish_with_report(
    run: "Run",
    *,
    as_json: bool,
    by: Sequence[str] = (),
    everything: bool = False,
    just_ran: bool = False,
) -> None:
    """Print a run's report. Errors and unfinished work give the exit status 1."""
    from weave.report.contents import PAGE_NAME, Contents
    from weave.report.summary import print_summary

    report = Contents(run._results)
    if as_json:
        print_json(run.report() | {f"gains_by_{name}": report[f"gains_by_{name}"] for name in by})
    else:
        print_summary(report, by, everything=everything, just_ran=just_ran)
    sys.stdout.flush()
    command = f"weave report {shlex.quote(_shown(run.folder))}"
    if just_ran and run.current().counts()["completed"] > report["counts"]["completed"]:
        say(f"The folder has more results, from earlier commands. `{command}` shows them together.")
    more = [] if everything else [f"{command} --all"]
    more += [_shown(page)] if (page := run.folder / PAGE_NAME).is_file() else []
    if more:
        say(f"To see more: {' or '.join(more)}")
    unpaired = any(row["mismatched_pairs"] for row in report["gains"])
    counts = report["counts"]
    if counts["errored"] or counts["pending"] or report["diagnostic_errors"] or unpaired:
        sys.exit(FINISHED_WITH_ERRORS)


def _shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


@contextmanager
def interruptible(*, resumable: bool) -> Iterator[None]:
    """On Ctrl-C, a scheduler's SIGTERM or a closed terminal, clean up and say how to go on."""
    # Under nohup the hang-up is ignored, and must stay so.
    hang_up = () if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else (signal.SIGHUP,)
    for number in (signal.SIGINT, signal.SIGTERM, *hang_up):
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        say("\nInterrupted.")
        if resumable:
            command = shlex.join(["weave", *map(show_argument, sys.argv[1:])])
            say(f"Finished work is kept. To resume:\n  {command}")
        leave(INTERRUPTED)


def leave(status: int) -> NoReturn:
    """Exit now. A thread may still be inside torch or a memory, and would hang or abort an exit."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
