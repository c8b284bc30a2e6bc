"""An edit to anything that a memory's code depends on changes its fingerprint."""

import subprocess
import sys
from argparse import Namespace

import pytest

from weave.errors import InputError
from weave.memory.fingerprint import fingerprint
from weave.memory.spec import read_memory_spec

CELL = """
import weave
LIMIT = 3
WEIGHTS = {"a": 1}
def rank(items, reverse=False):
    return sorted(items, reverse=reverse)
class Base(weave.Memory):
    def ingest(self, experience):
        self.last = experience.text
class Mine(Base):
    prefix = "note"
    def recall(self, query):
        return [self.prefix + item for item in rank([self.last])[: LIMIT * WEIGHTS["a"]]]
"""


def from_notebook(source, **options):
    """A notebook's classes belong to `__main__`, and have no file."""
    namespace = {"__name__": "__main__"}
    exec(compile(source, "<cell>", "exec"), namespace)
    return fingerprint(namespace["Mine"], options)[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 3", "LIMIT = 4"),
        ('"a": 1', '"a": 2'),
        ("reverse=False", "reverse=True"),
        ("experience.text", "experience.instruction"),
        ('"note"', '"memo"'),
        ("self.prefix + item", "item + self.prefix"),
    ],
)
def test_an_edit_in_a_notebook_is_seen(old, new):
    assert from_notebook(CELL.replace(old, new)) != from_notebook(CELL)


def test_running_a_cell_again_changes_nothing_but_an_option_does():
    assert from_notebook("\n# again\n" + CELL) == from_notebook(CELL) != from_notebook(CELL, k=1)


def test_a_notebook_object_that_cannot_be_described_is_never_trusted():
    source = CELL.replace("LIMIT = 3", "LIMIT = object()")
    assert from_notebook(source) != from_notebook(source)


FILES = {
    "mine.py": """
import weave
from pathlib import Path
from ranking import rank
class Mine(weave.Memory):
    def ingest(self, experience):
        from lazy.inner import prepare
        self.prompt = Path(__file__).with_name("prompt.txt").read_text()
    def recall(self, query):
        import bm25s
        return rank({"a", "b", "c"})
""",
    "ranking.py": "from table import TABLE\ndef rank(items): return TABLE\n",
    "table.py": "TABLE = [1]\n",
    "lazy/__init__.py": "",
    "lazy/inner.py": "def prepare(): return 1\n",
    "prompt.txt": "Summarise.\n",
}
PRINT = """
from weave.memory.spec import read_memory_spec
from weave.memory.fingerprint import fingerprint
code, libraries = fingerprint(read_memory_spec("mine:Mine").factory, {})
print(code, *libraries)
"""


def test_an_edit_to_an_imported_module_or_a_prompt_file_is_seen(tmp_path):
    def printed():
        command = [sys.executable, "-B", "-c", PRINT]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    seen = [printed()]
    assert printed() == seen[0]
    assert seen[0].split()[1:] == ["bm25s"]
    for name in ("table.py", "lazy/inner.py", "prompt.txt"):
        (tmp_path / name).write_text(FILES[name] + "EDITED = 1\n")
        seen.append(printed())
    assert len(set(seen)) == 4


def test_settings_objects_count_by_value_and_a_logger_is_no_obstacle():
    source = "import logging\nLOG = logging.getLogger()\n" + CELL.replace("* WEIGHTS", "* LOG * W")
    one, same, other = (from_notebook(source, args=Namespace(top=top)) for top in (1, 1, 3))
    assert one == same != other


def test_a_prompt_file_that_an_option_or_a_cell_names_is_seen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = set()
    for text in ("one", "two"):
        (tmp_path / "prompt.txt").write_text(text)
        seen.add(from_notebook(CELL, prompt=str(tmp_path / "prompt.txt")))
        seen.add(from_notebook(CELL.replace('"note"', '"prompt.txt"')))
    assert len(seen) == 4


LIVE = """
import weave, live_words
CONFIG = {"word": "one"}
class Mine(weave.Memory):
    def ingest(self, experience): pass
    def recall(self, query): return [live_words.word(), CONFIG["word"]]
"""


def test_what_is_loaded_counts_as_well_as_what_is_on_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    for version in ("v1", "v2"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "mine.py").write_text(LIVE)
        (tmp_path / version / "live_words.py").write_text("def word(): return 'one'")
    factory = read_memory_spec(f"{tmp_path}/v1/mine.py:Mine").factory
    seen = {fingerprint(factory, {})[0]}
    sys.modules[factory.__module__].CONFIG["word"] = "two"
    seen.add(fingerprint(factory, {})[0])
    exec("def word(): return 'two'", vars(sys.modules["live_words"]))
    seen.add(fingerprint(factory, {})[0])
    assert len(seen) == 3
    with pytest.raises(InputError, match="rename one"):
        read_memory_spec(f"{tmp_path}/v2/mine.py:Mine")
