"""Bytes named by their hash."""

import io
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from weave.atomic import write_atomically
from weave.errors import InputError
from weave.hashing import digest_bytes

__all__ = ["Blobs", "FolderBlobs", "MemoryBlobs"]

_PACK_BYTES = 32 * 2**20
_ZIP_HEADER_BYTES = 30


class Blobs(Protocol):
    """A content-addressed store."""

    def put(self, content: bytes) -> str:
        """Keep the bytes, and return their name."""

    def put_many(self, contents: Iterable[bytes]) -> list[str]:
        """Keep them all, in few files, and return their names."""

    def get(self, name: str) -> bytes:
        """The bytes of that name."""

    def size(self, name: str) -> int:
        """How many bytes there are of that name."""


class MemoryBlobs:
    """New blobs in memory, over an optional store that is only read."""

    def __init__(self, beneath: Blobs | None = None) -> None:
        self.added: dict[str, bytes] = {}
        self._beneath = beneath

    def put(self, content: bytes) -> str:
        name = digest_bytes(content)
        self.added[name] = content
        return name

    def put_many(self, contents: Iterable[bytes]) -> list[str]:
        return list(map(self.put, contents))

    def get(self, name: str) -> bytes:
        if name in self.added or self._beneath is None:
            return self.added[name]
        return self._beneath.get(name)

    def size(self, name: str) -> int:
        if name in self.added or self._beneath is None:
            return len(self.added[name])
        return self._beneath.size(name)


class _Packed(NamedTuple):
    pack: Path
    offset: int
    size: int


class FolderBlobs:
    """Blobs as files, `ab/abcdef...`, or many together in `packs/*.zip`. Verified when read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._packed: dict[str, _Packed] = {}
        self._indexed: set[Path] | None = None
        self._damaged: set[str] = set()

    def put(self, content: bytes) -> str:
        name = digest_bytes(content)
        if not self._has(name, len(content)):
            write_atomically(self._path(name), content)
            self._damaged.discard(name)
        return name

    def put_many(self, contents: Iterable[bytes]) -> list[str]:
        names: list[str] = []
        new: dict[str, bytes] = {}
        waiting = 0
        for content in contents:
            name = digest_bytes(content)
            # A file of its own is read before a pack, so it replaces a damaged copy.
            if name in self._damaged or self._path(name).exists():
                self.put(content)
            elif name not in self._index():
                new[name] = content
                waiting += len(content)
            if waiting > _PACK_BYTES:
                self._pack(new)
                new, waiting = {}, 0
            names.append(name)
        self._pack(new)
        return names

    def get(self, name: str) -> bytes:
        path, offset, size = self._find(name)
        with path.open("rb") as file:
            file.seek(offset)
            content = file.read(size)
        if digest_bytes(content) != name:
            self._damaged.add(name)
            raise InputError(
                f"{path} no longer matches its hash. Restore it from the original; "
                "a tool that converts line endings is a common cause."
            )
        return content

    def size(self, name: str) -> int:
        return self._find(name).size

    def _path(self, name: str) -> Path:
        return self._folder / f"{name[:2]}/{name}"

    def _has(self, name: str, size: int) -> bool:
        if name in self._damaged:
            return False
        path = self._path(name)
        return path.stat().st_size == size if path.is_file() else name in self._index()

    def _find(self, name: str) -> _Packed:
        path = self._path(name)
        if path.is_file():
            return _Packed(path, 0, path.stat().st_size)
        packed = self._packed.get(name) or self._index(afresh=True).get(name)
        if packed is None or not packed.pack.is_file():
            self._damaged.add(name)
            raise InputError(
                f"{packed.pack if packed else path} is missing. Copy the folder again, whole."
            )
        return packed

    def _pack(self, contents: dict[str, bytes]) -> None:
        if len(contents) <= 1:
            for content in contents.values():
                self.put(content)
            return
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in contents.items():
                archive.writestr(zipfile.ZipInfo(name), content)
        path = self._folder / "packs" / f"{digest_bytes(''.join(contents).encode())}.zip"
        write_atomically(path, buffer.getvalue())
        self._read_index(path)

    def _index(self, *, afresh: bool = False) -> dict[str, _Packed]:
        """Another process may have added packs since the last look."""
        if afresh or self._indexed is None:
            packs = set(self._folder.glob("packs/[0-9a-f]*.zip"))
            for path in sorted(packs - (self._indexed or set())):
                self._read_index(path)
            self._indexed = packs
        return self._packed

    def _read_index(self, path: Path) -> None:
        """The blobs of a torn pack are simply missing."""
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                offset = member.header_offset + _ZIP_HEADER_BYTES + len(member.filename)
                self._packed[member.filename] = _Packed(path, offset, member.file_size)
