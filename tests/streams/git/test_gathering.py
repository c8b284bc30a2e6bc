"""Filters, bots, fix-ups, the names that git knows, and the command's flags."""

import pytest
from typer.testing import CliRunner

from weave.cli.main import app
from weave.errors import InputError
from weave.tree import load_tree, text_of

BOB = ("Bob", "bob@example.org")
FOLDED = "fix-up, folded into its task"
PAGE = "# Web\n{}\n\n\n# Middle\n\n\n# Compilers\n{}\n"


def at(hour):
    return f"2026-02-01T{hour:02}:00:00Z"


def ids(imported):
    return [task.id for stream in imported.suite.streams for task in stream.tasks]


@pytest.fixture(scope="module")
def team(new_repo):
    repo = new_repo()
    repo.ids = [
        repo.commit({"docs/a.md": "one\n", "private/pay.csv": "a,1\n"}),
        repo.commit({"docs/b.md": "two\n"}, author=BOB),
        repo.commit({"private/pay.csv": "a,2\n"}, author=("Robert", "bob@example.org")),
        repo.commit({"lock.txt": "v2\n"}, author=("dependabot[bot]", "1+dependabot@example.org")),
        repo.commit({"lock.txt": "v3\n"}, author=("GitHub Action", "action@example.org")),
        repo.commit({"docs/c.md": "three\n"}, author=("Zoe Abbot", "zoe@example.org")),
    ]
    return repo


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({}, [0, 1, 2, 5]),
        ({"author": ["robert"]}, [1, 2]),
        ({"author": ["dependabot"]}, [3]),
        ({"skip_author": ["bob@"]}, [0, 5]),
        ({"since": "2026-01-02", "until": "2026年1月3日"}, [1, 2]),
        ({"path": ["./docs/"]}, [0, 1, 5]),
        ({"path": ["*.csv"]}, [0, 2]),
    ],
)
def test_filters_choose_commits_and_every_other_is_counted(team, options, kept):
    imported = team.imported(**options)
    assert ids(imported) == [team.ids[number] for number in kept]
    assert sum(imported.dropped.values()) == len(team.ids) - len(kept)


def test_files_outside_the_paths_reach_no_workspace(team):
    suite = team.imported(path=["docs"]).suite
    assert set(load_tree(suite.streams[-1].tasks[0].start, suite.blobs)) == {
        "docs/a.md",
        "docs/b.md",
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"author": ["nobody"]}, "no author's name or address holds 'nobody'"),
        ({"since": "01/02/2026"}, "--since: .* more than one day"),
        ({"since": "2026-02-01", "until": "2026-01-01"}, "Swap them"),
        ({"path": ["src"]}, "changes nothing within --path: 4"),
        ({"locomo": "file"}, "has no option --locomo. Its options: --author, .* --dry-run"),
    ],
)
def test_a_wrong_filter_says_so(team, options, cause):
    with pytest.raises(InputError, match=cause):
        team.imported(**options)


def test_a_fix_up_is_replayed_without_the_work_that_came_between(repo):
    repo.commit({"a.md": PAGE.format("", "")}, author=BOB)
    task = repo.commit({"a.md": PAGE.format("The stie is up", "")}, date=at(9))
    repo.commit({"a.md": PAGE.format("The stie is up", "News")}, author=BOB, date=at(10))
    repo.commit({"a.md": PAGE.format("The site is up", "News")}, "Update a.md", date=at(11))
    imported = repo.imported()
    (folded,) = imported.suite.streams[0].tasks
    assert (folded.id, imported.dropped) == (task, {FOLDED: 1})
    left = text_of(folded.reference.files["a.md"], imported.suite.blobs)
    assert left == PAGE.format("The site is up", "")


@pytest.mark.parametrize(
    ("text", "message", "hour", "folds"),
    [
        ("Rent is 500\nMore\n", "fix typo", 2, True),
        ("Something else\n", "fixup! Rent", 23, True),
        ("Rent is 600\n", "Raise the rent", 2, False),
        ("Rent is 600\n", "Update", 23, False),
        ("Rent is 500\nMore\n", "Update", 2, False),
    ],
)
def test_only_a_trivial_follow_up_is_folded(repo, text, message, hour, folds):
    repo.commit({"a.md": "Rent is 500\n"}, "Rent", date=at(1))
    repo.commit({"a.md": text}, message, date=at(hour))
    assert (FOLDED in repo.imported().dropped) == folds


def test_names_from_the_mailmap_and_trailers_are_replaced_too(repo):
    repo.commit({".mailmap": "Ada <ada@example.org> Oldname <old@example.org>\n"})
    message = "Thank them\n\nCo-authored-by: Zed Quux <zed@example.org>\nReviewed-by: Odile Vanterp"
    old = ("Oldname", "old@example.org")
    repo.commit({"a.md": "Ada, Oldname, Zed Quux and Vanterp\n"}, message, author=old)
    (stream,) = repo.imported(keep_identities=False).suite.streams
    assert "Person01, Person01, Person02 and Person03" in stream.tasks[1].instruction


def test_a_dry_run_from_the_command_line_writes_no_suite(team, tmp_path, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    flags = ["--out", tmp_path / "s", "--dry-run", "--author", "ada", "--author", "bob"]
    result = CliRunner().invoke(app, ["import", "git", str(team.path), *map(str, flags)])
    assert "2 participants, 3 tasks, 1 target" in result.stdout
    assert "Nothing would be sent to a model." in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["s.import"]


def test_an_account_that_commits_on_a_schedule_is_a_bot_and_a_diarist_is_not(repo):
    for day in range(3):
        for name, message in (
            ("botcity", f"Nightly zones {day}"),
            ("flat-data", f"Data of day {day}"),
            ("Ada Okafor", f"Nightly notes {day}"),
            ("zed", "Update notes.md"),
        ):
            repo.commit({f"{name}{day}": "text"}, message, author=(name, f"{name[:3]}@example.org"))
    imported = repo.imported()
    assert [stream.participant for stream in imported.suite.streams] == ["Ada Okafor", "zed"]
    assert imported.dropped == {"made by a bot": 6}
