"""Keeps credentials out of stored files and off the screen.

A credential may have any name, so a setting is shown only if its value is known to be harmless.
Every other value is hidden, there and in any message that quotes it.
"""

import base64
import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote, unquote

from weave.tokens import count_tokens

__all__ = ["HIDDEN", "is_secret_name", "redact", "show"]

HIDDEN = "***"

_PUBLIC_NAMES = frozenset(
    {"api_key_env", "seed", "revision", "api_version", "api-version", "label"}
    | {"anthropic-beta", "anthropic-version", "openai-beta"}
)
# These only hide more: a password can be one ordinary word.
_PASSWORD_NAME = re.compile(
    r"(?i)(pass(word|wd|phrase|code)?|pwd?|secret|auth(orization)?|cookie|credentials?|\bpin"
    r"|api-?key)$"
)
_KEY_NAME = re.compile(r"(?i:(?:^|[_-]|api)(?:key|token)$)|[a-z](?:Key|Token)$")
_ENVELOPES = re.compile(r"(?i)(headers|query)$")

_NUMBER = re.compile(r"[+-]?\d{1,5}(\.\d+)*([eE][+-]?\d+)?|\d{1,6}000|\d{4}-\d\d-\d\d")
_URL = re.compile(
    r"[a-z][\w+.:-]{0,30}://(?:(?P<login>[^\s]*)@)?(?:[\w.-]*|\[[\da-f:]+\])(?::\d{1,5})?"
    r"(?P<path>/[^\s?#]*)?(?:[?#](?P<query>\S*))?"
)
# A password may hold a slash, and is then told from a path by not starting as a port does.
_LOGIN = re.compile(r"(?<=://)(?:[^/\s]+|[^/\s:@\[]*:(?!\d+/)[^\s@]+)(?=@)")
_PAIR = re.compile(
    r"""(?<![\w-])([\w-]++)["']?\s*[:=]\s*["']?(?=(?:\w+ )??([^\s"'&,{}()]{8,200}))"""
)
_OPTION = re.compile(r"""[?&]([\w.-]+)=([^\s&"'\]]+)""")
_COMMAND = re.compile(r"""command:([^\s"'].*?)["']?\s*$""", re.MULTILINE)
# A mapping of headers or of models, in braces or as the indented lines of YAML.
_MAPPING = re.compile(
    r"""(?i)(?:headers|query|named_models)["']?\s*[:=]"""
    r"(?:\s*\{([^{}]*)}|[ \t]*((\n[ \t]+)\S.*(?:\3.*|\n(?=\n))*))"
)
_ENTRY = re.compile(r"""\b(?!model\b)([\w-]++)["']?: *["']?([^\s"',{][^"',{}\n]*)""")
_WORD = re.compile(r"[\w+/=-]{6,}", re.ASCII)
_RANDOM = re.compile(
    r"(?<![^\W_])(?=[^\W_]*\d)(?=\d*[a-z])[^\W_]{16,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}",
    re.ASCII | re.IGNORECASE,
)
_VARIABLES = re.compile(r"[A-Z][A-Z\d_, ]*")
_SYNTAX = r"--[a-z-]+|\W+|@\{[^{}]+\}|\{\w+\}|\$\{?[A-Z_]+\}?|python[\d.]*"
# A scoped npm package, and a place that Weave fills in, as an MCP server's command has them.
_PACKAGE_OR_PLACE = re.compile(
    r"@[a-z-]+/[a-z-]+(@[\d.]+|@latest)?|\{(api_key|base_url)\}|\{folder\}[a-z/._-]{0,40}"
)
_MAX_WORDS = 2
_MAX_OTHER_CHARACTERS = 5
_SHORTEST_SECRET = 6
# Local servers take a stand-in for a key, such as "ollama", which messages must be free to say.
_SHORTEST_KEY = 8
_SHORTEST_REAL_KEY = 20

_hidden: set[str] = set()
"""All that `show` has hidden in this process."""


def show(name: str, value: object) -> str:
    """A setting's value for a label or a manifest, with all that may be a credential hidden."""
    data = _data(value)
    shown = _shown(name, data)
    if shown == data:
        return str(value)
    return shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False, default=str)


def show_argument(argument: str) -> str:
    """The same for an argument of our own command, such as a model or `command:...`."""
    before, found, command = argument.partition("command:")
    if found and "?" not in before:
        return before + found + show("command", command)
    name, mark, query = argument.partition("?")
    pairs = []
    for key, equals, value in (pair.partition("=") for pair in query.split("&")):
        shown = show(key, unquote(value)) if equals else show("", key)
        unchanged = shown == (unquote(value) if equals else key)
        pairs.append(key + equals + value if unchanged else f"{key}={shown}" if equals else shown)
    return _LOGIN.sub(HIDDEN, name) + mark + "&".join(pairs)


def without_credentials(name: str, value: Any, *, in_envelope: bool = False) -> Any:
    """A model's setting for its identity, which a new key must not change.

    Any other hidden value stays, since it may change the answers. So store only a hash of this.
    """
    in_envelope = in_envelope or bool(_ENVELOPES.search(name))
    if isinstance(value, Mapping):
        return {k: without_credentials(k, v, in_envelope=in_envelope) for k, v in value.items()}
    if in_envelope or is_secret_name(name) or name.startswith("aws_access_key"):
        return _shown(name, value)
    if isinstance(value, str) and (url := _URL.fullmatch(value)):
        start, stop = url.span("query") if url["query"] else (len(value), len(value))
        query = _without(value[start:stop], _private_in_query(value[start:stop]))
        return _LOGIN.sub(HIDDEN, value[:start]) + query
    return value


def redact(text: str, *also: str) -> str:
    """Text that other code wrote, such as an exception, without any credential that it quotes."""
    text = _LOGIN.sub(HIDDEN, hide_known(text, *also))
    named = (pair[2] for pair in _PAIR.finditer(text) if is_secret_name(pair[1]))
    unknown = (word for word in _WORD.findall(text) if _is_random(word))
    return _without(text, [*named, *unknown, *_private_in_settings(text)])


def hide_known(text: str, *also: str) -> str:
    """The text without these, hidden settings and the environment's values, whole or in part."""
    known = [*also, *_hidden]
    words = set(_WORD.findall(text))
    for name, value in os.environ.items():
        # Judging a value is slow, so only one that the text may quote is judged.
        if value not in sys.argv and any(_quotations(value, text, words)):
            private = _private_parts(name, value)
            known += (part for part in private if len(part) >= _SHORTEST_KEY or not _is_plain(part))
    found = [
        quotation
        for secret in known
        for quotation in _quotations(secret, text, words)
        if quotation == secret or not _is_ordinary(quotation)
    ]
    return _without(text, found)


class RedactingStream:
    """Stands in for stderr, where libraries print their warnings, logs and tracebacks."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(hide_known(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def is_secret_name(name: str) -> bool:
    """Whether this name says that its value is a credential. Any other may hold one too."""
    return _is_password_name(name) or bool(_KEY_NAME.search(name))


def environment_keys() -> dict[str, bytes]:
    """The value of each variable that holds a real key, by its name."""
    return {
        name: os.fsencode(value)
        for name, value in os.environ.items()
        if len(value) >= _SHORTEST_REAL_KEY and not _is_path(value)
        # Forty hex digits are a commit, which CI puts in variables and people in files.
        if is_secret_name(name) or (_is_random(value) and not re.fullmatch(r"[\da-f]{40}", value))
    }


def _is_password_name(name: str) -> bool:
    return bool(_PASSWORD_NAME.search(name.replace("_", "-")))


def _data(value: object) -> object:
    """The mapping or list that a text spells, or else the value."""
    try:
        return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value
    except (ValueError, RecursionError):
        return value


def _shown(name: str, value: object) -> object:
    if value is None or isinstance(value, bool | Enum | type):
        return value
    if isinstance(value, Mapping):
        return {
            HIDDEN if _is_random(str(key)) else key: _shown(str(key), item)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        items = [_shown(name, item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if not isinstance(value, str | int | float | os.PathLike):
        # A client or a settings object spells out its key when it is printed.
        return getattr(value, "__name__", type(value).__name__)
    private = _private_parts(name, str(value))
    _hidden.update(private)
    return _without(str(value), private) if private else value


@lru_cache(4096)
def _private_parts(name: str, text: str) -> tuple[str, ...]:
    if name.lower() in _PUBLIC_NAMES or text.lower() in ("", "true", "false") or _is_path(text):
        return ()
    if _PACKAGE_OR_PLACE.fullmatch(text) or (name == "env" and _VARIABLES.fullmatch(text)):
        return ()
    if url := _URL.fullmatch(text):
        login = url["login"] or ""
        segments = (each for each in (url["path"] or "").split("/") if not _is_plain(each))
        query = _private_in_query(url["query"] or "")
        password = unquote(login.partition(":")[2])
        # A short password would be found in the host's name too, so the whole login stands for it.
        extra = [password] if len(password) >= _SHORTEST_SECRET else []
        return tuple(filter(None, [login and f"//{login}@", *extra, *segments, *query]))
    if name == "command":
        return tuple(_private_in_command(text))
    # A short `sort_key` is no credential.
    is_named = is_secret_name(name) and (len(text) >= _SHORTEST_KEY or _is_password_name(name))
    return () if not is_named and (_is_plain(text) or _is_model_name(text)) else (text,)


def _private_in_settings(text: str) -> Iterator[str]:
    """A config file, or a quoted request, spells settings that this process was never given."""
    mappings = "\n".join(found[1] or found[2] or "" for found in _MAPPING.finditer(text))
    commands = [("command", command) for command in _COMMAND.findall(text)]
    for name, value in [*_OPTION.findall(text), *_ENTRY.findall(mappings), *commands]:
        yield from _private_parts(name, value.strip())


def _private_in_query(query: str) -> Iterator[str]:
    for name, equals, value in (pair.partition("=") for pair in query.split("&")):
        yield from _private_parts(name, value) if equals else _private_parts("", name)


def _private_in_command(command: str) -> Iterator[str]:
    try:
        words = shlex.split(command)
    except ValueError:
        words = [command]
    private: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        name, equals, value = word.partition("=")
        if equals and re.fullmatch(r"[A-Za-z_-]+", name):
            private += _private_parts(name, value)
        elif not shutil.which(word) and not re.fullmatch(_SYNTAX, word):
            private += _private_parts(before if before.startswith("-") else "", word)
    # Quotes and escapes can spell a word so that it is not found again.
    yield from private if all(part in command for part in private) else [command, *private]


def _is_path(text: str) -> bool:
    paths = [os.path.expanduser(each) for each in text.split(os.pathsep)]  # noqa: PTH111
    # Unlike Path.exists, this takes a text that is too long to be a name.
    return os.path.exists(paths[0]) and all(  # noqa: PTH110
        os.path.isabs(each) or os.path.exists(each)  # noqa: PTH110, PTH117
        for each in paths
    )


def _is_plain(text: str) -> bool:
    """Whether it is too easy to guess to be a credential, such as 0.5, `most_recent` or `bm25`."""
    if _NUMBER.fullmatch(text) or (re.fullmatch(r"\d{6,8}", text) and int(text) % 1024 == 0):
        return True
    if len(text) > 60 or re.search(r"[^\w ,.:/+-]|(?i:secret|passw|^bearer |^sk-)", text):
        return False
    words = others = 0
    for piece in re.findall(r"[^\W_]+", re.sub(r"\.[a-z]{1,4}$", "", text)):
        is_word = piece.isalpha() and (piece[1:].islower() or piece.isupper() or len(piece) < 3)
        if (is_word or not piece.isascii()) and count_tokens(f" {piece.lower()}") <= 2:
            words += 1
        else:
            others += len(piece)
    return words <= _MAX_WORDS and others <= _MAX_OTHER_CHARACTERS


def _is_ordinary(part: str) -> bool:
    """Whether a message may have this part of a hidden value for reasons of its own."""
    is_word = part.replace("_", "").isalpha() and 2 * count_tokens(part) < len(part)
    return is_word or _is_plain(part) or _is_path(part) or bool(_PACKAGE_OR_PLACE.fullmatch(part))


def _is_model_name(text: str) -> bool:
    provider, _, model = text.rpartition("/")
    return _is_plain(provider) and any(f'{mark}{model}":' in _model_list() for mark in '"/')


@cache
def _model_list() -> str:
    """litellm's table, as text, since importing litellm takes seconds."""
    package = find_spec("litellm")
    folder = Path(package.origin).parent if package and package.origin else Path()
    return "".join(path.read_text("utf-8") for path in folder.glob("model_prices*.json"))


def _is_random(word: str) -> bool:
    if not _WORD.fullmatch(word):
        return False
    # Dashes may part a key into short pieces. Its case still changes often, and it spells nothing.
    is_mixed = len(word) >= _SHORTEST_REAL_KEY and len(re.findall("[a-z][A-Z]", word)) > 2
    is_random = _RANDOM.search(word) or (is_mixed and 2 * count_tokens(word) > len(word))
    return bool(is_random) and not _is_path(word)


def _quotations(secret: str, text: str, words: set[str]) -> Iterator[str]:
    """A secret as messages spell it: whole, escaped, encoded, or one word or an end of it."""
    if len(secret) >= _SHORTEST_SECRET:
        raw = secret.encode(errors="replace")
        escaped = (repr(secret)[1:-1], json.dumps(secret)[1:-1], quote(raw, safe=""))
        spellings = (secret, secret.strip(), *escaped, base64.b64encode(raw).decode())
        yield from (each for each in spellings if each and each in text)
        yield from (word for word in words if word in secret)
        yield from (part for part in re.split(r"[\s=;,:\"'@]", secret) if part[7:] and part in text)


def _without(text: str, private: Iterable[str]) -> str:
    for part in sorted(set(private), key=lambda part: (-len(part), part)):
        is_login = part.startswith("//") and part.endswith("@")
        text = text.replace(part, f"//{HIDDEN}@" if is_login else HIDDEN)
    return text
