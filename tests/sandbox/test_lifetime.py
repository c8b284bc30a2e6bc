"""How sandboxes end, and that nothing is left of them, on every backend."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.sandbox.rig import Rig, eventually, output
from weave.errors import InfrastructureError, Stopped
from weave.sandbox import connection
from weave.sandbox.docker.client import connect, find_endpoint
from weave.sandbox.docker.container import OWNER_LABEL

CLIENT = """
import signal, sys
from weave.blobs import MemoryBlobs
from weave.sandbox.choice import open_backend
from weave.sandbox.contract import SandboxSpec

signal.signal(signal.SIGINT, lambda *_: None)
backend = open_backend(sys.argv[1])
spec = SandboxSpec(image=sys.argv[2] or None)
sandbox = backend.start(spec, {}, MemoryBlobs(), lifetime=600, read_only={})
print("started", flush=True)
for line in sys.stdin:
    print(sandbox.execute(line, timeout=600).output.strip(), flush=True)
"""


def containers_of(pid: int) -> list[str]:
    with connect(find_endpoint()) as client:
        labelled = client.containers(all=True, filters={"label": OWNER_LABEL})
    return [found["Id"] for found in labelled if f"-{pid}-" in found["Labels"][OWNER_LABEL]]


def processes_of(pid: int) -> list[psutil.Process]:
    """Each bubblewrap that the process started, followed by all inside it."""
    started = [child for child in psutil.Process(pid).children() if child.name() == "bwrap"]
    return [found for child in started for found in (child, *child.children(recursive=True))]


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def remains(rig: Rig) -> list[object]:
    pid = os.getpid()
    return [*(containers_of(pid) if rig.image else filter(is_alive, processes_of(pid)))]


@contextmanager
def client_process(rig: Rig) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        [sys.executable, "-u", "-c", CLIENT, rig.name, rig.image or ""],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
        start_new_session=True,
    ) as client:
        try:
            assert client.stdout.readline() == "started\n"
            yield client
        finally:
            client.kill()


def test_closing_leaves_nothing_and_may_be_repeated(rig: Rig) -> None:
    sandbox = rig.start(read_only={})
    output(sandbox, "setsid sleep 7001 &")
    inside = processes_of(os.getpid())
    assert remains(rig)
    sandbox.close()
    sandbox.close()
    assert not remains(rig)
    assert not any(map(is_alive, inside))
    assert not list(Path(tempfile.gettempdir()).glob(f"weave-sandbox.*-{os.getpid()}-*"))


def test_closing_the_backend_stops_busy_idle_and_future_sandboxes(rig: Rig) -> None:
    busy, idle = rig.start(), rig.start()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(busy.execute, "sleep 7001", timeout=600)
        output(idle, "sleep 0.1")
        starting = pool.submit(lambda: rig.start().execute("sleep 7001", timeout=600))
        rig.backend.close()
        assert not remains(rig)
        assert isinstance(running.exception(30), Stopped)
        assert isinstance(starting.exception(30), Stopped)
    for call in (idle.reset, rig.start):
        with pytest.raises(Stopped):
            call()


def test_sandboxes_are_separate_and_outlive_the_threads_that_started_them(rig: Rig) -> None:
    with ThreadPoolExecutor(6) as pool:
        sandboxes = list(pool.map(lambda n: rig.start(rig.tree({str(n): ""})), range(6)))
    assert [output(sandbox, "ls") for sandbox in sandboxes] == [f"{n}\n" for n in range(6)]


def test_a_sandbox_ends_with_its_lifetime_even_if_its_timer_was_killed(rig: Rig) -> None:
    sandbox = rig.start(lifetime=2)
    with pytest.raises(InfrastructureError, match="lifetime"):
        sandbox.execute("kill -9 -1", timeout=60)
        sandbox.execute("sleep 7001", timeout=60)
    assert eventually(lambda: not remains(rig))


def test_a_sandbox_killed_from_outside_is_an_infrastructure_error(rig: Rig) -> None:
    sandbox = rig.start()
    output(sandbox, "printf '[supervisor gone]'")
    if rig.image:
        with connect(find_endpoint()) as client:
            client.kill(*containers_of(os.getpid()))
    else:
        processes_of(os.getpid())[0].kill()
    with pytest.raises(InfrastructureError, match="killed"):
        sandbox.execute("sleep 7001", timeout=60)


def test_a_sandbox_frozen_from_outside_is_an_infrastructure_error(
    rig: Rig, monkeypatch: pytest.MonkeyPatch
) -> None:
    sandbox = rig.start()
    output(sandbox, "true")
    if rig.image:
        with connect(find_endpoint()) as client:
            client.pause(*containers_of(os.getpid()))
    else:
        processes_of(os.getpid())[1].suspend()
    monkeypatch.setattr(connection, "PATIENCE", 0.5)
    with pytest.raises(InfrastructureError, match=r"paused|stopped"):
        sandbox.snapshot(rig.blobs)
    sandbox.close()
    assert not remains(rig)


def test_ctrl_c_spares_a_sandbox_and_kill_9_of_its_client_leaves_nothing(rig: Rig) -> None:
    with client_process(rig) as client:
        os.killpg(client.pid, signal.SIGINT)
        rig.backend.sweep()
        print("ls /weave && echo spared", "sleep 7001", sep="\n", file=client.stdin)
        assert client.stdout.readline() == "spared\n"
        inside = processes_of(client.pid)
        assert containers_of(client.pid) if rig.image else inside
    if rig.image:
        assert eventually(lambda: not containers_of(client.pid))
    assert eventually(lambda: not any(map(is_alive, inside)))
    rig.backend.sweep()
    assert not list(Path(tempfile.gettempdir()).glob(f"weave-sandbox.*-{client.pid}-*"))
