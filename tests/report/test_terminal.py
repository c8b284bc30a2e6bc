"""The report on a terminal, and in a notebook."""

import html

import pytest
from rich.cells import cell_len

import weave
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
