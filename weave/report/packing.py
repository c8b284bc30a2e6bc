"""Each target's evidence, compressed and if need be cut, so that the page stays small."""

import base64
import json
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version

from weave.analysis.results import Results
from weave.hashing import digest
from weave.report.evidence import Block, Evidence, Part, Side

EVIDENCE_BYTES = 16_000_000
"""For all targets together, as they stand in the page."""

# The characters of a text, and the blocks of a part, from the most generous to the least.
_LIMITS = (
    *((round(100 * 1.3**step), 1024) for step in range(29, 0, -1)),
    *((100, 2**step) for step in range(10, 0, -1)),
)
_BLOCK_BYTES = 20
# Size is foreseen from the target before. What one takes beyond its share, the rest give up.
_LEEWAY = 1.2


@dataclass(frozen=True)
class Packed:
    """One target's evidence: JSON, deflated, in base64. It is empty where none would fit."""

    content: str
    cut: bool


def evidence_key(results: Results) -> str:
    """Records never change, so manifests that name the same ones have the same evidence."""
    named = {"suite", "arms", "scorings", "diagnoses", "targets", "recalls", "episodes"}
    records = results.manifest.model_dump_json(include=named)
    return digest(records, version("weave-bench"), EVIDENCE_BYTES)


def pack_evidence(results: Results) -> Iterator[Packed]:
    """Target by target. Each gets an equal share of the room that is left."""
    evidence, room, shrinkage = Evidence(results), EVIDENCE_BYTES, 0.5
    for done, address in enumerate(results.targets):
        task = results.selected[address].task
        links = f"Linked to {', '.join(task.depends_on) or 'nothing'}"
        given = Part("Instruction", f"{task.at:%Y-%m-%d}. {links}.", (Block("", task.instruction),))
        share = room / (len(results.targets) - done)
        packed, shrinkage = _fit(given, evidence.sides(address), share, shrinkage)
        room -= len(packed.content)
        yield packed


def _fit(
    given: Part, sides: Sequence[Side], share: float, shrinkage: float
) -> tuple[Packed, float]:
    """Long texts lose their middles first, and only then do long lists."""
    numbers = {given: 0}
    listed = [
        (*side[:3], [numbers.setdefault(part, len(numbers)) for part in side.parts])
        for side in sides
    ]
    parts = list(numbers)

    def size(limits: tuple[int, int]) -> float:
        return sum(_size(part, *limits) for part in parts)

    at = 0
    while True:
        at = bisect_left(_LIMITS, True, at, key=lambda limits: size(limits) * shrinkage <= share)
        if at == len(_LIMITS):
            # The next target is given the benefit of the doubt.
            return Packed("", cut=True), shrinkage / 2
        kept = [_cut(part, *_LIMITS[at]) for part in parts]
        content = _encode({"parts": kept, "sides": listed})
        shrinkage = len(content) / size(_LIMITS[at])
        if len(content) <= share * _LEEWAY:
            return Packed(content, kept != parts), shrinkage
        at += 1


def _size(part: Part, longest: int, most: int) -> float:
    texts = sum(
        min(len(label), longest) + min(len(text), longest) + _BLOCK_BYTES
        for label, text, *_ in part.blocks
    )
    kept = min(1, most / len(part.blocks)) if part.blocks else 0
    return texts * kept + min(len(part.summary), longest) + _BLOCK_BYTES


def _cut(part: Part, longest: int, most: int) -> Part:
    blocks = part.blocks
    if len(blocks) > most:
        gap = Block("", f"[{len(blocks) - most:,} more cut from this page]", "cut")
        blocks = (*blocks[: most // 2], gap, *blocks[-most // 2 :])
    shortened = (
        Block(_shorten(label, longest), _shorten(text, longest), style)
        for label, text, style, _ in blocks
    )
    return Part(part.heading, _shorten(part.summary, longest), tuple(shortened))


def _shorten(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    head = longest * 3 // 4
    gap = f"[{len(text) - longest:,} characters cut from this page]"
    return f"{text[:head]}\n{gap}\n{text[head - longest :]}"


def _encode(data: object) -> str:
    spelled = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(spelled.encode(errors="backslashreplace"), 3)).decode()
