"""Hashes of what is installed on this machine, so that a record lasts as long as what it used."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from weave.hashing import digest
from weave.sandbox.bubblewrap import host
from weave.sandbox.program_names import FILE, MODULE, PROGRAM, named_in

_SHELLS = "sh bash"
_MODULE_FOLDERS = ("local/lib*/python3*/*-packages", "lib*/python3*/*-packages")
_LONGEST_SCRIPT_BYTES = 2**17


class HostPrograms:
    """Hashes this machine's programs. Each file is read once, when it is first asked about."""

    def __init__(self) -> None:
        self._hashes: dict[str, str] = {}

    def used_by(self, code: str) -> dict[str, str]:
        """The hash of all that the code names, and that the machine's own scripts name in turn."""
        used: dict[str, str] = {}
        waiting = [_SHELLS, code]
        while waiting:
            for name in named_in(waiting.pop()) - used.keys():
                if paths := self._paths(name):
                    used |= self.hashes([name])
                    waiting.append(_local_script(paths[0]))
        return dict(sorted(used.items()))

    def hashes(self, names: Iterable[str]) -> dict[str, str]:
        """The hash under each name. It is empty for what is missing."""
        return {name: self._hash(name) for name in names}

    def _hash(self, name: str) -> str:
        if name not in self._hashes:
            contents = [_content(file) for path in self._paths(name) for file in _files(path)]
            self._hashes[name] = digest(contents)[:16] if contents else ""
        return self._hashes[name]

    def _paths(self, name: str) -> list[Path]:
        if name.startswith(FILE):
            with suppress(OSError):
                path = Path(name.removeprefix(FILE)).resolve()
                return [path] if path.is_relative_to("/usr") and path.is_file() else []
        return self._index.get(name, [])

    @cached_property
    def _index(self) -> dict[str, list[Path]]:
        index: dict[str, list[Path]] = {}
        for folder in dict.fromkeys(Path(each).resolve() for each in host.PATH.split(":")):
            for path in folder.glob("*"):
                index.setdefault(PROGRAM + path.name, [path])
        for pattern in _MODULE_FOLDERS:
            for path in sorted(Path("/usr").glob(f"{pattern}/*")):
                index.setdefault(MODULE + path.name.partition(".")[0], []).append(path)
        return index


def _files(path: Path) -> list[Path]:
    return sorted(path.rglob("*.py")) if path.is_dir() else [path]


def _content(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def _local_script(path: Path) -> str:
    """The distribution's scripts are passed over, since their comments name half the system."""
    if path.is_relative_to("/usr/bin"):
        return ""
    with suppress(OSError), path.open("rb") as file:
        if file.read(2) == b"#!":
            return file.read(_LONGEST_SCRIPT_BYTES).decode(errors="replace")
    return ""
