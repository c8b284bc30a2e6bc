"""Sandboxes as Docker containers. Nothing is bind-mounted, so the engine may be remote."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from docker import APIClient
from docker.errors import APIError

from weave.blobs import Blobs
from weave.errors import InfrastructureError, SetupError
from weave.sandbox.contract import READ_ONLY_FOLDER, Sandbox, SandboxFacts, SandboxSpec
from weave.sandbox.docker.build import build_image
from weave.sandbox.docker.client import ENGINE_ERRORS, connect, explanation, find_endpoint
from weave.sandbox.docker.container import OWNER_LABEL, Container
from weave.sandbox.docker.image import Image, fetch_image, find_image, image_name
from weave.sandbox.docker.volumes import Volumes
from weave.sandbox.docker.whole_container import NativeContainer, NativeDockerSandbox
from weave.sandbox.layout import SCRATCH_FOLDERS, check_workdir
from weave.sandbox.open_sandboxes import OpenSandboxes
from weave.sandbox.owner import is_dead, this_owner
from weave.sandbox.packing import Archive
from weave.sandbox.smoke_test import failure_to_run
from weave.tree import Tree

_HAS_PROGRAMS = "for program in find setsid tar xargs; do command -v $program || exit; done"


class DockerBackend:
    """Implements `weave.sandbox.Backend` and `ImageBackend`."""

    def __init__(self) -> None:
        self._endpoint = find_endpoint()
        self._sandboxes = OpenSandboxes()
        self._volumes = Volumes(self._client)
        self._images: dict[str, Image] = {}
        self._fetching = threading.Lock()
        self._proven: set[SandboxSpec] = set()

    def prepare(self, spec: SandboxSpec) -> SandboxFacts:
        """Fetch the image if need be, and prove that the spec runs."""
        try:
            image = self._image(spec)
        except InfrastructureError as error:
            raise SetupError(f"{error} Check the image's name, and `docker info`.") from error
        if spec not in self._proven and (failure := failure_to_run(self, spec)):
            raise SetupError(
                f"A sandbox of the image {image.name} does not run. {failure}\n"
                + self._advice(image)
            )
        self._proven.add(spec)
        return self._facts(image, spec)

    def describe(self, spec: SandboxSpec) -> SandboxFacts | None:
        """What `prepare` would say, or None if it would fetch the image."""
        with self._client() as client:
            image = find_image(client, image_name(spec.image))
        return self._facts(image, spec) if image else None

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
        """A fresh container with `files` in its working folder."""
        fixed = None if read_only is None else Archive(read_only, blobs, READ_ONLY_FOLDER)
        image = self._image(spec)
        volume = self._volumes.holding(programs, image) if programs else None
        if spec.whole:
            spec = spec.model_copy(update={"workdir": spec.whole.workdir or image.workdir})
            start = Archive(files, blobs, spec.workdir, own_folder=False)
            whole = partial(NativeContainer, self._endpoint, image, spec, start, fixed, volume)
            return self._sandboxes.start(whole, spec, start, lifetime, NativeDockerSandbox)
        check_workdir(spec)
        start = Archive(files, blobs, spec.workdir, SCRATCH_FOLDERS)
        confined = partial(Container, self._endpoint, image, spec, start, fixed, volume)
        return self._sandboxes.start(confined, spec, start, lifetime)

    def build(self, name: str, context: Tree, blobs: Blobs, *, network: bool) -> None:
        """Build the context's Dockerfile, unless an image has that name."""
        try:
            with self._client() as client:
                if not client.images(name):
                    build_image(client, name, context, blobs, network=network)
        except InfrastructureError as error:
            raise SetupError(f"The image {name} could not be built. {error}") from error

    def sweep(self) -> int:
        """Remove the containers of this user's dead processes on this host."""
        with self._client() as client:
            labelled = client.containers(all=True, filters={"label": OWNER_LABEL})
            orphans = [found["Id"] for found in labelled if is_dead(found["Labels"][OWNER_LABEL])]
            for orphan in orphans:
                # It may be removing itself, or another run may be sweeping too.
                with suppress(APIError):
                    client.remove_container(orphan, v=True, force=True)
        self._volumes.sweep()
        return len(orphans)

    def close(self) -> None:
        """End every sandbox that is still open."""
        self._sandboxes.close()
        self._volumes.close()

    def _image(self, spec: SandboxSpec) -> Image:
        """A name is resolved once, so a tag that moves during a run changes nothing."""
        name = image_name(spec.image)
        if name not in self._images:
            with self._fetching, self._client() as client:
                if name not in self._images:
                    self._images[name] = fetch_image(client, name)
        return self._images[name]

    def _advice(self, image: Image) -> str:
        """Say whether the processor, the engine or the image keeps a sandbox from running."""
        ours = self._endpoint.architecture
        if ours and image.architecture not in ("", ours):
            return (
                f"It is built for {image.architecture}, and the engine runs on {ours}. Turn on "
                "emulation (Rosetta in Docker Desktop, or QEMU's binfmt), or use another image."
            )
        plain = None
        try:
            with self._client() as client:
                plain = client.create_container(
                    image.id,
                    entrypoint=["/bin/sh", "-c", _HAS_PROGRAMS],
                    labels={OWNER_LABEL: this_owner()},
                    network_disabled=True,
                )
                try:
                    client.start(plain)
                    is_fit = not client.wait(plain, timeout=60)["StatusCode"]
                finally:
                    client.remove_container(plain, v=True, force=True)
        except InfrastructureError:
            # An image with no shell is created, and then fails to start.
            is_fit = plain is None
        if is_fit:
            return (
                "The fault is not the image's: the engine refuses a setting or a limit. "
                "Use Docker's own packages, or --sandbox bubblewrap."
            )
        return (
            "It needs /bin/sh, tar, find and setsid, as in Debian, Alpine or busybox. "
            "Choose another with --image."
        )

    def _facts(self, image: Image, spec: SandboxSpec) -> SandboxFacts:
        engine = self._endpoint.info
        memory = "yes" if engine.get("SwapLimit") else "yes, except for swap"
        volumes = ", ".join(image.volumes)
        disk = f"yes, except in the image's volumes: {volumes}" if volumes else "yes"
        enforced = {
            "network": "no, opened by the user" if spec.network == "open" else "yes",
            "memory": memory if engine.get("MemoryLimit") else "no",
            "processes": "yes" if engine.get("PidsLimit") else "no",
            "disk": "no, the root is writable" if spec.whole else disk,
            "output": "yes",
            "time": "yes",
        }
        if self._endpoint.is_snap:
            enforced["privileges"] = "no capabilities, but the snap leaves setuid programs working"
        return SandboxFacts(kind="docker", image=image.name, image_id=image.id, enforced=enforced)

    @contextmanager
    def _client(self) -> Iterator[APIClient]:
        try:
            with connect(self._endpoint) as client:
                yield client
        except ENGINE_ERRORS as error:
            raise InfrastructureError(f"Docker failed: {explanation(error)}.") from error
