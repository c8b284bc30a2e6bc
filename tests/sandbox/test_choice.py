"""Choosing a backend, and proving that it has what a suite needs."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.sandbox.rig import Rig
from weave.errors import InputError, SetupError
from weave.sandbox.choice import open_backend
from weave.sandbox.smoke_test import require_tools

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")


@pytest.fixture
def no_engine(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")


@pytest.mark.docker
@pytest.mark.usefixtures("docker_image")
def test_docker_is_chosen_when_an_engine_answers() -> None:
    with closing(open_backend(None)) as backend:
        assert type(backend).__name__ == "DockerBackend"


@on_linux
@pytest.mark.usefixtures("no_engine")
def test_bubblewrap_is_chosen_otherwise_but_never_instead_of_a_named_backend() -> None:
    with closing(open_backend(None)) as backend:
        assert type(backend).__name__ == "BubblewrapBackend"
    with pytest.raises(SetupError, match="No Docker engine"):
        open_backend("docker")


@pytest.mark.usefixtures("no_engine")
def test_with_neither_one_error_gives_both_causes(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SetupError, match=r"(?s)No Docker engine.*bubblewrap (is not|runs only)"):
        open_backend(None)


def test_an_unknown_name_lists_the_known_ones() -> None:
    with pytest.raises(InputError, match="bubblewrap, docker"):
        open_backend("none")


def test_only_the_docker_backend_imports_the_sdk() -> None:
    modules = "sys, weave.sandbox.choice, weave.sandbox.bubblewrap"
    script = f"import {modules}; sys.exit('docker' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_missing_tools_are_named(rig: Rig) -> None:
    with pytest.raises(SetupError, match=r"needed: it's-absent, no-such-tool\. "):
        require_tools(rig.backend, rig.spec(), ["no-such-tool", "grep", "it's-absent"])
    require_tools(rig.backend, rig.spec(), ["grep"])
