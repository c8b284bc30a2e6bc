"""Gives a command its flags from the one declaration of the settings."""

from functools import cached_property
from typing import Any, get_origin

from typer.core import TyperCommand, TyperOption


class CommandWithSettings(TyperCommand):
    """Its function finds them in `context.obj`. They are read late, so that `--help` is quick."""

    def get_params(self, ctx: Any) -> list[Any]:
        return [*self._flags, *super().get_params(ctx)]

    def invoke(self, ctx: Any) -> Any:
        """A flag that is not given is None, so that a config file can set it."""
        ctx.obj = {flag.name: ctx.params.pop(flag.name) or None for flag in self._flags}
        return super().invoke(ctx)

    @cached_property
    def _flags(self) -> list[TyperOption]:
        from weave.settings import RunConfig

        flags, settings = [], RunConfig.settings()
        for name in RunConfig.names_for(self.name or ""):
            field, flag = RunConfig.model_fields[name], settings[name].flag
            if flag is None:
                continue
            repeats = get_origin(field.annotation) is tuple
            default = next(iter(field.default), None) if repeats else field.default
            said = " ".join((field.description or "").split())
            said += " It may be repeated." * repeats
            said += f" The default is {default}." * (default is not None and default is not False)
            spelled = flag or f"--{name.replace('_', '-')}"
            is_switch = field.annotation is bool
            flags.append(
                TyperOption(
                    param_decls=[name, spelled],
                    multiple=repeats,
                    is_flag=is_switch or None,
                    metavar=None if is_switch else spelled.rpartition("-")[2].upper(),
                    help=said,
                )
            )
        return flags
