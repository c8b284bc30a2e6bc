"""Small inputs that the importers once got wrong. Every person and value in them is invented."""

import subprocess
from pathlib import Path

import pytest

import weave
from weave.errors import InputError
from weave.suite import core_targets, import_suite
from weave.tree import text_of

CASES = Path(__file__).with_name("cases")


@pytest.fixture
def case(tmp_path):
    def imported(name):
        folder, repository, out = CASES / name, tmp_path / "repo", tmp_path / "suite"
        if (folder / "tasks").exists():
            return import_suite("harbor", folder / "tasks", out)
        if (folder / "make.sh").exists():
            subprocess.run(["sh", folder / "make.sh", repository], check=True, capture_output=True)
        if not (folder / "logs").exists():
            return import_suite("git", repository, out, skip_validation=True)
        repo = str(repository) if repository.exists() else None
        return import_suite("logs", folder / "logs", out, repo=repo, skip_validation=True)

    return imported


def work(imported):
    """The files that each target leaves."""
    return [
        {path: text_of(entry, imported.suite.blobs) for path, entry in files.items()}
        for files in (target.task.reference.files for target in core_targets(imported.suite))
    ]


def history(imported):
    suite = imported.suite
    return "\n".join(each.text for each in suite.experiences(suite.streams[0]).values())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("undoable-targets", "Ten percent off from 12 items. Which one?\n\nNow: 2"),
        ("queued-message-lost", "always put a docstring on new functions"),
        ("answer-to-question-not-in-instruction", "17 percent, from 30 items"),
    ],
)
def test_the_one_target_says_all_that_its_work_needs(case, name, words):
    imported = case(name)
    (target,) = core_targets(imported.suite)
    assert words in target.task.instruction and words in history(imported)


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("interrupted-turn-is-the-reference", {"vat.py": "RATE = 0.2\n"}),
        ("rewound-turn-is-a-target", {"vat.py": "RATE = 0.2\n"}),
        ("cd-to-another-folder", {"vat.py": "RATE = 0.2\n"}),
        ("codex-zst-skipped", {"vat.py": "RATE = 0.2\n"}),
        ("repo-worktree-wrong-root", {"price.py": "def price(n):\n    return n * 4\n"}),
    ],
)
def test_the_one_target_is_the_work_that_the_user_kept(case, name, files):
    imported = case(name)
    assert work(imported) == [files]
    assert "0.5" not in history(imported)


@pytest.mark.parametrize(
    ("name", "targets"), [("read-only-commands-lose-targets", 7), ("harbor-dropped-needlessly", 3)]
)
def test_no_target_is_lost(case, name, targets):
    assert len(work(case(name))) == targets


def test_a_spliced_line_is_skipped_and_counted(case):
    imported = case("one-spliced-line-stops-all")
    assert imported.suite.info()["tasks"] == 2 and "Damaged lines, left out: 1" in imported.notes


def test_appending_a_comment_earns_nothing(case, server, tmp_path):
    targets = core_targets(case("habit-met-by-any-line").suite)
    assert not any("Earlier" in each.task.instruction or each.preferences for each in targets)
    agent = "command:for n in 0 1 2 3 4; do echo '// x' >> label$n.ts; done"
    settings = {"rubric": "checks", "sandbox": "bubblewrap", "sample": 1, "progress": False}
    settings |= {"agent": agent, "models": [server.model("unused")], "memories": ["recent"]}
    run = weave.run(tmp_path / "suite", out=tmp_path / "run", **settings)
    assert run.episodes()["workspace"].to_list() == [0, 0]
    assert "cannot show a gain in scores" in (tmp_path / "run/report.html").read_text("utf-8")


def test_the_owner_keeps_neither_surname_nor_login(case):
    told = history(case("owner-surname-and-handle-remain")).lower()
    assert "you did, @person" in told and "tessa" not in told and "lindqvist" not in told


def test_a_guest_who_shares_a_first_name_is_another_person(case):
    (files,) = work(case("first-name-merges-strangers"))
    assert files["b.md"].endswith(
        "Person01\n- Person02\n- Person03\n\nPerson02 will book the hall.\n"
    )


def test_a_word_in_a_handle_stays_in_texts_and_paths(case):
    (files,) = work(case("handle-part-replaces-words"))
    assert files["qrlab-monthly.md"].startswith("# QRLAB monthly\n\n## Deploy\n")


def test_bots_are_dropped_and_counted(case):
    with pytest.raises(InputError, match="made by a bot: 6"):
        case("unmarked-bots-are-participants")
