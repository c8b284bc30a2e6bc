"""Reads git objects through one `git cat-file` process."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from streams.git.repository import Repository
from streams.reconstruction.reasons import Reason
from weave.errors import InputError
from weave.tree import MAX_FILE_BYTES


class Unreadable(Exception):
    """An object is too large for a workspace, or is missing, as it may be from a partial clone."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Objects:
    """Asks for one object at a time, over a pipe that stays open."""

    def __init__(self, source: str, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._source = source
        self._requests = requests
        self._replies = replies

    def read(self, name: str) -> bytes:
        """Return an object's content, or raise Unreadable."""
        with suppress(BrokenPipeError):
            self._requests.write(f"{name}\n".encode())
            self._requests.flush()
        header = self._replies.readline().split()
        if header[1:] == [b"missing"]:
            raise Unreadable(Reason.MISSING_OBJECTS)
        if len(header) != 3:
            raise self._damaged(name)
        size = int(header[2])
        if size > MAX_FILE_BYTES:
            for done in range(0, size + 1, 2**20):
                self._take(min(2**20, size + 1 - done), name)
            raise Unreadable(Reason.LARGE_WORKSPACE)
        return self._take(size + 1, name)[:-1]

    def read_folder(self, name: str) -> list[tuple[int, bytes, str]]:
        """The mode, file name and object of each entry of a tree."""
        content = self.read(name)
        entries = []
        start = 0
        try:
            while start < len(content):
                end = content.index(b"\0", start)
                mode, _, file_name = content[start:end].partition(b" ")
                start = end + 1 + len(name) // 2
                entries.append((int(mode, 8), file_name, content[end + 1 : start].hex()))
        except ValueError:
            raise self._damaged(name) from None
        return entries

    def _take(self, size: int, name: str) -> bytes:
        content = self._replies.read(size)
        if len(content) != size:
            raise self._damaged(name)
        return content

    def _damaged(self, name: str) -> InputError:
        return InputError(
            f"In {self._source}, the object {name} is damaged. "
            "Run `git fsck` there, or clone it again."
        )


@contextmanager
def open_objects(repository: Repository) -> Iterator[Objects]:
    """The repository's objects, until the block ends."""
    process = subprocess.Popen(
        ["git", "cat-file", "--batch"],
        env=repository.environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert process.stdin and process.stdout
    try:
        yield Objects(repository.source, process.stdin, process.stdout)
    finally:
        process.kill()
        process.communicate()
