"""No rule without a model gives what the office suite's targets need, and the oracle does."""

import re
from collections import Counter

import pytest

from memory_components.shortcuts import SHORTCUTS
from scripts.measure_office import contents
from scripts.measure_shortcuts import measure
from streams.office import load
from weave.suite import Suite, core_targets, sufficiency


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_shortcuts_and_bm25_stay_within_their_limits(seed):
    # One stream at full size, in each language by turns. scripts/measure_shortcuts.py has all.
    suite = load(seed, participants=2)
    suite = Suite(suite.header, [suite.streams[seed % 2]], suite.blobs, suite.check_files)
    found = measure(suite, [*SHORTCUTS, "bm25", "oracle"])
    assert found.pop("oracle") == {"workspace": 100, "preference": 100}
    assert max(found.pop("bm25").values()) <= 60
    assert max(value for figures in found.values() for value in figures.values()) <= 40


def test_histories_are_long_and_their_evidence_comes_by_five_channels(full):
    found = contents(full)
    assert found["history_tokens"]["least"] >= 1_000_000
    assert found["trajectory_tokens"]["median"] >= 8_000
    assert found["trajectory_tokens"]["most"] > 100_000
    # Or keeping one speaker's words would be enough of a memory.
    assert min(found[f"{role}_tokens"]["least"] for role in ("user", "assistant")) >= 10 * 4_000
    for shares in found["channel_percent"].values():
        assert len(shares) == 5
        assert max(shares.values()) <= 30
    assert found["tags"]["know-how"] >= found["targets"] / 4
    assert set(found["needs_by_tasks"]) == {1, 2, 3}
    assert len(found["probes"]) == 6


def test_no_value_of_a_preference_is_worth_guessing(full):
    preferences = [each for stream in full.streams for each in stream.preferences]
    for name in ("copy", "tag", "closing", "courtesy"):
        texts = Counter(each.text for each in preferences if each.id.startswith(name))
        # A firm is sometimes given another's value.
        assert len(texts) >= 0.75 * texts.total() > 30


def test_an_earlier_message_gives_the_subject_tag_that_is_still_in_force(light):
    shown = 0
    for target in core_targets(light):
        (tag,) = (each for each in target.preferences if each.id.startswith("tag"))
        for earlier in target.history:
            text = light.experiences(target.stream)[earlier.id].text
            subject = re.search(rf".*\[{tag.needs[0].value[0]}\].*", text)
            if subject and tag.applies_to[0] in earlier.tags:
                recall = "\n".join([*text.splitlines()[:2], subject[0]])
                findings = sufficiency(target, recall).findings
                assert next(each for each in findings if each.need.requirement is tag).given
                shown += 1
    assert shown
