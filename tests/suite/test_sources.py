"""The ways to name a suite."""

import os
import subprocess
import sys

import pytest

import weave
from tests.support.hub_stand_in import COMMIT, hub_stand_in
from tests.support.loopback import loopback_only
from tests.support.suites import code_suite, task, write_suite
from weave.errors import InputError
from weave.suite.dataset.exporting import export_suite
from weave.suite.sources import is_suite_path

FETCH = """
import sys, weave
from tests.support.loopback import loopback_only
with loopback_only():
    print(weave.load_suite("lab/codes@v1").digest)
    print(weave.load_suite("lab/codes", revision=sys.argv[1]).digest)
    try:
        weave.load_suite("lab/codes@v2")
    except weave.errors.SetupError as error:
        print(error)
"""


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("scenarios?sed=2", "'sed'.*Its options: seed, participants"),
        ("scenarios?seed=two", "seed=two is wrong. Input should be a valid int"),
        ("scenarios?participants=0", "greater than or equal to 1"),
        ("scenarios?seed", "as key=value"),
        ("starter?seed=2", "Its options: none"),
        ("scenario?seed=2", "Did you mean 'scenarios'"),
        ("lab/codes", "add a revision: lab/codes@main"),
        ({"a": 1}, "not a dict"),
    ],
)
def test_a_wrong_name_or_option_is_explained_without_the_network(name, expected):
    with loopback_only(), pytest.raises(InputError, match=expected):
        weave.load_suite(name)


def test_only_a_folder_is_a_path(tmp_path):
    (tmp_path / "suites/mine@2").mkdir(parents=True)
    names = ["starter", "scenarios?seed=2", "lab/codes@v1", "suites/mine@2", "./starter", "a/b"]
    assert [name for name in names if is_suite_path(name, tmp_path)] == names[3:]


def test_a_pair_is_two_core_tasks(tmp_path):
    with pytest.raises(InputError, match=r"tasks\[0\].pair: a pair is two core tasks"):
        weave.load_suite(write_suite(tmp_path, {"ann": [task("a", pair="p"), task("b", pair="q")]}))


def test_a_hub_id_is_fetched_at_its_revision(tmp_path, request):
    suite = weave.load_suite(code_suite(tmp_path / "suite"))
    export_suite(suite, tmp_path / "dataset")
    # The Hub's client reads its address once, on import, so this needs a process of its own.
    clean = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    with hub_stand_in("lab/codes", "v1", tmp_path / "dataset") as (address, asked):
        done = subprocess.run(
            [sys.executable, "-c", FETCH, COMMIT],
            env=clean | {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path / "cache")},
            cwd=request.config.rootpath,
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert done.stdout.splitlines()[:2] == [suite.digest] * 2, done.stderr
    assert "lab/codes@v2 could not be fetched" in done.stdout
    assert not [path for path in asked if path.endswith("README.md")]
