"""A user's own rubric, diagnostic, sandbox and kind of arm, written from public names."""

import shutil
import sys
import types
from functools import partial
from pathlib import Path

import pytest

import weave
from tests.support import suites
from tests.support.command import weave_cli
from weave.sandbox import open_backend
from weave.scoring import Diagnostic

RUBRIC = '''
from weave.scoring import Rubric


class Digits(Rubric):
    """Some points if the agent wrote a number, and not a guess."""

    def score(self, submission):
        (result,) = submission.run_checks(["grep -q '[0-9]' ann0.txt"])
        return {"workspace": 80 * result.met}
'''
ARM = """
from weave.arms.contract import BASELINE, Aid, Arm
from weave.store import manifest


class Hint(Arm):
    option = "hint"

    @classmethod
    def add(cls, request, arms):
        row = manifest.ArmRow(name="hint", kind="switch", memory="none", baseline=BASELINE)
        return [*arms, cls(row)] if "hint" in request.controls else arms

    def aid(self, trial):
        return Aid(guidance="The code of ann0 is 3170.")
"""


@pytest.fixture
def settings(tmp_path, server):
    return {
        "suite": suites.code_suite(tmp_path / "suite", {"ann": [1]}),
        "out": tmp_path / "run",
        "models": [server.model("agent", suites.code_agent)],
        "memories": ["oracle"],
    }


def in_a_file(source, tmp_path, monkeypatch):
    (tmp_path / "digits.py").write_text(source)
    return f"{tmp_path}/digits.py:Digits"


def in_a_cell(source, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", main := types.ModuleType("__main__"))
    exec(source, vars(main))
    return main.Digits


def as_an_object(*arguments):
    return in_a_cell(*arguments)()


@pytest.mark.parametrize("give", [in_a_file, in_a_cell, as_an_object])
def test_an_edited_rubric_scores_the_stored_episodes_afresh(
    settings, server, tmp_path, monkeypatch, give
):
    for points in (80, 60):
        rubric = give(RUBRIC.replace("80", str(points)), tmp_path, monkeypatch)
        assert suites.gain(suites.run(**settings, rubric=rubric), "oracle")["delta"] == points
    assert len(server.requests) == 4


def test_a_file_that_a_rubric_reads_is_part_of_it(settings, tmp_path, monkeypatch):
    points = tmp_path / "points.txt"
    rubric = in_a_file(RUBRIC.replace("80", f"int(open({str(points)!r}).read())"), tmp_path, None)
    for value in (80, 60):
        points.write_text(str(value))
        assert suites.gain(suites.run(**settings, rubric=rubric), "oracle")["delta"] == value
    points.write_text("10")
    joined = suites.run(**settings | {"memories": ["recent"]}, rubric=rubric).current()
    assert suites.gain(joined, "oracle")["pairs"] == 0, "an old score was paired with a new one"
    assert "`weave rescore` scores them" in joined.warnings()[0]


def test_an_edited_diagnostic_replaces_its_old_findings(settings, tmp_path):
    run, source = suites.run(**settings), tmp_path / "size.py"
    for size in (1, 22):
        source.write_text(f"def size(case):\n    return {{'size': {size}}}\n")
        found = weave.diagnose(run, diagnostics=[f"{source}:size"], progress=False)
        for each in (found, found.current()):
            assert each.diagnostics()["value"].to_list() == [size]


def test_diagnostics_of_one_name_are_all_run(settings):
    class Fixed(Diagnostic):
        def __init__(self, value):
            self.value = value

        def examine(self, case):
            return {"value": self.value}

    given = [lambda _: {"value": 1}, lambda _: {"value": 2}, Fixed(3), Fixed(4), Fixed(4)]
    given.append(partial(Fixed, 5))
    found = weave.diagnose(suites.run(**settings), diagnostics=iter(given), progress=False)
    assert found.current().diagnostics()["diagnostic", "value"].rows() == [
        ("<lambda>", 1),
        ("<lambda> #2", 2),
        ("Fixed", 3),
        ("Fixed #2", 4),
        ("Fixed?value=5", 5),
    ]


def test_a_sandbox_that_has_a_name_takes_options(settings, tmp_path, monkeypatch):
    (tmp_path / "boxes.py").write_text(
        "from weave.sandbox import open_backend\n"
        "class Box:\n"
        "    def __new__(cls, inner: str):\n"
        "        return open_backend(inner)\n"
    )
    (installed := tmp_path / "boxes-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: boxes\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[weave.sandboxes]\nbox = boxes:Box\n")
    monkeypatch.syspath_prepend(tmp_path)
    run = suites.run(**settings, sandbox="box?inner=bubblewrap")
    assert suites.gain(run, "oracle")["delta"] == 50


def test_a_diagnostic_and_a_sandbox_are_given_as_objects(settings):
    class Length(Diagnostic):
        def examine(self, case):
            return {"characters": len(case.recall)}

    class Counting:
        started = 0

        def __init__(self):
            self.inner = open_backend("bubblewrap")
            self.prepare, self.sweep = self.inner.prepare, self.inner.sweep
            self.close = self.inner.close

        def start(self, *arguments, **options):
            self.started += 1
            return self.inner.start(*arguments, **options)

    sandbox = Counting()
    run = suites.run(**settings, sandbox=sandbox)
    assert suites.gain(run, "oracle")["delta"] == 50
    assert sandbox.started >= 4
    found = weave.diagnose(run, diagnostics=[Length()], progress=False).diagnostics()
    sandbox.close()
    assert found.filter(measure="characters")["value"][0] == len(run.recalls()["text"][0])


def gain_by_the_command(settings, memory, folder):
    flags = ["--model", settings["models"][0], "--sandbox", "bubblewrap", "--out", settings["out"]]
    done = weave_cli("run", settings["suite"], *flags, "--memory", memory, cwd=folder)
    assert done.returncode == 0, done.stderr
    return suites.gain(weave.open_run(settings["out"]), memory)["delta"]


def test_a_new_kind_of_arm_is_one_file(settings, tmp_path):
    shutil.copytree(Path(weave.__file__).parent, tmp_path / "weave")
    (tmp_path / "weave" / "arms" / "hint.py").write_text(ARM)
    assert gain_by_the_command(settings, "hint", tmp_path) == 50


def test_a_users_modules_shadow_none_of_ours(settings, tmp_path):
    for name in ("rubrics", "streams", "memory_components"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('This is not Weave.')")
    assert gain_by_the_command(settings, "bm25", tmp_path) == 50
