"""What every sandbox does, whichever engine runs it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol, runtime_checkable

from pydantic import Field

from weave.blobs import Blobs
from weave.frozen import Frozen
from weave.sandbox.native import Script
from weave.tree import Changes, Entry, Tree

READ_ONLY_FOLDER = "/weave"
PROGRAMS_FOLDER = "/weave-programs"
NOTES_FOLDER = "/home/sandbox/notes"

Network = Literal["none", "build", "open"]
"""What the user lets reach the network: nothing, image builds, or agents and verifiers too."""


class SandboxWrecked(Exception):
    """A command broke the sandbox, and the engine did not fail. That is the agent's result."""


class WorkspaceOversized(Exception):
    """The workspace is beyond the limits in `weave.tree`, so it was not copied out."""


class Limits(Frozen):
    """Caps on one sandbox."""

    memory_mb: int = Field(default=2048, ge=32)
    """Docker counts all processes and their files together, and bubblewrap each process."""
    processes: int = Field(default=256, ge=16)
    """How many may run at once. Weave uses five of them."""
    disk_mb: int = Field(default=512, ge=1)
    """The room in the workspace beyond its start files. `/tmp` gets as much again."""
    output_bytes: int = Field(default=16_000, ge=100)
    """What is kept of one command's output: its head and its tail."""
    check_seconds: float = Field(default=60, gt=0, le=86_400)
    """How long one check may take."""


class WholeContainer(Frozen):
    """A sandbox that is its image with a writable root. A field left as None is the image's."""

    workdir: str | None = None
    user: str | None = None
    env: tuple[tuple[str, str], ...] = ()
    cpus: float | None = None


class SandboxSpec(Frozen):
    """All that is needed to build a sandbox, as plain data."""

    image: str | None = None
    """None is the backend's default."""
    workdir: str = "/workspace"
    limits: Limits = Limits()
    network: Literal["none", "open"] = "none"
    whole: WholeContainer | None = None
    """With this, `workdir` does not count, and the backend starts a `NativeSandbox`."""


class SandboxFacts(Frozen):
    """Which sandbox runs a spec, and how well it holds each limit."""

    kind: str
    image: str | None = None
    image_id: str
    """An image's id, or a hash of the host's processor and distribution."""
    enforced: dict[str, str]
    """For network, memory, processes, disk, output and time: "yes", "no", or how far."""
    programs: dict[str, str] = Field(default_factory=dict)
    """The hash of each host program that an episode used. A missing program's hash is empty."""


@dataclass(frozen=True)
class CommandResult:
    """How one command ended."""

    exit_code: int
    """Its exit status."""
    output: str
    """Both streams. Where the middle was dropped, a line there says how many bytes went."""
    timed_out: bool = False
    """Whether it was killed at its timeout."""


class Sandbox(Protocol):
    """One running sandbox, which one thread uses.

    Any method may raise SandboxWrecked, InfrastructureError when the engine fails, or Stopped
    once the backend is closed.
    """

    def execute(
        self,
        command: str,
        *,
        timeout: float,
        env: Mapping[str, str] | None = None,
        shell: Literal["bash", "sh"] = "bash",
        output_bytes: int | None = None,
    ) -> CommandResult:
        """Run a command in a new shell in the working folder. `sh` stands in for a missing bash.

        `output_bytes` takes the place of the spec's limit.
        """

    def put(self, changes: Changes, blobs: Blobs) -> None:
        """Edit the workspace, to the same effect as `weave.tree.apply_changes`."""

    def snapshot(self, blobs: Blobs) -> dict[str, Entry]:
        """End every process, and copy the workspace into `blobs`. May raise WorkspaceOversized."""

    def replace_folder(self, folder: str, files: Tree, blobs: Blobs) -> None:
        """Make an absolute path a writable folder with these files alone, whatever was there."""

    def read_folder(self, folder: str, blobs: Blobs) -> dict[str, Entry]:
        """As `snapshot`, for an absolute path. A folder that is not there is empty."""

    def reset(self) -> None:
        """End every process, and put every writable folder back into its start state.

        A first call before any command lets the sandbox make later ones quicker.
        """

    def close(self) -> None:
        """Remove the sandbox. This never raises, and may be called twice."""


@runtime_checkable
class NativeSandbox(Sandbox, Protocol):
    """A whole container. These methods work through the engine, and trust no program inside.

    Processes are paused while files are copied or removed, and go on afterwards. `reset` cannot
    undo anything.
    """

    def run_script(self, script: Script, blobs: Blobs) -> CommandResult:
        """Bring in a script's files and run it. Its own folder is emptied afterwards."""

    def restart(self) -> None:
        """End every process, and keep the files."""

    def changed_programs(self, names: Collection[str]) -> dict[str, str]:
        """The path and hash of each program of these names on PATH that is not the image's own."""

    def read_file(self, path: str) -> bytes | None:
        """A regular file's content, if there is one. May raise WorkspaceOversized."""


@runtime_checkable
class ImageBackend(Protocol):
    """The further methods of a backend that runs images."""

    def describe(self, spec: SandboxSpec) -> SandboxFacts | None:
        """What `prepare` would say, or None if it would fetch the image. Nothing is started."""

    def build(self, name: str, context: Tree, blobs: Blobs, *, network: bool) -> None:
        """Build the context's Dockerfile, unless an image has that name. May raise SetupError."""


@runtime_checkable
class HostBackend(Protocol):
    """The further methods of a backend whose sandboxes run the host's own programs."""

    def hide(self, folder: Path) -> None:
        """Keep a folder of the host out of every later sandbox."""

    def used_by(self, code: str) -> dict[str, str]:
        """The hash of each program, module and file of the host that some code names."""

    def hashes(self, names: Iterable[str]) -> dict[str, str]:
        """The present hash for each name that `used_by` gave. A missing program's is empty."""


class Backend(Protocol):
    """An engine that starts sandboxes. Threads share it.

    It is built with no arguments, and raises SetupError then if it cannot work here.
    """

    def prepare(self, spec: SandboxSpec) -> SandboxFacts:
        """Fetch the image if need be, and prove that the spec runs. Raises SetupError if not."""

    def start(
        self,
        spec: SandboxSpec,
        files: Tree,
        blobs: Blobs,
        *,
        lifetime: float,
        read_only: Tree | None = None,
        programs: Path | None = None,
    ) -> Sandbox:
        """A fresh sandbox with `files` in its working folder, gone after `lifetime` seconds.

        `read_only` appears under READ_ONLY_FOLDER, where nothing inside can change it. So does
        the host's folder `programs` at PROGRAMS_FOLDER, of which all sandboxes share one copy.
        """

    def sweep(self) -> int:
        """Remove what our own dead processes left behind, and say how many there were."""

    def close(self) -> None:
        """End every sandbox that is still open. May be called from any thread."""
