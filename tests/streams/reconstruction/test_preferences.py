"""Habits, links and snippets. The checks run with the system's tools and with busybox's."""

import pytest

from weave.suite.suite import core_targets

FORM = "# Report\n\n## Web\n{}\n## Compilers\n{}\n## Tests\n"


def habits(history):
    targets = core_targets(history.imported().suite)
    return {target.task.id: [each.id for each in target.preferences] for target in targets}


def test_a_habit_applies_once_two_earlier_tasks_show_it(minutes):
    assert habits(minutes) == {"t2": [], "t3": ["star-bullets"], "t4": ["star-bullets"]}
    last = minutes.tasks()["t4"]
    assert last.depends_on == ("t3",)
    assert last.snippets == ("* We agreed on the chairs",)
    assert "*" not in last.instruction


def test_a_habit_that_changes_must_earn_its_support_again(minutes):
    for week in range(5, 9):
        minutes.add({f"minutes/{week}.md": f"- Item of week {week}\n"})
    assert list(habits(minutes).values())[3:] == [[], [], [], ["dash-bullets"]]


def test_another_persons_habit_is_no_support(minutes):
    for week in (5, 6):
        minutes.add({f"minutes/{week}.md": f"* Item of week {week}\n"}, participant="Zed Quux")
    assert habits(minutes)["t6"] == []


def test_what_the_instruction_gives_away_is_no_preference(history):
    for week in range(4):
        history.add({f"{week}.md": FORM.format("", "")}, participant="Zed Quux")
        summary = "Update" if week < 3 else "Update compilers"
        history.add({f"{week}.md": FORM.format("", f"News {week}\n")}, summary)
        history.add({f"{week}.py": f"print('{week}', 'x')\n"}, participant="Yan Xo")
    found = habits(history)
    assert [len(found[name]) for name in ("t8", "t11", "t12")] == [1, 0, 0]


def test_a_correction_links_to_the_task_that_wrote_the_line(minutes):
    minutes.add({"minutes/2.md": "* We agreed on green paint\n* Okafor pays 20\n"})
    task = minutes.tasks()["t5"]
    assert (task.depends_on, task.snippets) == (("t2",), ("* We agreed on the paint",))


def test_the_checks_tell_the_habit_from_its_rivals(history, unmet):
    for week in range(3):
        history.add({f"{week}.md": FORM.format("", "")}, participant="Zed Quux")
        entry = f"- [News {week}](https://a.example/{week})\n    - `gcc` **{week}**\n"
        history.add({f"{week}.md": FORM.format("", entry)})
    suite = history.imported().suite
    target = core_targets(suite)[-1]

    def missed(text):
        names = unmet(suite, target.task, {"2.md": text}, target.preferences)
        return {name.partition("-")[0] for name in names}

    assert missed(FORM.format("", entry).replace("\n", "\r\n")) == set()
    assert missed(FORM.format(entry, "")) == {"section"}
    assert missed(FORM.format("", entry.replace("    -", "  *"))) == {"dash", "nest"}
    everything = {"section", "dash", "nest", "inline", "code", "bold"}
    assert missed(FORM.format("", f"```\n{entry}```\n")) == everything


@pytest.mark.parametrize("unmet", ["system"], indirect=True)
def test_putting_the_newest_entry_first_is_a_habit(history, unmet):
    entries = [f"## 1.{number}\nMended fault {number}\n" for number in range(5, 0, -1)]
    for count in range(2, 6):
        history.add({"CHANGES.md": "".join(entries[-count:])})
    suite = history.imported().suite
    target = core_targets(suite)[-1]
    assert unmet(suite, target.task, None, target.preferences) == set()
    at_the_end = {"CHANGES.md": "".join([*entries[1:], entries[0]])}
    assert unmet(suite, target.task, at_the_end, target.preferences) == {"newest-first"}


def test_a_habit_needs_history_only_where_the_workspace_does_not_show_it(minutes):
    assert [each.evidence for each in core_targets(minutes.imported().suite)[-1].preferences] == [
        "workspace"
    ]
    minutes.add({f"minutes/{week}.md": "Archived.\n" for week in range(1, 5)}, participant="Zed")
    minutes.add({"minutes/5.md": "* We agreed on the roof\n"})
    (preference,) = core_targets(minutes.imported().suite)[-1].preferences
    assert (preference.evidence, preference.needs[0].source) == ("history", "t4")


@pytest.mark.parametrize("unmet", ["system"], indirect=True)
def test_a_comment_shows_no_habit(history, server, unmet):
    server.scripts["writer"] = lambda _: '{"instruction": "Add it.", "criteria": ["It is there."]}'
    for number in range(4):
        history.add({f"{number}.ts": f'function f() {{\n\tconst t = "label {number}";\n}}\n'})
    suite = history.imported(model=server.model("writer")).suite
    target = core_targets(suite)[-1]
    for text in ("// x", '\t// t = "x"', "x"):
        assert unmet(suite, target.task, {"3.ts": text}, target.preferences) == {
            "tabs",
            "double-quotes",
        }
