"""A whole run through each provider's own format, on a sample of a real history."""

import base64
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

from tests.support import suites
from tests.support.lent import faithful
from tests.support.providers import PROVIDERS, Anthropic, DeepSeek, OpenRouter
from tests.support.scripted_server import Reply, bash, verdict
from weave.suite.importing import import_suite

SMALL_AGENT = f"command:python3 @{{{Path(__file__).parents[1]}/agents/small_agent.py}}"


@pytest.fixture(scope="module")
def sample(shared_data, tmp_path_factory):
    bundle = shared_data / "git" / "biweekly-reports.bundle"
    out = tmp_path_factory.mktemp("sample") / "suite"
    days = {"since": "2025-03-01", "until": "2025-03-20"}
    return import_suite("git", str(bundle), out, skip_validation=True, **days).suite


def needs_recall(suite):
    """An agent that leaves the reference if its prompt has a recall, and else does nothing."""
    tasks = [task for stream in suite.streams for task in stream.tasks]

    def agent(request):
        if request.step or "<history>" not in request.text:
            return "Done."
        asked = request.text.rpartition("</history>")[2]
        task = next(t for t in tasks if t.instruction in asked and f"{t.at:%Y-%m-%d}" in asked)
        steps = []
        for path, entry in task.reference.files.items():
            content = base64.b64encode(suite.blobs.get(entry.blob)).decode() if entry else ""
            write = f'mkdir -p "$(dirname "$f")"; echo {content} | base64 -d > "$f"'
            steps.append(f"f={shlex.quote(path)}; " + (write if entry else 'rm "$f"'))
        return bash("\n".join(steps))

    return agent


@pytest.mark.parametrize("kind", PROVIDERS)
def test_the_known_gain_survives_faults_that_strike_only_the_recall_arm(
    serve, sample, tmp_path, kind
):
    server, agent = serve(kind), needs_recall(sample)
    faults, attempts = (*kind.faults, Reply("Done.", prompt_tokens=30)), Counter()

    def struck(request):
        attempts[request.text] += 1
        is_struck = "<history>" in request.text and not request.step
        turn = attempts[request.text] - 1
        return faults[turn] if is_struck and turn < len(faults) else agent(request)

    for script, scheme in ((agent, "healthy"), (struck, "struck")):
        server.script = script
        settings = {"models": [server.spec()], "memories": ["bm25"], "rubric": "checks"}
        run = suites.run(sample, tmp_path / scheme, sample=2, **settings)
        gain = suites.gain(run, "bm25")
        assert (gain["delta"], run.counts()["errored"], server.broken) == (100, 0, [])
    assert max(attempts.values()) == len(faults) + 1


@pytest.mark.parametrize("kind", PROVIDERS)
def test_one_model_with_no_options_is_agent_judge_and_memory_model(serve, tmp_path, kind):
    def script(request):
        if request.body["tools"]:
            return suites.code_agent(request)
        if "between <" in request.text:
            return faithful(request.text)
        return verdict("unknown" not in request.text)

    server = serve(kind)
    server.script = script
    tasks = suites.code_stream("ann", [1])[-2:]
    tasks[-1]["criteria"] = [{"text": "The code is a number."}]
    suite, model = suites.write_suite(tmp_path / "suite", {"ann": tasks}), server.spec()
    roles = {"models": [model], "judge": model, "memory_model": model}
    run = suites.run(suite, tmp_path / "run", memories=["notes"], **roles)
    assert (suites.gain(run, "notes")["delta"], server.broken) == (100, [])


def test_a_lasting_fault_leaves_its_pairs_out_until_the_provider_is_well(serve, tmp_path):
    server = serve(DeepSeek)
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1, 1]})
    settings = {"models": [server.spec(retries=1)], "memories": ["bm25"]}
    (fault,) = DeepSeek.faults
    server.script = lambda r: (
        fault if re.search(r"(?s)<history>.*of ann1 in", r.text) else suites.code_agent(r)
    )
    run = suites.run(suite, tmp_path / "run", **settings)
    assert (suites.gain(run, "bm25")["delta"], run.counts()["errored"]) == (50, 1)
    server.script = suites.code_agent
    run = suites.run(suite, tmp_path / "run", **settings)
    assert (suites.gain(run, "bm25")["delta"], run.counts()["errored"]) == (50, 0)


@pytest.mark.parametrize("kind", [OpenRouter, DeepSeek, Anthropic])
def test_reasoning_goes_back_though_a_program_never_sees_it(serve, tmp_path, kind):
    server = serve(kind)
    server.script = lambda request: "Done." if request.step else bash("echo 1 > out.txt")
    suite = suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]})
    run = suites.run(suite, tmp_path / "run", models=[server.spec()], agent=SMALL_AGENT)
    assert (run.episodes()["steps"].item(), server.broken) == (2, [])
