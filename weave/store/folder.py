"""A run folder's layout: plain files, each written by an atomic rename."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from weave.atomic import PARTIAL_SUFFIX, write_atomically
from weave.blobs import Blobs, FolderBlobs, MemoryBlobs
from weave.errors import InputError, Stopped
from weave.frozen import Frozen
from weave.models.usage import Usage
from weave.reading.text_file import is_litter
from weave.store.manifest import Manifest
from weave.store.migrations import upgraded
from weave.store.records import RUN_FORMAT, Record, SuiteRecord
from weave.suite.suite import Suite, used_blobs
from weave.tree import tree_blobs

_MARKER = "weave-run.json"
_LOCK = ".weave-lock"

Stored = TypeVar("Stored", bound=Record)


class Spending(Frozen):
    """One model call that was really made."""

    stage: str
    model: str
    memory: str | None = None
    usage: Usage
    call: str | None = None
    """A call is noted before it is made. A later line with the same name takes that one's place."""


class Store:
    """Reads a run folder. Inside `writing()`, it writes to it too."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.blobs: Blobs = FolderBlobs(folder / "blobs")
        self._writable = self._pretending = False
        self._whole: set[str] = set()
        self._appending = threading.Lock()

    def require_run(self) -> None:
        """Refuse a folder that is not a run in a format that this version reads."""
        found = self._format()
        if found is None:
            raise InputError(
                f"{self.folder} is not a run folder: it has no readable {_MARKER}. "
                "Give the folder that was --out."
            )
        if found != RUN_FORMAT:
            marker = self.folder / _MARKER
            raise InputError(f"{marker}: format {found} is from a later Weave. Upgrade Weave.")

    def require_ours_or_free(self) -> None:
        """Refuse to write where there is something else."""
        if self._format() is not None:
            self.require_run()
        elif self.folder.exists() and not (
            self.folder.is_dir() and all(map(_is_ours_or_litter, self.folder.iterdir()))
        ):
            raise InputError(
                f"{self.folder} holds something that is not a run, and was left as it is. "
                "Give --out a new or empty folder."
            )

    @contextmanager
    def pretending(self) -> Iterator[None]:
        """For a dry run: new blobs stay in memory, and new records are dropped."""
        self.require_ours_or_free()
        self.blobs, self._pretending = MemoryBlobs(self.blobs), True
        yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the folder against other processes. The system frees the lock of a killed one."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder / _LOCK, timeout=0)
        try:
            self.require_ours_or_free()
            self.folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise InputError(
                f"Another process is working in {self.folder}. Wait for it, or use another folder."
            ) from None
        except OSError as error:
            raise InputError(
                f"{self.folder} cannot be written: {error.strerror}. Give another --out."
            ) from error
        try:
            self._writable = True
            self._write(self.folder / _MARKER, json.dumps({"format": RUN_FORMAT}))
            yield
        finally:
            self._writable = False
            lock.release()

    def find(self, kind: type[Stored], key: str) -> Stored | None:
        """A record, if it is there and parses. A torn one is simply work still to do."""
        try:
            return kind.model_validate_json(self._record_path(kind, key).read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValidationError):
            return None

    def get(self, kind: type[Stored], key: str) -> Stored:
        """A record that a manifest names."""
        record = self.find(kind, key)
        if record is None:
            raise InputError(
                f"{self._record_path(kind, key)} is missing or damaged. "
                "Copy the run folder again, or repeat the command that made it."
            )
        return record

    def is_whole(self, record: Record) -> bool:
        """Whether every blob that a record names is there and undamaged."""
        try:
            trees = (tree_blobs(tree, self.blobs, set()) for tree in record.trees() if tree)
            return all(map(self._holds, set(record.blobs()).union(*trees)))
        except InputError:
            return False

    def put(self, key: str, record: Record) -> None:
        """Keep a record. The blobs that it names must be stored first."""
        fields = record.model_dump_json(by_alias=True, exclude_defaults=True)[1:]
        start = f'{{"format":{record.format}{"," * (fields != "}")}'
        self._write(self._record_path(type(record), key), start + fields)

    def put_suite(self, suite: Suite) -> None:
        """Copy a suite in, or whatever of it has been lost."""
        lost = (name for name in sorted(used_blobs(suite)) if not self._holds(name))
        is_new = not self.has_suite(suite.digest)
        self.blobs.put_many(map(suite.blobs.get, sorted(used_blobs(suite)) if is_new else lost))
        if is_new and not self._pretending:
            self.put(suite.digest, SuiteRecord.of(suite))

    def has_suite(self, suite_digest: str) -> bool:
        """Whether its record is there, and is whole JSON. A large one is slow to build."""
        with suppress(OSError, ValueError):
            return bool(from_json(self._record_path(SuiteRecord, suite_digest).read_bytes()))
        return False

    def get_suite(self, suite_digest: str) -> Suite:
        """The suite that a manifest names."""
        return self.get(SuiteRecord, suite_digest).suite(self.blobs)

    def manifest_numbers(self) -> list[int]:
        """The invocations so far, earliest first."""
        return self._numbers("manifests")

    def get_manifest(self, number: int) -> Manifest:
        """One invocation's manifest."""
        path = self._numbered("manifests", number, "json")
        try:
            return upgraded(Manifest.model_validate_json(path.read_bytes()))
        except (OSError, ValidationError):
            raise InputError(
                f"{path} is missing, damaged or from a later Weave. Choose another with "
                "--manifest, upgrade Weave, or repeat the command that made it."
            ) from None

    def manifests(self, *, latest_first: bool = False) -> Iterator[Manifest]:
        """Those that can be read. A damaged one is only an index, so the next run replaces it."""
        for number in sorted(self.manifest_numbers(), reverse=latest_first):
            with suppress(InputError):
                yield self.get_manifest(number)

    def latest_manifest(self, wanted: Callable[[Manifest], object]) -> Manifest | None:
        """The last one that is wanted, if any is."""
        return next(filter(wanted, self.manifests(latest_first=True)), None)

    def next_number(self) -> int:
        """That of a new invocation. An earlier one may have left only what it spent."""
        return max([0, *self.manifest_numbers(), *self._numbers("spend")]) + 1

    def put_manifest(self, number: int, manifest: Manifest) -> None:
        """Write an invocation's manifest, in place of its earlier state."""
        self._write(self._numbered("manifests", number, "json"), manifest.model_dump_json())

    def add_spending(self, number: int, spending: Spending) -> None:
        """Note a call as soon as it is made, so that work which is lost is still counted."""
        path = self._numbered("spend", number, "jsonl")
        with self._appending:
            path.parent.mkdir(exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.write(spending.model_dump_json() + "\n")

    def spendings(self) -> Iterator[tuple[int, Spending]]:
        """Every call that any invocation made, with that invocation's number."""
        for number in self._numbers("spend"):
            path = self._numbered("spend", number, "jsonl")
            calls: dict[object, Spending] = {}
            for at, line in enumerate(path.read_bytes().splitlines() if path.exists() else ()):
                try:
                    spending = Spending.model_validate_json(line)
                except ValidationError:
                    spending = Spending(stage="", model="", usage=Usage(calls=1, cost=None))
                calls[spending.call or at] = spending
            yield from ((number, each) for each in calls.values() if each.usage.calls)

    def _format(self) -> object:
        """A folder that has lost its marker is still known by its lock or its manifests."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            return json.loads((self.folder / _MARKER).read_bytes())["format"]
        has_records = (self.folder / SuiteRecord.folder).is_dir()
        is_ours = has_records and ((self.folder / _LOCK).exists() or any(self.manifests()))
        return RUN_FORMAT if is_ours else None

    def _holds(self, blob: str) -> bool:
        """Reading it also lets a damaged copy be replaced."""
        if blob not in self._whole:
            try:
                self.blobs.get(blob)
            except InputError:
                return False
            self._whole.add(blob)
        return True

    def _numbers(self, folder: str) -> list[int]:
        stems = (path.stem for path in (self.folder / folder).glob("*.json*"))
        return sorted({int(stem) for stem in stems if stem.isdecimal()})

    def _write(self, path: Path, text: str) -> None:
        if self._pretending:
            return
        # A thread that a stopped run left behind must not write once the lock is gone.
        if not self._writable:
            raise Stopped
        write_atomically(path, text.encode())

    def _record_path(self, kind: type[Record], key: str) -> Path:
        return self.folder / f"{kind.folder}/{key[:2]}/{key}.json"

    def _numbered(self, folder: str, number: int, suffix: str) -> Path:
        return self.folder / folder / f"{number:04}.{suffix}"


def _is_ours_or_litter(path: Path) -> bool:
    half_written = path.name.startswith(".") and path.suffix == PARTIAL_SUFFIX
    return path.name in (_LOCK, _MARKER) or half_written or is_litter(path.name)
