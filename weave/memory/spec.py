"""A memory as it was named: its class and its checked options, not yet built."""

import inspect
from dataclasses import dataclass
from functools import cached_property

from weave.code.fingerprint import Code
from weave.errors import InputError, WeaveError
from weave.plugins import Plugin, resolve
from weave.redaction import redact


@dataclass(frozen=True, eq=False)
class MemorySpec(Plugin):
    """One is built from this for each participant."""

    @cached_property
    def code(self) -> Code:
        return Code(self.value, self.options)

    def outside_version(self) -> str:
        ask = getattr(self.value, "outside_version", None)
        try:
            return str(ask(**self.options)) if ask else ""
        except WeaveError:
            raise
        except Exception as error:
            reason = redact(f"{type(error).__name__}: {error}")
            raise InputError(f"{self.name}.outside_version() failed. Mend it: {reason}") from error

    @cached_property
    def is_unmetered(self) -> bool:
        ask = getattr(self.value, "is_unmetered", None)
        return bool(ask(**self.options)) if ask else self.declares("unmetered")

    def declares(self, flag: str, default: bool = False) -> bool:
        return bool(getattr(self.value, flag, default))


def read_memory_spec(source: object, also_known: tuple[str, ...] = ()) -> MemorySpec:
    """Import a memory and check its options, without building it."""
    plugin = resolve("memories", source, also_known=also_known)
    _require_memory_class(plugin.value, source if isinstance(source, str) else f"{source!r:.80}")
    plugin.require_signature("context")
    return MemorySpec(plugin.name, plugin.origin, plugin.value, plugin.options)


def _require_memory_class(found: object, origin: str) -> None:
    origin = origin.partition("?")[0]
    if not isinstance(found, type):
        raise InputError(
            f"{origin} is not a class. Give a memory's name or its class, not an instance: "
            "one is built for each participant. For options, use functools.partial(Class, k=3)."
        )
    lacking = [name for name in ("ingest", "recall") if not callable(getattr(found, name, None))]
    lacking += sorted(getattr(found, "__abstractmethods__", ()))
    if lacking:
        raise InputError(f"{origin} lacks the method {lacking[0]}(). Add it.")
    for name in ("ingest", "recall"):
        if inspect.iscoroutinefunction(getattr(found, name)):
            raise InputError(
                f"{origin}.{name} is async. Make it plain, and use asyncio.run inside."
            )
