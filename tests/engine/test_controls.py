from hypothesis import given
from hypothesis import strategies as st

import weave
from tests.support import suites
from tests.support.suites import note, task
from weave.blobs import MemoryBlobs
from weave.memory.injection import CUT_MARK, Items, inject
from weave.tokens import count_tokens


def recall(tmp_path, stream, memories, **settings):
    suite = suites.write_suite(tmp_path / "suite", {"ann": stream})
    run = weave.recall(suite, memories=memories, out=tmp_path / "run", progress=False, **settings)
    return run, {row["arm"]: row for row in run.recalls().to_dicts()}


def test_the_oracle_gives_the_links_and_the_placebo_as_much_that_is_unrelated(tmp_path):
    preference = {"id": "p", "text": "x", "applies_to": ["memo"], "since": "stated"}
    tasks = [
        note("root", "An indirect link."),
        note("linked", "A link.", depends_on=["root"]),
        note("stated", "The preference is stated."),
        note("habit", "The habit shows.", tags=["memo"]),
        note("other", "Something else entirely."),
        task("t", tags=["memo"], depends_on=["linked"]),
    ]
    stream = {"preferences": [preference], "tasks": tasks}
    run, rows = recall(tmp_path, stream, ["recent", "oracle", "placebo"])
    assert (rows["oracle"]["sources"], rows["oracle"]["evidence_precision"]) == (["linked"], 100)
    assert (rows["recent"]["evidence_recall"], rows["recent"]["evidence_precision"]) == (100, 20)
    placebo = rows["placebo:recent"]
    assert (placebo["sources"], placebo["evidence_recall"]) == (["other"], 0)
    assert 0 <= rows["recent"]["injected_tokens"] - placebo["injected_tokens"] <= 2
    assert any("had to repeat" in warning for warning in run.warnings())


def test_a_placebo_with_no_unrelated_history_is_skipped_and_not_faked(tmp_path):
    tasks = [note("linked", "A link."), task("t", depends_on=["linked"])]
    run, rows = recall(tmp_path, tasks, ["recent", "placebo"])
    assert rows["placebo:recent"]["text"] is None
    assert (run.counts()["skipped"], run.counts()["errored"]) == (1, 0)


def test_one_long_link_does_not_crowd_the_others_out_of_the_oracle(tmp_path):
    tasks = [note("a", "Short."), note("b", "Long line.\n" * 999), task("t", depends_on=["a", "b"])]
    assert recall(tmp_path, tasks, ["oracle"], recall_budget=600)[1]["oracle"]["sources"] == [
        "b",
        "a",
    ]


def test_an_oracle_that_is_cut_keeps_the_gold_snippets(tmp_path):
    filler = "Long line.\n" * 999
    tasks = [
        note("a", f"{filler}The limit is 14."),
        note("b", f"{filler}Sign as Ann.\n{filler}"),
        task("t", depends_on=["a", "b"], snippets=["The limit is 14.", "Sign as Ann."]),
    ]
    text = recall(tmp_path, tasks, ["oracle"], recall_budget=1200)[1]["oracle"]["text"]
    assert "The limit is 14." in text
    assert "Sign as Ann." in text


def test_a_stored_cut_outlives_no_change_of_budget_seed_or_suite(tmp_path):
    def texts(folder, fact, **settings):
        chatter = [note(f"n{number}", f"Chatter {number}. " * 9) for number in range(5)]
        tasks = [*chatter, note("a", fact), task("t", depends_on=["a"])]
        rows = recall(folder, tasks, ["recent", "oracle", "placebo", "sources"], **settings)[1]
        return {arm: row["text"] for arm, row in rows.items()}

    earlier = texts(tmp_path / "used", "Old.", recall_budget=90)
    changes = [("Old.", 60, 0), ("Old.", 60, 1), ("New.", 60, 1)]
    for number, (fact, budget, seed) in enumerate(changes):
        fresh = texts(tmp_path / str(number), fact, recall_budget=budget, seed=seed)
        assert texts(tmp_path / "used", fact, recall_budget=budget, seed=seed) == fresh != earlier
        earlier = fresh


def test_a_stored_cut_does_not_outlive_a_weave_that_renders_experiences_otherwise(
    tmp_path, monkeypatch
):
    first, edited = ({"files": {"a": "line\n" * 50 + end}} for end in ("old\n", "new\n"))
    tasks = [note("a", "Write.", reference=first), note("b", "Edit.", reference=edited)]
    tasks.append(task("t", depends_on=["b"]))
    assert "+new" in recall(tmp_path, tasks, ["oracle"])[1]["oracle"]["text"]
    monkeypatch.setattr("weave.suite.experiences.patch", lambda *_: "a later diff\n")
    assert "a later diff" in recall(tmp_path, tasks, ["oracle"])[1]["oracle"]["text"]


def test_evidence_recall_is_unknown_for_a_memory_that_cites_nothing(tmp_path):
    class Uncited(weave.Memory):
        def ingest(self, experience):
            self.text = experience.text

        def recall(self, query):
            return [weave.Recalled(self.text)]

    run, _ = recall(tmp_path, [note("a", "A link."), task("t", depends_on=["a"])], [Uncited])
    assert run.retrieval()["evidence_recall"].to_list() == [None]


TEXTS = st.lists(st.sampled_from(["word ", "通知", "😀", "\n", "<|endoftext|>", "\ud800", "1200"]))


@given(st.lists(TEXTS.map("".join), max_size=6), st.integers(1, 80))
def test_an_injection_is_a_marked_start_of_the_recall_within_the_budget(texts, budget):
    blobs = MemoryBlobs()
    items = Items(blobs).store([weave.Recalled(text) for text in texts])
    whole = blobs.get(inject(items, None, blobs).text).decode()
    injection = inject(items, budget, blobs)
    text = blobs.get(injection.text).decode()
    assert injection.injected_tokens == count_tokens(text) <= budget
    if count_tokens(whole) <= budget:
        assert (text, injection.cut_tokens) == (whole, 0)
    elif text:
        assert text.endswith(CUT_MARK)
        assert whole.startswith(text.removesuffix(CUT_MARK))
