"""Episodes as ATIF files."""

import json
import os
import subprocess

import pytest
from typer.testing import CliRunner

from streams.logs import gather_logs
from tests.support.agent_logs import files
from tests.support.scripted_server import ScriptedServer
from tests.support.suites import code_agent, code_suite, run, task, write_suite
from weave.analysis.results import open_results
from weave.atif.exporting import export_atif
from weave.atif.steps import atif_steps
from weave.cli.main import app
from weave.errors import InputError
from weave.messages import Message, ToolCall
from weave.store.records import Trajectory

AWKWARD = [
    {"role": "tool", "content": "before any call"},
    {"role": "user", "content": "Go.", "at": "2026-03-02T09:00:00+08:00", "tool_calls": [{}]},
    {"role": "assistant", "speaker": "clerk", "tool_calls": [{"id": "a"}, {"id": "b"}, {}]},
    {"role": "tool", "content": "for b", "tool_call_id": "b"},
    {"role": "assistant", "content": "Meanwhile."},
    {"role": "tool", "content": "for a", "tool_call_id": "a"},
    {"role": "tool", "content": "for nobody", "tool_call_id": "c"},
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Runs of the shell agent and of both proving agents, and their exports under atif/."""
    folder = tmp_path_factory.mktemp("runs")
    with ScriptedServer() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_API_KEY", ScriptedServer.KEY)
        server.scripts["agent"] = code_agent
        suite = code_suite(folder / "codes", {"ann": [1, 0]})
        run(suite, folder / "shell", models=[server.model("agent")], memories=["oracle"])
    odd = [task(name, reference={"messages": AWKWARD}) for name in ("../up", "..:up", "周报")]
    suite = write_suite(folder / "odd", {"bo": odd}, environment="none")
    for agent in ("reference", "noop"):
        run(suite, folder / agent, agent=agent, rubric="none")
    for name in ("shell", "reference", "noop"):
        export_atif(open_results(folder / name), folder / "atif" / name, {})
    return folder


def test_an_episode_has_its_steps_totals_and_scores(folder):
    (path,) = (folder / "atif" / "shell").glob("*/oracle/ann/t0.1.json")
    trajectory = json.loads(path.read_text())
    steps = trajectory["steps"]
    assert [step["source"] for step in steps] == ["system", "user", "agent", "agent"]
    (call,), (result,) = steps[2]["tool_calls"], steps[2]["observation"]["results"]
    assert result["source_call_id"] == call["tool_call_id"]
    assert trajectory["final_metrics"]["total_prompt_tokens"] == 200
    assert "total_cost_usd" not in trajectory["final_metrics"]
    assert trajectory["extra"]["weave"]["scores"][0]["scores"] == {"workspace": 100}


def test_exported_episodes_come_back_through_the_logs_importer(folder):
    results = open_results(folder / "shell")
    episodes = {row.record: results.episode(row) for row in results.rows}.values()
    stored = [Trajectory.model_validate_json(results.text(e.trajectory)) for e in episodes]
    gathered = gather_logs(str(folder / "atif" / "shell"))
    assert len(gathered.pieces) == 3
    assert sorted(repr(p.messages) for p in gathered.pieces) == sorted(
        repr(each.messages) for each in stored
    )
    assert {piece.participant for piece in gathered.pieces} == {"ann"}
    assert all(piece.instruction.startswith("Save the code") for piece in gathered.pieces)
    left = sorted(text for piece in gathered.pieces for text in files(gathered, piece).values())
    assert left == ["3170\n", "3171\n", "unknown\n"]


def test_each_result_sits_in_the_step_that_called_it_and_none_is_lost():
    steps = atif_steps(Message.model_validate(each) for each in AWKWARD)
    assert [step["step_id"] for step in steps] == [1, 2, 3, 4]
    assert steps[0] == {"step_id": 1, "source": "system", "message": "before any call"}
    assert "tool_calls" not in steps[1]
    assert steps[2]["observation"]["results"] == [
        {"content": "for b", "source_call_id": "b"},
        {"content": "for a", "source_call_id": "a"},
    ]
    assert steps[3]["observation"]["results"] == [{"content": "for nobody"}]


def test_a_fenced_command_is_given_an_id_that_its_result_names():
    asking = Message(role="assistant", tool_calls=(ToolCall(),))
    steps = atif_steps([asking, Message(role="tool"), asking, Message(role="tool")])
    named = [step["observation"]["results"][0]["source_call_id"] for step in steps]
    assert named == [step["tool_calls"][0]["tool_call_id"] for step in steps]
    assert len(set(named)) == 2


def test_odd_task_ids_stay_apart_and_inside_the_folder(folder):
    assert len(list((folder / "atif" / "noop" / "noop" / "none" / "bo").iterdir())) == 3


def test_the_command_filters_and_refuses_a_wrong_name_or_a_used_folder(folder, tmp_path):
    def export(*flags):
        arguments = ["export-atif", str(folder / "shell"), "--out", str(tmp_path / "out"), *flags]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    with pytest.raises(InputError, match=r"no arm 'orakle'.*oracle"):
        export("--arm", "orakle")
    assert not list(tmp_path.iterdir())
    assert "Wrote 1 " in export("--arm", "none", "--task", "t1").output
    assert [path.parts[-3:] for path in tmp_path.rglob("*.json")] == [("none", "ann", "t1.1.json")]
    with pytest.raises(InputError, match="already holds something"):
        export()


@pytest.mark.skipif(
    "WEAVE_TEST_HARBOR_PYTHON" not in os.environ,
    reason="set WEAVE_TEST_HARBOR_PYTHON to a Python that has the harbor package",
)
def test_harbors_own_validator_accepts_every_export_and_not_a_spoilt_one(folder, tmp_path):
    paths = sorted((folder / "atif").rglob("*.json"))
    spoilt = tmp_path / "spoilt.json"
    spoilt.write_text(paths[0].read_text().replace('"step_id": 1', '"step_id": 2'))
    program = (
        "import sys; from harbor.utils.trajectory_validator import validate_trajectory;"
        "print(*(validate_trajectory(path) for path in sys.argv[1:]))"
    )
    verdicts = subprocess.check_output(
        [os.environ["WEAVE_TEST_HARBOR_PYTHON"], "-c", program, *paths, spoilt],
        env=os.environ | {"HARBOR_TELEMETRY": "off"},
        text=True,
    )
    assert verdicts.split() == ["True"] * 10 + ["False"]
