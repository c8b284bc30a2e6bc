"""JSON that another program wrote."""

import json
import re
from pathlib import Path
from typing import Any

from weave.errors import InputError
from weave.tokens import well_formed

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# Nothing more, or a string that is never closed.
_OPEN_END = re.compile(r'\s*|"(?:[^"\\]|\\.?)*+')


def load_json(text: str) -> Any:
    """As `json.loads`, but the result can be stored: no lone surrogate, NaN or infinity.

    Programs that cut a text to a length leave half of an emoji behind.
    """
    try:
        data = json.loads(text, parse_constant=str)
        return _mended(data) if _SURROGATE.search(text) else data
    except RecursionError:
        raise json.JSONDecodeError("It is nested too deeply", text, 0) from None


def parse_json(text: str, path: Path, expected: str) -> Any:
    """A file's data. `expected` says what to give instead of a file that is not JSON."""
    if not text.strip():
        raise InputError(f"{path} is empty. {expected}")
    try:
        return load_json(text)
    except json.JSONDecodeError as error:
        cause = "the file ends too soon" if _OPEN_END.fullmatch(text, error.pos) else error.msg
        raise InputError(
            f"{path}:{error.lineno}:{error.colno}: this is not valid JSON ({cause}). {expected}"
        ) from None
    except ValueError as error:
        raise InputError(f"{path}: this cannot be read ({error}). {expected}") from None


def _mended(data: Any) -> Any:
    if isinstance(data, dict):
        return {well_formed(key): _mended(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_mended, data))
    return well_formed(data) if isinstance(data, str) else data
