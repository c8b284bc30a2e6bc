"""Random series of real commands, in one folder and in two that are then merged."""

import random
import re
from functools import partial
from pathlib import Path

import pytest

import weave
from tests.engine.test_stop_early import Adds, Gives
from tests.support import suites

PEOPLE, TARGETS = 9, 3
RUBRIC = """
def scaled(submission):
    with open("scale") as file:
        return {"workspace": float(submission.work.reply) * float(file.read())}
"""
SELECTIONS = [{}, {}, {"sample": 11}, {"sample": 18}, {"participants": ["p0", "p1"]}]


@pytest.fixture
def command(tmp_path, monkeypatch):
    def stream(person):
        asked = {"reference": {}, "criteria": [{"text": "It is good."}], "environment": "none"}
        tasks = (suites.task(f"t{at}", f"{person}, {at}", **asked) for at in range(TARGETS))
        return [suites.note("n", "Hello."), *tasks]

    streams = {f"p{person}": stream(person) for person in range(PEOPLE)}
    suite = weave.load_suite(suites.write_suite(tmp_path / "suite", streams))
    (tmp_path / "code").mkdir()
    (tmp_path / "code" / "rubric.py").write_text(RUBRIC)
    monkeypatch.chdir(tmp_path)

    def run(out, points, scale, **settings):
        Path("scale").write_text(str(scale))
        memories = [{name: partial(Gives, points=each)} for name, each in points.items()]
        agent = {"agent": Adds, "rubric": "code/rubric.py:scaled", "models": ["openai/never-asked"]}
        return weave.run(suite, out=out, memories=memories, progress=False, **agent, **settings)

    return run


def scores(run):
    rows = run.episodes().filter(status="completed")["arm", "participant", "task", "workspace"]
    return {tuple(place): score for *place, score in rows.rows()}


def assert_as_a_fresh_run(run, points, scale):
    for (arm, person, task), score in scores(run).items():
        added = 0 if arm == "none" else points[arm] + (int(person[1]) + int(task[1])) % 3 - 1
        assert score == (50 + added) * scale
    unneeded = set(run.episodes().filter(status="not_needed")["arm"])
    assert all(level < 0.05 for arm, level in run.gains()["arm", "level"].rows() if arm in unneeded)


def assert_shown_or_named(whole, part, name):
    said = " ".join(whole.warnings())
    named = re.search(
        rf"{name} is not shown|in full: [\d, ]*{name[-1]}|version of the rubric", said
    )
    assert named or scores(part).keys() <= scores(whole).keys()


def series(command, chance, out, length):
    """Run some commands, with an edit now and then, and check the folder after each."""
    points, latest, scale, done, settled = {"a": 40, "b": 0}, {}, 1, [], {}
    for _ in range(length):
        edit = chance.choice(["memory", "rubric", *[None] * 6])
        points["a"] -= edit == "memory"
        scale /= 2 if edit == "rubric" else 1
        chosen = {name: points[name] for name in chance.choice(["a", "b", "ab"])}
        if edit == "rubric" or any(latest.get(name, own) != own for name, own in chosen.items()):
            settled = {}
        latest |= chosen
        selection = chance.choice(SELECTIONS)
        done.append(command(out, chosen, scale, stop_early=chance.random() < 0.6, **selection))
        whole = done[-1].current()
        assert_as_a_fresh_run(whole, latest, scale)
        for number, part in enumerate(done, 1):
            assert_shown_or_named(whole, part, f"Invocation {number}")
        # What is smaller than a run of the whole suite changes nothing of its answer.
        answers = {row[0]: row for row in whole.gains()["arm", "pairs", "delta", "level"].rows()}
        if not selection:
            settled |= {name: answers[name] for name in chosen}
        assert settled.items() <= answers.items()
    return whole, latest, scale


@pytest.mark.parametrize("seed", range(3))
def test_commands_in_one_folder_add_up(command, seed):
    series(command, random.Random(seed), "run", 4)


@pytest.mark.parametrize("seed", range(3))
def test_folders_merge_into_what_one_run_would_give_or_are_refused(command, seed):
    chance = random.Random(seed)
    first, points, scale = series(command, chance, "first", 2)
    second, other_points, other_scale = series(command, chance, "second", 1)
    try:
        merged = weave.merge(first, second, out="merged")
    except weave.WeaveError as refusal:
        edited = scale != other_scale or points | other_points != other_points | points
        assert edited or "--stop-early on targets of its own" in str(refusal)
        return
    assert_as_a_fresh_run(merged, points | other_points, scale)
    for part in (first, second):
        assert_shown_or_named(merged, part, part.folder.name)


def test_no_halves_are_pooled_whose_rubric_read_different_files(command):
    first = command("first", {"a": 40}, 1, participants=["p0"])
    second = command("second", {"a": 40}, 0.5, participants=["p1"])
    with pytest.raises(weave.WeaveError, match="the file scale, which the rubric scaled reads"):
        weave.merge(first, second, out="merged")
    shown = command("first", {"a": 40}, 0.5, participants=["p1"]).current()
    assert scores(shown) == scores(second)
