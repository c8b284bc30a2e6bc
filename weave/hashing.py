"""Names for content."""

import hashlib
import json
from dataclasses import asdict, is_dataclass
from datetime import datetime
from functools import partial

from pydantic import BaseModel

__all__ = ["digest", "digest_bytes", "key_of"]


def digest_bytes(content: bytes) -> str:
    """The SHA-256 of some bytes, in hex."""
    return hashlib.sha256(content).hexdigest()


def canonical_json(value: object, *, defaults: bool = False) -> bytes:
    """One spelling of a value. Without `defaults`, a new field with one changes nothing."""
    plain = partial(_plain, defaults=defaults)
    return json.dumps(value, sort_keys=True, separators=(",", ":"), default=plain).encode()


def digest(*parts: object) -> str:
    """The name of some content: plain data, models or dataclasses, less fields at their default."""
    return digest_bytes(canonical_json(parts))


def key_of(*inputs: object) -> str:
    """The name of what some inputs give. Defaults count, so changing one gives another key."""
    return digest_bytes(canonical_json(inputs, defaults=True))


def _plain(value: object, *, defaults: bool) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_defaults=not defaults, by_alias=True)
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if isinstance(value, datetime):
        return value.isoformat()
    raise TypeError(f"a {type(value).__name__} is not plain data")
