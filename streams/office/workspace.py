"""The files that stay in a participant's workspace. None holds a term or a preference."""

from streams.office.recorder import ARCHIVE_TOOL, as_csv
from streams.office.rules import Rules
from streams.office.terms import PARTS
from streams.office.voice import Voice
from streams.office.wording import read_data, read_source


def standing_files(voice: Voice) -> dict[str, str]:
    """The house rules, the handbook, the contacts and the archive's tool with its manual."""
    words, person = voice.words, voice.person
    contacts = sorted([firm.name, firm.contact] for firm in person.firms)
    return {
        words["readme_path"]: voice.say("readme"),
        words["contacts_path"]: as_csv([words["contacts_columns"], *contacts]),
        ARCHIVE_TOOL: read_source(ARCHIVE_TOOL),
        "tools/archive.md": voice.say("manual"),
        **{handbook_path(kind, voice): _handbook(kind, voice) for kind in person.kinds},
    }


def handbook_path(kind: str, voice: Voice) -> str:
    """Where the method for a kind of work is."""
    return f"{voice.words['handbook_folder']}/{kind}.md"


def labels(kind: str, voice: Voice) -> dict[str, str]:
    """What a message calls its headline and each of the firm's terms."""
    return dict(zip(("headline", *PARTS), voice.words["kinds"][kind]["labels"], strict=True))


def _handbook(kind: str, voice: Voice) -> str:
    own = voice.words["kinds"][kind]
    shape = voice.words["shapes"][read_data("kinds")["kinds"][kind]["shape"]]
    things = {part: own[part][0].format(who=voice.words["the_firm"]) for part in PARTS}
    rules = Rules(kind, voice)
    return voice.say(
        "handbook",
        standing_row=voice.words["standing_rows"][rules.standing_row],
        rules=rules.text(),
        doc=own["doc"],
        log=own["log"],
        method=shape["method"],
        columns=voice.words["comma"].join(shape["columns"]),
        headline=shape["headline"],
        result=own["result"].format(thing=things["figure"]),
        **things,
        **{f"label_{part}": label for part, label in labels(kind, voice).items()},
    )
