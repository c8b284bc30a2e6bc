"""A task's files are rebuilt from the log, or the task is history only."""

import subprocess

import pytest

from streams.logs import gather_logs
from streams.reconstruction.reasons import Reason
from tests.support.agent_logs import FOLDER, Claude, Codex, Repository, files, write_lines
from weave.errors import InputError


def last(log, tmp_path, **options):
    gathered = gather_logs(str(log.write(tmp_path / "logs")), **options)
    return gathered, gathered.pieces[-1]


def on_disk(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {str(path.relative_to(folder)): path.read_text() for path in paths}


def test_a_task_starts_from_earlier_edits_and_from_files_that_it_read_whole(tmp_path):
    def shown(path, lines):
        file = {"filePath": f"{FOLDER}/{path}", "content": "x\n", "startLine": 1, "numLines": 2}
        return {"file": file | {"totalLines": lines}}

    log = Claude().ask("Start.").create("a.txt", "one one\n").ask("Extend the texts.")
    log.use("Read", details=shown("whole.txt", 2)).use("Read", details=shown("part.txt", 90))
    log.edit("a.txt", "one", "two", replace_all=True)
    log.edit("b.txt", "old", "new", details={"originalFile": "the old text"})
    log.create("refused.txt", "x", error=True).use("Write", file_path="/tmp/plan", content="x")
    gathered, piece = last(log, tmp_path)
    before = {"a.txt": "one one\n", "whole.txt": "x\n", "b.txt": "the old text"}
    assert files(gathered, piece, after=False) == before
    assert files(gathered, piece) == before | {"a.txt": "two two\n", "b.txt": "the new text"}
    assert piece.history_only is None


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda log: log.edit("unseen.txt", "a", "b"), Reason.UNKNOWN_FILE),
        (
            lambda log: log.create("unseen.txt", "b", details={"type": "update"}),
            Reason.UNKNOWN_FILE,
        ),
        (lambda log: log.edit("a.txt", "absent", "b"), Reason.MISMATCH),
        (lambda log: log.create("a.txt/b.txt", "b"), Reason.MISMATCH),
        (lambda log: log.create("b.txt", "b").lines.pop(), Reason.UNFINISHED),
        (lambda log: log.use("NotebookEdit", notebook_path="a.ipynb"), Reason.UNFOLLOWED),
        (lambda log: log.use("Task", subagent_type="general-purpose"), Reason.UNSEEN_SUBAGENT),
        (lambda log: log.use("Bash", error=True, command="false && rm a.txt"), Reason.UNFOLLOWED),
    ],
)
def test_a_state_that_cannot_be_rebuilt_makes_history_and_loses_no_message(tmp_path, act, reason):
    log = Claude().ask("Go.").create("a.txt", "a")
    act(log)
    _, piece = last(log, tmp_path)
    assert (piece.history_only, piece.changes) == (reason, {})
    assert len(piece.messages) == len(log.lines)


def test_after_an_unknown_change_a_file_is_not_taken_to_be_as_it_was(tmp_path):
    log = Codex().ask("Start a list.").patch("*** Add File: a.txt\n+a\n+b")
    log.ask("Two.").call("shell_command", command="sed -i s/b/c/ a.txt")
    log.ask("Three.").patch("*** Update File: a.txt\n@@\n-a\n+z")
    gathered, _ = last(log, tmp_path)
    assert [piece.history_only for piece in gathered.pieces] == [
        None,
        Reason.UNFOLLOWED,
        Reason.UNKNOWN_FILE,
    ]


@pytest.mark.parametrize(
    "script",
    [
        "cat > b.txt <<'EOF'\n$HOME `x`\nrm a.txt\nEOF\ncat <<EOF >> a.txt\nmore\nEOF",
        "mkdir -p d/e && cd d && echo 'two  words' > e/b.txt && cd .. && cp a.txt d/",
        "printf 'x\\ny' > b.txt; mv a.txt c.txt; ls | wc -l; grep -c x b.txt 2>/dev/null",
        "mkdir d && echo x > d/b.txt && mv a.txt d && cp d/a.txt e.txt && rm -rf d",
        "echo 'print(1)' > t.py && python3 t.py && python3 -c 'print(2)' && rm t.py",
    ],
)
def test_plain_commands_leave_what_bash_would(tmp_path, script):
    (real := tmp_path / "real").mkdir()
    (real / "a.txt").write_text("a\n")
    subprocess.run(["bash", "-ec", script], cwd=real, check=True, capture_output=True)
    log = Claude().ask("Go.").create("a.txt", "a\n").use("Bash", command=script)
    gathered, piece = last(log, tmp_path)
    assert files(gathered, piece) == on_disk(real)


@pytest.mark.parametrize(
    "script",
    [
        "sed -i s/a/b/ a.txt",
        "date > a.txt",
        "echo $USER > a.txt",
        "cat > b.txt <<EOF\n$USER\nEOF",
        "echo a | tee b.txt",
        "test -f b.txt || echo a > b.txt",
        "(cd d && ls); echo a > b.txt",
        "cd $DIR && echo a > b.txt",
        "rm *.txt",
        "rm -rf ../shop",
        "git checkout .",
        "ruff check --fix",
        "python3 unseen.py",
        "python3 - <<'EOF'\nopen('a.txt', 'w').close()\nEOF",
        "echo 'import shutil' > /tmp/t.py && python3 /tmp/t.py",
    ],
)
def test_a_command_whose_effect_its_text_does_not_tell_makes_history(tmp_path, script):
    log = Claude().ask("Go.").create("a.txt", "a\n").use("Bash", command=script)
    assert last(log, tmp_path)[1].history_only == Reason.UNFOLLOWED


@pytest.mark.parametrize(("folder", "reason"), [("/tmp/shop", Reason.UNFOLLOWED), (FOLDER, None)])
def test_a_temporary_file_is_ignored_only_outside_the_project(tmp_path, folder, reason):
    log = Claude(folder=folder).ask("Go.").use("Bash", command="ls > /tmp/shop/a.txt || true")
    assert last(log, tmp_path)[1].history_only == reason


def test_a_subagent_that_only_reads_needs_no_log(tmp_path):
    log = Claude().ask("Go.").use("Task", subagent_type="Explore").create("a.txt", "a")
    assert list(last(log, tmp_path)[1].changes) == ["a.txt"]


def test_a_logged_command_is_not_run(tmp_path):
    mark = tmp_path / "mark"
    last(Claude().ask("Go.").use("Bash", command=f"touch {mark}; echo $(touch {mark})"), tmp_path)
    assert not mark.exists()


def test_codex_patches_add_change_move_and_delete(tmp_path):
    log = Codex().ask("One.").patch("*** Add File: gone\n+x")
    log.patch("*** Add File: a.py\n+def f():\n+    pass\n+def g():\n+    pass").ask("Two.")
    log.patch("*** Add File: never\n+x", output="apply_patch verification failed: no")
    update = "*** Update File: a.py\n*** Move to: b.py\n@@ def g():\n-    pass\n+    return 1"
    log.call("shell", command=["apply_patch", f"*** Begin Patch\n{update}\n*** End Patch"])
    gathered, piece = last(log.patch(f"*** Delete File: {FOLDER}/gone"), tmp_path)
    assert files(gathered, piece) == {"b.py": "def f():\n    pass\ndef g():\n    return 1\n"}


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path / "shop")


def test_with_a_repository_a_task_starts_from_the_last_commit_before_it(tmp_path, repository):
    repository.commit("2026-03-01", a="one\n", b="kept\n")
    repository.commit("2026-03-03", a="future\n", later="future\n")
    log = Claude().ask("One.").edit("a", "one", "two").ask("Two.").edit("a", "two", "three")
    gathered, piece = last(log, tmp_path, repo=str(repository.folder))
    assert files(gathered, piece, after=False) == {"a": "two\n", "b": "kept\n"}
    assert files(gathered, piece) == {"a": "three\n", "b": "kept\n"}
    assert last(log, tmp_path)[1].history_only == Reason.UNKNOWN_FILE


def test_a_commit_that_the_log_names_wins_over_the_time(tmp_path, repository):
    first = repository.commit("2026-02-01", a="first\n")
    second = repository.commit("2026-02-02", a="second\n")
    repository.commit("2026-02-03", a="third\n")
    log = Codex(folder="/srv/renamed", git={"commit_hash": first}).ask("One.").say("Yes.")
    log.ask("Two.").line("response_item", type="ghost_snapshot", ghost_commit={"id": second})
    gathered, _ = last(log, tmp_path, repo=str(repository.folder))
    assert [files(gathered, each)["a"] for each in gathered.pieces] == ["first\n", "second\n"]


def test_another_projects_sessions_do_not_get_the_repositorys_files(tmp_path, repository):
    repository.commit("2026-03-01", a="one\n")
    Claude("blog", "/home/mira/blog").ask("One.").write(tmp_path / "logs")
    Claude("wiki", "/home/mira/wiki", day=1).ask("Two.").write(tmp_path / "logs")
    with pytest.raises(InputError, match="several projects"):
        gather_logs(str(tmp_path / "logs"), repo=str(repository.folder))
    Claude("shop", f"{FOLDER}/docs", day=2).ask("Three.").create("b", "b").write(tmp_path / "logs")
    gathered = gather_logs(str(tmp_path / "logs"), repo=str(repository.folder))
    assert [sorted(files(gathered, p)) for p in gathered.pieces] == [[], [], ["a", "docs/b"]]


def test_a_submitted_diff_gives_what_git_made_it_from(tmp_path, repository):
    long = "".join(f"line {number}\n" for number in range(30))
    repository.commit("2026-03-01", long=long, bare="x", gone="g\n", old="moved\n" * 9, ends="a\n")
    changed = long.replace("line 2\n", "\n-- two\n").replace("line 25\n", "")
    moved = {"old": None, "new": "moved\n" * 9}
    repository.stage({"long": changed, "bare": "x\ny\n", "gone": None, "ends": "b", **moved})
    repository.stage({"fresh": "f\n", "empty": ""})
    messages = [
        {"role": "user", "content": "Fix it.", "timestamp": 1772445600},
        {"role": "assistant", "content": "```bash\nsed -i s/a/b/ long\n```"},
    ]
    data = {"info": {"submission": repository.git("diff", "--cached")}, "messages": messages}
    log = write_lines(tmp_path / "run.json", [data])
    gathered = gather_logs(str(log), repo=str(repository.folder))
    assert files(gathered, gathered.pieces[0]) == on_disk(repository.folder)


@pytest.mark.parametrize(("cut", "reason"), [(0, None), (1, Reason.UNFOLLOWED)])
def test_a_submitted_diff_that_is_cut_short_is_no_reference(tmp_path, cut, reason):
    diff = "diff --git a/a b/a\nnew file mode 100644\n--- /dev/null\n+++ b/a\n@@ -0,0 +1,2 @@\n"
    info = {"submission": diff + "+x\n" * (2 - cut)}
    data = {"info": info, "messages": [{"role": "user", "content": "Write a list."}]}
    log = write_lines(tmp_path / "run.json", [data])
    assert gather_logs(str(log)).pieces[0].history_only == reason


def test_after_an_unknown_change_a_file_outside_the_project_is_unknown_too(tmp_path):
    log = Claude().ask("Draft it.").use("Write", file_path="/tmp/a.txt", content="old")
    log.ask("Correct it.").use("Bash", command="sed -i s/old/new/ /tmp/a.txt")
    log.ask("Bring it in.").use("Bash", command="cp /tmp/a.txt a.txt")
    _, piece = last(log, tmp_path)
    assert (piece.history_only, piece.changes) == (Reason.UNKNOWN_FILE, {})
