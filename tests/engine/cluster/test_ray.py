"""A real Ray cluster of two nodes, which runs only inside a network namespace."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
# With its own process ids too, so that nothing of Ray's can outlive the trial.
UNSHARE = ["unshare", "--net", "--pid", "--mount-proc", "--fork", "--kill-child"]
WORKERS = 4


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    if not find_spec("ray"):
        pytest.skip("Ray is not installed")
    if subprocess.run(
        ["sh", "-c", " ".join([*UNSHARE, "ip link"])], capture_output=True
    ).returncode:
        pytest.skip("Ray is only run in a network namespace, which needs root, unshare and ip")
    result = tmp_path_factory.mktemp("ray") / "result.json"
    # The shell stays as the first process, which reaps the orphans of the killed node.
    script = '"$0" -m tests.engine.cluster.trial "$1"; exit $?'
    command = [*UNSHARE, "sh", "-c", script, sys.executable, result]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr[-4000:]
    return json.loads(result.read_text())


def test_a_cluster_gives_the_threaded_gains_through_failing_calls_and_a_killed_node(trial):
    threads, flaky, killed = trial["threads"], trial["flaky"], trial["killed"]
    assert threads["counts"]["completed"] == 21
    assert all(row["delta"] > 0 for row in threads["gains"])

    assert set(flaky["failed"]) == {429, 500, 0}
    assert killed["processes_killed"] > 2
    for run in (flaky, killed):
        assert run["gains"] == threads["gains"]
        assert run["counts"] == threads["counts"]

    assert flaky["answered"] == threads["calls"]
    dropped = flaky["failed"].count(0)
    assert sum(flaky["calls"].values()) == sum(flaky["answered"].values()) + dropped
    for stage, answered in killed["answered"].items():
        assert answered <= killed["calls"][stage] <= answered + WORKERS, "or was about to be sent"
    repeated = killed["calls"]["agent"] - threads["calls"]["agent"]
    assert 0 <= repeated <= 2 * WORKERS, "only the two-call episodes in flight are lost"
    assert trial["again"]["calls"] == {}, "threads reuse the cluster's records"
    assert trial["again"]["gains"] == threads["gains"]


def test_nodes_call_the_model_for_every_shape_of_memory_within_the_cost_limit(trial):
    assert trial["limited"]["completed"] == trial["limited"]["pending"] == 6
    assert list(trial["deployed"].values()) == [50] * 5
    assert trial["rescored"] == trial["deployed"]
