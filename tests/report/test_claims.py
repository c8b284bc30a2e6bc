"""The first screen says no more than the intervals support."""

import weave
from tests.analysis.stored import write_run
from tests.support import suites
from weave.report.headline import cautions, headline
from weave.report.table import model_name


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
