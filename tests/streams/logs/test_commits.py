"""With a repository, a task is the work between two commits."""

import json

import pytest

from streams.entire import import_entire
from streams.logs import gather_logs, import_logs
from streams.reconstruction.reasons import Reason
from tests.support.agent_logs import Claude, Codex, Repository, files
from weave.errors import InputError
from weave.suite import core_targets

PRICE = "def price(n):\n    return n * 3\n"
VAT = "".join(f"RATE_OF_COUNTRY_{number} = 0.2 + {number}\n" for number in range(4))


@pytest.fixture
def repository(tmp_path):
    repository = Repository(tmp_path / "shop")
    repository.commit("2026-03-01", **{"price.py": PRICE})
    return repository


@pytest.fixture
def gather(tmp_path, repository):
    def run(*logs):
        for log in logs:
            log.write(tmp_path / "logs")
        return gather_logs(str(tmp_path / "logs"), repo=str(repository.folder))

    return run


def test_a_commit_is_the_reference_whatever_commands_ran(repository, gather):
    log = Claude().ask("Make the price 5.").edit("price.py", "n * 3", "n * 5")
    log.ask("No, make it 4, and add the rates.").edit("price.py", "n * 5", "n*4")
    log.use("Bash", command=f"cat > vat.py <<'EOF'\n{VAT}EOF\n./format.sh").ask("comit and push")
    result = {"price.py": PRICE.replace("3", "4"), "vat.py": VAT, "by-hand.txt": "x\n"}
    commit = repository.commit(log.now, "Raise the price", **result)
    gathered = gather(log)
    (piece,) = gathered.pieces
    assert (piece.id, piece.history_only, piece.unasked) == (commit[:12], None, {"by-hand.txt"})
    assert piece.instruction == "Make the price 5.\n\nThen: No, make it 4, and add the rates."
    assert files(gathered, piece, after=False) == {"price.py": PRICE}
    assert files(gathered, piece) == result
    assert len(piece.messages) == len(log.lines)


@pytest.mark.parametrize("edited", [False, True])
def test_a_file_that_the_user_brought_and_named_is_there_from_the_start(repository, gather, edited):
    log = Claude().ask("Add the rates, as in @docs/law.md.").create("vat.py", VAT)
    if edited:
        log.edit("docs/law.md", "One fifth", "A fifth")
    repository.commit(log.now, **{"vat.py": VAT, "docs/law.md": "A fifth\n"})
    gathered = gather(log)
    (piece,) = gathered.pieces
    assert files(gathered, piece, after=False) == {"price.py": PRICE, "docs/law.md": "A fifth\n"}
    assert list(piece.changes) == ["vat.py"]


def test_an_account_and_the_author_of_its_commits_are_one_person(repository, tmp_path):
    log = Claude().ask("Add the rates for Mira Castellan, in /home/mira/x.").create("vat.py", VAT)
    repository.commit(log.now, **{"vat.py": VAT})
    logs, repo = str(log.write(tmp_path / "logs")), str(repository.folder)
    (stream,) = import_logs(logs, repo=repo, skip_validation=True).suite.streams
    assert stream.participant == "Person01"
    assert stream.tasks[0].instruction == "Add the rates for Person01, in /home/person01/x."


def test_sessions_side_by_side_go_to_their_own_commits_on_any_branch(repository, gather):
    first = Claude("a").ask("Make the price 4.").edit("price.py", "3", "4")
    second = (
        Codex("b").ask("Add the rates.").patch("*** Add File: vat.py\n+" + VAT.replace("\n", "\n+"))
    )
    repository.commit("2026-03-03", **{"price.py": PRICE.replace("3", "4")})
    repository.git("switch", "-c", "rates")
    repository.commit("2026-03-04", **{"vat.py": VAT})
    repository.git("switch", "main")
    found = {piece.instruction: list(piece.changes) for piece in gather(first, second).pieces}
    assert found == {"Make the price 4.": ["price.py"], "Add the rates.": ["vat.py"]}


def checked(name, rate):
    return f"def {name}(n):\n    if n < 0:\n        raise ValueError(n)\n    return n * {rate}\n"


def committed(gathered):
    return {piece.summary: piece.instruction for piece in gathered.pieces if piece.summary}


@pytest.mark.parametrize("rebased", ["2026-03-04", "2026-05-04"])
def test_each_commit_keeps_its_own_request_after_a_rebase(repository, gather, rebased):
    repository.git("switch", "-c", "rates")
    log, text = Claude(), PRICE
    for name, rate in (("discount", 0.9), ("tax", 0.2)):
        text += checked(name, rate)
        log.ask(f"Add a {name}.").create("price.py", text)
        repository.commit(log.now, name, **{"price.py": text})
    repository.git("switch", "main")
    repository.commit("2026-03-03", other="x")
    repository.git("rebase", "main", "rates", date=rebased)
    assert committed(gather(log)) == {"discount": "Add a discount.", "tax": "Add a tax."}


@pytest.mark.parametrize("other", ["undone", "abandoned", "elsewhere"])
def test_other_work_with_some_of_the_same_lines_is_not_asked_for(repository, gather, other):
    first = Claude("a", "/home/mira/blog" if other == "elsewhere" else "/home/mira/shop")
    first.ask("Add a tax.").edit("price.py", PRICE, PRICE + checked("tax", 0.2))
    second = Claude("b", day=1)
    if other == "undone":
        second = first.ask("Revert that.").use("Bash", command="git checkout .")
    text = PRICE + checked("discount", 0.9)
    second.ask("Add a discount.").edit("price.py", PRICE, text)
    repository.commit(second.now, **{"price.py": text})
    assert committed(gather(first, second)) == {"Work": "Add a discount."}


def test_a_file_that_a_later_session_wrote_again_keeps_its_first_request(repository, gather):
    first = Claude("a").ask("Add a tax.").create("tax.py", checked("tax", 0.2))
    second = Claude("b", day=1).ask("Tax is 30%.").create("tax.py", checked("tax", 0.3))
    repository.commit(second.now, **{"tax.py": checked("tax", 0.3)})
    assert committed(gather(first, second)) == {"Work": "Add a tax.\n\nThen: Tax is 30%."}


def test_a_colleagues_commit_that_shares_a_line_is_not_the_logs_work(repository, gather):
    log = Claude().ask("Log each price.").edit("price.py", PRICE, f"import logging\n{PRICE}")
    theirs = {"price.py": f"import logging\n{PRICE}{VAT}"}
    repository.commit("2026-03-20", "Add rates", "Olaf Berg", **theirs)
    assert committed(gather(log)) == {}


def test_a_file_that_was_edited_and_then_moved_is_followed(repository, gather):
    repository.commit("2026-03-01T01:00:00Z", **{"src/vat.py": VAT, "src/a.py": checked("a", 1)})
    log = Claude().ask("Add a fee, and move src to lib.").edit("src/vat.py", VAT, f"{VAT}FEE = 1")
    log.use("Bash", command="git mv src lib")
    moved = {"lib/vat.py": f"{VAT}FEE = 1", "lib/a.py": checked("a", 1)}
    repository.commit(log.now, **moved, **{"src/vat.py": None, "src/a.py": None})
    (piece,) = gather(log).pieces
    assert (piece.summary, piece.history_only, piece.unasked) == ("Work", None, set())


def test_a_turn_that_makes_two_commits_is_cut_between_them(repository, gather):
    log = Claude().ask("Raise the price and add the rates.").edit("price.py", "3", "4")
    repository.commit(log.now, "Raise the price", **{"price.py": PRICE.replace("3", "4")})
    repository.commit(log.create("vat.py", VAT).now, "Add rates", **{"vat.py": VAT})
    first, second = gather(log).pieces
    assert [len(first.messages), len(second.messages)] == [3, 2]
    assert second.history_only is None


def test_work_that_an_earlier_trajectory_printed_is_no_target(repository, gather):
    slow = Claude("a").ask("Add the rates.").create("vat.py", VAT).say("Wait.").say("Wait.")
    slow.edit("price.py", "3", "4")
    looking = Claude("b").ask("What has changed?").use("Bash", VAT, command="git diff")
    repository.commit("2026-03-03", **{"vat.py": VAT, "price.py": PRICE.replace("3", "4")})
    assert gather(slow, looking).pieces[-1].history_only == Reason.GIVEN_AWAY


def test_work_that_was_reverted_or_never_taken_up_is_no_reference(repository, gather):
    log = Claude().ask("Add the rates.").create("vat.py", VAT)
    commit = repository.commit(log.now, **{"vat.py": VAT})
    log.say("Done.").ask("Make the price 4.").edit("price.py", "3", "4")
    repository.git("revert", "--no-edit", commit, date="2026-03-03")
    repository.commit("2026-03-04", **{"price.py": "def cost():\n    pass\n"})
    assert [piece.history_only for piece in gather(log).pieces] == [
        "a later commit reverted it",
        "later commits changed its files, and none took up its work",
    ]


@pytest.mark.parametrize("folder", ["/home/mira/worktrees/shop/prices", "/home/mira/shop/prices"])
def test_uncommitted_work_in_a_worktree_edits_the_repositorys_file(gather, folder):
    log = Claude(folder=folder).ask("What does it do?").say("It multiplies.")
    log.ask("Make the price 4.").edit("price.py", "3", "4", details={"originalFile": PRICE})
    gathered = gather(log)
    assert files(gathered, gathered.pieces[-1]) == {"price.py": PRICE.replace("3", "4")}


def store(repository, checkpoints, *, own_refs=False):
    """Each checkpoint is an agent's name, and its session's files."""
    for name, (agent, session, texts) in checkpoints.items():
        facts = {"session_id": session, "agent": agent, "created_at": "2026-03-02T09:30:00Z"}
        folder = "" if own_refs else f"{name[:2]}/{name[2:]}/"
        branch = name if own_refs else "entire/checkpoints/v1"
        is_new = not repository.git("branch", "--list", branch)
        repository.git("switch", *["--orphan"] * is_new, branch)
        texts = {f"0/{path}": text for path, text in texts.items()}
        texts |= {"metadata.json": "{}", "0/metadata.json": json.dumps(facts)}
        commit = repository.commit("2026-03-09", **{folder + k: v for k, v in texts.items()})
        repository.git("switch", "main")
        if own_refs:
            repository.git("update-ref", f"refs/entire/checkpoints/{name[-2:]}/{name}", commit)
            repository.git("branch", "-D", branch)


def spelled(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


@pytest.mark.parametrize("own_refs", [False, True])
def test_checkpoints_give_targets_and_each_other_commit_has_its_reason(repository, own_refs):
    def commit(name, message, author="Mira Castellan", **texts):
        return repository.commit(
            log.now, f"{message}\n\nEntire-Checkpoint: {name}", author, **texts
        )

    log = Claude().ask("Make the price 4.").edit("price.py", "3", "4")
    commit("aa0000000001", "Raise the price", **{"price.py": PRICE.replace("3", "4")})
    early = spelled(log.lines)
    log.ask("Add the rates.").create("vat.py", VAT)
    commit("aa0000000002", "Add rates", "release[bot]", **{"vat.py": VAT})
    log.ask("Drop the price module.").use("Bash", command="git rm price.py")
    commit("aa0000000002", "Drop prices", **{"price.py": None})
    write = {"type": "tool_use", "id": "c", "name": "Write", "result": {"output": "ok"}}
    write["input"] = {"file_path": "fee.py", "content": "FEE = 12\n"}
    compact = [
        {"v": 1, "type": "user", "ts": log.now, "content": [{"text": "Add a fee of 12."}]},
        {"v": 1, "type": "assistant", "ts": log.now, "content": [write]},
    ]
    commit("aa0000000003", "Add a fee", **{"fee.py": "FEE = 12\n"})
    commit("aa0000000004", "By another agent", a="a")
    commit("aa0000000005", "Never pushed", b="b")
    chunks = {"full.jsonl": spelled(log.lines[:4]), "full.jsonl.001": spelled(log.lines[4:])}
    checkpoints = {
        "aa0000000001": ("Claude Code", "s1", {"full.jsonl": early}),
        "aa0000000002": ("Claude Code", "s1", chunks),
        "aa0000000003": ("Pi", "s2", {"full.jsonl": "?", "transcript.jsonl": spelled(compact)}),
        "aa0000000004": ("Gemini CLI", "s3", {"full.jsonl": '{"projectHash": "x"}'}),
    }
    store(repository, checkpoints, own_refs=own_refs)
    imported = import_entire(str(repository.folder), skip_validation=True)
    (stream,) = imported.suite.streams
    asked = [target.task.instruction.split("\n")[0] for target in core_targets(imported.suite)]
    assert sorted(asked) == ["Add a fee of 12.", "Add the rates.", "Drop the price module."]
    assert len(stream.tasks) == 4
    assert imported.dropped == {
        "commit: Weave cannot read the transcripts of Gemini CLI": 1,
        "commit: its checkpoint is not in the repository": 1,
    }
    assert "Entire-Checkpoint" not in stream.model_dump_json()


def test_a_squash_gives_way_to_the_commits_that_it_joins(repository):
    log, trailers, work = Claude().ask("Hello.").say("Hi."), [], {}
    repository.git("switch", "-c", "rates")
    for number in range(2):
        work[f"v{number}.py"] = text = f"RATE_{number} = 2\n"
        trailers.append(f"Entire-Checkpoint: aa000000000{number}")
        log.ask(f"Add rate {number}.").create(f"v{number}.py", text)
        repository.commit(log.now, f"Add a rate\n\n{trailers[-1]}", **work)
    repository.git("switch", "main")
    repository.commit("2026-03-05", "Add rates\n\n" + "\n".join(trailers), **work)
    checkpoint = ("Claude Code", "s1", {"full.jsonl": spelled(log.lines)})
    store(repository, {each[-12:]: checkpoint for each in trailers})
    imported = import_entire(str(repository.folder), skip_validation=True)
    changed = [list(target.task.reference.files) for target in core_targets(imported.suite)]
    assert (changed, imported.dropped) == ([["v0.py"], ["v1.py"]], {f"commit: {Reason.COPY}": 1})


def test_a_repository_with_no_checkpoint_says_how_to_fetch_them(repository):
    with pytest.raises(InputError, match="git fetch origin entire/checkpoints/v1"):
        import_entire(str(repository.folder))


@pytest.mark.parametrize("split", [False, True])
def test_a_commit_of_a_notebooks_cell_is_a_target(repository, gather, split):
    def notebook(source):
        cell = {"cell_type": "code", "source": source.splitlines(True) if split else source}
        return {"sales.ipynb": json.dumps({"cells": [cell]}, indent=1)}

    source = 'sales = read("sales.csv")\nby_month = sales.groupby("month")\nby_month.plot()'
    repository.commit("2026-03-02", **notebook("pass"))
    log = Claude().ask("Plot the sales by month.")
    log.use("NotebookEdit", notebook_path=f"{log.folder}/sales.ipynb", new_source=source)
    log.use("NotebookEdit", notebook_path=f"{log.folder}/sales.ipynb", edit_mode="delete")
    commit = repository.commit(log.now, **notebook(source))
    (piece,) = gather(log).pieces
    assert (piece.id, piece.history_only, piece.unasked) == (commit[:12], None, set())
