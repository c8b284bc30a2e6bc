"""Splits a shell script into its simple commands, without running it. Any text is accepted."""

import re
from dataclasses import dataclass, field

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

UNREADABLE = "(unreadable)"
"""The program of the command that stands for whatever does not parse."""

_BASH = Language(tree_sitter_bash.language())
_NOT_FILES = re.compile(r"/dev/(null|stdout|stderr|tty|fd/[0-9]+)")
_LITERAL_DOCUMENT = re.compile(rb"""(<<(-)?[ \t]*(['"])(\w+)\3.*\n)((?:.*\n)*?)(?=(?(2)\t*)\4\n)""")
_TO_ASCII = bytes(range(128)) + b"x" * 128
_SIMPLE = ("command", "declaration_command", "unset_command", "variable_assignment")
_JOINED = ("list", "pipeline", "negated_command", "redirected_statement")


@dataclass
class Command:
    """One program with its arguments, unquoted, and the files that are redirected."""

    words: list[str] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    writes: list[str] = field(default_factory=list)
    appends: list[str] = field(default_factory=list)
    """Those of `writes` that are opened with `>>`."""
    document: str | None = None
    """The text of its here-document, unless the shell would alter that."""


def simple_commands(script: str) -> list[Command]:
    """List the commands, with those inside pipelines, lists, subshells and substitutions."""
    source = f"{script}\n".replace("\0", " ").encode(errors="replace")
    # The grammar ends a here-document at any line that starts like its marker, and crashes on some
    # characters beyond ASCII. So it parses a masked copy, and the nodes then read the true text.
    buffer = bytearray(_LITERAL_DOCUMENT.sub(_dotted, source).translate(_TO_ASCII))
    root = Parser(_BASH).parse(buffer).root_node
    buffer[:] = source
    commands: list[Command] = []
    try:
        _read(root, commands)
    except RecursionError:
        return [Command([UNREADABLE])]
    return [*commands, Command([UNREADABLE])] if root.has_error else commands


def is_file(path: str) -> bool:
    """Whether writing to a path leaves anything behind."""
    return not _NOT_FILES.fullmatch(path)


def _dotted(document: re.Match[bytes]) -> bytes:
    return document[1] + re.sub(rb".", b".", document[5])


def _read(node: Node, commands: list[Command]) -> Command | None:
    """Add the node's commands, and return the one to which a redirection after it belongs."""
    own = None
    if node.type in (*_SIMPLE, "test_command", "for_statement"):
        own = Command(_words(node))
        commands.append(own)
    for child in node.named_children:
        if child.type.endswith("_redirect"):
            if own is None:
                commands.append(own := Command())
            _redirect(child, own, commands)
        elif node.type in _SIMPLE and child.type == "variable_assignment":
            for part in child.named_children:
                _read(part, commands)
        else:
            last = _read(child, commands)
            own = last if node.type in _JOINED else own
    return None if node.type == "for_statement" else own


def _words(node: Node) -> list[str]:
    if node.type == "for_statement":
        return ["for", *(_unquoted(each) for each in node.children[1:-1] if each.type != ";")]
    if node.type in ("test_command", "variable_assignment"):
        return _text(node).split() if node.type == "test_command" else [_unquoted(node)]
    parts = (each for each in node.children if not each.type.endswith("_redirect"))
    return [_unquoted(each) for each in parts if each.type != "process_substitution"]


def _redirect(node: Node, command: Command, commands: list[Command]) -> None:
    """The grammar puts the rest of the line into a redirection: arguments, and even commands."""
    operator = next((each.type for each in node.children if not each.is_named), "")
    targets = node.children_by_field_name("destination")
    later = [*targets[1:], *node.children_by_field_name("argument")]
    command.words += map(_unquoted, later)
    path = _unquoted(targets[0]) if targets and targets[0].type != "process_substitution" else ""
    is_descriptor = operator == ">&" and (path.isdigit() or path == "-")
    if operator == "<" and path:
        command.reads.append(path)
    elif ">" in operator and path and is_file(path) and not is_descriptor:
        command.writes.append(path)
        command.appends += [path] if operator.endswith(">>") else []
    elif operator == "<<":
        command.document = _document(node)
    for child in node.named_children:
        if child.type.endswith("_redirect"):
            _redirect(child, command, commands)
        else:
            _read(child, commands)


def _document(node: Node) -> str | None:
    parts = {each.type: _text(each) for each in node.children}
    # The grammar's own body leaves out the blanks with which it starts.
    whole = _text(node).removesuffix(parts.get("heredoc_end", ""))
    head = whole.removesuffix(parts.get("heredoc_body", ""))
    body = whole[len(head.rstrip()) :].partition("\n")[2]
    is_quoted = re.search(r"['\"\\]", parts.get("heredoc_start", ""))
    return body if is_quoted or not re.search(r"[$`\\]", body) else None


def _unquoted(node: Node) -> str:
    """An expansion is kept as it is written."""
    text = _text(node)
    if node.type in ("command_name", "concatenation", "variable_assignment"):
        return "".join(map(_unquoted, node.children))
    if node.type == "raw_string":
        return text[1:-1]
    if node.type == "string":
        return re.sub(r'\\(?:\n|([$`"\\]))', r"\1", text[1:-1])
    return re.sub(r"\\(?:\n|(.))", r"\1", text) if node.type == "word" else text


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
