"""Keys for what a plug-in computes, which also hold the files and variables that it read.

Those are known only once it has run. So the folder lists each set of names that some record
depends on, and a record is looked for under the present state of each set.
"""

import re
import sys
import threading
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path

from weave.code.fingerprint import Code
from weave.code.origins import module_file
from weave.code.reads import PROGRAM, state_of
from weave.hashing import digest, key_of
from weave.store.folder import Store
from weave.store.records import Record

# A copy of the whole environment reads these too, which differ from one terminal to the next.
_OF_THE_SESSION = re.compile(
    r"variable:(_|(OLD)?PWD|SHLVL|COLUMNS|LINES|DISPLAY|WINDOWID|"
    r"(TERM|TMUX|SSH_|XDG_SESSION|DBUS_|SLURM_|PYTEST_|VSCODE_|JPY_)\w*)"
)


class ReadsRecord(Record):
    """The sets of names that one plug-in's records depend on, oldest first. It only grows."""

    folder = "reads"
    sets: tuple[tuple[str, ...], ...] = ()


class Dependencies:
    """One plug-in's, for one invocation. `others` gives the state of names that are no reads."""

    def __init__(self, store: Store, code: Code, others: Mapping[str, str] | None = None) -> None:
        self.code = code
        self._store = store
        # Weave's own adapters of a program read PATH and the like only to start it.
        self._is_declared = code.is_shipped and PROGRAM in (others or {})
        # What another program reads cannot be seen, so unless it is declared nothing is reused.
        self._states = {PROGRAM: uuid.uuid4().hex, **(others or {})}
        stored = store.find(ReadsRecord, code.fingerprint) or ReadsRecord()
        self._sets = {names: self.state(names) for names in stored.sets}
        self._adding = threading.Lock()

    def state(self, names: Iterable[str]) -> str:
        """One hash for all, so that no single value can be guessed from it."""
        return digest([self._state(name) for name in names])

    def keys(self, key: str) -> list[str]:
        """Where a record of that work may be."""
        return [key_of(key, state) for state in list(self._sets.values())]

    def names(self, *also: str) -> tuple[str, ...]:
        """What it has read by now."""
        inputs = [PROGRAM] if self._is_declared else self.code.inputs()
        read = (name for name in inputs if not _OF_THE_SESSION.fullmatch(name))
        return tuple(sorted({*read, *also}))

    def key_now(self, key: str, names: tuple[str, ...]) -> str:
        """Where to keep a record that depends on those names."""
        with self._adding:
            if names not in self._sets:
                self._sets[names] = self.state(names)
                self._store.put(self.code.fingerprint, ReadsRecord(sets=tuple(self._sets)))
            return key_of(key, self._sets[names])

    def files_beside(self) -> dict[str, str]:
        """The state of those in the folder of the user's code, named alike on any machine."""
        source = module_file(sys.modules.get(self.code.module))
        if not (self.code.is_users and source):
            return {}
        prefix = f"file:{Path(source).parent}/"
        read = {name for names in list(self._sets) for name in names if name.startswith(prefix)}
        files = (name for name in sorted(read) if Path(name.removeprefix("file:")).is_file())
        states = {name.removeprefix(prefix): self._state(name)[1][:12] for name in files}
        return {name: state for name, state in states.items() if not name.startswith(".")}

    def _state(self, name: str) -> tuple[str, str]:
        if name not in self._states:
            self._states[name] = state_of(name)
        return name, self._states[name]
