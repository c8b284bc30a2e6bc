"""Every target can be done from its instruction, and nothing that the user typed is lost."""

import gzip
import json

import pytest
import zstandard

from streams.logs import gather_logs, import_logs
from streams.reconstruction.reasons import Reason
from tests.support.agent_logs import FOLDER, Claude, Codex, files, write_lines

PRICE = "def price(n):\n    return n * 3\n"
PICTURE = {"type": "image", "source": {"data": "AAAA"}}


@pytest.fixture
def log():
    return Claude().ask("Create price.py.").create("price.py", PRICE).say("Done.")


@pytest.fixture
def pieces(tmp_path):
    return lambda log: gather_logs(str(log.write(tmp_path))).pieces


def imported(path):
    return import_logs(str(path), keep_identities=True, skip_validation=True)


def history(path):
    suite = imported(path).suite
    return "\n".join(each.text for each in suite.experiences(suite.streams[0]).values())


def test_an_answer_joins_its_question_and_continue_or_a_screenshot_is_no_task(log, pieces):
    log.ask("How could we give discounts?").say("1. A flat 2 off. 2. Ten percent off. Which?")
    log.ask("2").edit("price.py", "3", "2.7").say("Done.")
    log.ask("continue").create("stock.py", "LEVEL = 40\n").say("Done.")
    log.ask([{"type": "text", "text": "this looks wrong"}, PICTURE]).edit("stock.py", "40", "55")
    _, discount, *others = pieces(log)
    assert discount.history_only is None
    assert discount.instruction == (
        "How could we give discounts?\n\n"
        "You replied: 1. A flat 2 off. 2. Ten percent off. Which?\n\nNow: 2"
    )
    assert [piece.history_only for piece in others] == [Reason.NO_REQUEST, Reason.IMAGE]


@pytest.mark.parametrize("logged", ["queue", "attachment", "both", "codex"])
def test_a_message_typed_in_mid_turn_belongs_to_the_request(log, tmp_path, logged):
    typed = "Also add a refund function."
    if logged == "codex":
        log = Codex().ask("Create a.py.").patch("*** Add File: a.py\n+a = 1")
        log.line("event_msg", type="task_started").ask("Make the unit price 4.").ask(typed)
        log.patch("*** Add File: price.py\n+refund = 4")
    else:
        log.ask("Make the unit price 4.").edit("price.py", "3", "4")
        queue = {"type": "queue-operation", "operation": "enqueue", "timestamp": log.now}
        queued = {"type": "attachment", "attachment": {"type": "queued_command", "prompt": typed}}
        log.lines += [queue | {"content": typed}] * (logged != "attachment")
        log.lines += [queued] * (logged != "queue")
        log.lines.append(queue | {"content": '{"task_id": "b1", "description": "Run tests"}'})
        log.create("refund.py", "def refund(): ...\n")
    _, piece = gather_logs(str(log.write(tmp_path))).pieces
    assert piece.instruction == f"Make the unit price 4.\n\nThen: {typed}"
    assert [m.content for m in piece.messages if m.role == "user"][1:] == [typed]


def test_answers_refusals_and_selected_text_are_in_the_instruction_and_notices_are_not(log, pieces):
    log.ask("<ide_selection>return n * 3</ide_selection>Add a discount here.")
    question = {"question": "How large?", "options": [{"label": "Big", "description": "17%"}]}
    log.use("AskUserQuestion", details={"answers": {"How large?": "Big"}}, questions=[question])
    refusal = "The user doesn't want to proceed. To tell you how, the user said:\nFrom 30 items."
    log.edit("price.py", "3", "1", output=refusal, error=True)
    log.ask('<teammate-message teammate_id="a">Rename it all.</teammate-message>')
    _, piece = pieces(log.edit("price.py", "3", "2.49"))
    for words in ("return n * 3", "How large? (Big: 17%)\nI answered: Big", "From 30 items."):
        assert words in piece.instruction
    assert "Rename" not in piece.instruction


@pytest.mark.parametrize("words", ["implement the plan", "ja, mach das", "好的，就这么做"])
def test_a_short_request_comes_with_the_proposal_that_it_accepts(log, pieces, words):
    log.ask("How could we give discounts?").say("I would take ten percent off.")
    log.ask(words).edit("price.py", "3", "2.7")
    assert "I would take ten percent off." in pieces(log)[-1].instruction


def test_an_interrupted_turn_is_a_reference_only_once_it_is_finished(log, pieces):
    log.ask("Add vat.py, and use it in price.py.").create("vat.py", "RATE = 0.9\n")
    log.ask("[Request interrupted by user]").ask("No, that rate is wrong: it is 0.2.")
    log.edit("vat.py", "0.9", "0.2").say("Fixed.")
    log.ask("Add tax.py and fee.py.").create("tax.py", "A = 1\n")
    log.ask("[Request interrupted by user]").ask("go on").create("fee.py", "B = 2\n").say("Done.")
    _, stopped, corrected, resumed = pieces(log)
    assert stopped.history_only == Reason.INTERRUPTED
    assert "Earlier I said: Add vat.py" in corrected.instruction
    assert (resumed.history_only, sorted(resumed.changes)) == (None, ["fee.py", "tax.py"])


def test_a_turn_that_codex_aborted_is_no_reference(pieces):
    log = Codex().ask("Add vat.py.").patch("*** Add File: vat.py\n+RATE = 9")
    assert pieces(log.line("event_msg", type="turn_aborted"))[0].history_only == Reason.INTERRUPTED


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_rewound_work_is_left_out_and_the_users_words_stay(log, tmp_path, agent):
    if agent == "claude":
        fork = log.lines[-1]["uuid"]
        log.ask("Add a tax of 50 percent.").create("tax.py", "RATE = 0.5\n").say("Done.")
        log.ask("Add vat.py.", parentUuid=fork).create("vat.py", "RATE = 0.2\n")
    else:
        log = Codex().ask("Create price.py.").patch("*** Add File: price.py\n+N = 3")
        log.ask("Add a tax of 50 percent.").patch("*** Add File: tax.py\n+RATE = 0.5")
        log.line("event_msg", type="thread_rolled_back", num_turns=1)
        log.ask("Add vat.py.").patch("*** Add File: vat.py\n+RATE = 0.2")
    gathered = gather_logs(str(log.write(tmp_path)))
    assert [piece.history_only for piece in gathered.pieces] == [None, Reason.WITHDRAWN, None]
    assert sorted(files(gathered, gathered.pieces[-1])) == ["price.py", "vat.py"]
    told = history(tmp_path)
    assert "Add a tax of 50 percent." in told
    assert "0.5" not in told


def test_work_that_the_user_has_undone_is_no_reference(log, pieces):
    log.ask("Make the price 9.").edit("price.py", "3", "9")
    log.ask("Please revert that.").edit("price.py", "9", "3")
    assert pieces(log)[1].history_only == Reason.WITHDRAWN


def test_commands_that_only_look_cost_no_target_and_the_others_are_named(log, tmp_path):
    looking = [f"git -C {FOLDER} status", f"git -C {FOLDER} diff", "gh run list", "rtk git status"]
    looking += ["bun run lint", "docker ps", "rtk git add . && rtk git commit -m x"]
    for number, command in enumerate([*looking, "sed -i s/a/b/ x", "gh pr checkout 7"]):
        log.ask(f"Add f{number}.py.").create(f"f{number}.py", f"X = {number}\n")
        log.use("Bash", command=command)
    result = imported(log.write(tmp_path))
    assert result.suite.info()["core_tasks"] == 7
    assert result.history_only[Reason.UNFOLLOWED] == 2
    assert any("`sed -i` 1, `gh pr` 1" in note for note in result.notes)


@pytest.mark.parametrize("folder", ["/home/mira/depot", f"{FOLDER}/.claude/worktrees/vat"])
def test_work_is_followed_into_another_folder(log, pieces, folder):
    log.folder = folder
    assert list(pieces(log.ask("Add vat.py.").create("vat.py", "R = 2\n"))[1].changes) == ["vat.py"]


@pytest.mark.parametrize(("ending", "pack"), [("zst", zstandard.compress), ("gz", gzip.compress)])
def test_a_compressed_log_reads_as_the_plain_one(log, tmp_path, ending, pack):
    path = log.write(tmp_path)
    plain = gather_logs(str(tmp_path)).pieces
    (tmp_path / f"old.jsonl.{ending}").write_bytes(pack(path.read_bytes()))
    path.unlink()
    assert gather_logs(str(tmp_path)).pieces == plain


def test_a_spliced_line_a_broken_file_and_other_agents_are_counted(log, tmp_path):
    log.ask("Make the price 4.").create("a.py", "A = 1\n").edit("price.py", "3", "4").say("Done.")
    lines = list(map(json.dumps, log.lines))
    lines[-3] = '{"type":"progress","sessi' + lines[-3]
    (tmp_path / "s1.jsonl").write_text("\n".join(lines))
    (tmp_path / "cut.jsonl.gz").write_bytes(b"\x1f\x8bnot gzip")
    write_lines(tmp_path / "other.jsonl", [{"type": "session.start", "data": {"sessionId": "s"}}])
    gathered = gather_logs(str(tmp_path))
    assert [piece.history_only for piece in gathered.pieces] == [None, Reason.DAMAGED_LOG]
    assert "Damaged lines, left out: 1" in gathered.notes
    assert "Logs of Copilot CLI, which Weave cannot read: 1" in gathered.notes
    assert any("cut.jsonl.gz cannot be read" in note for note in gathered.notes)
