"""Sorts an agent's shell commands into exploration and execution, by rule."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import Literal

from weave.shell.syntax import Command, is_file, simple_commands

Kind = Literal["exploration", "execution", "other"]


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


READERS = _names(
    "[ [[ ack ag base64 bat cal cat cksum cmp column comm cut date df diff dir du egrep fgrep"
    " file fold grep head hexdump id iconv join jq less locate ls lsof man md5sum more nl od"
    " paste printenv ps pwd readlink realpath rev rg sed sha1sum sha256sum sort stat strings tac"
    " tail test tr tree type uname uniq wc whereis which whoami xxd yq zcat zgrep zipinfo"
)
INERT = _names(
    ": basename bc break case cd clear continue declare dirname echo exit export expr false for"
    " local popd printf pushd read return seq set shift shopt sleep true unset wait"
)
GIT_READERS = _names(
    "blame cat-file describe diff grep log ls-files ls-tree reflog rev-list rev-parse shortlog"
    " show status"
)
_GIT_LISTERS = _names("branch config remote tag")
_GIT_LISTING_FLAGS = _names("-a -l -r -v -vv --all --list --show-current")
_KEYWORDS = _names("! { } do done elif else esac fi if then until while")
# Programs that run another, each with those of its options that take a value.
_WRAPPERS = {
    "command": _names(""),
    "env": _names("-u -C"),
    "exec": _names("-a"),
    "nice": _names("-n"),
    "nohup": _names(""),
    "sudo": _names("-u -g"),
    "time": _names("-f"),
    "timeout": _names("-k -s"),
    "xargs": _names("-a -d -I -L -n -P"),
}
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=")
_AWK_STRING = re.compile(r'"(?:\\.|[^"\\])*"')
_AWK_BRACKETS = re.compile(r"\([^()]*\)")
_AWK_WRITES = re.compile(r"\bsystem\b|\bprintf?\b[^;{}\n]{0,500}[>|]|^inplace$")
# An argument with which a reader changes something.
_WRITING_ARGUMENTS = {
    "iconv": re.compile(r"^(-o|--output)"),
    "sed": re.compile(r"^(-[Enrsuz]*i|--in-place)|(^|[;/][gIp0-9]*)w \S+$"),
    "sort": re.compile(r"^(-[bdfghMnrsuV]*o|--output)"),
    "tree": re.compile(r"^-o$"),
    "yq": re.compile(r"^(-i|--in-?place)"),
}
# The start of the arguments with which any other program only looks.
_LOOKING_ARGUMENTS = {
    "command": re.compile(r"-[vV] "),
    "env": re.compile(r"$"),
    "npm": re.compile(r"(ls|list|view)\b"),
    "pdftotext": re.compile(r".* -$"),
    "pip": re.compile(r"(list|show|freeze)\b"),
    "pip3": re.compile(r"(list|show|freeze)\b"),
    "tar": re.compile(r"(-?[vzjJ]*t[vzjJf]*|--list) "),
    "unzip": re.compile(r"-[lp] "),
}


@dataclass(frozen=True)
class Action:
    """One call of the shell."""

    kind: Kind
    lookups: frozenset[tuple[str, ...]] = frozenset()
    """For exploration, the words of its commands, however they were quoted or spaced."""


def classify(script: str) -> Action:
    """A script is execution if a part changes or runs something, else exploration if one looks."""
    try:
        commands = simple_commands(script)
        kinds = [_kind_of_command(command) for command in commands]
    except RecursionError:
        return Action("execution")
    kind = _strongest(kinds)
    if kind != "exploration":
        return Action(kind)
    lookups = set()
    context: list[str] = []
    for command, its_kind in zip(commands, kinds, strict=True):
        # The same words look at something else from another folder, or in another loop.
        if command.words[:1] in (["cd"], ["for"]):
            context += command.words
        elif its_kind == "exploration":
            lookups.add((*context, *command.words, *command.reads))
    return Action(kind, frozenset(lookups))


def _strongest(kinds: Iterable[Kind]) -> Kind:
    order: tuple[Kind, ...] = ("other", "exploration", "execution")
    return max(kinds, key=order.index, default="other")


def _kind_of_command(command: Command) -> Kind:
    if command.writes:
        return "execution"
    return _strongest([_kind_of_words(command.words), "exploration" if command.reads else "other"])


def _kind_of_words(words: Sequence[str]) -> Kind:
    words = list(dropwhile(lambda word: word in _KEYWORDS or _ASSIGNMENT.match(word), words))
    if not words:
        return "other"
    program, arguments = words[0].rpartition("/")[2], words[1:]
    if program in INERT:
        return "other"
    if _only_looks(program, arguments):
        return "exploration"
    if program in _WRAPPERS:
        wrapped = _after_options(arguments, _WRAPPERS[program])
        return _kind_of_words(wrapped[1:] if program == "timeout" else wrapped)
    if program in _RULES:
        return _RULES[program](arguments)
    writing = _WRITING_ARGUMENTS.get(program)
    writes = writing is not None and any(map(writing.search, arguments))
    return "exploration" if program in READERS and not writes else "execution"


def _only_looks(program: str, arguments: list[str]) -> bool:
    looking = _LOOKING_ARGUMENTS.get(program)
    asks_about_it = arguments in (["--help"], ["--version"])
    return asks_about_it or bool(looking and looking.match(" ".join(arguments)))


def _after_options(arguments: list[str], with_value: frozenset[str]) -> list[str]:
    at = 0
    while at < len(arguments) and arguments[at].startswith("-"):
        at += 2 if arguments[at] in with_value else 1
    return arguments[at:]


def _awk(arguments: list[str]) -> Kind:
    """In a string or in brackets, `>` and `|` redirect nothing."""
    bare = [_AWK_BRACKETS.sub("", _AWK_STRING.sub("", argument)) for argument in arguments]
    return "execution" if any(map(_AWK_WRITES.search, bare)) else "exploration"


def _find(arguments: list[str]) -> Kind:
    kinds: list[Kind] = ["exploration"]
    for at, argument in enumerate(arguments):
        if argument in ("-delete", "-fls") or argument.startswith("-fprint"):
            kinds.append("execution")
        elif argument in ("-exec", "-execdir", "-ok"):
            run = takewhile(lambda word: word not in (";", "+"), arguments[at + 1 :])
            kinds.append(_kind_of_words(list(run)))
    return _strongest(kinds)


def _git(arguments: list[str]) -> Kind:
    verb, *rest = _after_options(arguments, _names("-C -c")) or ["status"]
    lists = verb in _GIT_LISTERS and _GIT_LISTING_FLAGS.issuperset(rest)
    return "exploration" if verb in GIT_READERS or lists else "execution"


def _shell(arguments: list[str]) -> Kind:
    if len(arguments) > 1 and re.fullmatch(r"-[a-z]*c", arguments[0]):
        return classify(arguments[1]).kind
    return "execution"


def _tee(arguments: list[str]) -> Kind:
    return "execution" if any(map(is_file, _after_options(arguments, _names("")))) else "other"


def _uniq(arguments: list[str]) -> Kind:
    """The second operand of `uniq` is a file that it writes."""
    operands = _after_options(arguments, _names("-f -s -w"))
    return "execution" if len(operands) > 1 else "exploration"


_RULES: dict[str, Callable[[list[str]], Kind]] = {
    "awk": _awk,
    "bash": _shell,
    "find": _find,
    "gawk": _awk,
    "git": _git,
    "sh": _shell,
    "tee": _tee,
    "uniq": _uniq,
}
