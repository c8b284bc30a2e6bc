"""Picks the sandbox backend. There is no fallback to running without one."""

from textwrap import indent

from weave.errors import InputError, SetupError
from weave.plugins import resolve
from weave.sandbox.contract import Backend

_PREFERRED = ("docker", "bubblewrap")
_METHODS = ("prepare", "start", "sweep", "close")


def open_backend(source: object) -> Backend:
    """The backend of that name, class or object. None is Docker if it answers, else bubblewrap."""
    if source is not None:
        plugin = resolve("sandboxes", source)
        backend: Backend = plugin.instance()
        if lacking := [name for name in _METHODS if not hasattr(backend, name)]:
            raise InputError(f"{plugin.label} is no sandbox, since it lacks {', '.join(lacking)}.")
        return backend
    causes = []
    for candidate in _PREFERRED:
        try:
            return open_backend(candidate)
        except SetupError as error:
            causes.append(f"{candidate}:\n{indent(str(error), '  ')}")
    raise SetupError("\n".join(["No sandbox works here. Mend either of these.", *causes]))
