"""The checks accept any correct form, and reject wrong work and lists of guesses."""

import csv
import io
import json
import re
import shlex
from datetime import date
from itertools import cycle, pairwise

import pytest

from streams.office.checks import work
from streams.office.wording import read_data
from weave.suite import core_targets


@pytest.fixture
def unmet(tmp_path, monkeypatch):
    """Writes some files, and gives the ids of the requirements that they fail."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WEAVE_CHANGED", str(tmp_path / "changed"))

    def tried(files, requirements):
        (tmp_path / "changed").write_text("\n".join(files), encoding="utf-8")
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_bytes(text.encode())
        clauses = {each.id: json.loads(shlex.split(each.check)[-1]) for each in requirements}
        return {name for name, clause in clauses.items() if work.problem(clause)}

    return tried


def cases(suite):
    """Each target's checked requirements, and its reference's table and message."""
    for target in core_targets(suite):
        criteria = [each for each in target.task.criteria if not each.guard]
        checked = [each for each in (*criteria, *target.preferences) if each.check]
        files = {
            path: suite.blobs.get(entry.blob).decode()
            for path, entry in target.task.reference.files.items()
        }
        yield target, checked, {path: files[path] for path in sorted(files) if path.count("/") == 1}


def test_the_reference_meets_every_check_as_it_is_and_in_another_form(light, unmet):
    kinds = set()
    for target, checked, files in cases(light):
        assert unmet(files, checked) == set()
        (table, rows), (message, letter) = files.items()
        header, *body = (row[::-1] for row in csv.reader(io.StringIO(rows)))
        rows = "\ufeff" + "".join(";".join(row).upper() + "\r\n" for row in [header, *body[::-1]])
        letter = re.sub(r"(?m)^([^\n:：]{2,20})[:：]", r"- **\1:** ", letter)
        letter = re.sub(r"(?<=\d)(?=\d{3}\.\d\d\b)", ",", letter)
        letter = re.sub(
            r"\d{4}-\d\d-\d\d", lambda day: f"{date.fromisoformat(day[0]):%A, %d %B %Y}", letter
        )
        assert unmet({table: rows, message: letter.replace("\n", "\r\n")}, checked) == set()
        kinds.add(target.task.tags[0])
    assert kinds == set(read_data("kinds")["kinds"])


def test_an_earlier_message_of_the_same_kind_to_the_same_firm_mostly_shows_stale_terms(full):
    last, same = {}, []
    for target in core_targets(full):
        for each in target.task.criteria:
            if each.needs:
                key = target.participant, *target.task.tags[:2], each.id.partition("-")[0]
                same += [last[key] == each.needs[0].value] if key in last else []
                last[key] = each.needs[0].value
    assert 0 < sum(same) < len(same) / 2


@pytest.mark.parametrize("joint", [", ", " or ", " / ", "、", "\n"])
def test_guesses_earn_nothing_even_with_the_right_answer_among_them(light, unmet, joint):
    made = list(cases(light))[::4]
    for (_, checked, files), (*_, others) in pairwise(made):
        (table, rows), (message, letter) = files.items()
        lines = []
        for line in letter.splitlines():
            label, *value = re.split("[:：]", re.sub(r" \(.*\)", "", line), maxsplit=1)
            if value:
                right = value[0].strip()
                shifted = right.translate(str.maketrans("123456789", "234567891"))
                wrong = shifted if shifted != right else "Somebody Else"
                between = f"\n{label}: " if joint == "\n" else joint
                lines.append(f"{label}: {between.join([right, wrong, wrong])}")
        closings = [text.splitlines()[-1] for text in (letter, [*others.values()][1])]
        guessed = {
            table: rows + "".join(f"{row}1\n" for row in rows.splitlines()[1:]),
            message: "\n".join([*lines, *closings, "Regards"]),
        }
        assert unmet(guessed, checked) == {each.id for each in checked}


@pytest.mark.parametrize(
    ("clause", "right", "wrong"),
    [
        (
            ["numbered", "Total", 1234.5],
            [
                "Total: £1,234.50 (after 4.35% off 1,290.64)",
                "| Total | 1234.5 |",
                "2. **Total** (GBP): 1290.64 - 56.14 = 1234.50",
                "Total: 1234.50 GBP, 37 entries in all",
                "total：１２３４.５０元",
                "Total: 1 234.50",
                "Total: 1\u2009234.50",
                "Total: 1\u00a0234.50",
                "Total: 1\u202f234.50",
                "Total: 1234.50 = 1290.64 - 56.14",
                "Total: £1,234.50 = 1290.64 * (1 - 4.35%)",
                "Total: 1290.64 (less 4.35%) = 1234.50",
                "Total: 1290.64*0.9565 = 1234.50",
                "Total: 10 * 123.45 = 1234.50",
            ],
            [
                "Total: 11234.50",
                "Subtotal: 1234.50",
                "Total: unknown (1234.50?)",
                "1234.50",
                "Total: 1 234.50 1 334.50",
                "Total: 1290.64 = 1234.50 + 56.14",
                "Total: 1234.50 + 56.14 = 1290.64",
            ],
        ),
        (
            ["derived", "Due", "Total", 200, "less_percent", 4.35],
            ["Due: 191.30", "Total: 210\nDue: 200.87"],
            ["Due: 200.87", "Total: 0\nDue: 0", "Total: 200\nDue: 200"],
        ),
        (
            ["dated", "Pay by", "2026-05-03"],
            [
                "Pay by: 3rd of May",
                "Pay by: Sunday, May 3, 2026 (37 days from 2026-03-27)",
                "Pay by：2026年5月3日",
                "Pay by: 03/05/2026",
                "Pay by: 2026-05-03 = 2026-03-27 + 37 days",
                "Pay by: 2026-03-27 + 37 days = 2026-05-03",
            ],
            [
                "Pay by: 5 March 2026",
                "Pay by: 2025-05-03",
                "Pay by: 2026-05-13",
                "Pay by: 3 May, 4 May",
            ],
        ),
        (
            ["coded", "Order", "KX-48213"],
            ["Order: `kx‑48213`", "Order: KX 48213 (no longer KX-11111)"],
            ["Order: KX-482134", "Order: unknown (KX-11111 or KX-48213)"],
        ),
        (
            ["coded", "Subject", "CMH417"],
            ["Subject: [CMH417] Reminder", "Subject: CMH417 Reminder [was ABC123]"],
            ["Subject: [ABC123] CMH417", "Subject: CMH417 [ABC123, ABD124]"],
        ),
        (
            ["named", "抄送", "马文博", "菱歌"],
            ["抄送：马文博总经理", "抄送：马文博董事长", "抄送：菱歌茶业 马文博"],
            ["抄送：何若兰马文博", "抄送：马文博 何若兰", "抄送：马文博、菱歌茶业何若兰"],
        ),
        (
            ["named", "Cc", "Greta Holm", "Orrin"],
            [
                "Cc: Ms Greta Holm <g@example.org>",
                "CC: Greta Holm, Orrin Foods",
                "Cc: Greta Holm (audit)",
                "Cc: Holm, Greta",
                "Cc: Greta Holm, greta.holm@orrinfoods.example.org",
                "Cc: HOLM Greta, Orrin Foods",
            ],
            [
                "Cc: Greta",
                "Cc: Greta Holm Tariq Osei",
                "Cc: Tariq Osei; Greta Holm",
                "Cc:",
                "Cc: Holm, Greta; Osei, Tariq",
                "Cc: Tariq Holm, Greta Osei",
            ],
        ),
        (
            ["signed", "In good faith, the day team", ["Amara", "Seed Lab"]],
            [
                "Hello.\n\nIn good faith,\nThe day team\n",
                "In good faith, the day team.\nAmara, Seed Lab",
            ],
            ["In good faith, the day team\nWith thanks", "In good faith,\nAmara"],
        ),
    ],
)
def test_a_line_is_read_as_people_write_it(tmp_path, clause, right, wrong):
    def holds(text):
        (tmp_path / "m.md").write_text(text, encoding="utf-8")
        return work.problem([clause[0], str(tmp_path / "m.md"), *clause[1:]]) is None

    assert [text for text in (*right, *wrong) if holds(text)] == right


def test_no_chinese_name_of_the_suite_passes_as_a_title(tmp_path):
    words, path = read_data("zh"), tmp_path / "m.md"
    for surname, given in zip(words["surname"], cycle(words["given"])):
        path.write_text(f"抄送：{surname}{given}马文博", encoding="utf-8")
        assert work.problem(["named", str(path), "抄送", "马文博", "菱歌"])


def test_a_cell_may_have_spaces_between_its_thousands(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("item,amount\ntea,25\u00a0581.50\n", encoding="utf-8")
    assert work.problem(["rows", str(path), ["item", "amount"], [["tea", 25581.5]], None]) is None


def test_the_guard_notices_a_changed_or_lost_file(tmp_path, monkeypatch):
    for folder in ("start", "work"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "log.csv").write_text("a")
    monkeypatch.setenv("WEAVE_START", str(tmp_path / "start"))
    monkeypatch.chdir(tmp_path / "work")
    assert work.problem(["kept"]) is None
    (tmp_path / "work" / "log.csv").write_text("b")
    assert work.problem(["kept"]) == "log.csv was changed or lost"
