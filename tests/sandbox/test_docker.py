"""What only the Docker backend does, against a real engine."""

import subprocess
import sys
from contextlib import closing, suppress

import pytest
from docker.errors import NotFound

from weave.errors import SetupError
from weave.sandbox.contract import SandboxSpec
from weave.sandbox.docker import DockerBackend
from weave.sandbox.docker.client import connect, find_endpoint
from weave.sandbox.docker.container import OWNER_LABEL
from weave.sandbox.owner import this_owner

pytestmark = pytest.mark.docker


def test_the_facts_name_the_default_image_and_its_id(
    busybox_image: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("WEAVE_IMAGE", busybox_image)
    with closing(DockerBackend()) as backend, connect(find_endpoint()) as client:
        facts = backend.prepare(SandboxSpec())
        assert (facts.kind, facts.image) == ("docker", busybox_image)
        assert facts.image_id == client.inspect_image(busybox_image)["Id"]


@pytest.mark.usefixtures("busybox_image")
def test_an_image_without_a_shell_is_a_setup_error() -> None:
    with closing(DockerBackend()) as backend, connect(find_endpoint()) as client:
        client.import_image_from_data(bytes(1024), "weave-test", "empty")
        try:
            with pytest.raises(SetupError, match=r"(?s)weave-test:empty.*needs /bin/sh"):
                backend.prepare(SandboxSpec(image="weave-test:empty"))
        finally:
            client.remove_image("weave-test:empty")


def test_sweep_removes_only_what_this_hosts_dead_processes_left(busybox_image: str) -> None:
    script = "from weave.sandbox.owner import this_owner; print(this_owner(), end='')"
    dead = subprocess.check_output([sys.executable, "-c", script], text=True)
    owners = {
        "dead": dead,
        "its process id was reused": this_owner() + "0",
        "alive": this_owner(),
        "another host": "0" * 16 + dead[16:],
        "unreadable": "someone",
    }
    with closing(DockerBackend()) as backend, connect(find_endpoint()) as client:
        made = {
            case: client.create_container(busybox_image, "true", labels={OWNER_LABEL: owner})["Id"]
            for case, owner in owners.items()
        }
        try:
            backend.sweep()
            left = {found["Id"] for found in client.containers(all=True)}
        finally:
            for container in made.values():
                with suppress(NotFound):
                    client.remove_container(container)
    assert {case for case in made if made[case] in left} == {"alive", "another host", "unreadable"}
