"""The temporary folder on the host that bubblewrap shows, read-only, inside a sandbox."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from weave.blobs import Blobs
from weave.sandbox.layout import NOBODY
from weave.sandbox.owner import is_dead, this_owner
from weave.sandbox.packing import FILE_TIME, check_path, program_files
from weave.tree import Entry, Tree, parents

_PREFIX = "weave-sandbox."
_TIMES = FILE_TIME.timestamp(), FILE_TIME.timestamp()


def write_folder(tree: Tree, blobs: Blobs, pool: Path | None = None) -> Path:
    """A new folder that holds the tree. No other user can enter its parent.

    Folders that share a `pool`, which is another such folder, share their equal files.
    """
    for path in tree:
        check_path(path)
    with _new_folder() as folder:
        _write(folder, tree, blobs, pool)
    return folder


def copy_programs(source: Path) -> Path:
    """A new folder with the source's files, which the sandbox's user may be unable to reach."""
    with _new_folder() as folder:
        files = program_files(source)
        _make_folders(folder, {parent for path in files for parent in parents(path)})
        for path, mode in files.items():
            if (source / path).stat().st_mode & 0o777 == mode:
                with suppress(OSError):
                    (folder / path).hardlink_to((source / path).resolve())
            if not (folder / path).exists():
                shutil.copyfile(source / path, folder / path)
                (folder / path).chmod(mode)
    return folder


def remove_folder(folder: Path) -> None:
    """Undo `write_folder` or `copy_programs`."""
    shutil.rmtree(folder.parent, ignore_errors=True)


def sweep_folders() -> int:
    """Remove the folders of dead processes, and say how many there were."""
    found = _temporary_folder().glob(f"{_PREFIX}*")
    orphans = [path for path in found if is_dead(path.name.split(".")[1])]
    for orphan in orphans:
        shutil.rmtree(orphan, ignore_errors=True)
    return len(orphans)


@contextmanager
def _new_folder() -> Iterator[Path]:
    private = Path(tempfile.mkdtemp(prefix=f"{_PREFIX}{this_owner()}.", dir=_temporary_folder()))
    try:
        yield private / "files"
        if os.geteuid() == 0:
            os.chown(private, 0, NOBODY)
            private.chmod(0o710)
    except BaseException:
        shutil.rmtree(private, ignore_errors=True)
        raise


def _make_folders(root: Path, folders: set[str]) -> None:
    for folder in sorted({"", *folders}):
        (root / folder).mkdir()
        (root / folder).chmod(0o755)


def _temporary_folder() -> Path:
    # Root starts sandboxes as nobody, who may be unable to enter root's own TMPDIR.
    return Path("/tmp" if os.geteuid() == 0 else tempfile.gettempdir())


def _write(root: Path, tree: Tree, blobs: Blobs, pool: Path | None) -> None:
    folders = {"", *(parent for path in tree for parent in parents(path))}
    folders.update(path for path, entry in tree.items() if entry.kind == "folder")
    # Folders come first and nothing is overwritten, so no write can go through a link.
    _make_folders(root, folders)
    for path, entry in tree.items():
        if entry.kind == "folder":
            continue
        pooled = f"{pool}/{entry.kind}-{entry.blob}" if pool and entry.kind != "link" else None
        if not (pooled and _linked(pooled, f"{root}/{path}")):
            _write_file(root / path, entry, blobs)
            if pooled:
                _linked(f"{root}/{path}", pooled)
    for path in folders:
        os.utime(root / path, _TIMES)


def _write_file(path: Path, entry: Entry, blobs: Blobs) -> None:
    if entry.kind == "link":
        path.symlink_to(os.fsdecode(blobs.get(entry.blob)))
    else:
        with path.open("xb") as file:
            file.write(blobs.get(entry.blob))
            os.fchmod(file.fileno(), 0o755 if entry.kind == "executable" else 0o644)
    os.utime(path, _TIMES, follow_symlinks=False)


def _linked(source: str, destination: str) -> bool:
    try:
        os.link(source, destination)
    except OSError:
        return False
    return True
