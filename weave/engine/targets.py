"""Which of a suite's targets a run uses, and in what order."""

from functools import partial
from itertools import zip_longest

from weave.errors import InputError
from weave.hashing import digest
from weave.reading.problems import suggestion
from weave.settings import RunConfig
from weave.suite.suite import Suite, Target, require_targets


def select_targets(suite: Suite, config: RunConfig) -> list[Target]:
    """The chosen targets, taking the participants in turn.

    A sample is the start of this order, so it is spread over participants and nested as it grows.
    A run that is cut short has such a sample too.
    """
    targets = require_targets(suite)
    if config.split is not None:
        _require_known("split", config.split, {t.stream.split or "" for t in targets} - {""})
        targets = [target for target in targets if target.stream.split == config.split]
    for name in config.participants:
        _require_known("participant", name, {target.participant for target in targets})
    streams: dict[str, list[Target]] = {}
    for target in sorted(targets, key=partial(_place_in_sample, config.seed)):
        if not config.participants or target.participant in config.participants:
            streams.setdefault(target.participant, []).append(target)
    in_turn = [streams[name] for name in sorted(streams, key=lambda n: digest(config.seed, n))]
    return [target for row in zip_longest(*in_turn) for target in row if target][: config.sample]


def _place_in_sample(seed: int, target: Target) -> str:
    """Near twins stay together."""
    return digest(seed, (target.participant, target.task.pair or target.task.id))


def _require_known(what: str, name: str, known: set[str]) -> None:
    if name not in known:
        listed = ", ".join(sorted(known)[:20]) or "there are none"
        hint = suggestion(name, sorted(known))
        raise InputError(f"No {what} with a target is named {name!r} ({listed}).{hint}")
