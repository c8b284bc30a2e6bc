import csv
import io
import json

import pytest

from tests.support.command import weave_cli
from tests.support.judged_run import MET_BY_SECOND, point_of, read_sheet
from weave.analysis.results import Results
from weave.errors import InputError
from weave.labelling.agreement import agreement_lines
from weave.labelling.importing import import_labels
from weave.labelling.stored import stored_labels


def truth(sheet):
    return {row["id"]: point_of(row["requirement"]) in MET_BY_SECOND for row in sheet}


def filled(sheet, yes="yes", no="no"):
    met = truth(sheet)
    rows = [row | {"label": yes if met[row["id"]] else no} for row in sheet]
    return [list(sheet[0]), *(list(row.values()) for row in rows)]


def spelled(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def load(results, tmp_path):
    def run(content, rater="kim", into=results):
        path = tmp_path / "back.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_labels(into, path, rater)

    return run


SAVED = {
    "utf-8 with a mark": lambda s: spelled(filled(s, "是", "否")).encode("utf-8-sig"),
    "unicode text": lambda s: spelled(filled(s, "TRUE", "FALSE"), delimiter="\t").encode("utf-16"),
    "gbk": lambda s: spelled(filled(s, "是", "否")).encode("gbk"),
    "western": lambda s: spelled(filled(s, "Sí", "No\xa0"), delimiter=";").encode(
        "cp1252", "replace"
    ),
    "sep line": lambda s: "sep=;\r\n" + spelled(filled(s, "1,00", "0"), delimiter=";"),
    "old mac": lambda s: spelled(filled(s, " Y ", "n"), lineterminator="\r"),
    "columns moved": lambda s: spelled([["note", *row[::-1], ""] for row in filled(s)]),
    "title and footer": lambda s: spelled([["Week 1"], [], *filled(s), [""] * 6, ["Total"]]),
    "header sorted away": lambda s: spelled(sorted(filled(s), reverse=True)),
    "pasted twice": lambda s: spelled(filled(s) + filled(s, "1", "0")),
    "capitals": lambda s: spelled(filled(s)).upper(),
}


@pytest.mark.parametrize("form", SAVED)
def test_labels_are_read_however_a_spreadsheet_saved_them(form, load, sheet, results):
    load(SAVED[form](sheet))
    assert stored_labels(results.store) == {"kim": truth(sheet)}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("item-000000000000,yes", "is not an item of this run"),
        ("item-000000000000,", "is not an item of this run"),
        (",yes", "Restore it"),
        ("{first},no", "opposite label at line 2"),
        ("{second},maybe", "'maybe' is unclear. Write yes or no"),
        ("{second},?", "CSV UTF-8"),
        ("{second},0.5", "unclear"),
        ("{second},,yes", "more cells than the header"),
        ('{second},"yes\n{first},yes', "quotes"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(row, message, load, sheet, results):
    text = f"id,label\n{{first}},yes\n{row}\n".format(first=sheet[0]["id"], second=sheet[1]["id"])
    with pytest.raises(InputError, match=rf"back\.csv:3: .*{message}"):
        load(text)
    assert not (results.store.folder / "labels").exists()


def test_an_error_gives_the_row_as_a_spreadsheet_counts_it(load, sheet):
    rows = filled(sheet)
    rows[3][-1] = "perhaps"
    with pytest.raises(InputError, match=r"back\.csv:\d\d \(row 4\): "):
        load(spelled(rows))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no row has the headings id and label"),
        ("id,label,Label\n", "two columns"),
        ("id,label\n", "no label yet"),
        (b"PK\x03\x04\xff", "workbook"),
    ],
)
def test_a_file_that_is_no_labelled_sheet_is_refused(content, message, load):
    with pytest.raises(InputError, match=message):
        load(content)


def test_blanks_are_unlabelled_and_a_second_import_loses_nothing(load, sheet, results):
    a, b, c = (row["id"] for row in sheet[:3])
    first = load(f"id,label\n{a},yes\n{b},yes\n{c},\n")
    assert (first.labels, first.blank) == (2, 1)
    (row,) = agreement_lines(results)
    assert (row.items, row.missing) == (2, 0)
    second = load(f"id,label\n{a},\n{b},no\n{c},no\n")
    assert (second.changed, second.kept) == ((b,), 1)
    assert stored_labels(results.store) == {"kim": {a: True, b: False, c: False}}
    assert load(f"id,label\n{c},no\n").record is None
    second.record.unlink()
    assert stored_labels(results.store) == {"kim": {a: True, b: True}}


def test_two_people_are_compared_with_the_judge_and_each_other(load, sheet, results):
    load(spelled(filled(sheet)))
    load(spelled(filled(sheet, "no", "yes")), rater="李")
    rows = [(row.second, row.agreement) for row in agreement_lines(results)]
    assert rows == [("kim (labels)", 70), ("李 (labels)", 30), ("李 (labels)", 0)]


def test_labels_of_an_earlier_invocation_are_kept(load, sheet, results):
    store, manifest = results.store, results.manifest
    only_ann = tuple(row for row in manifest.episodes if row.participant == "ann")
    with store.writing():
        store.put_manifest(2, manifest.model_copy(update={"episodes": only_ann}))
    assert load(spelled(filled(sheet)), into=Results(store, 2)).elsewhere == 5
    assert [next(agreement_lines(Results(store, n))).items for n in (1, 2)] == [10, 5]


def test_a_damaged_record_is_named_not_skipped(load, sheet, results):
    load(spelled(filled(sheet))).record.write_text("{")
    with pytest.raises(InputError, match=r"0001\.json is damaged"):
        list(agreement_lines(results))


def test_the_commands_go_from_a_run_to_kappa(results, tmp_path):
    folder, path = results.store.folder, tmp_path / "new" / "sheet.csv"
    assert weave_cli("export-labels", folder, "--out", path).returncode == 0
    sheet = read_sheet(path)
    path.write_text(spelled(filled(sheet)), encoding="utf-8")
    printed = weave_cli("import-labels", folder, path).stdout
    assert "70.0" in printed
    assert "0.348" in printed
    path.write_text(spelled(filled(sheet, "no", "no")), encoding="utf-8")
    again = weave_cli("import-labels", folder, path, "--json")
    assert "7 earlier labels by person were reversed" in again.stderr
    assert json.loads(again.stdout)[0]["agreement"] == 40
