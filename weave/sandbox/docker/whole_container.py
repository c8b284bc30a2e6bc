"""A whole container. Its files are read and replaced by the engine, since root may own it."""

import io
import re
import tarfile
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import PurePosixPath

from docker.errors import APIError, NotFound

from weave.blobs import Blobs, MemoryBlobs
from weave.errors import InfrastructureError, Stopped
from weave.hashing import digest_bytes
from weave.sandbox.channel import Channel
from weave.sandbox.connection import Disconnected, Silent
from weave.sandbox.contract import CommandResult, SandboxSpec, SandboxWrecked, WorkspaceOversized
from weave.sandbox.docker.attachment import Attachment
from weave.sandbox.docker.client import ENGINE_ERRORS, explanation
from weave.sandbox.docker.container import Confinement, Container
from weave.sandbox.docker.image import Image
from weave.sandbox.native import Script
from weave.sandbox.output import ClippedOutput
from weave.sandbox.packing import Archive
from weave.sandbox.supervised import SupervisedSandbox
from weave.sandbox.unpacking import read_tree
from weave.tree import Entry, Tree, load_tree

MAX_COPIED_BYTES = 32 * 2**20

_CPU_PERIOD = 100_000
_KILLED = 137
_ROOT = ("0", "root", "0:0", "root:root")
_USUAL_PATH = ("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin")
_BEST_SHELL = 'command -v bash >/dev/null && exec bash -c "$0"; exec /bin/sh -c "$0"'
_CANNOT_BOOT = re.compile("start(ing)? container process|unable to find user|not a directory")


class NativeContainer(Container):
    """A container with the image's user and variables, a writable root and most capabilities."""

    # The engine would remove it between its end and its second start.
    removes_itself = False

    def _confinement(self, image: Image, spec: SandboxSpec, files: Archive) -> Confinement:
        assert spec.whole is not None
        self.image_user = image.user or "0"
        self.user = spec.whole.user or self.image_user
        host = {"cap_drop": ["MKNOD", "NET_RAW"], "tmpfs": {}}
        quota = max(round((spec.whole.cpus or 0) * _CPU_PERIOD), 1000)
        cpus = {"cpu_period": _CPU_PERIOD, "cpu_quota": quota} if spec.whole.cpus else {}
        settings = {"environment": dict(spec.whole.env), "user": spec.whole.user or image.user}
        return host | cpus, settings | {"working_dir": spec.workdir}

    def restart(self) -> None:
        """Kill the container and start it again, with a new connection."""
        self._client.kill(self._id)
        self._client.wait(self._id, timeout=self._client.timeout)
        self.connection.close()
        self._attach()
        self._client.start(self._id)

    def failed_by_itself(self) -> bool:
        """Whether its first process gave up, rather than being killed or losing its input."""
        status = self._client.wait(self._id, timeout=self._client.timeout)["StatusCode"]
        return status not in (0, _KILLED, 255)

    def is_running(self) -> bool:
        return bool(self._state().get("Running"))

    def changed_on_path(self) -> list[PurePosixPath]:
        """What was added, changed or deleted in the folders of PATH."""
        variables = self._client.inspect_container(self._id)["Config"]["Env"] or ()
        paths = [each.removeprefix("PATH=") for each in variables if each.startswith("PATH=")]
        folders = {*_USUAL_PATH, *":".join(paths).split(":")}
        with self._paused():
            changed = [PurePosixPath(each["Path"]) for each in self._client.diff(self._id) or ()]
        return [path for path in changed if str(path.parent) in folders]

    def unpack(self, chunks: Iterable[bytes]) -> None:
        """Extract a tar stream at the root."""
        with self._paused():
            self._client.put_archive(self._id, "/", b"".join(chunks))

    def pack(self, path: str) -> bytes:
        """A tar archive of the path, cut off beyond MAX_COPIED_BYTES. Empty if nothing is there."""
        content = bytearray()
        with self._paused():
            try:
                chunks, _ = self._client.get_archive(self._id, path)
            except NotFound:
                # The container's own absence has the same status.
                self._client.inspect_container(self._id)
                return b""
            # The engine holds the container's lock until the stream is closed.
            with closing(chunks):
                for chunk in chunks:
                    content += chunk
                    if len(content) > MAX_COPIED_BYTES:
                        break
        return bytes(content[: MAX_COPIED_BYTES + 1])

    def run(
        self, command: str, user: str, env: Mapping[str, str], seconds: float, output_bytes: int
    ) -> CommandResult:
        """Run a command through the engine. One that overruns its time is left running."""
        words = ["/bin/sh", "-c", _BEST_SHELL, command]
        made = self._client.exec_create(self._id, words, user=user, environment=dict(env))["Id"]
        output = ClippedOutput(output_bytes)
        link = Attachment(self._client.exec_start(made, socket=True))
        deadline = time.monotonic() + seconds
        with closing(link), suppress(Disconnected):
            while time.monotonic() < deadline:
                output.add(link.receive(min(deadline - time.monotonic(), 1)))
        while (status := self._client.exec_inspect(made)["ExitCode"]) is None:
            if time.monotonic() >= deadline:
                return CommandResult(_KILLED, output.text(), timed_out=True)
            time.sleep(0.02)
        return CommandResult(status, output.text())

    @contextmanager
    def _paused(self) -> Iterator[None]:
        """Freeze every process, so that no file changes while the engine copies or removes it."""
        # The engine refuses if the container has ended, or if it runs without control groups.
        with suppress(APIError):
            self._client.pause(self._id)
        try:
            yield
        finally:
            with suppress(APIError):
                self._client.unpause(self._id)


class NativeDockerSandbox(SupervisedSandbox):
    """Implements `weave.sandbox.contract.NativeSandbox`."""

    _enclosure: NativeContainer

    def reset(self) -> None:
        """Add the start files. Nothing is wiped, since the image's files belong to the task."""
        with self._engine("start"):
            self._greet()
            if self._start.footprint:
                self._enclosure.unpack(self._start.chunks())

    def snapshot(self, blobs: Blobs) -> dict[str, Entry]:
        """Copy the working folder out."""
        if self._spec.workdir == "/":
            raise WorkspaceOversized("The working folder is the whole container.")
        return self.read_folder(self._spec.workdir, blobs)

    def run_script(self, script: Script, blobs: Blobs) -> CommandResult:
        """Bring in a script's files and run it. Its own folder is emptied afterwards."""
        user = script.user or self._enclosure.image_user
        files = load_tree(script.files, blobs) if script.files else {}
        with self._engine("run a script"):
            self._empty(script.folder)
            self._add(script.folder or self._spec.workdir, files, blobs, user)
            limit = self._spec.limits.output_bytes
            result = self._enclosure.run(script.command, user, script.env, script.seconds, limit)
            self._empty(script.folder)
        return result

    def restart(self) -> None:
        """End every process, and keep the files."""
        with self._engine("be restarted"):
            if not self._enclosure.is_running():
                raise Disconnected
            try:
                self._enclosure.restart()
                self._channel = Channel(self._enclosure.connection, self._channel.seconds_left)
                self._greet()
            except (APIError, Disconnected, Silent) as error:
                raise self._why_not_started(error) from error

    def replace_folder(self, folder: str, files: Tree, blobs: Blobs) -> None:
        """Make it a folder that holds only these files, and that any user may write to."""
        with self._engine(f"take the files of {folder}"):
            self._empty(folder)
            self._add(folder, files, blobs, self._enclosure.user)

    def changed_programs(self, names: Collection[str]) -> dict[str, str]:
        """The path and hash of each program of these names on PATH that is not the image's own."""
        with self._engine("list its programs"):
            paths = [str(path) for path in self._enclosure.changed_on_path() if path.name in names]
            # The archive is hashed, so that a link counts too.
            return {path: digest_bytes(self._enclosure.pack(path)) for path in paths}

    def read_folder(self, folder: str, blobs: Blobs) -> dict[str, Entry]:
        """Copy a folder out."""
        return self._copy(f"{folder}/.", blobs)

    def read_file(self, path: str) -> bytes | None:
        """A regular file's content, if there is one."""
        blobs = MemoryBlobs()
        entry = self._copy(path, blobs).get(PurePosixPath(path).name)
        return blobs.get(entry.blob) if entry and entry.kind in ("file", "executable") else None

    def _copy(self, path: str, blobs: Blobs) -> dict[str, Entry]:
        with self._engine(f"hand over {path}"):
            content = self._enclosure.pack(path)
            if len(content) > MAX_COPIED_BYTES:
                raise WorkspaceOversized(f"{path} is over {MAX_COPIED_BYTES >> 20} MiB.")
            return read_tree(iter([content]), blobs) if content else {}

    def _empty(self, folder: str | None) -> None:
        if folder:
            self._enclosure.unpack([_clearing(folder)])

    def _add(self, folder: str, files: Tree, blobs: Blobs, user: str) -> None:
        if files:
            archive = Archive(files, blobs, folder, own_folder=False, owner=self._ids(user))
            self._enclosure.unpack(archive.chunks())

    def _greet(self) -> None:
        self._channel.request("say 0")
        self._channel.expect("0")

    def _ids(self, user: str) -> tuple[int, int]:
        if user in _ROOT:
            return 0, 0
        said = self._enclosure.run("id -u; id -g", user, {}, 60, 1000).output
        found = re.fullmatch(r"(\d{1,9})\n(\d{1,9})\n", said)
        return (int(found[1]), int(found[2])) if found else (0, 0)

    def _why_not_started(self, error: Exception) -> Exception:
        """A wreck scores 0, so it takes evidence that the container's own files are at fault."""
        if isinstance(error, APIError):
            wrecked = _CANNOT_BOOT.search(str(error)) is not None
        else:
            wrecked = isinstance(error, Disconnected) and self._enclosure.failed_by_itself()
        if wrecked:
            return SandboxWrecked("The container can no longer start.")
        return InfrastructureError(f"Docker could not restart a sandbox: {explanation(error)}")

    @contextmanager
    def _engine(self, action: str) -> Iterator[None]:
        """As `_doing`, for a step that also calls the engine."""
        with self._doing(action):
            try:
                yield
            except (*ENGINE_ERRORS, tarfile.TarError, SandboxWrecked, InfrastructureError) as error:
                if self._closed:
                    raise Stopped from None
                if isinstance(error, SandboxWrecked | InfrastructureError):
                    raise
                raise InfrastructureError(f"Docker failed: {explanation(error)}.") from error


def _clearing(folder: str) -> bytes:
    """An archive that empties a folder, by replacing it with a file and that with a folder."""
    path = PurePosixPath(folder).relative_to("/")
    # A link above the folder could lead elsewhere, so each parent is made a real folder too.
    above = [(parent, tarfile.DIRTYPE) for parent in reversed(path.parents[:-1])]
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, kind in (*above, (path, tarfile.REGTYPE), (path, tarfile.DIRTYPE)):
            member = tarfile.TarInfo(str(name))
            member.type, member.mode = kind, 0o777
            archive.addfile(member)
    return content.getvalue()
