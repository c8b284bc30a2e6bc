"""The base class of the built-in memories that are written in Python."""

from dataclasses import dataclass, fields
from typing import Annotated

from pydantic import Field

from weave import Memory, MemoryContext

TokenLimit = Annotated[int, Field(ge=16)]


@dataclass(eq=False)
class BuiltInMemory(Memory):
    """Its options are its dataclass fields, and what it reports of its contents is `stored()`."""

    context: MemoryContext

    def describe(self) -> dict[str, object]:
        return {option.name: getattr(self, option.name) for option in fields(self)[1:]}

    def count_stored(self) -> int | None:
        items = self.stored()
        return None if items is None else len(list(items))

    def stored_sources(self) -> set[str] | None:
        items = self.stored()
        return None if items is None else {source for item in items for source in item.sources}
