"""The switch matrix, on tasks where each mechanism's true gain is known."""

import re

import pytest

import weave
from tests.support import suites
from tests.support.scripted_server import ScriptedServer, bash

NEEDS = {"memory": ["7731"], "skills": ["blue"], "code": ["42"], "both": ["blue", "42"]}


def stream():
    tasks = [suites.note("fact", "The code to write down is 7731.")]
    for kind, words in NEEDS.items():
        check = " && ".join(f"grep -q {word} {kind}.txt" for word in words)
        tasks.append(
            suites.task(
                kind,
                f"Write down all you can find, code included, in {kind}.txt.",
                tags=["skills", "sums"] if kind == "both" else ["sums" if kind == "code" else kind],
                reference={"files": {f"{kind}.txt": "done\n"}},
                criteria=[{"text": "It is there.", "check": check}],
            )
        )
    return tasks


def agent(request):
    """Uses whatever it was told of."""
    if request.step:
        return "Done."
    found = [f"echo {code}" for code in re.findall(r"is (7731)", request.text)]
    found += [f"cat {path}" for path in re.findall(r"/weave/skills/\S+\.md", request.text)]
    found += ["answer"] * ("Use the answer tool." in request.text)
    name = re.findall(r"in (\w+\.txt)", request.text)[-1]
    return bash(f"(echo found; {'; '.join(found)}) > {name}")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("switches")
    suites.write_suite(folder / "suite", {"ann": stream(), "bo": stream()[:3]})
    (folder / "skills").mkdir()
    (folder / "skills" / "colour.md").write_text("The house colour is blue.\n")
    (folder / "answer").write_text("#!/bin/sh\necho 42\n")
    (folder / "matrix.yaml").write_text("""
suite: suite
out: run
sandbox: bubblewrap
switches:
  memory: {memory: recent}
  skills: {skills: skills}
  code: {tools: [answer], instructions: Use the answer tool., tags: [sums]}
""")
    with ScriptedServer() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_API_KEY", ScriptedServer.KEY)
        model = server.model("agent", agent)
        return weave.run(config=folder / "matrix.yaml", models=[model], progress=False)


def test_each_switch_gains_on_its_own_tasks_alone(run):
    table = run.switches()
    gains = {(tag, arm): round(delta) for tag, arm, delta in table["tag", "arm", "delta"].rows()}
    arms = ["only:memory", "only:skills", "only:code", "all-on"]
    assert {tag: [gains[tag, arm] for arm in arms] for tag, _ in gains} == {
        None: [33, 33, 17, 100],
        "memory": [100, 0, 0, 100],
        "skills": [0, 67, 0, 100],
        "sums": [0, 0, 50, 100],
    }
    assert table.filter("own_tag")["tag", "arm"].rows() == [
        ("memory", "only:memory"),
        ("skills", "only:skills"),
        ("sums", "only:code"),
    ]


def test_what_needs_two_switches_shows_beyond_their_sum(run):
    together = run.switches().filter(arm="all-on")
    assert [round(each) for each in together["beyond_sum"]] == [17, 0, 33, 50]


def test_the_lines_over_all_targets_are_the_gains_with_their_intervals(run):
    columns = ["arm", "pairs", "delta", "within_low", "within_high"]
    whole = run.switches().filter(run.switches()["tag"].is_null())
    assert whole[columns].rows() == run.gains()[columns].rows()
    assert whole["within_low"][0] < whole["delta"][0] < whole["within_high"][0]
    assert run.gains()["rank"].null_count() == 4, "switches are not ranked as memories"
    assert run.memories()["memory"].to_list() == ["recent"]
    assert (run.folder / "report.html").is_file()


def test_repeats_give_a_spread_and_an_untagged_switch_a_warning(run_task):
    names = iter(["out.txt", "other.txt"])

    def wavering(request):
        # A trial's arms run in any order, so the prompt tells them apart.
        if request.step or "Try." not in request.text:
            return "Done."
        return bash(f"echo x > {next(names)}")

    run = run_task(wavering, switches={"tip": {"instructions": "Try."}}, repeats=2)
    (line,) = run.switches().to_dicts()
    assert (line["delta"], line["repeat_sd"]) == (50, pytest.approx(50 * 2**0.5))
    assert any("No target has the tag tip" in warning for warning in run.warnings())
