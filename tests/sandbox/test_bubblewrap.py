"""What only the bubblewrap backend does."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from tests.sandbox.rig import Rig, output
from weave.errors import SetupError
from weave.sandbox.bubblewrap import BubblewrapBackend
from weave.sandbox.bubblewrap import host as bubblewrap_host
from weave.sandbox.contract import SandboxSpec

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")


@pytest.fixture
def backend() -> Iterator[BubblewrapBackend]:
    with closing(BubblewrapBackend()) as opened:
        yield opened


def test_an_image_is_refused_in_favour_of_docker(backend: BubblewrapBackend) -> None:
    with pytest.raises(SetupError, match="--sandbox docker"):
        backend.prepare(SandboxSpec(image="debian"))


def test_little_of_the_host_is_visible(backend: BubblewrapBackend) -> None:
    sandbox = Rig(backend, None).start()
    settings = {"alternatives", "ld.so.cache", "os-release", "passwd", "group", "hosts"}
    assert set(output(sandbox, "ls -A /etc").split()) <= settings
    assert output(sandbox, "ls -A /home; whoami") == "sandbox\nnobody\n"
    assert not {"root", "var", "run", "opt", "sys"} & set(output(sandbox, "ls /").split())


@pytest.mark.skipif(not os.access("/usr/local/share", os.W_OK), reason="cannot write under /usr")
def test_a_private_folder_under_usr_is_hidden(backend: BubblewrapBackend) -> None:
    with tempfile.TemporaryDirectory(dir="/usr/local/share") as name:
        Path(name).chmod(0o755)
        Path(name, "answers").touch()
        assert output(Rig(backend, None).start(), f"ls {name}") == "answers\n"
        backend.hide(Path(name))
        assert output(Rig(backend, None).start(), f"ls {name}") == ""


def test_a_missing_bubblewrap_gets_the_install_command(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match="apt install bubblewrap"):
        BubblewrapBackend()


def test_macos_is_sent_to_docker(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(SetupError, match="Docker Desktop or Colima"):
        BubblewrapBackend()


def test_apparmors_refusal_gets_a_profile_for_bwrap(monkeypatch: pytest.MonkeyPatch) -> None:
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "kernel").mkdir()
        (folder / "kernel/apparmor_restrict_unprivileged_userns").write_text("1\n")
        (folder / "bwrap").write_text("#!/bin/sh\necho 'bwrap: uid map: denied' >&2; exit 1\n")
        (folder / "bwrap").chmod(0o755)
        monkeypatch.setenv("PATH", name, prepend=":")
        monkeypatch.setattr(bubblewrap_host, "_KERNEL_SETTINGS", folder)
        with pytest.raises(SetupError, match=rf"(?s)uid map: denied.*profile bwrap {name}/bwrap"):
            BubblewrapBackend()
