"""The manual is short, current, and builds as a site."""

import inspect
import re

from mkdocs.commands.build import build
from mkdocs.config import load_config

from scripts.reference.pages import pages
from tests.docs.pages import GUIDE, HAND_WRITTEN, ROOT, blocks, read, require_current
from weave.engine.trial import run_trial


def words(*names):
    return sum(len(read(name).split()) for name in names)


def test_the_guide_and_all_that_is_written_by_hand_stay_short():
    assert set(GUIDE) == {page for page in HAND_WRITTEN if page.startswith("docs/guide/")}
    assert words(*GUIDE) <= 8_000
    assert words(*HAND_WRITTEN) <= 22_000


def test_the_reference_is_what_the_code_gives():
    generated = pages()
    for name, text in generated.items():
        require_current(f"docs/reference/{name}", text)
    assert {path.name for path in (ROOT / "docs/reference").iterdir()} == set(generated)


def test_the_architecture_shows_the_real_trial_on_a_path_of_ten_files_at_most():
    page = "docs/architecture.md"
    (shown,) = blocks(page, "python")
    require_current(page, read(page).replace(shown, inspect.getsource(run_trial)))
    path = re.findall(r"^\d+\. `(\S+\.py)`", read(page), re.M)
    assert "weave/engine/trial.py" in path
    assert len(path) <= 10


def test_the_site_builds_with_no_warning(tmp_path):
    config = load_config(str(ROOT / "mkdocs.yml"), site_dir=str(tmp_path))
    assert config.strict
    build(config)
    assert "weave check-memory" in (tmp_path / "guide/your-memory.html").read_text("utf-8")
