"""Paths as logs spell them."""

import posixpath
import re


def posix(path: str) -> str:
    """Spell a logged path in one normal way, even if it is from Windows."""
    if windows := re.match(r"([A-Za-z]):[\\/]", path):
        path = f"/{windows[1].lower()}/{path[3:]}".replace("\\", "/")
    return posixpath.normpath(path)
