"""The sandbox that both backends hand out: a supervisor at the far end of a channel."""

import tarfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Literal, Protocol

from weave.blobs import Blobs
from weave.errors import InfrastructureError, Stopped
from weave.sandbox.channel import Channel, Refused, quote
from weave.sandbox.command import Command
from weave.sandbox.connection import Connection, Disconnected, Silent
from weave.sandbox.contract import CommandResult, SandboxSpec, SandboxWrecked, WorkspaceOversized
from weave.sandbox.layout import SCRATCH_FOLDERS
from weave.sandbox.packing import FILE_TIME, Archive, check_path
from weave.sandbox.unpacking import read_tree
from weave.tree import Changes, Entry, Tree


class Enclosure(Protocol):
    """What a backend puts around a supervisor: a container, or a bubblewrap process."""

    connection: Connection

    def outside_fault(self, *, ended: bool) -> str | None:
        """Why the supervisor has ended or is silent, if the cause lies outside the sandbox."""

    def remove(self) -> None:
        """Leave nothing behind, once the connection is closed. Never raises."""


class SupervisedSandbox:
    """Implements `weave.sandbox.contract.Sandbox`."""

    def __init__(
        self,
        enclosure: Enclosure,
        spec: SandboxSpec,
        start: Archive,
        lifetime: float,
        on_close: Callable[["SupervisedSandbox"], None],
    ) -> None:
        self._enclosure = enclosure
        self._channel = Channel(enclosure.connection, lifetime)
        self._spec = spec
        self._start = start
        self._on_close = on_close
        self._closing = threading.Lock()
        self._closed = False
        self._touched = False
        self._filled = False
        self._remembered = False
        self._failure: Exception | None = None

    def execute(
        self,
        command: str,
        *,
        timeout: float,
        env: Mapping[str, str] | None = None,
        shell: Literal["bash", "sh"] = "bash",
        output_bytes: int | None = None,
    ) -> CommandResult:
        """Run a command in a new shell in the working folder."""
        with self._doing("run a command"):
            self._touched = True
            running = Command(self._channel, output_bytes or self._spec.limits.output_bytes)
            return running.run(command, timeout, env or {}, shell)

    def put(self, changes: Changes, blobs: Blobs) -> None:
        """Edit the workspace, to the same effect as `weave.tree.apply_changes`."""
        for path in changes:
            check_path(path)
        written = {path: entry for path, entry in changes.items() if entry is not None}
        archive = Archive(written, blobs, self._spec.workdir)
        marked = [quote(("+" if path in written else "-") + path) for path in changes]
        with self._doing("take the files, for lack of room or of memory"):
            self._touched = True
            if changes:
                self._channel.request(f"make_room {' '.join(marked)}")
                self._channel.expect("0")
                self._send(archive)

    def snapshot(self, blobs: Blobs) -> dict[str, Entry]:
        """End every process, and copy the workspace into `blobs`."""
        return self.read_folder(self._spec.workdir, blobs)

    def replace_folder(self, folder: str, files: Tree, blobs: Blobs) -> None:
        """Make an absolute path a folder with these files alone."""
        with self._doing(f"take the files of {folder}, for lack of room or of memory"):
            self._filled = False
            self._send(Archive(files, blobs, folder), after=f"rm -rf {quote(folder)} && ")

    def read_folder(self, folder: str, blobs: Blobs) -> dict[str, Entry]:
        """End every process, and copy a folder into `blobs`."""
        with self._doing(f"hand over {folder}"):
            self._channel.request(f"pack {quote(folder)}")
            self._channel.expect("begin")
            chunks = self._channel.stream()
            try:
                tree = read_tree(chunks, blobs)
            except WorkspaceOversized:
                self._channel.request("abandon")
                self._channel.expect("abandoned")
                raise
            except tarfile.TarError as error:
                raise Refused from error
            for _padding in chunks:
                pass
            if self._channel.word != "0":
                raise Refused
            return tree

    def reset(self) -> None:
        """End every process, and put every writable folder back into its start state."""
        folders = " ".join(map(quote, [self._spec.workdir, *SCRATCH_FOLDERS]))
        with self._doing("be put into its start state"):
            if self._filled and not self._touched:
                self._channel.request(f"remember {folders}")
                self._channel.expect("0")
                self._remembered = True
                return
            if self._remembered:
                self._channel.request(f"is_as_remembered {folders}")
                with suppress(Refused):
                    self._channel.expect("0")
                    return
            self._send(self._start, after=f"wipe {folders} && ")
            self._filled, self._remembered = True, False

    def close(self) -> None:
        """Remove the sandbox. Any thread may call this."""
        with self._closing:
            if not self._closed:
                self._closed = True
                self._enclosure.connection.close()
                self._enclosure.remove()
                self._on_close(self)

    def _send(self, archive: Archive, after: str = "") -> None:
        redate = f"{FILE_TIME:%Y%m%d%H%M}" if archive.has_links else ""
        self._channel.request(f"{after}unpack {archive.size} {quote(redate)}")
        self._channel.expect("ready")
        for chunk in archive.chunks():
            self._channel.send(chunk)
        self._channel.expect("0")

    @contextmanager
    def _doing(self, action: str) -> Iterator[None]:
        """Turn a failure of the channel into an error that says whose fault it was."""
        if self._closed:
            raise Stopped
        if self._failure:
            raise self._failure
        try:
            yield
        except Refused as error:
            raise self._blame(f"The sandbox could not {action}.") from error
        except (Disconnected, Silent) as error:
            if not self._closed:
                self._failure = self._diagnose(ended=isinstance(error, Disconnected))
            if self._closed or self._failure is None:
                raise Stopped from None
            raise self._failure from error

    def _diagnose(self, *, ended: bool) -> Exception:
        if self._channel.seconds_left <= 0:
            return InfrastructureError("The sandbox reached the end of its lifetime.")
        if ended and not self._touched:
            said = self._channel.last_output()[-500:] or self._enclosure.outside_fault(ended=True)
            return InfrastructureError(f"The sandbox ended before any command ran: {said}")
        if ended and self._channel.ended_itself():
            return self._blame("The sandbox's first process was made to exit.")
        if fault := self._enclosure.outside_fault(ended=ended):
            return InfrastructureError(f"The sandbox was lost: {fault}.")
        if ended:
            return self._blame("The sandbox's first process crashed or ran out of memory.")
        if self._channel.speaks_again():
            return InfrastructureError("The sandbox's engine stalled.")
        return self._blame("The sandbox stopped answering.")

    def _blame(self, message: str) -> Exception:
        """Before any command has run, a failure cannot be the agent's doing."""
        return SandboxWrecked(message) if self._touched else InfrastructureError(message)
