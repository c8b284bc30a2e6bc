"""Turns a tree into a tar stream, the same bytes every time."""

import tarfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from weave.blobs import Blobs
from weave.errors import InputError
from weave.tree import Tree, parents, path_problem

FILE_TIME = datetime(2020, 1, 1, tzinfo=UTC)
"""When every file that is put into a sandbox was last changed."""

_PAGE_BYTES = 4096
_INODE_BYTES = 2048
_CHUNK_BYTES = 2**20
_KEPT_BYTES = 4 * 2**20
_END = bytes(2 * tarfile.BLOCKSIZE)


def check_path(path: str) -> None:
    """Raise InputError unless the path may be in a workspace."""
    # The read-only folder holds whole workspaces one level down, so that level is not counted.
    for part in path.split("/", 1):
        if problem := path_problem(part):
            raise InputError(f"The path {path!r} {problem}.")


def program_files(folder: Path) -> dict[str, int]:
    """The path of each file in a folder of programs, with a mode that lets anyone use it."""
    return {
        path.relative_to(folder).as_posix(): 0o755 if path.stat().st_mode & 0o100 else 0o644
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.relative_to(folder).parts
    }


class Archive:
    """A tree beneath an absolute folder, to be unpacked at `/`. It can be sent many times."""

    def __init__(
        self,
        tree: Tree,
        blobs: Blobs,
        folder: str,
        other_folders: Iterable[str] = (),
        *,
        own_folder: bool = True,
        owner: tuple[int, int] = (0, 0),
    ) -> None:
        """Without `own_folder`, unpacking leaves the mode and owner of `folder` as they are."""
        self._owner = owner
        self._blobs = blobs
        self._members: list[tuple[bytes, str]] = []
        self._kept: list[bytes] | None = None
        self.size = len(_END)
        """The length of the stream."""
        self.footprint = 0
        """The room that the files take in a tmpfs."""
        self.has_links = any(entry.kind == "link" for entry in tree.values())
        folders = {folder, *other_folders} if own_folder else set(other_folders)
        for path, entry in sorted(tree.items()):
            check_path(path)
            folders.update(f"{folder}/{parent}" for parent in parents(path))
            name = f"{folder}/{path}"
            if entry.kind == "folder":
                folders.add(name)
            elif entry.kind == "link":
                self._add(name, tarfile.SYMTYPE, 0o777, target=blobs.get(entry.blob))
            else:
                mode = 0o755 if entry.kind == "executable" else 0o644
                self._add(name, tarfile.REGTYPE, mode, blob=entry.blob)
        # Folders come after all that they hold, since making a file redates its folder.
        for name in sorted(folders, reverse=True):
            self._add(name, tarfile.DIRTYPE, 0o755)

    @property
    def memory(self) -> int:
        """What the files take in a tmpfs, with the kernel's own records of them."""
        return self.footprint + _INODE_BYTES * len(self._members)

    def chunks(self) -> Iterator[bytes]:
        """The stream. Only a small one is kept in memory."""
        if self._kept is None and self.size <= _KEPT_BYTES:
            self._kept = list(self._build())
        return self._build() if self._kept is None else iter(self._kept)

    def _add(
        self, name: str, kind: bytes, mode: int, *, blob: str = "", target: bytes = b""
    ) -> None:
        size = self._blobs.size(blob) if blob else 0
        header = _header(name, kind, mode, self._owner, size, target)
        self._members.append((header, blob))
        self.size += len(header) + _round_up(size, tarfile.BLOCKSIZE)
        self.footprint += _round_up(size + len(target), _PAGE_BYTES)

    def _build(self) -> Iterator[bytes]:
        chunk = bytearray()
        for header, blob in self._members:
            chunk += header
            if blob:
                content = self._blobs.get(blob)
                chunk += content
                chunk += bytes(-len(content) % tarfile.BLOCKSIZE)
            if len(chunk) >= _CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
        yield bytes(chunk) + _END


# A target's arms, and their checks, all pack much the same files.
@lru_cache(maxsize=20_000)
def _header(
    name: str, kind: bytes, mode: int, owner: tuple[int, int], size: int, target: bytes
) -> bytes:
    member = tarfile.TarInfo(name.lstrip("/"))
    member.type = kind
    member.mode = mode
    member.uid, member.gid = owner
    member.mtime = int(FILE_TIME.timestamp())
    member.linkname = target.decode(errors="surrogateescape")
    member.size = size
    return member.tobuf(tarfile.GNU_FORMAT, "utf-8", "surrogateescape")


def _round_up(size: int, unit: int) -> int:
    return size + -size % unit
