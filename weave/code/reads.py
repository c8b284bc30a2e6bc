"""Records the files, folders and variables that a plug-in really reads, by Python's audit events.

A read is named `file:PATH` or `variable:NAME`. Only such names are stored, never the values.
A file that is opened by a relative path has that name too, which holds in any working folder.
"""

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any
from urllib.parse import unquote, urlsplit

from weave.code.origins import module_file, origin
from weave.hashing import digest, digest_bytes

FILE_MODULE_PREFIX = "weave_plugin_"
SCRATCH_PREFIX = "weave-scratch-"
ABSENT = "absent"
PROGRAM = "program"
"""Recorded when a plug-in starts another program, whose own reads cannot be seen."""
ALL_VARIABLES = "variables"
"""Recorded when a plug-in looks through the environment, so that a new variable counts too."""

# A copy of the whole environment reads these too, which differ from one terminal to the next.
_OF_THE_SESSION = re.compile(
    r"_|(OLD)?PWD|SHLVL|COLUMNS|LINES|DISPLAY|WINDOWID|"
    r"(TERM|TMUX|SSH_|XDG_SESSION|DBUS_|SLURM_|PYTEST_|VSCODE_|JPY_)\w*"
)
_FILE_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect"})
_PROGRAM_EVENTS = frozenset({"subprocess.Popen", "os.system", "os.posix_spawn", "os.fork"})
_NOT_FILES = ("/proc/", "/sys/", "/dev/")
_THIS_MACHINE = re.compile(r"localhost|::1?|0\.0\.0\.0|127(\.\d+){3}")
_LARGEST_HASHED = 16 * 2**20

_thread = threading.local()
_watched: list["Reads"] = []
_imported: set[str] = set()
"""The user's modules that plug-ins imported."""
_first_states: dict[str, str] = {}
"""The state in which those modules, and all that they may have kept, were first seen."""


class Reads:
    """What one module's code has read in this process, which a cache may keep it from repeating."""

    def __init__(self) -> None:
        self.import_was_seen = False
        self.went_online = False
        """Whether it has reached another machine by itself."""
        self._names: dict[str, None] = {}
        self._written: set[str] = set()

    @property
    def names(self) -> set[str]:
        """What it has read, apart from files that it wrote first, such as a log."""
        return set(self._names.copy())

    def add(self, name: str) -> None:
        """Record a read."""
        self._names[name] = None

    def wrote(self, name: str) -> bool:
        """Whether the plug-in has written that file."""
        return name in self._written

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Record the reads of this thread, and of any thread that nothing else watches."""
        _listen()
        outer, _thread.reads = getattr(_thread, "reads", None), self
        _watched.append(self)
        count = len(sys.modules)
        before = set(sys.modules) if outer is None else None
        try:
            yield
        finally:
            _watched.remove(self)
            _thread.reads = outer
            if before is not None and len(sys.modules) != count:
                for name, file in user_modules().items():
                    if name not in before:
                        _imported.add(name)
                        state_of(f"file:{file}")

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Watch the module's import."""
        with self.watching():
            yield
        self.import_was_seen = True
        for name in self.names:
            state_of(name)

    def _opened(self, spelled: str, path: str, *, reads: bool) -> None:
        if not reads:
            self._written.add(f"file:{path}")
        elif not self.wrote(f"file:{path}"):
            self.add(f"file:{path}")
            self.add(f"file:{spelled}")


@cache
def reads_of(module: str) -> Reads:
    """The record of one module, and of all that its plug-ins call."""
    return Reads()


def state_of(name: str) -> str:
    """A text that changes with what that name stands for. The first is kept, to notice an edit."""
    state = _present_state(name)
    _first_states.setdefault(name, state)
    return state


def _present_state(name: str) -> str:
    kind, _, which = name.partition(":")
    if name == PROGRAM:
        return ""
    if name == ALL_VARIABLES:
        return digest(sorted(each for each in os.environ if not _OF_THE_SESSION.fullmatch(each)))
    if kind == "variable":
        return digest(os.environ.get(which))
    path = Path(which)
    try:
        if path.is_dir():
            return digest(sorted(each.name for each in path.iterdir() if _is_content(each)))
        status = path.stat()
        if status.st_size > _LARGEST_HASHED or not path.is_file():
            return digest(status.st_size, status.st_mtime_ns)
        return digest_bytes(path.read_bytes())
    except OSError:
        return ABSENT


def user_modules() -> dict[str, str]:
    """The file of each module of the user's that can be imported by name."""
    files = ((name, module_file(module)) for name, module in sys.modules.copy().items())
    return {
        name: file
        for name, file in files
        if file and origin(file) == "user" and not name.startswith(("__", FILE_MODULE_PREFIX))
    }


def forget_edited_imports() -> None:
    """Have Python import the user's modules again if they or what they read have been edited."""
    seen = _first_states.copy() if _imported else {}
    if any(_present_state(name) != state for name, state in seen.items()):
        for name in _imported:
            sys.modules.pop(name, None)
        _imported.clear()
    if not _imported:
        _first_states.clear()


def _is_content(path: Path) -> bool:
    return path.name != "__pycache__"


@cache
def _listen() -> None:
    """Reading a variable raises no audit event, so these two methods are wrapped."""
    environment: Any = type(os.environ)
    get, iterate = environment.__getitem__, environment.__iter__

    def noted(self: Any, key: Any) -> Any:
        name = os.fsdecode(key) if _watched and isinstance(key, str | bytes) else ""
        if name and not _OF_THE_SESSION.fullmatch(name):
            for reads in _readers():
                reads.add(f"variable:{name}")
        return get(self, key)

    def listed(self: Any) -> Any:
        for reads in _readers() if _watched else ():
            reads.add(ALL_VARIABLES)
        return iterate(self)

    environment.__getitem__, environment.__iter__ = noted, listed
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if not _watched:
        return
    if event in _PROGRAM_EVENTS:
        for reads in _readers():
            reads.add(PROGRAM)
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        for reads in () if _THIS_MACHINE.fullmatch(str(arguments[1][0])) else _readers():
            reads.went_online = True
    elif event in _FILE_EVENTS and isinstance(arguments[0], str | bytes | os.PathLike):
        for reads in _readers():
            spelled = os.fsdecode(arguments[0])
            if event == "sqlite3.connect" and spelled.startswith("file:"):
                spelled = unquote(urlsplit(spelled).path)
            path = os.path.abspath(spelled)  # noqa: PTH100
            if SCRATCH_PREFIX in path or path.startswith(_NOT_FILES) or origin(path) != "user":
                return
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)
            reads._opened(spelled, path, reads=not writes)


def _readers() -> list[Reads]:
    """The records that a read belongs to. Reads by Weave or by an import belong to none."""
    own = getattr(_thread, "reads", None)
    frame: FrameType | None = sys._getframe(2)
    while frame:
        file = frame.f_code.co_filename
        whose = "library" if file == "<string>" else origin(file)
        if whose in ("user", "shipped"):
            return [own] if own else list(_watched)
        if whose == "engine":
            # An installed plug-in has no frame of the user's, and was called from here.
            return [own] if own and frame.f_code is call_plugin.__code__ else []
        # Every HTTP client looks through all the variables for a proxy, which changes no result.
        is_aside = frame.f_code.co_name in ("<module>", "getproxies_environment")
        if is_aside or file.startswith("<frozen importlib"):
            return []
        frame = frame.f_back
    return []


def call_plugin(function: Any, *arguments: Any, **options: Any) -> Any:
    """Call a plug-in, marking the place on the stack where its code begins."""
    return function(*arguments, **options)
