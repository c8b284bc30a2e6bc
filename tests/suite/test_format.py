"""Suites load alike however they were saved, and mean what the docs say."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

import weave
from tests.support import suites
from tests.support.suites import note, task
from weave.blobs import MemoryBlobs
from weave.errors import InputError
from weave.hashing import digest
from weave.messages import Message, ToolCall
from weave.suite.checkpoints import checkpoints
from weave.suite.schema import Reference, Stream, SuiteHeader, Task
from weave.suite.suite import Suite, core_targets
from weave.suite.writer import write_suite
from weave.tree import Entry, apply_changes, changes_between, load_tree, store_tree

STREAM = """\
participant: 文员
tasks:
  - id: 007
    at: 2026-03-02
    instruction: 写通知。
    inputs:
      a.txt: |
        第一行
        no
      b.txt: 1.10
  - id: 8
    at: 2026-03-03
    instruction: no
    depends_on: [007]
"""


def saved(folder, content, name="stream.yaml"):
    (folder / "clerk").mkdir(parents=True)
    (folder / "suite.yml").write_text("format: 1\nname: 2026\n")
    (folder / "clerk" / name).write_bytes(content)
    return folder


def files(tree, suite):
    return {path: suite.blobs.get(entry.blob).decode() for path, entry in tree.items()}


def test_unquoted_scalars_stay_the_text_that_was_typed(tmp_path):
    suite = weave.load_suite(saved(tmp_path, STREAM.encode()))
    first, second = suite.streams[0].tasks
    assert (first.id, second.id, second.instruction, suite.name) == ("007", "8", "no", "2026")
    assert files(first.inputs, suite) == {"a.txt": "第一行\nno\n", "b.txt": "1.10"}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (codecs.BOM_UTF8 + STREAM.encode(), "stream.yaml"),
        (STREAM.replace("\n", "\r\n").encode(), "stream.yaml"),
        (STREAM.replace("\n", "\r\n").encode("utf-16"), "stream.yaml"),
        (STREAM.encode("utf-16-be"), "stream.yaml"),
        (STREAM.encode(), "Stream.YML"),
        (STREAM.replace("2026-03-02", "2 March 2026").encode(), "stream.yaml"),
        (f"---\n{STREAM}...\n".replace("007", '"007"').encode(), "stream.yaml"),
    ],
)
def test_files_as_people_save_them_give_the_same_digest(tmp_path, content, name):
    plain = weave.load_suite(saved(tmp_path / "plain", STREAM.encode()))
    other = saved(tmp_path / "other", content, name)
    for litter in (
        "._suite.yml",
        "clerk/._stream.yaml",
        "__MACOSX/x/stream.yaml",
        "checks/.DS_Store",
    ):
        (other / litter).parent.mkdir(parents=True, exist_ok=True)
        (other / litter).write_bytes(b"\0\5\26\7")
    assert weave.load_suite(other).digest == plain.digest


def test_a_legacy_encoding_is_named_and_not_guessed(tmp_path):
    with pytest.raises(InputError, match=r"stream\.yaml:1: this is not UTF-8"):
        weave.load_suite(saved(tmp_path, STREAM.encode("gbk")))


def test_a_task_starts_from_the_reference_before_it_plus_its_inputs(tmp_path):
    tasks = [
        task(
            "a", inputs={"draft": "1", "dir/x": "2"}, reference={"files": {"draft": None, "b": "3"}}
        ),
        task("b", inputs={"dir": "4"}),
    ]
    suite = weave.load_suite(suites.write_suite(tmp_path, {"ann": tasks}))
    starts = [files(start, suite) for _, start in checkpoints(suite.streams[0], suite.blobs)]
    assert starts == [{"draft": "1", "dir/x": "2"}, {"b": "3", "dir": "4"}]


def test_a_preference_applies_by_tag_after_since_and_through_until(tmp_path):
    preference = {"id": "p", "text": "x", "applies_to": ["memo"], "since": "b", "until": "e"}
    tasks = [task(name, tags=["other" if name == "d" else "memo"]) for name in "abcdef"]
    folder = suites.write_suite(tmp_path, {"ann": {"preferences": [preference], "tasks": tasks}})
    targets = core_targets(weave.load_suite(folder))
    assert [target.task.id for target in targets if target.preferences] == ["c", "e"]


def test_the_digest_of_a_released_suite_does_not_change(tmp_path):
    suite = suites.write_suite(tmp_path, {"ann": [note("a", "First."), task("b")]})
    assert weave.load_suite(suite).digest.startswith("980f9bc64f665c730cc124d72e6fc49a")


def test_the_shared_example_loads_and_validates(tiny_suite):
    info = weave.load_suite(tiny_suite).info()
    assert [info[key] for key in ("participants", "tasks", "core_tasks", "links")] == [2, 6, 3, 3]
    found = weave.validate(tiny_suite, sandbox="bubblewrap", progress=False)
    assert (found.problems, found.checks) == ((), 6)


PATHS = st.lists(st.sampled_from(["a", "b", "通"]), min_size=1, max_size=3).map("/".join)
ENTRIES = st.builds(Entry, st.sampled_from(["file", "executable", "link"]), st.sampled_from("ab"))


@st.composite
def trees(draw):
    tree = {}
    for path, entry in draw(st.lists(st.tuples(PATHS, ENTRIES | st.just(Entry("folder"))))):
        tree = apply_changes(tree, {path: entry})
    return tree


@given(trees(), trees())
def test_trees_survive_storage_and_diffing(before, after):
    blobs = MemoryBlobs()
    assert load_tree(store_tree(after, blobs), blobs) == after
    assert apply_changes(before, changes_between(before, after)) == after


TEXTS = st.text() | st.sampled_from(["null", "007", "1e3", "true", " x\n", "a\r\nb", "<<", "~"])
JSON = st.recursive(TEXTS | st.integers() | st.booleans() | st.none(), st.lists, max_leaves=4)


@given(text=TEXTS, content=st.binary() | TEXTS.map(str.encode), argument=JSON)
def test_a_written_suite_reads_back_with_its_digest(tmp_path_factory, text, content, argument):
    blobs = MemoryBlobs()
    entry = Entry("file", blobs.put(content))
    message = Message(role="user", content=text, tool_calls=[ToolCall(arguments={"a": argument})])
    one = Task(
        id="1",
        at="2026-03-02T10:00:00+08:00",
        instruction="x",
        start=store_tree({"old/run": Entry("executable", entry.blob)}, blobs),
        reference=Reference(files={"new": entry, "old": None}, messages=[message]),
    )
    suite = Suite(SuiteHeader(format=1, name="x"), [Stream(participant="p", tasks=[one])], blobs)
    assert write_suite(suite, tmp_path_factory.mktemp("suite")).digest == suite.digest


def test_the_digest_that_is_made_task_by_task_is_that_of_the_whole():
    suite = weave.load_suite("starter")
    assert suite.digest == digest(suite.header, suite.streams, suite.check_files)
