"""Runs a command against a real Docker engine that holds the test images.

python -m tests.support.docker_engine -- COMMAND...
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import docker
import docker.errors
from filelock import FileLock

from tests.support.image_archives import CACHE, busybox_archive, debian_archive
from weave.errors import SetupError
from weave.sandbox.docker import connect, find_endpoint

DEBIAN_IMAGE = "weave-test:debian"
BUSYBOX_IMAGE = "weave-test:busybox"
SYSTEM_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])
LEAVE_THE_NETWORK_ALONE = [
    "--bridge=none",
    "--iptables=false",
    "--ip6tables=false",
    "--ip-forward=false",
    "--ip-masq=false",
]


class NoEngine(Exception):
    """No engine answers, and we have no program or no right with which to start one."""


class KernelRefuses(Exception):
    """An engine is installed, and this kernel will not let it run a container."""


def as_root() -> list[str]:
    """What to put before a command so that root runs it."""
    if os.geteuid() == 0:
        return []
    if (
        shutil.which("sudo")
        and not subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode
    ):
        return ["sudo", "-n"]
    raise NoEngine("starting one takes root, or sudo without a password")


def answers(host: str) -> bool:
    """Whether an engine is at that address."""
    try:
        docker.APIClient(host, timeout=5).close()
    except docker.errors.DockerException:
        return False
    return True


def kernel_runs_containers() -> bool:
    """Whether root may make namespaces and control groups, which every engine needs."""
    probe = (
        "unshare --mount --pid --net --fork true"
        " && grep -Eq '^[^ ]+ [^ ]+ cgroup2? rw' /proc/mounts"
    )
    return not subprocess.run([*as_root(), "sh", "-c", probe], capture_output=True).returncode


@contextmanager
def private_engine(options: Sequence[str] = ()) -> Iterator[tuple[str, int]]:
    """The address and process id of a new engine, which is stopped and erased afterwards."""
    program = shutil.which("dockerd", path=SYSTEM_PATH)
    if program is None:
        raise NoEngine("dockerd is not installed")
    if Path("/sys/class/net/docker0").exists():
        raise NoEngine("a second engine would remove docker0, the bridge of the one installed here")
    root = as_root()
    if not kernel_runs_containers():
        raise KernelRefuses("root may not make namespaces or control groups here")
    # The path of a socket is limited to about 100 bytes, so the folder's name is short.
    folder = Path(tempfile.mkdtemp(prefix="wd", dir="/tmp"))
    host = f"unix://{folder}/docker.sock"
    (folder / "daemon.json").write_text("{}")
    places = [f"--data-root={folder}/root", f"--exec-root={folder}/exec", f"--pidfile={folder}/pid"]
    settings = [f"--config-file={folder}/daemon.json", f"--group={os.getgid()}", f"--host={host}"]
    settings.append(f"--containerd-namespace=weave-test-{os.getpid()}")
    with (folder / "log").open("wb") as log:
        engine = subprocess.Popen(
            [*root, program, *LEAVE_THE_NETWORK_ALONE, *places, *settings, *options],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env={**os.environ, "PATH": SYSTEM_PATH},
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + 90
        while not answers(host):
            if engine.poll() is not None or time.monotonic() > deadline:
                raise NoEngine(f"dockerd did not start:\n{(folder / 'log').read_text()[-2000:]}")
            time.sleep(0.2)
        yield host, int((folder / "pid").read_text())
    finally:
        if engine.poll() is None:
            pid = (folder / "pid").read_text() if (folder / "pid").exists() else str(engine.pid)
            subprocess.run([*root, "sh", "-c", f"kill {int(pid)}"])
            engine.wait(60)
        subprocess.run([*root, "umount", str(folder / "root")], capture_output=True)
        subprocess.run([*root, "rm", "-rf", "--one-file-system", str(folder)])


def ensure_images(client: docker.APIClient, names: Sequence[str]) -> None:
    """Build each test image that the engine lacks, or else tag a public one."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        for name in names:
            if client.images(name):
                continue
            repository, tag = name.split(":")
            archive = debian_archive() if name == DEBIAN_IMAGE else busybox_archive()
            if archive is None:
                public = "python:3.12-bookworm" if name == DEBIAN_IMAGE else "busybox:stable"
                print(f"Pulling {public} to stand for {name}.", file=sys.stderr)
                client.pull(public)
                client.tag(public, repository, tag)
            elif isinstance(archive, Path):
                client.import_image_from_file(str(archive), repository, tag)
            else:
                client.import_image_from_data(archive, repository, tag)


def engine_with_images(stack: ExitStack) -> None:
    """Point the environment at an engine that is ready, starting one if none answers."""
    try:
        connect(find_endpoint()).close()
    except SetupError:
        os.environ["DOCKER_HOST"], _ = stack.enter_context(private_engine())
        for name in ("DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH"):
            os.environ.pop(name, None)
    with connect(find_endpoint()) as client:
        ensure_images(client, [BUSYBOX_IMAGE, DEBIAN_IMAGE])
    os.environ["WEAVE_IMAGE"] = DEBIAN_IMAGE


def main(arguments: list[str]) -> int:
    """Run the command, and return its status."""
    command = arguments[1:] if arguments[:1] == ["--"] else arguments
    if not command:
        print(__doc__, file=sys.stderr)
        return 2
    in_ci = os.environ.get("CI", "").lower() == "true"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        try:
            engine_with_images(stack)
            if in_ci:
                os.environ["WEAVE_REQUIRE_DOCKER"] = "1"
        except (NoEngine, KernelRefuses) as cause:
            if in_ci and isinstance(cause, NoEngine):
                print(f"CI needs a Docker engine, but {cause}", file=sys.stderr)
                return 1
            rule = "!" * 80
            print(f"{rule}\nTHE DOCKER TESTS WILL NOT RUN: {cause}\n{rule}", file=sys.stderr)
        status = subprocess.run(command).returncode
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
