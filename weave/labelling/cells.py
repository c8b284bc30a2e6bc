"""Text as a spreadsheet's cell."""

from collections.abc import Sequence

from weave.printable import plain
from weave.tokens import fair_shares, well_formed

# Excel's limit is 32,767, counted in UTF-16 units.
CELL_UNITS = 32_000
NOT_SHOWN = "characters not shown]"

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_GAP_UNITS = 50


def cell(parts: Sequence[str]) -> str:
    """Texts as one cell that fits in Excel, and that no spreadsheet takes for a formula."""
    shown = [plain(well_formed(part).replace("\r\n", "\n")).rstrip() for part in parts]
    shares = fair_shares(list(map(_units, shown)), CELL_UNITS)
    text = "\n\n".join(map(_shorten, shown, shares))
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _shorten(text: str, units: int) -> str:
    if _units(text) <= units:
        return text
    encoded, half = text.encode("utf-16-le"), (units - _GAP_UNITS) // 2 * 2
    head, tail = (end.decode("utf-16-le", "ignore") for end in (encoded[:half], encoded[-half:]))
    return f"{head}\n[{len(text) - len(head) - len(tail):,} {NOT_SHOWN}\n{tail}"
