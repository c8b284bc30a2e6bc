"""Printing in which a user's text stays text: no markup, no emoji codes, no terminal controls."""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table as Grid

from weave.printable import plain
from weave.report.table import Table

_NO_MONEY = 1e-12
# A longer name folds, so that the figures need not.
_NAME_WIDTH = 12
_GAP = 2
UNKNOWN = "-"


def open_console() -> Console:
    """A console on stdout."""
    return Console(file=sys.stdout, markup=False, emoji=False, highlight=False)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, left: int = 1) -> Grid:
    """The first `left` columns are text, which may fold. The others are figures, which do not."""
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for at, heading in enumerate(headings):
        if at < left:
            grid.add_column(plain(heading), overflow="fold")
        else:
            grid.add_column(plain(heading), justify="right", no_wrap=True)
    for row in rows:
        grid.add_row(*map(plain, row))
    return grid


def fitted(shown: Table, width: int) -> Iterator[RenderableType]:
    """No figure is ever cut: the gaps narrow first, and then columns move to a second table."""
    lines = (shown.headings, *shown.rows)
    widths = [
        max(cell_len(line) for cell in column for line in plain(cell).split("\n"))
        for column in zip(*lines, strict=True)
    ]
    names = sum(min(each, _NAME_WIDTH) + 1 for each in widths[: shown.left])
    groups: list[list[int]] = [[]]
    for at in range(shown.left, len(widths)):
        if groups[-1] and names + sum(widths[n] + 1 for n in (*groups[-1], at)) - 1 > width:
            groups.append([])
        groups[-1].append(at)
    for group in groups:
        kept = [*range(shown.left), *group]
        headings, *rows = ([line[at] for at in kept] for line in lines)
        grid = table(headings, rows, left=shown.left)
        if sum(widths[at] + _GAP for at in kept) - _GAP > width:
            grid.padding = (0, 0, 0, 0)
        yield grid
    yield from (f"  {plain(note)}" for note in shown.notes)


def figure(value: float | None, spec: str = ".1f") -> str:
    """A number, or the sign for an unknown one."""
    return UNKNOWN if value is None else format(value, spec.replace("+", "+z"))


def interval(low: float | None, high: float | None, places: int = 1) -> str:
    """Two bounds, or the sign for unknown ones."""
    return UNKNOWN if low is None or high is None else f"[{low:z.{places}f}, {high:z.{places}f}]"


def with_bounds(value: str, bounds: str) -> str:
    """A figure and its interval, if it has one."""
    return value if bounds == UNKNOWN else f"{value} {bounds}"


def money(dollars: float | None) -> str:
    """An amount that is never rounded down to nothing."""
    if dollars is None:
        return "unknown"
    return "<$0.01" if 0 < dollars < 0.005 else f"${dollars:,.2f}"


def small_money(dollars: float | None, *, signed: bool = False) -> str:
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
        return small_money(value, signed=signed)
    return figure(value, "+" * signed + (".1f" if metric == "steps" else ",.0f"))
