"""The `weave` command. Each command imports what it needs only when it runs."""

import atexit
import gc
import io
import sys
import threading
from typing import Annotated, Any

from typer import Exit, Option, Typer

from weave.cli import (
    atif,
    comparing,
    demo,
    doctor,
    importing,
    inspecting,
    labels,
    memories,
    probes,
    reporting,
    running,
    suites,
)
from weave.cli.flags import CommandWithImporter, CommandWithSettings
from weave.cli.output import BAD_INPUT, FINISHED_WITH_ERRORS, leave, say
from weave.errors import InfrastructureError, WeaveError
from weave.redaction import RedactingStream

_EXIT_SECONDS = 5

app = Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    demo.demo,
    running.run,
    running.recall,
    reporting.report,
    inspecting.show,
    inspecting.stored,
    comparing.compare,
    comparing.baseline,
    comparing.power,
    comparing.merge,
    running.rescore,
    running.diagnose,
    atif.export_atif,
    labels.export_labels,
    labels.import_labels,
    suites.info,
    suites.validate,
    suites.export,
    probes.add_probes,
    doctor.list_,
    memories.check_memory,
    memories.install,
    doctor.doctor,
):
    _has_settings = _command.__module__ == running.__name__ or _command is suites.validate
    _kind = CommandWithSettings if _has_settings else None
    app.command(_command.__name__.removesuffix("_").replace("_", "-"), cls=_kind)(_command)
app.command("import", cls=CommandWithImporter)(importing.import_)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("weave-bench"))
        raise Exit


@app.callback()
def _weave(
    version: Annotated[
        bool, Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Measure whether a memory makes an agent's work better."""


class _Messages(io.FileIO):
    """Paid work goes on when nobody reads the messages any more, as after `2>&1 | head`."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content) or 0
        except OSError:
            return len(content)


def main() -> None:
    """Run a command. A fault that the user can mend is printed without a traceback."""
    sys.stderr = RedactingStream(
        io.TextIOWrapper(
            _Messages(2, "w", closefd=False), errors="backslashreplace", write_through=True
        )
    )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # The libraries bring a million objects that live to the end, and need not be walked often.
    gc.set_threshold(50_000, 10, 10)
    atexit.register(gc.freeze)
    try:
        app(prog_name="weave")
    except SystemExit as ending:
        # A hung memory's own threads would keep the process from ending.
        status = ending.code if isinstance(ending.code, int) else int(bool(ending.code))
        deadline = threading.Timer(_EXIT_SECONDS, leave, [status])
        deadline.daemon = True
        deadline.start()
        raise
    except WeaveError as error:
        say(f"Error: {error}")
        leave(BAD_INPUT)
    except InfrastructureError as error:
        say(f"Error: {error}\nThis may pass. Run the same command again.")
        leave(FINISHED_WITH_ERRORS)
    except OSError as error:
        say(f"Error: {error}. Check the disk's space and the permissions, and run this again.")
        leave(BAD_INPUT)
