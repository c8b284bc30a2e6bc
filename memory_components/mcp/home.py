"""A server's own home folder, so that what it keeps there is part of its state."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# What launchers such as npx and uvx need of the real home: caches, settings and installations.
_SHARED = (
    *(".cache", "Library/Caches", ".npm", ".npmrc", ".nvm", ".volta", ".bun", ".asdf", ".pyenv"),
    *(".tool-versions", ".local/lib", ".local/share/uv", ".local/share/pipx", ".local/share/mise"),
    *(".config/uv", ".config/pip", ".config/mise", ".cargo", ".rustup", ".docker"),
)
_CACHES = (".cache", ".npm")


@contextmanager
def launchers_linked(home: Path) -> Iterator[None]:
    """Link the launchers' folders into `home` while the server runs, and remove the links after."""
    real = Path.home()
    for name in _CACHES:
        if os.access(real, os.W_OK):
            (real / name).mkdir(exist_ok=True)
    home.mkdir(parents=True, exist_ok=True)
    links = [name for name in _SHARED if (real / name).exists() and not (home / name).exists()]
    for name in links:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).symlink_to(real / name)
    try:
        yield
    finally:
        for name in links:
            if (home / name).is_symlink():
                (home / name).unlink()
