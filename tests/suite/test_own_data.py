"""Suites from a user's own rows, datasets and importers, through public names alone."""

import datasets
import pytest

import weave
from tests.support.command import weave_cli
from weave.errors import InputError
from weave.suite import import_suite

TICKETS = [
    {"owner": "ann", "no": 2, "opened": "3 March 2026", "ask": "Write the code to a.txt."}
    | {"result": {"a.txt": "K7\n"}, "test": "grep -q K7 a.txt", "scored": True, "team": "x"},
    {"owner": "ann", "no": 1, "opened": "2026-03-02", "ask": "Note that the code is K7."}
    | {"result": {"notes.txt": "noted\n"}, "test": None, "scored": False, "team": "x"},
]
COLUMNS = {"participant": "owner", "id": "no", "at": "opened", "instruction": "ask"}
COLUMNS |= {"files": "result", "check": "test", "core": "scored"}

IMPORTER = '''
import csv
from typing import Annotated


def tickets(source, *, team: Annotated[list[str], "Only this team."] = (), limit: int = 9):
    """Import a table of tickets."""
    with open(source, newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if not team or row["team"] in team]
    for row in rows[:limit]:
        yield {"participant": row["team"], "instruction": row["ask"], "criteria": row["done"]}


class Tickets:
    def __init__(self, limit: int = 9):
        self.limit = limit

    def __call__(self, source):
        return tickets(source, limit=self.limit)


def counting(length: int = 1):
    return [{"instruction": f"Say {n}.", "reply": n} for n in range(length)]
'''


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(IMPORTER)
    (tmp_path / "t.csv").write_text("team,ask,done\na,Do 1.,One\na,Do 2.,Two\nb,Do 3.,Three\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_rows_from_pandas_may_hold_numpys_lists_and_numbers():
    rows = [{"id": n, "instruction": "Do it.", "depends_on": list(range(n))} for n in range(3)]
    records = datasets.Dataset.from_list(rows).to_pandas().to_dict("records")
    assert weave.load_suite(records).streams[0].tasks[2].depends_on == ("0", "1")


def test_a_dataset_with_its_own_columns_is_a_suite_that_validates():
    suite = weave.load_suite(datasets.Dataset.from_list(TICKETS), columns=COLUMNS, name="tickets")
    assert suite.digest == weave.load_suite(TICKETS, columns=COLUMNS, name="tickets").digest
    first, second = suite.streams[0].tasks
    assert (first.id, first.core, list(second.reference.files)) == ("1", False, ["a.txt"])
    found = weave.validate(suite, sandbox="bubblewrap", progress=False)
    assert (found.problems, found.checks) == ((), 1)


@pytest.mark.parametrize(
    ("rows", "columns", "said"),
    [
        ([{"ask": "x"}], None, "Row 1: instruction: this key is required"),
        ([{"ask": "x"}], {"instruction": "text"}, "no column 'text'. It has: ask"),
        ([{"ask": "x"}], {"instructions": "ask"}, "Did you mean 'instruction'"),
        ([{"instruction": "x", "depend_on": ["a"]}], None, "Did you mean 'depends_on'"),
        ([{"instruction": "x", "PARTICIPANT": "a"}], None, "Did you mean 'participant'"),
        ([{"instruction": "x", "Core": False}], None, "Did you mean 'core'"),
        ([{"instruction": "x", "reference": "4", "reply": "4"}], None, "Row 1: reference"),
        ([{"instruction": "x", "at": "2026-03-02"}, {"instruction": "y"}], None, "Row 2: at"),
        ([{"instruction": "x", "at": "01/02/2026"}], None, "more than one day"),
        ([{"instruction": "x", "participant": None}], None, "Row 1 has no participant"),
        ([{"instruction": "x", "id": 1}] * 2, None, "Row 2: .*duplicate id"),
        (["starter"], None, "Row 1 is a str"),
        ([], None, "no rows"),
    ],
)
def test_a_wrong_row_is_named(rows, columns, said):
    with pytest.raises(InputError, match=said):
        weave.load_suite(rows, columns=columns)


def test_a_name_or_an_id_is_the_same_however_a_table_spells_it():
    rows = [
        {"participant": "Zo\u00eb", "id": 1, "instruction": "x"},
        {"participant": "Zoe\u0308 ", "id": 2.0, "instruction": "y", "depends_on": 1.0},
    ]
    (stream,) = weave.load_suite(rows).streams
    assert [(task.id, task.depends_on) for task in stream.tasks] == [("1", ()), ("2", ("1",))]


def test_a_suite_is_given_as_a_function_in_a_file_or_as_itself(folder):
    assert weave.load_suite("mine.py:counting?length=3").info()["tasks"] == 3
    assert weave.load_suite(lambda: [{"instruction": "Hi."}]).info()["tasks"] == 1


def test_an_importer_is_a_function_or_a_class_with_options(folder):
    assert import_suite("mine.py:Tickets", "t.csv", "a", limit=2).suite.info()["tasks"] == 2
    import_suite(lambda source: [{"instruction": source}], "Hi.", "b")
    assert weave.load_suite("b").streams[0].tasks[0].instruction == "Hi."
    with pytest.raises(InputError, match=r"no option --size\. Its options: --team, --limit"):
        import_suite("mine.py:tickets", "t.csv", "c", size=1)


def test_an_importer_brings_its_own_flags(folder):
    shown = weave_cli("import", "mine.py:tickets", "--help").stdout
    assert "Only this team. It may be" in shown and "--since" not in shown
    done = weave_cli("import", "--team", "a", "mine.py:tickets", "t.csv", "--out", "s", "--limit=1")
    assert done.stdout == "Wrote s: 1 participant, 1 task, 1 target.\n", done.stderr
