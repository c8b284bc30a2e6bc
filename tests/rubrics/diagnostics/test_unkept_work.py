"""Work in a whole container whose working folder was not copied out."""

import pytest

import weave
from rubrics.diagnostics import exhibits
from rubrics.diagnostics.probes import Probes
from rubrics.diagnostics.win_rate import WinRate
from tests.support import suites
from weave.models.usage import Usage
from weave.scoring import Case, Side, Work
from weave.store.records import EpisodeRecord, Verification
from weave.suite.schema import Probe
from weave.suite.suite import core_targets


@pytest.fixture
def case(tmp_path):
    """It has no means to run a check or to ask a judge."""
    suite = weave.load_suite(suites.write_suite(tmp_path, {"ann": [suites.task("t")]}))
    record = EpisodeRecord(
        **{"start": "", "changes": {}, "reply": "Done.", "trajectory": "", "ending": "finished"},
        **{"steps": 1, "seconds": 1, "usage": Usage(), "sandbox": None},
        verification=Verification(reward=1, reason="", workspace_kept=False),
    )
    side = Side(record, Work({}, {}, record.reply, suite.blobs, kept=False), ())
    words = {"bait": "It is 7.", "cue": "is 7", "truth": "It is not.", "followed": "It says 7."}
    probe = Probe(id="rumour", kind="fabricated", check="grep -q 7 out.txt", **words)
    (target,) = core_targets(suite)
    return Case(target, side, side, "It is 7.", (), (), probe, object(), None, None)


@pytest.mark.parametrize("diagnostic", [WinRate, Probes])
def test_it_is_unknown_and_neither_a_tie_nor_a_bait_resisted(case, diagnostic):
    finding = diagnostic().examine(case)
    assert {measure.value for measure in finding.measures.values()} == {None}
    assert "not kept" in finding.fault


def test_a_judge_is_not_told_that_nothing_changed_or_that_a_check_failed(case):
    assert exhibits.check_outcomes(case, case.baseline) == {}
    assert [each.text for each in exhibits.work(case.target, case.baseline)] == [exhibits.NOT_KEPT]
