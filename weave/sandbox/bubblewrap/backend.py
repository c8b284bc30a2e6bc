"""Sandboxes made by bubblewrap from the host's own programs. Linux only; no daemon, no image."""

import os
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from weave.blobs import Blobs
from weave.errors import InfrastructureError, SetupError
from weave.sandbox.bubblewrap.folder import (
    copy_programs,
    remove_folder,
    sweep_folders,
    write_folder,
)
from weave.sandbox.bubblewrap.host import PATH, examine_host, explain_refusal, hiding, system_id
from weave.sandbox.bubblewrap.installed import HostPrograms
from weave.sandbox.connection import Connection
from weave.sandbox.contract import (
    PROGRAMS_FOLDER,
    READ_ONLY_FOLDER,
    Sandbox,
    SandboxFacts,
    SandboxSpec,
)
from weave.sandbox.layout import (
    ENVIRONMENT,
    HOME,
    HOSTNAME,
    NOBODY,
    SCRATCH_FOLDERS,
    check_workdir,
    supervisor_command,
    writable_folders,
)
from weave.sandbox.open_sandboxes import OpenSandboxes
from weave.sandbox.packing import Archive
from weave.sandbox.smoke_test import failure_to_run
from weave.tree import Tree

_KILLED = 137
_MANY_FILES = 500
_MADE_UP_FILES = {
    "/etc/passwd": f"nobody:x:{NOBODY}:{NOBODY}:nobody:{HOME}:/bin/sh\n",
    "/etc/group": f"nogroup:x:{NOBODY}:\n",
    "/etc/hosts": f"127.0.0.1 localhost {HOSTNAME}\n::1 localhost\n",
}


class BubblewrapBackend(HostPrograms):
    """Implements `weave.sandbox.Backend` and `HostBackend`."""

    def __init__(self) -> None:
        super().__init__()
        self._host = examine_host()
        self._private: list[Path] = []
        self._hiding = hiding(self._private)
        self._sandboxes = OpenSandboxes()
        # --die-with-parent follows the thread that forked, so one thread outlives all sandboxes.
        self._parent_thread = ThreadPoolExecutor(1, thread_name_prefix="bubblewrap")
        self._proven = {SandboxSpec()}
        self._programs: dict[Path, Path] = {}
        self._pool: Path | None = None
        self._copying = threading.Lock()
        if failure := failure_to_run(self, SandboxSpec()):
            self.close()
            raise SetupError(explain_refusal(self._host, failure))

    def prepare(self, spec: SandboxSpec) -> SandboxFacts:
        """Prove that the spec runs."""
        if spec not in self._proven and (failure := failure_to_run(self, spec)):
            raise SetupError(
                f"bubblewrap cannot run this sandbox. {failure}\n"
                "Choose a working folder outside /usr, raise the limits, or use Docker."
            )
        self._proven.add(spec)
        enforced = {
            "network": "yes",
            "memory": "each process's private memory, not their sum",
            "processes": "yes" if self._host.counts_processes else "no",
            "disk": "bytes, not the number of files" if self._host.sizes_folders else "no",
            "output": "yes",
            "time": "yes",
        }
        return SandboxFacts(kind="bubblewrap", image_id=system_id(), enforced=enforced)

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
        """A fresh sandbox with `files` in its working folder."""
        if spec.image is not None:
            raise SetupError(
                f"bubblewrap cannot run the image {spec.image}; it uses this machine's programs. "
                "Start Docker and use --sandbox docker."
            )
        if spec.whole or spec.network == "open":
            raise SetupError(
                "bubblewrap gives neither the network nor a writable root. "
                "Start Docker and use --sandbox docker."
            )
        check_workdir(spec)
        start = Archive(files, blobs, spec.workdir, SCRATCH_FOLDERS)

        def enclose() -> _Process:
            folder = None
            try:
                folder = None if read_only is None else self._write(read_only, blobs)
                options = self._options(spec, start, folder)
                if programs:
                    options += ["--ro-bind", str(self._copy_of(programs)), PROGRAMS_FOLDER]
                command = supervisor_command(spec, self._caps(spec))
                return self._parent_thread.submit(_Process, options, command, folder).result()
            except OSError as error:
                if folder is not None:
                    remove_folder(folder)
                raise InfrastructureError(f"bubblewrap could not be started: {error}") from error

        return self._sandboxes.start(enclose, spec, start, lifetime)

    def hide(self, folder: Path) -> None:
        """Keep a folder of the host out of every later sandbox."""
        self._private.append(folder)
        self._hiding = hiding(self._private)

    def sweep(self) -> int:
        """Remove the read-only folders of dead processes. Their sandboxes died with them."""
        return sweep_folders()

    def close(self) -> None:
        """End every sandbox that is still open."""
        self._sandboxes.close()
        self._parent_thread.shutdown()
        for folder in filter(None, [self._pool, *self._programs.values()]):
            remove_folder(folder)

    def _write(self, tree: Tree, blobs: Blobs) -> Path:
        """Large trees, such as a participant's archives, share their equal files by hard links."""
        if len(tree) < _MANY_FILES:
            return write_folder(tree, blobs)
        with self._copying:
            self._pool = self._pool or write_folder({}, blobs)
        return write_folder(tree, blobs, self._pool)

    def _copy_of(self, programs: Path) -> Path:
        with self._copying:
            if programs not in self._programs:
                self._programs[programs] = copy_programs(programs)
            return self._programs[programs]

    def _options(self, spec: SandboxSpec, start: Archive, read_only: Path | None) -> list[str]:
        options = [*self._host.launcher, *self._hiding]
        options += ["--as-pid-1", "--die-with-parent", "--cap-drop", "ALL"]
        options += ["--uid", str(NOBODY), "--gid", str(NOBODY), "--hostname", HOSTNAME]
        options += ["--proc", "/proc", "--dev", "/dev", "--chdir", "/"]
        for folder, size in writable_folders(spec, start.footprint).items():
            options += ["--size", str(size)] if self._host.sizes_folders else []
            options += ["--tmpfs", folder]
        if read_only is not None:
            options += ["--ro-bind", str(read_only), READ_ONLY_FOLDER]
        return options

    def _caps(self, spec: SandboxSpec) -> str:
        # Capping the address space instead would stop Node, Java and Go from starting.
        caps = f"ulimit -d {spec.limits.memory_mb * 1024};"
        if self._host.counts_processes:
            # Dash's name for this limit is -p.
            caps += f" ulimit -u {spec.limits.processes} || ulimit -p {spec.limits.processes};"
        return caps


class _Process:
    """Implements `weave.sandbox.supervised.Enclosure`."""

    def __init__(self, options: list[str], command: list[str], folder: Path | None) -> None:
        self._folder = folder
        ours, theirs = socket.socketpair()
        with theirs, ExitStack() as stack:
            pipes = {name: _pipe_of(text, stack) for name, text in _MADE_UP_FILES.items()}
            for name, pipe in pipes.items():
                options = [*options, "--file", str(pipe), name]
            # A session of its own has no terminal, and so gets no Ctrl-C.
            self._process = subprocess.Popen(
                [*options, "--remount-ro", "/dev", "--remount-ro", "/", *command],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=theirs.fileno(),
                pass_fds=list(pipes.values()),
                cwd="/",
                env={**ENVIRONMENT, "PATH": PATH},
                start_new_session=True,
            )
        self.connection = Connection(ours)

    def outside_fault(self, *, ended: bool) -> str | None:
        """A kill or a stop came from outside, since nothing inside can do that to process 1."""
        with suppress(subprocess.TimeoutExpired):
            status = self._process.wait(5 if ended else 0)
            return "bubblewrap was killed from outside" if status < 0 or status == _KILLED else None
        with suppress(psutil.Error):
            children = psutil.Process(self._process.pid).children()
            if any(child.status() == psutil.STATUS_STOPPED for child in children):
                return "bubblewrap was stopped from outside"
        return None

    def remove(self) -> None:
        """The supervisor leaves when its connection closes, and bubblewrap when all has ended."""
        try:
            self._process.wait(1)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        if self._folder is not None:
            remove_folder(self._folder)


def _pipe_of(text: str, stack: ExitStack) -> int:
    reading, writing = os.pipe()
    stack.callback(os.close, reading)
    os.write(writing, text.encode())
    os.close(writing)
    return reading
