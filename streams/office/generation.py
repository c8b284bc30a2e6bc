"""Makes one participant's stream: plans it, and then words it from its start to its end."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from streams.dice import Dice
from streams.office.errands import Errands
from streams.office.jobs import Document
from streams.office.ledger import Ledger, Ruling
from streams.office.people import Person
from streams.office.planner import Job, Session, plan
from streams.office.probes import draw_probe
from streams.office.recorder import Recorder
from streams.office.scoring import criteria, preference
from streams.office.sessions import SessionWriter, Sheet
from streams.office.terms import Terms
from streams.office.voice import Voice
from streams.office.workspace import standing_files
from weave.suite import Blobs, Entry, Preference, Reference, Stream, Task

_TALK_TOKENS = 120


def generate(person: Person, length: int, light: bool, blobs: Blobs) -> Stream:
    """A light stream has the same facts and targets, without the bulk."""
    return _StreamWriter(person, blobs).write(length, light)


class _StreamWriter:
    def __init__(self, person: Person, blobs: Blobs) -> None:
        self._person, self._blobs = person, blobs
        self._terms, self._ledger = Terms(person), Ledger()
        self._preferences: dict[Ruling, Preference] = {}
        self._kinds_done: set[str] = set()

    def write(self, length: int, light: bool) -> Stream:
        person = self._person
        planned = plan(person, self._terms, length, Dice(person.seed, person.participant, "plan"))
        tasks = tuple(self._tasks(planned, light))
        ends = {
            ruling: following.task
            for rulings in self._ledger.rulings.values()
            for ruling, following in pairwise(rulings)
        }
        return Stream(
            participant=person.participant,
            description=f"Synthetic. {person.description}",
            split=person.split,
            preferences=tuple(
                each.model_copy(update={"until": ends.get(ruling)})
                for ruling, each in self._preferences.items()
            ),
            tasks=tasks,
        )

    def _tasks(self, planned: list[Session | Job], light: bool) -> Iterator[Task]:
        sessions = [each for each in planned if isinstance(each, Session)]
        following = {session.id: later for session, later in pairwise(sessions)}
        standing = standing_files(self._voice(planned[0]))
        arriving: dict[str, str | None] = dict(standing)
        sheet: Sheet | None = None
        for each in planned:
            voice = self._voice(each)
            filler = voice.branch(each.id, "filler")
            recorder = Recorder(voice, standing)
            if isinstance(each, Session):
                writer = SessionWriter(each, self._ledger, recorder, voice, filler)
                sheet = writer.write(sheet, following.get(each.id), 0 if light else each.bulk)
                fields: dict[str, Any] = {"core": False, "tags": ("session",)}
            else:
                fields = self._target(each, recorder, voice)
                Errands(recorder, filler).talk(_TALK_TOKENS)
            request, *messages = recorder.messages
            yield Task(
                id=each.id,
                at=each.at,
                instruction=request.content,
                speaker=request.speaker,
                inputs=self._entries(arriving | recorder.inputs),
                reference=Reference(
                    files=self._entries(recorder.outputs), messages=tuple(messages)
                ),
                **fields,
            )
            # Whatever came or was made has been sent on or shredded by the next task.
            arriving = dict.fromkeys([*recorder.inputs, *recorder.outputs])

    def _voice(self, task: Session | Job) -> Voice:
        dice = Dice(self._person.seed, self._person.participant, task.id)
        return Voice(self._person, self._terms, dice, task.at.date())

    def _target(self, job: Job, recorder: Recorder, voice: Voice) -> dict[str, Any]:
        ledger = self._ledger
        document = Document(job, ledger, voice)
        document.record(recorder, job.kind not in self._kinds_done)
        for key in job.preferences.values():
            ruling = ledger.rulings[key][-1]
            self._preferences[ruling] = preference(ruling, ledger, voice)
        keys = [key for part, key in job.terms.items() if part != document.excepted]
        keys += job.preferences.values()
        rulings = [ledger.rulings[key][-1] for key in keys]
        # No criterion needs the route, since it can be found again. It only saves steps.
        route = ledger.grounds(ledger.rulings[job.route][-1]) if job.route else []
        links = {task for each in (route, *map(ledger.grounds, rulings)) for task, _ in each}
        mechanisms = {
            "memory": True,
            "code": True,
            "skills": job.kind in self._kinds_done,
            "know-how": job.route,
            f"obstacle-{job.firm.obstacle}": job.route,
            "exception": document.excepted,
            "alias": any(ruling.alias for ruling in rulings),
            "same-as": any(ruling.donor for ruling in rulings),
            **{f"lure-{lure}": True for ruling in rulings for lure in ruling.lures},
        }
        self._kinds_done.add(job.kind)
        return {
            "tags": (job.kind, job.firm.tag, job.project.tag, *filter(mechanisms.get, mechanisms)),
            "query": document.request,
            "depends_on": tuple(sorted(links, key=lambda name: (len(name), name))),
            "snippets": tuple(words for _, words in route),
            "criteria": tuple(criteria(document, ledger)),
            "probes": (draw_probe(document, ledger),),
        }

    def _entries(self, files: Mapping[str, str | None]) -> dict[str, Entry | None]:
        return {
            path: None if text is None else Entry("file", self._blobs.put(text.encode()))
            for path, text in files.items()
        }
