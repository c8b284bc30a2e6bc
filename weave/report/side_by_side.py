"""One target's arms side by side on the terminal, with nothing cut."""

from collections.abc import Sequence

from rich import box
from rich.table import Table

from weave.analysis.results import Results, require_known
from weave.errors import InputError
from weave.plugins import suggestion
from weave.printable import plain
from weave.report.console import open_console
from weave.report.evidence import Evidence, Part, Side
from weave.store.manifest import Address

_LEAST_COLUMN_WIDTH = 38


def print_arms(
    results: Results, task: str, *, models: Sequence[str] = (), arms: Sequence[str] = ()
) -> None:
    """Print a target, named by its id or as `participant/id`. A named arm brings its baseline."""
    address = _find(results, task)
    require_known("model", models, results.models)
    require_known("arm", arms, results.arms)
    shown = {*arms, *(results.arms[name].baseline for name in arms)}
    target = results.selected[address]
    console = open_console()
    console.print(plain(f"{'/'.join(address)}, {target.task.at:%Y-%m-%d}"), style="bold")
    console.print(plain(target.task.instruction))
    console.print(plain(f"Linked to: {', '.join(target.task.depends_on) or 'nothing'}"))
    groups: dict[str, list[Side]] = {}
    for side in Evidence(results).sides(address):
        if (models and side.model not in models) or (arms and side.arm not in shown):
            continue
        repeat = f", repeat {side.repeat + 1}" if results.manifest.settings["repeats"] != 1 else ""
        groups.setdefault(side.model + repeat if side.model else "Recalls", []).append(side)
    across = max(console.width // _LEAST_COLUMN_WIDTH, 1)
    for title, sides in groups.items():
        console.print(plain(f"\n{title}"), style="bold")
        for first in range(0, len(sides), across):
            console.print(_side_by_side(sides[first : first + across]))


def _find(results: Results, task: str) -> Address:
    names = {"/".join(address): address for address in results.targets}
    found = [names[task]] if task in names else [a for a in results.targets if a[1] == task]
    if len(found) > 1:
        raise InputError(
            f"Several targets have that id. Choose one: {', '.join(map('/'.join, found))}."
        )
    if not found:
        hint = suggestion(task, list(names)) or f" One of them is {next(iter(names))!r}."
        raise InputError(f"{task!r} is not among this run's {len(names)} targets.{hint}")
    return found[0]


def _side_by_side(sides: list[Side]) -> Table:
    grid = Table(box=box.SQUARE, show_lines=True, expand=True)
    for side in sides:
        grid.add_column(plain(side.arm), overflow="fold", ratio=1)
    columns = [{part.heading: _spelled(part) for part in side.parts} for side in sides]
    for heading in dict.fromkeys(heading for column in columns for heading in column):
        grid.add_row(*(plain(f"{heading}\n{column.get(heading, '-')}") for column in columns))
    return grid


def _spelled(part: Part) -> str:
    blocks = ("\n".join(filter(None, (block.label, block.text))) for block in part.blocks)
    return "\n\n".join([part.summary, *blocks])
