import re

from tests.docs.pages import PAGES, ROOT, prose, spans

_SOURCE_PATH = re.compile(
    r"(weave|streams|memory_components|rubrics|scripts|tests|configs|docs)/[\w./-]*"
)


def links(page):
    """Each relative link's file and anchor."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        yield ((ROOT / page).parent / path if path else ROOT / page).resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = [
        f"{page}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [(ROOT / "README.md").resolve()]
    for page in reached:
        linked = {target for target, _ in links(page) if target.suffix == ".md" and target.exists()}
        reached += linked.difference(reached)
    assert [page for page in PAGES if (ROOT / page).resolve() not in reached] == []


def test_every_page_that_the_source_points_at_exists():
    folders = ("weave", "streams", "memory_components", "rubrics", "scripts", "configs")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()]
    named = {
        (path.name, page)
        for path in files
        if path.suffix in ("", ".py", ".sh", ".yaml", ".html")
        for page in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert named
    assert [(name, page) for name, page in named if not (ROOT / page).exists()] == []


def test_every_source_file_that_is_named_exists():
    named = {(page, s) for page in PAGES for s in spans(page) if _SOURCE_PATH.fullmatch(s)}
    assert named
    assert [(page, path) for page, path in named if not (ROOT / path).exists()] == []
