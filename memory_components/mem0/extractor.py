"""Stands between Mem0 and its model, to date the prompt and to notice an unusable reply."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

from weave.models import json_objects

_DATES = re.compile(r"(## Observation Date\n)\S+(\n\n## Current Date\n)\S+(\n\n# Output:)\Z")


class Extractor:
    """Wraps Mem0's model, and dates each prompt on the day of the task that is ingested."""

    def __init__(self, model: Any, warn: Callable[[str], None]) -> None:
        self.today = date.min
        self._model = model
        self._warn = warn

    def generate_response(self, messages: list[dict[str, str]], **parameters: Any) -> str:
        """The open-source `add` takes no date, and would resolve "yesterday" by the wall clock."""
        *earlier, last = messages
        prompt, found = _DATES.subn(rf"\g<1>{self.today}\g<2>{self.today}\g<3>", last["content"])
        if not found:
            raise RuntimeError("the prompt has no dates to set; install the tested mem0ai")
        dated = [*earlier, last | {"content": prompt}]
        reply: str = self._model.generate_response(messages=dated, **parameters) or ""
        if not any(_lists_facts(each.get("memory")) for each in json_objects(reply)):
            self._warn("the memory model's reply was not the JSON list of facts that Mem0 reads")
        return reply


def _lists_facts(facts: object) -> bool:
    """An empty list is a proper answer: there was nothing to remember."""
    return isinstance(facts, list) and all(
        isinstance(fact, dict) and isinstance(fact.get("text"), str) for fact in facts
    )
