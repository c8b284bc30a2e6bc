"""The everyday work of a session: mail, minutes, papers, exports, traces and talk.

Most of it settles nothing. What does is handed in as statements, and stands among the rest.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from itertools import count
from typing import NamedTuple

from streams.office.recorder import Recorder, as_csv
from streams.office.voice import Voice
from streams.office.wording import program

_DATA_BYTES_PER_TOKEN = 2.4
_PATHS = ("orders", "bookings", "search", "login", "export", "stock", "print", "calendar")


class Mail(NamedTuple):
    """A statement, and who makes it."""

    sender: str
    statement: str


class Errands:
    """Each method is one request and its answer. `tokens` is about how much it reads."""

    def __init__(self, recorder: Recorder, voice: Voice) -> None:
        self._recorder, self._voice, self._dice = recorder, voice, voice.dice
        self._numbers = count(1)
        self.folder = f"{voice.words['inbox']}/{voice.today}"

    def path(self, stem: str, suffix: str) -> str:
        """A new name in the day's folder."""
        return f"{self.folder}/{stem}-{next(self._numbers)}.{suffix}"

    def talk(self, tokens: int = 0, statements: Sequence[str] = ()) -> None:
        """The participant talks, and the assistant listens."""
        paragraph = partial(self._paragraph, "talk")
        turns = self._dice.scattered(map(paragraph, statements), self._prose(paragraph, tokens))
        for turn in turns:
            self._recorder.user(turn)
            self.reply(self._voice.say("acknowledged"))

    def reply(self, statement: str) -> None:
        """The assistant has small talk too, or all that it says would be worth keeping."""
        asides = self._dice.between(1, 4)
        self._recorder.assistant(self._voice.paragraph("aside", asides, statement))

    def mail(self, tokens: int = 0, mails: Sequence[Mail] = ()) -> None:
        """Read a batch of mail."""
        voice, senders = self._voice, Counter[str]()

        def written(sender: str = "", *statements: str) -> str:
            if not sender:
                contact = self._dice.pick(voice.person.firms).contact
                sender = (
                    contact if self._dice.chance(0.1) else voice.fill(("{colleague}", "{person}"))
                )
            senders[sender] += 1
            return voice.say("mail", sender=sender, body=self._paragraph("news", *statements))

        batch = self._dice.scattered(
            [written(*each) for each in mails], self._prose(written, tokens)
        )
        self._read("ask_mail", self.path("mail", "txt"), "\n".join(batch))
        self._answer("mail_done", count=len(batch), sender=senders.most_common(1)[0][0])

    def minutes(self, tokens: int = 0, statements: Sequence[str] = ()) -> None:
        """Read a meeting's minutes."""
        path = self.path("minutes", "md")
        self._read("ask_minutes", path, self._document("minutes_title", "news", tokens, statements))
        self._answer("found_lines", count=self._recorder.count(self._voice.words["me"], path))

    def paper(self, tokens: int) -> None:
        """Read a long document for what it says on one matter."""
        path, word = self.path("paper", "md"), self._voice.fill(("{goods}", "{service}", "{unit}"))
        self._read("ask_paper", path, self._document("paper_title", "clause", tokens), word=word)
        if self._dice.chance(0.4):
            self._recorder.grep(self._voice.say("firm"), path)
        self._answer("found_lines", count=self._recorder.count(word, path))

    def schedule(self, rows: Sequence[str]) -> None:
        """Read a table of amendments."""
        text = "\n".join([self._voice.words["schedule_header"], *rows, ""])
        self._read("ask_schedule", self.path("amendments", "csv"), text)
        self._answer("schedule_done", count=len(rows))

    def export(self, tokens: int) -> None:
        """Page through a table and total it, often after a wrong guess at its form."""
        voice, dice, recorder = self._voice, self._dice, self._recorder
        names = voice.words["export_columns"]
        groups = dice.sample(("unit", "goods", "service", "firm", "colleague", "state"), 3)
        columns = ["number", "day", *dice.shuffled([*groups, "count", "money"])]
        separator, path = dice.pick(",,;"), self.path("export", "csv")
        numbers = count(dice.between(10000, 80000))
        days = [str(voice.today - timedelta(back)) for back in range(1, 90)]
        own = {"number": partial(next, numbers), "day": partial(dice.pick, days)} | voice.draws
        draws = [own.get(name) or partial(dice.pick, voice.words[name]) for name in columns]
        rows = _until(
            lambda: separator.join([str(draw()) for draw in draws]), tokens * _DATA_BYTES_PER_TOKEN
        )
        header = as_csv([[names[name] for name in columns]], separator)
        group = names[groups[0]]
        totals = partial(program, "totals", path=path, group=group, figure=names["money"])
        recorder.inputs[path] = header + "\n".join([*rows, ""])
        self._ask("ask_export", path=path, group=group)
        if separator != ",":
            recorder.python(totals(separator=","))
            recorder.head(path, 3, voice.say("dead_end"))
        recorder.read(path, partial(voice.say, "reading"))
        self._answer("export_done", top=recorder.python(totals(separator=separator)).split("\n")[0])

    def trace(self, tokens: int) -> None:
        """Read a system's trace for its errors and its slowest requests."""
        dice, recorder, path = self._dice, self._recorder, self.path("trace", "log")
        seconds = count(dice.between(20000, 30000), dice.between(3, 11))

        def line() -> str:
            minutes, second = divmod(next(seconds), 60)
            level, status = ("ERROR", 503) if dice.chance(0.04) else ("INFO", 200)
            return (
                f"{minutes // 60:02}:{minutes % 60:02}:{second:02} {level} web{dice.between(1, 6)} "
                f"/{dice.pick(_PATHS)}/{dice.between(1, 9999)} {status} {dice.between(4, 4000)}ms\n"
            )

        self._read("ask_trace", path, "".join(_until(line, tokens * 2.1)))
        missed = dice.chance(0.5) and not recorder.count("error", path)
        errors = recorder.count("ERROR", path, self._voice.say("dead_end") if missed else "")
        recorder.python(program("slowest", path=path))
        self._answer("trace_done", count=errors)

    def _read(self, ask: str, path: str, text: str, **given: object) -> None:
        self._recorder.inputs[path] = text
        self._ask(ask, path=path, **given)
        self._recorder.read(path, partial(self._voice.say, "reading"))

    def _ask(self, name: str, **given: object) -> None:
        request = self._voice.sentence(name, **given)
        self._recorder.user(self._voice.paragraph("talk", self._dice.between(0, 1), request))

    def _answer(self, name: str, **given: object) -> None:
        self.reply(self._voice.sentence(name, **given))

    def _paragraph(self, name: str, *statements: str) -> str:
        sentences = self._dice.between(2, 4) - len(statements)
        return self._voice.paragraph(name, sentences, *statements)

    def _prose(self, write: Callable[[], str], tokens: int) -> list[str]:
        return _until(write, tokens * self._voice.words["bytes_per_token"])

    def _document(self, title: str, name: str, tokens: int, statements: Sequence[str] = ()) -> str:
        paragraph = partial(self._paragraph, name)
        items = self._dice.scattered(map(paragraph, statements), self._prose(paragraph, tokens))
        numbered = (f"{number}. {item}\n" for number, item in enumerate(items, 1))
        return "".join([f"# {self._voice.say(title)}\n\n", *numbered])


def _until(write: Callable[[], str], size: float) -> list[str]:
    """Texts of that many bytes in all, and at least one."""
    texts = [write()]
    while (size := size - len(texts[-1].encode())) > 0:
        texts.append(write())
    return texts
