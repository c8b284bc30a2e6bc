"""Whether a text holds a quotation, a snippet or a cue."""

import re
import unicodedata
from functools import lru_cache

__all__ = ["holds_fragment"]


def holds_fragment(text: str, fragment: str) -> bool:
    """Case, width and spacing aside. The fragment "14 days" is not in "114 days"."""
    wanted = _folded(fragment)
    if not wanted:
        return False
    before = "(?<![a-z0-9])" if re.match("[a-z0-9]", wanted[0]) else ""
    after = "(?![0-9])" if wanted[-1].isdigit() else ""
    folded = _folded(text)
    return wanted in folded and re.search(before + re.escape(wanted) + after, folded) is not None


@lru_cache(4096)
def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
