"""An agent in Python, written from public names."""

import inspect
from contextlib import suppress

import pytest

from tests.support import suites
from tests.support.scripted_server import Fail
from weave.agents import Agent, Attempt
from weave.errors import InfrastructureError, InputError
from weave.models import ChatRequest


class OneShot(Agent):
    def __init__(self):
        self.seen = []

    def attempt(self, assignment, sandbox):
        self.seen.append({"role": "user", "content": assignment.prompt})
        command = assignment.model.complete(ChatRequest(messages=self.seen)).text
        return Attempt(reply=sandbox.execute(command, timeout=60).output)


class Stubborn(Agent):
    def attempt(self, assignment, sandbox):
        for _ in range(5):
            with suppress(Exception):
                assignment.model.complete(ChatRequest(messages=[{"role": "user", "content": "?"}]))
        return Attempt()


def one_command(request):
    assert len(request.messages) == 1
    return suites.code_agent(request).tool_calls[0]["arguments"][13:-2]


def test_its_gain_is_measured_and_an_edit_runs_it_again(tmp_path, server):
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1, 0]})
    imports = "from weave.agents import *\nfrom weave.models import *\n"
    settings = {"models": [server.model("agent", one_command)], "memories": ["bm25"]}
    for edit, gain, calls in (("", 25, 4), ("", 25, 4), ('"echo"', 0, 8)):
        source = inspect.getsource(OneShot).replace("(command,", f"({edit or 'command'},")
        (tmp_path / "mine.py").write_text(imports + source)
        run = suites.run(suite, tmp_path / "run", agent=f"{tmp_path}/mine.py:OneShot", **settings)
        assert (suites.gain(run, "bm25")["delta"], len(server.requests)) == (gain, calls)


def test_an_object_is_metered_and_keeps_nothing_of_an_episode(attempt):
    agent = OneShot()
    done, files = attempt(agent, ["echo 7 | tee out.txt"])
    assert (done.reply, done.steps, files, agent.seen) == ("7\n", 1, {"out.txt": "7\n"}, [])
    assert [message.role for message in done.messages] == ["user", "assistant"]


def test_it_can_neither_pass_a_limit_nor_hide_a_providers_failure(attempt):
    done, _ = attempt(Stubborn, ["Hi"], max_steps=2)
    assert (done.ending, done.steps) == ("step_limit", 2)
    with pytest.raises(InfrastructureError):
        attempt(Stubborn, [Fail(500)])


def test_what_is_no_agent_is_named(attempt):
    with pytest.raises(InputError, match=r"subclass of weave\.agents\.Agent"):
        attempt(dict, [])
