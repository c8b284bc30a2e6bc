"""A note that a server was told to save, by which to see where the server keeps its state."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from memory_components.mcp.calls import only_searches
from memory_components.mcp.server import Server
from weave.agents import ToolError

# A shorter text could be in any answer by chance.
_FEWEST_WORDS = 5


class Note:
    """The longest text in the arguments of a call that saved something."""

    def __init__(self, arguments: dict[str, Any]) -> None:
        self._arguments = arguments
        self._text = max(_texts(arguments), key=len, default="")
        self._words = _words(self._text)

    def is_found_by(self, server: Server) -> bool | None:
        """Whether a search for one of its words gives most of it. None if no search answers."""
        if len(self._words) < _FEWEST_WORDS:
            return None
        answers = []
        for tool in server.tools:
            if only_searches(tool.name) and (query := self._query(tool.input_schema)):
                with suppress(ToolError):
                    answers.append(server.call(tool.name, query))
        if not answers:
            return None
        pairs = set(pairwise(self._words))
        return any(2 * len(pairs & set(pairwise(_words(each)))) > len(pairs) for each in answers)

    def _query(self, schema: dict[str, Any]) -> dict[str, Any]:
        """A search that needs a user or a project gets the one with which the note was saved."""
        same = {name: value for name, value in self._arguments.items() if value != self._text}
        names = schema.get("required") or list(schema.get("properties", ()))[:1]
        return {name: same.get(name, max(self._words, key=len)) for name in names}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
