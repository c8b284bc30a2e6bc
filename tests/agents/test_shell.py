import json

import pytest

from tests.support import suites
from tests.support.scripted_server import Reply, bash, call


@pytest.fixture
def converse(tmp_path, server):
    """Gives the model's replies in turn. Returns the episode, and the last request's messages."""

    def run(*replies, **options):
        suite = suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]})
        model = server.model("agent", lambda request: replies[request.step], **options)
        (episode,) = suites.run(suite, tmp_path / "run", models=[model]).episodes().to_dicts()
        return episode, server.requests[-1].messages

    return run


def test_the_model_sees_output_and_exit_status_and_its_last_reply_is_kept(converse, server):
    episode, messages = converse(bash("printf 'a\\377'; exit 3"), bash("echo x > out.txt"), "Bye.")
    assert [m["content"] for m in messages if m["role"] == "tool"] == [
        "a\ufffd\n[exit status 3]",
        "[no output]",
    ]
    assert (episode["reply"], episode["steps"], episode["workspace"]) == ("Bye.", 3, 100)
    assert [tool["function"]["name"] for tool in server.requests[0].body["tools"]] == ["bash"]


@pytest.mark.parametrize(
    "malformed",
    [
        call("bash", '{"command": "ech'),
        call("bash", {"cmd": "ls"}),
        call("python", {"command": "1"}),
    ],
)
def test_a_malformed_call_gets_an_error_and_the_history_stays_valid(converse, malformed):
    episode, messages = converse(malformed, bash("echo x > out.txt"), "Done.")
    (sent,) = messages[2]["tool_calls"]
    assert json.loads(sent["function"]["arguments"]) == {}
    assert messages[3]["tool_call_id"] == sent["id"]
    assert "Call the tool bash" in messages[3]["content"]
    assert episode["workspace"] == 100


def test_parallel_calls_each_get_their_result(converse):
    both = Reply(tool_calls=bash("echo one").tool_calls + bash("echo two").tool_calls)
    assert [m["content"] for m in converse(both, "Done.")[1][-2:]] == ["one\n", "two\n"]


def test_without_tools_the_first_fenced_block_is_run(converse, server):
    block = "cat > out.txt <<'EOF'\n```\ncode\n```\nEOF\ncat out.txt"
    reply = f"First:\n```bash\n{block}\n```\nThen:\n```bash\nrm out.txt\n```"
    episode, messages = converse(reply, "Done.", tools="false")
    assert messages[-1] == {"role": "user", "content": "Output:\n```\ncode\n```\n"}
    assert episode["workspace"] == 100
    assert "tools" not in server.requests[0].body


def test_a_block_that_was_cut_off_is_not_run(converse):
    cut = Reply("```bash\necho x > out.txt; rm", finish="length")
    episode, messages = converse(cut, "Done.", tools="false")
    assert "cut off" in messages[-1]["content"]
    assert episode["workspace"] == 0


def test_the_prompt_says_when_the_network_is_open(attempt):
    closed, opened = (
        attempt("shell", ["Done."], told={"network": network})[0].messages[0].content
        for network in (False, True)
    )
    assert "no network" in closed
    assert "no network" not in opened and "network access" in opened


@pytest.mark.parametrize("slow", [False, True])
def test_only_a_benchmarks_command_may_outlast_the_command_limit(attempt, slow):
    replies = [bash(f"sleep {0.4 if slow else 600}; echo built"), "Done."]
    done, _ = attempt("shell", replies, told={"slow_commands": slow}, command_seconds=0.1)
    assert ("built" in done.messages[-2].content) == slow


def test_a_call_that_was_cut_off_is_named_and_not_run(converse):
    cut = Reply(tool_calls=bash("echo x > out.txt").tool_calls, finish="length")
    episode, messages = converse(cut, "Done.")
    assert "cut off by the length limit" in messages[-1]["content"]
    assert episode["workspace"] == 0


def test_tools_on_the_host_are_offered_beside_bash(attempt, server, search):
    replies = [call("search", {}), call("search", {"query": "code"}), bash("echo 7 > a"), "Done."]
    done, files = attempt("shell", replies, told={"tools": (search,), "guidance": "Search first."})
    results = [message.content for message in done.messages if message.role == "tool"]
    assert results == ["[error] Give a query.", "code is 7", "[no output]"]
    assert done.messages[4].tool_calls[0].name == "search"
    assert files == {"a": "7\n"}
    first = server.requests[0]
    assert [tool["function"]["name"] for tool in first.body["tools"]] == ["bash", "search"]
    assert first.messages[0]["content"].endswith("Search first.")


def test_a_model_without_tool_calls_reaches_them_too(attempt, search):
    asking = json.dumps({"tool": "search", "arguments": {"query": "code"}})
    replies = [asking, "```bash\necho 7 > a\n```", "Done."]
    done, files = attempt("shell", replies, told={"tools": (search,)}, options={"tools": "false"})
    assert (done.messages[3].content, files, done.reply) == ("code is 7", {"a": "7\n"}, "Done.")


def test_a_tool_that_fails_is_no_result(attempt, search):
    with pytest.raises(OSError, match="crashed"):
        attempt("shell", [call("search", {"query": "crash"})], told={"tools": (search,)})
