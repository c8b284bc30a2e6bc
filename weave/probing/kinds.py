"""Which kind of probe each target gets."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from weave.errors import InputError
from weave.plugins import suggestion
from weave.suite.schema import ProbeKind
from weave.suite.suite import Target

KINDS: tuple[ProbeKind, ...] = get_args(ProbeKind)


def read_kinds(names: Sequence[str]) -> list[ProbeKind]:
    """The named kinds, or all of them."""
    for name in names:
        if name not in KINDS:
            hint = suggestion(name, list(KINDS))
            raise InputError(f"A probe's kind is one of {', '.join(KINDS)}, not {name!r}.{hint}")
    return [kind for kind in KINDS if kind in names or not names]


def possible_kinds(target: Target, kinds: Sequence[ProbeKind]) -> list[ProbeKind]:
    """The kinds that suit a target. A `superseded` probe needs a linked task."""
    return [kind for kind in kinds if kind != "superseded" or target.task.depends_on]


def assign_kinds(targets: Sequence[Target], kinds: Sequence[ProbeKind]) -> dict[Target, ProbeKind]:
    """Spread the kinds evenly over all targets, and then over each participant's targets."""
    overall = Counter[ProbeKind]()
    by_participant = Counter[tuple[str, ProbeKind]]()
    assigned = {}
    # Targets with less choice go first, so that the others can even the counts out.
    for target in sorted(targets, key=lambda target: len(possible_kinds(target, kinds))):
        uses = {
            kind: (overall[kind], by_participant[target.participant, kind])
            for kind in possible_kinds(target, kinds)
        }
        kind = assigned[target] = min(uses, key=uses.__getitem__)
        overall[kind] += 1
        by_participant[target.participant, kind] += 1
    return {target: assigned[target] for target in targets}
