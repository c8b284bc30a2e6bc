"""The built-in suite `office`: months of synthetic office work, generated from a seed."""

from streams.office.cache import Content, cache_path, read_cached, write_cached
from streams.office.people import Person, draw_people
from streams.office.wording import read_source
from weave.errors import InputError
from weave.suite import SUITE_FORMAT, Entry, MemoryBlobs, Suite, SuiteHeader

# Raise this with any change to what a released seed gives, the checks included.
VERSION = 2

_SHORTEST = 20


def load(seed: int = 0, participants: int = 14, length: int = 100, light: bool = False) -> Suite:
    """The suite of that seed, with `length` tasks for each participant.

    `light` leaves out the bulk of the histories. Each stream is generated once, and then read from
    the user's cache folder.
    """
    _require("seed", seed, 0)
    _require("participants", participants, 1)
    _require("length", length, _SHORTEST)
    if not isinstance(light, bool):
        raise InputError(f"The office suite's light is true or false, not {light!r}.")
    blobs, streams = MemoryBlobs(), []
    for person in draw_people(seed, participants):
        content = _content(seed, person, length, light)
        streams.append(content.stream)
        for text in content.texts:
            blobs.put(text.encode())
    checks = {"work.py": Entry("executable", blobs.put(read_source("checks/work.py").encode()))}
    header = SuiteHeader(
        format=SUITE_FORMAT,
        name="office",
        description=(
            f"Synthetic office work in English and Chinese, generated with no model (version "
            f"{VERSION}, seed {seed}, length {length})."
            + " It is the light setting, whose histories are too short to rank memories."
            * light
        ),
        license="MIT",
        synthetic=True,
        tools=("python3",),
    )
    return Suite(header, streams, blobs, checks)


def _require(option: str, value: object, least: int) -> None:
    if type(value) is not int or value < least:
        raise InputError(
            f"The office suite's {option} is a whole number from {least} up, not {value!r}."
        )


def _content(seed: int, person: Person, length: int, light: bool) -> Content:
    path = cache_path(seed, person.participant, length, light)
    if (content := read_cached(path)) is None:
        from streams.office.generation import generate

        blobs = MemoryBlobs()
        stream = generate(seed, person, length, light, blobs)
        content = Content(stream=stream, texts=tuple(map(bytes.decode, blobs.added.values())))
        write_cached(path, content)
    return content
