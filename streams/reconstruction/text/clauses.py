"""Splits what a person typed into clauses, and tells which of them ask for work.

The lists of words are English. Text in another language is taken to be a request, whole.
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


GENERAL_VERBS = _names("add update write put include")
_VERBS = GENERAL_VERBS | _names(
    "always never don't dont do avoid stop keep use prefer make remove delete rename name sort"
    " format document mention bump follow translate wrap indent remember ensure log order leave"
)
_TASK_VERBS = _names(
    "fix implement create build change refactor move replace set support allow show handle extract"
    " split convert migrate improve port rewrite want let's lets"
)
_GIT = _names("commit push merge pr land ship stage")
# These words steer the conversation or git, and a task's workspace has neither.
_PROCEDURE = _GIT | _names(
    "continue proceed resume go ahead on going carry retry try finish next yes yep yeah y sure ok"
    " okay no nope good great perfect nice thanks thank lgtm sounds looks works fine option"
    " first second third both one do doe let's lets clear recent changes change create open main"
    " 继续 好 好的 是 可以 提交"
)
_FILLERS = _names(
    "a an the this that these those it its them to of in for with and or but so then also too as"
    " well please pls now just can could would you your you're i we our my me is are be all"
    " when once done again always remember forgot forget sure don't-forget entry line file"
    " should must need needs accordingly afterwards"
)
_LEADS = "|".join(map(re.escape, sorted(_VERBS | _GIT | {"run", "then", "also", "please"})))
# With no list of a language's verbs, its "and" always begins a clause.
_FOREIGN_AND = "und|et|y|e|и"
_BREAK = re.compile(
    rf"\n|(?<=[.!?;])\s+|(?<=[。！？；，])|^(?:Then|Now): |\s(?=(?-i:{_FOREIGN_AND})\s)"
    rf"|(?:,\s+|\s[-+&–—]\s+|\s+(?=(?:and|then|but)\s))(?:(?:and|then|but)\s+)*(?=(?:{_LEADS})\b)",
    re.IGNORECASE | re.MULTILINE,
)
_BEFORE_A_CLAUSE = r"(?:[ \t,]*\b(?:and|then|but|also)\b|\s[-+&–—](?=\s))*[ \t,，]*"
# Chinese and Japanese set no space around a word, even one in Latin letters.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W{_UNSPACED}]"


def clauses(text: str) -> list[str]:
    """Split a text into clauses, word for word. Fenced blocks are left out."""
    prose = re.sub(r"(?s)```.*?(```|\Z)", "\n", text)
    parts = (part.strip(" \t\r.,;!。，；！") for part in _BREAK.split(prose))
    return [re.sub(r"(?i)^((and|then|also|but),?\s+)+", "", part) for part in parts if part]


def words_of(text: str) -> list[str]:
    """Split a text into words in lower case, without the endings of documents' names."""
    text = re.sub(r"\.(md|txt|rst)\b", "", text.casefold().replace("’", "'"))
    text = re.sub(r"\b(don'?t|do not|never) forget\b|\bmake sure\b", "remember", text)
    return re.findall(rf"[{_UNSPACED}]+|{_LETTER}+(?:['.]{_LETTER}+)*", text)


def topic_of(clause: str) -> frozenset[str]:
    """The words that tell one request from another, in the singular."""
    words = (word for word in words_of(clause) if word not in _FILLERS | GENERAL_VERBS)
    return frozenset(re.sub(r"(?<=\w\w[^s])s$", "", word) for word in words)


def is_imperative(clause: str) -> bool:
    """Whether it opens as an order about the work does."""
    return _opens_with(clause, _VERBS | {"forgot", "no"})


def sets_a_task(clause: str) -> bool:
    """Whether it opens as a request for some piece of work does."""
    return _opens_with(clause, _VERBS | _TASK_VERBS)


def is_bare(text: str) -> bool:
    """Whether it asks for nothing by itself, as "continue", "2" and "commit this" do."""
    words = words_of(re.sub(r"\[[\w ]*image[^\]]*\]", "", text, flags=re.IGNORECASE))
    return all((len(word) < 2 and word.isascii()) or _is_empty(word) for word in words)


def is_about_git(clause: str) -> bool:
    """Whether it only asks to commit or to push."""
    return is_bare(clause) and any(map(_is_git, words_of(clause)))


def without(text: str, parts: Iterable[str]) -> str:
    """The text without those parts, the words that join them on, and lines left with nothing."""
    for part in sorted(set(parts), key=len, reverse=True):
        whole = rf"(?!(?<={_LETTER}){_LETTER}){re.escape(part)}(?!(?<={_LETTER}){_LETTER})"
        pattern = re.compile(_BEFORE_A_CLAUSE + whole, re.IGNORECASE)
        lines = []
        for line in text.split("\n"):
            rest, found = pattern.subn("\0", line)
            if found:
                rest = re.sub(
                    r"(?:^|(?<=[.!?:。！？]))\0[ .,;!。，！]*(?:(?:and|then) +)*", " ", rest
                )
                rest = rest.replace("\0", "").strip()
            if not (found and is_bare(rest)):
                lines.append(rest)
        text = "\n".join(lines)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _opens_with(clause: str, openers: frozenset[str]) -> bool:
    lead = next((w for w in words_of(clause) if w in openers or w not in _FILLERS), "")
    return lead in openers and not is_bare(clause)


def _is_empty(word: str) -> bool:
    return word in _FILLERS or word in _PROCEDURE or _is_git(word)


def _is_git(word: str) -> bool:
    """Whether the word is about git. People often mistype "commit" and "push"."""
    return word in _GIT or bool(get_close_matches(word, ("commit", "push"), cutoff=0.88))
