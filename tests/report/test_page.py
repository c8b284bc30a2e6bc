"""The page, in a real browser."""

import polars as pl
import pytest
from playwright.sync_api import expect

import weave
from tests.report.hostile import NAME, SPELLED
from tests.support import suites
from tests.support.scripted_server import bash
from weave.cli.inspecting import show
from weave.report import packing

ROWS = "#rows tbody tr"


def cells(shown):
    return shown.eval_on_selector_all(
        ROWS, "rows => rows.map(row => [...row.cells].map(cell => cell.firstChild.textContent))"
    )


def open_pair(shown):
    shown.click(ROWS)
    shown.wait_for_selector("#pair[open]")
    return shown.locator("#pair")


def test_the_first_screen_answers_and_cautions(run, visit):
    shown = visit(run.folder / "report.html")
    answer = shown.inner_text("#answer")
    for words in ("Keeps", "Did it help?", "Incomplete", "synthetic", "loopback", "Followed 100%"):
        assert words in answer
    for words in ("The Workspace Score says", "The Preference Score says", "The oracle recalls"):
        assert words in answer
    assert "placebo" not in shown.inner_text("main")
    last = shown.locator(".answer:visible .line").nth(1).bounding_box()
    assert last["y"] + last["height"] < 800
    assert "scores are missing" not in shown.inner_text("#cost")
    shown.select_option("#model", "flaky")
    assert "scores are missing" in shown.inner_text("#cost")
    assert "incomplete: 7 of 8 targets" in shown.inner_text("#answer")
    assert "price unknown" in shown.inner_text("#answer")


def test_targets_filter_and_sort_and_regressions_open_side_by_side(run, visit):
    shown = visit(run.folder / "report.html")
    shown.click("a[data-arm=Misleads]:visible")
    assert shown.get_attribute("#outcomes [value=Regressions]", "aria-pressed") == "true"
    assert sorted(cells(shown)) == [
        [name, "Misleads", "100.0", "50.0", "-50.0"] for name in ("ann/t2", "bo/t1", "小明/t0")
    ]
    shown.click("#outcomes [value=Wins]")
    shown.select_option("#arm", "Keeps")
    shown.select_option("#participant", "小明")
    assert [row[0] for row in cells(shown)] == ["小明/t1", "小明/t2"]
    shown.click("#outcomes [value=All]")
    shown.click("th[data-key=delta] button")
    assert [row[4] for row in cells(shown)] == ["+0.0", "+50.0", "+50.0"]
    shown.click("th[data-key=delta] button")
    assert [row[4] for row in cells(shown)] == ["+50.0", "+50.0", "+0.0"]
    shown.select_option("#tag", NAME)
    shown.fill("#search", "小明1 CODE")
    assert len(cells(shown)) == 1
    pair = open_pair(shown)
    without, with_ = (
        "\n".join(pair.locator(f".side:nth-child({n})").all_inner_texts()) for n in (1, 2)
    )
    for words in ("NOT MET: The code is right.", "echo unknown", "no recall"):
        assert (words in without, words in with_) == (True, False)
    for words in ("from fact1 (linked)", "edited notes.txt", "workspace 100.0"):
        assert words in with_
    pair.locator("select").last.select_option(label="Misleads")
    expect(pair).to_contain_text("sources unknown")
    shown.keyboard.press("Escape")
    expect(pair).to_be_hidden()
    shown.click("#clear")
    assert shown.inner_text("#shown").startswith("20 of 24 rows")


def test_the_address_holds_the_view_through_a_copy_a_reload_and_back(run, visit):
    def view():
        shown.wait_for_selector("#pair[open]")
        return shown.inner_text("#pair-title"), shown.locator(
            "#pair option:checked"
        ).all_inner_texts()

    shown = visit(run.folder / "report.html")
    shown.select_option("#model", "flaky")
    shown.select_option("#metric", "Preference Score")
    shown.select_option("#participant", "小明")
    rows = cells(shown)
    open_pair(shown).locator("select").first.select_option("oracle")
    expect(shown.locator("#pair .summary").first).to_contain_text("oracle")
    before, address = view(), shown.url
    shown.reload()
    assert view() == before
    shown.go_back()
    expect(shown.locator("#pair")).to_be_hidden()
    assert cells(shown) == rows

    shown.goto("about:blank")
    shown.go_back()
    shown.wait_for_selector(ROWS)
    assert (shown.input_value("#metric"), cells(shown)) == ("Preference Score", rows)

    shown.goto("about:blank")
    shown.goto(address)
    assert view() == before
    shown.click("#close")
    assert (shown.input_value("#model"), cells(shown)) == ("flaky", rows)


def test_a_score_can_be_worked_out_and_a_missed_fact_is_listed_before_the_recall(
    tmp_path, server, visit
):
    class Rambles(weave.Memory):
        def ingest(self, experience): ...

        def recall(self, query):
            return [weave.Recalled("Drizzle again.\n" * 400, ["n"])]

    fact = {"evidence": "history", "needs": [{"value": "4417"}]}
    criteria = [
        {"text": "It is there.", "check": "test -s out.txt", "weight": 3},
        {"text": "It has the code.", "check": "grep -q 4417 out.txt", **fact},
        {"text": "It is tidy.", "check": "! test -e junk", "guard": True},
    ]
    tasks = [
        suites.note("n", "The code is 4417."),
        suites.task("t", criteria=criteria, depends_on=["n"]),
    ]
    names = [
        f"a participant whose name is long, number {n}".replace(" ", "-").replace(",", "")
        for n in (1, 2)
    ]

    def agent(asked):
        return (
            "Done."
            if asked.step
            else bash("echo a > out.txt" + "; touch junk" * ("Drizzle" in asked.text))
        )

    suite = suites.write_suite(tmp_path / "suite", dict.fromkeys(names, tasks))
    run = suites.run(suite, tmp_path / "run", models=[server.model("a", agent)], memories=[Rambles])
    shown = visit(run.folder / "report.html")
    assert shown.locator("#participant").bounding_box()["width"] > 6 * len(names[0])
    pair = open_pair(shown)
    for words in (
        "50.0 = 100 x (3 met - 1 for broken guards) / 4",
        "met, weight 3",
        "MISSED: 4417",
    ):
        assert words in pair.inner_text()
    kept, broken = pair.locator(".differs .block").all()
    assert (kept.inner_text()[:10], broken.inner_text()[:12]) == ("guard kept", "GUARD BROKEN")
    assert kept.bounding_box()["y"] == broken.bounding_box()["y"]
    assert pair.evaluate("pair => pair.scrollHeight") < 2000


def test_a_count_of_falls_leads_to_as_many_rows_even_with_all_models_shown(run, visit):
    shown = visit(run.folder / "report.html")
    shown.select_option("#model", "")
    link = shown.locator("[data-model=steady] a[data-arm=Misleads]").first
    count = int(link.inner_text().split()[0])
    link.click()
    assert len(cells(shown)) == count > 0


def test_a_pair_opens_at_the_repeat_that_differs(tmp_path, server, visit):
    commands = iter(["echo a > out.txt"] * 3 + ["true"])
    model = server.model("agent", lambda asked: "Done." if asked.step else bash(next(commands)))
    tasks = [suites.note("n", "Hello."), suites.task("t")]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    settings = {"models": [model], "memories": ["recent"], "repeats": 2, "workers": 1}
    run = suites.run(suite, tmp_path / "run", **settings)
    pair = open_pair(visit(run.folder / "report.html"))
    assert pair.locator("option:checked").all_inner_texts() == [
        "none, repeat 2",
        "recent, repeat 2",
    ]


def test_users_text_stays_text(run, visit):
    shown = visit(run.folder / "report.html")
    assert shown.title() == f"Weave report: {NAME}"
    shown.select_option("#arm", "Misleads")
    pair = open_pair(shown)
    for place in (".instruction", ".item", ".output", ".edited", ".gain pre, .loss pre"):
        assert SPELLED in "".join(pair.locator(place).all_text_contents()), place
    assert shown.locator("#x, img").count() == 0
    assert not {"\x1b", "\u202e"} & set(shown.inner_text("body"))


def test_a_phone_needs_no_sideways_scrolling(run, visit):
    shown = visit(run.folder / "report.html", width=375)
    assert shown.evaluate("document.documentElement.scrollWidth") == 375
    assert shown.locator("#answer .history:visible, #answer .bounds:visible").count() > 6
    shown.click("#gains summary")
    figures = shown.locator(":is(#answer :is(.history, .bounds), #gains td, #evidence td):visible")
    assert (
        max(figures.evaluate_all("all => all.map(each => each.getBoundingClientRect().right)"))
        <= 375
    )
    assert open_pair(shown).evaluate("pair => pair.scrollWidth <= pair.clientWidth")


def test_cut_evidence_is_marked_and_show_has_it_whole(simulated, visit, monkeypatch, capsys):
    run = simulated(4)
    whole = run.write_html(run.folder / "whole.html")
    assert 'id="cut"' not in whole.read_text()
    monkeypatch.setattr(packing, "EVIDENCE_CHARACTERS", 200_000)
    small = run.write_html(run.folder / "small.html")
    shown = visit(small)
    packed = shown.locator("script[id^=evidence]").all_text_contents()
    assert 50_000 < sum(map(len, packed)) < 110_000
    assert "4 of its 4 targets is cut" in shown.inner_text("#cut")
    pair = open_pair(shown)
    name = shown.inner_text("#pair-title")
    assert f"weave show RUN {name}" in pair.inner_text()
    assert "characters not shown" in pair.locator("pre .cut").first.text_content()
    monkeypatch.setenv("COLUMNS", "38")
    show(run.folder, name)
    printed = "".join(capsys.readouterr().out.replace("│", "").split())
    recalls = run.recalls().filter(pl.col("participant") == name.split("/")[0], arm="oracle")
    assert "".join(recalls["text"].item().replace("│", "").split()) in printed


def test_a_recall_run_and_an_unscored_run_leave_out_what_they_lack(tmp_path, visit):
    suite, out = suites.code_suite(tmp_path / "suite", {"ann": [1, 0]}), tmp_path / "run"
    weave.recall(suite, memories=["recent"], out=out, progress=False)
    shown = visit(out / "report.html")
    assert "recent 100.0%" in shown.inner_text("#answer")
    assert "No agent ran" in shown.inner_text("#answer")
    assert shown.locator("#gains, #probes, #controls, #tags").count() == 0
    assert cells(shown) == [["ann/t0", "recent", "100.0"]]
    assert "from fact0 (linked)" in open_pair(shown).inner_text()
    suites.run(suite, out, memories=["recent"], agent="noop", rubric="none")
    shown = visit(out / "report.html")
    assert "weave rescore" in shown.inner_text("#answer")
    assert "no model did the work" in shown.inner_text("#answer")
    assert "Steps" in open_pair(shown).inner_text()


def test_a_benchmarks_own_metric_is_reported(tmp_path, visit):
    reply = {"messages": [{"role": "assistant", "content": "Lisbon"}]}
    tasks = [suites.note("a", "I moved."), suites.task("q", "Where to?", reference=reply)]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    run = suites.run(
        suite, tmp_path / "run", memories=["recent"], agent="reference", rubric="token-f1"
    )
    assert run.episodes()["score_f1"].to_list() == [100, 100]
    shown = visit(run.folder / "report.html")
    assert "F1" in shown.inner_text(".answer")
    assert cells(shown) == [["ann/q", "recent", "100.0", "100.0", "+0.0"]]


def test_a_page_that_cannot_be_written_does_not_fail_the_run(tmp_path, capsys):
    suite, out = suites.code_suite(tmp_path / "suite", {"ann": [1]}), tmp_path / "run"
    weave.recall(suite, memories=["recent"], out=out, progress=False)
    (out / "report.html").unlink()
    (out / "report.html").mkdir()
    run = weave.recall(suite, memories=["recent"], out=out, progress=False)
    assert run.counts()["completed"] == 1
    assert "report.html was not written" in capsys.readouterr().err
    with pytest.raises(weave.WeaveError, match="is a folder"):
        run.write_html(out)
