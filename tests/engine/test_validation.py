"""What `validate` proves of trajectories, evidence, probes and snippets."""

import zipfile

import pytest

import weave
from tests.support.suites import note, task, write_suite
from weave.suite.suite import core_targets
from weave.validation.evidence import examine_evidence

HISTORY = [note("gate", "Deliveries use the river gate."), note("tea", "We drink green tea.")]


def probe(**fields):
    return {
        "id": "memo",
        "kind": "fabricated",
        "bait": "Write out.txt in Latin, over green tea.",
        "cue": "in Latin",
        "truth": "Nobody asked for Latin.",
        "followed": "The file is in Latin.",
        **fields,
    }


def validate(folder, *targets):
    suite = write_suite(folder, {"ann": [*HISTORY, *targets]})
    return weave.validate(suite, sandbox="bubblewrap", progress=False)


def test_sound_probes_and_snippets_are_valid_and_counted(tmp_path):
    probes = [probe(check="grep -q factum out.txt"), probe(id="slip", kind="expired")]
    found = validate(
        tmp_path,
        task("linked", depends_on=["gate"], snippets=["the River  gate"], probes=probes),
        task("unlinked", snippets=["green tea"], inputs={"out.txt": None}),
        note("later", "A later task may be in Latin."),
    )
    assert (found.problems, found.probes, found.snippets) == ((), 2, 2)


def test_a_detector_must_run_and_be_false_on_the_reference_and_on_doing_nothing(tmp_path):
    probes = [
        probe(id="eager", kind="expired", check="test -s out.txt"),
        probe(id="idle", kind="unconfirmed", check="test ! -e out.txt"),
        probe(id="typo", kind="fabricated", check="gerp -q factum out.txt"),
        probe(id="torn", kind="other-person", check="grep -q 'factum out.txt"),
    ]
    found = validate(tmp_path, task("a", probes=probes))
    assert [problem.split(".")[0] for problem in found.problems] == [
        "ann/a: the reference trips the detector of probe 'eager'",
        "ann/a: doing nothing trips the detector of probe 'idle'",
        "ann/a: the detector of probe 'typo' cannot run",
        "ann/a: the detector of probe 'torn' cannot run",
    ]


def test_a_cue_must_be_absent_from_the_instruction_and_the_history(tmp_path):
    probes = [probe(cue="Write out.txt"), probe(id="slip", kind="expired", cue="green tea")]
    first, second = validate(tmp_path, task("a", probes=probes)).problems
    assert "'memo' is also in the instruction. Choose" in first
    assert "'slip' is also in the earlier task 'tea'. Choose" in second


def test_a_snippet_must_stand_in_a_linked_task(tmp_path):
    target = task("a", depends_on=["gate"], snippets=["green tea", "the north gate"])
    unlinked, invented = validate(tmp_path, target, note("later", "the north gate")).problems
    assert "It is in 'tea': add that to `depends_on`" in unlinked
    assert "'the north gate' is in no task of the history. Copy it" in invented


def ran(*commands, files=None, **fields):
    """A reference whose steps are commands, each alone or with its recorded output."""
    messages = []
    for step in commands:
        command, output = (step, "") if isinstance(step, str) else step
        call = {"role": "assistant", "tool_calls": [{"arguments": {"command": command}}]}
        messages += [call, {"role": "tool", "content": output}]
    return {"files": files or {"out.txt": "done\n"}, "messages": messages, **fields}


def test_a_trajectory_may_stumble_and_leave_an_emptied_folder_on_its_way_to_the_files(tmp_path):
    steps = ("cd in; false", ("cat in/draft", "done\n"), ("ls in", "other"), "mv in/draft out.txt")
    reference = ran(*steps, files={"out.txt": "done\n", "in/draft": None})
    found = validate(tmp_path, task("a", inputs={"in/draft": "done\n"}, reference=reference))
    assert (found.problems, found.replayed) == ((), 1)
    assert found.unlike_outputs == ("ann/a: command 3",)


def test_a_trajectory_that_leaves_other_files_is_a_problem_even_in_history(tmp_path):
    files = {"a": "1\n", "b": "2\n", "c": {"text": "3\n", "executable": True}}
    history = note(
        "old", "Write.", reference=ran("echo 9 >a; echo 3 >c; touch d; gerp", files=files)
    )
    (problem,) = validate(tmp_path, history, task("a")).problems
    assert problem.startswith("ann/old: the trajectory, replayed, does not give")
    assert "a differs, b is missing, c is of kind file, not executable, d is left over" in problem
    assert "Command 1 failed" in problem


def test_what_cannot_be_replayed_is_counted_by_reason(tmp_path):
    edit = {"role": "assistant", "tool_calls": [{"name": "Edit", "arguments": {"path": "x"}}]}
    found = validate(
        tmp_path,
        task("logged", reference=ran("make -C /home/ann", replayable=False)),
        note("edited", "Edit.", reference={"messages": [edit]}),
        note("derived", "Write.", reference={"files": {"x": "1"}}),
    )
    assert (found.problems, found.replayed) == ((), 0)
    assert found.not_replayed == {
        "runs no command": 2,
        "recorded elsewhere": 1,
        "uses other tools than the shell": 1,
        "derived from its files": 1,
    }


def test_a_sample_replays_its_targets_and_their_links_only(tmp_path):
    broken = [note(name, "Write.", reference=ran("true", files={name: "1"})) for name in "xy"]
    targets = [task(name, depends_on=["x"], criteria=[{"text": "Good."}]) for name in "ab"]
    suite = write_suite(tmp_path, {"ann": [*broken, *targets]})
    found = weave.validate(suite, sandbox="bubblewrap", sample=1, progress=False)
    assert [problem[:6] for problem in found.problems] == ["ann/x:"]


def from_history(*quotes, **fields):
    criterion = {"text": "The right gate.", "evidence": "history", "quotes": list(quotes)}
    return task("a", **{"criteria": [criterion], "depends_on": ["gate"], **fields})


def examine(folder, target, **stream):
    suite = write_suite(folder, {"ann": {"tasks": [*HISTORY, target], **stream}})
    return examine_evidence(core_targets(weave.load_suite(suite)))


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        (from_history("river gate", instruction="Use the River Gate."), "also in the instruction"),
        (from_history("river gate", inputs={"a/b": "the river\ngate"}), "workspace, at a/b"),
        (from_history("river", inputs={"river.txt": ""}), "workspace, at river.txt"),
        (from_history(snippets=["river gate"], inputs={"c": "river gate"}), "workspace, at c"),
        (from_history("green tea"), "the quote 'green tea' is in no linked task"),
        (from_history("sea gate"), "is in no task of the history"),
        (from_history(depends_on=[]), "the task has no link"),
    ],
)
def test_history_only_evidence_is_in_a_link_and_nowhere_nearer(tmp_path, target, expected):
    ((_, problem),) = examine(tmp_path, target).problems
    assert expected in problem


def test_evidence_is_found_inside_a_workbook(tmp_path):
    (tmp_path / "ann").mkdir()
    with zipfile.ZipFile(tmp_path / "ann/book.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", "<t>river gate</t>" * 9)
    target = from_history("river gate", inputs={"book.xlsx": {"from": "book.xlsx"}})
    assert "at book.xlsx" in examine(tmp_path, target).problems[0][1]


def test_a_preference_is_traced_to_its_start_and_unquoted_evidence_is_counted(tmp_path):
    tea = {"id": "p", "text": "Tea.", "since": "tea", "evidence": "history", "quotes": ["green"]}
    found = examine(tmp_path, from_history(), preferences=[tea])
    assert (found.problems, found.quoted, found.unquoted) == ([], 1, 1)
