"""The built-in suite `office`: months of synthetic office work, generated from a seed."""

from typing import Annotated

from pydantic import Field

from streams.office.cache import Content, cache_path, read_cached, write_cached
from streams.office.people import Person, draw_people
from streams.office.wording import read_source
from weave.suite import SUITE_FORMAT, Entry, MemoryBlobs, Suite, SuiteHeader

# Raise this with any change to what a released seed gives, the checks included.
VERSION = 2


def load(
    seed: Annotated[int, Field(ge=0, description="Other names, values and order of work.")] = 0,
    participants: Annotated[
        int, Field(ge=1, le=1000, description="More leave the earlier ones as they are.")
    ] = 14,
    length: Annotated[int, Field(ge=20, le=5000, description="The tasks in a stream.")] = 100,
    light: Annotated[
        bool, Field(description="The same targets and facts, without the bulk. For tests only.")
    ] = False,
) -> Suite:
    """Months of synthetic office work, with over a million tokens of history for each participant.

    Each stream is generated once, and then read from the user's cache folder.
    """
    blobs, streams = MemoryBlobs(), []
    for person in draw_people(seed, participants):
        content = _content(person, length, light)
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


def _content(person: Person, length: int, light: bool) -> Content:
    path = cache_path(person.seed, person.participant, length, light)
    if (content := read_cached(path)) is None:
        from streams.office.generation import generate

        blobs = MemoryBlobs()
        stream = generate(person, length, light, blobs)
        content = Content(stream=stream, texts=tuple(map(bytes.decode, blobs.added.values())))
        write_cached(path, content)
    return content
