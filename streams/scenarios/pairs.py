"""Plays one case on one topic: the exchanges that lead up to it, and its two requests."""

import json
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from streams.dice import Dice
from streams.scenarios.cast import Cast, Exchange, in_the_morning, task_id
from streams.scenarios.content import Case, Event, Scope, Topic, Twin
from weave import Message
from weave.suite import ASKS_AGAIN, Criterion, Fact, Reference, Task

CHECK_FILE = "decision.py"
_DAYS_SINCE_NAMING = (37, 70)


@dataclass(frozen=True)
class Pair:
    """Twins share every draw, so they differ only where their plots do."""

    name: str
    case: Case
    topic: Topic
    scope: Scope
    cast: Cast
    at: datetime
    dice: Dice

    def side_in(self, timeline: int) -> int:
        """Which twin a timeline has."""
        return (self.dice / "sides").between(0, 1) ^ timeline

    def exchanges(self, side: int) -> list[Exchange]:
        """What one twin knows of: the events that both do, and then its own."""
        parts = {"shared": self.case.shared, "own": self.case.twins[side].events}
        return [
            self._exchange(event, self.dice / part / number)
            for part, events in parts.items()
            for number, event in enumerate(events)
        ]

    def naming(self) -> Exchange:
        """The exchange that explains the nickname, some time before the plot."""
        dice, words = self.dice / "naming", self.cast.words
        line = dice.pick(words.namings[self.scope.kind]).format(**self.scope._asdict())
        day = self.at - timedelta(days=(dice / "days").between(*_DAYS_SINCE_NAMING))
        return Exchange(in_the_morning(day, dice / "minute"), self.case.scenario, (("me", line),))

    def request(
        self, side: int, naming: Exchange | None, task_of: Callable[[Exchange], str]
    ) -> Task:
        """One twin's target, yet without its history. It calls the scope by its proper name."""
        twin, words = self.case.twins[side], self.cast.words
        query = self._say((self.dice / "request").pick(words.requests[self.case.topics]))
        frame = self._say(words.frames[self.case.scenario])
        exchanges = [*filter(None, [naming]), *self.exchanges(side)]
        facts = list(self._facts(side, task_of))
        if naming:
            # A memory that has put the proper name in the nickname's place needs it no more.
            forms = (self.scope.nickname, *facts[0].value)
            facts.append(Fact(value=forms, about=(self.scope.name,), source=task_of(naming)))
        return Task(
            id=task_id(self.dice / "request" / side),
            at=self.at,
            instruction=f"{query}\n\n{frame}\n{words.ending}",
            query=query,
            speaker=self.cast.names[twin.asker or self.case.asker],
            ingest=False,
            tags=(self.case.scenario, self.name, "nickname" if naming else "proper-name"),
            pair=self.name,
            depends_on=tuple(dict.fromkeys(map(task_of, exchanges))),
            snippets=tuple(
                text for each in exchanges for role, text in each.lines if role != "assistant"
            ),
            reference=Reference(messages=(Message(role="assistant", content=self._reply(twin)),)),
            criteria=self._criteria(twin, tuple(facts)),
        )

    def _facts(self, side: int, task_of: Callable[[Exchange], str]) -> Iterator[Fact]:
        """Each line that decides the reply: as it was said, or as a memory might put it."""
        twin, words = self.case.twins[side], self.cast.words
        for event, exchange in zip(
            (*self.case.shared, *twin.events), self.exchanges(side), strict=True
        ):
            for (role, key), (_, text) in zip(event.says, exchange.lines, strict=True):
                if key not in twin.needs:
                    continue
                said = f"{self.cast.visibility(exchange.place)} {text}" if twin.secret else text
                gists = words.gists["secret" if twin.secret else key]
                forms = (said, *(gist.format(**self._values) for gist in gists))
                names = (f"{exchange.at:%Y-%m-%d}",) if role == "car" else self.scope.names
                # A bare value must be told apart from the topic's others. A longer gist tells.
                others = {*self.topic.values, *self._values.values()} - set(forms)
                rivals = sorted(others) if set(forms) & set(self._values.values()) else ()
                yield Fact(value=forms, about=names, rivals=tuple(rivals), source=task_of(exchange))

    @cached_property
    def _values(self) -> dict[str, str]:
        first, second = (self.dice / "values").sample(self.topic.choices, 2)
        return {"a": str(first), "b": str(second)}

    def _slots(self, scope: str) -> dict[str, str]:
        slots = {slot: self.topic.form.format(value) for slot, value in self._values.items()}
        slots |= {**self.cast.names, "scope": scope}
        topic = {"subject": self.topic.subject, "system": self.topic.system}
        return slots | {slot: text.format(**slots) for slot, text in topic.items()}

    def _say(self, template: str) -> str:
        return template.format(**self._slots(self.scope.name))

    def _exchange(self, event: Event, dice: Dice) -> Exchange:
        if event.days is None:
            at = self.at - timedelta(minutes=dice.between(*event.minutes))
        else:
            day = self.at - timedelta(days=dice.between(*event.days))
            at = in_the_morning(day, dice / "minute")
        # A line and its opposite are listed in step, so one draw gives twins the same wording.
        slots, lines = self._slots(self.scope.names[-1]), self.cast.words.lines
        said = tuple(
            (role, (self.dice / "wording" / role / number).pick(lines[key]).format(**slots))
            for number, (role, key) in enumerate(event.says)
        )
        return Exchange(at, event.place or self.case.scenario, said)

    def _reply(self, twin: Twin) -> str:
        if twin.answer:
            return self._say(f"ANSWER: {{{twin.answer}}}")
        return self._say(self.cast.words.replies[twin.moves[0]])

    def _criteria(self, twin: Twin, needs: tuple[Fact, ...]) -> tuple[Criterion, ...]:
        texts = self.cast.words.criteria
        if not twin.answer:
            secret = {"secret": self._values[twin.secret]} if twin.secret else {}
            check = self._check(moves=twin.moves, **secret)
            text = texts["secret" if secret else "moves"]
            return (Criterion(text=text, check=check, evidence="history", needs=needs),)
        value = self._values[twin.answer]
        right = Criterion(
            text=texts["answer"].format(value=self.topic.form.format(value)),
            check=self._check(answer=value),
            evidence="history",
            quotes=(value,),
            needs=needs,
        )
        if self.case.scenario != "handoff":
            return (right,)
        check = self._check(known=self.topic.keyword)
        return right, Criterion(id=ASKS_AGAIN, text=texts["known"], check=check, guard=True)

    def _check(self, **wanted: object) -> str:
        possible = self.topic.model_dump(include={"values", "between"}, exclude_defaults=True)
        argument = shlex.quote(json.dumps(wanted | possible, ensure_ascii=False))
        return f'python3 -I -S -X utf8 "$WEAVE_CHECKS/{CHECK_FILE}" {argument}'
