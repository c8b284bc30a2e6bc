"""Volumes that hold an agent's programs. Each is uploaded once, so the engine may be remote."""

import secrets
import tarfile
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from docker import APIClient
from docker.errors import APIError

from weave.errors import InfrastructureError
from weave.sandbox.contract import PROGRAMS_FOLDER
from weave.sandbox.docker.container import OWNER_LABEL
from weave.sandbox.docker.image import Image
from weave.sandbox.owner import is_dead, this_owner
from weave.sandbox.packing import program_files

_CHUNK_BYTES = 2**20


class Volumes:
    """The volumes of one backend. Threads may share it."""

    def __init__(self, client: Callable[[], AbstractContextManager[APIClient]]) -> None:
        self._client = client
        self._filling = threading.Lock()
        self._filled: dict[Path, str] = {}
        self._made: list[str] = []

    def holding(self, folder: Path, image: Image) -> str:
        """The name of a volume with the folder's files. Any image will do to carry them in."""
        with self._filling:
            if folder not in self._filled:
                self._filled[folder] = self._fill(folder, image)
            return self._filled[folder]

    def sweep(self) -> None:
        """Remove the volumes of dead processes, once their containers are gone."""
        with self._client() as client:
            for volume in client.volumes(filters={"label": OWNER_LABEL})["Volumes"] or ():
                if is_dead(volume["Labels"][OWNER_LABEL]):
                    with suppress(APIError):
                        client.remove_volume(volume["Name"])

    def close(self) -> None:
        """Remove the volumes. One that cannot be removed now is left to the next run's sweep."""
        while self._made:
            name = self._made.pop()
            with suppress(InfrastructureError), self._client() as client:
                client.remove_volume(name)

    def _fill(self, folder: Path, image: Image) -> str:
        name, labels = f"weave-{secrets.token_hex(8)}", {OWNER_LABEL: this_owner()}
        self._made.append(name)
        with self._client() as client:
            client.create_volume(name, labels=labels)
            mounted = client.create_host_config(binds=[f"{name}:{PROGRAMS_FOLDER}"])
            # This container never starts. The engine only needs one to copy files through.
            carrier = client.create_container(
                image.id, entrypoint=["/bin/sh"], host_config=mounted, labels=labels
            )
            try:
                client.put_archive(carrier, PROGRAMS_FOLDER, _pack(folder))
            finally:
                client.remove_container(carrier, v=True, force=True)
        return name


def _pack(folder: Path) -> Iterator[bytes]:
    for name, mode in program_files(folder).items():
        member = tarfile.TarInfo(name)
        member.mode, member.size = mode, (folder / name).stat().st_size
        yield member.tobuf(tarfile.GNU_FORMAT)
        with (folder / name).open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk
        if padding := -member.size % tarfile.BLOCKSIZE:
            yield bytes(padding)
    yield bytes(2 * tarfile.BLOCKSIZE)
