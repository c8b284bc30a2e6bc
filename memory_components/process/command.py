"""A user's command: its words, the variables that it may see, and the version of its files."""

import os
import shlex
import shutil
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from weave.errors import InputError, SetupError
from weave.hashing import digest, digest_bytes
from weave.redaction import is_secret_name

_MAX_HASHED_BYTES = 16 * 2**20
_UNWATCHED = frozenset({"__pycache__", "node_modules"})


@dataclass(frozen=True)
class Command:
    """A command whose program, variables and watched paths all exist."""

    words: list[str]
    program: Path
    variables: dict[str, str] = field(repr=False)
    watched: list[Path]

    @classmethod
    def read(cls, command: str, env: str = "", watch: str = "") -> Self:
        """Split it as a shell would, though no shell runs it."""
        try:
            words = [os.path.expanduser(word) for word in shlex.split(command)]  # noqa: PTH111
        except ValueError as error:
            raise InputError(f"The memory's command cannot be read: {error}.") from None
        if not words:
            raise InputError("The memory's command is empty. Write ?command=PROGRAM.")
        program = shutil.which(words[0])
        if program is None:
            raise SetupError(
                f"The memory's program {words[0]!r} was not found, or may not be executed. "
                "Install it, or give its path."
            )
        if unset := [name for name in listed(env) if name not in os.environ]:
            raise SetupError(f"The memory's env option names {unset[0]}, which is not set. Set it.")
        watched = [Path(name).expanduser() for name in listed(watch)]
        if absent := [path for path in watched if not path.exists()]:
            raise SetupError(f"The memory's watch option names {absent[0]}, which does not exist.")
        return cls(words, Path(program), {name: os.environ[name] for name in listed(env)}, watched)

    def version(self) -> str:
        """A hash of the program's files. A needless change is cheap, as calls are replayed."""
        arguments = self.words[1:]
        named = [path for word in arguments for path in _named_by(word)]
        if arguments and not named and not self.watched:
            # As with `npm start`: the code is out of sight, so no old recall is trusted.
            return uuid.uuid4().hex
        files = {file for path in (self.program, *named) for file in _with_siblings(path)}
        files |= {file for path in named for file in _files_in(path)}
        return digest(files_version(files), self.declared_version())

    def declared_version(self) -> str:
        """A hash of the watched files, and of the variables that are not credentials."""
        files = {file for path in self.watched for file in _files_in(path)}
        settings = {name: value for name, value in self.variables.items() if not _is_key(name)}
        return digest(files_version(files), settings)


def holds_a_key(variables: Iterable[str]) -> bool:
    """Whether variables of these names could let a program spend money unseen."""
    return any(_is_key(name) and not name.upper().endswith("PASSWORD") for name in variables)


def files_version(files: Iterable[Path]) -> str:
    """A hash of the files' names and contents, wherever they lie."""
    return digest(sorted([file.name, _file_version(file)] for file in files))


def _is_key(name: str) -> bool:
    return is_secret_name(name) or name.upper().endswith("_KEY")


def listed(names: str) -> list[str]:
    """The names in an option, which commas separate."""
    return [name.strip() for name in names.split(",") if name.strip()]


def _named_by(word: str) -> Iterator[Path]:
    """A path, the path in `--flag=path`, or a module of the current folder."""
    module = word.partition(".")[0]
    if module.isidentifier():
        yield from Path().glob(f"{module}.*")
    for name in (word, word.partition("=")[2], module if module.isidentifier() else ""):
        # Unlike Path.exists, this takes a word that is too long to be a name.
        if os.path.exists(name):  # noqa: PTH110
            yield Path(name)


def _with_siblings(path: Path) -> Iterator[Path]:
    """A script usually imports the files of its own kind that lie beside it."""
    if path.is_file():
        yield path
        if path.suffix[1:].isalpha():
            yield from (file for file in path.parent.glob(f"*{path.suffix}") if file.is_file())


def _files_in(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if name[0] != "." and name not in _UNWATCHED]
        yield from (file for name in names if (file := Path(folder, name)).is_file())


def _file_version(file: Path) -> str:
    status = file.stat()
    if status.st_size > _MAX_HASHED_BYTES or not os.access(file, os.R_OK):
        return f"{status.st_size} bytes at {status.st_mtime_ns}"
    return digest_bytes(file.read_bytes())
