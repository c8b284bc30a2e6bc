"""Outside the guide, whose commands are run, the manual names only what the command has."""

import re
import shlex

import pytest
from typer import Context
from typer.main import get_command

from tests.docs.pages import GUIDE, HAND_WRITTEN, ROOT, blocks, commands, spans
from weave.cli.main import app
from weave.plugins import plugin_names, resolve
from weave.suite.importing import flag, importer_options

COMMANDS = get_command(app).commands
PAYS = re.compile(r"weave (run|recall|rescore|diagnose) .*--(\w+-)?(model|judge) (?!'?local/)")


def flags(name):
    if name == "import":
        importers = (resolve("importers", kind) for kind in plugin_names("importers"))
        return {"--out", *(flag(option) for each in importers for option in importer_options(each))}
    command = COMMANDS[name]
    return {each for option in command.get_params(Context(command)) for each in option.opts}


def unknown(line):
    """The words of a command line that the command does not know."""
    _, name, *rest = shlex.split(line, comments=True)
    if name not in COMMANDS:
        return {name}
    return {word for word in rest if word.startswith("--")} - {"--help", *flags(name)}


@pytest.mark.parametrize(
    ("line", "word"), [("weave walk", "walk"), ("weave run starter --memroy bm25", "--memroy")]
)
def test_a_wrong_line_would_be_noticed(line, word):
    assert unknown(line) == {word}


def test_every_command_exists_with_its_flags():
    lines = [
        (page, line)
        for page in HAND_WRITTEN
        for line in (*spans(page), *commands("".join(blocks(page, "sh"))))
        if re.match("weave [a-z]", line) and page not in (*GUIDE, "CHANGELOG.md")
    ]
    assert lines
    assert [(page, line) for page, line in lines if unknown(line)] == []


def test_every_flag_in_the_prose_is_some_programs():
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "scripts").glob("*.py"))
    known = {*re.findall(r'"(--[a-z-]+)"', scripts)}.union(*map(flags, COMMANDS))
    named = [
        (page, span.split()[0])
        for page in HAND_WRITTEN
        for span in spans(page)
        if re.match("--[a-z]", span) and page != "CHANGELOG.md"
    ]
    assert [(page, name) for page, name in named if name not in known] == []


def test_every_example_that_spends_money_has_a_limit():
    spending = [
        line
        for page in HAND_WRITTEN
        for line in commands("".join(blocks(page, "sh")))
        if PAYS.match(line)
    ]
    configs = [path.read_text("utf-8") for path in (ROOT / "configs").iterdir()]
    configs += [each for page in HAND_WRITTEN for each in blocks(page, "yaml") if "models:" in each]
    assert spending
    assert [each for each in (*spending, *configs) if not re.search("max.cost", each)] == []
