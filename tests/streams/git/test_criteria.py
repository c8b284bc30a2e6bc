"""The checks, run in a real sandbox with the system's tools and with busybox's."""

import random
import re

import pytest
from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st

from streams.reconstruction.text.folding import fold
from streams.reconstruction.text.markup import plain_lines
from weave.suite.importing import import_suite
from weave.suite.suite import core_targets
from weave.tree import load_tree, text_of

OLD = "# Minutes\n\n1. Rent is paid\n2. 会议改到周五\n\nSame\n\nSame\n"
NEW = "\n- Budget is **15** for [the fair](https://example.org/fair)\n"
START = {"a.md": OLD, "sub/other.md": "other\n"}
OUTDATED = r"(?m)^In (.+?), re\w+(?:, only after .*)?:\n<outdated>\n((?s:.*?))\n</outdated>"
NOTES = (
    r"(?m)^(?:In|Add to|Create) (.+?)(?:, replace.*:\n(?s:.*?)\nwith| from|, after .*)?:\n"
    r"<notes>\n((?s:.*?))\n</notes>"
)
FACTS = {"facts-1", "facts-2"}


def earning(task):
    return {criterion.id for criterion in task.criteria if not criterion.guard}


def test_facts_are_accepted_in_any_format(repo, unmet):
    suite, task = repo.edit(START, {"a.md": OLD + NEW + "- 已发布(测试版),欢迎试用\n"})
    text = (
        "Minutes\r\n===\r\n1. BUDGET is <b>15</b>\r\n   for [the fair][1]\r\n2. Rent is\r\npaid\r\n"
        "3. 会议改到周五\r\n> 已发布（测试版），欢迎试用。\r\nSame, same\r\n"
        "[1]: https://example.org/fair"
    )
    assert unmet(suite, task, {"a.md": text, "scratch.txt": "new files lose nothing"}) == set()


def test_missing_wrong_or_misplaced_facts_earn_nothing(repo, unmet):
    suite, task = repo.edit(START, {"a.md": OLD + NEW})
    assert unmet(suite, task) == set()
    assert unmet(suite, task, {}) == FACTS
    assert unmet(suite, task, {"b.md": NEW}) == FACTS
    assert unmet(suite, task, {"a.md": OLD + "Budget is 15 for the fair"}) == {"facts-2"}
    assert unmet(suite, task, {"a.md": OLD + NEW.replace("15", "1.5")}) == {"facts-1"}


@pytest.mark.parametrize(
    ("path", "fact", "same", "others"),
    [
        (
            "a.md",
            "It moved by 5 points",
            "- it moved by **5** points",
            ["It moved by -5 points", "It moved by −5 points"],
        ),
        (
            "a.md",
            "-5 points since May",
            "* −5 points since May",
            ["5 points since May", "- 5 points since May"],
        ),
        (
            "a.md",
            "5 seats are left",
            "- 5 seats are left",
            ["-5 seats are left", "1.5 seats are left", "<5 seats are left"],
        ),
        (
            "a.md",
            "The fee is 5",
            "The fee is 5.",
            ["The fee is 5%", "The fee is 5,000", "The fee is 5.5", "The fee is $5"],
        ),
        (
            "a.md",
            "Ship on Friday",
            "We ship on Friday",
            ["Do not ship on Friday", "Don’t ship on Friday"],
        ),
        (
            "a.md",
            "Safe to run, can't fail",
            "Safe to run: cannot fail",
            ["Unsafe to run, can't fail", "Safe to run, can fail"],
        ),
        ("a.md", "支持中文", "现已支持中文", ["不支持中文"]),
        ("a.csv", "tea,1,200", "tea; 1; 200", ["tea,-1,200"]),
        ("a.py", "ready(5)", "ready( 5 )", ["not ready(5)", "ready(-5)", "ready(5.5)"]),
    ],
)
def test_another_sign_number_or_negation_is_another_fact(repo, unmet, path, fact, same, others):
    suite, task = repo.edit({path: "start\n"}, {path: f"start\n{fact}\n"})
    facts = [criterion for criterion in task.criteria if not criterion.guard]
    assert unmet(suite, task, {path: same}, facts) == set()
    assert unmet(suite, task, {path: "\n\n".join(others)}, facts) == {"facts-1"}


def test_guards_catch_lost_lines_and_touched_files(repo, unmet):
    suite, task = repo.edit(START, {"a.md": OLD + NEW})
    assert unmet(suite, task, {"a.md": NEW}) == {"kept"}
    assert unmet(suite, task, {"a.md": OLD.replace("周五", "周六") + NEW}) == {"kept"}
    assert unmet(suite, task, {"a.md": OLD.replace("Same\n", "", 1) + NEW}) == {"kept"}
    assert unmet(suite, task, {"a.md": None}) == {"kept", *FACTS}
    assert unmet(suite, task, {"a.md": OLD + NEW, "sub/other.md": "edited"}) == {"untouched"}
    assert unmet(suite, task, {"a.md": OLD + NEW, "sub/other.md": None}) == {"untouched"}


def test_a_correction_must_remove_what_it_replaces(repo, unmet):
    suite, task = repo.edit(START, {"a.md": OLD.replace("paid", "late")})
    assert unmet(suite, task) == set()
    assert unmet(suite, task, {"a.md": OLD + "Rent is late"}) == {"outdated"}


def test_an_edit_with_a_rename_asks_only_for_the_new_text(repo, unmet):
    suite, task = repo.edit(START, {"a.md": None, "b.md": OLD + NEW})
    assert "Rename a.md to b.md." in task.instruction
    assert "Rent" not in task.instruction
    assert unmet(suite, task) == set()
    assert unmet(suite, task, {}) == {"outdated", *FACTS}
    assert unmet(suite, task, {"a.md": None, "b.md": NEW}) == {"kept"}


def test_code_may_differ_in_layout_but_not_in_operators(repo, unmet):
    suite, task = repo.edit({"a.py": "import os\n"}, {"a.py": "import os\nf(a <= b, 'x')\n"})
    assert unmet(suite, task, {"a.py": 'import os\nf(\n  a<=b,\n  "x",\n)\n'}) == set()
    assert unmet(suite, task, {"a.py": "import os\nf(a < b, 'x')\n"}) == {"facts-1"}


def test_names_and_text_that_look_like_shell_stay_text(repo, unmet):
    path = "-n $(exit 1) it's [a]*=b.md"
    text = 'it\'s `exit 1` and $(exit 1) %s \\n "quoted"\n'
    suite, task = repo.edit({path: OLD, "-": "dash", "a\nb": "odd"}, {path: OLD + text})
    assert unmet(suite, task) == set()
    assert unmet(suite, task, {}) == earning(task)


def test_a_commit_to_many_files_has_five_checks_that_cover_them_all(repo, unmet):
    before = {f"{number}.md": "draft\n" for number in range(6)}
    after = {path: f"final text of {path}\n" for path in before}
    suite, task = repo.edit(before | START, after)
    assert len(task.criteria) == 5
    assert unmet(suite, task, after | {"5.md": ""}) == {"facts-2"}


PIECES = [*"\n\n\n\r\t \\'\"`*_#>|$&%<[]().,;-!，。（）\x01\x0c\x85\xa0\u2028\ufeff\u3000İß🎉"]
PIECES += ["-5", " not ", "un", "n't", "不", "−", ".5", ",000", "< "]
PIECES += ["word", "Other", "会议", "12", "1. ", "- ", "```", "&amp;", "<B>", "https://x.org/é"]
TEXTS = st.lists(
    st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=4),
    max_size=30,
).map("".join)


@seed(1)
@settings(max_examples=20, deadline=None, database=None)
@given(st.sampled_from(["a.md", "a.txt", "a.csv", "a.py"]), TEXTS, TEXTS, TEXTS)
def test_for_any_text_the_reference_passes_and_a_no_op_fails(
    new_repo, unmet, path, kept, removed, added
):
    suite, task = new_repo().edit({path: kept + removed}, {path: f"{kept}{added} news"})
    assume(task.core)
    assert unmet(suite, task) == set()
    assert unmet(suite, task, {}) == earning(task)


def follow_the_notes(task, blobs):
    """Does a task from its instruction and its workspace alone, with no sense of style."""
    start = load_tree(task.start, blobs)
    texts = {path: text_of(entry, blobs) for path, entry in start.items()}
    done = dict(texts)
    for old, new in re.findall(r"(?m)^Rename (.+) to (.+)\.$", task.instruction):
        done[new], done[old] = done[old], None
    done |= dict.fromkeys(re.findall(r"(?m)^Delete (.+)\.$", task.instruction))
    for path, outdated in re.findall(OUTDATED, task.instruction):
        words = fold(outdated, "prose")
        lines = done[path].split("\n")
        keys = [fold(plain.text, "prose") for plain in plain_lines(path, done[path])]
        done[path] = "\n".join(without(lines, keys, words))
    for path, notes in re.findall(NOTES, task.instruction):
        done[path] = f"{done.get(path) or ''}\n\n{notes}\n"
    return {path: text for path, text in done.items() if text != texts.get(path)}


def without(lines, keys, words):
    for first in range(len(lines)):
        rest, last = words, first
        while rest and last < len(lines) and rest.startswith(keys[last]):
            rest, last = rest.removeprefix(keys[last]), last + 1
        if keys[first] and not rest:
            return lines[:first] + lines[last:]
    return [line for line, key in zip(lines, keys, strict=True) if not key or key not in words]


@pytest.mark.parametrize("unmet", ["system"], indirect=True)
def test_a_real_history_loses_its_authors_and_can_be_done_as_told(shared_data, tmp_path, unmet):
    bundle = shared_data / "git" / "biweekly-reports.bundle"
    imported = import_suite("git", str(bundle), tmp_path / "suite", skip_validation=True)
    suite = imported.suite
    targets = core_targets(suite)
    assert len(targets) + sum({**imported.history_only, **imported.dropped}.values()) == 918
    assert len(targets) > 500
    for path in (tmp_path / "suite").rglob("*"):
        assert path.is_dir() or not re.search(rb"Author \d|mail\d\d", path.read_bytes())
    for target in random.Random(1).sample(targets, 6):
        task = target.task
        assert unmet(suite, task, None, (*task.criteria, *target.preferences)) == set()
        assert unmet(suite, task, {}) == earning(task)
        assert unmet(suite, task, follow_the_notes(task, suite.blobs)) == set()
