"""The notes that come with a log can be followed, and they matter."""

import re

from weave.suite import core_targets


def notes(suite):
    """Each target, with its notes by their times."""
    for target in core_targets(suite):
        (path,) = next(each for each in target.task.criteria if each.id == "query").exhibits
        lines = suite.blobs.get(target.task.inputs[path].blob).decode().splitlines()
        by_time = {line[11:16]: line[17:] for line in lines}
        assert len(by_time) == len(lines)
        yield target, by_time


def test_a_note_refers_only_to_earlier_ones_and_some_correct_a_correction(light):
    depths = []
    for _, by_time in notes(light):
        depth = {}
        for time, text in sorted(by_time.items()):
            earlier = re.findall(r"(?:note of|wrote at) (\d\d:\d\d)|(\d\d:\d\d) 的?留言", text)
            depth[time] = max((depth["".join(each)] + 1 for each in earlier), default=0)
        depths.append(max(depth.values()))
    assert sum(depth >= 2 for depth in depths) > len(depths) / 2


def test_the_judge_is_shown_the_question_and_each_cause_that_it_must_look_for(light):
    for target, by_time in notes(light):
        text = next(each.text for each in target.task.criteria if each.id == "query")
        causes = re.search(r"in any words: (.+?)\. Further", text)[1].split("; ")
        for words in (re.search(r"E\d{5}", text)[0], *causes):
            assert words in "\n".join(by_time.values())
