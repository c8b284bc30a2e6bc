"""Files of the user's that an agent is given, as plain data that can travel to any worker."""

import base64
import os
from pathlib import Path
from typing import Self

from weave.errors import InputError
from weave.frozen import Frozen
from weave.redaction import environment_keys
from weave.tree import path_problem

MAX_BYTES = 32 * 2**20
MAX_FILES = 2000

# These change whenever the code beside them is used, which would change every episode's key.
_GENERATED = frozenset({".git", "__pycache__", ".DS_Store"})


class GivenFile(Frozen):
    """One file's content."""

    base64: str
    executable: bool = False

    @classmethod
    def of(cls, content: bytes, *, executable: bool = False) -> Self:
        return cls(base64=base64.b64encode(content).decode(), executable=executable)

    @property
    def content(self) -> bytes:
        return base64.b64decode(self.base64)


def read_files(source: Path) -> dict[str, GivenFile]:
    """Read a file, or every file in a folder. The paths begin with the source's own name."""
    source = Path(os.path.abspath(source))  # noqa: PTH100 - a link keeps its own name
    if not source.exists():
        raise InputError(f"{source} does not exist. Name a file or a folder for the agent.")
    found: dict[str, GivenFile] = {}
    room = MAX_BYTES
    try:
        for path in _walk(source, source):
            name = path.relative_to(source.parent).as_posix()
            problem = path_problem(name) if name.isprintable() else "is not printable; rename it"
            if problem:
                raise InputError(f"The path {name!r} {problem}.")
            status = path.stat()
            room -= status.st_size
            if room < 0 or len(found) >= MAX_FILES:
                raise InputError(
                    f"{source} is over {MAX_BYTES >> 20} MiB or {MAX_FILES:,} files. "
                    "Put large programs in the sandbox's image instead."
                )
            content = path.read_bytes()
            require_no_key(content, str(path))
            found[name] = GivenFile.of(content, executable=bool(status.st_mode & 0o100))
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
    if not found:
        raise InputError(f"{source} holds no file. Name the folder that has the agent's files.")
    return found


def require_no_key(content: bytes, what: str) -> None:
    """Refuse content that holds a key, since the agent could print it into its trajectory."""
    for name, key in environment_keys().items():
        if key in content:
            raise InputError(
                f"{what} holds the value of {name}, and would take it into the sandbox. "
                "Remove it: the gateway needs no key."
            )


def _is_left_out(name: str) -> bool:
    holds_keys = name in (".env", ".envrc") or name.startswith(".env.")
    return holds_keys or name in _GENERATED


def _walk(path: Path, source: Path) -> list[Path]:
    if path != source and path.is_symlink():
        inside = path.is_file() and path.resolve().is_relative_to(source.resolve())
        if not inside:
            raise InputError(f"{path} is a link to no file of {source}. Replace it with a copy.")
    if path.is_dir():
        children = (child for child in sorted(path.iterdir()) if not _is_left_out(child.name))
        return [file for child in children for file in _walk(child, source)]
    if not path.is_file():
        raise InputError(f"{path} is neither a file nor a folder. Remove it.")
    return [path]
