"""Built images and whole containers, in a real engine."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from tests.sandbox.rig import Rig, is_sleeping, output, succeeds
from weave.blobs import MemoryBlobs
from weave.errors import InfrastructureError, SetupError
from weave.sandbox import WorkspaceOversized
from weave.sandbox.build_context import built_image_name, store_context
from weave.sandbox.contract import NativeSandbox, SandboxSpec, SandboxWrecked, WholeContainer
from weave.sandbox.docker import DockerBackend
from weave.sandbox.docker.client import connect, find_endpoint
from weave.sandbox.native import Script
from weave.tree import load_tree, store_tree


@pytest.fixture(scope="module")
def engine(docker_image: str) -> Iterator[Rig]:
    with closing(DockerBackend()) as backend:
        yield Rig(backend, docker_image)


def build(engine: Rig, recipe: str, **files: str) -> str:
    context = engine.tree({"Dockerfile": f"FROM {engine.image}\n{recipe}\n", **files})
    name = built_image_name(store_tree(context, engine.blobs))
    engine.backend.build(name, context, engine.blobs, network=False)
    return name


def start(engine: Rig, image: str | None = None, **whole: object) -> closing[NativeSandbox]:
    spec = SandboxSpec(image=image or engine.image, whole=WholeContainer(**whole))
    return closing(engine.backend.start(spec, {}, engine.blobs, lifetime=300))


def test_a_context_leaves_out_what_is_ignored_and_follows_no_link(tmp_path: Path) -> None:
    for name in ("Dockerfile.dev", "kept", "secret.env", ".git/HEAD"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    (tmp_path / ".dockerignore").write_text("# not these\r\n*.env\r\n")
    (tmp_path / "link").symlink_to(tmp_path / ".git")
    blobs = MemoryBlobs()
    tree = load_tree(store_context(tmp_path / "Dockerfile.dev", blobs), blobs)
    assert set(tree) == {".dockerignore", "Dockerfile", "Dockerfile.dev", "kept", "link"}
    assert (tree["link"].kind, blobs.get(tree["Dockerfile"].blob)) == ("link", b"Dockerfile.dev")


@pytest.mark.docker
def test_a_whole_container_has_the_folder_user_and_variables_of_its_image(engine: Rig) -> None:
    recipe = "COPY --chown=4321:4321 given /srv/app/\nWORKDIR /srv/app\nENV A=image\nUSER 4321"
    with start(engine, build(engine, recipe, given="x"), env=(("B", "task"),)) as sandbox:
        assert output(sandbox, "echo $PWD $(id -u) $A $B; cat given") == (
            "/srv/app 4321 image task\nx"
        )
        added = store_tree(engine.tree({"sub/added": "y"}), engine.blobs)
        ended = sandbox.run_script(Script(command="echo z >>sub/added", files=added), engine.blobs)
        assert ended.exit_code == 0
        assert sandbox.snapshot(engine.blobs) == engine.tree({"given": "x", "sub/added": "yz\n"})


@pytest.mark.docker
def test_a_failed_build_shows_its_output_and_says_that_it_had_no_network(engine: Rig) -> None:
    with pytest.raises(SetupError, match=r"(?s)devices=lo\n.*--network build"):
        build(
            engine, "RUN echo devices=$(grep -o '^ *lo\\|^ *eth' /proc/net/dev | tr -d ' '); false"
        )


@pytest.mark.docker
@pytest.mark.parametrize("line", ["ADD http://127.0.0.1:1/x /x", "add \\\n $PLACE /x"])
def test_the_engine_fetches_nothing_for_a_build_without_network(engine: Rig, line: str) -> None:
    with pytest.raises(SetupError, match="may download"):
        build(engine, line)


@pytest.mark.docker
def test_a_restart_keeps_files_and_ends_processes_and_a_folder_is_replaced(engine: Rig) -> None:
    with start(engine) as sandbox:
        output(sandbox, "mkdir -p /opt/a/verifier; echo 1 >/opt/a/verifier/r; ln -s /opt/a /logs")
        output(sandbox, "echo kept >/etc/mine; setsid sleep 777 >/dev/null 2>&1 &")
        sandbox.restart()
        assert not is_sleeping(sandbox, 777)
        assert sandbox.read_file("/etc/mine") == b"kept\n"
        sandbox.replace_folder("/logs/verifier", {}, engine.blobs)
        assert sandbox.read_file("/logs/verifier/r") is None
        files = store_tree(engine.tree({"s": "seen"}), engine.blobs)
        script = Script(command="cat /solution/s; exit 3", files=files, folder="/solution")
        ended = sandbox.run_script(script, engine.blobs)
        assert (ended.exit_code, ended.output) == (3, "seen")
        assert not succeeds(sandbox, "test -e /solution/s")
        assert sandbox.run_script(Script(command="sleep 99", seconds=0.2), engine.blobs).timed_out


@pytest.mark.docker
def test_files_hold_still_while_they_are_copied_or_removed(engine: Rig) -> None:
    churn = "while :; do echo 1 >/data/r; : >/data/$((n += 1, n % 9)); done"
    with start(engine) as sandbox:
        output(sandbox, f"mkdir /data; : >/data/r; setsid bash -c '{churn}' >/dev/null 2>&1 &")
        for _ in range(3):
            assert sandbox.read_file("/data/r") in (None, b"", b"1\n")
            assert set(sandbox.read_folder("/data", engine.blobs)) <= set("r012345678")
            sandbox.replace_folder("/data", {}, engine.blobs)
        output(sandbox, "truncate -s 99M /large")
        with pytest.raises(WorkspaceOversized):
            sandbox.read_file("/large")
        output(sandbox, "until [ -e /data/r ]; do sleep 0.01; done")


@pytest.mark.docker
@pytest.mark.parametrize("damage", ["rm /bin/sh", "rm /usr/bin/tar"])
def test_a_container_that_cannot_start_again_was_wrecked(engine: Rig, damage: str) -> None:
    with start(engine) as sandbox:
        output(sandbox, damage)
        with pytest.raises(SandboxWrecked):
            sandbox.restart()


@pytest.mark.docker
def test_a_container_removed_from_outside_was_not_wrecked(engine: Rig) -> None:
    with start(engine) as sandbox, connect(find_endpoint()) as client:
        output(sandbox, "true")
        client.remove_container(sandbox._enclosure._id, force=True)
        with pytest.raises(InfrastructureError):
            sandbox.restart()
