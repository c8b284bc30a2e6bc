"""Finding an engine and pulling an image, against a mock engine on a socket of the test's own."""

import hashlib
import json
import os
import socketserver
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest

from weave.errors import SetupError
from weave.sandbox.contract import SandboxSpec
from weave.sandbox.docker import DockerBackend
from weave.sandbox.docker import client as docker_client
from weave.sandbox.docker.client import connect, find_endpoint
from weave.sandbox.docker.image import fetch_image, image_name

PULL = [
    {"status": "Downloading", "id": "a", "progressDetail": {"current": 10**6, "total": 3 * 10**6}},
    {"status": "Downloading", "id": "b", "progressDetail": {"current": 10**6, "total": 2 * 10**6}},
    {"status": "Download complete", "id": "a", "progressDetail": {}},
    {"status": "Download complete", "id": "b", "progressDetail": {}},
]


class MockEngine(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        if self.path == "/version":
            self.answer(200, {"ApiVersion": "1.47", "Arch": "arm64", **self.server.about})
        elif self.path.endswith("/info"):
            self.answer(200, self.server.about)
        elif self.server.pulled:
            self.answer(200, {"Id": "sha256:pulled", "Architecture": self.server.pulled})
        else:
            self.answer(404, {"message": "No such image"})

    def do_POST(self) -> None:
        if "/containers/create" in self.path:
            self.server.created.append(
                json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            )
            self.answer(500, {"message": "refused"})
        elif "intel" in self.path and "platform=linux%2Famd64" not in self.path:
            self.answer(404, {"message": "no matching manifest for linux/arm64/v8"})
        elif "unknown" in self.path:
            self.answer(404, {"message": "pull access denied"})
        elif "broken" in self.path:
            self.answer(200, PULL[0], {"error": "unexpected EOF"})
        else:
            self.server.pulled = "amd64" if "intel" in self.path else "arm64"
            self.answer(200, *PULL)

    def answer(self, status: int, *documents: object) -> None:
        self.send_response(status)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for line in [*(json.dumps(document).encode() + b"\n" for document in documents), b""]:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(line), line))

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def mock_engine(path: Path, created: list | None = None, **about: object) -> Iterator[str]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with socketserver.ThreadingUnixStreamServer(str(path), MockEngine) as server:
        server.daemon_threads = True
        server.pulled, server.about = False, about
        server.created = [] if created is None else created
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"unix://{path}"
        finally:
            server.shutdown()


@pytest.fixture(autouse=True)
def home(monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """A home with a path short enough for sockets, on a machine with no Docker."""
    for name in [*os.environ]:
        if name.startswith("DOCKER_") or name in ("XDG_RUNTIME_DIR", "WEAVE_IMAGE"):
            monkeypatch.delenv(name)
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        monkeypatch.setenv("HOME", folder)
        monkeypatch.setattr(docker_client, "_SYSTEM_SOCKET", f"{folder}/system.sock")
        yield Path(folder)


def test_the_current_context_is_used_unless_docker_host_is_set(
    home: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    with mock_engine(home / "one.sock") as one, mock_engine(home / "two.sock") as two:
        folder = home / ".docker/contexts/meta" / hashlib.sha256(b"work").hexdigest()
        folder.mkdir(parents=True)
        context = {"Name": "work", "Metadata": {}, "Endpoints": {"docker": {"Host": one}}}
        (folder / "meta.json").write_text(json.dumps(context))
        (home / ".docker/config.json").write_text('{"currentContext": "work"}')
        assert (find_endpoint().host, find_endpoint().version) == (one, "1.47")
        monkeypatch.setenv("DOCKER_CONTEXT", "gone")
        with pytest.raises(SetupError, match="docker context ls"):
            find_endpoint()
        monkeypatch.setenv("DOCKER_HOST", two)
        assert find_endpoint().host == two


@pytest.mark.parametrize("name", [".docker/run/docker.sock", ".colima/default/docker.sock"])
def test_docker_desktop_and_colima_are_found_past_a_stale_socket(home: Path, name: str) -> None:
    with mock_engine(home / "system.sock"):
        pass
    with mock_engine(home / name) as host:
        assert find_endpoint().host == host


@pytest.mark.parametrize(("system", "fix"), [("linux", "systemctl"), ("darwin", "colima start")])
def test_an_engine_that_is_not_running_gets_the_fix_for_the_system(
    monkeypatch: pytest.MonkeyPatch, system: str, fix: str
) -> None:
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(SetupError, match=fix):
        DockerBackend()


def test_a_forbidden_socket_gets_the_fix(home: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with mock_engine(home / "engine.sock") as host:
        monkeypatch.setenv("DOCKER_HOST", host)
        find_endpoint()
        (home / "engine.sock").chmod(0)
        user = os.geteuid()
        os.seteuid(user or 65534)
        try:
            with pytest.raises(SetupError, match="usermod -aG docker"):
                DockerBackend()
        finally:
            os.seteuid(user)


def test_a_missing_image_is_pulled_with_progress_on_stderr(
    home: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    with mock_engine(home / "system.sock"), connect(find_endpoint()) as client:
        assert fetch_image(client, image_name(None)).id == "sha256:pulled"
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "Pulling python:3.12-slim" in printed.err
    assert "5.00M/5.00M" in printed.err


@pytest.mark.parametrize(("image", "cause"), [("unknown", "denied"), ("broken", "unexpected EOF")])
def test_a_failed_pull_names_the_cause_and_the_fix(home: Path, image: str, cause: str) -> None:
    expected = f"{cause}\n.*docker pull {image}"
    with mock_engine(home / "system.sock"), pytest.raises(SetupError, match=expected):
        DockerBackend().prepare(SandboxSpec(image=image))


@pytest.mark.parametrize(
    ("about", "guarded", "option"),
    [
        ({}, True, "uid=65534"),
        ({"DockerRootDir": "/var/snap/docker/common/var-lib-docker"}, False, "uid=65534"),
        ({"Components": [{"Name": "Podman Engine"}]}, True, "U"),
    ],
)
def test_an_engine_is_asked_only_for_what_it_accepts(
    home: Path, about: dict, guarded: bool, option: str
) -> None:
    created: list = []
    with mock_engine(home / "system.sock", created, **about), pytest.raises(SetupError) as error:
        DockerBackend().prepare(SandboxSpec())
    settings = created[0]["HostConfig"]
    options = settings["Tmpfs"]["/workspace"].split(",")
    assert bool(settings.get("SecurityOpt")) == guarded
    assert option in options and ("U" in options) != any("nr_inodes" in each for each in options)
    assert "--image" not in str(error.value)


def test_a_missing_credential_helper_does_not_stop_a_pull(
    home: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    (home / ".docker").mkdir()
    (home / ".docker/config.json").write_text('{"credsStore": "uninstalled"}')
    with mock_engine(home / "system.sock"), connect(find_endpoint()) as client:
        assert fetch_image(client, "public").id == "sha256:pulled"
    assert "docker-credential-uninstalled" in capsys.readouterr().err


def test_an_image_for_intel_alone_is_pulled_and_the_processor_is_named(home: Path) -> None:
    with mock_engine(home / "system.sock"), pytest.raises(SetupError, match="built for amd64"):
        DockerBackend().prepare(SandboxSpec(image="intel"))
