"""The first screen says no more than the intervals support."""

import weave
from tests.analysis.stored import memory, write_run
from tests.support import suites
from weave.models.usage import Usage
from weave.report.claims import claim
from weave.report.headline import cautions, headline
from weave.report.main_table import main_tables
from weave.report.page import render_notebook
from weave.report.paper import opening
from weave.report.summary import print_summary
from weave.report.table import model_name
from weave.report.typesetting import latex


def title(run, helped):
    """The run's title, if only these pairs of a model's name and an arm had helped."""
    report = run.report()
    for row in report["gains"]:
        shown = any(model in row["model"] and arm == row["arm"] for model, arm in helped)
        row |= {"complete": True, "delta": 8.0, "ci_low": 2.0, "within_low": -1.0, "p_holm": 0.02}
        row["verdict"] = "gain" if shown else "unclear"
    return headline(report, report["run"]["scorings"][0]["id"]).title


def test_a_control_never_makes_the_headline(run):
    assert title(run, [("", "oracle")]) == "No memory clearly helped or hurt"


def test_a_size_is_given_only_if_it_holds_for_every_model(run):
    assert title(run, [("", "Keeps")]) == "Keeps raised the Workspace Score by 8.0 points"
    assert title(run, [("steady", "Keeps")]).endswith("Score with some of the models")


def test_no_memory_does_not_seem_to_speak_of_a_control_that_helped(tmp_path):
    scores, arms = {"a": [[0]] * 6, "oracle": [[100]] * 6}, [memory("oracle", kind="oracle")]
    said = headline(write_run(tmp_path / "run", scores, arms).report(), "s")
    assert said.title == "No memory changed any score"
    assert said.asides == ["That leaves out the control oracle."]


def test_each_scoring_that_is_shown_has_a_headline_that_names_it(tmp_path, capsys):
    report = write_run(tmp_path / "run", {"a": [[100]] * 6}).report()
    tidy = {"rubric": "Tidy"}
    report["run"]["scorings"].append(report["run"]["scorings"][0] | tidy | {"id": "t"})
    report["gains"].append(report["gains"][0] | tidy | {"scoring": "t", "verdict": "tied"})
    helped = "Rubric checks: a raised the Workspace Score by 100.0 points"
    tied = "Rubric Tidy: No memory changed any score"
    print_summary(report)
    for text in (capsys.readouterr().out, render_notebook(report)):
        places = [text.index(words) for words in (helped, "helped", tied, "no change")]
        assert places == sorted(places)
    title, _, first, second, *_ = opening(report).splitlines()
    assert title == "# Results on test, scored in 2 ways"
    assert (first.startswith(f"- {helped}"), second.startswith(f"- {tied}")) == (True, True)
    report["run"]["scorings"][1] |= {"rubric": "checks", "version": "edited"}
    assert "Rubric checks (version 2 of 2): No memory" in opening(report)
    for at, scoring in enumerate(report["run"]["scorings"]):
        scoring |= {"version": "1", "judge": {"label": "j", "identity": at, "endpoint": None}}
    assert "Rubric checks, judged by j (version 2 of 2): No memory" in opening(report)


def test_a_result_that_could_be_chance_has_one_mark_and_one_note_everywhere(tmp_path, capsys):
    scores = {"a": [[50]] * 9, "b": [[30]] * 6 + [[0]] * 3, "c": [[0]] * 9}
    report = write_run(tmp_path / "run", scores).report()
    assert [row["verdict"] for row in report["gains"]] == ["gain", "gain", "tied"]
    assert [claim(row) for row in report["gains"][:2]] == ["Helped", "Helped‡"]
    said = headline(report, "s")
    assert said.title == "a raised the Workspace Score by 50.0 points and b by 20.0 points‡"
    note = said.details[-1]
    assert note.startswith("‡")
    assert "Holm" in note
    print_summary(report)
    printed = " ".join(capsys.readouterr().out.split())
    assert (printed.count("helped‡"), printed.count(note)) == (1, 1)
    assert note in opening(report)
    (main,) = main_tables(report)
    assert [row[0] for row in main.rows if "‡" in "".join(row)] == ["b"]
    assert note in main.notes
    assert latex(main, "", main.notes, "main").count(r"\ddag") == 2


def test_the_main_table_says_when_its_rows_have_other_targets_than_the_baselines(tmp_path):
    scores = {"none": [[0, 50]] * 3, "a": [[10, None]] * 3, "b": [[None, 60]] * 3}
    (main,) = main_tables(write_run(tmp_path / "run", scores).report())
    assert [row[1:4] for row in main.rows[1:]] == [["3", "10.0", "+10.0"], ["3", "60.0", "+10.0"]]
    assert "need not equal the difference" in main.notes[0]
    assert "test on participants" not in main.notes[0]


def test_the_main_table_marks_a_cost_that_is_only_partly_known(tmp_path):
    unpriced = {"score": 10, "usage": Usage(calls=1, input_tokens=100, cost=None)}
    scores = {"a": [[unpriced] * 2], "b": [[unpriced, 10]], "c": [[10, 10]]}
    (main,) = main_tables(write_run(tmp_path / "run", scores).report())
    assert [row[-1] for row in main.rows] == ["$0.010", "unknown", "$0.010§", "$0.010"]
    assert main.notes[-1].startswith("§")


def test_a_gain_that_missing_scores_could_undo_is_not_claimed(tmp_path):
    scores = {"none": [[50]] * 8, "some": [[60]] * 6 + [[None]] * 2, "much": [[100]] * 7 + [[None]]}
    said = headline(write_run(tmp_path / "run", scores).report(), "s")
    assert (
        said.title == "much raised the Workspace Score by 50.0 points, on the pairs that finished"
    )
    assert "too many scores are missing for some" in said.details[0]


def test_a_memory_that_leaks_is_cautioned_against_wherever_its_figures_go(tmp_path):
    class Leaks(weave.Memory):
        def ingest(self, experience): ...

        def recall(self, query):
            return [weave.Recalled("From the future.", ["t1"])]

    suite = suites.code_suite(tmp_path / "suite", {"ann": [0, 0]})
    run = weave.recall(suite, memories=[Leaks], out=tmp_path / "run", progress=False)
    assert "never given" in next(cautions(run.report()))


def test_a_models_options_are_named_only_where_they_tell_it_from_another():
    labels = ["a?temperature=0", "a?temperature=1", "b?max_tokens=9"]
    report = {"run": {"models": [{"label": each} for each in labels], "scorings": []}}
    assert [model_name(report, each) for each in labels] == [*labels[:2], "b"]
