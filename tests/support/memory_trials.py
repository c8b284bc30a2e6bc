"""What every memory must do, against scripted models and with no host but loopback.

Each trial takes a memory's spec or class, the `server` fixture and an empty folder. `script`
answers as the memory model, and must carry what it is told into what it returns. The embedder is
the server's bag of words.
"""

import json
import re

import weave
from tests.support import suites
from tests.support.loopback import loopback_only
from tests.support.scripted_server import (
    COMPLETION_TOKENS,
    PROMPT_TOKENS,
    Fail,
    Reply,
    prompt_tokens,
)
from weave.memory.spec import read_memory_spec

# Each bad answer, and a pattern for the cause that a warning must give.
FAULTS = {
    "prose": ("Happy to help! That sounds like fine work.", "prose|JSON|tool call"),
    "cut-off JSON": (Reply('{"memory": [{"text": "The co', finish="length"), "cut off"),
    "HTTP 500": (Fail(500, "the model is down"), "the model is down"),
    "HTTP 400": (Fail(400, "the request is odd"), "the request is odd"),
}
_STOPPER = "zeppelin"


def completes_a_run(memory, server, folder, script=None):
    """The memory earns the one target's true gain, and every call is charged to it."""
    suite = suites.code_suite(folder / "suite", {"ann": [1]})
    with loopback_only():
        run = suites.run(
            suite,
            folder / "run",
            models=[server.model("agent", suites.code_agent)],
            memories=[memory],
            rubric="checks",
            **models(server, script),
        )
    label = read_memory_spec(memory).label
    assert run.counts()["completed"] == run.counts()["planned"] == 2, run.warnings()
    assert suites.gain(run, label)["delta"] == 50, run.recalls()["text"].to_list()
    assert_spend_is_the_servers(run, label, server)
    lists_its_sources = label.partition("?")[0] not in ("notes", "memos", "supermemory", "process")
    assert bool(run.chain_summary()["capture_coverage"][0]) == lists_its_sources
    return run


def assert_spend_is_the_servers(run, label, server):
    chats, embeddings = len(server.calls("memory")), len(server.calls("embedder"))
    spent = run.spend().filter(memory=label)
    counted = [spent[name].sum() for name in ("calls", "input_tokens", "output_tokens")]
    read = sum(map(prompt_tokens, server.calls("memory"))) + embeddings * PROMPT_TOKENS
    served = [chats + embeddings, read, chats * COMPLETION_TOKENS]
    assert counted == served, f"calls, tokens in and out: counted {counted}, served {served}"


def reports_a_fault(memory, server, folder, fault):
    """A memory model that gives `FAULTS[fault]` every time is named, with the cause."""
    reply, cause = FAULTS[fault]
    tasks = [suites.note("fact", "The code of the gate is 4711."), suites.task("t", "Gate code?")]
    run = recall(memory, server, folder, lambda _: reply, tasks)
    label = read_memory_spec(memory).label
    named = [warning for warning in run.warnings() if label in warning]
    assert any(re.search(cause, warning) for warning in named), run.warnings()
    return run


def resumes_without_paying_again(memory, server, folder, script=None):
    """Stopped at its third ingest and rebuilt, its first new call is about that third task."""
    tasks = [
        suites.note("first", "The code of the gate is 4711."),
        suites.note("second", "The code of the shed is 1234."),
        suites.note("third", f"The code of the {_STOPPER} is 9876."),
        suites.task("t", "What is the code of the gate?"),
    ]

    def stopping(answer):
        return lambda request: Fail(500) if _is_stopper(request) else answer(request)

    server.scripts["embedder"] = stopping(lambda _: None)
    stopped = recall(memory, server, folder, stopping(_as_script(script)), tasks)
    assert stopped.counts()["errored"] == 1, "the third ingest called no model"
    assert not _is_stopper(server.requests[0]), "the first two ingests called no model"
    del server.scripts["embedder"]
    server.requests.clear()
    resumed = recall(memory, server, folder, script, tasks)
    assert resumed.counts()["completed"] == 1, resumed.warnings()
    assert _is_stopper(server.requests[0]), f"paid again for {server.requests[0].body}"
    return resumed


def passes_the_kit(memory, server, script=None):
    with loopback_only():
        result = weave.check_memory(memory, **models(server, script))
    assert not result.failures, "\n".join(result.failures)
    return result


def recall(memory, server, folder, script, tasks, **settings):
    """`weave.recall` on one participant's tasks."""
    suite = suites.write_suite(folder / "suite", {"ann": tasks})
    with loopback_only():
        return weave.recall(
            suite,
            memories=[memory],
            out=folder / "run",
            progress=False,
            **(models(server, script) | settings),
        )


def models(server, script):
    """The settings for a scripted memory model and embedder, named `memory` and `embedder`."""
    return {
        "memory_model": server.model("memory", _as_script(script), retries=0),
        "embedder": server.model("embedder", retries=0),
    }


def _as_script(script):
    if script is None:
        return lambda _: Fail(400, "this memory was not expected to call a chat model")
    return script if callable(script) else lambda _: script


def _is_stopper(request):
    return _STOPPER in json.dumps(request.body)
