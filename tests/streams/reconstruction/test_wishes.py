"""Wishes that a person repeats become preferences, and work that shows nothing earns nothing."""

import json

import pytest

import weave
from weave.messages import Message
from weave.suite import core_targets
from weave.suite.writer import write_suite

WORDINGS = (
    "and update the changelog",
    "then commit and update @CHANGELOG.md",
    "and don't forget to add a changelog entry",
    "and update changelog with a short line",
)


def ask(history, request, files, summary=""):
    messages = (Message(role="user", content=request), Message(role="assistant", content="Done."))
    history.add(files, summary, instruction=request, messages=messages)


def feature(number):
    return f'export function label{number}() {{\n\treturn "label {number}";\n}}\n'


@pytest.fixture
def changelog(history):
    for number, wording in enumerate(WORDINGS):
        entries = "".join(f"- Added the label number {each}\n" for each in range(number + 1))
        files = {f"l{number}.ts": feature(number), "CHANGELOG.md": entries}
        request = f"Add `label{number}`, {wording}."
        ask(history, request, files, "Add a label\n\nAlso update the changelog.")
    return history


def scored(imported):
    return {t.task.id: t.preferences for t in core_targets(imported.suite) if t.preferences}


def test_a_repeated_wish_leaves_the_instruction_and_stays_in_the_history(changelog, tmp_path):
    imported = changelog.imported()
    suite = imported.suite
    assert list(scored(imported)) == ["t2", "t3", "t4"]
    assert "3 of 3 targets need history." in imported.notes
    for target, wording in zip(core_targets(suite), WORDINGS[1:], strict=True):
        (preference,) = target.preferences
        assert (preference.repeated, preference.evidence) == (True, "history")
        assert (
            "changelog"
            not in target.task.model_dump_json(include={"instruction", "criteria"}).lower()
        )
        assert wording in suite.experiences(target.stream)[target.task.id].text
    assert [row["scored here"] for row in changelog.sheet("wishes.csv")] == ["", *["yes"] * 3]
    write_suite(suite, tmp_path / "suite")
    assert weave.validate(tmp_path / "suite", sandbox="bubblewrap", progress=False).problems == ()


def test_a_comment_earns_nothing_and_other_words_for_the_work_earn_all(changelog, unmet):
    suite = changelog.imported().suite
    target = core_targets(suite)[-1]
    checked = [each for each in (*target.task.criteria, *target.preferences) if each.check]
    start = "".join(f"- Added the label number {each}\n" for each in range(3))
    comments = "// label3 label 3", "/*\nlabel3 label 3\n*/", "<!-- label3 3 -->", "# label3"
    for comment in (*comments, "#added label3, label 3", "  ##label3 label 3 added"):
        texts = {"l3.ts": comment, "CHANGELOG.md": start + comment}
        assert unmet(suite, target.task, texts, checked) == {each.id for each in checked}
    texts = {
        "l3.ts": "const label3 = () => 'Label 3'",
        "CHANGELOG.md": f"* One more label\n{start}",
    }
    assert unmet(suite, target.task, texts, checked) == set()


def test_a_preprocessors_line_is_no_comment(history, unmet):
    history.add({"a.h": "int size;\n"})
    history.add({"a.h": "int size;\n#define LIMIT 250\n"}, instruction="Define LIMIT as 250")
    suite = history.imported().suite
    task = core_targets(suite)[-1].task
    checked = [each for each in task.criteria if each.check]
    assert unmet(suite, task, requirements=checked) == set()
    comment = {"a.h": "int size;\n#note: define LIMIT 250\n"}
    assert unmet(suite, task, comment, checked) == {each.id for each in checked}


@pytest.mark.parametrize(
    ("name", "reference", "other"),
    [
        ("a.css", "#banner {\n  width: 250px;\n}", "#banner { width: 250px; }"),
        ("a.scss", ".banner, p { width: 250px; }", "#banner,\np { width: 250px; }"),
        ("a.TS", "class A { banner = '250px' }", "class A {\n  #banner = '250px';\n}"),
        ("a.css", "#banner { width: 250px; }", "#banner {\n  width: 250px;\n}"),
    ],
)
def test_a_selector_or_a_private_field_is_no_comment(history, unmet, name, reference, other):
    history.add({name: "\n"})
    history.add({name: f"{reference}\n"}, instruction="Make the banner 250px wide")
    suite = history.imported().suite
    task = core_targets(suite)[-1].task
    checked = [each for each in task.criteria if each.check]
    assert checked
    assert unmet(suite, task, {name: f"{other}\n"}, checked) == set()
    assert unmet(suite, task, {name: "#note banner 250px\n"}, checked) == {c.id for c in checked}


def test_code_that_is_commented_out_with_no_space_earns_nothing(history, unmet):
    history.add({"a.py": "size = 1\n"})
    history.add({"a.py": "size = 1\nlimit = 250\n"}, instruction="Set limit to 250")
    suite = history.imported().suite
    task = core_targets(suite)[-1].task
    checked = [each for each in task.criteria if each.check]
    assert unmet(suite, task, {"a.py": "size = 1\n#limit = 250\n"}, checked)


def test_a_wish_that_an_instruction_file_states_needs_no_history(changelog):
    changelog.add({"AGENTS.md": "Keep the changelog current.\n"}, participant="Zed Quux")
    files = {"l9.ts": feature(9), "CHANGELOG.md": "- Added the ninth label\n"}
    ask(changelog, "Add `label9` and update the changelog", files)
    assert [each.evidence for each in scored(changelog.imported())["t6"]] == ["workspace"]


def test_a_wish_stays_where_it_is_the_whole_task_or_the_work_did_not_follow_it(changelog):
    ask(changelog, "Update the changelog", {"CHANGELOG.md": "- A late entry on labels\n"})
    ask(changelog, "Add `label9` and update the changelog", {"l9.ts": feature(9)})
    ask(changelog, "Add `label8`. Do not update the changelog", {"l8.ts": feature(8)})
    imported = changelog.imported()
    assert list(scored(imported)) == ["t2", "t3", "t4"]
    assert all("changelog" in t.task.instruction for t in core_targets(imported.suite)[3:])


def test_subjects_procedure_and_an_agents_own_style_are_no_wishes(history):
    for number in range(5):
        request = f"Add a function for label {number}. Run the tests, then commit and push."
        ask(history, request, {f"l{number}.ts": feature(number)})
    imported = history.imported()
    assert not imported.suite.streams[0].preferences
    assert any("cannot show a gain in scores" in note for note in imported.notes)


@pytest.mark.parametrize(
    "typed",
    [
        "Label {} is dead code. Remove it.",
        "Add label {}. Make it darker.",
        "See ticket {}. Add a login page.",
        "Fix label {}. No errors are shown.",
        "Fix label {}.\nLog output:\nfailed",
        "Fix label {}. Never mind the icons.",
    ],
)
def test_a_task_that_is_worded_alike_three_times_keeps_its_request(history, typed):
    for number in range(3):
        ask(history, typed.format(number), {f"l{number}.ts": feature(number)})
    assert not scored(history.imported())


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("Add label{} + update the changelog", "Add label2"),
        ("Add label{}. Please note it in the changelog.", "Add label2."),
        ("Füge label{} hinzu und aktualisiere das Changelog.", "Füge label2 hinzu."),
        ("添加label{}，并更新CHANGELOG。", "添加label2。"),
    ],
)
def test_the_wish_for_a_changelog_is_found_in_other_words(history, typed, left):
    for number in range(3):
        files = {f"l{number}.ts": feature(number), "CHANGELOG.md": f"Added the label {number}"}
        ask(history, typed.format(number), files)
    target = core_targets(history.imported().suite)[-1]
    assert target.task.instruction == f"{left}\n\nThe work includes changes to l2.ts."
    assert target.preferences[0].check


def test_a_models_quote_is_cut_from_a_text_with_no_spaces(history, server):
    for number in range(2):
        ask(history, f"添加label{number}并且金额用分表示", {f"l{number}.ts": feature(number)})
    evidence = [{"task": name, "quote": "并且金额用分表示"} for name in ("t1", "t2")]
    wish = {"wish": "Keep money in cents.", "evidence": evidence}
    reply = {"wishes": [wish], "instruction": "It returns a text.", "criteria": ["It does."]}
    server.scripts["miner"] = lambda request: json.dumps(reply)
    (target,) = core_targets(history.imported(model=server.model("miner")).suite)
    assert target.preferences and target.task.instruction.startswith("添加label1\n")


@pytest.mark.parametrize(
    ("wish", "checked"), [("Always add docstrings", True), ("Never abbreviate names", False)]
)
def test_a_standing_wish_has_a_check_where_one_can_decide_it(history, wish, checked):
    for name in ("price", "fee"):
        code = f'def {name}():\n    """In cents."""\n'
        ask(history, f"Write {name}.py. {wish}.", {f"{name}/{name}.py": code})
    imported = history.imported()
    (preference,) = scored(imported)["t2"]
    assert (bool(preference.check), preference.evidence) == (checked, "history")
    assert core_targets(imported.suite)[0].task.instruction.startswith("Write fee.py.\n")


def test_a_model_finds_wishes_in_any_words_and_only_true_quotes_count(history, server):
    said = ("Amounts are in cents here", "no floats for money, I told you", "Hello")
    for number, words in enumerate(said):
        ask(history, f"Add `label{number}`. {words}.", {f"l{number}.ts": feature(number)})
    true = [{"task": "t1", "quote": said[0].upper()}, {"task": "t2", "quote": said[1]}]
    invented = [{"task": name, "quote": "use tabs"} for name in ("t1", "t3")]
    wishes = [
        {"wish": "Keep money in cents.", "evidence": [*true, {"task": "t3", "quote": said[0]}]},
        {"wish": "Use tabs.", "evidence": invented},
    ]
    reply = {"wishes": wishes, "instruction": "It returns a text.", "criteria": ["It does."]}
    server.scripts["miner"] = lambda request: json.dumps(reply)
    imported = history.imported(model=server.model("miner"))
    ((name, (preference,)),) = scored(imported).items()
    assert (name, preference.needs[0].source) == ("t2", "t1")
    assert "Keep money in cents." in preference.text
    assert sum("floats" in request.text for request in server.requests) == 1
    assert any("3: a quote is not in the task" in note for note in imported.notes)


def test_a_models_quote_is_cut_though_the_instruction_lacks_its_first_word(history, server):
    for number in range(2):
        typed = (Message(role="user", content=f"Add `label{number}`. Commit and feed NEWS.md"),)
        files = {f"l{number}.ts": feature(number), "NEWS.md": f"Added the label {number}"}
        history.add(files, "", instruction=f"Add `label{number}`. feed NEWS.md", messages=typed)
    evidence = [{"task": name, "quote": "and feed NEWS.md"} for name in ("t1", "t2")]
    wish = {"wish": "Write in NEWS.md.", "file": "NEWS.md", "evidence": evidence}
    reply = {"wishes": [wish], "instruction": "It returns a text.", "criteria": ["It does."]}
    server.scripts["miner"] = lambda request: json.dumps(reply)
    (target,) = core_targets(history.imported(model=server.model("miner")).suite)
    assert target.preferences and "NEWS" not in target.task.instruction
