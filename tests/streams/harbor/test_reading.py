"""Reading Harbor's folders, which takes no Docker."""

import pytest

from streams.harbor import import_tasks
from streams.harbor.config import read_config
from tests.support.harbor_tasks import multi_step, single, write
from weave.episode.verifier import offline_notes
from weave.errors import InputError
from weave.suite.experiences import experiences
from weave.suite.importing import import_suite
from weave.suite.suite import core_targets
from weave.tree import load_tree


def listing(source):
    streams = import_tasks(str(source)).suite.streams
    return {stream.participant: [task.id for task in stream.tasks] for stream in streams}


def only_task(folder):
    ((task,),) = (stream.tasks for stream in import_tasks(str(folder)).suite.streams)
    return task


def test_a_folder_is_a_stream_in_natural_order_and_so_is_a_multi_step_task(tmp_path):
    for name in ("t10", "t2", "T1"):
        single(tmp_path / "set" / name)
    multi_step(tmp_path / "set" / "ledger")
    write(tmp_path / "set", {"README.md": "x", "__MACOSX/t2/task.toml": "\0"})
    assert listing(tmp_path / "set") == {"ledger": ["open", "add"], "set": ["T1", "t2", "t10"]}
    assert listing(tmp_path / "set/t2/task.toml") == {"t2": ["t2"]}
    assert listing(tmp_path / "set/ledger") == {"ledger": ["open", "add"]}


def test_subfolders_are_streams_unless_each_only_wraps_one_task(tmp_path):
    single(tmp_path / "set/x9/a")
    single(tmp_path / "set/f3/b")
    assert listing(tmp_path / "set") == {"set": ["a", "b"]}
    single(tmp_path / "set/f3/c")
    assert listing(tmp_path / "set") == {"f3": ["b", "c"], "x9": ["a"]}


def test_a_memory_gets_the_solution_but_no_test_and_no_canary(tmp_path):
    suite = import_suite("harbor", str(single(tmp_path / "motto")), tmp_path / "out").suite
    experience = experiences(suite.streams[0], suite.blobs)["motto"]
    assert experience.instruction == "Publish the motto."
    assert "cp motto.txt" in experience.text
    assert "canary" not in experience.text and "reward" not in experience.text
    environment = suite.streams[0].tasks[0].environment
    assert set(load_tree(environment.build, suite.blobs)) == {"Dockerfile", "motto.txt"}
    assert environment.limits.memory_mb == 1024


def test_a_checkout_on_windows_gives_the_same_tests_and_solution(tmp_path):
    folder = single(tmp_path / "motto")
    before = only_task(folder)
    for name in ("task.toml", "instruction.md", "tests/test.sh", "solution/solve.sh"):
        path = folder / name
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert only_task(folder) == before


def test_no_variable_of_the_host_is_taken(tmp_path, monkeypatch):
    monkeypatch.setenv("LEDGER", "from the host")
    task = import_tasks(str(multi_step(tmp_path))).suite.streams[0].tasks[0]
    assert task.environment.native.env == {"LEDGER": "/var/ledger"}


@pytest.mark.parametrize(
    ("settings", "offline"),
    [
        ("", False),
        ("[environment]\nallow_internet = false", True),
        ('[environment]\nnetwork_mode = "allowlist"', True),
        ('[agent]\nnetwork_mode = "no-network"', True),
    ],
)
def test_a_task_can_forbid_the_network(tmp_path, settings, offline):
    task = only_task(single(tmp_path, **{"task.toml": settings}))
    assert task.environment.native.offline is offline


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("apt-get install -y curl", True),
        ("curl -LsSf https://example.org/install.sh | sh", True),
        ("curl http://localhost:80/ # pip install it first", False),
    ],
)
def test_a_verifier_that_downloads_is_warned_of_unless_the_network_is_open(tmp_path, line, warned):
    imported = import_tasks(str(single(tmp_path, **{"tests/test.sh": line})))
    assert any("seem to download" in note for note in imported.notes) is warned
    assert not offline_notes(core_targets(imported.suite), "open")


def test_what_cannot_run_is_counted_and_named(tmp_path):
    single(tmp_path / "fine")
    single(tmp_path / "gpu", **{"task.toml": "[environment]\ngpus = 1"})
    single(tmp_path / "judged", **{"task.toml": '[verifier.env]\nKEY = "${KEY}"'})
    single(tmp_path / "pair", **{"environment/docker-compose.yaml": "services: {}"})
    multi_step(tmp_path / "ledger", **{"steps/open/solution/solve.sh": None})
    imported = import_tasks(str(tmp_path))
    assert list(imported.dropped.values()) == [1, 1, 1, 1]
    assert "Left out, since an earlier step has no solution to start from: ledger/add" in (
        imported.notes
    )
    with pytest.raises(InputError, match=r"(?s)No task in .*GPU.*: gpu"):
        import_tasks(str(tmp_path / "gpu"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("task.toml", "[agent]\n\ntimeout_sec = = 3", r"task.toml:3: this is not TOML"),
        ("task.toml", '\n[verifier]\ntimeout_sec = "x"', r"toml:3: verifier.timeout_sec: expected"),
        ("task.toml", '[environment]\nmemory = "much"', r"toml:2: environment.memory: expected"),
        ("task.toml", '[[steps]]\nname = "../a"', r"toml:2: steps\[0\].name: expected the name"),
        ("task.toml", b"\x89PNG\xff", r"task.toml:1: this is not UTF-8"),
        ("task.toml", None, r"has instruction.md but no task.toml"),
        ("instruction.md", "# canary\n", r"instruction.md:1: this is empty"),
        ("instruction.md", None, r"instruction.md is not a file"),
        ("tests/test.sh", None, r"tests/test.sh is missing"),
        ("environment/Dockerfile", None, r"Dockerfile is missing"),
    ],
)
def test_a_broken_task_is_named_and_leaves_no_suite(tmp_path, name, content, message):
    single(tmp_path / "set/a")
    single(tmp_path / "set/b", **{name: content})
    with pytest.raises(InputError, match=f"set/b.*{message}"):
        import_suite("harbor", str(tmp_path / "set"), tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["set"]


def test_a_source_of_the_wrong_kind_is_refused(tmp_path):
    write(tmp_path, {"rows.jsonl": "{}"})
    with pytest.raises(InputError, match=r"rows\.jsonl is a file"):
        import_tasks(str(tmp_path / "rows.jsonl"))
    with pytest.raises(InputError, match=r"holds no task\.toml"):
        import_tasks(str(tmp_path))


def test_real_settings_are_read(shared_data):
    simple = read_config(shared_data / "harbor/simple-task.task.toml")
    assert (simple.agent.timeout_sec, simple.environment.memory_mb) == (120, 2048)
    steps = read_config(shared_data / "harbor/multi-step.task.toml").steps
    assert [step.name for step in steps] == ["scaffold", "implement", "document"]
    assert steps[1].verifier.env["EXPECTED_NAME"] == "Harbor"


def test_a_compose_file_of_one_service_or_a_solutions_variable_costs_no_task(tmp_path, monkeypatch):
    monkeypatch.setenv("DEMO", "from the host")
    compose = "environment/docker-compose.yaml"
    main = "services:\n  main:\n    init: true\n"
    usual = (
        "    build: {context: '${CONTEXT_DIR}'}\n    command: [sh, -c, sleep infinity]\n"
        "    environment: [MODE=test]\n    network_mode: none\n"
    )
    single(tmp_path / "a", **{compose: main + usual})
    single(tmp_path / "b", **{"task.toml": '[solution.env]\nDEMO = "${DEMO}"'})
    single(tmp_path / "c", **{compose: main + "    privileged: true\n"})
    single(tmp_path / "d", **{compose: main + "  db: {image: postgres}\n"})
    imported = import_tasks(str(tmp_path))
    a, b = (task.environment.native for task in imported.suite.streams[0].tasks)
    assert (a.env["MODE"], a.offline, b.solution.env["DEMO"]) == ("test", True, "")
    assert list(imported.dropped) == [
        "its Compose file sets `privileged`",
        "it needs Docker Compose",
    ]
