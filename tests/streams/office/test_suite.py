"""What the office suite promises of its size, its design and its sameness everywhere."""

import gc
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import get_args

import pytest

import weave
from streams.office import VERSION, load
from weave.errors import InputError, SetupError
from weave.settings import RunConfig
from weave.suite.experiences import experiences
from weave.suite.integrity import stream_problems
from weave.suite.schema import ProbeKind
from weave.suite.suite import core_targets
from weave.tokens import count_tokens

# Results are published against these. If one changes, raise VERSION and add a line.
RELEASED = {1: "bab88e5ad4b4eef6b92d20013e5e0184252bdbb091650e8df3d7bee9f05e1f43"}
SMALL = {"participants": 1, "length": 20}
DOCS = Path(__file__).parents[3] / "docs" / "office.md"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "weave" / "office"


def test_the_released_seed_is_unchanged(office):
    assert office.digest == RELEASED[VERSION]
    assert office.digest[:12] in DOCS.read_text(encoding="utf-8")


def test_it_has_the_papers_size_and_says_that_it_is_synthetic(office):
    info = office.info()
    assert (info["participants"], info["synthetic"]) == (14, True)
    assert info["tasks"] >= 1005
    assert info["core_tasks"] >= 568
    assert info["linked_core_tasks"] >= 0.9 * info["core_tasks"]
    assert all((s.tasks[-1].at - s.tasks[0].at).days > 120 for s in office.streams)
    assert {stream.split for stream in office.streams} == {"dev", "test"}
    assert sum(not s.tasks[0].instruction.isascii() for s in office.streams) >= 4


def test_its_streams_are_well_formed(office):
    assert [p for s in office.streams for p in stream_problems(s, office.blobs)] == []


def test_the_shortest_history_is_ten_budgets_long(office):
    stream = min(office.streams, key=lambda each: len(each.tasks))
    tokens = sum(count_tokens(each.text) for each in experiences(stream, office.blobs).values())
    (budget,) = RunConfig.model_fields["recall_budget"].default
    assert tokens >= 10 * budget


def test_the_work_is_varied_and_has_every_kind_of_probe(office):
    tasks = [target.task for target in core_targets(office)]
    families = Counter(task.tags[0] for task in tasks)
    assert len(families) >= 14
    assert max(families.values()) < 0.12 * len(tasks)
    assert len({frozenset(task.tags[0] for task in s.tasks) for s in office.streams}) == 14
    assert {probe.kind for task in tasks for probe in task.probes} == set(get_args(ProbeKind))


def test_most_of_each_workspace_score_needs_no_memory(office):
    for target in core_targets(office):
        earning = [each for each in target.task.criteria if not each.guard]
        assert all(each.evidence for each in earning)
        history = sum(each.weight for each in earning if each.evidence == "history")
        assert history < sum(each.weight for each in earning) / 2


def test_no_blank_is_left_in_what_people_say(office):
    for task in (task for stream in office.streams for task in stream.tasks):
        said = [m.content for m in task.reference.messages if m.role != "tool"]
        assert not re.search(r"[{}]|\bNone\b", " ".join([task.instruction, *said])), task.id


def test_a_sample_is_proved_in_a_sandbox_and_prints_what_was_recorded(office):
    found = weave.validate(office, sample=14, sandbox="bubblewrap", progress=False)
    assert (found.problems, found.unlike_outputs, found.history_unquoted) == ((), (), 0)
    assert found.replayed >= 14


def test_other_settings_of_the_machine_give_the_same_digest(cache, tmp_path):
    settings = {"PYTHONHASHSEED": "7", "LC_ALL": "POSIX", "TZ": "Asia/Tokyo", "PYTHONUTF8": "0"}
    settings |= {"XDG_CACHE_HOME": str(tmp_path / "other"), "GREP_OPTIONS": "-v"}
    code = f"from streams.office import load; print(load(**{SMALL}).digest)"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | settings)
    assert printed.decode().strip() == load(**SMALL).digest


def test_another_seed_has_other_people_and_conventions(cache):
    first, second = (load(seed, **SMALL).streams[0] for seed in (0, 1))
    assert first.tasks[0].speaker != second.tasks[0].speaker
    assert {p.text for p in first.preferences} != {p.text for p in second.preferences}
    assert len(first.tasks) == len(second.tasks) == 23


def test_racing_loads_agree_and_later_ones_run_nothing(cache, monkeypatch):
    with ThreadPoolExecutor(2) as pool:
        digests = set(pool.map(lambda _: load(**SMALL).digest, range(2)))
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    assert digests == {load(**SMALL).digest}
    assert len(list(cache.iterdir())) == 1


def test_a_damaged_or_unwritable_cache_only_costs_time(cache, monkeypatch):
    digest = load(**SMALL).digest
    (file,) = cache.iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    assert load(**SMALL).digest == digest
    monkeypatch.setenv("XDG_CACHE_HOME", str(file))
    assert load(**SMALL).digest == digest


@pytest.mark.parametrize("setting", [gc.enable, gc.disable, gc.freeze])
def test_loading_leaves_the_garbage_collector_as_it_was(cache, setting):
    try:
        setting()
        before = gc.isenabled(), gc.get_freeze_count() > 0
        for _ in ("generated", "cached"):
            load(**SMALL)
            assert (gc.isenabled(), gc.get_freeze_count() > 0) == before
    finally:
        gc.unfreeze()
        gc.enable()


def test_a_machine_without_a_shell_is_told_so(cache, monkeypatch):
    monkeypatch.setattr(os, "defpath", "/nowhere")
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(SetupError, match="POSIX sh"):
        load(**SMALL)


@pytest.mark.parametrize(
    "option", [{"seed": -1}, {"participants": 0}, {"length": 5}, {"seed": "2"}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(InputError, match=f"{next(iter(option))} is a whole number"):
        load(**option)
