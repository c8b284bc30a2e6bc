"""Run folders that a release wrote must open, whole, in every later one.

Each archive was made once, with scripted models, and is never made again. `report.json` in it is
what that release reported. A new format gets a new archive beside the old ones.
"""

import json
import tarfile
from pathlib import Path

import pytest

import weave
from tests.support.command import weave_cli
from weave.hashing import digest
from weave.store.folder import Store
from weave.store.records import RUN_FORMAT

ARCHIVES = sorted(Path(__file__).parent.glob("run-format-*.tar.gz"))
INFERENCES = ("_low", "_high", "_reason", "p_value", "p_holm")
"""The endings of the columns that follow from the statistical method, and not from the records."""


@pytest.fixture(params=ARCHIVES, ids=lambda archive: archive.name)
def stored(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_there_is_an_archive_of_the_present_format():
    assert f"run-format-{RUN_FORMAT}.tar.gz" in [archive.name for archive in ARCHIVES]


def test_a_stored_run_reports_what_it_did_then(stored):
    then, now = (
        json.loads((stored / "report.json").read_text()),
        weave.open_run(stored / "run").report(),
    )
    assert now["counts"] == then["counts"] | {"not_needed": 0}
    for table in (
        name for name, rows in then.items() if isinstance(rows, list) and name != "warnings"
    ):
        assert then[table], table
        for old, new in zip(then[table], now[table], strict=True):
            for column, value in old.items():
                expected = pytest.approx(value) if isinstance(value, float) else value
                assert column.endswith(INFERENCES) or new[column] == expected, (table, column)


def test_a_stored_run_can_be_shown_and_rescored(stored):
    assert "The limit is 14." in weave_cli("show", stored / "run", "ann/t").stdout
    run = weave.rescore(stored / "run", rubric="checks", sandbox="bubblewrap", progress=False)
    assert run.gains().filter(rubric="checks", arm="bm25", metric="workspace")["delta"][0] == 50


def test_resuming_a_stored_run_repeats_no_finished_episode(stored, monkeypatch):
    store = Store(stored / "run")
    first = store.get_manifest(1)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    settings = {
        "suite": store.get_suite(first.suite),
        "out": stored / "run",
        "models": [f"{first.models[0].label}&api_base={first.models[0].endpoint}"],
        "memories": ["bm25", "oracle"],
        "rubric": "checks",
    }
    assert weave.dry_run(**settings)["episodes_to_run"] == 0
    assert weave.dry_run(**settings, max_steps=3)["episodes_reused"] == 0
    run = weave.run(**settings, progress=False)
    assert run.spend().filter(manifest=run.manifest).is_empty()
    assert run.gains().filter(arm="bm25", metric="workspace")["delta"].to_list() == [50]


def test_a_model_with_a_credential_in_a_header_keeps_its_episodes(stored):
    store, headers = Store(stored / "run"), {"Helicone-Auth": "Bearer hx81Kq0zPw73LmA9"}
    first = store.get_manifest(1)
    (model,) = first.models
    identity = digest("openai/scripted-agent", model.endpoint, {"extra_headers": headers}, True)
    for file in (stored / "run" / "manifests").iterdir():
        file.write_text(file.read_text().replace(model.identity, identity))
    plan = weave.dry_run(
        store.get_suite(first.suite),
        out=stored / "run",
        models=f"{model.label}&api_base={model.endpoint}&extra_headers={json.dumps(headers)}",
        memories=["bm25", "oracle"],
        rubric="checks",
    )
    assert plan["episodes_to_run"] == 0


def test_the_releases_run_of_a_local_model_keeps_its_episodes(shared_data, tmp_path, monkeypatch):
    with tarfile.open(shared_data / "released" / "fc682ff.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    (model,) = Store(tmp_path / "run").get_manifest(1).models
    # The weights and the library of that day.
    (tmp_path / "config.json").write_text("{}")
    monkeypatch.setattr("weave.models.local.is_here", lambda *_: True)
    monkeypatch.setattr("weave.models.local.find_model", lambda *_: (tmp_path, model.revision))
    monkeypatch.setattr("weave.models.local.version", lambda _: "5.27.1")
    settings = {
        "out": tmp_path / "run",
        "memories": ["bm25", "placebo"],
        "rubric": "checks",
        "recall_budget": 300,
        "sample": 12,
        "max_steps": 1,
    }
    assert weave.dry_run("starter", models=model.label, **settings)["episodes_reused"] == 36
    changed = weave.dry_run("starter", models=f"{model.label}&temperature=1", **settings)
    assert changed["episodes_reused"] == 0


def test_a_baseline_that_the_release_wrote_still_gates(shared_data, tmp_path):
    with tarfile.open(shared_data / "released" / "fc682ff.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    found = weave.compare(tmp_path / "baseline.json", tmp_path / "run", max_drop=0)
    assert (found.outcome, found.differences["pairs", "delta"].rows()) == ("pass", [(12, 0)] * 2)
    conditions = json.loads((tmp_path / "baseline.json").read_text())["series"][0]["conditions"]
    assert conditions["suite"]["identity"] == weave.load_suite("starter").scored_digest
