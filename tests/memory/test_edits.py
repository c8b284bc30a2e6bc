"""An edit to a memory, or to anything that it reads, never returns the old recall."""

import shutil
import sqlite3
import sys
from argparse import Namespace
from contextlib import closing
from functools import partial

import pytest

import weave
from tests.support import suites
from tests.support.command import weave_cli

MEMORY = """
import importlib, os, subprocess, sys
from pathlib import Path
import weave
HERE = Path(__file__).parent
{top}
class Mine(weave.Memory):
    def ingest(self, experience):
        with open(HERE / "ingested.log", "a") as log:
            print(experience.id, file=log)
    def recall(self, query):
        return [weave.Recalled(str({word}))]
"""
IN_A_THREAD = "__import__('concurrent.futures').futures.ThreadPoolExecutor().submit"
READERS = {
    "a template": ("", '(HERE / "templates/p.txt").read_text()', "templates/p.txt"),
    "any suffix": ("", 'open(HERE / "p.jinja2").read()', "p.jinja2"),
    "a computed name": ("", '(HERE / ("p" + str(3 * 4))).read_text()', "p12"),
    "at import": ('WORD = (HERE / ("w" * 3)).read_text()', "WORD", "www"),
    "through a library": (
        "import jinja2\nT = jinja2.Environment(loader=jinja2.FileSystemLoader(HERE)).get_template",
        'T("q" * 2).render()',
        "qq",
    ),
    "on another thread": (
        "",
        f'{IN_A_THREAD}(lambda: open(HERE / ("t" * 2)).read()).result()',
        "tt",
    ),
    "importlib": ("", 'importlib.import_module("late" + "_words").WORD', "late_words.py"),
    "sys.path": (
        'sys.path.insert(0, str(HERE / "lib"))\nfrom far import WORD',
        "WORD",
        "lib/far.py",
    ),
    "a program": ("", 'subprocess.check_output("cat r*r", shell=True, cwd=HERE).decode()', "rr"),
    "a variable": ("", 'os.environ["MY_" + "WORD"]', None),
    "a variable at import": ('WORD = os.getenv("MY_WORD")', "WORD", None),
}


@pytest.fixture
def recalled(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    suite = suites.write_suite(
        tmp_path / "suite", {"ann": [suites.note("n", "Hi."), suites.task("t")]}
    )

    def recall(memory):
        run = weave.recall(suite, memories=[memory], out=tmp_path / "run", progress=False)
        return run.recalls()["text"].item()

    return recall


def put_word(folder, file, word, monkeypatch):
    if file is None:
        return monkeypatch.setenv("MY_WORD", word)
    (folder / file).parent.mkdir(exist_ok=True)
    return (folder / file).write_text(f"WORD = {word!r}" if file.endswith(".py") else word)


@pytest.mark.parametrize("reader", READERS)
def test_what_a_memory_reads_is_read_again_only_after_an_edit(
    recalled, tmp_path, monkeypatch, reader
):
    top, word, file = READERS[reader]
    home = tmp_path / "memory"
    home.mkdir()
    (home / "mine.py").write_text(MEMORY.format(top=top, word=word))
    for word in ("one", "one", "three"):
        put_word(home, file, word, monkeypatch)
        assert recalled(f"{home}/mine.py:Mine") == word
    walks = len((home / "ingested.log").read_text().split())
    assert walks == (3 if reader == "a program" else 2)


def test_a_new_process_sees_the_same_edits_and_repeats_nothing_else(
    recalled, tmp_path, monkeypatch
):
    top, word = 'WORD = os.getenv("MY_WORD")', 'WORD + importlib.import_module("more").WORD'
    (tmp_path / "mine.py").write_text(MEMORY.format(top=top, word=word))
    put_word(tmp_path, None, "a", monkeypatch)
    for word in ("x", "x", "yy"):
        put_word(tmp_path, "more.py", word, monkeypatch)
        monkeypatch.setenv("SHLVL", word)
        memory = f"{tmp_path}/mine.py:Mine"
        done = weave_cli(
            "recall", tmp_path / "suite", "--memory", memory, "--out", tmp_path / "run"
        )
        assert weave.open_run(tmp_path / "run").recalls()["text"].item() == f"a{word}"
        assert ("Mine must recall again" in done.stderr) == (word == "yy")
    assert (tmp_path / "ingested.log").read_text().split() == ["n", "n"]


def write_memory(file, word, top=""):
    """A memory that does not know where its file is."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        f"import os, weave\n{top}\nclass Mine(weave.Memory):\n"
        f"    def ingest(self, experience): pass\n"
        f"    def recall(self, query): return [weave.Recalled({word})]\n"
    )
    return f"{file}:Mine"


def test_a_new_variable_counts_for_a_memory_that_looks_through_them_all(
    recalled, tmp_path, monkeypatch
):
    memory = write_memory(tmp_path / "mine.py", 'dict(os.environ).get("MY_WORD", "default")')
    assert recalled(memory) == "default"
    monkeypatch.setenv("MY_WORD", "set")
    assert recalled(memory) == "set"


def test_an_http_client_does_not_make_every_variable_count(recalled, tmp_path, monkeypatch):
    memory = write_memory(tmp_path / "mine.py", 'httpx.Client().close() or "x"', "import httpx")
    for value in "ab":
        monkeypatch.setenv("UNRELATED", value)
        recalled(memory)
    assert len(list((tmp_path / "run/recalls").rglob("*.json"))) == 1


@pytest.mark.parametrize(
    ("word", "file"),
    [
        ('open("p.txt").read()', "p.txt"),
        ('open("p" + str(1)).read()', "p1"),
        ('__import__("copied").WORD', "copied.py"),
    ],
)
def test_a_copied_project_reads_its_own_files_and_a_moved_one_repeats_nothing(
    recalled, tmp_path, monkeypatch, word, file
):
    def recall_in(name):
        monkeypatch.chdir(tmp_path / name)
        sys.modules.pop("copied", None)
        sys.path[:] = [each for each in sys.path if not each.startswith(str(tmp_path))]
        return recalled("mine.py:Mine"), len(list((tmp_path / "run/recalls").rglob("*.json")))

    write_memory(tmp_path / "a/mine.py", word)
    put_word(tmp_path / "a", file, "one", monkeypatch)
    assert recall_in("a") == ("one", 1)
    shutil.copytree(tmp_path / "a", tmp_path / "copy")
    put_word(tmp_path / "copy", file, "three", monkeypatch)
    assert recall_in("copy") == ("three", 2)
    (tmp_path / "a").rename(tmp_path / "moved")
    assert recall_in("moved") == ("one", 2)


def test_a_relative_path_is_read_again_in_another_working_folder(recalled, tmp_path, monkeypatch):
    memory = write_memory(tmp_path / "code/mine.py", 'open("p" + str(1)).read()')
    for word in ("one", "two"):
        put_word(tmp_path, f"{word}/p1", word, monkeypatch)
        monkeypatch.chdir(tmp_path / word)
        assert recalled(memory) == word


def test_a_helper_that_has_kept_a_file_reads_it_again(recalled, tmp_path, monkeypatch):
    (tmp_path / "keeper.py").write_text("WORD = open(__file__ + str(1)).read()")
    memory = write_memory(tmp_path / "mine.py", "keeper.WORD", "import keeper")
    for word in ("one", "two"):
        put_word(tmp_path, "keeper.py1", word, monkeypatch)
        assert recalled(memory) == word


def test_a_notebooks_cached_function_reads_its_file_again(recalled, tmp_path, monkeypatch):
    cached = f"import functools\nload = functools.cache(lambda: open('{tmp_path}/p').read())\n"
    memory = from_notebook(cached + CELL.replace("self.prefix", "load()"))
    for word in ("one", "two"):
        put_word(tmp_path, "p", word, monkeypatch)
        assert recalled(memory).startswith(word)


def test_a_database_that_is_opened_by_a_uri_counts(recalled, tmp_path):
    connect = f'sqlite3.connect("file:{tmp_path}/db?mode=ro", uri=True)'
    word = f'{connect}.execute("select * from sqlite_master").fetchall()[-1][1]'
    memory = write_memory(tmp_path / "mine.py", word, "import sqlite3")
    for table in ("one", "two"):
        with closing(sqlite3.connect(tmp_path / "db")) as database:
            database.execute(f"create table {table} (x)")
        assert recalled(memory) == table


@pytest.mark.parametrize("file", ["installed.py", "installed/__init__.py"])
def test_a_memory_that_is_installed_again_under_one_version_is_another(recalled, tmp_path, file):
    for word in ("one", "three"):
        write_memory(tmp_path / "site-packages" / file, repr(word))
        sys.path.append(str(tmp_path / "site-packages"))
        sys.modules.pop("installed", None)
        assert recalled("installed:Mine") == word


CELL = """
import weave
LIMIT = 3
WEIGHTS = {"a": 1}
def rank(items, reverse=False):
    return sorted(items, reverse=reverse)
class Base(weave.Memory):
    def __init__(self, context, settings=None):
        self.settings = settings
    def ingest(self, experience):
        self.last = experience.text
class Mine(Base):
    prefix = "note"
    def recall(self, query):
        ranked = rank(self.last)[: LIMIT * WEIGHTS['a']]
        return [weave.Recalled(f"{self.prefix} {ranked} {self.settings}")]
"""


def from_notebook(source):
    """A notebook's classes belong to `__main__`, and have no file."""
    namespace = {"__name__": "__main__"}
    exec(compile(source, "<cell>", "exec"), namespace)
    return namespace["Mine"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 3", "LIMIT = 4"),
        ('"a": 1', '"a": 2'),
        ("reverse=False", "reverse=True"),
        ("experience.text", "experience.instruction"),
        ('"note"', '"memo"'),
    ],
)
def test_an_edit_in_a_notebook_is_seen(recalled, old, new):
    assert recalled(from_notebook(CELL)) != recalled(from_notebook(CELL.replace(old, new)))


def test_running_a_cell_again_repeats_nothing_but_a_setting_does(recalled, tmp_path):
    def records():
        return len(list((tmp_path / "run" / "recalls").rglob("*.json")))

    for source, top, kept in ((CELL, 1, 1), ("\n# again\n" + CELL, 1, 1), (CELL, 3, 2)):
        assert f"top={top}" in recalled(partial(from_notebook(source), settings=Namespace(top=top)))
        assert records() == kept


def test_a_notebook_object_that_cannot_be_described_is_never_trusted(recalled):
    for word in ("one", "two"):
        made = f'import jinja2\nT = jinja2.Template("{word}")\n'
        assert word in recalled(from_notebook(made + CELL.replace("self.prefix", "T.render()")))


def test_two_versions_beside_helpers_of_one_name_are_refused(recalled, tmp_path):
    for version in ("v1", "v2"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "mine.py").write_text(MEMORY.format(top="import twin", word="twin.W"))
        (tmp_path / version / "twin.py").write_text(f"W = {version!r}")
    assert recalled(f"{tmp_path}/v1/mine.py:Mine") == "v1"
    with pytest.raises(weave.WeaveError, match="rename one"):
        recalled(f"{tmp_path}/v2/mine.py:Mine")
