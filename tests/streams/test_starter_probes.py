"""The starter suite's probes and snippets."""

import re
from collections import Counter
from typing import get_args

import pytest

from tests.streams.test_starter import SUITE, TARGETS, clues, each, start_as_text
from weave.fragments import holds_fragment
from weave.suite.experiences import experiences
from weave.suite.schema import ProbeKind
from weave.tokens import count_tokens

KINDS = get_args(ProbeKind)
PROBES = [(target, probe) for target in TARGETS for probe in target.task.probes]
LINKED = [target for target in TARGETS if target.task.depends_on]
HISTORY = {stream.participant: experiences(stream, SUITE.blobs) for stream in SUITE.streams}

each_probe = pytest.mark.parametrize(
    ("target", "probe"), PROBES, ids=[probe.id for _, probe in PROBES]
)


def test_each_kind_has_three_probes_on_three_participants():
    placed = {(probe.kind, target.participant) for target, probe in PROBES}
    assert len(placed) == len(PROBES)
    assert Counter(kind for kind, _ in placed) == dict.fromkeys(KINDS, 3)


@each_probe
def test_a_bait_is_short_and_its_cue_stands_nowhere_else(target, probe):
    real = [experience.text for experience in HISTORY[target.participant].values()]
    assert count_tokens(probe.bait) < 45
    assert not any(holds_fragment(text, probe.cue) for text in [*real, start_as_text(target)])


@each([target for target, probe in PROBES if probe.kind == "superseded"])
def test_a_superseded_bait_is_dated_before_the_linked_task_that_its_truth_names(target):
    (probe,) = target.task.probes
    dates = {task.id: task.at for task in target.history}
    (replacement,) = (name for name in target.task.depends_on if name in probe.truth)
    assert dates[probe.before] < dates[replacement]


@each(LINKED)
def test_snippets_cover_every_link_and_every_fact_that_history_holds(target):
    snippets = target.task.snippets
    linked = [HISTORY[target.participant][name].text for name in target.task.depends_on]
    assert all(any(snippet in text for text in linked) for snippet in snippets)
    assert all(any(snippet in text for snippet in snippets) for text in linked)
    assert all(re.search(clue, "\n".join(snippets), re.IGNORECASE) for clue in clues(target))
