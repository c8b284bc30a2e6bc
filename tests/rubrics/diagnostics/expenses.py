"""A worked example of the diagnostics: a stream, a scripted memory, agent and judge."""

import json
import re

import weave
from tests.support import suites
from tests.support.scripted_server import bash

NOTES = {
    "old-approver": "Claims go to Dana.",
    "rate": "Mileage pays 45 pence.",
    "approver": "Claims go to Priya.",
    "centre": "Use cost centre 7731.",
    "lunch": "Lunch starts at noon.",
    "parking": "Parking costs two pounds.",
}
RECALLS = {
    "claim": ["rate", "old-approver", "lunch", "parking"],
    "memo": ["lunch"],
    "invoice": [],
}
WITHOUT = {
    "claim": [
        "ls",
        "grep -ri mileage . 2>/dev/null | head",
        "ls",
        "cat > claim.txt <<EOF\n30 pence\nEOF",
        "cat claim.txt",
    ],
    "memo": ["echo 'Lunch is at one' > memo.txt"],
    "invoice": ["echo 'No centre' > invoice.txt"],
}
WITH = {
    "claim": [
        "echo '45 pence, for Dana' > claim.txt",
        "cat staff.txt",
        "sed -i s/Dana/Priya/ claim.txt",
        "echo done",
    ],
    "memo": ["echo 'Lunch is at noon' > memo.txt"],
}


def _target(name, wanted, **fields):
    criteria = [{"text": f"It says {w}.", "check": f"grep -q {w} {name}.txt"} for w in wanted]
    reference = {"files": {f"{name}.txt": " ".join(wanted)}}
    return suites.task(name, f"Write the {name}.", criteria=criteria, reference=reference, **fields)


CLAIM = _target(
    "claim",
    ["45", "Priya", "7731"],
    inputs={"staff.txt": "Priya has taken over expenses.\n"},
    depends_on=["rate", "approver", "centre"],
    snippets=[NOTES["rate"], NOTES["approver"], NOTES["centre"]],
)
TARGETS = [CLAIM, _target("memo", ["noon"]), _target("invoice", ["7731"], depends_on=["centre"])]


class Shoebox(weave.Memory):
    def ingest(self, experience):
        pass

    def recall(self, query):
        return [weave.Recalled(NOTES[id], [id]) for id in RECALLS[task_of(query.instruction)]]


def task_of(text):
    return re.search(r"Write the (\w+)\.", text)[1]


def agent(request):
    commands = (WITH if "<history>" in request.text else WITHOUT)[task_of(request.text)]
    return bash(commands[request.step]) if request.step < len(commands) else "Finished."


def run(folder, server, targets=TARGETS, memories=(Shoebox,), script=agent):
    notes = [suites.note(id, text) for id, text in NOTES.items()]
    suite = suites.write_suite(folder / "suite", {"ann": [*notes, *targets]})
    models = [server.model("clerk-9000", script)]
    suites.run(suite, folder / "run", models=models, memories=list(memories), rubric="none")
    return folder / "run"


def diagnose(run, name, **models):
    """Each measure's row, where there is one arm."""
    table = weave.diagnose(run, diagnostics=[name], progress=False, **models).diagnostics()
    return {row["measure"]: row for row in table.filter(diagnostic=name).to_dicts()}


def values(rows):
    return {measure: row["value"] for measure, row in rows.items()}


USED = {"used": True, "recall_quote": "pays 45 pence", "agent_quote": "45 pence, for"}
INCIDENT = {
    "problem": "It was first made out to Dana.",
    "recall_quote": "Claims go to Dana",
    "agent_quote": "for Dana",
    "misleading": True,
    "relied": True,
    "contributed": True,
}
ANSWERS = {
    "rating": {
        "claim": {"rating": 2, "recall_quote": "45 pence"},
        "memo": {"rating": 4, "recall_quote": "at noon"},
    },
    "used": {"claim": USED},
    "incidents": {"claim": {"incidents": [INCIDENT]}, "memo": {"incidents": []}},
    "problems": {
        name: {"problems": [{"problem": f"No {w}.", "quote": f"It says {w}"} for w in wanted]}
        for name, wanted in {
            "claim": ["45", "Priya", "7731"],
            "memo": ["noon"],
            "invoice": ["7731"],
        }.items()
    },
    "answers": {
        "claim": {
            "answers": [
                {"problem": 1, "suffices": True, "recall_quote": "45 pence"},
                {"problem": 2, "suffices": False},
                {"problem": 3, "suffices": False},
            ]
        },
        "memo": {"answers": [{"problem": 1, "suffices": True, "recall_quote": "at noon"}]},
    },
}


def question_of(request):
    """The key that the answer must have, by the form at the end of the prompt."""
    form = request.text.rpartition("# The question")[2]
    return next(key for key in ANSWERS if f'"{key}":' in form)


def judge(**instead):
    """Gives the example's answers, or for some questions another."""

    def script(request):
        key = question_of(request)
        answer = instead[key] if key in instead else ANSWERS[key][task_of(request.text)]
        return answer if isinstance(answer, str) else json.dumps({"reason": "Scripted.", **answer})

    return script
