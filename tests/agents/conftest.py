import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from weave.agents import AgentLimits, Assignment, Tool, ToolError
from weave.agents.patch import NO_PATCH
from weave.agents.spec import build_agent, read_agent_spec
from weave.blobs import MemoryBlobs
from weave.models.spec import open_model, read_model_spec
from weave.sandbox.choice import open_backend
from weave.sandbox.contract import NOTES_FOLDER, SandboxSpec
from weave.suite.schema import Reference
from weave.tree import Entry, text_of

ASSIGNMENT = Assignment("Write out.txt.", datetime(2026, 3, 2, tzinfo=UTC), None, "The code is 7.")
LONG_RESULT = "Each line of this counts.\n" * 3000


@pytest.fixture(scope="module")
def backends():
    opened = {}
    yield lambda name: opened.get(name) or opened.setdefault(name, open_backend(name))
    for backend in opened.values():
        backend.close()


@pytest.fixture
def search():
    def find(arguments):
        if "query" not in arguments:
            raise ToolError("Give a query.")
        if arguments["query"] == "crash":
            raise OSError("the memory crashed")
        return LONG_RESULT if arguments["query"] == "all" else f"{arguments['query']} is 7"

    schema = {"type": "object", "properties": {"query": {"type": "string"}}}
    return Tool("search", "Search the memory.", schema, find)


@pytest.fixture
def attempt(request, backends, server, stop):
    """Runs one agent against a script. Gives the attempt, and the workspace's texts.

    `notes` become the notes folder, and are updated from it afterwards.
    """

    def run(
        agent,
        script,
        *,
        where="bubblewrap",
        model="agent",
        patch=NO_PATCH,
        told=None,
        options=None,
        notes=None,
        **limits,
    ):
        fixture = {"debian": "docker_image", "busybox": "busybox_image"}.get(where)
        if not fixture and sys.platform != "linux":
            pytest.skip("bubblewrap needs Linux")
        image = request.getfixturevalue(fixture) if fixture else None
        answer = script if callable(script) else lambda asked: script[asked.step]
        opened = open_model(read_model_spec(server.model(model, answer, **options or {})), stop)
        blobs = MemoryBlobs()
        built = build_agent(
            read_agent_spec(agent),
            model=opened,
            model_identity=opened.facts.identity,
            model_name=opened.facts.label,
            limits=AgentLimits(**{"max_seconds": 600, **limits}),
            reference=Reference(),
            blobs=blobs,
            patch=patch,
        )
        started = backends("docker" if image else "bubblewrap").start(
            SandboxSpec(image=image),
            {},
            blobs,
            lifetime=900,
            read_only=built.equipment.tree(blobs),
            programs=built.equipment.programs,
        )
        with closing(started) as sandbox:
            if notes is not None:
                tree = {
                    path: Entry("file", blobs.put(text.encode())) for path, text in notes.items()
                }
                sandbox.replace_folder(NOTES_FOLDER, tree, blobs)
            done = built.attempt(replace(ASSIGNMENT, **told or {}), sandbox)
            if notes is not None:
                kept = sandbox.read_folder(NOTES_FOLDER, blobs)
                notes.update({path: text_of(entry, blobs) for path, entry in kept.items()})
            tree = sandbox.snapshot(blobs)
        return done, {path: text_of(entry, blobs) for path, entry in tree.items()}

    return run
