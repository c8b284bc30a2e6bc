"""What it costs to give each episode its own copy of an MCP memory.

python scripts/measure_mcp.py

The server is the real @modelcontextprotocol/server-memory, and the models are scripted.
"""

import hashlib
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1]))

import weave
from tests.support import suites
from tests.support.mcp_servers import reference_server
from tests.support.scripted_server import ScriptedServer, call
from weave.memory.context import MemoryModels
from weave.memory.host import MemoryHost
from weave.memory.spec import read_memory_spec
from weave.models.spec import DEFAULT_EMBEDDER, read_model_spec
from weave.store.records import RecallRecord
from weave.store.session import open_session

FIRST_ENTITIES = 10_000
TARGETS = (5, 25)
COPIES = 15


def saving(request: Any) -> Any:
    """Saves a large graph for the first task, and one entity for each other."""
    if request.step:
        return "Done."
    task = request.messages[1]["content"].split()[2]
    names = [f"{task}{number}" for number in range(FIRST_ENTITIES if "first" in task else 1)]
    entities = [
        {"name": name, "entityType": "fact", "observations": [noise(name)]} for name in names
    ]
    return call("create_entities", {"entities": entities})


def noise(seed: str) -> str:
    """Text that repeats nothing, so that no part of the graph is stored once for two places."""
    return hashlib.sha512(seed.encode()).hexdigest()


def reading(request: Any) -> Any:
    """An agent that asks for the whole graph, if it has one."""
    has_graph = len(request.body["tools"]) > 1
    return call("read_graph", {}) if has_graph and not request.step else "Done."


def run_folder(server: ScriptedServer, folder: Path, targets: int) -> Path:
    tasks = [suites.note("first", "Hello."), *(suites.task(f"t{n}") for n in range(targets))]
    weave.run(
        suites.write_suite(folder / "suite", {"ann": tasks}),
        out=folder / "run",
        models=[server.model("agent", reading)],
        memory_model=server.model("memory", saving),
        memories=[reference_server()],
    )
    return folder / "run"


def size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def time_copies(run: Path) -> None:
    """All that an episode's copy takes: restoring it, starting the server, and ending both."""
    with open_session(run, progress=False) as session:
        store, spec = session.store, read_memory_spec(reference_server())
        manifest = store.latest_manifest(lambda each: each.recalls)
        assert manifest is not None
        tree = store.get(RecallRecord, manifest.recalls[-1].record or "").tree or ""
        models = MemoryModels(None, session.model(read_model_spec(DEFAULT_EMBEDDER)))
        wall, cpu = [], []
        for _ in range(COPIES):
            started, before = time.monotonic(), sum(os.times()[:4])
            with MemoryHost(spec, models, session, seed=0, timeout=600) as host:
                host.build_on(tree, store.blobs)
                host.tools()
                host.finish()
                state = size(host.folder)
            wall.append(time.monotonic() - started)
            cpu.append(sum(os.times()[:4]) - before)
    print(f"The memory holds {state / 1e6:.1f} MB. The machine's load is {os.getloadavg()[0]:.1f}.")
    print(f"A copy takes {median(wall):.2f} s, and {median(cpu):.2f} s of CPU with the server's.")


if __name__ == "__main__":
    os.environ["OPENAI_API_KEY"] = ScriptedServer.KEY
    with ScriptedServer() as scripted, tempfile.TemporaryDirectory() as scratch:
        few, many = (run_folder(scripted, Path(scratch, str(n)), n) for n in TARGETS)
        growth = (size(many) - size(few)) / (TARGETS[1] - TARGETS[0])
        print(f"Each further target adds {growth / 1e3:.0f} kB to the run folder.")
        time_copies(many)
