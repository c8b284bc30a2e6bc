"""The guide's commands and Python run as they stand, and print what it shows."""

import csv
from pathlib import Path

import yaml

import weave
from tests.docs.pages import GUIDE, blocks, require_current, spans
from tests.docs.reader import Reader
from tests.support import suites
from tests.support.agent_logs import Claude, Repository

SETTINGS = ("price", "postage", "discount", "deposit", "refund", "tax", "tip", "bonus")


def make_shop(_):
    """A repository and the logs of its work, whose author asks for the changelog every time."""
    shop, changelog = Repository(Path("shop")), "# Changelog\n"
    shop.commit("2026-03-01", "Start the shop", **{"CHANGELOG.md": changelog})
    for day, name in enumerate(SETTINGS):
        code, entry = f"{name.upper()} = {day + 12}\n", f"- Add the {name} setting\n"
        log = Claude(f"session-{day}", day=day)
        log.ask(f"Create {name}.py with the line `{code.strip()}`, and update the changelog.")
        log.create(f"{name}.py", code).edit("CHANGELOG.md", changelog, changelog + entry)
        log.say("Done.").write(Path("logs"))
        changelog += entry
        shop.commit(log.now, f"Add {name}", **{f"{name}.py": code, "CHANGELOG.md": changelog})


def fill_in_labels(_):
    with Path("labels.csv").open(encoding="utf-8-sig", newline="") as file:
        ids = [row["id"] for row in csv.DictReader(file)]
    Path("labels.csv").write_text("id,label\n" + "".join(f"{each},yes\n" for each in ids))


def script_the_demo(words):
    """tests/models runs it on a real model."""
    words += ["--model", "openai/gpt-5.5", "--sample", "1"]


def test_the_guide_does_what_it_shows(desk):
    reader = Reader(
        {
            "weave demo": script_the_demo,
            "weave import logs": make_shop,
            "weave import-labels": fill_in_labels,
        }
    )
    for page in GUIDE:
        require_current(page, reader.follow(page))


def test_the_readmes_memory_passes_the_kit_and_is_measured(desk):
    Reader({}).follow("README.md")
    assert set(weave.open_run("runs/mine").gains()["arm"]) == {"Mine", "bm25"}


def test_the_example_suite_and_the_example_probe_are_valid(desk):
    page = "docs/topics/suites.md"
    Reader({}).follow(page)
    review = suites.note("refund-review", "Refund totals now cover 14 days.")
    total = suites.task("total", **yaml.safe_load(blocks(page, "yaml")[-1]))
    found = weave.validate(suites.write_suite(desk / "probed", {"ann": [review, total]}))
    assert (found.problems, found.probes) == ((), 1)


def test_the_example_switches_make_the_arms_that_the_page_names(desk):
    page = "docs/topics/large-studies.md"
    Path("switches.yaml").write_text(blocks(page, "yaml")[-1])
    Path("skills").mkdir()
    Path("skills/memos.md").write_text("Be brief.")
    plan = weave.dry_run(
        "starter", config="switches.yaml", models="openai/gpt-5.5", rubric="checks"
    )
    named = {span for span in spans(page) if span.startswith(("only:", "all-on"))}
    assert set(plan["arms"]) == {"none", *named}
