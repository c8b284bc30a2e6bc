"""What a text must say for a fact to count as given."""

import random
from textwrap import indent

import pytest

import weave
from tests.support import suites
from tests.support.suites import note, task
from weave.suite import core_targets, evidence_passages, sufficiency
from weave.tokens import count_tokens
from weave.validation.evidence import examine_evidence

RULE = "Alderwick has haggled, so their discount is 7.5% on all that we send them."
BY_CHANCE = (
    "Alderwick sent the wrong boxes again, for the third time. "
    "The price of paper at the corner shop went up by 7.5% last week."
)
RATE = {
    "value": ["7.5%", "7.5 percent"],
    "about": ["Alderwick", "奥德"],
    "stale": "5%",
    "rivals": ["9%", "12%"],
    "source": "new",
}
ROWS = "\n".join(f"r{number},widget,{number * 37}" for number in range(3000))


def needing(*facts, **fields):
    return {"text": "It is right.", "evidence": "history", "needs": list(facts), **fields}


def target_of(folder, criteria, history=(), **stream):
    history = history or [
        note("old", f"Give Alderwick 5%.\n{BY_CHANCE}"),
        note("new", f"Bill Alderwick.\n{ROWS}\nTheir rep rang.\n{RULE}\n{ROWS}", at="2026-03-05"),
    ]
    last = task("t", depends_on=[each["id"] for each in history], criteria=criteria)
    suite = suites.write_suite(folder, {"ann": {"tasks": [*history, last], **stream}})
    return core_targets(weave.load_suite(suite))[0]


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    return target_of(tmp_path_factory.mktemp("suite"), [needing(RATE)])


OLD, NEW, LATER = "[Task old, 2026-03-01]", "[Task new, 2026-03-05]", "[Task x, 2026-03-09]"
NOTES = "".join(f"- {word}: none\n" for word in "abcdefghijkl")
TEXTS = {
    "given": [
        RULE,
        "ALDERWICK gets **7.50 %** off.",
        "The discount for Alderwick is 7.5\npercent.",
        "奥德的折扣是７.５％。",
        f"{LATER}\nTo: Alderwick\n\nDear all,\nTotal less 7.5%: 92.50",
        "[Task x, 2026-03-09, part 1 of 9]\nBill Alderwick.\n\n"
        "[Task x, 2026-03-09, part 7 of 9]\nTake 7.5% off.",
        f"{NEW}\nThe user billed Alderwick after their representative had rung. "
        "The discount that was agreed is 7.5%, and it applies to all orders.",
        "Alderwick gets 7.5%, and Corvane 9%.",
        "Alderwick gets 7.5%, and Corvane now gets 9%.",
        "奥德的折扣是7.5%，抄送人改为小王。",
        "Date: 2026-03-05\nAlderwick: 7.5%\n\nDate: 2026-03-01\nAlderwick: 5%",
        "- Corvane: 9%\n- Alderwick: 7.5%\n- Dunmore: 12%",
        f"{OLD}\nGive Alderwick 5%.\n\n{NEW}\nAlderwick: 7.5%",
        "2026-03-05: Alderwick has 7.5%\n2026-03-01: Alderwick has 5%",
        "Alderwick went from 5% to 7.5%.",
        "Alderwick had 5%. They get 7.5%.",
        "Alderwick: 7.5% instead of 5%",
        "Alderwick: 5% -> 7.5%",
        "Alderwick gets 5%.\nAlderwick now gets 7.5%.",
        "奥德的折扣由5%改为7.5%。",
        "--- alderwick.txt\n-discount 5%\n+discount 7.5%",
        f"{NEW}\n{RULE}\n\n{LATER}\nAlderwick asks for 12%, and says that they have 5%.",
        f"## Alderwick\n\n### Terms\n{NOTES}- discount: 7.5%\n\n## Corvane\n- discount: 9%",
        f"- Alderwick\n{indent(NOTES, '  ')}  - discount: 7.5%",
        "Alderwick: " + "a note on something else, " * 30 + "discount 7.5%",
        "alderwick -- has_discount -- 7.5_percent",
        "Alderwick has 7.5% as of March 5, 2026. Alderwick has 5% as of 1 Mar 2026.",
        "2026年3月5日，奥德的折扣是7.5%。\n2026年3月1日，奥德的折扣是5%。",
        "[Summary of 2026-03-05]\nAlderwick: 7.5%\n\n[Summary of 2026-03-01]\nAlderwick: 5%",
        "[2026-03-05] Terms\nAlderwick: 7.5%\n\n[2026-03-01] Terms\nAlderwick: 5%",
        "## 2026-03-01\n- Alderwick: 5%\n## 2026-03-05\n- Alderwick: 7.5%",
        "Alderwick went from a discount of 5% to one of 7.5%.",
        "Alderwick was given 5%, but later got 7.5%.",
        "奥德的折扣是7.5%（之前是5%）。",
        "奥德的折扣原先是5%。目前是7.5%。",
        "Alderwick gets 7.5%.\nAnn proposed 9% for Alderwick, but it was not approved.",
    ],
    "stale": [
        "Give Alderwick 5%.",
        "Alderwick had 7.5%. It is now 5%.",
        "奥德的折扣从7.5%调整为5%。",
        "Alderwick no longer gets 7.5%. They get 5%.",
        "--- alderwick.txt\n-discount 7.5%\n+discount 5%",
    ],
    "ambiguous": [
        "Alderwick gets 5%.\nAlderwick gets 7.5%.",
        f"{RULE}\n{ROWS[:900]}\nGive Alderwick 5%.",
        f"{OLD}\nAlderwick: 7.5%\n\n{LATER}\nAlderwick: 5%",
        "Alderwick: 7.5%, 9%",
        "The rate for Alderwick was 7.5%.\nThe rate for Alderwick was 5%.",
        "Alderwick gets 7.5% or 8%.",
        'Alderwick: "7.5%", "9%"',
        "Alderwick: 14 days, 3%, K-12, 7.5%, Ann, 8%, 30 days",
        "2026-03-05 Alderwick 7.5%\n2026-03-06 Alderwick 3%\n2026-03-07 Alderwick 8%",
        f"{NEW}\nAlderwick: 7.5%, 1%, 2%",
        "Alderwick\n9%\nperhaps\n7.5%",
        "\n".join(RULE.replace("7.5", rate) for rate in ("3", "7.5", "8")),
    ],
    "unscoped": [
        "The discount is 7.5%.",
        "[2026-03-01] Alderwick pays late.\n\n[2026-03-05] The Hull firm gets 7.5%.",
        BY_CHANCE,
        f"{OLD}\n{BY_CHANCE}",
        "Corvane gets 7.5%, and Alderwick 9%.",
        "client,rate,town\nAlderwick,,Hull\nCorvane,7.5%,York",
        f"{OLD}\nBill Alderwick.\n\n{LATER}\nCorvane gets 7.5%.",
    ],
    "absent": ["", f"{NEW}\nSee this task for Alderwick.", "Alderwick: 17.5%, or 7.55%"],
}


@pytest.mark.parametrize(
    ("status", "text"), [(status, text) for status in TEXTS for text in TEXTS[status]]
)
def test_a_fact_is_given_only_if_a_reader_could_pick_its_value(target, status, text):
    found = sufficiency(target, text)
    assert found.findings[0].statuses == (status,)
    assert (found.workspace, found.preference) == (100 * (status == "given"), None)


def test_no_heap_of_candidates_earns_anything_however_it_is_laid_out(target):
    dice = random.Random(0)
    for _ in range(200):
        rates = ["7.5%", *(f"{rate}%" for rate in dice.sample(range(1, 40), dice.randint(2, 9)))]
        dice.shuffle(rates)
        each = dice.choice(["{}", "Alderwick gets {}.", "- rate for Alderwick: {}"])
        between = dice.choice(["\n", "\n\n", " ", ", ", " / ", " or "] if each == "{}" else ["\n"])
        heap = dice.choice(["", f"{NEW}\n"]) + "Alderwick: " * (each == "{}")
        heap += between.join(map(each.format, rates))
        assert sufficiency(target, heap).workspace == 0, heap


def test_needs_count_by_weight_and_only_with_all_their_parts(tmp_path):
    alias = {"value": "Hamburg", "about": "Alderwick"}
    criteria = [
        needing(RATE, alias, weight=3),
        needing({"value": "1200"}),
        needing({"value": "never found"}, guard=True),
        {"text": "It exists.", "evidence": "instruction"},
    ]
    signed = {"id": "signed", "text": "Signed.", "evidence": "history", "quotes": ["DD"]}
    target = target_of(tmp_path, criteria, preferences=[signed])
    assert sufficiency(target, f"{RULE} The limit is 1,200.").workspace == 25
    both = sufficiency(target, f"{RULE}\nAlderwick is in Hamburg.\nDD")
    assert (both.workspace, both.preference) == (75, 100)
    assert sufficiency(target, "Add it.").preference == 0


@pytest.fixture(scope="module")
def among_others(tmp_path_factory):
    """Alderwick's rate was set under a nickname. Other tasks were for it and for Corvane."""
    rate = RATE | {"about": ["Alderwick", "tandem"]}
    nickname = {"value": ["tandem", "7.5%"], "about": "Alderwick"}
    project = needing({"value": "K-12", "about": "Kestrel"})
    history = [
        note("new", RULE),
        task("own", criteria=[needing(RATE), project], depends_on=["new"]),
        task("other", criteria=[needing({"value": "9%", "about": "Corvane"})], depends_on=["new"]),
        task("t", criteria=[needing(rate, nickname)], depends_on=["new"]),
    ]
    suite = suites.write_suite(tmp_path_factory.mktemp("suite"), {"ann": {"tasks": history}})
    return core_targets(weave.load_suite(suite))[-1]


@pytest.mark.parametrize(
    ("text", "earned"),
    [
        ("- Alderwick pays late.\n- Corvane gets 7.5%.", 0),
        ("## Alderwick\n- pays late\n## Corvane\n- discount: 7.5%", 0),
        ("## Alderwick\n- Corvane, their rival, gets 7.5%", 0),
        ("- Alderwick pays late.\n- The tandem people get 7.5%.", 0),
        ("- Alderwick sent a gift. They are the tandem people.\n- The tandem lot get 7.5%.", 100),
        ("## Alderwick\n- The tandem people get 7.5%.", 100),
        ("Billed Alderwick. The discount on Kestrel was 7.5%.", 100),
    ],
)
def test_a_value_said_of_another_scope_is_not_a_neighbours(among_others, text, earned):
    assert sufficiency(among_others, text).workspace == earned


@pytest.mark.parametrize("budget", [4000, 45])
def test_the_passages_round_the_facts_give_them_within_the_budget(target, budget):
    (passage,) = evidence_passages(target, budget)
    assert passage.sources == ("new",)
    assert count_tokens(passage.text) <= min(budget, 200)
    assert ("Their rep rang." in passage.text) == (budget == 4000)
    assert sufficiency(target, passage.text).workspace == 100


def test_the_passages_hold_the_quoted_mention_and_not_a_nearer_one_by_chance(tmp_path):
    history = [note("new", f"{RULE}\n{ROWS}\nAlderwick: 7.5% of their boxes were torn.")]
    target = target_of(tmp_path, [needing(RATE, quotes=[RULE])], history)
    assert RULE in evidence_passages(target, 4000)[0].text


def test_the_passages_hold_the_answer_to_a_proposal_in_a_very_long_line(tmp_path):
    chatter = "The lift broke down again, and nobody had the key. " * 60
    history = [note("new", f"{RULE} {chatter}\nYes, do that.\n{ROWS}")]
    target = target_of(tmp_path, [needing(RATE)], history)
    assert "Yes, do that." in evidence_passages(target, 4000)[0].text


@pytest.mark.parametrize(
    ("fact", "problem"),
    [
        (RATE, None),
        (RATE | {"value": "8%"}, "would not get from 'new' (absent)"),
        (RATE | {"about": "Corvane"}, "would not get from 'new' (absent)"),
        ({"value": "Write", "source": "write"}, "the instruction gives all that it needs"),
    ],
)
def test_validation_proves_that_the_source_gives_a_fact_and_the_instruction_does_not(
    tmp_path, fact, problem
):
    history = [note("new", RULE), note("write", "Write things down.")]
    found = examine_evidence([target_of(tmp_path, [needing(fact)], history)]).problems
    assert [problem in text for _, text in found] == ([True] if problem else [])


@pytest.mark.parametrize(
    ("fact", "message"),
    [
        ({"value": "5%", "source": "nwe"}, "no task 'nwe'"),
        ({"value": "5%", "source": "t"}, "comes too late"),
        ({"value": "5%", "stale": "5%"}, "both the value and a wrong one"),
        ({"value": []}, "value"),
    ],
)
def test_a_fact_that_cannot_be_right_is_refused_with_its_line(tmp_path, fact, message):
    with pytest.raises(weave.WeaveError, match=rf"stream\.yaml:\d+.*{message}"):
        target_of(tmp_path, [needing(fact)], [note("new", RULE)])


def test_declaring_needs_leaves_the_starter_comparable_with_its_released_runs():
    suite = weave.load_suite("starter")
    assert suite.digest != suite.scored_digest
    assert suite.scored_digest.startswith("aede81df27ed28070c6f459d")
