"""Participants, privacy, flags, the review sheet and the work folder, through `reconstruct`."""

import pytest

from streams.reconstruction import Gathered, reconstruct
from weave.errors import InputError
from weave.messages import Message, ToolCall
from weave.suite.experiences import experiences
from weave.suite.writer import write_suite
from weave.tree import load_tree, text_of


def sizes(imported):
    return {stream.participant: len(stream.tasks) for stream in imported.suite.streams}


def test_no_name_is_left_in_any_file_of_the_suite(history, tmp_path):
    call = ToolCall(name="Write", arguments={"edits": [{"path": "/home/okafor/a"}]})
    files = {
        "okafor/a.md": "Alice Okafor",
        "gbk.txt": "王小明的笔记".encode("gbk"),
        "wide.txt": "Okafor".encode("utf-16"),
        "logo.png": b"\0Author: Okafor",
    }
    history.add(
        files, "For Alice Okafor", messages=(Message(role="assistant", tool_calls=(call,)),)
    )
    history.add({"okafor/a.md": "Alice Okafor\n\n王小明 came"})
    imported = history.imported(hide=["王小明"])
    suite = write_suite(imported.suite, tmp_path / "suite")
    written = b"".join(p.read_bytes() for p in (tmp_path / "suite").rglob("*") if p.is_file())
    for encoding in ("utf-8", "gbk", "utf-16-le"):
        assert not any(name.encode(encoding) in written for name in ("kafor", "Alice", "小明"))
    last = suite.streams[0].tasks[-1]
    assert last.depends_on == ("t1",)
    assert text_of(last.reference.files["person01/a.md"], suite.blobs).endswith("Person02 came")
    listed = {(row["original"], row["pseudonym"]) for row in history.sheet("replacements.csv")}
    assert {("王小明", "Person02"), ("okafor", "person01"), ("logo.png", "")} <= listed
    assert history.sheet("people.csv")[0] == {
        "participant": "Person01",
        "real name": "Alice Okafor",
    }


def test_a_request_that_needs_a_binary_file_is_a_target_only_if_those_are_kept(minutes):
    minutes.add({"offer.pdf": b"%PDF-1.7 for Okafor", "logo.png": b"\0"})
    minutes.add({"a.md": "Forty chairs"}, instruction="Sum up offer.pdf in a.md.")
    minutes.add({"b.md": "![Our logo](logo.png)"}, instruction="Show logo.png in b.md.")
    assert [task.core for task in minutes.tasks().values()][-2:] == [False, True]
    suite = minutes.imported(keep_binary_files=True).suite
    *_, added, summed, _ = suite.streams[0].tasks
    assert summed.core and b"Okafor" in suite.blobs.get(added.reference.files["offer.pdf"].blob)


def test_a_dockerfile_loses_its_credentials(minutes, tmp_path):
    (tmp_path / "Dockerfile").write_text("FROM debian\nENV NPM_PASSWORD=k7Qw2xLp9z BY=okafor\n")
    suite = minutes.imported(dockerfile=tmp_path / "Dockerfile").suite
    recipe = load_tree(suite.header.environment.build, suite.blobs)["Dockerfile"]
    assert text_of(recipe, suite.blobs).endswith("NPM_PASSWORD=SECRET001 BY=person01\n")


def test_a_name_to_hide_goes_in_any_context_as_it_was_typed(history):
    history.add({"a.md": "Target orders from AT&T (10.0.0.5).\n高峰期: the target is Targeted"})
    task = history.tasks(hide=["Target", "AT&T", "10.0.0.5", "高峰"])["t1"]
    assert "Person02 orders from PERSON03 (Person04)." in task.instruction
    assert "Person05期: the target is Targeted" in task.instruction


def test_two_paths_never_become_one(history):
    history.add({"alice.md": "first", "okafor.md": "second"})
    history.add({"b.md": "more"})
    suite = history.imported().suite
    start = load_tree(suite.streams[0].tasks[1].start, suite.blobs)
    assert set(start) == {"person01.md", "person01-2.md"}


def test_participants_are_named_and_merged(history):
    for number, name in enumerate(("Alice Okafor", "zibbly", "Zed Quux", "zibbly")):
        history.add({f"{number}.md": f"From {name}"}, participant=name)
    merged = history.imported(rename=["zibbly=Alice Okafor", "Person03=editor"])
    assert sizes(merged) == {"Person01": 3, "editor": 1}
    assert "From person01" in merged.suite.streams[0].tasks[1].instruction
    both = history.imported(rename=["zibbly=desk", "zed quux=desk"], keep_identities=True)
    assert sizes(both) == {"Alice Okafor": 1, "desk": 3}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rename": ["Alice Okafr=a"]}, "Did you mean 'Alice Okafor'"),
        ({"rename": ["editor"]}, "expected OLD=NEW"),
        ({"model": "openai/x", "keep_identities": True}, "Only de-identified text"),
        ({"hide": [" "]}, "--hide"),
        ({"workers": 0}, "--workers"),
        ({"test_command": " "}, "--test-command"),
    ],
)
def test_a_wrong_option_is_refused_before_anything_is_written(minutes, options, cause):
    with pytest.raises(InputError, match=cause):
        minutes.imported(**options)
    assert not minutes.folder.exists()


def test_the_work_folder_is_private_and_outside_the_suite(minutes, tmp_path):
    gathered = Gathered("work", "", minutes.pieces, minutes.blobs)
    reconstruct(gathered, out=tmp_path / "suite", dry_run=True)
    assert (tmp_path / "suite.import").stat().st_mode & 0o777 == 0o700
    with pytest.raises(InputError, match="outside the suite"):
        minutes.imported(out=tmp_path)
    with pytest.raises(InputError, match="already holds something"):
        reconstruct(gathered, work_folder=tmp_path)


def test_an_instruction_that_holds_the_result_is_flagged(minutes):
    minutes.add({"run.py": "print(1 + 1)\n"})
    flagged = [name for name, task in minutes.tasks().items() if "holds-result" in task.tags]
    assert flagged == ["t5"]
    assert "holds-result" in minutes.sheet("review.csv")[-1]["tags"]


def test_a_real_request_for_code_is_kept_and_not_answered(minutes):
    asked = "Add `double_it`, which doubles a number"
    messages = (Message(role="user", content=asked), Message(role="assistant", content="Done"))
    code = "def double_it(x):\n    return x * 2\n"
    minutes.add({"run.py": code}, "", instruction=asked, messages=messages)
    suite = minutes.imported().suite
    task = suite.streams[0].tasks[-1]
    assert task.instruction.startswith(f"{asked}\n\nThe work includes changes to run.py.")
    assert "x * 2" not in task.instruction
    assert "“double_it”" in task.criteria[0].text
    assert task.criteria[1].check is None
    assert experiences(suite.streams[0], suite.blobs)["t5"].text.count(asked) == 1


def test_a_long_request_holds_the_work_only_to_its_names_and_quotes(minutes):
    asked = 'Add `double_it` and say "Twice". ' + "Then step 2 is to return the result. " * 20
    minutes.add({"run.py": "def double_it(x):\n    return 2 * x, 'Twice'\n"}, instruction=asked)
    assert minutes.tasks()["t5"].criteria[0].text.endswith("2 of: “double_it”, “twice”.")


@pytest.mark.parametrize(
    "sheet",
    [
        b"id,decision\ntask t2,drop\ntask t3,history\ntask t4,\n",
        "Review\r\n\r\nnote;Decision;ID\r\né; DROP ;task t2\r\n;History;task t3\r\n".encode(
            "cp1252"
        ),
        "id\tdecision\ntask t2\t删除\ntask t3\t历史\n".encode("utf-16"),
        "id,decision\ntask t2,删除\ntask t3,历史\n".encode("gbk"),
    ],
    ids=["plain", "excel", "utf-16", "gbk"],
)
def test_the_review_sheet_drops_and_demotes_tasks(minutes, tmp_path, sheet):
    (tmp_path / "sheet.csv").write_bytes(sheet)
    imported = minutes.imported(review=tmp_path / "sheet.csv")
    tasks = imported.suite.streams[0].tasks
    assert {task.id: task.core for task in tasks} == {"t1": False, "t3": False, "t4": True}
    assert imported.dropped == {"so decided in the review sheet": 1}
    assert tasks[-1].depends_on == ("t3",)


def test_an_edited_sheet_is_followed_and_never_overwritten(minutes):
    minutes.add({"x.md": "more words"}, "=SUM(A1)")
    minutes.imported(dry_run=True)
    assert minutes.sheet("review.csv")[-1]["instruction"].startswith("'=SUM")
    path = minutes.folder / "review.csv"
    edited = path.read_bytes().replace(b"task t2,", b"task t2,drop")
    path.write_bytes(edited)
    assert "t2" not in minutes.tasks()
    assert path.read_bytes() == edited


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("task t2,dorp", "sheet.csv:2: 'dorp' is no decision"),
        ("task t9,drop", "sheet.csv:2: no task has the id"),
        ("task t2,drop\ntask t2,keep", "sheet.csv:3: an earlier row decides"),
        ("\n".join(f"task t{n},drop" for n in range(1, 5)), "No task is left"),
    ],
)
def test_a_wrong_sheet_names_its_row(minutes, tmp_path, rows, cause):
    (tmp_path / "sheet.csv").write_text(f"id,decision\n{rows}\n")
    with pytest.raises(InputError, match=cause):
        minutes.imported(review=tmp_path / "sheet.csv")


def test_a_name_in_the_name_of_a_tool_is_replaced(history):
    call = ToolCall(name="mcp__okafor-notes__search", arguments={}, id="c1")
    messages = (Message(role="assistant", tool_calls=(call,)),)
    history.add({"a.md": "text\n"}, instruction="Write it", messages=messages)
    (kept,) = history.tasks()["t1"].reference.messages[-1].tool_calls
    assert kept.name == "mcp__person01-notes__search"


def test_a_number_among_a_tools_arguments_is_read_with_its_key(history):
    private = {"phone": 13800138000, "fax": ["4155552671"], "password": 48151623}
    harmless = {"offset": 1380013800, "id": "20260101", "on": True}
    call = ToolCall(name="send", arguments=private | harmless, id="c1")
    messages = (Message(role="assistant", tool_calls=(call,)),)
    history.add({"a.md": "text\n"}, instruction="Write it", messages=messages)
    (kept,) = history.tasks()["t1"].reference.messages[-1].tool_calls
    replaced = {"phone": "5550000001", "fax": ["5550000002"], "password": "SECRET001"}
    assert kept.arguments == replaced | harmless
