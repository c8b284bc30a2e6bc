"""Each target's evidence, compressed and if need be cut, so that the page stays small."""

import base64
import json
import zlib
from collections.abc import Iterator

from weave.analysis.results import Results
from weave.report.evidence import Block, Evidence, Part
from weave.tokens import cut_middle, fair_shares

EVIDENCE_CHARACTERS = 32_000_000
"""For all targets together, before compression."""
_SHORTEST_TEXT = 200


def pack_evidence(results: Results) -> Iterator[tuple[str, bool]]:
    """Each target's evidence as deflated JSON in base64, and whether any of it was cut.

    The targets share the room equally, as do the parts of a target and the texts of a part.
    """
    evidence, share = Evidence(results), EVIDENCE_CHARACTERS // len(results.targets)
    for address in results.targets:
        task = results.selected[address].task
        links = f"Linked to {', '.join(task.depends_on) or 'nothing'}"
        given = Part("Instruction", f"{task.at:%Y-%m-%d}. {links}.", (Block("", task.instruction),))
        numbers = {given: 0}
        sides = [
            (*side[:3], [numbers.setdefault(part, len(numbers)) for part in side.parts])
            for side in evidence.sides(address)
        ]
        parts = list(numbers)
        rooms = fair_shares([sum(map(_size, part.blocks)) for part in parts], share)
        kept = list(map(_cut, parts, rooms))
        spelled = json.dumps({"parts": kept, "sides": sides}, ensure_ascii=False)
        deflated = zlib.compress(spelled.encode(errors="backslashreplace"), 3)
        yield base64.b64encode(deflated).decode(), kept != parts


def _size(block: Block) -> int:
    return len(block.label) + len(block.text)


def _cut(part: Part, room: int) -> Part:
    """Long texts lose their middles first, and only then do long lists. Verdicts all stay."""
    if sum(map(_size, part.blocks)) <= room:
        return part
    blocks, half = part.blocks, max(room // _SHORTEST_TEXT // 2, 1)
    longest = max(fair_shares(list(map(_size, blocks)), room))
    if longest < _SHORTEST_TEXT and len(blocks) > 2 * half and not part.aligned:
        gap = Block("", f"[{len(blocks) - 2 * half:,} more not shown]", "cut")
        blocks = (*blocks[:half], gap, *blocks[-half:])
    longest = max(longest, _SHORTEST_TEXT)
    shortened = (
        block._replace(label=cut_middle(block.label, longest), text=cut_middle(block.text, longest))
        for block in blocks
    )
    return part._replace(blocks=tuple(shortened))
