"""A folder of the host's programs, which all of a backend's sandboxes share."""

import os
import tempfile
from pathlib import Path

import pytest

from tests.sandbox.rig import Rig, output
from weave.sandbox.docker import DockerBackend
from weave.sandbox.docker.client import connect, find_endpoint
from weave.sandbox.docker.container import OWNER_LABEL
from weave.sandbox.owner import this_owner


def copies(rig: Rig, owner: str) -> set[object]:
    if not rig.image:
        places = {"/tmp", tempfile.gettempdir()}
        return {path for place in places for path in Path(place).glob(f"weave-sandbox.{owner}.*")}
    with connect(find_endpoint()) as client:
        found = client.volumes(filters={"label": f"{OWNER_LABEL}={owner}"})["Volumes"]
    return {volume["Name"] for volume in found or ()}


def test_programs_run_cannot_be_changed_and_leave_nothing_behind(rig: Rig, tmp_path: Path) -> None:
    (tmp_path / "bin").mkdir(mode=0o700)
    (tmp_path / "bin" / "greet").write_text("#!/bin/sh\necho hello\n")
    (tmp_path / "bin" / "greet").chmod(0o700)
    before = copies(rig, this_owner())
    first, second = rig.start(programs=tmp_path), rig.start(programs=tmp_path)
    assert "Read-only" in first.execute("rm -f /weave-programs/bin/greet", timeout=60).output
    assert output(second, "/weave-programs/bin/greet; echo $LANG") == "hello\nC.UTF-8\n"
    assert len(copies(rig, this_owner()) - before) == 1
    rig.backend.close()
    assert copies(rig, this_owner()) == before


@pytest.mark.docker
def test_the_volume_of_a_dead_run_is_swept(busybox_image: str) -> None:
    rig, dead = Rig(DockerBackend(), busybox_image), this_owner().rpartition("-")[0] + "-0"
    with connect(find_endpoint()) as client:
        client.create_volume(f"weave-test-{os.getpid()}", labels={OWNER_LABEL: dead})
    rig.backend.sweep()
    assert not copies(rig, dead)
