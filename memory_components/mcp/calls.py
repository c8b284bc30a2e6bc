"""Tells a server that is broken from one that was called wrongly, though both answer in errors."""

import re
from dataclasses import dataclass, field
from typing import Any

from jsonschema import Draft202012Validator
from referencing import Registry

# A tool's kind is read from its name, since servers do not declare it.
_WRITES = re.compile(
    r"(?i)^(?!(.*[\W_])?(find|get|list|query|read|recall|retrieve|search))"
    r"(.*[\W_])?(add|create|insert|remember|retain|save|store|upsert|write)"
)
_SEARCHES = re.compile(r"(?i)search|query|recall|retrieve")
_ONLY_SEARCHES = re.compile(
    r"(?i)(?!.*(clear|delete|forget|purge|remove|replace|update)).*(search|query|recall|retrieve|find)"
)
_QUOTED_CHARACTERS = 200


@dataclass
class Calls:
    """How the calls of one kind went."""

    kind: re.Pattern[str]
    worked: dict[str, Any] | None = None
    """The longest arguments of a call that worked."""
    error: str | None = None
    """The error of a call that failed although it kept to the tool's schema."""

    @property
    def all_failed(self) -> bool:
        return self.error is not None and self.worked is None


@dataclass
class Tally:
    """How a server's calls went, from its start to its end."""

    writes: Calls = field(default_factory=lambda: Calls(_WRITES))
    searches: Calls = field(default_factory=lambda: Calls(_SEARCHES))

    def add(self, tool: Any, arguments: dict[str, Any], error: str | None) -> None:
        for calls in (self.writes, self.searches):
            if not calls.kind.search(tool.name):
                continue
            if error is None:
                calls.worked = max(arguments, calls.worked or {}, key=lambda a: len(str(a)))
            elif _keeps_to(tool.input_schema, arguments):
                calls.error = error[:_QUOTED_CHARACTERS]


def only_searches(name: str) -> bool:
    """Whether Weave may call a tool of this name by itself."""
    return bool(_ONLY_SEARCHES.match(name)) and not _WRITES.search(name)


def _keeps_to(schema: dict[str, Any], arguments: dict[str, Any]) -> bool:
    """The registry is empty, so that no reference in a schema is fetched."""
    try:
        return bool(Draft202012Validator(schema, registry=Registry()).is_valid(arguments))
    except Exception:
        return False
