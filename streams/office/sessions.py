"""Words a session, so that each of its events arrives by its own channel."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from streams.office.errands import Errands, Mail
from streams.office.ledger import Ledger, Ruling
from streams.office.obstacles import Export
from streams.office.planner import Event, Session
from streams.office.recorder import Recorder
from streams.office.terms import Key
from streams.office.voice import Mention, Value, Voice
from streams.office.wording import read_source

_ALIAS_SHARE = 0.75
_PARAPHRASE_SHARE = 0.75
_REFERRING_SHARE = 0.5
_REFERABLE = ("percent", "money", "rate", "score", "days", "courtesy")
_TALK_TOKENS = 250


class Sheet(NamedTuple):
    """A draft of the assistant's, which the participant will edit before it goes out."""

    name: str
    lines: list[str]
    things: dict[Key, tuple[int, str, Mention]]
    """The line of each term that will change, and how that line names it."""


class SessionWriter:
    """The facts are drawn by `voice`, and all else by `filler`, so the bulk changes no fact."""

    def __init__(
        self, session: Session, ledger: Ledger, recorder: Recorder, voice: Voice, filler: Voice
    ) -> None:
        self._session, self._ledger, self._recorder = session, ledger, recorder
        self._voice, self._dice, self._filler = voice, voice.dice, filler
        self._errands = Errands(recorder, filler)
        self._said: list[str] = []
        self._mails: list[Mail] = []
        self._minuted: list[str] = []
        self._scheduled: list[str] = []
        self._work: list[Callable[[], object]] = []

    def write(self, sheet: Sheet | None, following: Session | None, bulk: int) -> Sheet | None:
        """`sheet` is the last session's draft. Returns this one's, if the next one edits any."""
        session, errands = self._session, self._errands
        for key, event in session.events.items():
            if event.channel != "edited":
                getattr(self, f"_{event.channel}_event")(key, event)
        if sheet:
            self._file(sheet)
        for subject, style in session.explained:
            self._explain(subject.name, style, subject.styles[style])
        self._work.append(partial(errands.talk, _TALK_TOKENS, self._said))
        if self._scheduled:
            self._work.append(partial(errands.schedule, self._scheduled))
        drafted = self._draft(following) if following else None
        first, *others = self._filler.dice.shuffled(self._reading(bulk))
        for errand in (first, *self._filler.dice.shuffled([*others, *self._work])):
            errand()
        if drafted:
            self._write(drafted)
        errands.talk()
        return drafted

    def _reading(self, bulk: int) -> Iterator[Callable[[], object]]:
        """Shares the bulk out among the mail, the minutes and two other errands."""
        errands, dice = self._errands, self._filler.dice
        others = dice.sample((errands.paper, errands.export, errands.export, errands.trace), 2)
        reading: list[Callable[[int], None]] = [partial(errands.mail, mails=self._mails)]
        if self._minuted or (bulk and dice.chance(0.3)):
            reading.append(partial(errands.minutes, statements=self._minuted))
        reading += others if bulk else []
        shares = [dice.between(1, 5) for _ in reading]
        for errand, share in zip(reading, shares, strict=True):
            yield partial(errand, bulk * share // sum(shares))
        if bulk and dice.chance(0.15):
            self._work.append(partial(errands.talk, 2000))

    def _named(self, key: Key, event: Event) -> tuple[str, Mention]:
        mention = self._ledger.mention(key.subject, self._voice, _ALIAS_SHARE * event.oblique)
        return self._voice.thing(key, mention.text, _PARAPHRASE_SHARE * event.oblique), mention

    def _state(self, key: Key, event: Event, wording: str, named: tuple[str, Mention]) -> Ruling:
        """Words an event. Unless it is a lure, its value is in force from here on."""
        ledger, (thing, mention) = self._ledger, named
        value = (ledger.rival if event.lure else ledger.new_value)(key, self._voice)
        rival = partial(ledger.rival, key, self._voice, but=value)
        words = self._voice.statement(wording, thing, value, rival)
        ruling = Ruling(key, self._session.id, event.channel, value, words, mention.alias)
        if event.lure:
            ledger.rulings[key][-1].lures.append(event.lure)
        else:
            ledger.rule(ruling)
        return ruling

    def _said_event(self, key: Key, event: Event) -> None:
        ledger, named = self._ledger, self._named(key, event)
        donors = []
        if event.oblique and key.term.type in _REFERABLE and self._dice.chance(_REFERRING_SHARE):
            taken = ledger.recent_values(key.subject)
            donors = ledger.donors(key.term, self._voice.person.firms, self._session.events)
            donors = [each for each in donors if each.value not in taken]
        if not donors:
            self._said.append(self._state(key, event, event.lure or "said", named).words)
            return
        donor, (thing, mention) = self._dice.pick(donors), named
        words = self._voice.sentence("said_same", thing=thing, donor=donor.key.subject.name)
        ledger.rule(Ruling(key, self._session.id, "said", donor.value, words, mention.alias, donor))
        self._said.append(words)

    def _read_event(self, key: Key, event: Event) -> None:
        voice, named = self._voice, self._named(key, event)
        paper = self._dice.pick(("mail", "mail", "mail", "minutes", "schedule"))
        if paper == "schedule" and event.lure in ("", "unconfirmed"):
            wording = "unscheduled" if event.lure else "scheduled"
            self._scheduled.append(self._state(key, event, wording, named).words)
        elif paper == "minutes":
            self._minuted.append(self._state(key, event, event.lure or "minuted", named).words)
        else:
            sender = voice.fill(("{boss}", "{colleague}"))
            if key.subject.contact and event.oblique and self._dice.chance(0.3):
                sender, us = key.subject.contact, voice.words["us"]
                named = voice.thing(key, us, _PARAPHRASE_SHARE), Mention(us)
            words = self._state(key, event, event.lure or "read", named).words
            self._mails.append(Mail(sender, words))

    def _decided_event(self, key: Key, event: Event) -> None:
        voice, recorder = self._voice, self._recorder
        proposal = self._state(key, event, "proposal", self._named(key, event)).words

        def advise() -> None:
            filler = self._filler
            recorder.user(filler.paragraph("talk", 1, filler.say("ask_advice")))
            self._errands.reply(proposal)
            recorder.user(verdict)
            recorder.assistant(filler.fill(filler.words["acknowledged"][:3]))

        verdict = voice.sentence("refused" if event.lure else "accepted")
        self._work.append(advise)

    def _tried_event(self, key: Key, event: Event) -> None:
        if key.term.name == "route":
            mention = self._ledger.mention(key.subject, self._voice, _ALIAS_SHARE)
            value = self._ledger.new_value(key, self._voice)
            found = f"found_{key.term.type}"
            words = self._voice.sentence(found, who=mention.text, value=value.spoken)
            ruling = Ruling(key, self._session.id, "tried", value, words, mention.alias)
            self._ledger.rule(ruling)
            self._work.append(partial(self._fetch, ruling, mention))
            return
        before, named = self._ledger.current(key), self._named(key, event)
        wrong = [self._ledger.rival(key, self._voice) for _ in range(self._dice.between(1, 2))]
        ruling = self._state(key, event, "tried", named)
        wrong = [before.value, *wrong] if before else wrong
        self._work.append(partial(self._submit, ruling, named[0], wrong))

    def _submit(self, ruling: Ruling, thing: str, wrong: list[Value]) -> None:
        voice, recorder = self._filler, self._recorder
        tool = f"{self._errands.folder}/portal.sh"
        case, path = self._errands.path("case", "seal"), self._errands.path("candidates", "txt")
        tried = [*wrong, ruling.value]
        untried = [voice.value(ruling.key.term.type) for _ in range(voice.dice.between(0, 2))]
        recorder.inputs |= {
            tool: read_source("tools/portal.sh"),
            case: hashlib.sha256(ruling.value.spoken.encode()).hexdigest() + "\n",
            path: "".join(f"{each.spoken}\n" for each in voice.dice.shuffled(tried + untried)),
        }
        recorder.user(voice.sentence("ask_portal", case=case, thing=thing, path=path))
        recorder.cat(path)
        for at, value in enumerate(tried):
            note = voice.say("trying") if at else ""
            recorder.submit(tool, case, value.spoken, value is ruling.value, note)
        self._errands.reply(ruling.words)

    def _fetch(self, ruling: Ruling, mention: Mention) -> None:
        voice, recorder, path = self._filler, self._recorder, self._errands.path("export", "arc")
        header = [voice.words["export_columns"][name] for name in ("number", "count", "goods")]
        rows = [[voice.fill("{code}"), voice.fill("{count}"), voice.say("goods")] for _ in range(5)]
        recorder.user(voice.sentence("ask_fetch", who=mention.text, export=path))
        Export(path, [header, *rows], ruling.key.term.type, ruling.value.text, voice).find(recorder)
        self._errands.reply(ruling.words)

    def _explain(self, name: str, style: str, alias: str) -> None:
        self._said.append(self._voice.sentence(f"explain_{style}", name=name, key=alias))
        self._ledger.explained[alias] = self._session.id, self._said[-1]

    def _draft(self, following: Session) -> Sheet | None:
        """Each term stands as it is now, between lines that will not change."""
        voice = self._voice
        lines, things = [voice.sentence("news")], {}
        for key, event in following.events.items():
            if event.channel == "edited":
                thing, mention = self._named(key, event)
                current = self._ledger.current(key)
                value = current.value.spoken if current else voice.words["sheet_blank"]
                things[key] = len(lines), thing, mention
                lines += [voice.sentence("sheet_line", thing=thing, value=value)]
                lines += [voice.sentence("news") for _ in range(self._dice.between(1, 2))]
        return Sheet(f"note-{voice.today}", lines, things) if things else None

    def _write(self, sheet: Sheet) -> None:
        voice, recorder = self._filler, self._recorder
        path = f"{voice.words['outbox']}/{sheet.name}.md"
        recorder.user(voice.sentence("ask_sheet", path=path))
        recorder.write(path, _numbered(sheet.lines))
        recorder.assistant(voice.sentence("sheet_done", path=path))

    def _file(self, sheet: Sheet) -> None:
        """Nobody remarks on the edits. They show only in the difference between two files."""
        voice, recorder, lines = self._filler, self._recorder, list(sheet.lines)
        for key, (at, thing, mention) in sheet.things.items():
            lines[at] = self._state(key, Event("edited"), "sheet_line", (thing, mention)).words
        draft, sent = (f"{self._errands.folder}/{sheet.name}{end}.md" for end in (".draft", ""))
        recorder.inputs |= {draft: _numbered(sheet.lines), sent: _numbered(lines)}

        def file() -> None:
            recorder.user(voice.sentence("ask_filing", sent=sent))
            recorder.diff(draft, sent)
            recorder.copy(sent, f"{voice.words['filed_folder']}/{sheet.name}.md")
            recorder.assistant(voice.say("filing_done"))

        self._work.append(file)


def _numbered(lines: list[str]) -> str:
    return "".join(f"{number}. {line}\n" for number, line in enumerate(lines, 1))
