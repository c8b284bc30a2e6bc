import codecs
import re

import pytest

from tests.support import suites
from tests.support.judged_run import point_of, read_sheet
from tests.support.scripted_server import verdict
from weave.analysis.results import open_results
from weave.errors import InputError
from weave.labelling import cell
from weave.labelling.exporting import export_labels


def test_the_sheet_shows_each_judged_item_once_and_nothing_of_arm_or_verdict(sheet, tmp_path):
    assert sorted(point_of(row["requirement"]) for row in sheet) == list(range(10))
    assert list(sheet[0]) == ["id", "instruction", "material", "work", "requirement", "label"]
    for row in sheet:
        assert re.fullmatch("item-[0-9a-f]{12}", row["id"])
        assert row["instruction"] == "'=写周报 from notes.txt"
        assert row["work"] == "File 'out.txt', added:\n周报; \"done\"\nid,label"
        assert "本周, 进展" in row["material"]
        assert row["label"] == ""
    content = (tmp_path / "sheet.csv").read_bytes()
    assert content.startswith(codecs.BOM_UTF8)
    assert not re.search(b"oracle|none|walrus|Finished|openai|agent|secret", content)


def test_samples_are_shuffled_seeded_and_nested(results, sheet, tmp_path):
    def ids(name, **options):
        export_labels(results, tmp_path / name, **options)
        return [row["id"] for row in read_sheet(tmp_path / name)]

    whole = [row["id"] for row in sheet]
    assert [point_of(row["requirement"]) for row in sheet] != list(range(10))
    assert ids("four.csv", sample=4) == whole[:4]
    assert ids("more.csv", sample=99) == whole
    other = ids("other.csv", seed=1)
    assert other != whole
    assert set(other) == set(whole)


def test_an_existing_file_is_never_overwritten(results, tmp_path):
    path = tmp_path / "labelled.csv"
    path.write_text("a day's work")
    with pytest.raises(InputError, match="new name"):
        export_labels(results, path)
    assert path.read_text() == "a day's work"


def test_a_sample_of_nothing_is_refused(results, tmp_path):
    with pytest.raises(InputError, match="--sample"):
        export_labels(results, tmp_path / "none.csv", sample=-1)


def test_the_reply_is_shown_where_it_is_the_deliverable(tmp_path, server):
    task = suites.task("t", deliverable="reply", criteria=[{"text": "It is right."}])
    run = suites.run(
        suites.write_suite(tmp_path / "suite", {"ann": [task]}),
        tmp_path / "run",
        models=[server.model("agent", "Oslo. " * 9000)],
        judge=server.model("judge", verdict(True)),
    )
    assert export_labels(open_results(run.folder), tmp_path / "sheet.csv").shortened == 1
    (row,) = read_sheet(tmp_path / "sheet.csv")
    assert row["work"].startswith("Reply:\nOslo.")


def test_a_run_with_no_judged_item_writes_no_file(tmp_path):
    suite = suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]})
    run = suites.run(suite, tmp_path / "run", agent="reference")
    with pytest.raises(InputError, match="nothing to label"):
        export_labels(open_results(run.folder), tmp_path / "sheet.csv")
    assert not (tmp_path / "sheet.csv").exists()


@pytest.mark.parametrize("text", ["=1+1", "+1", "- a list", "@SUM(A1)", "\t=1", "\n=1", "\uff1d1"])
def test_a_cell_that_looks_like_a_formula_stays_text(text):
    assert cell([text]) == f"'{text}"


@pytest.mark.parametrize("letter", ["x", "周", "😀", "\x00"])
def test_a_cell_fits_excel_and_keeps_short_files_whole(letter):
    text = cell([*[f"start{letter * 40_000}end"] * 20, "a short file"])
    assert 30_000 < len(text.encode("utf-16-le")) // 2 <= 32_767
    assert text.count("start") == text.count("end") == text.count("not shown") == 20
    assert text.endswith("a short file")
    assert "\x00" not in text
