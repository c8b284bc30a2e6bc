"""Tells the code that begins with # from a comment."""

import re

__all__ = ["is_hash_code"]

_DIRECTIVE = re.compile(
    r"(?i)[ \t]*#(include|import|define|undef|pragma|if|ifn?def|else|elif|endif)([^a-z]|$)"
)
_WEB_FILE = re.compile(r"(?i)\.(s?css|less|[cm]?[jt]sx?|html?|vue|svelte|astro)$")
_WEB_CODE = re.compile(r"(?i)[ \t]*#+[a-z].*([{;=(]|,[ \t\r]*$)")


def is_hash_code(path: str, line: str) -> bool:
    """Whether a file's line is a preprocessor's directive, a CSS selector or a private field."""
    return bool(_DIRECTIVE.match(line) or (_WEB_FILE.search(path) and _WEB_CODE.match(line)))
