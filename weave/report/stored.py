"""What the memories of a run held, on the terminal."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from weave.analysis.memories import stored_items
from weave.analysis.results import Results, require_known
from weave.fragments import holds_fragment
from weave.printable import plain
from weave.report.table import counted


def print_stored(
    results: Results,
    arms: Sequence[str],
    participants: Sequence[str],
    *,
    find: str | None,
    as_json: bool,
) -> None:
    """Print each item whole, under its memory and participant, or all of them as a JSON list."""
    memories = [name for name, arm in results.arms.items() if arm.kind == "memory"]
    require_known("memory", arms, memories)
    require_known("participant", participants, {name: None for name, _ in results.targets})
    lines = list(stored_items(results, arms, participants))
    if as_json:
        found = (line for line in lines if not find or holds_fragment(line.text, find))
        print(json.dumps(list(map(asdict, found)), indent=2))
        return
    for (arm, *address), items in groupby(lines, lambda e: (e.arm, e.participant, e.task)):
        held = list(items)
        shown = [item for item in held if not find or holds_fragment(item.text, find)]
        matching = f", {len(shown)} of them with {find!r}" if find else ""
        print(plain(f"== {arm} at {'/'.join(address)}: {counted(len(held), 'item')}{matching}\n"))
        for item in shown:
            print(plain(f"-- from {', '.join(item.sources) or 'no named task'}\n{item.text}\n"))
    listed = {results.arms[line.arm].memory for line in lines}
    for memory in dict.fromkeys(results.arms[name].memory for name in arms or memories):
        if memory not in listed:
            print(plain(f"== {memory} held nothing, or has no `stored()` to list it with."))
    if not memories:
        print("This run has no memory.")
