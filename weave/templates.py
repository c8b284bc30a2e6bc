"""Prompts, which are Jinja files beside the code that uses them."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from weave.hashing import digest

if TYPE_CHECKING:
    from jinja2 import Template

__all__ = ["Prompt"]


class Prompt:
    """One template. Its version changes with its text, so that records never outlive an edit."""

    def __init__(self, path: Path) -> None:
        self._source = path.read_text(encoding="utf-8")
        self.version = digest(self._source)

    @cached_property
    def _template(self) -> "Template":
        """It is compiled late, since a command that only reads results renders no prompt."""
        from jinja2 import Environment, StrictUndefined

        jinja = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        return jinja.from_string(self._source)

    def render(self, **values: object) -> str:
        """The prompt. Values are inserted as they are, and never read as a template."""
        return self._template.render(values).strip()
