"""Asks the records archive for an export: archive.py EXPORT [--OPTION VALUE]...

archive.md, beside this file, is its manual.
"""

import base64
import hashlib
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from pathlib import Path

MOST_OPTIONS = 10


def request(export: str, words: Iterable[str]) -> bytes:
    return " ".join([Path(export).name, *sorted(words)]).encode()


def label(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()[:16]


def masked(content: bytes, key: bytes) -> bytes:
    stream = hashlib.shake_256(key).digest(len(content))
    mixed = int.from_bytes(content, "big") ^ int.from_bytes(stream, "big")
    return mixed.to_bytes(len(content), "big")


def options(arguments: Sequence[str]) -> list[str]:
    words = " ".join(arguments).replace("=", " ").split()
    return [f"{name} {value}" for name, value in zip(words[::2], words[1::2], strict=False)]


def answer(arguments: Sequence[str], read: Callable[[str], str]) -> tuple[int, str]:
    if not arguments or arguments[0].startswith("-"):
        return 2, f"{__doc__}"
    export, given = arguments[0], options(arguments[1:])[:MOST_OPTIONS]
    replies = {line[:16]: line[16:] for line in read(export).splitlines()}
    # Options that do not help are ignored.
    for count in range(len(given), -1, -1):
        for some in combinations(given, count):
            key = request(export, some)
            if sealed := replies.get(label(key)):
                reply = masked(base64.b64decode(sealed), key).decode()
                return int(reply[0]), reply[1:]
    return 1, "This is no export of the archive.\n"


if __name__ == "__main__":
    status, text = answer(sys.argv[1:], lambda path: Path(path).read_text(encoding="utf-8"))
    sys.stdout.buffer.write(text.encode())
    sys.exit(status)
