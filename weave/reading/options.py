"""The spelling `name?key=value&key=value`, for models, memories and suites alike."""

from collections.abc import Mapping
from urllib.parse import unquote

from weave.errors import InputError
from weave.redaction import show, show_argument


def split_options(spec: str) -> tuple[str, dict[str, str]]:
    """The name and its options. Values may be percent-encoded."""
    name, _, query = spec.strip().partition("?")
    if not name:
        raise InputError("A model or a memory has an empty name. Give one.")
    options: dict[str, str] = {}
    # From here on, a message that quotes a hidden value can be redacted.
    shown = show_argument(spec)
    for pair in filter(None, query.split("&")):
        key, equals, value = pair.partition("=")
        if not key or not equals or key in options:
            raise InputError(f"In {shown}, write each option once, as key=value, and & as %26.")
        options[key] = unquote(value)
    return name, options


def label_with_options(name: str, options: Mapping[str, object]) -> str:
    """How tables name it: options in order, and all that may be a credential hidden."""
    pairs = [f"{key}={show(key, options[key])}" for key in sorted(options)]
    return f"{name}?{'&'.join(pairs)}" if pairs else name
