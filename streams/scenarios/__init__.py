"""The built-in suite `scenarios`: synthetic near twins in a group chat, a companion's chat, a car
and a handoff."""

from typing import Annotated

from pydantic import Field

from streams.dice import Dice
from streams.scenarios.cast import Cast
from streams.scenarios.content import FOLDER, read_words
from streams.scenarios.pairs import CHECK_FILE
from streams.scenarios.timelines import participant_tasks
from weave.blobs import MemoryBlobs
from weave.suite import SUITE_FORMAT, Entry, Environment, Stream, Suite, SuiteHeader

# Raise this with any change to what a seed gives.
VERSION = 2
LANGUAGES = ("en", "en", "zh")
ONE_IN_DEV = 4


def load(
    seed: int = 1,
    participants: Annotated[int, Field(ge=1, le=1000)] = 12,
    matters: Annotated[int, Field(ge=0, le=5000)] = 1000,
) -> Suite:
    """The suite of one seed. More participants leave the earlier ones as they are."""
    header = SuiteHeader(
        format=SUITE_FORMAT,
        name="scenarios",
        description=(
            "Synthetic group chat, companion, in-car and handoff cases, in near-twin pairs with "
            f"opposite right answers. Version {VERSION}, seed {seed}."
        ),
        license="MIT",
        synthetic=True,
        tools=("python3",),
        environment=Environment(sandbox=False),
    )
    blobs = MemoryBlobs()
    # Read as text, so that a checkout with other line endings has the same digest.
    script = (FOLDER / "checks" / CHECK_FILE).read_text(encoding="utf-8")
    check_files = {CHECK_FILE: Entry("executable", blobs.put(script.encode()))}
    streams = [_stream(seed, number, matters) for number in range(participants)]
    return Suite(header, streams, blobs, check_files)


def _stream(seed: int, number: int, matters: int) -> Stream:
    dice = Dice("scenarios", seed, number)
    language = LANGUAGES[number % len(LANGUAGES)]
    return Stream(
        participant=f"{language}-{number + 1:02}",
        description="A synthetic person, with a team, a companion, a car and a support desk.",
        split="test" if number % ONE_IN_DEV else "dev",
        tasks=participant_tasks(Cast.drawn(read_words(language), dice / "cast"), dice, matters),
    )
