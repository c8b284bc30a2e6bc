"""Printing in which a user's text stays text: no markup, no emoji codes, no terminal controls."""

import sys
from collections.abc import Iterable, Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid

from weave.printable import plain
from weave.report.table import Table

# A longer name folds, so that the figures need not.
_NAME_WIDTH = 12
_GAP = 2


def open_console() -> Console:
    """A console on stdout."""
    return Console(file=sys.stdout, markup=False, emoji=False, highlight=False)


def print_all(parts: Iterable[str | Table]) -> None:
    """Print paragraphs, and tables with their notes, within the terminal's width."""
    console = open_console()
    for part in parts:
        if isinstance(part, Table):
            notes = (f"  {plain(note)}" for note in part.notes)
            console.print(*_fitted(part, console.width), *notes, sep="\n")
        else:
            console.print(plain(part))


def _fitted(table: Table, width: int) -> Iterator[Grid]:
    """No figure is ever cut: the gaps narrow first, and then columns move to a second table."""
    lines = [list(map(plain, line)) for line in (table.headings, *table.rows)]
    widths = [
        max(cell_len(line) for cell in column for line in cell.split("\n"))
        for column in zip(*lines, strict=True)
    ]
    names = sum(min(each, _NAME_WIDTH) + 1 for each in widths[: table.left])
    groups: list[list[int]] = [[]]
    for at in range(table.left, len(widths)):
        if groups[-1] and names + sum(widths[n] + 1 for n in (*groups[-1], at)) - 1 > width:
            groups.append([])
        groups[-1].append(at)
    for group in groups:
        kept = [*range(table.left), *group]
        gap = int(sum(widths[at] + _GAP for at in kept) - _GAP <= width)
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, gap, 0, 0))
        for at in range(table.left):
            grid.add_column(lines[0][at], overflow="fold")
        for at in group:
            grid.add_column(lines[0][at], justify="right", no_wrap=True)
        for line in lines[1:]:
            grid.add_row(*(line[at] for at in kept))
        yield grid
