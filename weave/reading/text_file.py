"""Text files as editors and operating systems save them."""

import json
import math
import os
from pathlib import Path

from weave.errors import InputError

_LITTER = frozenset({".ds_store", "thumbs.db", "desktop.ini", "__macosx", "__pycache__"})
# The choice is narrowed, since a few foreign words cannot tell a hundred code pages apart.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]


def is_litter(name: str) -> bool:
    """Whether a system or an editor left this file, rather than a person."""
    return name.lower() in _LITTER or name.startswith(("._", "~$", ".~")) or name.endswith("~")


def typed_path(text: str | os.PathLike[str]) -> Path:
    """A path as the user gave it, with `~` expanded if it names a home folder."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path raises for an unknown user)


def read_bytes(path: Path, limit: int) -> bytes:
    """A regular file's content, refused unread if it is over `limit` bytes."""
    try:
        if not path.is_file():
            raise InputError(f"{path} is not a file. Check the path.")
        if path.stat().st_size > limit:
            raise InputError(f"{path} is over the limit of {limit >> 20} MiB. Make it smaller.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def unicode_text(content: bytes, errors: str = "strict") -> str:
    """The text of a format that is Unicode, with or without a byte order mark."""
    return content.decode(json.detect_encoding(content), errors)


def read_text(path: Path, limit: int) -> str:
    """A file whose format is Unicode, such as JSON or YAML. Any line ending becomes a newline."""
    content = read_bytes(path, limit)
    try:
        text = unicode_text(content)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8. Save the file as UTF-8.") from None
    # DOS tools end a file with Ctrl-Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def decode(content: bytes) -> tuple[str, str] | None:
    """The text and the encoding of a file that anyone may have saved, or None if it has none."""
    from charset_normalizer import from_bytes

    # The library judges by how ordinary the text looks, which a page of symbols does not.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    found = next((r for r in readings if "utf_8" in r.could_be_from_charset), readings.best())
    if found is None or "\0" in str(found):
        return None
    return str(found), "utf_8_sig" if found.bom and found.encoding == "utf_8" else found.encoding
