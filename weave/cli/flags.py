"""Commands whose flags are declared elsewhere: by the run's settings, or by an importer."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from inspect import Parameter, Signature, getdoc
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from typer import Option, Typer
from typer.core import TyperCommand
from typer.main import get_command

Flag = tuple[str, Any, Any]
"""A name, a type and a typer option."""


class _CommandWithFlags(TyperCommand):
    """It reads its flags late, so that `--help` is quick, and passes them in `context.obj`."""

    def declared(self) -> Iterator[Flag]:
        raise NotImplementedError

    def get_params(self, ctx: Any) -> list[Any]:
        return [*self._flags, *super().get_params(ctx)]

    def invoke(self, ctx: Any) -> Any:
        """A flag that is not given is left out, so that a config file or a default can set it."""
        given = {flag.name: ctx.params.pop(flag.name) for flag in self._flags}
        ctx.obj = {name: value for name, value in given.items() if value not in (None, [], ())}
        return super().invoke(ctx)

    @cached_property
    def _flags(self) -> list[Any]:
        # Typer makes flags from a function's signature, and in no other public way.
        def declaration() -> None: ...

        hints = {name: Annotated[kind | None, option] for name, kind, option in self.declared()}
        parameters = [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in hints]
        vars(declaration)["__signature__"] = Signature(parameters)
        declaration.__annotations__ = hints
        app = Typer(add_completion=False)
        app.command()(declaration)
        return list(get_command(app).params)


class CommandWithSettings(_CommandWithFlags):
    """Values stay text, since the settings check them in the same way wherever they come from."""

    def declared(self) -> Iterator[Flag]:
        from weave.settings import RunConfig

        for name in RunConfig.names_for(self.name or ""):
            field, flag = RunConfig.model_fields[name], RunConfig.settings()[name].flag
            if flag is None:
                continue
            repeats = get_origin(field.annotation) is tuple
            default = next(iter(field.default), None) if repeats else field.default
            said = " ".join((field.description or "").split()) + " It may be repeated." * repeats
            said += f" The default is {default}." * (default is not None and default is not False)
            spelled = flag or f"--{name.replace('_', '-')}"
            kind = bool if field.annotation is bool else list[str] if repeats else str
            yield name, kind, Option(spelled, metavar=spelled.rpartition("-")[2].upper(), help=said)


class CommandWithImporter(_CommandWithFlags):
    """The importer decides which flags there are, so it is found before they are parsed."""

    _importer: Any = None

    def parse_args(self, ctx: Any, args: list[str]) -> Any:
        from weave.plugins import plugin_names, resolve

        known, words = plugin_names("importers"), [word for word in args if word[:1] != "-"]
        is_first = args[:1] == words[:1]
        if kind := next((w for w in words if is_first or w in known or ".py:" in w), None):
            self._importer = resolve("importers", kind)
            self.help = getdoc(self._importer.value)
        else:
            self.epilog = f"The installed importers are {', '.join(known)}."
        return super().parse_args(ctx, args)

    def declared(self) -> Iterator[Flag]:
        from weave.suite.importing import importer_options

        own = importer_options(self._importer) if self._importer else {}
        if "dry_run" not in own:
            yield "dry_run", bool, Option("--dry-run", help="Write nothing.")
        yield from (_importers_flag(each) for each in own.values() if each.name != "out")


def _importers_flag(option: Parameter) -> Flag:
    """The text in `Annotated[T, "..."]` is the flag's help."""
    hint, spelled = option.annotation, option.name.replace("_", "-")
    hint, *notes = get_args(hint) if get_origin(hint) is Annotated else [hint]
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if hint is Parameter.empty and isinstance(option.default, int | float):
        hint = type(option.default)
    said = [note for note in notes if isinstance(note, str)]
    if get_origin(hint) in (Sequence, list, tuple):
        hint, said = list[str], [*said, "It may be repeated."]
    elif hint not in (bool, int, float, Path):
        hint = str
    names = f"--{spelled}/--no-{spelled}" if option.default is True else f"--{spelled}"
    return option.name, hint, Option(names, help=" ".join(said), show_default=False)
