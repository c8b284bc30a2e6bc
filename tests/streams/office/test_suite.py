"""What the office suite promises of its soundness, and of its sameness everywhere."""

import gc
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import weave
from streams.office import VERSION, generation, load
from streams.office.wording import read_data
from weave.errors import InputError
from weave.suite import core_targets
from weave.suite.integrity import stream_problems

# The digests of the fixtures `full` and `light`. A change to either needs a new version.
RELEASED = {2: ("bc680fa125a7", "de68d3994b89")}
SMALL = {"participants": 1, "length": 20, "light": True}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "weave" / "office"


def test_the_released_seed_is_unchanged(full, light):
    assert (full.digest[:12], light.digest[:12]) == RELEASED[VERSION]


def test_its_streams_are_well_formed_and_in_both_splits_and_languages(light):
    assert [p for s in light.streams for p in stream_problems(s, light.blobs)] == []
    assert light.info()["synthetic"]
    sorts = {(stream.split, stream.tasks[0].instruction.isascii()) for stream in light.streams}
    assert sorts == {("dev", True), ("dev", False), ("test", True), ("test", False)}


def test_both_languages_have_the_same_wording():
    def outline(entry):
        return {k: outline(v) for k, v in entry.items()} if isinstance(entry, dict) else None

    assert outline(read_data("en")) == outline(read_data("zh"))


def test_no_blank_is_left_in_what_people_say(light):
    for task in (task for stream in light.streams for task in stream.tasks):
        said = [task.instruction, *(each.content for each in task.reference.messages)]
        assert not re.search(r"\{[a-z_]+\}", "\n".join(said))


def test_the_light_setting_has_the_same_targets_and_preferences(full):
    def asked(suite):
        return [(t.task.instruction, t.task.criteria, t.preferences) for t in core_targets(suite)]

    assert asked(load(participants=2, light=True)) == asked(full)


def test_a_sample_is_proved_in_a_sandbox_and_prints_what_was_recorded():
    suite = load(participants=2, length=20)
    found = weave.validate(suite, sample=2, sandbox="bubblewrap", progress=False)
    assert (found.problems, found.unlike_outputs, found.history_unquoted) == ((), (), 0)
    assert found.replayed >= 10


def test_other_settings_of_the_machine_give_the_same_digest(cache, tmp_path):
    settings = {"PYTHONHASHSEED": "7", "LC_ALL": "POSIX", "TZ": "Asia/Tokyo", "PYTHONUTF8": "0"}
    settings |= {"XDG_CACHE_HOME": str(tmp_path / "other"), "PATH": ""}
    code = f"from streams.office import load; print(load(**{SMALL}).digest)"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | settings)
    assert printed.decode().strip() == load(**SMALL).digest


def test_another_seed_has_other_people_and_more_participants_leave_the_first_alone(cache):
    first, second = (load(seed, **SMALL).streams[0] for seed in (0, 1))
    assert first.tasks[0].speaker != second.tasks[0].speaker
    assert {p.text for p in first.preferences} != {p.text for p in second.preferences}
    more = load(**SMALL | {"participants": 15}).streams
    assert first in more
    assert len({stream.participant for stream in more}) == 15


def test_a_run_keeps_its_suite_for_when_the_generator_is_gone(tmp_path):
    suite = load(**SMALL)
    weave.recall(suite, memories=["recent"], sample=1, out=tmp_path / "run", progress=False)
    assert weave.open_run(tmp_path / "run").suite.digest == suite.digest


def test_racing_loads_agree_and_later_ones_generate_nothing(cache, monkeypatch):
    with ThreadPoolExecutor(2) as pool:
        digests = set(pool.map(lambda _: load(**SMALL).digest, range(2)))
    monkeypatch.delattr(generation, "generate")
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


@pytest.mark.parametrize(
    "option", ["seed=-1", "participants=0", "length=5", "length=1000000", "light=perhaps"]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(InputError, match=option.partition("=")[0]):
        weave.load_suite(f"office?{option}")
