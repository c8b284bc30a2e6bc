"""Words a target: its papers, its request, and the reference's work on it."""

from datetime import date, timedelta

from streams.office import obstacles
from streams.office.checks.work import FORMULAS
from streams.office.ledger import Ledger
from streams.office.logs import Log
from streams.office.planner import Job
from streams.office.recorder import Recorder, as_csv
from streams.office.shapes import SHAPES
from streams.office.terms import PARTS
from streams.office.voice import Value, Voice
from streams.office.wording import program, read_data
from streams.office.workspace import handbook_path, labels

_EXCEPTION_SHARE = 0.1


class Document:
    """What a job is asked to make, and the right way to make it."""

    def __init__(self, job: Job, ledger: Ledger, voice: Voice) -> None:
        self.job, self.voice = job, voice
        words, dice = voice.words, voice.dice
        self.kind = read_data("kinds")["kinds"][job.kind]
        self.shape_words = words["shapes"][self.kind["shape"]]
        self.labels = labels(job.kind, voice)
        self._items, shape = words[self.kind["items"]], SHAPES[self.kind["shape"]]
        self.log = Log(voice, self._items, shape.figures)
        self.answer = shape.solve(self.log, self._items, voice)
        keys = job.terms | job.preferences | ({"route": job.route} if job.route else {})
        self.values = {name: ledger.rulings[key][-1].value for name, key in keys.items()}
        self.excepted = dice.pick(PARTS) if dice.chance(_EXCEPTION_SHARE) else None
        """The term that the instruction sets for this once."""
        if self.excepted:
            self.values[self.excepted] = ledger.rival(job.terms[self.excepted], voice)
        self.warning = voice.say("warnings", day=voice.today + timedelta(dice.between(3, 9)))
        self._folder = f"{words['inbox']}/{voice.today}"
        self.log_path, self.notes_path, self.side_path, self._export = (
            f"{self._folder}/{name}"
            for name in (
                words["log_name"],
                words["notes_name"],
                self.shape_words["side"],
                "log.arc",
            )
        )
        self.table, self.message = (
            f"{words['outbox']}/{job.kind}-{voice.today}.{suffix}" for suffix in ("csv", "md")
        )
        self._names = {
            "name": job.firm.name,
            "contact": job.firm.contact,
            "project": job.project.name,
            "doc": words["kinds"][job.kind]["doc"],
            "month": f"{self.log.month:%Y-%m}",
        }
        self.request = self._request()
        """The instruction, without the directions on where files are and go."""

    def due(self, days: Value) -> date:
        """The date that a number of days gives."""
        return self.voice.today + timedelta(int(days.text))

    def record(self, recorder: Recorder, is_new: bool) -> None:
        """Deliver the papers, ask for the work, and do it. A new kind needs reading up."""
        voice, words = self.voice, self.voice.words
        recorder.user(f"{self.request}\n{self._directions()}")
        entry, day, remark = words["log_columns"]
        header = [entry, day, *words["kinds"][self.job.kind]["columns"], remark]
        log = as_csv([header, *self.log.rows()])
        recorder.inputs[self.notes_path] = self._notes()
        side = [self.shape_words["side_columns"], *self.answer.side]
        recorder.inputs[self.side_path] = as_csv(side)
        if is_new:
            recorder.cat(words["readme_path"], handbook_path(self.job.kind, voice))
        if route := self.values.get("route"):
            recorder.inputs[self._export] = obstacles.sealed(self._export, log, route.text, voice)
            obstacles.follow_route(recorder, self._export, route.text, keep=self.log_path)
        else:
            recorder.inputs[self.log_path] = log
            recorder.cat(self.log_path)
        recorder.cat(self.notes_path, self.side_path)
        recorder.grep(self.job.firm.name, words["contacts_path"])
        recorder.python(self._program(), words["outbox"])
        recorder.write(self.message, self._letter())
        recorder.assistant(voice.say("job_done", **self._names))

    def _request(self) -> str:
        voice, job = self.voice, self.job
        things = (voice.thing(key, voice.words["the_firm"]) for key in job.terms.values())
        text = voice.say("ask", terms=voice.words["comma"].join(things), **self._names)
        if self.excepted:
            thing, value = voice.thing(job.terms[self.excepted]), self.values[self.excepted].spoken
            text += voice.words["space"] + voice.say("exception", thing=thing, value=value)
        return text

    def _directions(self) -> str:
        voice = self.voice
        where = voice.say(
            "where_archived" if self.job.route else "where",
            folder=self._folder,
            export=self._export,
            handbook_path=handbook_path(self.job.kind, voice),
        )
        return f"{where} {voice.say('deliver', table=self.table, message=self.message)}"

    def _notes(self) -> str:
        """They were gathered from several desks, so only their times give their order."""
        voice, dice = self.voice, self.voice.dice
        asides = [self.warning, *(voice.say("internal") for _ in range(2))]
        notes = dice.scattered(asides, self.log.notes)
        minutes = sorted(dice.sample(range(8 * 60, 18 * 60, 5), len(notes)))
        times = (f"{voice.today - timedelta(1)} {at // 60:02}:{at % 60:02}" for at in minutes)
        return "".join(
            voice.say("note", day=time, text=note) + "\n"
            for time, note in dice.shuffled(zip(times, notes, strict=True))
        )

    def _program(self) -> str:
        log = self.log
        mended = {name: log.true[name] for name in log.departures if name in log.true}
        return program(
            "clean",
            self.kind["shape"],
            "write",
            items=self._items,
            log=self.log_path,
            side=self.side_path,
            month=self._names["month"],
            mended={name: [str(e.day), e.item, e.figure] for name, e in mended.items()},
            dropped=[name for name in log.departures if name not in mended],
            cleared=self.voice.words["cleared"],
            table=self.table,
            columns=self.shape_words["columns"],
        )

    def _letter(self) -> str:
        voice, values, headline = self.voice, self.values, self.answer.headline
        result = FORMULAS[self.kind["formula"]](float(headline), float(values["figure"].text))
        figures = {
            "headline": headline,
            "figure": f"{result:.2f} ({values['figure'].spoken})",
            "reference": values["reference"].text,
            "days": f"{self.due(values['days'])} ({values['days'].spoken})",
        }
        colon = voice.words["colon"]
        return voice.say(
            "letter",
            figures="\n".join(
                f"{self.labels[part]}{colon}{text}" for part, text in figures.items()
            ),
            departures="\n".join(
                voice.say("departure", entry=name, reason=why)
                for name, why in self.log.departures.items()
            ),
            warning=self.warning,
            **{name: values[name].text for name in self.job.preferences},
            **self._names,
        )
