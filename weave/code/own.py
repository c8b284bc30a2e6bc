"""Names Weave's own code, which a version number does not do in a checkout."""

from functools import cache
from pathlib import Path

from weave.hashing import digest, digest_bytes

_PACKAGES = ("weave", "rubrics")
_SUFFIXES = (".py", ".jinja", ".sh")


@cache
def own_code() -> str:
    """A hash of the source of the engine and of the built-in rubrics."""
    root = Path(__file__).parents[2]
    files = (file for package in _PACKAGES for file in (root / package).rglob("*"))
    sources = (file for file in files if file.suffix in _SUFFIXES)
    return digest(sorted(digest_bytes(file.read_bytes()) for file in sources))
