"""Paths as logs spell them."""

import posixpath
import re


def posix(path: str) -> str:
    """One spelling of a logged path, from Windows too."""
    if windows := re.match(r"([A-Za-z]):[\\/]", path):
        path = f"/{windows[1].lower()}/{path[3:]}".replace("\\", "/")
    return posixpath.normpath(path)
