"""An episode's files outside its workspace."""

import pytest

import weave
from tests.support import suites
from weave.agents import Agent, Attempt
from weave.blobs import MemoryBlobs
from weave.episode import Episode, Sandboxes, run_episode
from weave.sandbox import NOTES_FOLDER
from weave.suite import core_targets
from weave.tree import Entry, load_tree, store_tree, text_of

WHOLE = {"native": {"workdir": "/srv", "user": "nobody", "verifier": {"script": {"command": ":"}}}}


class Runs(Agent):
    def __init__(self, command):
        self.command = command

    def attempt(self, assignment, sandbox):
        return Attempt(reply=sandbox.execute(self.command, timeout=60).output)


def episode_of(folder, command, sandbox="bubblewrap", environment=None):
    suite = suites.write_suite(folder, {"ann": [suites.task("t")]}, environment=environment or {})
    (target,) = core_targets(weave.load_suite(suite))
    blobs = MemoryBlobs()

    def tree(texts):
        files = {path: Entry("file", blobs.put(text.encode())) for path, text in texts.items()}
        return store_tree(files, blobs)

    archive = tree({f"archive/{n // 100}/{n}.txt": f"Task {n}.\n" for n in range(2000)})
    notes = tree({"a.md": "old\n", "gone.md": ""})
    episode = Episode(Runs(command), target, tree({}), blobs.put(b""), 0, 60, archive, notes)
    with Sandboxes(sandbox) as sandboxes:
        record = run_episode(episode, sandboxes, blobs)
    final = load_tree(record.notes, blobs)
    return record, {path: text_of(entry, blobs) for path, entry in final.items()}


@pytest.mark.parametrize(
    ("sandbox", "environment"),
    [("bubblewrap", None), pytest.param("docker", WHOLE, marks=pytest.mark.docker)],
)
def test_the_archive_is_read_only_and_the_notes_come_back(tmp_path, request, sandbox, environment):
    if sandbox == "docker":
        environment = environment | {"image": request.getfixturevalue("docker_image")}
    command = (
        f"cd {NOTES_FOLDER}; rm -f /weave/archive/12/1234.txt 2>/dev/null; rm gone.md; "
        "grep -rh 1234 /weave/archive >> a.md"
    )
    record, notes = episode_of(tmp_path, command, sandbox, environment)
    assert (record.changes, notes) == ({}, {"a.md": "old\nTask 1234.\n"})


@pytest.mark.parametrize(
    ("command", "left"),
    [
        (f"rm -r {NOTES_FOLDER}; ln -s /usr {NOTES_FOLDER}", []),
        (f"truncate -s 65M {NOTES_FOLDER}/huge", ["a.md", "gone.md"]),
    ],
)
def test_spoilt_notes_do_not_cost_the_workspace(tmp_path, command, left):
    record, notes = episode_of(tmp_path, f"echo done > out.txt; {command}")
    assert (list(record.changes), sorted(notes)) == (["out.txt"], left)
