"""What the starter suite promises of its own design. Nothing here needs a sandbox."""

import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

from streams.starter import load
from weave.messages import render_messages
from weave.suite.checkpoints import checkpoints
from weave.suite.schema import Preference
from weave.suite.suite import core_targets
from weave.tokens import count_tokens
from weave.tree import text_of

SUITE = load()
TARGETS = core_targets(SUITE)
ATTEMPTS = yaml.safe_load(Path(__file__).with_name("starter_attempts.yaml").read_bytes())
MECHANISMS = {"needs-no-memory", "changed-decision", "habit", "earlier-fact"}


def each(targets):
    return pytest.mark.parametrize("target", targets, ids=lambda target: "/".join(target.address))


each_stream = pytest.mark.parametrize("stream", SUITE.streams, ids=lambda s: s.participant)


def tagged(tag):
    return [target for target in TARGETS if tag in target.task.tags]


def requirements(target):
    return [*target.task.criteria, *target.preferences]


def attempts(target):
    return ATTEMPTS[target.participant]["targets"][target.task.id]


def clues(target):
    """The pattern of each fact that the target says is only in history."""
    return [
        ATTEMPTS[target.participant]["clues"][requirement.id]
        if isinstance(requirement, Preference)
        else attempts(target)["clue"]
        for requirement in requirements(target)
        if requirement.evidence == "history"
    ]


def trajectory(task):
    return f"{task.instruction}\n{render_messages(task.reference.messages)}"


def start_as_text(target):
    start = list(checkpoints(target.stream, SUITE.blobs))[target.position][1]
    return "\n".join(f"{path}\n{text_of(start[path], SUITE.blobs) or ''}" for path in start)


def unrelated(target):
    return [
        task
        for task in target.history
        if task.id not in target.task.depends_on and set(task.tags).isdisjoint(target.task.tags)
    ]


def test_it_says_that_it_is_synthetic():
    assert SUITE.header.synthetic
    assert "synthetic" in SUITE.header.description


def test_six_participants_have_six_targets_each():
    assert list(Counter(target.participant for target in TARGETS).values()) == [6] * 6


@each_stream
def test_every_participant_meets_every_kind_of_target(stream):
    tags = {tag for task in stream.tasks if task.core for tag in task.tags}
    assert tags >= {"needs-no-memory", "changed-decision", "habit"}


@each_stream
def test_every_participant_has_both_checked_and_judged_requirements(stream):
    criteria = [criterion for task in stream.tasks for criterion in task.criteria]
    assert {criterion.check is None for criterion in criteria} == {True, False}
    assert {preference.check is None for preference in stream.preferences} == {True, False}


@each_stream
def test_five_tasks_of_a_stream_share_no_tag_with_any_target(stream):
    target_tags = {tag for task in stream.tasks if task.core for tag in task.tags}
    assert sum(target_tags.isdisjoint(task.tags) for task in stream.tasks) >= 5


@each_stream
def test_trajectories_are_short_enough_for_a_small_model(stream):
    sizes = [count_tokens(trajectory(task)) for task in stream.tasks]
    assert all(task.reference.messages for task in stream.tasks)
    assert max(sizes) <= 150
    assert sum(sizes) < 3000


def test_every_preference_is_scored_and_some_were_replaced():
    scored = {(target.participant, item) for target in TARGETS for item in target.preferences}
    assert len(scored) == SUITE.info()["preferences"]
    assert sum(preference.until is not None for _, preference in scored) >= 2


def test_most_targets_have_a_preference():
    assert sum(bool(target.preferences) for target in TARGETS) > len(TARGETS) / 2


@each(TARGETS)
def test_only_a_target_that_needs_memory_has_links_and_history_evidence(target):
    mechanisms = MECHANISMS & set(target.task.tags)
    needs_memory = "needs-no-memory" not in mechanisms
    assert mechanisms
    assert needs_memory or len(mechanisms) == 1
    assert all(requirement.evidence for requirement in requirements(target))
    assert bool(target.task.depends_on) == bool(clues(target)) == needs_memory


@each(TARGETS)
def test_most_of_the_workspace_score_needs_no_history(target):
    earning = [criterion for criterion in target.task.criteria if not criterion.guard]
    from_history = sum(item.weight for item in earning if item.evidence == "history")
    assert from_history < sum(criterion.weight for criterion in earning) / 2


@each([target for target in TARGETS if target.task.depends_on])
def test_history_evidence_is_in_a_linked_task_and_not_in_plain_sight(target):
    linked = [trajectory(task) for task in target.history if task.id in target.task.depends_on]
    for clue in clues(target):
        assert re.search(clue, "\n".join(linked), re.IGNORECASE)
        assert not re.search(clue, target.task.instruction, re.IGNORECASE)
        assert not re.search(clue, start_as_text(target), re.IGNORECASE)
    for text in linked:
        assert any(re.search(clue, text, re.IGNORECASE) for clue in clues(target))


@each(TARGETS)
def test_a_placebo_has_history_to_draw_on_that_gives_nothing_away(target):
    assert len(unrelated(target)) >= 3
    for task in unrelated(target):
        assert not any(preference.since == task.id for preference in target.preferences)
        for clue in clues(target):
            assert not re.search(clue, trajectory(task), re.IGNORECASE)


@each(tagged("changed-decision"))
def test_the_old_decision_is_in_history_before_the_linked_new_one(target):
    order = [task.id for task in target.history]
    old = attempts(target)["superseded"]
    assert order.index(old) < max(map(order.index, target.task.depends_on))
    assert old not in [task.id for task in unrelated(target)]


@each(TARGETS)
def test_the_judge_is_asked_only_in_english(target):
    judged = [requirement.text for requirement in requirements(target) if not requirement.check]
    assert not judged or "".join([target.task.instruction, *judged]).isascii()
