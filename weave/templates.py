"""Prompts, which are Jinja files beside the code that uses them."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from weave.hashing import digest

__all__ = ["Prompt"]

_JINJA = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


class Prompt:
    """One template. Its version changes with its text, so that records never outlive an edit."""

    def __init__(self, path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        self.version = digest(source)
        self._template = _JINJA.from_string(source)

    def render(self, **values: object) -> str:
        """The prompt. Values are inserted as they are, and never read as a template."""
        return self._template.render(values).strip()
