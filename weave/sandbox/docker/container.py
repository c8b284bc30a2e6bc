"""One container around a supervisor."""

import json
import time
from contextlib import closing, suppress
from datetime import datetime
from typing import Any

from docker.errors import APIError, ImageNotFound, NotFound
from docker.types import LogConfig

from weave.errors import InfrastructureError, SetupError
from weave.sandbox import connection
from weave.sandbox.connection import Connection, Disconnected, Silent
from weave.sandbox.contract import PROGRAMS_FOLDER, READ_ONLY_FOLDER, SandboxSpec
from weave.sandbox.docker.attachment import Attachment
from weave.sandbox.docker.client import ENGINE_ERRORS, Endpoint, connect, explanation
from weave.sandbox.docker.image import Image
from weave.sandbox.layout import (
    ENVIRONMENT,
    HOSTNAME,
    MEBIBYTE,
    NOBODY,
    supervisor_command,
    writable_folders,
)
from weave.sandbox.owner import this_owner
from weave.sandbox.packing import Archive
from weave.tree import MAX_WORKSPACE_FILES

OWNER_LABEL = "weave.owner"

_SETTLING_SECONDS = 5
_CLOSING_SECONDS = 30
_KILLED = "137"

Confinement = tuple[dict[str, Any], dict[str, Any]]
"""Settings of a container's host, and of the container itself."""


class Container:
    """Implements `weave.sandbox.supervised.Enclosure`. Each has its own Docker client."""

    connection: Connection
    removes_itself = True

    def __init__(
        self,
        endpoint: Endpoint,
        image: Image,
        spec: SandboxSpec,
        files: Archive,
        read_only: Archive | None,
        programs_volume: str | None = None,
    ) -> None:
        self._id = ""
        self._endpoint = endpoint
        self._binds = [f"{programs_volume}:{PROGRAMS_FOLDER}:ro"] if programs_volume else None
        try:
            self._client = connect(endpoint)
        except Exception as error:  # An ssh client connects at once, with errors of its own.
            raise InfrastructureError(f"Docker cannot be reached: {error}") from error
        try:
            self._id = self._create(image, spec, files, read_only)
            self._attach()
            self._client.start(self._id)
            if read_only is not None:
                self._fill(read_only)
            # Idle connections would use up file descriptors. Over ssh they share the channel's.
            if not endpoint.host.startswith("ssh:"):
                self._client.close()
        except BaseException as error:
            if hasattr(self, "connection"):
                self.connection.close()
            self.remove()
            if isinstance(error, ImageNotFound):
                raise SetupError(f"The image {image.name} was removed. Run again.") from error
            if isinstance(error, (*ENGINE_ERRORS, Disconnected, Silent)):
                cause = explanation(error)
                raise InfrastructureError(f"Docker could not start a sandbox: {cause}") from error
            raise

    def outside_fault(self, *, ended: bool) -> str | None:
        """Ask the engine, which remembers a container's last events after removing it."""
        self._client.timeout = _CLOSING_SECONDS
        try:
            deadline = time.monotonic() + _SETTLING_SECONDS
            while (state := self._state()).get("Running"):
                if not ended:
                    return "its container was paused" if state.get("Paused") else None
                if time.monotonic() > deadline:
                    return "the connection to Docker broke"
                time.sleep(0.05)
            return _outside_cause(self._events())
        except ENGINE_ERRORS as error:
            return f"Docker does not answer ({error})"

    def remove(self) -> None:
        """Remove the container, or wait for that if it is removing itself already."""
        self._client.timeout = _CLOSING_SECONDS
        with closing(self._client), suppress(Exception):
            if not self._id:
                return
            try:
                self._client.remove_container(self._id, v=True, force=True)
            except APIError:
                self._client.wait(self._id, timeout=self._client.timeout, condition="removed")

    def _attach(self) -> None:
        streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
        self.connection = Attachment(self._client.attach_socket(self._id, streams))

    def _create(
        self, image: Image, spec: SandboxSpec, files: Archive, read_only: Archive | None
    ) -> str:
        host, settings = self._confinement(image, spec, files)
        if read_only is not None:
            size = read_only.footprint + MEBIBYTE
            host["tmpfs"][READ_ONLY_FOLDER] = f"exec,size={size},mode=755"
        # Files in a tmpfs count as memory, and those that we bring are not the agent's doing.
        memory = spec.limits.memory_mb * MEBIBYTE + files.memory
        memory += read_only.memory if read_only else 0
        host_config = self._client.create_host_config(
            auto_remove=self.removes_itself,
            binds=self._binds,
            init=False,
            log_config=LogConfig(type="none"),
            mem_limit=memory,
            memswap_limit=memory,
            network_mode="default" if spec.network == "open" else "none",
            pids_limit=spec.limits.processes,
            **host,
        )
        # With stdin open and not detached, the engine closes stdin when this client goes.
        created = self._client.create_container(
            image.id,
            entrypoint=supervisor_command(spec),
            healthcheck={"test": ["NONE"]},
            host_config=host_config,
            hostname=HOSTNAME,
            labels={OWNER_LABEL: this_owner()},
            stdin_open=True,
            stop_signal="SIGKILL",
            use_config_proxy=False,
            **settings,
        )
        return str(created["Id"])

    def _confinement(self, image: Image, spec: SandboxSpec, files: Archive) -> Confinement:
        options = f"nr_inodes={4 * MAX_WORKSPACE_FILES},uid={NOBODY},gid={NOBODY}"
        if self._endpoint.is_podman:
            # Podman refuses those three options. Its U gives the folder to the container's user.
            options = "U,notmpcopyup"
        mounts = {
            folder: f"exec,size={size},{options}"
            for folder, size in writable_folders(spec, files.footprint).items()
        }
        if self._endpoint.is_podman:
            # Podman would make these writable despite a read-only root, and nothing wipes them.
            mounts = dict.fromkeys(("/run", "/var/tmp"), "mode=755,notmpcopyup") | mounts
        host = {
            "cap_drop": ["ALL"],
            "ipc_mode": "none",
            "read_only": True,
            "security_opt": [] if self._endpoint.is_snap else ["no-new-privileges"],
            "tmpfs": mounts,
        }
        return host, {
            "environment": ENVIRONMENT,
            "network_disabled": spec.network == "none",
            "user": f"{NOBODY}:{NOBODY}",
            "working_dir": "/",
        }

    def _fill(self, archive: Archive) -> None:
        """Unpack the read-only files as root, so that commands cannot change them."""
        script = f"head -c {archive.size} | tar -xpof - -C / && echo filled"
        made = self._client.exec_create(self._id, ["/bin/sh", "-c", script], stdin=True, user="0:0")
        with closing(Attachment(self._client.exec_start(made["Id"], socket=True))) as link:
            for chunk in archive.chunks():
                link.send(chunk)
            said = b""
            with suppress(Disconnected):
                deadline = time.monotonic() + connection.PATIENCE
                while not said.endswith(b"filled\n") and time.monotonic() < deadline:
                    said = said[-500:] + link.receive(1)
        if not said.endswith(b"filled\n"):
            raise InfrastructureError(f"{READ_ONLY_FOLDER} could not be filled: {said!r}")

    def _state(self) -> dict[str, Any]:
        try:
            return dict(self._client.inspect_container(self._id)["State"])
        except NotFound:
            return {}

    def _events(self) -> list[dict[str, Any]]:
        # The engine's clock may not be ours, and the SDK's own call has no timeout.
        now = datetime.fromisoformat(self._client.info()["SystemTime"]).timestamp()
        response = self._client.get(
            f"{self._client.base_url}/v{self._client.api_version}/events",
            params={
                "since": "1",
                "until": f"{now + 0.2:.9f}",
                "filters": json.dumps({"container": [self._id]}),
            },
            timeout=self._client.timeout,
        )
        response.raise_for_status()
        return [json.loads(line) for line in response.text.splitlines()]


def _outside_cause(events: list[dict[str, Any]]) -> str | None:
    latest = {event["Action"]: event for event in events}
    if "kill" in latest:
        return "its container was killed through Docker"
    if "die" not in latest:
        return "its container is gone, and Docker does not know why"
    death = latest["die"]
    status = death["Actor"]["Attributes"].get("exitCode")
    if "oom" in latest and death["time"] - latest["oom"]["time"] <= _SETTLING_SECONDS:
        return None
    if status == "0":
        return "the connection to Docker broke"
    return "its container was killed from outside" if status in (_KILLED, "255") else None
