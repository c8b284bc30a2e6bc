import csv

import pytest

import weave
from tests.support import judged_run, suites
from tests.support.judged_run import MET_BY_SECOND, judge_that_passes, point_of
from tests.support.scripted_server import Fail, bash, verdict
from weave.analysis.results import Results, open_results
from weave.labelling.agreement import Rated, agreement_lines, agreement_of
from weave.store.manifest import Scoring
from weave.store.records import ScoreRecord, Verdict


def rows(run):
    return list(agreement_lines(open_results(run.folder)))


def rescore(run, server, script, **options):
    return weave.rescore(run, judge=server.model("second", script, **options), progress=False)


@pytest.fixture
def run(tmp_path, server):
    return judged_run.make_run(tmp_path, server)


def test_devai_people_and_agent_judge_agree_as_published(shared_data):
    with (shared_data / "judges/devai-verdicts.csv").open(newline="") as file:
        rated = [Rated(row["task"], row["human"], row["judge"]) for row in csv.DictReader(file)]
    row = agreement_of("people", "agent judge", rated)
    assert (row.items, round(row.agreement, 1), round(row.kappa, 3)) == (1098, 89.6, 0.778)


def test_the_worked_example_counts_shared_work_once_and_no_checks(run, server):
    assert rows(run) == []
    assert run.episodes()["reply"].n_unique() == 2
    (row,) = rows(rescore(run, server, judge_that_passes(MET_BY_SECOND)))
    assert (row.items, row.missing, row.agreement) == (10, 0, 70)
    assert row.kappa == pytest.approx(0.16 / 0.46)
    assert 0 <= row.ci_low < 70 < row.ci_high <= 100
    assert "first" in row.first
    assert row.second.endswith("(checklist)")


def test_missing_verdicts_and_failed_scores_are_counted_apart(run, server):
    def judge(request):
        point = point_of(request.text)
        return Fail(500) if point > 4 else "Hmm." if point == 0 else verdict(True)

    (row,) = rows(rescore(run, server, judge, retries=0))
    assert (row.items, row.missing, row.agreement, row.kappa) == (4, 6, 100, None)


def test_a_repeat_of_one_judge_is_a_second_rater(run, server):
    judge = server.model("first", judge_that_passes(MET_BY_SECOND))
    (row,) = rows(weave.rescore(run, judge=judge, repeats=2, progress=False))
    assert (row.items, row.agreement) == (10, 70)
    assert row.second.endswith("(checklist, repeat 1)")


@pytest.mark.parametrize(
    ("answers", "agreement", "kappa"),
    [
        ([], None, None),
        ([(True, None)], None, None),
        ([(False, False)] * 3, 100, None),
        ([(True, False), (False, True)], 0, -1),
        ([(True, True)] * 9 + [(False, True)], 90, 0),
    ],
)
def test_kappa_is_unknown_only_where_it_is_undefined(answers, agreement, kappa):
    row = agreement_of("a", "b", (Rated(at, *pair) for at, pair in enumerate(answers)))
    assert (row.agreement, row.kappa) == (agreement, kappa)


def graded_score(score):
    """0 stands for work that was never delivered, which a rule scores beside the checks."""
    verdicts = [
        Verdict(metric="workspace", text=by, weight=1, decided_by=by, met=False, reason="")
        for by in ("rule" if score == 0 else "judge", "check")
    ]
    return ScoreRecord(scores={"workspace": score}, verdicts=verdicts, remarks="As a whole.")


def with_graded_scores(results, scores_by_repeat):
    """The same episodes, under one graded scoring for each repeat."""
    store, manifest = results.store, results.manifest
    judge = manifest.scorings[0].judge
    scorings = [
        Scoring(id=f"s{repeat}", rubric="graded", version="1", judge=judge, repeat=repeat)
        for repeat in range(len(scores_by_repeat))
    ]
    episodes = []
    with store.writing():
        for row in manifest.episodes:
            keys = {scoring.id: f"{scoring.id}-{row.task}" for scoring in scorings}
            for key, scores in zip(keys.values(), scores_by_repeat, strict=True):
                store.put(key, graded_score(scores[int(row.task[1:])]))
            episodes.append(row.model_copy(update={"scores": row.scores | keys}))
        changes = {"scorings": (*manifest.scorings, *scorings), "episodes": tuple(episodes)}
        store.put_manifest(2, manifest.model_copy(update=changes))
    return Results(store, 2)


def test_graded_scores_are_compared_but_a_judge_is_not_its_own_second_rater(tmp_path, server):
    tasks = [suites.task(f"t{n}", criteria=[{"text": "It is good."}]) for n in range(5)]
    run = suites.run(
        suites.write_suite(tmp_path / "suite", {"ann": tasks}),
        tmp_path / "run",
        models=[server.model("agent", lambda r: "Done." if r.step else bash("echo x > out.txt"))],
        judge=server.model("judge", verdict(True)),
    )
    scores = [[60, 70, 80, 10, 0], [60, 90, 75, None, 0], [50, 50, 50, 50, 0]]
    found = {
        (row.first.split("(")[-1], row.second.split("(")[-1]): row
        for row in agreement_lines(with_graded_scores(open_results(run.folder), scores))
    }
    row = found["graded)", "graded, repeat 1)"]
    assert (row.scores, row.correlation) == (3, pytest.approx(0.5))
    assert row.mean_absolute_difference == pytest.approx(25 / 3)
    assert found["graded)", "graded, repeat 2)"].correlation is None
    assert found["checklist)", "graded, repeat 1)"].mean_absolute_difference is None
    assert ("checklist)", "graded)") not in found
