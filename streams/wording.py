"""Wording that the importers share."""

from collections.abc import Sequence


def some_of(names: Sequence[str], most: int) -> str:
    """List the first few names, and count the rest."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f", and {more} more" if more > 0 else "")
