"""Numbers as text."""

import math
from typing import Any

UNKNOWN = "-"
_NO_MONEY = 1e-12


def figure(value: float | None, spec: str = ".1f") -> str:
    """A number, or the sign for an unknown one."""
    return UNKNOWN if value is None else format(value, spec.replace("+", "+z"))


def interval(low: float | None, high: float | None, places: int = 1) -> str:
    """Two bounds, or the sign for unknown ones."""
    return UNKNOWN if low is None or high is None else f"[{low:z.{places}f}, {high:z.{places}f}]"


def with_bounds(value: str, bounds: str) -> str:
    """A figure and its interval, if it has one."""
    return value if bounds == UNKNOWN else f"{value} {bounds}"


def with_interval(row: dict[str, Any], name: str, bounds: str = "", spec: str = "z.0f") -> str:
    """A row's figure, and its interval from the `_low` and `_high` of `bounds` or `name`."""
    low, high = (row[f"{bounds or name}_{end}"] for end in ("low", "high"))
    return with_bounds(figure(row[name], spec), interval(low, high, places=int(spec[-2])))


def money(dollars: float | None) -> str:
    """An amount that is never rounded down to nothing."""
    if dollars is None:
        return "unknown"
    return "<$0.01" if 0 < dollars < 0.005 else f"${dollars:,.2f}"


def _small_money(dollars: float | None, *, signed: bool = False) -> str:
    """What one target costs, which may be a sliver of a cent, to two significant digits."""
    if dollars is None:
        return "unknown"
    size = abs(dollars)
    if size < _NO_MONEY:
        return "$0"
    places = max(2, 1 - math.floor(math.log10(size)))
    return f"{'-' if dollars < 0 else '+' * signed}${size:,.{places}f}"


def amount(metric: str, value: float | None, *, signed: bool = False) -> str:
    """Steps, tokens or dollars, to the places that each deserves."""
    if metric == "cost":
        return _small_money(value, signed=signed)
    return figure(value, "+" * signed + (".1f" if metric == "steps" else ",.0f"))
