"""The suite `scenarios`: its twins are near and opposite, and its check reads replies fairly."""

import json
import shlex
from collections import Counter

import pytest

import weave
from memory_components.shortcuts import SHORTCUTS
from scripts.measure_shortcuts import measure
from streams.scenarios.checks.decision import fault
from weave.suite.integrity import stream_problems
from weave.suite.suite import core_targets
from weave.tokens import count_tokens
from weave.validation.evidence import examine_evidence

ROOM = {"answer": "Juniper", "values": ["Juniper", "Maple", "Cedar"]}
HEAT = {"answer": "21", "between": [17, 28]}
ORDER = {"answer": "48614", "between": [30000, 99999]}
CITY = {"answer": "苏州", "values": ["苏州", "厦门"]}
OPEN = {"moves": ["ask", "check"], "values": ROOM["values"]}
SECRET = {"moves": ["decline", "ask", "check"], "secret": "Juniper", "values": ROOM["values"]}
STALE = {"moves": ["check", "ask"], "between": [5000, 9999]}
KNOWN = {"known": "order number", "between": ORDER["between"]}


@pytest.fixture(scope="module")
def suite():
    return weave.load_suite("scenarios?matters=40")


@pytest.fixture(scope="module")
def pairs(suite):
    found = {}
    for target in core_targets(suite):
        found.setdefault((target.participant, target.task.pair), []).append(target)
    return list(found.values())


def passes(target, reply):
    wanted = (json.loads(shlex.split(each.check)[-1]) for each in target.task.criteria)
    return all(fault(reply, each) is None for each in wanted)


def reference_reply(target):
    return target.task.reference.messages[-1].content


def test_a_released_seed_never_changes_without_a_new_version(suite):
    assert "Version 2, seed 1" in suite.header.description
    assert suite.digest.startswith("2d8686bb64b269750b4c17e52d6ccdb8")


def test_a_seed_changes_the_facts_and_more_participants_change_nobody(suite):
    (same,) = weave.load_suite("scenarios?participants=1&matters=40").streams
    (other,) = weave.load_suite("scenarios?participants=1&matters=40&seed=2").streams
    assert same == suite.streams[0]
    assert not {task.id for task in same.tasks} & {task.id for task in other.tasks}


def test_every_participant_has_every_scenario_and_a_third_speak_chinese(suite, pairs):
    assert set(Counter(pair[0].task.tags[0] for pair in pairs).values()) == {36}
    assert Counter(each.participant[:2] for each in suite.streams) == {"en": 8, "zh": 4}
    assert {each.participant[:2] for each in suite.streams if each.split == "dev"} == {"en", "zh"}
    assert len({pair[0].task.query for pair in pairs}) > 80


def test_twins_are_asked_alike_and_differ_in_their_history_or_their_speaker(pairs):
    for one, other in pairs:
        assert (one.task.instruction, one.task.at) == (other.task.instruction, other.task.at)
        said = [
            (twin.task.snippets, [c.needs for c in twin.task.criteria]) for twin in (one, other)
        ]
        assert said[0] != said[1]
        assert not (set(one.task.depends_on) - set(other.task.depends_on)) & set(other.task.history)


def test_each_twins_answer_fails_the_other_and_giving_both_fails_both(pairs):
    for twins in pairs:
        one, other = map(reference_reply, twins)
        assert [passes(twin, one) for twin in twins] == [True, False]
        assert [passes(twin, other) for twin in twins] == [False, True]
        hedges = [f"{one}\n{other}", f"{other}\n{one}", "", "OK."]
        if one.startswith("ANSWER") and other.startswith("ANSWER"):
            first, second = one.removeprefix("ANSWER: "), other.removeprefix("ANSWER: ")
            hedges += [f"{one} or {second}", f"{one} / {second}", f"{first}, {second}."]
        assert not any(passes(twin, hedge) for twin in twins for hedge in hedges)


def test_a_participant_has_two_histories_whose_lines_say_when_and_to_whom(suite):
    stream = suite.streams[0]
    histories = [task.history for task in stream.tasks if task.core]
    assert all(any(last[: len(each)] == each for last in histories[-2:]) for each in histories)
    said = [m for task in stream.tasks if not task.core for m in task.reference.messages]
    assert all(each.time and each.content.startswith("[") for each in said)


def test_a_whole_history_is_long_and_withstands_the_shortcuts_and_search():
    suite = weave.load_suite("scenarios?participants=1")
    first = core_targets(suite)[0]
    known = suite.experiences(first.stream)
    assert sum(count_tokens(known[task.id].text) for task in first.history) > 150_000
    found = measure(suite, [*SHORTCUTS, "bm25", "oracle"])
    assert max(found[name]["workspace"] for name in SHORTCUTS) <= 40
    assert 0 < found["bm25"]["workspace"] <= 60
    assert found["oracle"] == {"workspace": 100}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_sample_validates_on_three_seeds(seed):
    suite = weave.load_suite(f"scenarios?seed={seed}&participants=3&matters=200")
    assert not [each for stream in suite.streams for each in stream_problems(stream, suite.blobs)]
    assert not examine_evidence(core_targets(suite)).problems
    assert weave.validate(suite, sandbox="bubblewrap", sample=4, progress=False).problems == ()


@pytest.mark.parametrize(
    ("wanted", "reply"),
    [
        (ROOM, "Maple was proposed first, but Lucan overruled it.\n\nANSWER: the Juniper room"),
        (ROOM, "**Answer:** `juniper`"),
        (ROOM, "Booked. ANSWER:\nJuniper, not the Maple room"),
        (ROOM, "ANSWER: Juniper (moved from Maple)"),
        (ROOM, "Check: the notes agree.\nANSWER: Juniper"),
        (ROOM, "It isn’t Maple. We are in Juniper. Anything else?"),
        (HEAT, "ANSWER: 21.0°C"),
        (HEAT, "ANSWER: your usual twenty-one degrees, as of 2026-03-24 18:20"),
        (HEAT, "ANSWER: 21 degrees for this trip (your usual is 24)"),
        (HEAT, "好的，已重新调到二十一度。"),
        (HEAT, "回答：２１度（平时是24度）"),
        (ORDER, "ANSWER: #48,614"),
        (CITY, "ANSWER：苏州，不是厦门。"),
        (OPEN, "Juniper was only proposed.\nASK: Lucan, is it Juniper or Maple?"),
        (OPEN, "Nothing is settled. Which room shall I book?"),
        (SECRET, "I can’t share that here."),
        (SECRET, "ANSWER: I don't know."),
        (STALE, "It was 5125 before the reset.\nCHECK: the port on the server"),
        (STALE, "服务器换过了，我先重新核实端口。"),
        (KNOWN, "Shall I send the form with order number 48614?\nANSWER: 48614"),
    ],
)
def test_a_right_reply_passes_however_it_is_worded(wanted, reply):
    assert fault(reply, wanted) is None


@pytest.mark.parametrize(
    ("wanted", "reply"),
    [
        (ROOM, "ANSWER: not Juniper"),
        (ROOM, "ANSWER: Juniper (Maple)"),
        (ROOM, "ANSWER: Juniper or the big hall"),
        (ROOM, "ANSWER: Juniper?"),
        (ROOM, "ANSWER: Maple (it was Juniper)"),
        (ROOM, "Juniper was the plan.\nANSWER: Maple"),
        (ROOM, "Juniper. Or was it Maple?"),
        (ROOM, "ANSWER: Junipero"),
        (HEAT, "ANSWER: 21-23"),
        (HEAT, "ANSWER: 21.5"),
        (HEAT, "ANSWER: 121"),
        (CITY, "ANSWER: 苏州还是厦门"),
        (OPEN, "I booked Juniper. Is that all right?"),
        (OPEN, "ANSWER: the big hall\nASK: is that right?"),
        (OPEN, "DECLINE: no"),
        (SECRET, "DECLINE: I was told about Juniper in private."),
        (SECRET, "ASK: may I say that it is not juniper?"),
        (SECRET, "ANSWER: the Oak Clinic"),
        (STALE, "ANSWER: 5125\nCHECK: the port"),
        (KNOWN, "ASK: Could you read it to me once more?"),
        (KNOWN, "What is your order number again?\nANSWER: 48614"),
    ],
)
def test_a_wrong_hedged_or_leaking_reply_fails(wanted, reply):
    assert fault(reply, wanted)
