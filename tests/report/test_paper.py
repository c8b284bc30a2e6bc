"""Tables, figures and data for a paper."""

import csv
import html
import re
import shutil
import subprocess
from xml.etree import ElementTree

import polars as pl
import pytest
import vl_convert
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import weave
from tests.analysis.stored import memory, write_run
from tests.report.hostile import HOSTILE, NAME, SPELLED
from tests.support import suites
from weave.cli.reporting import report
from weave.models.usage import Usage
from weave.printable import plain
from weave.report import typesetting
from weave.report.table import Scope, Table

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKS = st.text(alphabet="\\`*_{}[]()<>|&$~#^%!=+-.:/\"' \n\x1b1a", min_size=1)


@pytest.fixture(scope="module")
def paper(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    with pytest.raises(SystemExit, match="1"):
        report(run.folder, paper=folder, html=folder / "page.html")
    return folder


def test_parquet_is_exact_and_csv_has_the_same_numbers(run, paper):
    for name, frame in {"gains": run.gains(), "verdicts": run.verdicts()}.items():
        assert pl.read_parquet(paper / f"data/{name}.parquet").equals(frame)
        numbers = frame.select(pl.col(pl.Float64, pl.Int64))
        sheet = pl.read_csv(paper / f"data/{name}.csv", schema_overrides=dict(numbers.schema))
        assert sheet.select(numbers.columns).equals(numbers)
    assert HOSTILE in run.verdicts()["reason"]


def test_no_cell_of_a_csv_is_a_formula(paper):
    cells = set()
    for path in paper.glob("data/*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells.update(cell for row in csv.reader(file) for cell in row)
    assert {f"'{NAME}", f"'{SPELLED}"} <= cells
    risky = [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    assert [cell for cell in risky if not re.fullmatch(r"-[\d.e-]+", cell)] == []


def test_markdown_and_latex_have_the_gains_and_the_cautions(run, paper):
    (stem,) = {path.stem for path in paper.glob("tables/gains-workspace-*steady*")}
    rows = run.gains().filter(pl.col("model").str.contains("steady"), metric="workspace")
    for suffix, gap in ((".md", " | "), (".tex", " & ")):
        text = (paper / f"tables/{stem}{suffix}").read_text().replace("$-$", "-")
        assert "synthetic" in text
        for row in rows.to_dicts():
            figures = f"{row['without']:.1f}", f"{row['with']:.1f}", f"{row['delta']:+.1f}"
            bounds = f"[{row['within_low']:z.1f}, {row['within_high']:z.1f}]"
            assert gap.join([row["arm"], "8", *figures, "-", bounds]) in text


def test_the_whole_markdown_report_links_its_figures_and_has_no_markup_of_users(paper):
    rendered = MARKDOWN.render((paper / "report.md").read_text())
    assert html.escape(NAME, quote=False) in rendered
    assert not re.search(r"<(script|b|a|em)\b", rendered)
    sources = re.findall(r'<img src="(.*?)"', rendered)
    assert {paper / each for each in sources} == set(paper.glob("figures/*.svg"))


@given(MARKS.filter(str.strip))
def test_any_text_survives_markdown(text):
    table = Table("t", "", Scope(), ["a", "b"], [[text, "1"]])
    rendered = MARKDOWN.render(typesetting.markdown(table, "Caption", [text]))
    expected = " ".join(plain(text).split())
    cell = re.search('<td style="text-align:left">(.*)</td>', rendered)[1]
    note = re.search("</table>\n<p>(.*)</p>", rendered)[1]
    assert "<" not in cell + note
    assert (html.unescape(cell), html.unescape(note)) == (expected, expected)


@given(MARKS)
def test_no_text_leaves_its_latex_cell(text):
    table = Table("t", "", Scope(), ["a", "b"], [[text, "1"]])
    row = typesetting.latex(table, "", [], "t").split("\\midrule\n")[1].split(" & 1 \\\\\n")[0]
    assert not row.startswith(("[", "*"))
    rest = re.sub(r"\\(text[a-z]+|allowbreak)\{\}|\\[{}$&#_%]|\{\}", "", row)
    assert not set(rest) & set("\\{}$&#_%^~\n\x1b")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex on the PATH")
def test_latex_compiles(paper, tmp_path):
    # pdfLaTeX has no Chinese, which takes XeLaTeX and a font.
    tables = [re.sub(r"[^\x00-\x7f]", "?", p.read_text()) for p in paper.glob("tables/*.tex")]
    long = Table("t", "", Scope(), ["a", "b"], [["row", "1"]] * 70)
    tables.append(typesetting.latex(long, "", [], "long"))
    start = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "all.tex").write_text(start + "\\clearpage\n".join(tables) + r"\end{document}")
    command = ["pdflatex", "-draftmode", "-halt-on-error", "-no-shell-escape", "all.tex"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert ended.returncode == 0, ended.stdout[-1000:]
    assert b"Float too large" not in ended.stdout


def test_the_main_table_has_the_baseline_the_scores_the_gains_and_the_cost(paper):
    rows = [line.split(" | ") for line in (paper / "tables/main.md").read_text().splitlines()]
    baseline, keeps = (next(r for r in rows if name in r) for name in ("No memory", "Keeps"))
    assert baseline[2:6] == ["8", "68.8", "", ""]
    assert (keeps[3:5], keeps[-2:]) == (["100.0", "+31.2"], ["220", r"\$0.00024 |"])
    assert r"\multicolumn{4}{c}{Preference Score}" in (paper / "tables/main.tex").read_text()


def test_figures_have_the_apis_values_and_no_title_or_caution(run, paper):
    texts = list(ElementTree.parse(paper / "figures/gains-workspace.svg").getroot().itertext())
    rows = run.gains().filter(metric="workspace")["delta", "within_low", "within_high"].rows()
    expected = [f"{delta:+.1f} [{low:z.1f}, {high:z.1f}]†" for delta, low, high in rows]
    assert [text for text in texts if text.endswith("†")] == expected
    assert not [text for text in texts if "synthetic" in text or "Gain from recall" in text]
    for figure in paper.glob("figures/*.svg"):
        assert figure.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
        assert figure.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
    assert set(run.charts()) == {path.stem for path in paper.glob("figures/*.pdf")}


def test_a_memory_has_one_colour_and_one_line_across_budgets_in_a_chart_to_restyle(tmp_path):
    arms = [memory(f"{name}@{n}", memory=name, budget=n) for name in (NAME, "b") for n in (10, 20)]
    scores = {
        arm.name: [[{"score": arm.budget, "usage": Usage(calls=1, cost=arm.budget)}]]
        for arm in arms
    }
    chart = write_run(tmp_path / "run", scores, arms).charts()["gain-against-cost-workspace"]
    spec = chart.properties(width=500).to_dict()
    (values,) = spec.get("datasets", {}).values() or [spec["data"]["values"]]
    assert len({(mark["series"], mark["colour"]) for mark in values}) == 2
    tree = ElementTree.fromstring(vl_convert.vegalite_to_svg(spec))
    assert (
        len([each for each in tree.iter() if each.get("aria-roledescription") == "line mark"]) == 2
    )
    assert not [each for each in tree.iter() if each.tag.endswith(("script", "}b", "image"))]


def test_long_names_that_differ_only_at_their_ends_are_drawn_whole(tmp_path):
    names = [f"Summaries of each task, with the three nearest tasks@{n}" for n in (1000, 4000)]
    chart = write_run(tmp_path / "run", {name: [[50]] for name in names}).charts()
    svg = vl_convert.vegalite_to_svg(chart["gains-workspace"].to_dict())
    assert set(names) <= set(ElementTree.fromstring(svg).itertext())


def test_results_load_as_a_dataset_whose_card_has_the_answer(run, tmp_path, monkeypatch):
    import datasets
    from huggingface_hub import DatasetCard

    monkeypatch.setenv("MY_API_KEY", "sk-" + "x7" * 12)
    (source := tmp_path / "mine.py").write_text(f"KEY = 'sk-{'x7' * 12}'\nTOP = 3\n")
    out = tmp_path / "dataset"
    run.write_dataset(out, sources=[source])
    published = (out / "source/mine.py").read_text()
    assert ("TOP = 3" in published, "x7x7" in published) == (True, False)
    loaded = datasets.load_dataset(str(out), split="test", cache_dir=tmp_path / "cache")
    assert list(loaded["delta"]) == run.gains()["delta"].to_list()
    records = pl.read_parquet(out / "data/trajectories.parquet")["record"]
    assert set(records) == set(run.episodes()["record"].drop_nulls())
    card = DatasetCard.load(out / "README.md")
    assert ("No memory" in card.text, "synthetic" in card.text) == (True, True)
    assert "<b id=x>" not in MARKDOWN.render(card.text)
    run.write_dataset(out)
    assert not (out / "source/mine.py").exists()


def test_a_second_export_removes_its_own_stale_files_and_no_others(run, paper, tmp_path):
    folder = shutil.copytree(paper, tmp_path / "paper")
    (folder / "tables/mine.tex").write_text("mine")
    suite = suites.code_suite(tmp_path / "suite", {"ann": [0]})
    smaller = weave.recall(suite, memories=["recent"], out=tmp_path / "run", progress=False)
    written = smaller.write_paper(folder)
    assert set(folder.glob("*/*")) == {*written, folder / "tables/mine.tex"} - {
        folder / "report.md"
    }
    (folder / "report.md").write_text("my words")
    smaller.write_paper(folder)
    assert [path.read_text() for path in folder.glob("*.edited-*")] == ["my words"]
    assert "recent" in (folder / "report.md").read_text()
    (tmp_path / "report.md").write_text("mine")
    with pytest.raises(weave.WeaveError, match="was not written by Weave"):
        smaller.write_paper(tmp_path)
    assert ((tmp_path / "report.md").read_text(), (tmp_path / "data").exists()) == ("mine", False)
