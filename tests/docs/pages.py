"""The manual's pages, and the code in them."""

import os
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted(str(p.relative_to(ROOT)) for p in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")))
HAND_WRITTEN = [page for page in PAGES if not page.startswith("docs/reference/")]
GUIDE = [
    f"docs/guide/{name}.md"
    for name in (
        *("first-result", "method", "your-memory", "your-history"),
        *("study", "results", "extending"),
    )
]
"""In the order in which it is read."""

BLOCK = re.compile(r"^(?P<fence>`{3,})(?P<kind>\w*)\n(?P<text>.*?)^(?P=fence)$", re.S | re.M)
REFRESH = "WEAVE_REFRESH_DOCS"


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, kind):
    return [block["text"] for block in BLOCK.finditer(read(page)) if block["kind"] == kind]


def commands(block):
    return block.replace("\\\n", " ").splitlines()


def prose(page):
    return BLOCK.sub("", read(page))


def spans(page):
    """What stands between backticks, outside the blocks."""
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]


def require_current(page, text):
    """The page has the text that the code gives it now, or is given that text on request."""
    if os.environ.get(REFRESH):
        (ROOT / page).write_text(text, encoding="utf-8")
    assert read(page) == text, f"{page} is out of date. Run: {REFRESH}=1 pytest tests/docs"
