"""Submits a value for a case to a firm's portal: portal.py CASE VALUE"""

import hashlib
import sys
from collections.abc import Callable, Sequence
from pathlib import Path


def seal(value: str) -> str:
    return hashlib.sha256(value.encode()).hexdigest() + "\n"


def answer(arguments: Sequence[str], read: Callable[[str], str]) -> tuple[int, str]:
    case, value = arguments
    return (0, "200 accepted\n") if read(case) == seal(value) else (1, "422 rejected\n")


if __name__ == "__main__":
    status, text = answer(sys.argv[1:], lambda path: Path(path).read_text(encoding="utf-8"))
    print(text, end="")
    sys.exit(status)
