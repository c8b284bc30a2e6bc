"""Keys for what a plug-in computes, which also hold the files and variables that it read.

Those are known only once it has run. So the folder lists each set of names that some record
depends on, and a record is looked for under the present state of each set.
"""

import threading
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path

from weave.code.fingerprint import Code
from weave.code.reads import ABSENT, ALL_VARIABLES, PROGRAM, state_of
from weave.hashing import digest, key_of
from weave.store.folder import Store
from weave.store.records import Record

_BESIDE = "/.//"
"""In a file's name, it parts the folder of the user's code from the path within that folder."""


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
        # Libraries set variables of their own as they load.
        self._state(ALL_VARIABLES)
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
        if home := self.code.home:
            inputs = [name.replace(f"file:{home}/", f"file:{home}{_BESIDE}", 1) for name in inputs]
        return tuple(sorted({*inputs, *also}))

    def key_now(self, key: str, names: tuple[str, ...]) -> str:
        """Where to keep a record that depends on those names."""
        with self._adding:
            if names not in self._sets:
                self._sets[names] = self.state(names)
                self._store.put(self.code.fingerprint, ReadsRecord(sets=tuple(self._sets)))
            return key_of(key, self._sets[names])

    def files_beside(self) -> dict[str, str]:
        """The state of those that any machine names alike: beside the code, or by relative path."""
        home, names = self.code.home, {name for each in list(self._sets) for name in each}
        spelled = (name.removeprefix("file:") for name in names if name.startswith("file:"))
        paths = {file: file for file in spelled if not Path(file).is_absolute()}
        beside = (name.partition(_BESIDE)[2] for name in names)
        paths |= {file: f"{home}{_BESIDE}{file}" for file in beside if file}
        return {
            file: self._state(f"file:{path}")[1][:12]
            for file, path in sorted(paths.items())
            if Path(path).is_file() and not Path(file.replace("../", "")).parts[0].startswith(".")
        }

    def _state(self, name: str) -> tuple[str, str]:
        if name not in self._states:
            self._states[name] = self._state_here(name)
        return name, self._states[name]

    def _state_here(self, name: str) -> str:
        """If the code's folder was moved or copied, its files count where they are now too."""
        there, (_, is_beside, file) = state_of(name), name.partition(_BESIDE)
        here = state_of(f"file:{self.code.home}{_BESIDE}{file}") if is_beside else there
        return here if there in (here, ABSENT) else digest(here, there)
