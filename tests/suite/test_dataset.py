"""A suite comes back from its dataset whole, or is refused."""

import shutil
from datetime import datetime
from typing import get_args

import datasets
import pyarrow as pa
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

import weave
from tests.support.loopback import loopback_only
from tests.support.suites import code_suite, task, write_suite
from weave.blobs import MemoryBlobs
from weave.cli.suites import export
from weave.errors import InputError
from weave.messages import Message, ToolCall
from weave.suite.dataset.columns import SCHEMA, TASK_COLUMNS
from weave.suite.dataset.exporting import export_suite
from weave.suite.dataset.from_rows import assemble
from weave.suite.dataset.to_rows import stream_rows
from weave.suite.schema import Environment, Preference, Reference, Stream, SuiteHeader, Task
from weave.suite.suite import Suite, used_blobs
from weave.tree import EMPTY_FOLDER, Entry, store_tree

AT = datetime.fromisoformat("2026-03-02T09:30:00.250+05:45")


@pytest.fixture(scope="module")
def suite():
    """Every kind of file and tree, and each value that a column could blur."""
    blobs = MemoryBlobs()

    def file(content, kind="file"):
        return Entry(kind, blobs.put(content))

    tree = {"src/a.bin": file(bytes(range(256))), "run": file(b"#!/bin/sh\r\n", "executable")}
    start = store_tree(tree | {"to": file(b"src/\xff", "link"), "empty": EMPTY_FOLDER}, blobs)
    build = store_tree({"Dockerfile": file(b"FROM scratch\n")}, blobs)
    call = ToolCall(name="Edit", arguments={"n": 1, "x": 1.0, "none": None, "deep": [{"a": ""}]})
    said = (Message(role="assistant", time=AT, tool_calls=(call,)), Message(role="tool"))
    files = {"run": None, "空.txt": file(b""), "nul": file(b"a\0b"), "bom": file(b"\xef\xbb\xbf")}
    tasks = (
        Task(id="007", at=AT, instruction="写。", start=start, history=(), core=False),
        Task(id="b", at=AT, instruction="x", reference=Reference(files=files, messages=said)),
        Task(id="c", at=AT, instruction="x", start=start, environment=Environment()),
    )
    preferences = (Preference(id="p", text="Short.", weight=0.1, since="007"),)
    header = SuiteHeader(
        format=1,
        name="odd: <b>name</b>",
        description="# Not a [heading](x)",
        license="CC-BY-4.0",
        synthetic=True,
        environment=Environment(build=build),
    )
    streams = [Stream(participant=name, tasks=tasks, preferences=preferences) for name in "abcd"]
    return Suite(header, streams, blobs, {"lib/hidden.bin": file(b"\x89\0", "executable")})


@pytest.fixture(scope="module")
def folder(suite, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dataset")
    assert export_suite(suite, folder) == {"dev": 3, "test": 9}
    return folder


@pytest.fixture(scope="module")
def loaded(folder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, loopback_only():
        patch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
        patch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
        return datasets.load_dataset(str(folder), cache_dir=str(tmp_path_factory.mktemp("cache")))


def test_the_folder_and_the_dataset_in_any_order_give_the_same_suite(suite, folder, loaded):
    joined = datasets.concatenate_datasets(list(loaded.values())).shuffle(seed=1)
    extended = joined.add_column("mine", list(range(12))).with_format("numpy")
    for source in (folder, loaded, joined, extended):
        back = weave.load_suite(source)
        assert back.digest == suite.digest
        assert all(back.blobs.get(name) == suite.blobs.get(name) for name in used_blobs(suite))


def test_the_starter_suite_survives_by_the_command(tmp_path, capsys):
    export("starter", tmp_path / "out")
    assert "Wrote 101 tasks" in capsys.readouterr().out
    assert weave.load_suite(tmp_path / "out").digest == weave.load_suite("starter").digest


def test_features_are_declared_and_no_participant_is_in_two_splits(loaded):
    assert loaded["dev"].features == datasets.Features.from_arrow_schema(SCHEMA)
    assert not set(loaded["dev"]["participant"]) & set(loaded["test"]["participant"])


def test_every_field_of_a_task_has_a_column():
    def compare(model, columns):
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        assert set(fields) <= set(columns), model
        for name, field in fields.items():
            column = getattr(columns[name], "value_type", columns[name])
            for inner in (field.annotation, *get_args(field.annotation)):
                if isinstance(inner, type) and issubclass(inner, BaseModel) and column.num_fields:
                    compare(inner, {each.name: each.type for each in column})

    compare(Task, TASK_COLUMNS)
    compare(
        Preference, {each.name: each.type for each in SCHEMA.field("preferences").type.value_type}
    )


def test_any_set_of_whole_participants_stands_alone(suite, loaded):
    back = weave.load_suite(loaded.filter(lambda row: row["participant"] == "c"))
    assert (back.streams, back.check_files) == (suite.streams[2:3], suite.check_files)
    assert all(back.blobs.get(name) == suite.blobs.get(name) for name in used_blobs(suite))
    assert back.digest != suite.digest


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda rows: rows.filter(lambda row: row["core"]), "holds 2 of the 3 tasks"),
        (lambda rows: rows.select([0, 1]), "Filter by participant only"),
        (lambda rows: rows.select([0, 1, 1, 2]), "twice"),
        (lambda rows: rows.select([]), "no rows"),
        (lambda rows: rows.remove_columns("history"), "lacks the column 'history'"),
        (lambda rows: rows.map(lambda row: {"instruction": "y"}), "not as they were exported"),
        (lambda rows: rows.map(lambda row: {"blobs": row["blobs"][1:]}), "no row holds the blob"),
        (lambda rows: rows.map(lambda row: {"suite": row["id"]}), "several suites"),
        (lambda rows: rows.map(lambda row: {"environment": "{"}), "wrong type or shape"),
    ],
)
def test_rows_that_would_give_another_history_are_refused(loaded, change, expected):
    with pytest.raises(InputError, match=expected):
        weave.load_suite(change(loaded["dev"]))


def test_rows_can_be_edited_on_purpose_but_not_so_as_to_leave_the_workspace(loaded):
    rows = loaded["dev"].remove_columns("stream_digest")
    edited = weave.load_suite(rows.map(lambda row: {"instruction": "y"}))
    assert edited.streams[0].tasks[0].instruction == "y"
    outside = [{"path": "../x", "kind": "file", "text": "x", "data": None}]
    for column in ("inputs", "check_files"):
        with pytest.raises(InputError, match="leaves the workspace"):
            weave.load_suite(rows.map(lambda row, column=column: {column: outside}))


def test_a_folder_with_a_cut_or_missing_file_is_refused_and_litter_is_not(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (file,) = copy.glob("data/dev*")
    file.with_name(f"._{file.name}").write_bytes(b"\0\5\26\7")
    assert len(weave.load_suite(copy).streams) == 4
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(InputError, match="not a whole Parquet file"):
        weave.load_suite(copy)
    file.unlink()
    with pytest.raises(InputError, match="holds 3 of the suite's 4 participants"):
        weave.load_suite(copy)


def test_the_card_gives_the_licence_and_says_synthetic_only_where_so(suite, folder, tmp_path):
    _, metadata, body = (folder / "README.md").read_text().split("---\n", 2)
    assert yaml.safe_load(metadata)["license"] == "cc-by-4.0"
    assert "This data is synthetic" in body and suite.digest in body
    assert r"\<b\>name" in body and r"\# Not a \[heading\]" in body
    export_suite(code_suite(tmp_path / "suite"), tmp_path / "out")
    card = (tmp_path / "out/README.md").read_text()
    assert "license: unknown" in card and "is synthetic" not in card


def test_a_suites_own_splits_are_kept_and_a_refusal_leaves_nothing(tmp_path):
    def with_split(name):
        streams = {"ann": {"split": name, "tasks": [task("a")]}, "bo": [task("a"), task("b")]}
        return write_suite(tmp_path / "suite", streams)

    with pytest.raises(InputError, match="cannot name a split"):
        export_suite(with_split("../up"), tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["suite"]
    assert export_suite(with_split("tune"), tmp_path / "out") == {"test": 2, "tune": 1}
    with pytest.raises(InputError, match="already holds something"):
        export_suite(with_split("tune"), tmp_path / "out")


@settings(max_examples=30)
@given(st.binary(), st.text())
def test_any_bytes_and_any_text_survive_a_row(content, text):
    blobs = MemoryBlobs()
    reference = Reference(messages=(Message(role="user", content=text, speaker=text),))
    inputs = {"a": Entry("file", blobs.put(content))}
    only = Task(id="a", at=AT, instruction="x", inputs=inputs, reference=reference)
    stream = Stream(participant="ann", description=text, tasks=(only,))
    suite = Suite(SuiteHeader(format=1, name="x"), [stream], blobs)
    rows = pa.Table.from_pylist(list(stream_rows(suite, stream)), SCHEMA).to_pylist()
    assert assemble(rows, "rows", whole=True).digest == suite.digest
