"""Every logged message is in one task, once."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streams.logs import gather_logs
from tests.support.agent_logs import FOLDER, Claude, Codex, said, write_lines
from weave.errors import InputError


def gather(path, **options):
    return gather_logs(str(path), **options)


def written(tmp_path, data, name="log.json"):
    (tmp_path / name).write_text(json.dumps(data))
    return tmp_path / name


def test_each_prompt_starts_a_task_and_a_reply_in_several_lines_is_one_message(tmp_path):
    log = Claude().ask("First.").say("One,", id="m").say("two.", id="m").ask("Second.")
    log.line("assistant", [{"type": "thinking", "thinking": "Hm."}]).say("Three.")
    gathered = gather(log.write(tmp_path))
    assert said(gathered) == [
        [("user", "First."), ("assistant", "One,\n\ntwo.")],
        [("user", "Second."), ("assistant", "Three.")],
    ]
    assert "Pieces of a model's private reasoning, left out: 1" in gathered.notes


def test_what_nobody_typed_is_kept_and_starts_no_task(tmp_path):
    log = Claude().ask("<command-name>/model</command-name>")
    log.ask("<local-command-stdout>Set</local-command-stdout>")
    log.ask("<command-name>/tidy</command-name>").ask("Tidy the notes.", isMeta=True).say("On it.")
    log.ask("Look around.", isSidechain=True).say("Seen.", isSidechain=True)
    log.ask("[Request interrupted by user]").ask("So far ...", isCompactSummary=True).say("Done.")
    log.ask("<command-name>/ship</command-name><command-args>now</command-args>").say("Shipped.")
    gathered = gather(log.write(tmp_path))
    assert [piece.instruction for piece in gathered.pieces] == ["Tidy the notes.", "/ship now"]
    assert [len(piece.messages) for piece in gathered.pieces] == [10, 2]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["ask", "say", "use"]), min_size=1, max_size=9), st.data())
def test_a_session_resumed_at_any_line_reads_as_the_whole(tmp_path_factory, steps, data):
    log = Claude().ask("Again.")
    for step in steps:
        getattr(log, step)("Again.")
    whole, parts = tmp_path_factory.mktemp("whole"), tmp_path_factory.mktemp("parts")
    cut = data.draw(st.integers(1, len(log.lines)))
    write_lines(parts / "z.jsonl", log.lines[:cut])
    write_lines(parts / "a.jsonl", [line | {"sessionId": "resumed"} for line in log.lines])
    assert said(gather(parts)) == said(gather(log.write(whole)))
    assert sum(map(len, said(gather(parts)))) == len(log.lines)


def test_a_subagents_own_file_joins_the_task_that_was_running(tmp_path):
    Claude().ask("First.").say("A.").ask("Second.").use("Task").say("B.").write(tmp_path)
    side = Claude(name="agent")
    side.start = side.start.replace(second=3, microsecond=1)
    side.ask("Search.", isSidechain=True, sessionId="s1").write(tmp_path / "subagents")
    first, second = gather(tmp_path).pieces
    assert len(first.messages) == 2
    assert [m.content for m in second.messages] == ["Second.", "", "Search.", "ok", "B."]


def test_codex_messages_are_read_once_even_when_the_user_repeats_one(tmp_path):
    log = Codex().ask("Go on.").say("Done.").ask("Go on.").say("Done.")
    # The last item is lost, and only its echo is left.
    gathered = gather(write_lines(tmp_path / "log", log.lines[:-1]))
    exchange = [("user", "Go on."), ("assistant", "Done.")]
    assert [each[-2:] for each in said(gathered)] == [exchange, exchange]
    assert [len(each) for each in said(gathered)] == [3, 2]


def test_a_codex_fork_adds_only_what_is_new_and_a_lookalike_session_stays(tmp_path):
    Codex("old").ask("Hello.").say("Hi.").write(tmp_path)
    fork = Codex("fork", day=1, forked_from_id="old").ask("Hello.").say("Hi.")
    fork.ask("More.").say("Yes.").write(tmp_path)
    Codex("other", day=2).ask("Hello.").say("Hi.").write(tmp_path)
    gathered = gather(tmp_path)
    assert [piece.instruction for piece in gathered.pieces] == ["Hello.", "More.", "Hello."]
    assert len({piece.id for piece in gathered.pieces}) == 3


@pytest.mark.parametrize(
    ("output", "text"),
    [
        ("plain", "plain"),
        ('{"output": "a", "metadata": {"exit_code": 2}}', "a\n[exit status 2]"),
        ('{"output": "a program printed this"}', '{"output": "a program printed this"}'),
        ([{"type": "input_text", "text": "b"}, {"type": "input_image"}], "b\n[input_image]"),
        ({"content": "c", "success": True}, "c"),
    ],
)
def test_codex_output_is_read_in_each_of_its_shapes(tmp_path, output, text):
    log = Codex().ask("Look.").call("shell", output, command=["bash", "-lc", "ls"])
    assert said(gather(log.write(tmp_path)))[0][-1] == ("tool", text)


def test_mini_swe_agent_has_fenced_commands_or_tool_calls_and_its_task_is_unwrapped(tmp_path):
    function = {"name": "bash", "arguments": '{"command": "pwd"}'}
    messages = [
        {"role": "user", "content": "Solve: Fix it.\nUse one block."},
        {"role": "assistant", "content": "Looking.\n```bash\nls\n```"},
        {"role": "user", "content": "<returncode>0</returncode>"},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "c", "function": function}]},
        {"role": "tool", "tool_call_id": "c", "content": "/app"},
    ]
    info = {"config": {"agent": {"instance_template": "Solve: {{task}}\nUse one block."}}}
    (piece,) = gather(written(tmp_path, {"info": info, "messages": messages})).pieces
    (bare,) = gather(written(tmp_path, messages)).pieces
    assert piece.instruction == "Fix it."
    assert bare.messages == piece.messages
    assert [m.role for m in piece.messages] == ["user", "assistant", "tool", "assistant", "tool"]
    assert [c.arguments["command"] for m in piece.messages for c in m.tool_calls] == ["ls", "pwd"]


def test_atif_needs_no_times_or_call_ids_and_copied_context_is_kept_once(tmp_path):
    call = {"function_name": "bash", "arguments": {"command": "ls"}}
    steps = [
        {"source": "user", "message": [{"type": "text", "text": "List."}]},
        {"source": "agent", "tool_calls": [call], "observation": {"results": [{"content": "a"}]}},
    ]
    later = [steps[0] | {"is_copied_context": True}, {"source": "agent", "message": "Done."}]
    written(tmp_path, {"schema_version": "1.4", "steps": steps}, "a.json")
    written(tmp_path, {"schema_version": "ATIF-v1.8", "steps": later}, "b.json")
    messages = [m for piece in gather(tmp_path).pieces for m in piece.messages]
    assert [m.content for m in messages] == ["List.", "", "a", "Done."]
    assert messages[2].tool_call_id == messages[1].tool_calls[0].id


@pytest.mark.parametrize("log", [Claude(), Codex()], ids=["claude", "codex"])
def test_a_torn_last_line_and_unknown_events_are_counted(tmp_path, log):
    log.ask("写一份周报").lines.append({"type": "hologram", "payload": {}})
    path = log.say("好的").write(tmp_path)
    torn = '{"type": "user", "message": "半'.encode()[:-1]
    path.write_bytes(path.read_bytes() + torn)
    gathered = gather(path)
    assert said(gathered)[0][-2:] == [("user", "写一份周报"), ("assistant", "好的")]
    assert "Torn last lines, left out: 1" in gathered.notes
    assert "Unknown events of the type 'hologram', left out: 1" in gathered.notes


def test_other_files_in_a_folder_are_counted_and_passed_over(tmp_path):
    Claude().ask("Hello.").say("Hi.").write(tmp_path)
    write_lines(tmp_path / "empty.jsonl", [{"type": "summary", "leafUuid": "x"}])
    write_lines(tmp_path / "history.jsonl", [{"display": "hi", "sessionId": "s1"}] * 2)
    (tmp_path / "settings.json").write_text("{ // a comment\n}")
    (tmp_path / "._s1.jsonl").write_bytes(b"\0\5")
    notes = gather(tmp_path).notes
    assert {"Files that are no log, passed over: 2", "Logs that hold no message: 1"} < set(notes)


def test_participants_are_users_projects_or_folders(tmp_path):
    Claude("a").ask("A.").write(tmp_path / "north")
    Claude("b", "/home/mira/blog", day=1).ask("B.").write(tmp_path / "south")
    Codex("c", "C:\\Users\\odile\\shop", day=2).ask("C.").write(tmp_path / "south")

    def names(**options):
        return [piece.participant for piece in gather(tmp_path, **options).pieces]

    assert names() == ["mira", "mira", "odile"]
    assert names(group_by="folder") == ["north", "south", "south"]
    assert len(set(names(group_by="project"))) == 3
    assert names(participant="team") == ["team"] * 3
    with pytest.raises(InputError, match="one of user, project, folder"):
        names(group_by="team")


def test_a_prompt_names_the_sandboxs_folder_in_place_of_the_users(tmp_path):
    log = Claude().ask(f"Copy {FOLDER}/a.txt to {FOLDER}-old/a.txt in {FOLDER}.")
    (piece,) = gather(log.write(tmp_path)).pieces
    assert piece.instruction == f"Copy /workspace/a.txt to {FOLDER}-old/a.txt in /workspace."
    assert piece.messages[0].content == piece.instruction


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "user", "*** x", "\0"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("type"), inner),
    max_leaves=3,
)


def places(data):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


@settings(max_examples=150)
@given(st.data())
def test_a_value_of_the_wrong_type_anywhere_is_read_or_refused(tmp_path_factory, data):
    call = {"function_name": "bash", "arguments": {"command": "echo a > b"}}
    agent = {"source": "agent", "tool_calls": [call], "observation": {"results": [{"content": ""}]}}
    chat = [{"role": "user", "content": "Go."}, {"role": "assistant", "tool_calls": [{"id": "c"}]}]
    samples = [
        Claude().ask("Go.").create("a", "b").edit("a", "b", "c").lines,
        Codex().ask("Go.").patch("*** Add File: a\n+b").say("Done.").lines,
        [{"schema_version": "1.4", "steps": [{"source": "user", "message": "Go."}, agent]}],
        [{"info": {"submission": "diff --git a/a b/a\n"}, "messages": chat}],
    ]
    lines = data.draw(st.sampled_from(samples))
    holder, key = data.draw(st.sampled_from(list(places(lines))))
    holder[key] = data.draw(JSON)
    path = write_lines(tmp_path_factory.mktemp("odd") / "log", lines)
    try:
        assert gather(path).pieces
    except InputError as error:
        assert str(path) in str(error)


@pytest.mark.parametrize("time", [1772445600, 1772445600.0, 1772445600000, "2026-03-02T10:00:00Z"])
def test_a_time_may_count_seconds_or_milliseconds(tmp_path, time):
    message = {"role": "user", "content": "Fix it.", "timestamp": time}
    (piece,) = gather_logs(str(write_lines(tmp_path / "run.json", [[message]]))).pieces
    assert piece.at.isoformat() == "2026-03-02T10:00:00+00:00"
