"""What a shell command did to files, told from its text. Nothing is ever run."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile
from posixpath import join, normpath

from streams.logs.effects import (
    UNFOLLOWED,
    Append,
    Copy,
    Effect,
    MakeExecutable,
    Remove,
    Run,
    Scratch,
    Unrebuildable,
    Write,
    edits_nothing,
    unfollowed,
)
from streams.logs.events import UNKNOWN_FOLDER
from streams.logs.patches import codex_patch
from weave.shell import Command, classify, simple_commands

_BRANCHES = re.compile(r"\|\||(?:^|[;&|\n])\s*(?:if|for|while|until|case)\s|\(\s*cd\s")
_EXPANDS = re.compile(r"[$`*?\[{~\\]")
_INTERPRETER = re.compile(r"python[\d.]*|node|ruby|perl|php")
# Programs that only run the rest of their command.
_RUNNERS = re.compile(
    r"(?:(?:uv|poetry|pipenv) run |(?:npx|bunx|pnpm exec|bundle exec|rtk(?: proxy)?|time|env|sudo) "
    r"|\S*python[\d.]* -m |timeout \d+\w? |\w+=\S* |(?:do|then|else|if|!) |\S*/)*"
)
# They leave caches and build products, which are no part of the work, or act on something else.
_HARMLESS = re.compile(
    r"(?:pytest|unittest|tox|mypy|pyright|flake8|pylint|ruff check|py_compile|jest|vitest|eslint"
    r"|tsc|rspec|phpunit|shellcheck|golangci-lint|playwright test|biome (?:check|lint|ci)"
    r"|\S+ (?:\S+ )*--(?:check|dry-run)|json\.tool"
    r"|(?:npm|pnpm|yarn|bun|deno|make|just|mise|turbo|nx)(?: --?\S+(?: \S*/\S*)?)*(?: run)? "
    r"(?:test|lint|check|type-?check|build|dev|start|outdated|audit|view|why)(?::(?!fix)\S+)?"
    r"|(?:go|cargo|dotnet|swift|mvn|gradlew?) (?:test|vet|check|clippy|build|verify|list|tree)"
    r"|git (?:(?:-[Cc] \S+|--no-pager) )*(?:add|commit|push|fetch|tag|branch|remote|config"
    r"|ls-remote|merge-base|check-ignore|for-each-ref|(?:stash|worktree) list"
    r"|(?:checkout -b|switch -c) \S+$)"
    r"|gh (?!\S+ (?:checkout|clone|download|sync))\S+|(?:docker|podman)(?: compose)? "
    r"(?:ps|logs|images|inspect|info|version|build|pull|stats)|kubectl (?:get|describe|logs)"
    r"|curl(?!.* (?:-\w*[oO](?! /dev/null)|--output))|mkdir|kill|pkill|pgrep|open|ping|dig|ss"
    r"|netstat|hostname|uptime|free|nproc|fd|tmux (?:ls|list-\S+|capture-pane))(?: |$)"
)
_MENDS = frozenset({"--fix", "--write", "--updateSnapshot", "--snapshot-update", "--update"})
_WRITING_CODE = re.compile(
    r"open\([^\n]*['\"][wax>]|['\"]r\+|[wW]rite|[sS]ave|dump\(|\.to_\w+\(|unlink|remove|rename"
    r"|\brm|copy|shutil|subprocess|child_process|system|popen|exec|inplace|touch|extract"
)


def may_write(program: str) -> bool:
    """Whether a program's own text has a sign of changing files."""
    return bool(_WRITING_CODE.search(program))


def shell_effects(script: str, folder: str) -> list[Effect]:
    """The effects of a script that succeeded. Raises Unrebuildable if they cannot be told."""
    try:
        commands = simple_commands(script)
    except RecursionError:
        raise Unrebuildable(UNFOLLOWED) from None
    effects: list[Effect] = []
    for command in commands:
        script = script.replace(command.document or "\0", "")
        if command.words[:1] in (["cd"], ["pushd"], ["popd"]):
            folder = _entered(folder, command.words[1:])
            continue
        try:
            effects += [located(effect, folder) for effect in _effects(command)]
        except Unrebuildable:
            raise unfollowed(_name(command.words)) from None
    if _BRANCHES.search(script) and not edits_nothing(effects):
        raise Unrebuildable(UNFOLLOWED)
    return effects


def located(effect: Effect, folder: str) -> Effect:
    """The effect with its paths starting from a folder."""
    if isinstance(effect, Copy):
        effect = replace(effect, to=_path(folder, effect.to))
    return replace(effect, path=_path(folder, effect.path))


def _path(folder: str, path: str) -> str:
    if re.match(r"/|[A-Za-z]:[\\/]", path):
        return path
    if folder == UNKNOWN_FOLDER:
        raise Unrebuildable(UNFOLLOWED)
    return join(folder, path)


def _entered(folder: str, arguments: list[str]) -> str:
    if len(arguments) != 1 or arguments[0] == "-" or _EXPANDS.search(arguments[0]):
        return UNKNOWN_FOLDER
    if folder == UNKNOWN_FOLDER and not arguments[0].startswith("/"):
        return UNKNOWN_FOLDER
    return normpath(join(folder, arguments[0]))


def _effects(command: Command) -> Iterator[Effect]:
    program, *arguments = command.words or [":"]
    document = command.document
    scratch = [path for path in command.writes if path.startswith("/tmp/")]
    yield from map(Scratch, scratch)
    if targets := [path for path in command.writes if path not in scratch]:
        if len(targets) > 1 or _EXPANDS.search(targets[0]):
            raise Unrebuildable(UNFOLLOWED)
        effect = Append if targets[0] in command.appends else Write
        yield effect(targets[0], _printed(program, arguments, document))
    elif program in ("apply_patch", "applypatch"):
        yield from codex_patch(document or "".join(arguments))
    elif program in ("rm", "mv", "cp", "chmod"):
        yield from _file_command(program, arguments)
    elif _is_harmless(command.words):
        return
    elif _INTERPRETER.fullmatch(program.rpartition("/")[2]):
        yield from _interpreted(arguments, document)
    else:
        raise Unrebuildable(UNFOLLOWED)


def _is_harmless(words: list[str]) -> bool:
    command = _without_runners(shlex.join(words))
    known = _HARMLESS.match(command) and _MENDS.isdisjoint(words)
    return bool(known) or any(classify(c).kind != "execution" for c in (shlex.join(words), command))


def _without_runners(command: str) -> str:
    return _RUNNERS.sub("", command, count=1)


def _name(words: list[str]) -> str:
    """The program, with its subcommand or its first flag. Other arguments may be private."""
    program, *arguments = _without_runners(" ".join(words)).split(" ")
    plain = takewhile(re.compile(r"[a-z][a-z:-]{1,11}|-[a-z]").fullmatch, arguments[:2])
    return " ".join([program[:30], *islice(plain, 2 if arguments[:1] == ["run"] else 1)])


def _printed(program: str, arguments: list[str], document: str | None) -> str:
    if program == "cat" and not arguments and document is not None:
        return document
    plain = not any(re.search(r"[$`\\*?]|^[-~]", word) for word in arguments)
    if program == "echo" and plain:
        return " ".join(arguments) + "\n"
    if program == "printf" and len(arguments) == 1:
        text = arguments[0].replace("\\n", "\n")
        if not re.search(r"[$`\\%]", text):
            return text
    raise Unrebuildable(UNFOLLOWED)


def _file_command(program: str, arguments: list[str]) -> Iterator[Effect]:
    paths = [word for word in arguments if not re.fullmatch("-[rRfv]+|--", word)]
    if any(path.startswith("-") or _EXPANDS.search(path) for path in paths):
        raise Unrebuildable(UNFOLLOWED)
    if program == "rm":
        yield from map(Remove, paths)
    elif program == "chmod" and paths[:1] in (["+x"], ["u+x"], ["a+x"], ["755"]):
        yield from map(MakeExecutable, paths[1:])
    elif program != "chmod" and len(paths) == 2:
        source, destination = paths
        into = destination.endswith(("/", "."))
        yield Copy(source, join(destination, source.rpartition("/")[2]) if into else destination)
        if program == "mv":
            yield Remove(source)
    else:
        raise Unrebuildable(UNFOLLOWED)


def _interpreted(arguments: list[str], document: str | None) -> Iterator[Effect]:
    if arguments and not arguments[0].startswith("-"):
        yield Run(arguments[0])
        return
    inline = arguments[1] if len(arguments) == 2 and arguments[0] in ("-c", "-e") else None
    program = document if arguments in ([], ["-"]) else inline
    if program is None or may_write(program):
        raise Unrebuildable(UNFOLLOWED)
