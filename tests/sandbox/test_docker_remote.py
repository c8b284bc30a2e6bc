"""An engine of the test's own, reached over TLS as a remote one is, which stalls and then dies."""

import socket
import subprocess
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import docker
import pytest

from tests.sandbox.rig import Rig, output
from tests.support.docker_engine import (
    KernelRefuses,
    NoEngine,
    as_root,
    ensure_images,
    private_engine,
)
from tests.support.docker_fixtures import without_docker
from weave.errors import InfrastructureError
from weave.sandbox import connection
from weave.sandbox.contract import CommandResult
from weave.sandbox.docker import DockerBackend
from weave.sandbox.docker import container as docker_container

pytestmark = pytest.mark.docker


def listen_with_tls(folder: Path, monkeypatch: pytest.MonkeyPatch) -> list[str]:
    """The engine's options. One self-signed certificate is authority, server and client."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem"
    names = "-subj /CN=weave-test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{request} {names}".split(), cwd=folder, check=True, capture_output=True)
    (folder / "ca.pem").symlink_to("cert.pem")
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"tcp://127.0.0.1:{free.getsockname()[1]}"
    monkeypatch.setenv("DOCKER_HOST", host)
    monkeypatch.setenv("DOCKER_TLS_VERIFY", "1")
    monkeypatch.setenv("DOCKER_CERT_PATH", str(folder))
    files = {"cacert": "ca.pem", "cert": "cert.pem", "key": "key.pem"}
    return [f"--host={host}", "--tlsverify", *(f"--tls{k}={folder / v}" for k, v in files.items())]


def send_signal(name: str, pid: int) -> None:
    subprocess.run([*as_root(), "sh", "-c", f"kill -{name} {pid}"], check=True)


def test_a_remote_engine_works_and_its_failures_are_never_results(
    busybox_image: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    with ExitStack() as stack:
        try:
            local, pid = stack.enter_context(private_engine(listen_with_tls(tmp_path, monkeypatch)))
        except (NoEngine, KernelRefuses) as cause:
            without_docker(f"This test needs an engine of its own: {cause}")
        stack.callback(send_signal, "CONT", pid)
        with closing(docker.APIClient(local)) as client:
            ensure_images(client, [busybox_image])
        rig = Rig(DockerBackend(), busybox_image)
        files = {"large": rig.entry(bytes(range(256)) * 20_000)}
        (tmp_path / "programs").mkdir()
        (tmp_path / "programs" / "agent").write_text(" too")
        reply = rig.tree({"reply": "from afar"})
        working = rig.start(files, read_only=reply, programs=tmp_path / "programs")
        assert output(working, "cat /weave/reply /weave-programs/agent") == "from afar too"
        assert working.snapshot(rig.blobs) == files

        # A command that ends in time has not timed out, however late the engine says so.
        threading.Timer(0.5, send_signal, ("STOP", pid)).start()
        threading.Timer(5, send_signal, ("CONT", pid)).start()
        assert working.execute("sleep 1; echo done", timeout=2) == CommandResult(0, "done\n")

        hung = rig.start()
        send_signal("STOP", pid)
        with monkeypatch.context() as patch:
            patch.setattr(connection, "PATIENCE", 0.6)
            patch.setattr(docker_container, "_CLOSING_SECONDS", 1)
            with pytest.raises(InfrastructureError, match="does not answer"):
                hung.execute("true", timeout=60)

    for call in (working.reset, rig.start, rig.backend.sweep):
        with pytest.raises(InfrastructureError):
            call()
    rig.backend.close()
