"""Whole imports that once left someone named. Every person here is invented."""

import json

from weave.suite import import_suite
from weave.tree import text_of


def last_files(repo):
    suite = repo.imported(keep_identities=False).suite
    task = max((task for s in suite.streams for task in s.tasks), key=lambda task: task.at)
    return {path: text_of(entry, suite.blobs) for path, entry in task.reference.files.items()}


def test_a_guest_who_shares_a_first_name_is_another_person(repo):
    author = ("Gregor Haldane", "gh@example.org")
    repo.commit({"a.md": "# Minutes\n"}, author=author)
    minutes = "- Gregor Haldane\n- Gregor Vintermark\n- Ottilie Brandsma\n\nGregor Vintermark left."
    repo.commit({"b.md": minutes}, author=author)
    assert last_files(repo) == {"b.md": "- Person01\n- Person02\n- Person03\n\nPerson02 left."}


def test_a_word_in_a_handle_stays_in_texts_and_paths(repo):
    repo.commit({"a.md": "# Reports\n"}, author=("minawu-qrlab", "m@example.org"))
    repo.commit({"b.md": "ok\n"}, author=("deploy-check", "d@example.org"))
    report = {"qrlab-monthly.md": "# QRLAB\n\n## Deploy\n\n- Deploy (staging) passed.\n"}
    repo.commit(report, author=("minawu-qrlab", "m@example.org"))
    assert last_files(repo) == report


def test_the_owner_of_some_logs_keeps_neither_surname_nor_login(tmp_path):
    said = [
        ("user", "Who opened the pull request?"),
        ("assistant", '{"author":{"login":"tessalindqvist","name":"Tessa Lindqvist"}}'),
        ("user", "Thank them."),
        ("assistant", "That is you, @tessalindqvist, of github.com/tlindqvist."),
    ]
    events = [
        {"type": role, "uuid": f"e{n}", "parentUuid": f"e{n - 1}" if n else None, "sessionId": "s"}
        | {"cwd": "/home/tessa/shop", "timestamp": f"2026-03-02T09:0{n}:00Z"}
        | {"message": {"role": role, "content": [{"type": "text", "text": text}]}}
        for n, (role, text) in enumerate(said)
    ]
    (tmp_path / "s.jsonl").write_text("\n".join(map(json.dumps, events)))
    import_suite("logs", tmp_path / "s.jsonl", tmp_path / "suite", skip_validation=True)
    written = "".join(path.read_text() for path in (tmp_path / "suite").rglob("*.yaml")).lower()
    assert "that is you" in written and "tessa" not in written and "lindqvist" not in written
