"""Which pages the reference has."""

from pathlib import Path

from scripts.reference import commands, plugins, python_api, results, settings, suite_format

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
NOTICE = "<!-- Generated from the code by `python -m scripts.reference`. Do not edit. -->"

_WRITERS = {
    "commands.md": commands.page,
    "settings.md": settings.page,
    "python.md": python_api.page,
    "plug-ins.md": plugins.page,
    "results.md": results.page,
    "suite-format.md": suite_format.page,
}


def pages() -> dict[str, str]:
    """Each page's text, by its file's name. A writer yields the blocks of its page."""
    return {
        name: "\n\n".join(filter(None, [NOTICE, *write()])) + "\n"
        for name, write in _WRITERS.items()
    }
