"""Run folders with chosen scores, written record by record, so that they take no sandbox."""

from datetime import UTC, datetime

import weave
from tests.support import suites
from weave.hashing import digest
from weave.models.contract import ModelFacts
from weave.models.usage import Usage
from weave.store import manifest, records
from weave.store.folder import Store
from weave.tree import store_tree

SCORING = manifest.Scoring(id="s", rubric="checks", version="1")


def memory(name, **fields):
    defaults = {"kind": "memory", "memory": name, "baseline": "none", "budget": 100}
    return manifest.ArmRow(name=name, **defaults | fields)


def write_run(folder, scores, arms=(), suite=None, **fields):
    """`scores` maps an arm to each participant's scores, and adds an invocation to the folder.

    A score is a number, None for a failure, ... for no episode, a dict of `score` and fields of
    the episode, or a tuple of such with one for each repeat. `none` is 0 unless it is given.
    """
    streams = next(iter(scores.values()))
    like = next(each for stream in streams for each in stream if each is not ...)
    zero = (0,) * len(like) if isinstance(like, tuple) else 0
    scores = {"none": [[s if s is ... else zero for s in own] for own in streams]} | scores
    if suite is None:
        tasks = [[suites.task(f"t{at}") for at in range(len(own))] for own in streams]
        named = {f"p{person:02}": own for person, own in enumerate(tasks)}
        suite = suites.write_suite(folder.parent / "suite", named)
    suite, store = weave.load_suite(suite), Store(folder)
    known = {
        arm.name: arm for arm in (manifest.ArmRow(name="none", kind="none", memory="none"), *arms)
    }
    with store.writing():
        store.put_suite(suite)
        rows = [
            _row(store, (arm, f"p{person:02}", f"t{at}", repeat), score)
            for arm, own in scores.items()
            for person, stream in enumerate(own)
            for at, each in enumerate(stream)
            for repeat, score in enumerate(each if isinstance(each, tuple) else (each,))
            if each is not ...
        ]
        targets = [
            manifest.TargetRow(participant=who, task=task, position=int(task[1:]), metrics=METRICS)
            for who, task in dict.fromkeys(row.address for row in rows)
        ]
        recalls = {
            (row.arm, row.address): manifest.RecallRow(
                **row.model_dump(include={"arm", "participant", "task"}),
                record=_put(store, records.RecallRecord(items=())),
                injection=manifest.Injection(text=store.blobs.put(b"x"), injected_tokens=1),
            )
            for row in rows
            if row.arm != "none"
        }
        defaults = {
            **{"command": "run", "state": "finished", "started": datetime.now(UTC)},
            **{"weave_version": "1", "suite": suite.digest, "suite_name": "test"},
            **{"synthetic": False, "settings": {"repeats": 1}, "scorings": [SCORING]},
            **{"models": [ModelFacts(label="m", identity="m")], "recalls": list(recalls.values())},
            **{"arms": [known.get(name) or memory(name) for name in scores]},
            **{"targets": targets, "episodes": rows},
        }
        number = len(store.manifest_numbers()) + 1
        store.put_manifest(number, manifest.Manifest(**defaults | fields))
    return weave.open_run(folder, manifest=number)


METRICS = {SCORING.id: ("workspace",)}


def _put(store, record, *inputs):
    store.put(key := digest(*inputs or [record]), record)
    return key


def _row(store, place, given):
    named = dict(zip(("arm", "participant", "task", "repeat"), place, strict=True), model="m")
    fields = dict(given) if isinstance(given, dict) else {"score": given}
    score, verdicts = fields.pop("score"), fields.pop("verdicts", ())
    if score is None:
        failure = manifest.Failure(kind=fields.get("kind", "infrastructure"), message="It broke.")
        return manifest.EpisodeRow(**named, failure=failure)
    judged = Usage(snapshots=fields.pop("judged_by", ()))
    usage = Usage(calls=1, input_tokens=100, cost=0.01, snapshots=fields.pop("served_by", ()))
    defaults = {"changes": {}, "reply": "", "ending": "finished", "steps": 3, "seconds": 1}
    episode = records.EpisodeRecord(
        start=store_tree({}, store.blobs),
        trajectory=store.blobs.put(b'{"messages": []}'),
        **defaults | {"usage": usage, "sandbox": None} | fields,
    )
    scored = records.ScoreRecord(scores={"workspace": score}, verdicts=verdicts, usage=judged)
    # As in a real folder, a key names the inputs.
    keys = [_put(store, each, each.folder, place, usage.snapshots) for each in (episode, scored)]
    return manifest.EpisodeRow(**named, record=keys[0], scores={SCORING.id: keys[1]})
