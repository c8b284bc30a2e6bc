"""Words a target: its papers, its request, and the reference's work on it."""

from datetime import date, timedelta

from streams.office.checks.work import FORMULAS
from streams.office.ledger import Ledger
from streams.office.logs import Log
from streams.office.notes import Notes
from streams.office.obstacles import Export
from streams.office.planner import Job
from streams.office.recorder import Recorder, as_csv
from streams.office.rules import Rules
from streams.office.shapes import SHAPES
from streams.office.terms import PARTS
from streams.office.voice import Value, Voice
from streams.office.wording import program, read_data
from streams.office.workspace import handbook_path, labels

_EXCEPTION_SHARE = 0.1
_PREVIEW_LINES = 20


class Document:
    """What a job is asked to make, and the right way to make it."""

    def __init__(self, job: Job, ledger: Ledger, voice: Voice) -> None:
        self.job, self.voice = job, voice
        words, dice = voice.words, voice.dice
        self.kind = read_data("kinds")["kinds"][job.kind]
        self.shape_words = words["shapes"][self.kind["shape"]]
        self.labels = labels(job.kind, voice)
        # The papers have dice of their own, so that a change to them changes no fact.
        self._papers = papers = voice.branch(job.id, "papers")
        figures = read_data("kinds")["figures"][self.kind["shape"]]
        self.log = Log(papers, words[self.kind["items"]], figures, Rules(job.kind, voice))
        self.notes = Notes(self.log, papers)
        self.answer = SHAPES[self.kind["shape"]](self.log, papers)
        keys = job.terms | job.preferences | ({"route": job.route} if job.route else {})
        self.values = {name: ledger.rulings[key][-1].value for name, key in keys.items()}
        self.excepted = dice.pick(PARTS) if dice.chance(_EXCEPTION_SHARE) else None
        """The term that the instruction sets for this once."""
        if self.excepted:
            self.values[self.excepted] = ledger.rival(job.terms[self.excepted], voice)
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
        *columns, remark = words["log_columns"]
        rows = [[*columns, *words["kinds"][self.job.kind]["columns"], remark], *self.log.rows()]
        recorder.inputs[self.notes_path] = self.notes.text()
        side = [self.shape_words["side_columns"], *self.answer.side]
        recorder.inputs[self.side_path] = as_csv(side)
        if is_new:
            recorder.cat(words["readme_path"], handbook_path(self.job.kind, voice))
        if route := self.values.get("route"):
            export = Export(self._export, rows, self.job.firm.obstacle, route.text, self._papers)
            export.fetch(recorder, keep=self.log_path)
        else:
            recorder.inputs[self.log_path] = as_csv(rows)
        recorder.head(self.side_path, _PREVIEW_LINES)
        recorder.remarks(self.log_path)
        recorder.cat(self.notes_path)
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

    def _program(self) -> str:
        log, words = self.log, self.voice.words
        shown = {line.id: line.fields() for line in log.shown}
        mended = {
            name: {k: v for k, v in line.fields().items() if v != shown.get(name, {}).get(k)}
            for name, line in log.lines.items()
        }
        return program(
            "clean",
            *(f"{name}_rule" for name in log.rules.names),
            "group",
            self.kind["shape"],
            "write",
            names=[*log.items, *words["colleague"]],
            log=self.log_path,
            side=self.side_path,
            ditto=words["ditto"],
            afternoon=words["half_days"][1].format(time="").strip(),
            standing_row=log.rules.standing_row,
            month=self._names["month"],
            mended={name: fields for name, fields in mended.items() if fields},
            dropped=[name for name in shown if name not in log.lines],
            checked=[line.id for line in log.shown if line.mark == "checked"],
            cleared=words["cleared"],
            table=self.table,
            columns=self.shape_words["columns"],
            **log.rules.blanks,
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
        colon, query = voice.words["colon"], self.notes.query
        return voice.say(
            "letter",
            figures="\n".join(
                f"{self.labels[part]}{colon}{text}" for part, text in figures.items()
            ),
            entry=query.entry,
            counted=query.figure,
            causes=voice.words["comma"].join(query.causes),
            warning=self.notes.warning,
            **{name: values[name].text for name in self.job.preferences},
            **self._names,
        )
