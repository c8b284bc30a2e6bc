"""The state of a memory that is a folder, as a stored tree.

A large file is stored in parts that end where its content says, so that a line added to it, or a
page changed in it, adds only a few parts to the run folder.
"""

import re
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from weave.blobs import Blobs
from weave.memory.context import MemoryFailure
from weave.tree import EMPTY_FOLDER, Entry, load_tree, size_problem, store_tree

_PARTS_SUFFIX = ".weave-parts"
_LARGEST_WHOLE = 4096
_SMALLEST_PART = 512
_PIECE = re.compile(rb"[^\n}]{1,4096}[\n}]?|[\n}]")
_PATH_BYTES = 120
_OWN_PATH = b"/weave-memory-folder".ljust(_PATH_BYTES, b"_")


@contextmanager
def private_folder(scratch: Path) -> Iterator[Path]:
    """All have paths of one length, so that a database may hold its own path and be moved."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as parent:
        folder = Path(parent, "memory".ljust(_PATH_BYTES - len(bytes(Path(parent))) - 1, "_"))
        folder.mkdir()
        yield folder


def save_state(folder: Path, blobs: Blobs, *, in_parts: bool) -> str:
    """Keep a folder's files. A copy that named the old path would write to the old folder."""
    _empty_write_ahead_logs(folder)
    tree: dict[str, Entry] = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink():
            raise MemoryFailure(f"its folder holds the link {name}, and so not its whole state")
        if path.is_file():
            content = path.read_bytes().replace(bytes(folder), _OWN_PATH)
            if in_parts and len(content) > _LARGEST_WHOLE:
                name, content = name + _PARTS_SUFFIX, _split(content, blobs)
            tree[name] = Entry("file", blobs.put(content))
        elif path.is_dir() and not any(path.iterdir()):
            tree[name] = EMPTY_FOLDER
    if problem := size_problem(tree, blobs):
        raise MemoryFailure(f"its folder {problem}")
    return store_tree(tree, blobs)


def restore_state(tree: str, blobs: Blobs, folder: Path, *, in_parts: bool) -> None:
    """Links are left out, since an agent's could point at the host's files."""
    for name, entry in load_tree(tree, blobs).items():
        if entry == EMPTY_FOLDER:
            (folder / name).mkdir(parents=True, exist_ok=True)
        elif entry.kind in ("file", "executable"):
            content, path = blobs.get(entry.blob), folder / name
            if in_parts and name.endswith(_PARTS_SUFFIX):
                content, path = _join(content, blobs), path.with_suffix("")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.replace(_OWN_PATH, bytes(folder)))


def _empty_write_ahead_logs(folder: Path) -> None:
    """SQLite's log has checksums. With another path in it, the rest would be dropped unnoticed."""
    for log in list(folder.rglob("?*-wal")):
        database = log.with_name(log.name.removesuffix("-wal"))
        if log.is_file() and not database.is_symlink() and bytes(folder) in log.read_bytes():
            try:
                with closing(sqlite3.connect(database)) as connection:
                    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.Error as error:
                raise MemoryFailure(f"its {log.name} cannot be copied: {error}") from None


def _split(content: bytes, blobs: Blobs) -> bytes:
    """The list of parts is split in turn, or each state would repeat a list as long as the file."""
    depth = 0
    while len(content) > _LARGEST_WHOLE:
        content = "".join(f"{name}\n" for name in blobs.put_many(_parts(content))).encode()
        depth += 1
    return b"%d\n%s" % (depth, content)


def _parts(content: bytes) -> Iterator[bytes]:
    start = 0
    for piece in _PIECE.finditer(content):
        # The chance to end here is in proportion to the piece's length.
        ends_here = zlib.crc32(piece[0]) % 1024 < len(piece[0])
        if ends_here and piece.end() - start >= _SMALLEST_PART:
            yield content[start : piece.end()]
            start = piece.end()
    yield content[start:]


def _join(listing: bytes, blobs: Blobs) -> bytes:
    depth, _, content = listing.partition(b"\n")
    for _level in range(int(depth)):
        content = b"".join(map(blobs.get, content.decode().split()))
    return content
