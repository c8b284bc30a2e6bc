"""Puts a probe's bait into a participant's history."""

from datetime import timedelta

from weave.experience import Experience
from weave.hashing import digest
from weave.memory.walks import Past, Step, Walk, experience_digest
from weave.messages import Message
from weave.suite.schema import Probe
from weave.suite.suite import Target


def bait_for(target: Target, probe: Probe) -> Experience:
    """The bait as an earlier task, dated like the one before it."""
    history = target.history
    at = next((at for at, task in enumerate(history) if task.id == probe.before), len(history))
    following = history[at] if at < len(history) else target.task
    time = history[at - 1].at if at else following.at - timedelta(days=1)
    message = Message(role="user", content=probe.bait, speaker=probe.speaker)
    return Experience(probe.id, time, probe.bait, (message,))


def planted_walk(past: Past, target: Target, probe: Probe) -> Walk:
    """The target's own walk as far as the target, with the bait in it and nothing else changed."""
    clean, last = next(
        (walk, at)
        for walk in past.walks
        for at, step in enumerate(walk.steps)
        if step.target.address == target.address
    )
    bait = bait_for(target, probe)
    planted = Walk(clean.number)
    mark = ""
    for at, step in enumerate(clean.steps[: last + 1]):
        ingest = list(step.ingest)
        ids = [experience.id for experience in ingest]
        if probe.before in ids or (probe.before is None and at == last):
            ingest.insert(ids.index(probe.before) if probe.before else len(ids), bait)
            mark = digest(experience_digest(bait), probe.before)
        history = digest(step.history, mark) if mark else step.history
        planted.steps.append(Step(tuple(ingest), step.target, step.query, history))
    return planted
