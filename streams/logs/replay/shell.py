"""Replays a shell script on a workspace, as far as its text tells. Nothing is ever run."""

import re
import shlex
from itertools import islice, takewhile
from posixpath import basename, join, normpath

from streams.logs.events import UNKNOWN_FOLDER
from streams.logs.replay.patches import replay_codex_patch
from streams.logs.replay.workspace import Unrebuildable, Workspace
from streams.reconstruction.reasons import Reason
from weave.shell import Command, classify, simple_commands

_BRANCHES = re.compile(r"\|\||(?:^|[;&|\n])\s*(?:if|for|while|until|case)\s|\(\s*cd\s")
_EXPANDS = re.compile(r"[$`*?\[{~\\]")
_INTERPRETER = re.compile(r"python[\d.]*|node|ruby|perl|php")
# Programs that only run the rest of their command.
_RUNNERS = re.compile(
    r"(?:(?:uv|poetry|pipenv) run |(?:npx|bunx|pnpm exec|bundle exec|rtk(?: proxy)?|time|env|sudo) "
    r"|\S*python[\d.]* -m |timeout \d+\w? |\w+=\S* |(?:do|then|else|if|!) |\S*/)*"
)
# These leave only caches and build products, or act on something other than the files.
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


def replay_script(script: str, workspace: Workspace) -> bool:
    """Replay a script as if it succeeded, and return whether it edits any file."""
    edits = False
    for command in simple_commands(script):
        script = script.replace(command.document or "\0", "")
        try:
            edits |= _replay(command, workspace)
        except Unrebuildable as error:
            if error.reason is Reason.UNFOLLOWED:
                error.command = error.command or _name(command.words)
            raise
    if edits and _BRANCHES.search(script):
        raise Unrebuildable(Reason.UNFOLLOWED)
    return edits


def _entered(folder: str, arguments: list[str]) -> str:
    if len(arguments) != 1 or arguments[0] == "-" or _EXPANDS.search(arguments[0]):
        return UNKNOWN_FOLDER
    if folder == UNKNOWN_FOLDER and not arguments[0].startswith("/"):
        return UNKNOWN_FOLDER
    return normpath(join(folder, arguments[0]))


def _replay(command: Command, workspace: Workspace) -> bool:
    program, *arguments = command.words or [":"]
    document = command.document
    scratch = [path for path in command.writes if path.startswith("/tmp/")]
    for path in scratch:
        workspace.forget(path)
    if program in ("cd", "pushd", "popd"):
        workspace.folder = _entered(workspace.folder, arguments)
        return False
    if targets := [path for path in command.writes if path not in scratch]:
        if len(targets) > 1 or _EXPANDS.search(targets[0]):
            raise Unrebuildable(Reason.UNFOLLOWED)
        put = workspace.append if targets[0] in command.appends else workspace.write
        put(targets[0], _printed(program, arguments, document))
    elif program in ("apply_patch", "applypatch"):
        replay_codex_patch(document or "".join(arguments), workspace)
    elif program in ("rm", "mv", "cp", "chmod"):
        _file_command(program, arguments, workspace)
    elif _is_harmless(command.words):
        return False
    elif _INTERPRETER.fullmatch(program.rpartition("/")[2]):
        _require_no_writing(arguments, document, workspace)
        return False
    else:
        raise Unrebuildable(Reason.UNFOLLOWED)
    return True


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
    raise Unrebuildable(Reason.UNFOLLOWED)


def _file_command(program: str, arguments: list[str], workspace: Workspace) -> None:
    paths = [word for word in arguments if not re.fullmatch("-[rRfv]+|--", word)]
    if any(path.startswith("-") or _EXPANDS.search(path) for path in paths):
        raise Unrebuildable(Reason.UNFOLLOWED)
    if program == "rm":
        for path in paths:
            workspace.remove(path)
    elif program == "chmod" and paths[:1] in (["+x"], ["u+x"], ["a+x"], ["755"]):
        for path in paths[1:]:
            workspace.make_executable(path)
    elif program != "chmod" and len(paths) == 2:
        source, destination = paths
        into = destination.endswith(("/", "."))
        workspace.copy(source, join(destination, basename(source)) if into else destination)
        if program == "mv":
            workspace.remove(source)
    else:
        raise Unrebuildable(Reason.UNFOLLOWED)


def _require_no_writing(arguments: list[str], document: str | None, workspace: Workspace) -> None:
    """An interpreter's program must be known, and have no sign of changing files."""
    is_file = bool(arguments) and not arguments[0].startswith("-")
    inline = arguments[1] if len(arguments) == 2 and arguments[0] in ("-c", "-e") else None
    given = document if arguments in ([], ["-"]) else inline
    program = workspace.text(arguments[0]) if is_file else given
    if program is None or _WRITING_CODE.search(program):
        raise Unrebuildable(Reason.UNFOLLOWED, "a script" if is_file else None)
