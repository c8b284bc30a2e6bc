"""Whether a text gives a fact, so that a careful reader would take the right value from it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import Literal, Protocol

from weave.suite.mentions import Reading, Span
from weave.suite.schema import Fact

Status = Literal["given", "ambiguous", "unscoped", "stale", "absent"]

_SOME_WORDS = (
    r"[ :\"'`*(]*(?:(?:use|using|gets?|has|be|the|an?|to|at|of|it|is|was) |用|是|为)*[\"'`*$€£¥]*$"
)
_DENIED = re.compile(
    r"(?:\b(?:not|no longer|instead of|rather than|previously|formerly|used to|replac(?:es|ing))"
    rf"|n't|不是|不再|不要|不用|而非|原来|以前|此前){_SOME_WORDS}"
)
_CHANGED_TO = r"\b(?:changed to|updated to)\b|改为|改成|调整为|变更为|更新为|换成"
_REPLACED = re.compile(
    r"(?:[^\n\d;,]{0,12}?|[^\n\d;,]{0,2}, (?:(?:and|but|which|it|is|was|now|then) |[已现后来被])*)"
    rf"(?:->|→|=>|\b(?:replaced by|superseded|no longer)\b|作废|{_CHANGED_TO})"
)
_PAST = r"\b(?:was|were|had|old|earlier|previous(?:ly)?)\b|之前|原先|原为|曾|旧"
# Some words may lead up to the value, as in "from a discount of 5%".
_LEFT_BEHIND = re.compile(
    rf"(?:{_PAST}|\b(?:from|over|instead of|superseding|replac(?:es|ing))|从|由|取代)"
    rf"(?: an? [a-z ]+| value|[一-鿿]+)?{_SOME_WORDS}"
)
_LIMITED = re.compile(
    r"\b(?:until|this once|one-off|only once|one occasion|outdated|rejected|refused|declined|"
    r"turned down|unconfirmed|by mistake|mistakenly|"
    r"(?:not|never) (?:been )?(?:accepted|adopted|agreed|approved|confirmed|granted))\b"
    r"|仅此|只此|只限|一次性|否决|拒绝|误写|误填|(?:未|没有?)[获被经]?(?:同意|批准|确认|采纳|采用)"
)
_PRESENT = re.compile(rf"\b(?:now|current(?:ly)?|later)\b|现在|目前|后来|今后|以后|{_CHANGED_TO}")
_REMOVED_LINE = re.compile(r"(?:-[^\n]*\n){1,8}\+")
_OR = r"(?:,? or |或者?|还是)"
_SEPARATOR = rf"(?:{_OR}|,? and |和| ?[,;/|、] ?|\s+(?:[-*] )?)"
_LEAST_CONTEXT = 8
_SENTENCE_BYTES = 36
_LOOK_BEHIND = 48
_LONGEST_ROW = 5
_SAME_LINE, _UNDER_A_TITLE, _NEARBY = range(3)


class History(Protocol):
    """Tells the words of earlier tasks, in folded text, from a memory's own."""

    def laid_down(self, words: str) -> bool:
        """Whether they stand in the task that put the value in force."""

    def recorded(self, words: str, task: str | None) -> bool:
        """Whether they stand in that earlier task, or with none named in any."""

    def is_about_scope(self, task: str | None) -> bool:
        """Whether that earlier task itself needed a fact of the same scope."""

    @property
    def other_scopes(self) -> Iterable[str]:
        """What a value could belong to in place of the fact's own scope, such as other clients."""


def read_fact(fact: Fact, reading: Reading, history: History) -> Status:
    """What a careful reader would make of a text."""
    return _Reader(fact, reading, history).status()


class _Reader:
    """Weighs each mention of the value against the mentions of wrong ones."""

    def __init__(self, fact: Fact, reading: Reading, history: History) -> None:
        self._fact, self._reading, self._history = fact, reading, history
        self._copied: dict[Span, bool] = {}
        right, stale, rivals = map(reading.find, (fact.value, fact.stale, fact.rivals))
        # The value "net 30" is not mentioned by the stale "net 30 from month end", and vice versa.
        self._right = _outside(right, sorted(stale + rivals))
        self._stale = set(_outside(stale, right))
        self._wrong = sorted({*self._stale, *_outside(rivals, right)})
        self._scopes = reading.find(fact.about) if right or stale else []

    def status(self) -> Status:
        if not self._right and not self._stale:
            return "absent"
        right = [span for span in self._right if not self._is_denied(span)]
        wrong = [span for span in self._wrong if not self._is_set_aside(span)]
        # A summary may tell all in the past tense, which then sets no value apart.
        if not right or not all(map(self._is_left_behind, right)):
            wrong = list(filterfalse(self._is_left_behind, wrong))
        ties = self._ties(sorted(right + wrong))
        against = {span: ties[span] for span in wrong if span in ties}
        if any(self._stands(span, ties.get(span), against) for span in self._right):
            return "given"
        if any(span in ties for span in right):
            return "ambiguous"
        if self._stale & against.keys():
            return "stale"
        return "unscoped" if right else "absent"

    def _stands(self, span: Span, tie: int | None, against: dict[Span, int]) -> bool:
        reading = self._reading
        if self._is_in_scope(span) and self._is_as_first_said(span):
            # The suite is fair, so its own words settle every rival. A stale value needs a date.
            dated = reading.date(span) is not None
            passage = reading.around(span)
            doubts = [
                other
                for other in against
                if other in self._stale and not dated and not passage.holds(other)
            ]
        elif tie is None or self._is_listed(span):
            return False
        else:
            doubts = [other for other, closeness in against.items() if closeness <= tie]
        return all(self._is_later(span, other) for other in doubts) and not self._has_twins(span)

    def _ties(self, candidates: Sequence[Span]) -> dict[Span, int]:
        """Each mention of the scope is tied to the candidates in the least passage that has any."""
        if not self._fact.about:
            return dict.fromkeys(candidates, _SAME_LINE)
        ties = {span: _UNDER_A_TITLE for span in candidates if self._is_under_scope(span)}
        # Nothing is tied across tasks, and a long recall names the scope in many others.
        section = self._reading.section
        tasks = {section(span).task for span in candidates}
        for scope in (each for each in self._scopes if section(each).task in tasks):
            for closeness, found in self._neighbours(scope, candidates):
                for span in found:
                    ties[span] = min(closeness, ties.get(span, closeness))
                if found:
                    break
        return ties

    def _neighbours(
        self, scope: Span, candidates: Sequence[Span]
    ) -> Iterator[tuple[int, list[Span]]]:
        reading = self._reading
        if in_line := _inside(candidates, reading.line(scope)):
            yield _SAME_LINE, _inside(in_line, reading.clause(scope))
            yield _SAME_LINE, _inside(in_line, reading.sentence(scope))
            yield _SAME_LINE, self._borrowing(scope, in_line)
        # A row of a table says nothing of the other rows.
        if reading.is_in_a_table(scope):
            return
        yield _NEARBY, self._borrowing(scope, _inside(candidates, reading.around(scope)))
        if task := reading.section(scope).task:
            same_task = (span for span in candidates if reading.section(span).task == task)
            yield _NEARBY, self._borrowing(scope, filterfalse(reading.is_in_a_table, same_task))

    def _borrowing(self, scope: Span, candidates: Iterable[Span]) -> list[Span]:
        """Those that may take their scope from another sentence.

        A summary's sentences go on from each other, and a letter's from its address.
        """
        return [
            span
            for span in candidates
            if not self._meet_by_chance(span, scope) and not self._has_another_scope(span)
        ]

    def _meet_by_chance(self, span: Span, scope: Span) -> bool:
        """Two whole sentences that were copied mostly do, except in work that had this scope."""
        is_in_work = self._history.is_about_scope(self._reading.section(span).task)
        return not is_in_work and self._is_copied(span) and self._is_copied(scope)

    def _has_another_scope(self, span: Span) -> bool:
        return bool(self._other_scopes([self._reading.sentence(span), *self._reading.titles(span)]))

    def _is_under_scope(self, span: Span) -> bool:
        """Whether a title names the scope, and nothing nearer to it names another."""
        passed = [self._reading.sentence(span)]
        for title in self._reading.titles(span):
            if scopes := _inside(self._scopes, title):
                by_chance = self._meet_by_chance(span, scopes[0])
                # A nickname is itself a scope, and may be listed under the name that it stands for.
                return not by_chance and self._other_scopes(passed) <= {span}
            passed.append(title)
        return False

    def _other_scopes(self, passages: Iterable[Span]) -> set[Span]:
        names = self._history.other_scopes
        return {span for passage in passages for span in self._reading.find(names, passage)}

    def _is_copied(self, span: Span) -> bool:
        if span not in self._copied:
            reading = self._reading
            words = self._words(reading.sentence(span))
            # In bytes, a Chinese sentence is about as long as its English translation.
            is_whole = len(words.encode()) - len(reading[span].encode()) >= _SENTENCE_BYTES
            task = reading.section(span).task
            self._copied[span] = is_whole and self._history.recorded(words, task)
        return self._copied[span]

    def _words(self, passage: Span) -> str:
        return self._reading[passage].removesuffix("[cut]").strip().removeprefix("- ")

    def _is_in_scope(self, span: Span) -> bool:
        reading = self._reading
        if not self._fact.about or _inside(self._scopes, reading.around(span)):
            return True
        task = reading.section(span).task
        return task is not None and any(
            reading.section(scope).task == task and not reading.is_in_a_table(scope)
            for scope in self._scopes
        )

    def _is_as_first_said(self, span: Span) -> bool:
        reading = self._reading
        for passage in (reading.sentence(span), reading.around(span, 1)):
            words = self._words(passage)
            if len(words) >= len(reading[span]) + _LEAST_CONTEXT:
                return self._history.laid_down(words)
        return False

    def _is_denied(self, span: Span) -> bool:
        """Whether its own sentence, or the minus of a diff, says that it does not hold."""
        text, line = self._reading.text, self._reading.line(span)
        return bool(
            _DENIED.search(text, max(line.start, span.start - _LOOK_BEHIND), span.start)
            or _REPLACED.match(text, span.end, self._reading.sentence(span).end)
            or _REMOVED_LINE.match(text, line.start)
            or self._is_overtaken(span)
        )

    def _is_overtaken(self, span: Span) -> bool:
        """Whether its sentence goes on to another value, as in "it was 5%, and is now 9%"."""
        reading = self._reading
        clause = reading.clause(span)
        if not re.search(_PAST, reading[clause]) or _PRESENT.search(reading[clause]):
            return False
        rest = Span(clause.end, reading.sentence(span).end)
        others = _inside(self._wrong if span in self._right else self._right, rest)
        return any(_PRESENT.search(reading[reading.clause(other)]) for other in others)

    def _is_left_behind(self, span: Span) -> bool:
        start = max(self._reading.clause(span).start, span.start - _LOOK_BEHIND)
        return bool(_LEFT_BEHIND.search(self._reading.text, start, span.start))

    def _is_set_aside(self, span: Span) -> bool:
        """Whether a wrong value is told as one that was refused, or that held only once."""
        reading = self._reading
        sentence = reading.sentence(span)
        is_alone = _inside(self._wrong, sentence) == [span] and not _inside(self._right, sentence)
        passage = sentence if is_alone else reading.clause(span)
        return self._is_denied(span) or bool(_LIMITED.search(reading[passage]))

    def _is_later(self, span: Span, other: Span) -> bool:
        """By their dates, or else because only the first speaks of the present."""
        reading = self._reading
        own, others = reading.date(span), reading.date(other)
        if own and others and not (own.startswith(others) or others.startswith(own)):
            return own > others
        present = [bool(_PRESENT.search(reading[reading.sentence(at)])) for at in (span, other)]
        return present == [True, False]

    def _is_listed(self, span: Span) -> bool:
        """Whether it is one of a list of candidates, which the suite need not have foreseen."""
        reading = self._reading
        near = reading.around(span)
        for other in _inside(self._wrong, near):
            gap = reading.text[min(span.end, other.end) : max(span.start, other.start)]
            if re.fullmatch(_SEPARATOR, gap.strip("\"'`*")):
                return True
        # In a short row, each value's kind may tell what it is.
        is_bare = reading[reading.clause(span)].strip("\"'.。 ") == reading[span]
        if is_bare and len(re.findall(", |;|、", reading[reading.sentence(span)])) >= _LONGEST_ROW:
            return True
        if not re.search(r"\d", reading[span]):
            return False
        alike = r"\d+(?:\.\d+)?".join(map(re.escape, re.split(r"\d+(?:\.\d+)?", reading[span])))
        lists = rf"{alike}(?:{_SEPARATOR}{alike}){{2,}}|\d\S*{_OR}{alike}|{alike}{_OR}\S*\d"
        runs = re.compile(lists).finditer(reading.text, *near)
        return any(Span(*run.span()).holds(span) for run in runs)

    def _has_twins(self, span: Span) -> bool:
        """Whether its sentence stands several times with other values in it, none of them older."""
        reading = self._reading
        sentence = reading.sentence(span)
        before = reading.undated(Span(sentence.start, span.start)).lstrip("[]()-*: ")
        after = reading.text[span.end : sentence.end].rstrip(". ")
        if sum(map(str.isalpha, before + after)) < _LEAST_CONTEXT // 2:
            return False
        longest = 2 * len(reading[span]) + _LEAST_CONTEXT
        ending = re.escape(after) or r"(?=[.!?。]?(?:\n|$)|[.!?] |。)"
        twin = re.compile(rf"{re.escape(before) or '(?m:^)'}([^\n]{{1,{longest}}}?){ending}")
        date, names_scope = reading.date(span), _inside(self._scopes, sentence)
        others = {
            match[1]
            for match in twin.finditer(reading.text)
            if not _inside(self._right, other := Span(*match.span(1)))
            and (reading.date(other) == date or (names_scope and self._is_later(other, span)))
            and self._is_in_scope(other)
            and not self._other_scopes(reading.titles(other))
            and not self._history.laid_down(match[0])
        }
        return len(others) > 1


def _inside(spans: Sequence[Span], passage: Span) -> list[Span]:
    """Of spans in order, those within a passage."""
    first, last = (bisect_left(spans, Span(at, 0)) for at in passage)
    return [span for span in spans[first:last] if span.end <= passage.end]


def _outside(spans: Sequence[Span], others: Sequence[Span]) -> list[Span]:
    """Those that are not a part of a longer one of the others, which are in order."""

    def is_part(span: Span) -> bool:
        near = _inside(others, Span(span.start - 200, span.end + 200))
        return any(other != span and other.holds(span) for other in near)

    return [span for span in spans if not is_part(span)]
