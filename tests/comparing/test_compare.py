import json
from dataclasses import replace

import polars as pl
import pytest
from typer.testing import CliRunner

import weave
from tests.analysis.stored import write_run
from tests.support import suites
from tests.support.scripted_server import Fail, ScriptedServer
from weave.cli.main import app
from weave.comparing.printing import print_comparison
from weave.scoring import Rubric

STREAMS = {"ann": [1, 1], "bo": [1, 1, 0], "cy": [1], "di": [1], "ed": [1], "flo": [1]}


class Forgets(weave.Memory):
    def ingest(self, experience):
        pass

    def recall(self, query):
        return []


class Breaks(Forgets):
    def recall(self, query):
        raise RuntimeError("broken index")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Invocations of one folder, by how each differs from the first."""
    root = tmp_path_factory.mktemp("compared")
    with pytest.MonkeyPatch.context() as patch, ScriptedServer() as server:
        patch.setenv("OPENAI_API_KEY", ScriptedServer.KEY)
        suite = suites.code_suite(root / "suite", STREAMS)
        model = server.model("agent", suites.code_agent)

        def run(suite=suite, **settings):
            defaults = {"models": [model], "memories": ["bm25"], "sample": 2}
            return suites.run(suite, root / "a:run", **defaults | settings)

        return {
            "sample": run(),
            "budget": run(recall_budget=3000),
            "rubric": run(rubric="checks"),
            "model": run(models=[f"{model}&temperature=0.5"]),
            "priced": run(models=[f"{model}&input_price=1&output_price=2&concurrency=1"]),
            "max steps": run(max_steps=7),
            "network": run(network="build"),
            "suite": run(suites.code_suite(root / "other", {"ann": [1, 1]})),
            "main": run(memories=["bm25", Forgets, Breaks], sample=None),
        }


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_the_difference_from_no_recall_is_the_gain(runs):
    run = runs["main"]
    (row,) = weave.compare((run, "none"), f"{run.folder}:bm25").differences.to_dicts()
    gain = suites.gain(run, "bm25")
    assert row["delta"] == pytest.approx(400 / 9)
    for name in ("pairs", "delta", "ci_low", "ci_high", "p_value", "wins", "within_low"):
        assert row[name] == pytest.approx(gain[name])
    assert (gain["beats"], suites.gain(run, "Forgets")["rank"]) == (["Forgets"], 2)


@pytest.mark.parametrize("what", ["budget", "rubric", "model", "max steps", "network", "suite"])
def test_any_other_difference_is_refused_by_name(runs, what):
    with pytest.raises(weave.WeaveError, match=f"The {what} "):
        weave.compare(runs["sample"], runs[what])


def test_prices_and_rate_limits_make_no_other_model(runs, tmp_path):
    weave.save_baseline(runs["sample"], file := tmp_path / "baseline.json")
    for model in (None, *(runs[name].gains()["model"][0] for name in ("sample", "priced"))):
        found = weave.compare(file, runs["priced"], model=model)
        assert (found.differences["pairs", "delta"].rows(), found.warnings) == ([(2, 0)], [])


def test_only_shared_targets_count_and_the_rest_are_told(runs):
    found = weave.compare(runs["sample"], runs["main"])
    assert found.differences.select("arm_b", "pairs", "delta").rows() == [("bm25", 2, 0)]
    assert "7 targets of workspace are only in B, and are left out." in found.warnings


def test_a_gate_cannot_pass_by_leaving_a_memory_out(runs):
    with pytest.raises(weave.WeaveError, match="has no Forgets, Breaks"):
        weave.compare(runs["main"], runs["sample"], max_drop=5)


@pytest.mark.parametrize(
    ("arm", "max_drop", "status", "word"),
    [
        ("bm25", 0, 0, "Pass"),
        ("Breaks", 100, 1, "Failed"),
        ("Forgets", 5, 3, "Regression"),
        ("Forgets", 45, 4, "Inconclusive"),
    ],
)
def test_the_gate_against_a_committed_file(runs, tmp_path, arm, max_drop, status, word):
    folder, file = runs["main"].folder, tmp_path / "baseline.json"
    assert command("baseline", f"{folder}:bm25", "--out", file).exit_code == 0
    assert file.stat().st_size < 4000
    assert ScriptedServer.KEY not in file.read_text()
    done = command("compare", file, f"{folder}:{arm}", "--max-drop", max_drop)
    assert (done.exit_code, f"{word}:" in done.stdout) == (status, True)


def test_a_baseline_is_whole_and_overwrites_nothing_else(runs, tmp_path):
    with pytest.raises(weave.WeaveError, match="Breaks lacks 9 workspace scores"):
        weave.save_baseline(runs["main"], tmp_path / "baseline.json")
    (tmp_path / "notes.json").write_text("{}")
    with pytest.raises(weave.WeaveError, match="exists and is not a baseline"):
        weave.save_baseline(runs["sample"], tmp_path / "notes.json")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.json", "{}")]


def test_a_baseline_with_an_impossible_score_names_the_place(runs, tmp_path):
    file = tmp_path / "baseline.json"
    weave.save_baseline(runs["sample"], file)
    file.write_text(file.read_text().replace("100.0", "1000.0"))
    with pytest.raises(weave.WeaveError, match=r"baseline\.json:\d+.*score is from 0 to 100"):
        weave.compare(file, runs["sample"])


def test_power_plans_the_whole_suite_unless_told_otherwise(runs):
    def planned(*flags):
        rows = json.loads(command("power", runs["main"].folder, "--json", *flags).stdout)
        return next(row for row in rows if row["arm"] == "bm25")

    whole, larger = planned(), planned("--participants", 14, "--targets", 568)
    assert (whole["participants"], whole["targets"], larger["targets"]) == (6, 9, 568)
    assert 0 < larger["detectable"] < whole["detectable"] / 3
    assert "2x targets" in command("power", runs["main"].folder).stdout


def test_another_version_of_the_agent_is_refused(runs, tmp_path):
    file = tmp_path / "baseline.json"
    weave.save_baseline(runs["sample"], file)
    baseline = json.loads(file.read_text())
    baseline["series"][0]["conditions"]["agent version"]["label"] = "0.1"
    file.write_text(json.dumps(baseline))
    with pytest.raises(weave.WeaveError, match=r"The agent version differs: 0\.1"):
        weave.compare(file, runs["sample"])


def test_a_mean_that_lacks_a_repeat_is_told_and_makes_no_baseline(tmp_path, server):
    replies = iter([Fail(500)])
    model = server.model("agent", lambda _: next(replies, "Done."), retries=0)
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1]})
    run = suites.run(suite, tmp_path / "run", models=[model], repeats=2, workers=1)
    assert "none in A lacks some repeats of 1 targets" in weave.compare(run, run).warnings[0]
    with pytest.raises(weave.WeaveError, match="must be whole"):
        weave.save_baseline(run, tmp_path / "baseline.json")


def test_a_rescoring_hides_no_metric_from_the_gate_and_keeps_the_main_table(tmp_path):
    class Tidy(Rubric):
        def metrics(self, target):
            return ("tidy",)

        def score(self, submission):
            return {"tidy": 100}

    run = write_run(tmp_path / "run", {"a": [[90]] * 6, "b": [[10]] * 6})
    rescored = weave.rescore(run, rubric=Tidy, sandbox="bubblewrap", progress=False)
    found = weave.compare(f"{run.folder}:a", f"{run.folder}:b", max_drop=5)
    assert found.differences["rubric", "metric", "outcome"].rows() == [
        ("checks", "workspace", "regression"),
        ("Tidy", "tidy", "pass"),
    ]
    printed = command("compare", f"{run.folder}:a", f"{run.folder}:a", "--max-drop", 5).stdout
    assert "no target fell" in " ".join(printed.split())
    assert "main.tex" in [path.name for path in rescored.write_paper(tmp_path / "paper")]


def test_the_table_fits_80_columns_and_shows_the_interval_that_decides(runs, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    found = weave.compare(runs["sample"], runs["sample"], max_drop=5)
    wide = {"metric": "cue_awareness", "outcome": "inconclusive", "wins": 1200, "ties": 1300}
    wide |= {"losses": 1400, "ci_low": -100.0, "ci_high": 100.0}
    alone = {"participants": 1, "ci_low": None, "within_low": -9.0, "within_high": -1.0}
    (row,) = found.differences.to_dicts()
    print_comparison(replace(found, differences=pl.DataFrame([row | wide, row | alone])), 5)
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 80
    for whole in ("[-100.0, 100.0]", "1200/1300/1400", "inconclusive", "[-9.0, -1.0]†"):
        assert whole in printed


def test_runs_that_only_recalled_compare_gate_and_split(tmp_path):
    suite = suites.code_suite(tmp_path / "suite", STREAMS)
    run = weave.recall(
        suite, memories=["bm25", Forgets, Breaks], out=tmp_path / "r", progress=False
    )
    weave.save_baseline((run, "bm25"), file := tmp_path / "baseline.json")
    found = weave.compare(file, (run, "Forgets"), max_drop=5, metric="evidence_recall")
    assert (found.outcome, found.differences["a", "b"].row(0)) == ("regression", (100, 0))
    assert weave.compare(file, (run, "Breaks"), max_drop=100).outcome == "memory_error"
    parts = run.gains(by="participant").filter(arm="bm25", metric="evidence_recall")
    assert parts["participant", "pairs", "with"].rows()[:2] == [("ann", 2, 100), ("bo", 2, 100)]
    flags = "--memory", "bm25", "--memory", "recent?top_k=1", "--by", "tag", "--by", "target"
    printed = command("recall", suite, "--out", tmp_path / "by", *flags).stdout
    assert "Recall by tag" in printed
    assert "Not listed: 16 recalled in full" in printed
