"""A wrong suite is refused with the file, the place and the fix."""

import os
import re

import pytest

import weave
from tests.support import suites
from tests.support.suites import note, task
from weave.blobs import FolderBlobs
from weave.errors import InputError
from weave.hashing import canonical_json

STREAM = "participant: ann\ntasks:\n  - id: a\n    at: 2026-03-02\n    instruction: Do it.\n"


def refusal(folder):
    with pytest.raises(InputError) as caught:
        weave.load_suite(folder)
    return str(caught.value)


@pytest.fixture
def with_stream(tmp_path):
    def write(text):
        suites.write_suite(tmp_path, {"ann": []})
        (tmp_path / "ann" / "stream.yaml").write_text(text, encoding="utf-8")
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("extra", "line", "said"),
    [
        ("    depend_on: [a]\n", 6, "unknown key. Did you mean 'depends_on'?"),
        ("    criteria:\n      - text: x\n        chek: y\n", 8, "Did you mean 'check'?"),
        ("    environment: {limits: {memory: 5}}\n", 6, "Did you mean 'memory_mb'?"),
        ("  - {id: a, at: 2026-03-03, instruction: x}\n", 6, "duplicate id 'a'"),
        ("    depends_on: [zzz]\n", 6, "has no task 'zzz'"),
        ("    depends_on: [a]\n", 6, "not an earlier task"),
        ("    depends_on: [b]\n  - {id: b, at: 2026-03-03, instruction: x}\n", 6, "not an earlier"),
        ("    inputs:\n      ../x: y\n", 7, "leaves the workspace"),
        ("    inputs:\n      /etc/x: y\n", 7, "leaves the workspace"),
        ("    inputs:\n      C:\\x: y\n", 7, "leaves the workspace"),
        ("    inputs:\n      a\\b: y\n", 7, "separate folders with '/'"),
        ("    inputs:\n      a: {link: /etc}\n      a/passwd: x\n", 6, "lies beneath 'a'"),
        ("    inputs:\n      a: {from: ../../../x}\n", 7, "outside the suite's folder"),
        ("    inputs:\n      a: [1, 2]\n", 7, "in quotes"),
        ("    inputs:\n      empty.txt:\n", 7, 'For an empty file, write ""'),
        ("    instruction: Again.\n", 6, "stands twice"),
        ("    core: perhaps\n", 6, "expected true or false"),
        ("    tags: a, b\n", 6, "a list, like [a, b]"),
        ("    criteria: [{text: x, weight: 0}]\n", 6, "greater than 0"),
        ("    criteria: [{text: x, weight: .nan}]\n", 6, "expected a number"),
        ("    criteria: [{text: x, check: ' '}]\n", 6, "this is empty"),
        ("    criteria: [{text: x, check: }]\n", 6, "this is empty"),
        ("    criteria: [{text: x, guard: true}]\n", 6, "guards can only lose points"),
        ("    environment:\n", 6, "write `none`"),
        (f"    start: {'a' * 64}\n", 6, "is missing"),
        ("preferences:\n  - {id: p, text: x, since: b}\n", 7, "has no task 'b'"),
        ("preferences:\n  - {id: p, text: x, applies_to: [memo]}\n", 7, "no task has the tag"),
        ("    speaker: a: b\n", 6, "not valid YAML"),
        ("```\n", 6, "Markdown fence"),
        ("    speaker: !!python/object:os.system x\n", 6, "not supported"),
        ("---\nparticipant: bo\n", 7, "a second document"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(with_stream, extra, line, said):
    message = refusal(with_stream(STREAM + extra))
    assert f"ann/stream.yaml:{line}: " in message
    assert said in message


def test_a_link_to_a_task_that_no_memory_sees_is_refused(tmp_path):
    tasks = [note("a", "x", ingest=False), task("b", depends_on=["a"])]
    assert "no memory would see 'a'" in refusal(suites.write_suite(tmp_path, {"ann": tasks}))


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    suite = suites.write_suite(tmp_path, {"ann": [task("a")]}, format=2, novelty=True)
    assert "Upgrade Weave" in refusal(suite)


def test_two_streams_of_one_participant_are_refused(tmp_path):
    streams = {"ann": [task("a")], "bo": {"participant": "ann", "tasks": [task("b")]}}
    assert "duplicate participant" in refusal(suites.write_suite(tmp_path, streams))


@pytest.mark.parametrize("name", ["streams.yaml", "stream.yaml.txt", "inner/stream.yaml"])
def test_a_misplaced_stream_is_not_passed_over(tmp_path, name):
    suites.write_suite(tmp_path, {"ann": [task("a")], "bo": [task("b")]})
    (tmp_path / "bo" / name).parent.mkdir(exist_ok=True)
    (tmp_path / "bo" / "stream.yaml").rename(tmp_path / "bo" / name)
    assert re.search("rename it|Move its folder", refusal(tmp_path))


def test_a_check_file_cannot_link_to_the_users_own_files(tmp_path):
    suite = suites.write_suite(tmp_path / "suite", {"ann": [task("a")]})
    (tmp_path / "private").write_text("mine")
    (suite / "checks").mkdir()
    (suite / "checks" / "x").symlink_to(tmp_path / "private")
    assert "outside the suite's folder" in refusal(suite)


def test_aliases_that_expand_without_end_are_refused(with_stream):
    levels = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(12)]
    assert "aliases expand" in refusal(with_stream("\n".join(["l0: &l0 [x]", *levels])))


@pytest.mark.parametrize(("depth", "said"), [(40, "nested more than 32 deep"), (100_000, "nest")])
def test_deep_nesting_is_refused(with_stream, depth, said):
    assert said in refusal(with_stream("tasks: " + "[" * depth))


@pytest.mark.parametrize(("name", "limit"), [("stream.yaml", 1024), ("big.bin", 64)])
def test_an_oversized_file_is_refused(with_stream, name, limit):
    suite = with_stream(STREAM + "    inputs: {big: {from: big.bin}}\n")
    (suite / "ann" / "big.bin").touch()
    os.truncate(suite / "ann" / name, (limit + 1) * 2**20)
    assert f"over the limit of {limit} MiB" in refusal(suite)


def test_an_oversized_workspace_is_refused(tmp_path):
    blob = FolderBlobs(tmp_path / "blobs").put(bytes(2**20))
    inputs = {f"copy{number}": {"blob": blob} for number in range(257)}
    suite = suites.write_suite(tmp_path, {"ann": [task("a", inputs=inputs)]})
    assert "the workspace is over 256 MiB" in refusal(suite)


@pytest.mark.parametrize(("names", "said"), [("abcdefgh", "more than"), ([".."], "leaves the")])
def test_a_stored_tree_cannot_explode_or_escape(tmp_path, names, said):
    blobs = FolderBlobs(tmp_path / "blobs")
    tree = ""
    for _ in range(12):
        tree = blobs.put(canonical_json({name: ["folder", tree] for name in names}))
    assert said in refusal(suites.write_suite(tmp_path, {"ann": [task("a", start=tree)]}))


def test_an_unknown_name_offers_the_built_in_ones():
    assert "Did you mean 'starter'?" in refusal("startr")
