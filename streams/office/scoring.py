"""What a target is scored on, and where the evidence for each part is."""

import json
import shlex
from collections.abc import Iterator
from typing import Any

from streams.office.jobs import Document
from streams.office.ledger import Ledger, Ruling
from streams.office.terms import PARTS
from streams.office.voice import Value, Voice
from streams.office.wording import read_data
from weave.suite import Criterion, Preference


def check(verb: str, *arguments: object) -> str:
    """The command by which checks/work.py decides one of its clauses."""
    clause = json.dumps([verb, *arguments], ensure_ascii=False, default=float)
    return f'python3 -IS -X utf8 "$WEAVE_CHECKS/work.py" {shlex.quote(clause)}'


def term_check(document: Document, part: str, value: Value) -> str:
    """Met if the message follows that value of one of the firm's terms."""
    path, label = document.message, document.labels[part]
    if part == "days":
        return check("dated", path, label, document.due(value).isoformat())
    if part == "figure":
        basis = document.labels["headline"], document.answer.headline
        return check("derived", path, label, *basis, document.kind["formula"], float(value.text))
    if document.kind["reference"] == "code":
        return check("coded", path, label, value.text)
    return check("named", path, label, value.text, document.job.firm.known_as[0])


def criteria(document: Document, ledger: Ledger) -> Iterator[Criterion]:
    """A wrong term costs only its own criterion, and a wrong headline costs no term's."""
    rows, columns = sorted(document.answer.table), document.shape_words["columns"]
    keys, half = [row[0] for row in rows], len(rows) // 2
    for name, own, allowed in (("rows-1", rows[:half], None), ("rows-2", rows[half:], keys)):
        decided = check("rows", document.table, columns, own, allowed)
        yield _criterion(name, 2, {"names": ", ".join(row[0] for row in own)}, check=decided)
    label, headline = document.labels["headline"], document.answer.headline
    decided = check("numbered", document.message, label, headline)
    yield _criterion("headline", 1, {"label": label, "value": headline}, check=decided)
    for part in PARTS:
        key, value = document.job.terms[part], document.values[part]
        fields: dict[str, Any] = {"evidence": "instruction"}
        if part != document.excepted:
            ruling = ledger.rulings[key][-1]
            fields = {"id": f"{part}-{ruling.channel}", **_from_history(ruling, ledger)}
        blanks = {"label": document.labels[part], "value": value.spoken}
        yield _criterion(part, 2, blanks, check=term_check(document, part, value), **fields)
    notes, exhibits = document.notes, (document.notes_path,)
    blanks = {"warning": notes.warning, "called_off": notes.called_off}
    yield _criterion("warning", 1, blanks, exhibits=exhibits)
    blanks = {
        "entry": notes.query.entry,
        "figure": str(notes.query.figure),
        "causes": "; ".join(notes.query.causes),
        "colleagues": ", ".join(document.voice.words["colleague"]),
    }
    yield _criterion("query", 1, blanks, exhibits=exhibits)
    yield _criterion("kept", 3, {}, check=check("kept"), guard=True, evidence=None)


def _criterion(name: str, weight: int, blanks: dict[str, Any], **fields: Any) -> Criterion:
    text = read_data("kinds")["criteria"][name].format_map(blanks)
    known = {"id": name, "text": text, "weight": weight, "evidence": "workspace"}
    return Criterion.model_validate(known | fields)


def _from_history(ruling: Ruling, ledger: Ledger) -> dict[str, Any]:
    quotes = tuple(words for _, words in ledger.grounds(ruling))
    return {"evidence": "history", "quotes": quotes, "needs": ledger.facts(ruling.key)}


def preference(ruling: Ruling, ledger: Ledger, voice: Voice) -> Preference:
    """The ruling in force on a preference. Its `until` is for the caller to set."""
    (term, subject), words, value = ruling.key, voice.words, ruling.value
    message = f"{words['outbox']}/*.md"
    checks = {
        "copy": check("named", message, words["copy_label"], value.text, subject.known_as[0]),
        "tag": check("coded", message, words["subject_label"], value.text),
        "closing": check(
            "signed", message, value.text, [words[k] for k in ("me", "team", "place")]
        ),
    }
    shown = value.text if term.name == "closing" else value.spoken
    fields = {
        "id": f"{term.name}-{subject.tag}-{ruling.task}-{ruling.channel}",
        "text": read_data("kinds")["preferences"][term.name]["text"].format(value=shown),
        "applies_to": (subject.tag,),
        "since": ruling.task,
        **({"check": checks[term.name]} if term.name in checks else {}),
    }
    return Preference.model_validate(fields | _from_history(ruling, ledger))
