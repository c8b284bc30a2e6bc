"""Observations, validation and the test command, in a real sandbox."""

import pytest

from streams.reconstruction import criteria
from streams.reconstruction.execution import runner, validating
from weave.errors import InputError
from weave.messages import Message, ToolCall
from weave.suite.schema import Criterion

UNITTEST = "python3 -m unittest -v"
TESTS = """import unittest, calc
class Calc(unittest.TestCase):
    def test_add(self):
        "Adds."
        self.assertEqual(calc.add(1, 2), 3)
    def test_always_broken(self):
        self.fail()
"""
NEW_TEST = "    def test_half(self):\n        self.assertEqual(calc.half(8), 4)\n"
ADD = "def add(a, b):\n    return a + b\n"
HALF = "def half(a):\n    return a // 2\n"


def test_outputs_come_from_running_the_reference_and_a_second_import_runs_nothing(
    minutes, monkeypatch
):
    minutes.add({"long.md": "".join(f"line {n}\n" for n in range(40))})
    minutes.add({"long.md": "".join(f"line {n}\n" for n in range(41))})
    first = minutes.imported(sandbox="bubblewrap")
    assert "patching file long.md" in first.suite.streams[0].tasks[-1].reference.messages[1].content
    assert any(note.startswith("Validated 5 targets") for note in first.notes)
    monkeypatch.setattr(runner.Sandboxes, "open", lambda *_: pytest.fail("It ran something."))
    monkeypatch.delattr(validating, "target_problems")
    assert minutes.imported(sandbox="bubblewrap").suite.digest == first.suite.digest


def test_a_logs_last_command_gets_its_missing_output(history):
    call = ToolCall(name="Bash", arguments={"command": "cat a.md; pwd"}, id="c1")
    messages = (Message(role="assistant", tool_calls=(call,)),)
    history.add({"a.md": "final text\n"}, instruction="Write it", messages=messages)
    result = history.tasks(sandbox="bubblewrap")["t1"].reference.messages[-1]
    assert result.tool_call_id == "c1"
    assert "final text\n/workspace" in result.content


def test_a_target_that_fails_validation_becomes_history(minutes, monkeypatch):
    broken = Criterion(text="No third week.", check="[ ! -f minutes/3.md ]", guard=True)
    monkeypatch.setattr(criteria, "guards", lambda *_: [broken])
    imported = minutes.imported(sandbox="bubblewrap")
    assert [task.core for task in imported.suite.streams[0].tasks] == [False, True, False, False]
    assert imported.history_only["failed validation"] == 2
    assert (
        "the reference does not meet 'No third week.'" in minutes.sheet("review.csv")[2]["status"]
    )


@pytest.fixture
def code(history):
    history.add({"calc.py": ADD, "test_calc.py": TESTS})
    history.add({"calc.py": ADD + HALF, "test_calc.py": TESTS + NEW_TEST}, "Add half")
    return history


@pytest.mark.parametrize("unmet", ["system"], indirect=True)
def test_tests_that_a_change_mends_score_it(code, unmet):
    code.add({"calc.py": f"# Sums.\n{ADD}{HALF}"}, "Comment")
    imported = code.imported(test_command=UNITTEST, sandbox="bubblewrap")
    suite, (_, task, untested) = imported.suite, imported.suite.streams[0].tasks
    assert task.core
    assert "test_half" in task.instruction
    assert "// 2" not in task.instruction
    assert (set(task.inputs), set(task.reference.files)) == ({"test_calc.py"}, {"calc.py"})
    assert "Ran 3 tests" in task.reference.messages[-1].content
    assert "tested" not in untested.tags
    assert "1 of 2 changes to code make a failing test pass." in imported.notes
    assert unmet(suite, task, {"calc.py": f"{ADD}half = lambda a: a / 2\n"}) == set()
    assert unmet(suite, task, {"calc.py": HALF}) == {"pass-to-pass"}
    gutted = f"{TESTS}    def test_half(self): pass\n"
    assert unmet(suite, task, {"test_calc.py": gutted}) == {"fail-to-pass"}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("PASSED a.py::test_b[x y]", "a.py::test_b[x y]"),
        ("test calc::half ... ok", "calc::half"),
        ("    --- PASS: TestHalf/even (0.01s)", "TestHalf/even"),
        ("ok 3 - halves", "halves"),
        ("  ✓ halves (3 ms)", "halves"),
        ("all well", "exit status 0"),
    ],
)
def test_each_runners_names_are_read(code, line, name):
    command = f"grep -q half calc.py && echo '{line}'"
    task = code.tasks(test_command=command, sandbox="bubblewrap", skip_validation=True)["t2"]
    assert task.criteria[0].text == f"These tests pass: {name}."


def test_a_command_that_never_passes_is_refused_with_its_output(code):
    with pytest.raises(InputError, match=r"passed no test(?s:.*)no-such-runner: not found"):
        code.imported(test_command="no-such-runner", sandbox="bubblewrap")


def test_a_dockerfile_may_not_bring_in_the_repository(code, tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "Dockerfile").write_text("FROM base\nCOPY . /src\n")
    with pytest.raises(InputError, match="later work into every task"):
        code.imported(dockerfile=tmp_path / "Dockerfile")
    (tmp_path / "Dockerfile").write_text("FROM base\n")
    assert code.imported(dockerfile=tmp_path / "Dockerfile").suite.header.environment.build


@pytest.mark.docker
def test_the_tests_run_in_an_image_built_from_the_users_dockerfile(code, docker_image, tmp_path):
    (tmp_path / "Dockerfile").write_text(f"FROM {docker_image}\nRUN touch /usr/lib/built\n")
    command = f"test -f /usr/lib/built && {UNITTEST}"
    options = {"dockerfile": tmp_path / "Dockerfile", "sandbox": "docker"}
    task = code.tasks(test_command=command, **options)["t2"]
    assert task.core
    assert "Ran 3 tests" in task.reference.messages[-1].content
