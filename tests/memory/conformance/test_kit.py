"""Each check is failed by a memory with just that fault."""

import json
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import weave
from tests.support.loopback import loopback_only
from tests.support.memory_clock import time_memories_only_while
from tests.support.scripted_server import Fail
from weave.memory.conformance.lessons import LONG_TOKENS, long_lesson
from weave.tokens import count_tokens


class Sound(weave.Memory):
    def __init__(self, context):
        super().__init__(context)
        self.items = []

    def ingest(self, experience):
        self.items.append(weave.Recalled(self.keep(experience), [experience.id]))

    def keep(self, experience):
        return experience.instruction

    def recall(self, query):
        return list(self.items)


class NeedsHistory(Sound):
    def recall(self, query):
        return [self.items[0], *self.items[1:]]


class KeepsTheLast(Sound):
    def recall(self, query):
        return self.items[-1:]


class Reorders(Sound):
    def recall(self, query):
        if "Order" in query.instruction:
            self.items.reverse()
        return list(self.items)


class KeepsQueries(Sound):
    last = ""

    def recall(self, query):
        if "Order" in query.instruction:
            self.last = query.instruction
        echoed = [weave.Recalled(self.last)] if "supplier" in query.instruction else []
        return self.items + echoed


class CountsQueries(Sound):
    asked = 0

    def recall(self, query):
        self.asked += 1
        return list(self.items)

    def count_stored(self):
        return self.asked


class SplitsOnSpaces(Sound):
    def recall(self, query):
        words = set(query.instruction.split())
        return [item for item in self.items if words & set(item.text.split())]


class Escapes(Sound):
    def keep(self, experience):
        return json.dumps(experience.instruction)


class RefusesLong(Sound):
    def keep(self, experience):
        if len(experience.text) > 100_000:
            raise ValueError("too much")
        return experience.instruction


class DropsLong(Sound):
    def ingest(self, experience):
        if len(experience.text) < 100_000:
            super().ingest(experience)


class OutlivesItsRun(Sound):
    def __init__(self, context):
        super().__init__(context)
        self.file = context.folder.parents[1] / f"{context.seed}.txt"
        self.items = [weave.Recalled(self.file.read_text())] if self.file.exists() else []

    def close(self):
        self.file.write_text(" ".join(item.text for item in self.items))


class CitesItsOwnIds(Sound):
    def recall(self, query):
        return [replace(item, sources=["row-1"]) for item in self.items]


class FailsToClose(Sound):
    def close(self):
        raise OSError("still locked")


def failed(result):
    return [outcome.check for outcome in result.outcomes if outcome.status == "failed"]


@pytest.mark.parametrize(
    ("memory", "check", "cause"),
    [
        (NeedsHistory, "takes an empty history", "IndexError"),
        (KeepsTheLast, "recalls what it was given", "no 'Brenzuvik'"),
        (Reorders, "recall changes nothing", "another answer"),
        (KeepsQueries, "recall changes nothing", "earlier query"),
        (CountsQueries, "recall changes nothing", "count_stored"),
        (SplitsOnSpaces, "takes Chinese text", "nothing"),
        (Escapes, "takes Chinese text", "garbled"),
        (RefusesLong, "takes a 200K-token trajectory", "too much"),
        (DropsLong, "takes a 200K-token trajectory", "no 'Halvorquist'"),
        (OutlivesItsRun, "isolates runs", "another of its instances"),
        (CitesItsOwnIds, "cites only what it ingested", "row-1"),
        (FailsToClose, "closes cleanly", "still locked"),
    ],
)
def test_a_broken_memory_fails_its_check_alone(memory, check, cause):
    result = weave.check_memory(memory)
    [failure] = result.failures
    assert failure.startswith(f"{check}: ") and cause in failure
    assert not result.passed and not result


def test_instances_that_share_a_store_fail_even_if_closing_clears_it():
    shared = []

    class Shares(Sound):
        def recall(self, query):
            return [weave.Recalled(text) for text in shared]

        def ingest(self, experience):
            shared.append(experience.instruction)

        def close(self):
            shared.clear()

    assert failed(weave.check_memory(Shares)) == ["isolates participants"]


def test_a_process_left_running_is_named():
    started = []

    class Leaks(Sound):
        def close(self):
            started.append(subprocess.Popen(["sleep", "60"]))

    try:
        [failure] = weave.check_memory(Leaks).failures
    finally:
        for process in started:
            process.kill()
            process.wait()
    assert failure.startswith("closes cleanly: it left running sleep")


def test_a_hung_memory_fails_once_and_is_asked_nothing_more(monkeypatch):
    hanging, freed = threading.Event(), threading.Event()
    time_memories_only_while(hanging.is_set, monkeypatch)

    class Hangs(Sound):
        def ingest(self, experience):
            hanging.set()
            freed.wait(600)

    result = weave.check_memory(Hangs, memory_timeout=0.5)
    freed.set()
    [failure] = result.failures
    assert "no answer in 0.5 s" in failure
    assert [outcome.status for outcome in result.outcomes[2:7]] == ["skipped"] * 5


def test_a_declared_change_of_state_is_allowed():
    class Declares(Reorders):
        recall_changes_state = True

    result = weave.check_memory(Declares)
    assert result.passed
    assert [each.check for each in result.outcomes if each.status != "passed"] == [
        "recall changes nothing"
    ]


def test_money_that_the_engine_cannot_see_makes_the_cost_unknown():
    class Service(Sound):
        unmetered = True

    assert (weave.check_memory(Sound).cost, weave.check_memory(Service).cost) == (0, None)


def test_a_model_that_paraphrases_differently_each_time_is_no_fault(server):
    built = []

    class Paraphrases(Sound):
        def __init__(self, context):
            super().__init__(context)
            built.append(self)

        def keep(self, experience):
            return self.context.chat(experience.messages[-1].content)

        def recall(self, query):
            return [weave.Recalled(self.context.chat(item.text)) for item in self.items]

    model = server.model(
        "m", lambda request: f"Take {len(server.requests)}: {request.text.upper()}"
    )
    result = weave.check_memory(Paraphrases, memory_model=model)
    assert not result.failures
    assert (len(built), result.model_calls) == (3, len(server.requests))


class Chats(Sound):
    def keep(self, experience):
        return self.context.chat("Hello")


def test_a_failing_model_is_not_blamed_on_the_memory(server):
    model = server.model("m", lambda _: Fail(500, "it is down"), retries=0)
    [failure] = weave.check_memory(Chats, memory_model=model).failures
    assert "it is down" in failure and "The model failed" in failure


def test_a_missing_model_is_an_error_that_names_the_flag():
    with pytest.raises(weave.WeaveError, match="--memory-model"):
        weave.check_memory(Chats)


def test_the_long_trajectory_is_as_long_as_promised():
    assert LONG_TOKENS <= count_tokens(long_lesson().experience.text) < LONG_TOKENS * 1.05


def test_the_command_exits_with_1_on_a_failure_and_0_on_a_pass(tmp_path):
    (tmp_path / "mute.py").write_text(
        "import weave\n"
        "class Mute(weave.Memory):\n"
        "    def ingest(self, experience): pass\n"
        "    def recall(self, query): return []\n"
    )

    def command(*arguments):
        line = [sys.executable, "-m", "weave", "check-memory", *arguments]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)

    broken, sound = command("mute.py:Mute", "--json"), command("recent")
    assert (broken.returncode, json.loads(broken.stdout)["passed"]) == (1, False)
    assert sound.returncode == 0 and "recent passes" in sound.stdout


@pytest.mark.parametrize(
    "event",
    [("socket.connect", None, ("192.0.2.1", 80)), ("socket.getaddrinfo", "example.invalid")],
)
def test_the_trials_notice_another_host_even_if_the_refusal_is_swallowed(event):
    # Only the audit event is raised. No socket is opened.
    with (
        pytest.raises(AssertionError, match="other than loopback"),
        loopback_only(),
        pytest.raises(ConnectionRefusedError),
    ):
        sys.audit(*event)
