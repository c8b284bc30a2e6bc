"""The report on a terminal, and in a notebook."""

import html

import pytest
from rich.cells import cell_len

import weave
from tests.analysis.stored import memory, write_run
from tests.report.hostile import NAME, SPELLED
from tests.support import suites
from weave.cli.inspecting import show
from weave.report.summary import print_summary


@pytest.mark.parametrize("width", [80, 50])
def test_no_line_is_too_wide_and_no_figure_is_cut(run, capsys, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    report = run.report()
    widest = {"ci_low": -100, "ci_high": 100, "within_low": -99.5, "within_high": 99.5}
    report["gains"][0] |= widest | {"arm": "记忆" * 30, "wins": 1200, "ties": 1300, "losses": 1400}
    print_summary(report, everything=True)
    printed = capsys.readouterr().out
    assert max(map(cell_len, printed.splitlines())) <= width
    for whole in ("[-100.0, 100.0]", "[-99.5, 99.5]", "1200/1300/1400", "Gain by participant"):
        assert whole in printed
    assert not {"…", "\x1b", "\u202e"} & set(printed)


def test_tags_stay_text(run, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    print_summary(run.report(), by=["tag"])
    assert f"\n{NAME}  Keeps" in capsys.readouterr().out


def habit_run(tmp_path, server, evidence, **preference):
    """Six people, each with a code that only history holds, and a wish about the same file."""
    streams = {}
    for name in ("ann", "bo", "cy", "di", "ed", "flo"):
        tasks = suites.code_stream(name, [1])
        for criterion, where in zip(tasks[-1]["criteria"], ("instruction", evidence), strict=True):
            criterion["evidence"] = where
        wish = {"id": "known", "text": "Never guess.", "check": f"! grep -q unknown {name}0.txt"}
        streams[name] = {
            "tasks": tasks,
            "preferences": [wish | {"evidence": "workspace"} | preference],
        }
    suite = suites.write_suite(tmp_path / "suite", streams)
    models = [
        server.model("agent", suites.code_agent, label="agent", input_price=1, output_price=2)
    ]
    return suites.run(suite, tmp_path / "run", models=models, memories=["bm25", Chatter])


class Chatter(weave.Memory):
    def ingest(self, experience): ...

    def recall(self, query):
        return [weave.Recalled("It drizzled.", ["chat0"])]


def test_two_memories_take_twenty_lines_and_the_answer_says_what_came_from_history(
    tmp_path, server, capsys, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "80")
    run = habit_run(tmp_path, server, "history")
    print_summary(run.report())
    printed = capsys.readouterr().out
    # The command adds one line, which says where to see more.
    assert len(printed.splitlines()) <= 19, printed
    said = " ".join(printed.split())
    assert "bm25 raised the Workspace Score by 50.0 points" in said
    assert "50.0 points came from what only the history tells" in said
    assert "bm25 beats Chatter on the Workspace Score by 50.0 [27.0, 73.0]" in said
    assert "The run made 36 model calls" in said
    assert run.gains().filter(arm="bm25")["history_delta"].to_list() == [50, 0]
    assert all(name in str(run.gains()) for name in ("arm", "metric", "delta", "ci_low"))


def test_repeated_wishes_lead_and_a_suite_that_needs_no_history_says_so(tmp_path, server, capsys):
    print_summary(habit_run(tmp_path, server, "workspace", repeated=True).report())
    said = " ".join(capsys.readouterr().out.split())
    assert (
        "The person would have had to repeat themselves in 100% of 6 tasks without memory, "
        "and in 0% with bm25 and 100% with Chatter."
    ) in said
    assert "No target of this suite needs history, so it cannot show a gain in scores" in said


def summary(capsys, run, **options):
    print_summary(run.report(), **options)
    return " ".join(capsys.readouterr().out.split())


def test_a_closed_loop_lacks_rollouts_and_its_curve_is_pointed_to(tmp_path, capsys):
    arms = [memory("a", learn_from="own")]
    said = summary(capsys, write_run(tmp_path / "one", {"a": [[50] * 6]}, arms))
    assert "There are too few rollouts to tell" in said
    assert "add participants or --repeats" in said
    assert "The learning curve" in said
    assert not any(words in said for words in ("Brackets", "few targets", "can miss a real gain"))
    (tmp_path / "more").mkdir()
    more = write_run(tmp_path / "more/run", {"a": [[10 * n] for n in range(1, 7)]}, arms)
    assert "Brackets are 95% intervals." in summary(capsys, more)


def test_the_note_on_missing_intervals_is_true_of_rows_with_any_count(tmp_path, capsys):
    run = write_run(tmp_path / "run", {"a": [[50], [50] * 4]})
    said = summary(capsys, run, by=["participant"])
    assert said.count("is missing, it needs at least 6 targets with this score.") == 2


def test_a_diagnostic_is_printed_by_its_own_command_with_units_and_its_meaning(run, capsys):
    assert "Diagnostic" not in summary(capsys, run)
    said = summary(capsys, run, just_ran=True)
    row = run.diagnostics().drop_nulls("value").row(0, named=True)
    assert (
        f"{row['measure']} {row['arm']} {row['pairs']} {row['unknown']} {row['value']:.1f}%" in said
    )
    assert "Recall and precision of the target's links" in said


def test_all_tables_explain_the_outcomes_and_count_what_a_memory_lists(tmp_path, capsys):
    class Lists(Chatter):
        def stored(self):
            return [weave.Recalled("One.\nTwo."), weave.Recalled("Three.")]

    suite = suites.code_suite(tmp_path / "suite", {"ann": [1], "bo": [1]})
    run = weave.recall(suite, memories=[Lists, Chatter], out=tmp_path / "run", progress=False)
    assert run.memories()["items_stored"].to_list() == [4, None]
    said = summary(capsys, run, everything=True)
    assert "Not found: the memory did not offer the facts." in said
    assert "Already met:" not in said


def test_show_keeps_every_text_as_text(run, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "1000")
    show(run.folder, "ann/t0")
    printed = capsys.readouterr().out
    for start in ("ann0.txt. ", "is 0. ", "+", "by judge: ", "Guess nothing. "):
        assert start + SPELLED in printed
    assert not {"\x1b", "\u202e"} & set(printed)


def test_a_notebook_shows_the_gains_and_the_cautions_with_no_script(run):
    shown = run._repr_html_()
    assert f">{run.gains()['delta'][0]:+.1f}</td>" in shown
    assert "synthetic" in shown
    assert "</script><b id=x>" in html.unescape(shown)
    assert not any(markup in shown for markup in ("script>", "<b id", "<style", "<img"))
