"""Finds credentials: providers' keys by Kingfisher's rules, and the rest by what surrounds them.

Kingfisher scans offline. Its validator, which would ask each provider about a key, is never built.
"""

import re
from collections.abc import Iterator
from functools import cache

from kingfisher_sdk import Rules, Scanner

from streams.reconstruction.privacy.words import Span, is_known_word, is_placeholder
from weave.tokens import count_tokens

# A key may lie in a string, or have the line numbers of a tool's output, or be cut short.
PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn])*+"
    r"(?P<body>(?=[^()]{0,200}?[A-Za-z0-9+/]{30})"
    r"(?:(?:[^-(){}]|-(?!----)){40,20000}?(?=(?:\s|\\[rn]){0,20}-----END)"
    r"|(?:[^\n]{0,12}?[A-Za-z0-9+/=]{30,}+(?:\r?\n|\\n)?)+))"
)

_QUOTE = r"""\\?["'`]"""
_WORD = r"""[^\s"'`\\\u3000-\uffef]"""
# In `password: ""` and `ask("Password:"),` the quote opens no value.
_QUOTED = rf"(?P<quote>{_QUOTE})(?!(?P=quote)|\)[,;.])(?P<quoted>.{{1,2000}}?)(?P=quote)"
_VALUE = rf"(?:{_QUOTED}|(?P<value>{_WORD}{{1,400}}))"
_PASSWORD_IN_FULL = r"pa?ss?w(?:o?r)?d|pass(?:phrase|code)"
_PASSWORD = (
    rf"{_PASSWORD_IN_FULL}|(?<![a-z])(?:pass|pwd?|psk)|(?-i:(?<!BY|OM)PASS)"
    r"|secret(?:[_-]?key(?:_base)?)?"
)
_KEY = r"token|key|credentials?|auth(?:orization)?|cookie|session(?:_?id)?|sid|sig(?:nature)?|salt"
# Unlike other keys and tokens, these can only be credentials.
_SECRET_KEY = r"(?:api|access|auth|refresh|secret)[ _-]?(?:key|token)"
_ASSIGNED = re.compile(
    rf"(?:(?P<strong>{_PASSWORD})|{_KEY})(?:[_-]?(?:value|string|hash|prod|dev|test|old|new|\d+))?"
    rf"(?:{_QUOTE}]?)?(?P<joint>(?:: ?(?:str|string) )?\s{{0,40}}(?::=|=>|[!=]==?|[:=])\s{{0,40}}"
    rf"|, ?(?=[\"'])|\((?=[\"'])|>)(?=(?:[bru](?=[\"']))?{_VALUE})",
    re.IGNORECASE,
)
# Only a password stands in these places. Each goes with a word that its line must hold.
_PLACES = [
    (word, re.compile(pattern))
    for word, pattern in (
        ("://", r"://[^\s:/@\"']{0,100}:(?P<value>[^\s/\"']{1,200})@[\w\[$<{]"),
        ("://", r"://(?P<value>[\w-]{20,200})(?::[\w-]{0,20})?@\w"),
        ("curl", r"\s(?:-u|--user|--proxy-user)[ =]?[\"']?[^\s:\"']*:(?P<value>[^\s\"']+)"),
        ("mysql", rf"\s-p{_VALUE}"),
        ("mariadb", rf"\s-p{_VALUE}"),
        (
            "-p ",
            rf"\b(?:sshpass|(?:docker|podman|az) login|mongo\w*)\b[^|;&]{{0,200}}? -p {_VALUE}",
        ),
        ("redis-cli", rf"\s-a {_VALUE}"),
        ("pass", rf"--(?:[a-z]+-){{0,4}}pass(?:word|wd|phrase)?[ =](?!-){_VALUE}"),
        ("pass:", rf"-pass(?:in|out)? pass:{_VALUE}"),
        ("password", rf"(?:\b(?:machine|login) +\S+\s+|^[\s\d→]*)password[ \t]+{_VALUE}(?! [a-z])"),
        ("identified", rf"(?i)\b(?:user|grant) .{{1,200}} identified (?:with \w+ )?by {_VALUE}"),
        ("password '", r"(?i)\b(?:user|role) .{1,80} password '(?P<quoted>[^']+)'"),
        (
            "authorization",
            rf"(?i)authorization\W{{1,6}}(?:basic|token|api-?key|bot|ntlm) (?P<value>{_WORD}+)",
        ),
        ("密", r"(?:密码|密钥)\s*(?:[:：=]|是|为)\s*`?(?P<value>[!-_a-~]{6,})"),
        (",", rf"(?:auth ?= ?|Auth|\.login)\([\"'][^\"']{{1,80}}[\"'], ?(?=[\"']){_VALUE}"),
        ("echo", rf"\becho (?:-n )?{_VALUE} ?\| ?(?:sudo -S|.{{0,200}}--password-stdin)"),
        ("hook", r"/(?:api/webhooks/\d+|hooks\.slack\.com/\w+/\w+/\w+)/(?P<value>[\w-]{20,})"),
        ("/bot", r"/bot(?P<value>\d+:[\w-]{30,})"),
        ("口令", r"口令\s*(?:[:：=]|是|为)\s*`?(?P<value>[!-_a-~]{6,})"),
    )
]
# In these places, a value is a credential if it has both letters and digits.
_LIKELY_PLACES = [
    (word, re.compile(pattern, re.IGNORECASE))
    for word, pattern in (
        ("bearer", r"bearer (?P<value>[\w+/=.~-]{12,})"),
        ("cookie", r"[\s;:\"'`][\w.\[\]-]{1,200}=(?!=)(?P<value>[\w+/=.%:|-]{12,})"),
    )
]
_CANDIDATE = r"(?P<value>[\w+/@!#][^\s\"'`|\\\u3000-\uffef]{7,399})"
# A value that looks made up is a credential if it follows a label, whatever stands between them:
# the rest of a name, a few words, or the marks of a table, of Markdown or of XML.
_LABELLED = re.compile(
    rf"(?:(?P<password>{_PASSWORD_IN_FULL}|passwort|kennwort|mot de passe|contraseña|senha|пароль"
    rf"|パスワード|_pass(?![a-z]))(?:\((?=[\"']))?|(?P<secret_key>{_SECRET_KEY})"
    rf"|{_PASSWORD}|token|(?<![a-z])key|(?-i:Key)|apikey)"
    r"(?:[_-][a-z]+){0,3}(?: for \S+| is| ist| was| to|\W{1,5}value)?"
    rf"(?:\s\|\|?|[\s\"'`*:=：]){{1,8}}+(?={_CANDIDATE})",
    re.IGNORECASE,
)
# These have no label: the arguments of a command for secrets, and what follows "account /".
_COMMAND = re.compile(
    r"(?:passwd|\bsecrets?)(?: [\w-]{1,60}){0,3} (?=--?[a-zA-Z])(?P<rest>[^|;<>`]{1,400})"
)
_ARGUMENT = re.compile(rf"[ =][\"']?(?=[^\s=]*+(?:\s|=*$)){_CANDIDATE}")
_AFTER_AN_ACCOUNT = re.compile(
    r"(?:(?:\badmin|@[\w.-]{1,80}|(?:log ?in|cred)[^/]{1,40})[`*]{0,2} / [`*]{0,2}"
    rf"|(?:log ?in|cred)[^/]{{1,40}}\b(?:admin|root)/){_CANDIDATE}",
    re.IGNORECASE,
)
_NAME_THEN_VALUE = re.compile(r"""name"?: "?(\w+)"?,?\s+"?value"?: (\S+)""")
_PGPASS = re.compile(
    r"(?:^|[\s\"'→+])(?:[\w.-]+|\*):(?:\d{4,5}|\*):(?:[A-Za-z_][\w-]*|\*):(?:[A-Za-z_][\w.@-]*|\*)"
    r":(?P<value>[^\s\"']+)"
)
# A scanner's rules fix each key's length, and lag behind providers. So any word that chance made
# is taken for a key, but for a piece of encoded data, which has + or / beside it or = after it.
_BARE = re.compile(
    r"(?:(?<![\w+/\\-])|(?<=\\[nrt]))(?:A[KS]IA[A-Z0-9]{16}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*"
    r"|(?:key|token|secret|sk|sbp|pat)[_-](?:\w{1,6}[_-])?[0-9a-f]{32,}"
    r"|(?P<random>[\w-]{20,400}+))(?![\w+/=-])",
    re.ASCII,
)
_ENCODED_LINE = re.compile(r"\W*(\d+\W+)?(\w{64}|\w{76})\W*")
_LONG_WORD = re.compile(f"{_WORD}{{400,}}")
_LONG_RUN = re.compile(r"[\w-]{16}", re.ASCII)
_ID_PREFIX = re.compile(r"(sha\d+|(srv)?toolu|call|msg|req|resp|chatcmpl|rs|fc|file|user|org)[_-]")
_REFERENCE = re.compile(
    r"\$\{?[A-Z_]+\d?}?|\$[a-z_]+|\$[({].*|%\(?\w+[%)]s?|[<{\[(].*|[~.]*/[\w./-]*|\w+://.*|.*\.\.\..*"
    r"|.*\$?\{[\w.]+}.*|(?i:.*(xxxx|\*\*\*|your[_ -]|example|placeholder|redacted|change.?me).*)"
)
# The numbers in the names of types and algorithms.
_BITS = "8|16|32|64|128|256|384|512|1024|2048|4096|25519"
_CODE = re.compile(
    r"[!&*@]?[A-Za-z_$][\w$]*(\??\.[A-Za-z_$]|::|->|[(\[<]).*|[a-z-]+\d\d?\.\d[\w.-]*"
    rf"|[a-z]+({_BITS})(_[a-z]+)*|[A-Za-z]+({_BITS})([A-Z][a-z]+)+"
    r"|!+[A-Za-z_]+|:.+|[a-z]+\)\W*|#[\da-f]{6}|[+-]?[\d.]+%"
)
_NAME_OR_PATH = re.compile(rf"{_CODE.pattern}|.*[a-z\d][/=:].*")
_ABOUT_PASSWORDS = re.compile(r"(?i)pass(word|wd|phrase)|secret|token|\b(is|must|the|not|to|of)\b")
_TEST_PASSED = re.compile(r"(?<!\w)PASS:|(?<=X)PASS:|(?<!\w)(?i:pass) ?[:=] ?\d+\b")
# Outside quotes: the next setting, or what closes a sentence, a call, a link or a tag.
_AFTER_A_VALUE = re.compile(
    r"(&\w+=.*|;[\w ]+=.*|,[A-Za-z_]\w*[:=].*|;[A-Z]\w*|</.*|\)]\(.*|[,;.)}\]]+)$"
)
_DATED = re.compile(r"20\d\d-[01]\d-[0-3]\d")
_SHORTEST = 4
_SHORTEST_KEY = 12


@cache
def _scanner() -> Scanner:
    return Scanner(Rules(confidence="low"), base64=False)


def find_keys(text: str) -> set[str]:
    """The keys of known providers, and those labelled on the line above, in any text."""
    findings = _scanner().scan(text.replace("\0", " ").encode(errors="replace"))
    # The rules for commands and addresses take the user's name along with the password.
    found = {f.secret for f in findings if f.visible and not re.search("curl|-uri", f.rule_id)}
    for setting in _NAME_THEN_VALUE.findall(text):
        line = " ".join(setting)
        found.update(line[start:stop] for start, stop in _labelled(line))
    return {key for key in found if "\n" not in key and not _is_reference(key)}


def find_secrets(line: str) -> list[Span]:
    """Where one line has a credential that its label, its command or its prefix gives away."""
    lower = line.lower()
    spans = [*_assigned(line), *_labelled(line)] if _has_label(lower) else []
    spans += (span for span in _unlabelled(line) if _is_made_up(line[slice(*span)]))
    for word, pattern in _PLACES:
        if word in lower:
            spans += (
                s for s in map(_span, pattern.finditer(line)) if _is_password(line[slice(*s)])
            )
    for word, pattern in _LIKELY_PLACES:
        if word in lower:
            spans += (s for s in map(_span, pattern.finditer(line)) if _is_key(line[slice(*s)], 8))
    if line.count(":") >= 4:
        spans += (s for s in map(_span, _PGPASS.finditer(line)) if _is_password(line[slice(*s)]))
    for found in _BARE.finditer(line) if _LONG_RUN.search(line) else ():
        word = found["random"]
        is_id = word and (_ID_PREFIX.match(word) or _DATED.search(word))
        is_key = word and not is_id and re.search(r"\d", word) and _is_random(word)
        if not word or (is_key and not _ENCODED_LINE.fullmatch(line)):
            spans.append(found.span())
    # A value is judged by its beginning, or a line of many labels would take quadratic time.
    words = [word.span() for word in _LONG_WORD.finditer(line)] if len(line) > 400 else []
    return spans + [
        (long[0], stop)
        for start, stop in words
        if (long := next((s for s in spans if start <= s[0] < stop and s[1] - s[0] > 390), None))
    ]


def is_distinctive(secret: str) -> bool:
    """Whether it can mean nothing else, so that it may be replaced wherever it stands."""
    return len(secret) >= 8 and not (secret.isalpha() and count_tokens(f" {secret.lower()}") < 3)


_has_label = re.compile(
    "pas|pw|ps[skw]|secret|token|key|cred|auth|cookie|sess|si[dg]|salt|kennw|se[nñ]h?a|паро|パス"
).search


def _span(found: re.Match[str]) -> Span:
    if found.groupdict().get("quoted"):
        return found.span("quoted")
    kept = _AFTER_A_VALUE.sub("", found["value"])
    return found.start("value"), found.start("value") + len(kept)


def _assigned(line: str) -> Iterator[Span]:
    for found in _ASSIGNED.finditer(line):
        start, stop = _span(found)
        value, is_constant = line[start:stop], found[0].split(found["joint"])[0].isupper()
        if _TEST_PASSED.match(line, found.start()):
            continue
        if found["joint"] == ">" and not line.startswith("</", stop):
            continue
        if not found["quoted"] and _CODE.fullmatch(value) and not _is_random(value):
            continue
        if not found["strong"] or found["joint"].startswith((",", "(")):
            if _is_key(value, 8 if found["strong"] else _SHORTEST_KEY):
                yield start, stop
        elif not found["quoted"] and (words := re.match(r"[a-z]+( [a-z]+){2,}\s*$", line[start:])):
            if is_constant or (
                not _ABOUT_PASSWORDS.search(words[0]) and "phrase" in found["strong"]
            ):
                yield start, start + len(words[0].rstrip())
        elif _is_password(value) and _is_literal(value, found, is_constant):
            yield start, stop


def _labelled(line: str) -> Iterator[Span]:
    for found in _LABELLED.finditer(line):
        value = line[slice(*_span(found))]
        if found["password"]:
            is_secret = _is_made_up(value, plain_digits="2")
        else:
            is_secret = (bool(found["secret_key"]) or _is_key(value, 8)) and _is_made_up(value)
        if is_secret:
            yield _span(found)


def _unlabelled(line: str) -> Iterator[Span]:
    for command in _COMMAND.finditer(line) if " -" in line else ():
        yield from map(_span, _ARGUMENT.finditer(line, *command.span("rest")))
    if "/" in line:
        yield from map(_span, _AFTER_AN_ACCOUNT.finditer(line))


def _is_made_up(value: str, plain_digits: str = r"\d") -> bool:
    """Whether it has letters and digits, and is no term such as `ed25519_key` or `us-east-1`."""
    if len(value) < 8 or _DATED.search(value) or not _is_password(value):
        return False
    if _is_random(value):
        return True
    numbers, words = re.findall(r"\d+", value), re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", value)
    if not (numbers and words) or _NAME_OR_PATH.fullmatch(value):
        return False
    known = [word for word in words if len(word) > 2 and is_known_word(word.lower())]
    is_worded = re.fullmatch(r"[\w-]+", value) and 2 * len("".join(known)) >= len("".join(words))
    are_plain = all(re.fullmatch(f"{plain_digits}|{_BITS}", number) for number in numbers)
    return not (are_plain and (is_worded or any(len(number) > 2 for number in numbers)))


def _is_literal(value: str, found: re.Match[str], is_constant: bool) -> bool:
    """Whether a value after `password =` is one, and no variable, label or message."""
    if " " in value:
        is_message = value[0].isupper() or _ABOUT_PASSWORDS.search(value)
        return bool(re.fullmatch(r"[\w !'-]+", value)) and (is_constant or not is_message)
    if not re.fullmatch(r"[A-Za-z_.:/-]+[!?]?", value) or _is_random(value):
        return bool(found["quoted"]) or not re.fullmatch(r"[a-z_]+_[a-z]*\d?", value)
    is_setting = is_constant and found["joint"] in ("=", ": ") and not value.isupper()
    if re.fullmatch(r"[a-z]+(-[a-z]+){2,}", value) or is_setting:
        return is_constant or not _ABOUT_PASSWORDS.search(value)
    is_text = found["quoted"] or found["joint"] == ">"
    return bool(is_text and value.isalpha() and not _ABOUT_PASSWORDS.search(value))


def _is_reference(value: str) -> bool:
    """Whether it is a variable, a path or an example. One key in 64 begins as a path does."""
    is_encoded = re.fullmatch("/[A-Za-z0-9/]{15,}", value) and _is_random(value)
    return bool(_REFERENCE.fullmatch(value)) and not is_encoded


def _is_password(value: str) -> bool:
    return (
        len(value) >= _SHORTEST
        and max(value) < "\u0250"
        and "`" not in value
        and bool(re.search("[A-Za-z0-9]", value))
        and not _is_reference(value)
        and not is_placeholder(value)
        and not (value.isalpha() and is_known_word(value.lower()))
        and not (value.isdigit() and len(value) < 6)
    )


def _is_key(value: str, shortest: int) -> bool:
    """Under a name such as `key`, most values are no secret, so it must look made up."""
    if len(value) < shortest or " " in value or _DATED.search(value) or not _is_password(value):
        return False
    is_mixed = bool(re.search(r"\d", value) and re.search("[A-Za-z]", value))
    return (is_mixed and count_tokens(value[:200]) > 0.36 * len(value[:200])) or _is_random(value)


def _is_random(text: str) -> bool:
    """Words and names in code take far fewer tokens than chance does."""
    text = text[:200]
    has_both_cases = text != text.lower() and text != text.upper()
    return has_both_cases and len(text) >= 8 and count_tokens(text) > 0.55 * len(text)
