"""Any program as the agent, by `--agent command:`."""

import json
import shlex
import threading
from pathlib import Path

import pytest

from tests.support import suites
from tests.support.scripted_server import Fail, Reply, bash
from weave.agents.spec import read_agent_spec
from weave.errors import InfrastructureError, InputError, SetupError
from weave.gateway import relay

SMALL = f"python3 @{{{Path(__file__).with_name('small_agent.py')}}}"
AGENT = f"command:{SMALL}"
HELLO = {"messages": [{"role": "user", "content": "Hello"}]}


def post(body, route="chat/completions", chunked=False):
    """A command that prints the gateway's answer, and fails on an error status."""
    content = json.dumps(body).encode()
    data = f"iter([{content[:9]!r}, {content[9:]!r}])" if chunked else repr(content)
    code = (
        "import os, urllib.request as web; "
        f"print(web.urlopen(os.environ['OPENAI_BASE_URL'] + '/{route}', {data}).read().decode())"
    )
    return f"python3 -c {shlex.quote(code)}"


def test_a_known_gain_is_measured_through_a_program(tmp_path, server):
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1, 0]})
    model = server.model("agent", suites.code_agent)
    run = suites.run(suite, tmp_path / "run", models=[model], memories=["bm25"], agent=AGENT)
    assert suites.gain(run, "bm25")["delta"] == 25
    assert set(run.episodes()["steps"]) == {2}


@pytest.mark.parametrize("where", ["bubblewrap", pytest.param("debian", marks=pytest.mark.docker)])
def test_long_and_awkward_text_crosses_the_relay_both_ways(attempt, where):
    awkward = 'it\'s "$HOME" `x` \\n %s 你好\n' * 6000
    replies = [bash("seq 100000; echo done > out.txt"), awkward]
    done, files = attempt(AGENT, replies, where=where)
    assert (done.ending, done.reply, files) == ("finished", awkward, {"out.txt": "done\n"})
    assert [message.role for message in done.messages] == ["user", "assistant", "tool", "assistant"]
    assert done.messages[2].content.split() == [str(n) for n in range(1, 100001)]


def test_the_reply_file_wins_over_the_models_last_words(attempt):
    done, _ = attempt(f'{AGENT}; echo Mine. > "$WEAVE_REPLY"', ["The model's."])
    assert done.reply == "Mine."


def test_chunked_and_simultaneous_calls_are_all_answered_and_counted(attempt):
    calls = " ".join(f"{post(HELLO, chunked=n % 2)} > {n}.json &" for n in range(4))
    done, files = attempt(f"command:{calls} wait", ["Hi"])
    assert [json.loads(text)["choices"][0]["message"]["content"] for text in files.values()] == [
        "Hi"
    ] * 4
    assert done.usage.calls == 4


def test_python_listens_where_there_is_no_perl(attempt, monkeypatch):
    monkeypatch.setattr(relay, "OPEN", f"PERL5OPT=-MAbsent {relay.OPEN}")
    listeners = "cat /proc/[0-9]*/comm"
    done, _ = attempt(AGENT, [bash(listeners), "Done."])
    assert done.reply == "Done."
    assert "perl" not in done.messages[2].content


@pytest.mark.parametrize(
    ("second", "limits", "ending", "calls"),
    [
        (bash("true"), {"max_steps": 2}, "step_limit", 2),
        (bash("true"), {"max_tokens": 100}, "token_limit", 1),
        (Fail(400, "maximum context length exceeded"), {}, "context_overflow", 2),
        (Reply("", finish="content_filter"), {}, "refused", 2),
        (bash("kill -9 $PPID"), {}, "agent_failed", 2),
        (bash("kill -9 -1"), {}, "agent_failed", 2),
    ],
)
def test_an_episode_cut_short_is_a_result(attempt, server, second, limits, ending, calls):
    done, files = attempt(AGENT, [bash("echo 1 > out.txt"), second], **limits)
    assert (done.ending, files, len(server.requests)) == (ending, {"out.txt": "1\n"}, calls)


def test_a_program_that_is_killed_with_all_that_started_it_is_not_waited_for(attempt):
    kill = "read -r _ _ _ _ group _ </proc/$PPID/stat; kill -9 -$group $$"
    done, _ = attempt(f"command:{post(HELLO)}; sleep 0.5; {kill}", ["Hi"], max_seconds=60)
    assert done.ending == "agent_failed"


def test_a_program_that_hangs_meets_the_time_limit(attempt):
    assert attempt("command:sleep 600", [], max_seconds=0.3)[0].ending == "time_limit"


@pytest.mark.parametrize(
    ("failure", "raised"), [(Fail(500), InfrastructureError), (Fail(401), SetupError)]
)
def test_a_models_failure_is_never_the_programs_to_swallow(attempt, failure, raised):
    with pytest.raises(raised):
        attempt(f"{AGENT} || true", [bash("true"), failure])


def test_a_program_that_tires_of_a_rate_limit_is_no_result(attempt):
    replies = iter([Fail(429), "Done."])

    def slow_refusal(_):
        reply = next(replies)
        threading.Event().wait(isinstance(reply, Fail))
        return reply

    with pytest.raises(InfrastructureError, match="gave up on a model call"):
        # It stays alive after giving up, so that its request is seen however slow the host is.
        attempt(f"command:PATIENCE=0.1 {SMALL}; sleep 60", slow_refusal)


def test_a_program_that_cannot_start_stops_the_run_with_its_own_words(attempt):
    with pytest.raises(SetupError, match=r"(?s)status 127.*absent-agent"):
        attempt("command:absent-agent", [])


def test_a_route_that_is_not_served_is_no_result(attempt):
    with pytest.raises(SetupError, match="not POST /v1/completions"):
        attempt(f"command:{post(HELLO, 'completions')}", [])
    with pytest.raises(InfrastructureError, match="not POST /v1/embeddings"):
        attempt(f"command:{post(HELLO)}; {post(HELLO, 'embeddings')}", ["Hi"])


def test_a_link_or_a_hosted_tool_never_reaches_the_provider(attempt, server):
    picture = {"type": "image_url", "image_url": {"url": f"{server.url}/picture.png"}}
    linked = {"messages": [{"role": "user", "content": [picture]}]}
    searching = HELLO | {"tools": [{"type": "web_search", "function": {"name": "search"}}]}
    with pytest.raises(SetupError, match="only function tools"):
        attempt(f"command:{post(linked)} || {post(searching)}", ["Hi"])
    assert server.requests == []


def test_a_side_conversation_does_not_show_the_recall_among_the_steps(attempt):
    done, _ = attempt(f"{AGENT}; {SMALL}", ["Done."])
    assert "The code is 7." in done.messages[0].content
    assert [message.content for message in done.messages[1:]] == ["Done.", "[the prompt]", "Done."]


def test_the_agents_files_count_by_content_and_not_by_place(tmp_path):
    def identity(place, text):
        (tmp_path / place / "my agent" / "__pycache__").mkdir(parents=True)
        (tmp_path / place / "my agent" / "__pycache__" / "main.pyc").write_text(place)
        (tmp_path / place / "my agent" / "main.py").write_text(text)
        spec = read_agent_spec(f"command:python3 @{{{tmp_path / place}/my agent}}/main.py")
        assert shlex.split(spec.command) == ["python3", "/weave/agent/my agent/main.py"]
        return spec.identity

    assert identity("here", "1") == identity("there", "1") != identity("edited", "2")


def test_no_key_goes_into_the_sandbox_with_the_agents_files_or_command(tmp_path, monkeypatch):
    key = "sk-made-up-0123456789abcdef"
    monkeypatch.setenv("LAB_API_KEY", key)
    monkeypatch.setenv("LOCAL_API_KEY", "anything")
    for name in (".env", ".env.local"):
        (tmp_path / name).write_text("OTHER_API_KEY=sk-that-only-this-file-has")
    (tmp_path / "main.py").write_text("print('anything')")
    given = f"command:python3 @{{{tmp_path}}}/main.py"
    assert [Path(path).name for path in read_agent_spec(given).files] == ["main.py"]

    (tmp_path / "settings.toml").write_text(f"api_key = '{key}'")
    for text in (given, f"command:agent --key {key}"):
        with pytest.raises(InputError, match="holds the value of LAB_API_KEY") as refusal:
            read_agent_spec(text)
        assert key not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("codx", "codex"),
        ("command: ", "Give the agent's command"),
        ("command:@{/no/such}", "exist"),
    ],
)
def test_a_bad_agent_is_named(text, said):
    with pytest.raises(InputError, match=said):
        read_agent_spec(text)


def test_a_program_that_never_gets_the_memorys_tools_is_no_result(attempt, search):
    with pytest.raises(SetupError, match="never got the memory's tools"):
        attempt(AGENT, ["Done."], told={"tools": (search,)})
