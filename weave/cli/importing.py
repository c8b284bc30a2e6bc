"""The command that makes a suite from real work or a public benchmark."""

import inspect
from collections.abc import Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Union, get_args, get_origin

from typer import Argument, Context, Option, Typer

from weave.cli.output import interruptible, print_line
from weave.errors import InputError

if TYPE_CHECKING:
    from weave.suite.importing import Imported

SETTINGS: dict[str, Any] = {
    "add_help_option": False,
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
}


def import_(context: Context) -> None:
    """Make a suite from real work or a public benchmark."""
    from weave.plugins import plugin_names, resolve
    from weave.suite.importing import import_suite, importer_options

    # The importer decides which flags there are, so it is found before they are parsed.
    known = plugin_names("importers")
    words = [word for word in context.args if not word.startswith("-")]
    is_first = context.args[:1] == words[:1]
    kind = next((word for word in words if is_first or word in known or ".py:" in word), None)
    importer = resolve("importers", kind) if kind else None

    def run(
        kind: Annotated[str, Argument(help=f"{', '.join(known)}, module:name or file.py:name.")],
        source: Annotated[str, Argument(help="What to import, such as a repository or a file.")],
        out: Annotated[Path, Option(help="A new folder for the suite.")],
        **options: Any,
    ) -> None:
        for word in options.pop("extra").args:
            flags = ", ".join(f"--{name.replace('_', '-')}" for name in options)
            raise InputError(f"The importer {kind!r} has no option {word}. Its options: {flags}.")
        given = {
            name: value.expanduser() if isinstance(value, Path) else value
            for name, value in options.items()
            if value is not None
        }
        with interruptible(resumable=True):
            imported = import_suite(importer or kind, source, out, **given)
        _describe(imported, f"{'Would write' if given.get('dry_run') else 'Wrote'} {out}")

    own = importer_options(importer) if importer else {}
    flags = {"dry_run": _flag("dry_run", Annotated[bool, "Write nothing."], False)} | {
        name: _flag(name, each.annotation, each.default) for name, each in own.items()
    }
    flags.pop("out", None)
    extra = inspect.Parameter("extra", inspect.Parameter.KEYWORD_ONLY, annotation=Context)
    parameters = [*list(inspect.signature(run).parameters.values())[:3], extra, *flags.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    general = f"{import_.__doc__} `weave import KIND --help` lists an importer's own options."
    command = Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    command.command(
        help=inspect.getdoc(importer.value) if importer else general,
        context_settings={"help_option_names": ["-h", "--help"], **SETTINGS["context_settings"]},
    )(run)
    command(context.args, prog_name="weave import")


def _flag(name: str, hint: Any, default: object) -> inspect.Parameter:
    """A flag that is None unless it is given. The text in `Annotated[T, "..."]` is its help."""
    hint, *notes = get_args(hint) if get_origin(hint) is Annotated else [hint]
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if hint is inspect.Parameter.empty and isinstance(default, int | float):
        hint = type(default)
    said = [note for note in notes if isinstance(note, str)]
    if get_origin(hint) in (Sequence, list, tuple):
        hint, said = list[str], [*said, "It may be repeated."]
    elif hint not in (bool, int, float, Path):
        hint = str
    spelled = name.replace("_", "-")
    names = f"--{spelled}/--no-{spelled}" if default is True else f"--{spelled}"
    annotation = Annotated[hint | None, Option(names, help=" ".join(said), show_default=False)]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _describe(imported: "Imported", opening: str) -> None:
    from weave.report.table import counted

    streams = imported.suite.streams
    tasks = [task for stream in streams for task in stream.tasks]
    print_line(
        f"{opening}: {counted(len(streams), 'participant')}, {counted(len(tasks), 'task')}, "
        f"{counted(sum(task.core for task in tasks), 'target')}."
    )
    for heading, reasons in (
        ("History only", imported.history_only),
        ("Dropped", imported.dropped),
    ):
        for reason, count in reasons.items():
            print_line(f"{heading}, {count}: {reason}")
    for note in imported.notes:
        print_line(note)
