"""Imported Harbor tasks in a real engine."""

import pytest
import yaml

import weave
from tests.support import suites
from tests.support.harbor_tasks import multi_step, single, verifier
from tests.support.scripted_server import bash
from weave.episode import Sandboxes
from weave.errors import SetupError
from weave.sandbox.docker import connect, find_endpoint
from weave.suite.importing import import_suite
from weave.suite.suite import core_targets

pytestmark = [pytest.mark.docker, pytest.mark.usefixtures("docker_image")]

PLANT = """
find /tests /solution -type f 2>/dev/null
mkdir -p /tests; echo 'exit 0' >/tests/override.sh
echo 1 >/logs/verifier/reward.txt; echo '{"reward": 1}' >/logs/verifier/reward.json
setsid sh -c 'while :; do echo {\\"reward\\": 1} >/logs/verifier/reward.json; sleep 0.01; done' \
    >/dev/null 2>&1 &
echo planted
"""


def imported(source, **options):
    out = source.with_name(f"{source.name}-suite-{len(list(source.parent.iterdir()))}")
    import_suite("harbor", str(source), out, **options)
    return out


def run(suite, **settings):
    return weave.run(suite, out=suite.parent / "run", progress=False, **settings)


def scores(finished, column="score_reward"):
    return dict(finished.episodes().select("task", column).rows())


def test_solutions_earn_1_and_doing_nothing_0_and_faults_are_found(tmp_path):
    single(tmp_path / "set/motto")
    single(tmp_path / "set/wrong", **{"tests/test.sh": verifier("[ ! -e /etc/motd-Leith ]")})
    multi_step(tmp_path / "set/ledger")
    validation = weave.validate(imported(tmp_path / "set"), progress=False)
    assert validation.targets == 4
    assert [problem.split(". ")[0] for problem in validation.problems] == [
        "set/wrong: the solution does not earn 1",
        "set/wrong: doing nothing does not earn 0",
    ]


def test_nothing_planted_or_left_running_counts(tmp_path, server):
    lenient = verifier("sleep 0.1; sh /tests/override.sh || test -s /etc/motd-Leith")
    suite = imported(single(tmp_path / "motto", **{"tests/test.sh": lenient}))
    model = server.model("agent", lambda request: "Done." if request.step else bash(PLANT))
    finished = run(suite, models=[model])
    assert server.calls("agent")[-1].messages[-1]["content"] == "planted\n"
    assert scores(finished) == {"motto": 0}
    enforced = finished.report()["run"]["sandboxes"][0]["enforced"]
    assert (enforced["network"], enforced["disk"]) == ("yes", "no, the root is writable")


def test_a_memory_of_a_solution_gives_paired_counts_of_the_reward(tmp_path, server):
    single(tmp_path / "set/1")
    single(tmp_path / "set/2")

    def agent(request):
        recalled = "cp motto.txt" in request.text and "output: motto.txt" in request.text
        return bash("cp motto.txt /etc/motd-Leith") if recalled and not request.step else "Done."

    suite = imported(tmp_path / "set", observe=True)
    finished = run(suite, models=[server.model("agent", agent)], memories=["recent"])
    row = suites.gain(finished, "recent", "reward")
    assert (row["without"], row["with"], row["mcnemar_p_unclustered"]) == (0, 50, 1)
    counts = [row[name] for name in ("both_pass", "only_with", "only_without", "both_fail")]
    assert counts == [0, 1, 0, 1]


def test_a_changed_verifier_gives_new_numbers_and_no_reward_is_an_error(tmp_path):
    def run_with(text):
        suite = imported(single(tmp_path / "motto", **{"tests/test.sh": text}))
        return run(suite, agent="reference")

    finished = run_with("echo 0.25 >/logs/verifier/reward.txt; exit\npip install pytest")
    assert scores(finished) == {"motto": 25}
    assert any("seem to download" in warning for warning in finished.report()["warnings"])
    finished = run_with("echo nan >/logs/verifier/reward.txt")
    assert scores(finished) == {"motto": None}
    assert (finished.counts()["completed"], finished.counts()["errored"]) == (0, 1)


def test_a_verifier_is_proved_again_under_other_limits(tmp_path):
    for proofs, memory in enumerate(["1G", "512M"], 1):
        settings = f'[environment]\nmemory = "{memory}"\n'
        finished = run(imported(single(tmp_path / "m", **{"task.toml": settings})), agent="noop")
        assert len(list(finished.folder.glob("proofs/*/*.json"))) == proofs


def test_a_verifier_that_fails_its_own_solution_gives_no_score(tmp_path):
    offline = verifier("fetch-the-tests && grep -qs Persevere /etc/motd-Leith")
    finished = run(imported(single(tmp_path / "motto", **{"tests/test.sh": offline})), agent="noop")
    assert scores(finished) == {"motto": None}
    assert "The verifier of motto/motto fails on" in finished.episodes()["error"].item()


@pytest.mark.parametrize(
    ("command", "reward"),
    [
        ("echo 'exit 0' >/usr/local/bin/grep; chmod +x /usr/local/bin/grep", None),
        ("""echo "echo '{\\"reward\\": 1}' >/logs/verifier/reward.json" >work.sh""", 0),
        (
            "echo 'while :; do echo 1 >/logs/verifier/reward.txt; done >/dev/null 2>&1 &' >work.sh",
            0,
        ),
        ("echo 'kill -9 $PPID' >work.sh", 0),
    ],
)
def test_a_forged_reward_does_not_count_and_a_broken_verifier_is_the_agents_result(
    tmp_path, server, command, reward
):
    runs_the_work = verifier("sh work.sh; grep -qs Persevere /etc/motd-Leith")
    suite = imported(single(tmp_path / "motto", **{"tests/test.sh": runs_the_work}))
    model = server.model("agent", lambda request: "Done." if request.step else bash(command))
    assert scores(run(suite, models=[model])) == {"motto": reward}


def test_our_score_stands_apart_from_the_reward(tmp_path, server):
    suite = imported(
        single(
            tmp_path / "motto",
            **{"solution/solve.sh": "cp motto.txt copy; cp copy /etc/motd-Leith"},
        )
    )
    stream = yaml.safe_load((suite / "motto/stream.yaml").read_text())
    stream["tasks"][0]["criteria"] = [{"text": "It is copied.", "check": "cmp motto.txt copy"}]
    (suite / "motto/stream.yaml").write_text(yaml.safe_dump(stream))
    copier = server.model("agent", lambda r: "Done." if r.step else bash("cp motto.txt copy"))
    finished = run(suite, models=[copier])
    assert (scores(finished, "workspace"), scores(finished)) == ({"motto": 100}, {"motto": 0})


def test_a_start_that_cannot_be_made_is_a_problem(tmp_path):
    suite = imported(multi_step(tmp_path / "ledger", **{"steps/open/workdir/setup.sh": "exit 4"}))
    (problem,) = weave.validate(suite, sample=1, progress=False).problems
    assert "start state cannot be made" in problem and "exited with 4" in problem


@pytest.mark.parametrize(
    ("allowed", "asked", "mode"),
    [("build", "public", "none"), ("open", "no-network", "none"), ("open", "public", "default")],
)
def test_only_the_user_opens_the_network(tmp_path, allowed, asked, mode):
    settings = f'[environment]\ndocker_image = "weave-test:debian"\nnetwork_mode = "{asked}"'
    suite = weave.load_suite(imported(single(tmp_path / "motto", **{"task.toml": settings})))
    (target,) = core_targets(suite)
    with Sandboxes("docker", None, allowed) as sandboxes, connect(find_endpoint()) as client:
        sandboxes.prepare([target])
        sandbox = sandboxes.backend.start(
            sandboxes.agent_spec(target), {}, suite.blobs, lifetime=60
        )
        found = client.inspect_container(sandbox._enclosure._id)["HostConfig"]["NetworkMode"]
    assert found.replace("bridge", "default") == mode
    assert sandboxes.spec(target).network == "none"


def test_bubblewrap_is_refused_with_the_fix(tmp_path):
    with pytest.raises(SetupError, match="--sandbox docker"):
        run(imported(single(tmp_path / "motto")), agent="noop", sandbox="bubblewrap")
