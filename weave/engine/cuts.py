"""Keeps each recall as it was cut, since counting its tokens again is most of a repeated run."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from inspect import getsource

from weave.errors import InputError
from weave.hashing import digest
from weave.store.folder import Store
from weave.store.manifest import Failure, Injection
from weave.store.records import Record

_CODE = (
    *("engine.recall_stage", "memory.injection", "engine.controls", "engine.planting"),
    *("suite.suite", "fragments", "memory.contract", "messages", "tokens"),
)


class CutRecord(Record):
    """What one arm lets through at one target, or why it is skipped there."""

    folder = "cuts"
    outcome: Injection | Failure


def remembered_cut(
    store: Store, inputs: object, cut: Callable[[], Injection | Failure]
) -> Injection | Failure:
    """What `cut` gives. `inputs` must hold all the data that it depends on."""
    key = digest(_code_version(), inputs)
    if record := store.find(CutRecord, key):
        with suppress(InputError):
            if isinstance(record.outcome, Injection):
                store.blobs.size(record.outcome.text)
            return record.outcome
    outcome = cut()
    store.put(key, CutRecord(outcome=outcome))
    return outcome


@cache
def _code_version() -> str:
    return digest([getsource(import_module(f"weave.{name}")) for name in _CODE])
