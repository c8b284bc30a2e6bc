"""What a judge is shown of the work, and of what it was made from."""

import base64
import io
import zipfile

import pytest

import weave
from tests.support import suites
from tests.support.scripted_server import verdict

JUDGED = {"text": "It is faithful."}


@pytest.mark.parametrize("rubric", ["checklist", "graded"])
def test_filling_or_emptying_a_folder_neither_deletes_nor_adds_it(work_on, server, rubric):
    inputs = {"june.txt": "June\n", "archive/old": "x", "drafts/a": "x"}
    emptied = suites.note("n", "Tidy.", inputs=inputs)
    task = suites.task("t", criteria=[JUDGED], inputs={"archive": {"folder": True}})
    judge = server.model("judge", verdict(True))
    work_on(
        "cp june.txt archive/; rm drafts/a", task, earlier=[emptied], judge=judge, rubric=rubric
    )
    shown = server.calls("judge")[0].text
    assert "'archive/june.txt'" in shown and "'drafts/a'" in shown
    assert "'archive'" not in shown and "'drafts'" not in shown


@pytest.mark.parametrize("rubric", ["checklist", "graded"])
def test_a_named_source_is_shown_though_it_is_gone_and_the_work_is_long(work_on, server, rubric):
    read_once = suites.note(
        "n", "Read it.", inputs={"mail.txt": "Pay 412.\n"}, reference={"files": {"mail.txt": None}}
    )
    task = suites.task("t", criteria=[JUDGED | {"exhibits": ["mail.txt"]}])
    judge = server.model("judge", verdict(True))
    work_on("seq 90000 > out.txt", task, earlier=[read_once], judge=judge, rubric=rubric)
    assert "Pay 412." in server.calls("judge")[0].text


def test_a_file_that_the_reference_read_is_shown_without_being_named(work_on, server):
    given = suites.note("n", "Keep it.", inputs={"docs/terms.md": "Net 30.\n", "other.md": "No."})
    reading = {"role": "assistant", "tool_calls": [{"arguments": {"command": "cat docs/terms.md"}}]}
    reference = {"files": {"out.txt": "30"}, "messages": [reading]}
    task = suites.task("t", criteria=[JUDGED], reference=reference)
    work_on("echo 3 > out.txt", task, earlier=[given], judge=server.model("judge", verdict(True)))
    shown = server.calls("judge")[0].text
    assert "Net 30." in shown and "other.md" not in shown


def test_encoded_data_in_a_file_that_came_with_the_task_is_left_out(work_on, server):
    encoded = base64.b64encode(bytes(range(256)) * 100).decode()
    task = suites.task("t", criteria=[JUDGED], inputs={"mail.eml": f"Net 30.\n{encoded}\nAnn\n"})
    work_on("echo 3 > out.txt", task, judge=server.model("judge", verdict(True)))
    assert "Net 30.\n[encoded data]\nAnn" in server.calls("judge")[0].text


def test_a_workbook_and_a_legacy_text_are_read_out_and_other_bytes_are_flagged(work_on, server):
    book = io.BytesIO()
    with zipfile.ZipFile(book, "w") as archive:
        archive.writestr(
            "xl/sharedStrings.xml", "<sst><si><t>No</t></si><si><t>R&amp;D</t></si></sst>"
        )
        cells = '<c r="A1" t="s"><v>1</v></c><c r="B1"><f>6*7</f><v>42</v></c>'
        archive.writestr("xl/worksheets/sheet1.xml", f"<worksheet><row>{cells}</row></worksheet>")
    files = {"a.xlsx": book.getvalue(), "b.csv": "Total;412".encode("utf-16"), "c.png": bytes(99)}
    command = "; ".join(
        f"echo {base64.b64encode(content).decode()} | base64 -d > {name}"
        for name, content in files.items()
    )
    task = suites.task("t", criteria=[JUDGED])
    run = work_on(command, task, judge=server.model("judge", verdict(True)))
    shown = server.calls("judge")[0].text
    assert "A1: R&D B1: (=6*7) 42" in shown and "Total;412" in shown
    assert any("saw only part of the work" in warning for warning in run.warnings())


def test_validation_names_an_exhibit_that_is_nowhere(tmp_path):
    task = suites.task("t", criteria=[JUDGED | {"exhibits": ["mial.txt"]}])
    suite = suites.write_suite(tmp_path, {"ann": [task]})
    (problem,) = weave.validate(suite, sandbox="bubblewrap", progress=False).problems
    assert "'mial.txt'" in problem


@pytest.mark.parametrize(
    ("command", "earned"),
    [
        ("echo '// x' >> app.js", 0),
        ("touch new.js; echo >> app.js", 0),
        ("echo 'go() // x' >> app.js", 100),
        ("sort -o app.js app.js", 100),
    ],
)
def test_work_that_shows_nothing_earns_no_preference(work_on, command, earned):
    task = suites.task("t", inputs={"app.js": "two()\none()\n"})
    habit = {"id": "bare", "text": "No semicolons.", "check": "! grep -q ';' app.js"}
    assert work_on(command, task, preferences=[habit]).episodes()["preference"].item() == earned
