"""Which of the host's programs an episode used, told from its commands and their output."""

import re
from collections.abc import Iterator, Sequence

from weave.episode.sandboxes import Sandboxes
from weave.episode.workspace import Contents
from weave.messages import Message
from weave.sandbox import SandboxFacts
from weave.sandbox.program_names import words_of
from weave.tree import text_of

_SCRIPT = re.compile(r"\.(py|sh|bash|pl|rb|js|mk)$|^[Mm]akefile$")


def sandbox_used(
    facts: SandboxFacts, sandboxes: Sandboxes, messages: Sequence[Message], contents: Contents
) -> SandboxFacts:
    """The facts, with the programs on which the episode depends."""
    if not sandboxes.shows_host:
        return facts
    calls = (call for message in messages for call in message.tool_calls)
    commands = "\n".join(str(value) for call in calls for value in call.arguments.values())
    # What follows the prompt is the output of commands, whichever role carries it.
    first = next((at for at, each in enumerate(messages) if each.role == "assistant"), 0)
    output = "\n".join(each.content for each in messages[first:] if each.role != "assistant")
    code = "\n".join([commands, *_scripts(commands, contents)])
    return facts.model_copy(update={"programs": sandboxes.programs(code, output)})


def _scripts(commands: str, contents: Contents) -> Iterator[str]:
    """The text of each given script that the commands name, or that those scripts name."""
    scripts = [
        (name, entry)
        for path, entry in (*contents.files.items(), *(contents.read_only or {}).items())
        if _SCRIPT.search(name := path.rpartition("/")[2]) or entry.kind == "executable"
    ]
    named = words_of(commands) if scripts else set()
    named |= {"Makefile", "makefile"} if "make" in named else set()
    while found := [each for each in scripts if {each[0], each[0].removesuffix(".py")} & named]:
        scripts = [each for each in scripts if each not in found]
        for _, entry in found:
            text = text_of(entry, contents.blobs) or ""
            named |= words_of(text)
            yield text
