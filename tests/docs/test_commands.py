"""The manual names only what the command has, and all that it has."""

import re
import shlex
import tomllib

import pytest
from typer.main import get_command

import weave
from tests.docs.pages import PAGES, ROOT, blocks, read, spans
from weave.arms.kinds import control_names
from weave.cli.main import app
from weave.plugins import plugin_names, resolve
from weave.settings import RunConfig
from weave.suite.importing import flag, importer_options

COMMANDS = get_command(app).commands


def importer_flags(kind):
    return {"--out", "--help", *map(flag, importer_options(resolve("importers", kind)))}


def flags(command):
    if command == "import":
        return set().union(*map(importer_flags, plugin_names("importers"))) - {"--help"}
    return {flag for each in COMMANDS[command].params for flag in each.opts if flag[:2] == "--"}


def command_lines(page):
    for block in blocks(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            for part in line.split(" && "):
                if part.startswith("weave "):
                    yield part


def check_names(given):
    """The plug-ins that a parsed line names are installed."""
    for memory in given.get("memories") or ():
        name = memory.partition("?")[0]
        assert ":" in name or name in (*plugin_names("memories"), *control_names())
    assert {*(given.get("diagnostics") or ())} <= {*plugin_names("diagnostics")}
    assert given.get("rubric") in (None, "none", *plugin_names("rubrics"))
    assert given.get("sandbox") in (None, *plugin_names("sandboxes"))


def parse(line):
    _, command, *arguments = shlex.split(line, comments=True)
    if command == "import":
        assert {word for word in arguments if word[:2] == "--"} <= importer_flags(arguments[0])
    check_names(COMMANDS[command].make_context(command, arguments).params)


@pytest.mark.parametrize("page", [page for page in PAGES if any(command_lines(page))])
def test_every_command_line_parses(page):
    for line in command_lines(page):
        print(line)
        parse(line)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("weave walk starter", "walk"),
        ("weave run starter --memroy bm25", "No such option"),
        ("weave run starter --memory bm26", "bm26"),
        ("weave import harbor tasks --out suite --since 2026", "since"),
    ],
)
def test_a_wrong_line_would_be_noticed(line, said):
    with pytest.raises(Exception, match=said):
        parse(line)


def test_every_command_in_the_prose_exists_with_its_flags():
    mentions = [(page, s) for page in PAGES for s in spans(page) if re.match("weave [a-z]", s)]
    assert mentions
    for page, mention in mentions:
        command = mention.split()[1]
        assert command in COMMANDS, (page, mention)
        assert {*re.findall(r"--[a-z-]+", mention)} <= {"--help", *flags(command)}, (page, mention)


def test_every_flag_in_the_prose_is_some_programs():
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "scripts").glob("*.py"))
    others = {"--help", "--version", "--num-cpus", *re.findall(r'"(--[a-z-]+)"', scripts)}
    known = others.union(*map(flags, COMMANDS))
    named = [(page, s.split()[0]) for page in PAGES for s in spans(page) if re.match("--[a-z]", s)]
    assert [(page, flag) for page, flag in named if flag not in known] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_table_of_commands_has_each_with_its_flags(command):
    row = re.search(rf"^\| `{command}[ `].*?\|(.*?)\|", read("docs/running.md"), re.M)
    listed, unlisted = {*re.findall(r"`(--[a-z-]+)`", row[1])}, {"--json"}
    if command in ("run", "recall"):
        settings = (
            each for each in COMMANDS[command].params if each.name in RunConfig.model_fields
        )
        unlisted |= {flag for each in settings for flag in each.opts}
    if command == "import":
        manual = "".join(map(read, PAGES))
        unlisted |= {flag for flag in flags(command) - listed if re.search(rf"{flag}[ `]", manual)}
    assert listed == flags(command) - unlisted


def test_every_setting_memory_extra_and_public_name_is_documented():
    project = tomllib.loads(read("pyproject.toml"))["project"]
    for page, names in (
        ("docs/running.md", RunConfig.model_fields),
        ("docs/memories.md", plugin_names("memories")),
        ("docs/install.md", project["optional-dependencies"]),
        ("docs/contributing.md", project["entry-points"]),
    ):
        assert [name for name in names if name not in spans(page)] == [], page
    manual = "".join(map(read, PAGES))
    assert [name for name in weave.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []
