"""Keeps generated streams in the user's cache folder. A cache that fails only costs time."""

import gc
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from streams.office.wording import FOLDER
from weave.atomic import write_atomically
from weave.frozen import Frozen
from weave.hashing import digest, digest_bytes
from weave.suite import Stream


class Content(Frozen):
    """All that is generated for one participant."""

    stream: Stream
    texts: tuple[str, ...]
    """The content of every file."""


def cache_path(*options: object) -> Path:
    """Named by the options and the generator's source, so that no edit finds a stale copy."""
    name = digest(options, _sources())
    root = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(root, "weave", "office", f"{name[:32]}.json.z")


@cache
def _sources() -> list[str]:
    own = (path for path in FOLDER.rglob("*") if path.suffix in (".py", ".sh", ".yaml"))
    return sorted(digest_bytes(path.read_bytes()) for path in (*own, FOLDER.parent / "dice.py"))


def read_cached(path: Path) -> Content | None:
    """None if the file is missing or damaged, which zlib's checksum shows."""
    try:
        with _making_no_garbage():
            return Content.model_validate_json(zlib.decompress(path.read_bytes()))
    except (OSError, ValueError, zlib.error):
        return None


def write_cached(path: Path, content: Content) -> None:
    """Loads that race each write the same bytes, and each rename is whole."""
    text = content.model_dump_json(exclude_defaults=True, by_alias=True)
    with suppress(OSError):
        write_atomically(path, zlib.compress(text.encode(), 1))


@contextmanager
def _making_no_garbage() -> Iterator[None]:
    """Spares the collector its searches of a large suite, which grow faster than the suite."""
    if not gc.isenabled() or gc.get_freeze_count():
        yield  # The caller manages the collector.
        return
    gc.disable()
    try:
        yield
    finally:
        # This pair moves the new objects to the oldest generation unsearched.
        gc.freeze()
        gc.unfreeze()
        gc.enable()
