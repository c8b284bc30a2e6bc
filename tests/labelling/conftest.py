import shutil

import pytest

from tests.support.judged_run import make_run, read_sheet
from tests.support.scripted_server import ScriptedServer
from weave.analysis.results import open_results
from weave.labelling.exporting import export_labels


@pytest.fixture(scope="session")
def judged_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, ScriptedServer() as server:
        patch.setenv("OPENAI_API_KEY", ScriptedServer.KEY)
        return make_run(tmp_path_factory.mktemp("judged"), server).folder


@pytest.fixture
def results(judged_folder, tmp_path):
    """A copy of the run, for one test to store labels in."""
    return open_results(shutil.copytree(judged_folder, tmp_path / "copy"))


@pytest.fixture
def sheet(results, tmp_path):
    export_labels(results, tmp_path / "sheet.csv")
    return read_sheet(tmp_path / "sheet.csv")
