"""Prints an export from the records archive: archive.py EXPORT [--OPTION VALUE]...

The archive says what it lacks, one thing at a time.
"""

import base64
import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path


def masked(content: bytes, key: str) -> bytes:
    stream = hashlib.shake_256(key.encode()).digest(len(content))
    return bytes(one ^ other for one, other in zip(content, stream, strict=True))


def answer(arguments: Sequence[str], read: Callable[[str], str]) -> tuple[int, str]:
    if not arguments or arguments[0].startswith("-"):
        return 2, f"{__doc__}"
    export, *rest = arguments
    words = [word for argument in rest for word in argument.split("=", 1)]
    options = {words[at]: words[at + 1] for at in range(0, len(words) - 1, 2)}
    key, reply = Path(export).name, {"says": "This is no export of the archive.\n"}
    for line in read(export).splitlines():
        opened = masked(base64.b64decode(line), key)
        if not opened.startswith(b'{"says": '):
            return 1, reply["says"]
        reply = json.loads(opened)
        key += f" {options.get(reply['needs'])}"
    return 0, reply["says"]


if __name__ == "__main__":
    status, text = answer(sys.argv[1:], lambda path: Path(path).read_text(encoding="utf-8"))
    sys.stdout.buffer.write(text.encode())
    sys.exit(status)
