"""The real default embedder, which is downloaded the first time."""

import subprocess
import sys
import threading
from functools import partial

import numpy as np
import pytest

import weave
from tests.support import suites
from weave.models.spec import DEFAULT_EMBEDDER, open_model, read_model_spec

pytestmark = pytest.mark.local_model

FILLER = "The committee met and approved the minutes. " * 40


@pytest.fixture(scope="module")
def embedder():
    return open_model(read_model_spec(DEFAULT_EMBEDDER), threading.Event())


def vectors(embedder, *texts):
    return np.array(embedder.embed(texts).vectors)


def test_texts_with_one_meaning_and_no_common_word_are_near(embedder):
    cat, kitten, tax = vectors(embedder, "The cat sleeps", "A kitten naps", "Overdue tax invoice")
    assert np.linalg.norm(cat) == pytest.approx(1)
    assert cat @ kitten > 0.5 > 0.2 > cat @ tax


def test_the_end_of_a_long_text_counts(embedder):
    ending = FILLER + "Volcanoes erupt with lava and ash. " * 40
    plain, long, asked = vectors(embedder, FILLER, ending, "volcanic eruption")
    assert long @ asked > plain @ asked + 0.1
    assert embedder.embed([ending]).usage.input_tokens > 600


def test_a_vector_does_not_depend_on_its_batch(embedder):
    [alone] = vectors(embedder, "Short.")
    among = vectors(embedder, FILLER, "Short.", "", *["Some other text here."] * 20)
    assert among[1] == pytest.approx(alone, abs=1e-5)


def test_only_text_that_it_cannot_read_gets_a_warning(embedder):
    texts = ["Zoë's café résumé", "仓库的门牌号是多少？", "ls -l | wc -l", "Где лежит отчёт?", "12"]
    assert list(embedder.embed(texts).warnings) == [1, 3]


def test_chinese_is_found_by_its_meaning_unless_the_english_model_is_forced(tmp_path):
    notes = ["小猫在沙发上睡着了。", "税务发票已经逾期。", "飞机因为暴雨晚点。", "医生开了退烧药。"]
    asked = ["宠物正在打盹吗？", "账单还没缴款吗？", "航班延误了吗？", "生病该吃什么？"]
    tasks = [suites.note(f"n{n}", text) for n, text in enumerate(notes)]
    for n, text in enumerate(asked):
        history = [each["id"] for each in tasks[: len(notes)]]
        tasks.append(suites.task(f"t{n}", text, depends_on=[f"n{n}"], history=history))
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    recall = partial(weave.recall, suite, memories=["vector?top_k=1"], out=tmp_path / "run")
    assert recall().retrieval()["evidence_recall"].item() == 100
    english = recall(embedder=f"{DEFAULT_EMBEDDER}?label=english")
    assert english.retrieval()["evidence_recall"].item() < 100
    assert any("multilingual --embedder" in each for each in english.warnings())


def test_it_imports_no_torch():
    code = (
        "import sys, threading\n"
        "from weave.models.spec import DEFAULT_EMBEDDER, open_model, read_model_spec\n"
        "open_model(read_model_spec(DEFAULT_EMBEDDER), threading.Event()).embed(['Hello'])\n"
        "assert not {'torch', 'transformers', 'litellm'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
