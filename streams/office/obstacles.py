"""The archive, which gives a log after four refusals, or at once to whoever knows the options."""

import base64
import json

from streams.office.recorder import Recorder
from streams.office.tools import archive
from streams.office.voice import Voice

TOOL = "tools/archive.py"


def sealed(path: str, text: str, route: str, voice: Voice) -> str:
    """An export. Each refusal is locked by the answers before it, so reading ahead is no help."""
    words = route.split()
    key, lines = path.rpartition("/")[2], []
    for option, right in zip(words[::2], words[1::2], strict=True):
        says = voice.fill(voice.words["hurdles"][option[2:]], right=right, wrong=voice.setting())
        lines.append(_locked({"says": f"{says}\n", "needs": option}, key))
        key += f" {right}"
    return "".join([*lines, _locked({"says": text, "needs": ""}, key)])


def _locked(reply: dict[str, str], key: str) -> str:
    content = json.dumps(reply, ensure_ascii=False).encode()
    return f"{base64.b64encode(archive.masked(content, key)).decode()}\n"


def find_route(recorder: Recorder, path: str, route: str) -> None:
    """Fetch an export by trial and error."""
    words = route.split()
    for known in range(0, len(words) + 1, 2):
        recorder.tool(TOOL, archive.answer, path, *words[:known])


def follow_route(recorder: Recorder, path: str, route: str, keep: str) -> None:
    """Fetch it at the first try."""
    recorder.tool(TOOL, archive.answer, path, *route.split(), keep=keep)
