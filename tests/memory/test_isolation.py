"""State that a memory's instances share is an error, and its time is its own."""

import time

import pytest

import weave
from tests.support import suites
from tests.support.suites import gain

SHARING = {
    "a class attribute": ("items = []", "self.items.append({})", "self.items"),
    "a default argument": (
        "def held(self, items=[]): return items",
        "self.held().append({})",
        "self.held()",
    ),
    "one file": (
        "path = __file__ + '.store'",
        "print({}, file=open(self.path, 'a'), flush=True)",
        "open(self.path).read().splitlines()",
    ),
}


@pytest.mark.parametrize("kept", ["experience.text", "experience.instruction"])
@pytest.mark.parametrize("way", SHARING)
def test_another_participants_history_never_reaches_a_prompt(tmp_path, server, way, kept):
    declared, add, held = SHARING[way]
    (tmp_path / "mine.py").write_text(f"""
import weave
class Mine(weave.Memory):
    {declared}
    def ingest(self, experience):
        {add.format(kept)}
    def recall(self, query):
        return [weave.Recalled(text) for text in {held}]
""")
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1], "bo": [1]})
    settings = {"models": [server.model("agent", suites.code_agent)], "workers": 1}
    run = suites.run(suite, tmp_path / "run", memories=[f"{tmp_path}/mine.py:Mine"], **settings)
    (error,) = run.episodes().filter(status="errored")["error"]
    assert "share state" in error
    assert not any("of ann0" in each.text and "of bo0" in each.text for each in server.requests)


def test_a_memory_may_say_what_its_own_code_holds(tmp_path, server):
    class Playbook(weave.Memory):
        def ingest(self, experience):
            pass

        def recall(self, query):
            return [weave.Recalled("The code of ann0 is 3170.")]

    suite = suites.code_suite(tmp_path / "suite", {"ann": [1], "bo": [1]})
    settings = {"models": [server.model("agent", suites.code_agent)], "workers": 1}
    run = suites.run(suite, tmp_path / "run", memories=[Playbook], **settings)
    assert (run.counts()["errored"], gain(run, "Playbook")["delta"]) == (0, 25)


class Busy(weave.Memory):
    def ingest(self, experience):
        until = time.thread_time() + 0.02
        while time.thread_time() < until:
            experience.chunks()

    def recall(self, query):
        return []


def test_a_memorys_time_leaves_out_its_wait_for_other_workers(tmp_path):
    streams = {f"p{n}": [suites.note("n", "Hi."), suites.task("t")] for n in range(24)}
    suite = suites.write_suite(tmp_path / "suite", streams)
    run = weave.recall(suite, memories=[Busy], out=tmp_path / "run", workers=24, progress=False)
    # By the clock on the wall, each of the 24 would take up to 24 times its own 0.02 s.
    assert 24 * 0.02 <= run.costs().filter(stage="ingest")["seconds"].item() <= 3 * 24 * 0.02


@pytest.mark.parametrize(("host", "cost"), [("127.0.0.1", 0), ("provider.invalid", None)])
def test_a_memory_with_a_client_of_its_own_is_not_reported_as_free(tmp_path, host, cost):
    # The event is the one that Python raises as a socket connects, so nothing is contacted.
    (tmp_path / "mine.py").write_text(f"""
import sys, weave
class Mine(weave.Memory):
    def ingest(self, experience):
        sys.audit("socket.connect", None, ("{host}", 443))
    def recall(self, query):
        return []
""")
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1]})
    run = weave.recall(suite, memories=[f"{tmp_path}/mine.py:Mine"], out=tmp_path / "run")
    assert run.costs().filter(stage="ingest")["cost"].to_list() == [cost]
    assert any("cost is unknown" in said for said in run.warnings()) == (cost is None)


def test_wording_that_a_model_echoed_to_another_instance_is_no_shared_state(tmp_path, server):
    class Stamped(weave.Memory):
        note = ""

        def ingest(self, experience):
            self.note = f"Noted on {experience.time:%A, %d %B}: {experience.instruction}"
            self.context.chat(self.note)

        def recall(self, query):
            return [weave.Recalled(self.note)]

    def echo_to_ann(request):
        return request.messages[-1]["content"] if "ann0" in request.text else "Yes."

    suite = suites.code_suite(tmp_path / "suite", {"ann": [1], "bo": [1]})
    settings = {"memories": [Stamped], "memory_model": server.model("memory", echo_to_ann)}
    for participant in ("ann", "bo"):
        run = weave.recall(suite, participants=[participant], out=tmp_path / "run", **settings)
        assert run.counts()["errored"] == 0
