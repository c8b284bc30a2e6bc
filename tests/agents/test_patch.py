"""What a switch adds to an agent."""

import os

import pytest

from tests.support.scripted_server import bash
from weave.agents.contract import AgentLimits
from weave.agents.patch import NO_PATCH, AgentPatch, read_patch
from weave.agents.provided import Provided
from weave.agents.shell import ShellAgent
from weave.errors import InputError


@pytest.fixture
def kit(tmp_path):
    files = {
        "skills/memo/SKILL.md": "---\nname: memo\ndescription: >\n  On memos.\n---\nSign.",
        "skills/memo/template.txt": "Dear all",
        "skills/dates.md": "Write dates in full.",
        "tools/answer": "#!/bin/sh\n# description: Prints the answer.\necho 42\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def whole(kit):
    return read_patch(instructions="Be terse.", skills=[kit / "skills"], tools=[kit / "tools"])


@pytest.mark.parametrize("where", ["bubblewrap", pytest.param("busybox", marks=pytest.mark.docker)])
def test_skills_and_tools_are_announced_usable_and_not_in_the_workspace(attempt, kit, where):
    use = "answer > out.txt; cat /weave/skills/memo/template.txt >> out.txt; rm /weave/tools/answer"
    done, files = attempt(
        "shell", [bash(use), bash("answer"), "Done."], patch=whole(kit), where=where
    )
    assert files == {"out.txt": "42\nDear all"}
    assert done.messages[-2].content == "42\n"
    assert done.messages[2].tool_calls[0].arguments == {"command": use}
    told = done.messages[0].content
    assert "Be terse." in told and "- answer: Prints the answer." in told
    assert "- /weave/skills/memo/SKILL.md: On memos." in told
    assert "- /weave/skills/dates.md" in told and "template.txt" not in told


def test_with_no_shell_only_the_instructions_are_told(kit):
    assert whole(kit).announcement(has_shell=False) == "Be terse."


def test_an_empty_patch_changes_nothing_and_any_edit_changes_the_identity(kit):
    def identity(patch):
        return Provided(ShellAgent(), None, "model", AgentLimits(), patch).identity

    assert read_patch(instructions=" \n") == NO_PATCH
    assert (NO_PATCH.identity, NO_PATCH.announcement(True)) == ((), "")
    before = whole(kit)
    assert identity(AgentPatch.model_validate_json(before.model_dump_json())) == identity(before)
    (kit / "skills/memo/template.txt").write_text("Dear you")
    assert identity(NO_PATCH) != identity(before) != identity(whole(kit))


def test_patches_add_up_unless_their_files_clash(kit):
    skills, tools = read_patch(skills=[kit / "skills"]), read_patch(tools=[kit / "tools"])
    assert read_patch(instructions="Be terse.") + skills + tools + skills == whole(kit)
    (kit / "dates.md").write_text("Write dates short.")
    with pytest.raises(InputError, match=r"skills/dates\.md"):
        skills + read_patch(skills=[kit / "dates.md"])


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.write_text("echo 1"), "#! line"),
        (lambda path: path.write_bytes(b"#!/bin/sh\r\necho 1"), "line endings"),
        (lambda path: path.symlink_to("../skills/dates.md"), "link"),
        (lambda path: path.symlink_to("."), "link"),
        (os.mkfifo, "neither a file nor a folder"),
    ],
)
def test_a_tool_that_could_not_run_is_refused(kit, spoil, said):
    spoil(kit / "tools" / "other")
    with pytest.raises(InputError, match=said):
        read_patch(tools=[kit / "tools"])
