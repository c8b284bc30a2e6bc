"""Gives a command its flags from the one declaration of the settings."""

from functools import cached_property
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Annotated, Any, get_origin

from typer import Option, Typer
from typer.core import TyperCommand
from typer.main import get_command

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo


class CommandWithSettings(TyperCommand):
    """Its function finds them in `context.obj`. They are read late, so that `--help` is quick."""

    def get_params(self, ctx: Any) -> list[Any]:
        return [*self._flags, *super().get_params(ctx)]

    def invoke(self, ctx: Any) -> Any:
        """A flag that is not given is left out, so that a config file can set it."""
        given = {flag.name: ctx.params.pop(flag.name) for flag in self._flags}
        ctx.obj = {name: value for name, value in given.items() if value not in ([], (), False)}
        return super().invoke(ctx)

    @cached_property
    def _flags(self) -> list[Any]:
        from weave.settings import RunConfig

        settings = RunConfig.settings()
        parameters = [
            _parameter(name, RunConfig.model_fields[name], flag)
            for name in RunConfig.names_for(self.name or "")
            if (flag := settings[name].flag) is not None
        ]

        # Typer makes flags from a function's signature, and in no other public way.
        def declaration() -> None: ...

        vars(declaration)["__signature__"] = Signature(parameters)
        declaration.__annotations__ = {each.name: each.annotation for each in parameters}
        app = Typer(add_completion=False)
        app.command()(declaration)
        return list(get_command(app).params)


def _parameter(name: str, field: "FieldInfo", flag: str) -> Parameter:
    """Values stay text, since the settings check them in the same way wherever they come from."""
    repeats = get_origin(field.annotation) is tuple
    default = next(iter(field.default), None) if repeats else field.default
    said = " ".join((field.description or "").split())
    said += " It may be repeated." * repeats
    said += f" The default is {default}." * (default is not None and default is not False)
    spelled = flag or f"--{name.replace('_', '-')}"
    kind = bool if field.annotation is bool else list[str] if repeats else str
    option = Option(spelled, metavar=spelled.rpartition("-")[2].upper(), help=said)
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
