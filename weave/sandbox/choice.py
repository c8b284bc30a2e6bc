"""Picks the sandbox backend. There is no fallback to running without one."""

from collections.abc import Iterable
from textwrap import indent

from weave.blobs import MemoryBlobs
from weave.errors import InputError, SetupError
from weave.plugins import resolve
from weave.sandbox.channel import quote
from weave.sandbox.contract import Backend, SandboxSpec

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


def require_tools(backend: Backend, spec: SandboxSpec, tools: Iterable[str]) -> None:
    """Raise SetupError unless every one of the programs is in a sandbox of this spec."""
    wanted = sorted(set(tools))
    if not wanted:
        return
    sandbox = backend.start(spec, {}, MemoryBlobs(), lifetime=300)
    try:
        missing = [
            tool
            for tool in wanted
            if sandbox.execute(f"command -v {quote(tool)}", timeout=60, shell="sh").exit_code
        ]
    finally:
        sandbox.close()
    if missing:
        image = backend.prepare(spec).image
        fix = (
            f"Choose an image that has them with --image; {image} does not."
            if image
            else "Install them on this machine under /usr, or use --sandbox docker with an image."
        )
        raise SetupError(f"The sandbox lacks programs that are needed: {', '.join(missing)}. {fix}")
