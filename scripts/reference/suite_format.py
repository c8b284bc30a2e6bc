"""The page of the suite format, from its schema."""

from collections.abc import Iterator

from pydantic import BaseModel

from scripts.reference.declarations import described, fields_table
from weave.messages import Message, ToolCall
from weave.sandbox import Limits, Native, Script, Verifier
from weave.suite import schema

_PARTS: dict[str, type[BaseModel]] = {
    "suite.yaml": schema.SuiteHeader,
    "stream.yaml": schema.Stream,
    "A task": schema.Task,
    "A reference": schema.Reference,
    "A message": Message,
    "A tool call": ToolCall,
    "A criterion": schema.Criterion,
    "A preference": schema.Preference,
    "A fact under needs": schema.Fact,
    "A probe": schema.Probe,
    "An environment": schema.Environment,
    "Its limits": Limits,
    "A native environment": Native,
    "Its verifier": Verifier,
    "A script": Script,
}


def page() -> Iterator[str]:
    """Every key of every part of a suite."""
    yield "# Suite format"
    yield (
        "These are the keys of a suite's files. [Writing a suite](../topics/suites.md) has an "
        "example, the ways to give a file, and the rules for checks."
    )
    for heading, part in _PARTS.items():
        yield from (f"## {heading}", described(part), fields_table(part, "Key"))
