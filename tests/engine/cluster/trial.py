"""Runs one study on threads and then on a real two-node Ray cluster, and prints both as JSON.

Ray probes cloud metadata addresses, so this refuses to run outside a network namespace that has
nothing but loopback. The test starts it under `unshare`.
"""

import contextlib
import ctypes
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from unittest.mock import patch

import psutil

import weave
from tests.arms.test_deployed import Served, searching_agent
from tests.support import suites
from tests.support.scripted_server import Fail, ScriptedServer, verdict
from weave.models.hosted import HostedModel

STREAMS = {"ann": [1, 1, 0], "bo": [1, 0], "cy": [0, 1]}
KILL_AT_CALL = 14


def isolate(home):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This is no empty network namespace.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    os.environ.update(
        HOME=str(home),
        RAY_TMPDIR=str(home),
        RAY_USAGE_STATS_ENABLED="0",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
    )


def start_cluster():
    from ray.cluster_utils import Cluster

    size = {"num_cpus": 1, "object_store_memory": 80 * 2**20}
    cluster = Cluster(initialize_head=True, head_node_args={**size, "include_dashboard": False})
    second = cluster.add_node(**size)
    os.environ["RAY_ADDRESS"] = cluster.address
    return cluster, second


def hide(folder):
    """Give this process a folder that the cluster, which is running already, sees empty."""
    new_mount_namespace = 0x20000
    assert ctypes.CDLL(None).unshare(new_mount_namespace) == 0
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", folder], check=True)


def kill(node):
    """As a power cut would: the node's daemon and all under it, with no warning."""
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    processes = [raylet, *raylet.children(recursive=True)]

    for each in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            each.kill()
    return len(processes)


def summary(run):
    spend = run.spend().filter(manifest=run.manifest)
    return {
        "gains": run.gains().to_dicts(),
        "counts": run.counts(),
        "calls": dict(spend["stage", "calls"].iter_rows()),
    }


class Provider:
    """A scripted agent and judge that can fail a fifth of their calls, and kill a node."""

    def __init__(self):
        self.reset()

    def reset(self, failing=0.0, victim=None):
        self.answered = {"agent": 0, "judge": 0}
        self.failed = []
        self.processes_killed = None
        self._failing, self._victim = failing, victim
        self._random = random.Random(7)
        self._counting = threading.Lock()

    def __call__(self, request):
        with self._counting:
            if self._random.random() < self._failing:
                self.failed.append((429, 500, 0)[len(self.failed) % 3])
                return Fail(self.failed[-1])
            self.answered[request.model] += 1
            if self._victim and self.answered["agent"] >= KILL_AT_CALL and sandboxed(self._victim):
                self.processes_killed, self._victim = kill(self._victim), None
        if request.model == "judge":
            return verdict("unknown" not in request.text)
        return suites.code_agent(request)


def sandboxed(node):
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    with contextlib.suppress(psutil.NoSuchProcess):
        return any(each.name() == "bwrap" for each in raylet.children(recursive=True))


def study(folder, server, provider):
    liked = [{"id": "sure", "text": "No guess is written down."}]
    streams = {
        name: {"tasks": suites.code_stream(name, flags), "preferences": liked}
        for name, flags in STREAMS.items()
    }
    return {
        "suite": suites.write_suite(folder / "suite", streams),
        "models": [server.model("agent", provider, retries=12)],
        "judge": server.model("judge", provider, retries=12),
        "memories": ["bm25", "oracle"],
        "workers": 4,
    }


def other_shapes(folder, server):
    """Memories that the agent consults or teaches, a cost limit, and scoring again."""
    agent = server.model("searching", searching_agent, input_price=1000, output_price=0)
    deployed = {
        "suite": suites.code_suite(folder / "codes", {"ann": [1, 1]}),
        "models": [agent],
        "memories": ["bm25", Served, "archive"],
        "delivery": "tool",
        "learn_from": ["reference", "own"],
        "executor": "ray",
    }
    with patch.object(HostedModel, "complete", side_effect=AssertionError("the driver called")):
        limited = suites.run(out=folder / "limited", **deployed, max_cost=0.001).counts()
        run = suites.run(out=folder / "limited", **deployed)
        scored = weave.rescore(run, rubric="checks", executor="ray", progress=False)
    return {
        "limited": limited,
        "deployed": dict(run.gains().select("arm", "delta").rows()),
        "rescored": dict(scored.gains().filter(rubric="checks").select("arm", "delta").rows()),
    }


def trial(folder, second):
    found, provider = {}, Provider()
    os.environ["OPENAI_API_KEY"] = ScriptedServer.KEY
    with ScriptedServer() as server:
        settings = study(folder, server, provider)
        found |= other_shapes(folder, server)
        for name, executor, conditions in (
            ("threads", "threads", {}),
            ("flaky", "ray", {"failing": 0.2}),
            ("killed", "ray", {"victim": second}),
        ):
            provider.reset(**conditions)
            run = suites.run(out=folder / name, executor=executor, **settings)
            found[name] = summary(run) | {
                "answered": provider.answered,
                "failed": provider.failed,
                "processes_killed": provider.processes_killed,
            }
        found["again"] = summary(suites.run(out=folder / "killed", **settings))
    return found


def main():
    # Short, since Ray puts sockets there.
    with tempfile.TemporaryDirectory(prefix="ray", dir="/tmp", ignore_cleanup_errors=True) as name:
        home = Path(name)
        isolate(home)
        (home / "private").mkdir()
        cluster, second = start_cluster()
        try:
            hide(home / "private")
            found = trial(home / "private", second)
        finally:
            cluster.shutdown()
    Path(sys.argv[1]).write_text(json.dumps(found))


if __name__ == "__main__":
    main()
