"""Shows that a sandbox runs and has the programs that are needed, before anything is spent."""

from collections.abc import Iterable
from contextlib import closing

from weave.blobs import MemoryBlobs
from weave.errors import InfrastructureError, SetupError
from weave.sandbox.channel import quote
from weave.sandbox.contract import Backend, SandboxSpec, SandboxWrecked
from weave.tree import Entry


def failure_to_run(backend: Backend, spec: SandboxSpec) -> str | None:
    """Have a command copy a file in a new sandbox, and say why that failed if it did."""
    blobs = MemoryBlobs()
    entry = Entry("file", blobs.put(b"proof\n"))
    # A whole container's working folder may be huge, or closed to its user.
    files, command = ({}, "true") if spec.whole else ({"in": entry}, "cat in >out")
    try:
        with closing(backend.start(spec, files, blobs, lifetime=300)) as sandbox:
            result = sandbox.execute(command, timeout=60)
            is_lost = files and sandbox.snapshot(blobs).get("out") != entry
    except (InfrastructureError, SandboxWrecked) as error:
        return str(error)
    failed = result.exit_code or is_lost
    return f"A command failed in it: {result.output.strip()}" if failed else None


def require_tools(backend: Backend, spec: SandboxSpec, tools: Iterable[str]) -> None:
    """Raise SetupError unless every one of the programs is in a sandbox of this spec."""
    commands = {tool: f"command -v {quote(tool)}" for tool in sorted(tools)}
    if not commands:
        return
    with closing(backend.start(spec, {}, MemoryBlobs(), lifetime=300)) as sandbox:
        found = {tool: sandbox.execute(commands[tool], timeout=60, shell="sh") for tool in commands}
    if missing := [tool for tool, result in found.items() if result.exit_code]:
        image = backend.prepare(spec).image
        fix = (
            f"Choose an image that has them with --image; {image} does not."
            if image
            else "Install them on this machine under /usr, or use --sandbox docker with an image."
        )
        raise SetupError(f"The sandbox lacks programs that are needed: {', '.join(missing)}. {fix}")
